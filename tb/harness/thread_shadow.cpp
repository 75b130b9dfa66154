#include "tb/harness/thread_shadow.hpp"

namespace weft::harness {

void ThreadShadow::follow(const model::Retirement& retirement) {
  using model::RetireKind;
  using model::ThreadState;

  const auto settle = [&](unsigned number) {
    for (model::RegisterWrite& write : latest_writes_[number]) {
      if (write.valid) threads_[number].r[write.number] = write.value;
      write.valid = false;
    }
  };
  settle(retirement.thread);
  if (const auto& write = retirement.first; write.valid && write.thread != retirement.thread) {
    settle(write.thread);
    threads_[write.thread].r[write.number] = write.value;
  } else {
    latest_writes_[retirement.thread] = {retirement.first, retirement.second};
  }

  model::Thread& thread = threads_[retirement.thread];
  thread.number = retirement.thread;
  thread.pc = retirement.pc;
  thread.sr = retirement.sr;
  thread.state = retirement.kind == RetireKind::Paused   ? ThreadState::Paused
                 : retirement.kind == RetireKind::Halted ? ThreadState::Halted
                                                         : ThreadState::Running;
  if (retirement.kind == RetireKind::Trap || retirement.kind == RetireKind::Halted) {
    thread.spc = retirement.pc;
    thread.et = retirement.trap_type;
    thread.ed = retirement.ed;
  }
}

}  // namespace weft::harness
