#include "tb/harness/debugger/line_step.hpp"

#include <weft/arch.h>

#include <algorithm>

#include "tools/support/error.hpp"

namespace weft::harness {

LineStep::LineStep(Kind kind, const std::vector<SourceFrame>& frames, size_t selected)
    : info_(frames[selected].info), kind_(kind), function_(frames[selected].function) {
  if (kind == Kind::kOut && !function_.is_inlined) {
    if (selected + 1 == frames.size()) support::fail("this function has no caller that is known");
    await(frames[selected + 1].call);
    ends_with_call_ = true;
    return;
  }
  if (function_.line == 0) {
    support::fail("this code has no source lines; build it with -g, or use `finish` or `step`");
  }
  const auto is_real = [](const SourceFrame& frame) { return !frame.function.is_inlined; };
  if (std::any_of(frames.begin(), frames.begin() + selected, is_real)) await(frames[selected].call);
}

void LineStep::await(const toolchain::CallFrame& caller) {
  const auto instruction = info_.image().instruction_at(caller.pc).value_or(isa::Instruction{});
  call_ = {caller.pc + instruction.size, caller.registers[WEFT_REG_SP].value_or(0)};
}

bool LineStep::is_over_after(const model::Retirement& retirement, uint32_t sp) {
  return is_over_ = follow(retirement, sp);
}

bool LineStep::is_in_handler(const model::Retirement& retirement, isa::Flow flow) {
  if (retirement.kind == model::RetireKind::Interrupt ||
      retirement.kind == model::RetireKind::Trap) {
    ++handlers_;
  } else if ((retirement.sr >> WEFT_SR_INK & 1) == 0) {
    handlers_ = 0;
  } else if (flow == isa::Flow::KernelReturn && handlers_ != 0) {
    --handlers_;
  }
  return handlers_ != 0;
}

// A deeper call of the same function returns to the same place, but with a lower sp. A longjmp
// comes back anywhere.
bool LineStep::has_returned(isa::Flow flow, uint32_t pc, uint32_t sp) const {
  if (sp < call_->sp) return false;
  if (flow == isa::Flow::Return) return pc == call_->return_address;
  const toolchain::Image& image = info_.image();
  return flow == isa::Flow::IndirectJump &&
         (sp > call_->sp || image.function_at(pc) == image.function_at(call_->return_address));
}

bool LineStep::follow(const model::Retirement& retirement, uint32_t sp) {
  const auto instruction = info_.image().instruction_at(retirement.pc);
  const bool has_run = instruction && retirement.kind == model::RetireKind::Done;
  const isa::Flow flow = has_run ? isa::row(instruction->opcode).flow : isa::Flow::Next;
  const uint32_t pc = retirement.next_pc;
  if (is_in_handler(retirement, flow)) return false;
  if (goal_) return pc == goal_;
  if (call_) {
    if (!has_returned(flow, pc, sp)) return false;
    const uint32_t inside_call = call_->return_address - 2;
    const bool is_usual_return = pc == call_->return_address;
    call_.reset();
    if (!ends_with_call_) return stops_at(pc);
    // The next instruction may be the first of another function that was inlined.
    if (is_usual_return) function_ = info_.functions_at(inside_call)[0];
    stops_at(pc);
    return true;
  }
  if (flow == isa::Flow::Call || flow == isa::Flow::IndirectCall) {
    if (kind_ == Kind::kInto && info_.image().line_at(pc) != nullptr) {
      goal_ = info_.stop_for(pc);
      return pc == goal_;
    }
    call_ = {retirement.pc + instruction->size, sp};
    return false;
  }
  if (flow == isa::Flow::Return) {
    if (kind_ == Kind::kOut) return true;
    function_ = info_.functions_at(pc - 2)[0];
  }
  return stops_at(pc);
}

bool LineStep::stops_at(uint32_t pc) {
  const auto [known, is_new] = functions_.try_emplace(pc);
  if (is_new) known->second = info_.functions_at(pc);
  const std::vector<SourceFunction>& functions = known->second;
  const auto own = std::ranges::find(functions, function_.identity(), &SourceFunction::identity);
  const bool has_left = own == functions.end();
  frame_ = has_left || kind_ == Kind::kInto ? 0 : own - functions.begin();
  if (kind_ == Kind::kOut) return has_left;

  const toolchain::SourceLine* row = info_.image().line_at(pc);
  if (row == nullptr) return true;
  // A jump into the middle of a line's code has not reached that line.
  if (row->address != pc) return false;
  if (has_left || (kind_ == Kind::kInto && own != functions.begin())) return true;
  return own->line != function_.line || own->file != function_.file;
}

}  // namespace weft::harness
