// Comparisons of what the RTL and the model did. Each throws Mismatch.
#pragma once

#include <weft/trace.hpp>

#include "sim/model/resources/resources.hpp"
#include "sim/model/retirement.hpp"

namespace weft::model {

void compare_retirements(const Retirement& rtl, const Retirement& model, const Resources& after);
void compare_transfers(const trace::channel::ChanendTrace& rtl, const Transfer& model);

}  // namespace weft::model
