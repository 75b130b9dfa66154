// The registers of a core's threads, as far as their retirements tell.
#pragma once

#include <array>

#include "sim/model/config.hpp"
#include "sim/model/retirement.hpp"
#include "sim/model/thread.hpp"

namespace weft::harness {

// A thread is shown as it was when its latest instruction began, since only the next retirement
// tells where it went from there.
class ThreadShadow {
 public:
  void follow(const model::Retirement& retirement);
  const model::Thread& thread(unsigned number) const { return threads_[number]; }

 private:
  std::array<model::Thread, model::kMaxThreads> threads_{};
  std::array<std::array<model::RegisterWrite, 2>, model::kMaxThreads> latest_writes_{};
};

}  // namespace weft::harness
