// Lock step of one core. The RTL says what happened and when; the model does the same and compares.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "sim/model/core.hpp"

namespace weft::model {

// `what()` says what differs, with both values. The catcher adds cycle, node and symbol.
class Mismatch : public std::runtime_error {
 public:
  explicit Mismatch(const std::string& text, std::optional<unsigned> thread_number = {},
                    uint32_t address = 0)
      : std::runtime_error(text), thread(thread_number), pc(address) {}

  std::optional<unsigned> thread;
  uint32_t pc;  // of that thread
};

// Every call may throw Mismatch.
class Checker {
 public:
  explicit Checker(Core& core);
  ~Checker();

  // The core trace's `retire`, when its kind is not RetireNone.
  void retire(uint64_t cycle, const Retirement& rtl);

  // When the RTL has come to rest: no thread may sleep that could run, and no local token be late.
  void check_at_rest() const;

 private:
  class Follower;
  std::unique_ptr<Follower> follower_;
};

}  // namespace weft::model
