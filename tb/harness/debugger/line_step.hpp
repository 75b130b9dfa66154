// Decides, as a thread's instructions retire, when a step by source line is over.
#pragma once

#include "sim/model/retirement.hpp"
#include "tb/harness/debugger/source_frame.hpp"

namespace weft::harness {

class LineStep {
 public:
  enum class Kind {
    kOver,  // to another line of this function, or of its caller
    kInto,  // the same, or to the first line of a function that it calls
    kOut    // to the caller
  };

  // `frames` is the thread's backtrace. Throws support::Error if there can be no such step.
  LineStep(Kind kind, const std::vector<SourceFrame>& frames, size_t selected);

  // `sp` is that after the instruction.
  bool is_over_after(const model::Retirement& retirement, uint32_t sp);
  bool is_over() const { return is_over_; }
  // The frame that the step ended in. It is not 0 at the start of a function that was inlined.
  size_t frame() const { return frame_; }

 private:
  // A call that is left to run.
  struct Call {
    uint32_t return_address;
    uint32_t sp;
  };

  void await(const toolchain::CallFrame& caller);
  bool is_in_handler(const model::Retirement& retirement, isa::Flow flow);
  bool has_returned(isa::Flow flow, uint32_t pc, uint32_t sp) const;
  bool follow(const model::Retirement& retirement, uint32_t sp);
  bool stops_at(uint32_t pc);

  const DebugInfo& info_;
  Kind kind_;
  SourceFunction function_;  // with the line that is being left
  std::optional<Call> call_;
  bool ends_with_call_ = false;
  std::optional<uint32_t> goal_;  // in a function that is being entered
  unsigned handlers_ = 0;         // of interrupts and traps, that are under way
  std::map<uint32_t, std::vector<SourceFunction>> functions_;  // by instruction
  size_t frame_ = 0;
  bool is_over_ = false;
};

}  // namespace weft::harness
