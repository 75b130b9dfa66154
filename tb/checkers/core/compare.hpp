// Comparisons of what the RTL and the model did. Each throws Mismatch.
#pragma once

#include <weft/trace.hpp>

#include "sim/model/resources/resources.hpp"
#include "sim/model/retirement.hpp"

namespace weft::checkers {

void compare_retirements(const model::Retirement& rtl, const model::Retirement& model,
                         const model::Resources& after);
void compare_transfers(const trace::channel::ChanendTrace& rtl, const model::Transfer& model);

}  // namespace weft::checkers
