#include "sim/model/resources/synchronisation.hpp"

#include <fmt/core.h>

#include "sim/model/bits.hpp"
#include "sim/model/resources/resources.hpp"

namespace weft::model {

Thread& ThreadResource::thread() const { return core_.threads[number()]; }

void ThreadResource::allocate(unsigned /*caller*/) {
  thread().state = ThreadState::Parked;
  thread().sr = 0;
  thread().pc = start_pc_;
}

Fault ThreadResource::check(const Request& request) const {
  using enum Opcode;
  switch (request.op) {
    case Tinitpc:
    case Tinitdp:
    case Tinitsp:
    case Tinitcp:
    case Tinitlr:
      return legal_if(parked());
    case Tstart:
    case Freer:
      return legal_if(parked() && synchroniser_ == nullptr);
    case Freet:
      return legal_if(synchroniser_ == nullptr);
    default:
      return legal_if(request.op == Tsetr || request.op == Tsetmr || request.op == Ssync);
  }
}

WaitKind ThreadResource::pause(const Request& /*request*/) {
  thread().state = ThreadState::Parked;
  in_ssync_ = true;
  if (synchroniser_ != nullptr) {
    thread().wait.resource = synchroniser_->id();
    synchroniser_->slave_parked();
  }
  return WaitKind::Master;
}

uint32_t ThreadResource::perform(const Request& request) {
  switch (request.op) {
    case Opcode::Tinitpc:
      thread().pc = start_pc_ = request.data;
      in_ssync_ = false;
      break;
    case Opcode::Tstart:
      resume();
      break;
    case Opcode::Freer:
    case Opcode::Freet:
      free();
      break;
    case Opcode::Tsetmr:
      return synchroniser_ != nullptr ? synchroniser_->master() : number();
    default:
      break;
  }
  return number();
}

void ThreadResource::resume() {
  core_.end_wait(number());
  thread().state = ThreadState::Running;
  if (in_ssync_) core_.release(number(), 0);
  in_ssync_ = false;
}

void ThreadResource::free() {
  core_.end_wait(number());
  thread().state = ThreadState::Free;
  synchroniser_ = nullptr;
  in_ssync_ = false;
}

std::string ThreadResource::name() const { return fmt::format("thread {}", number()); }

std::string ThreadResource::status() const {
  return synchroniser_ != nullptr ? "slave of " + synchroniser_->name() : "unsynchronised";
}

void Synchroniser::allocate(unsigned thread) {
  Resource::allocate(thread);
  master_ = thread;
}

uint32_t Synchroniser::slaves(bool parked_too) const {
  uint32_t mask = 0;
  for (const ThreadResource& thread : core_.thread_resources) {
    if (thread.is_slave_of(*this) && (parked_too || !thread.parked())) mask |= bit(thread.number());
  }
  return mask;
}

Fault Synchroniser::check(const Request& request) const {
  using enum Opcode;
  if (request.op == Freer) return legal_if(slaves(true) == 0);
  return legal_if((request.op == Getst || request.op == Msync || request.op == Mjoin) &&
                  request.thread == master_);
}

bool Synchroniser::blocks(const Request& request) const {
  return (request.op == Opcode::Msync || request.op == Opcode::Mjoin) && slaves(false) != 0;
}

uint32_t Synchroniser::perform(const Request& request) {
  if (request.op == Opcode::Freer) {
    in_use_ = false;
  } else if (request.op != Opcode::Getst) {
    pass_barrier(request.op);
  } else if (const uint32_t slave = core_.allocate(WEFT_TYPE_THREAD, request.thread)) {
    core_.thread_resources[slave >> 8].bind(*this);
    return slave;
  }
  return 0;
}

void Synchroniser::slave_parked() {
  const Request* waiting = core_.paused_on(*this, master_);
  if (waiting == nullptr || slaves(false) != 0) return;
  pass_barrier(waiting->op);
  core_.release(master_, 0);
}

void Synchroniser::pass_barrier(Opcode op) {
  for (ThreadResource& thread : core_.thread_resources) {
    if (!thread.is_slave_of(*this)) continue;
    if (op == Opcode::Mjoin) {
      thread.free();
    } else {
      thread.resume();
    }
  }
}

std::string Synchroniser::name() const { return fmt::format("synchroniser {}", number()); }

std::string Synchroniser::status() const {
  std::string text = fmt::format("master thread {}", master_);
  for (const ThreadResource& thread : core_.thread_resources) {
    if (!thread.is_slave_of(*this)) continue;
    text += fmt::format(", {} {}", thread.name(), thread.parked() ? "parked" : "not parked");
  }
  return text;
}

Fault Lock::check(const Request& request) const {
  if (request.op == Opcode::Freer) return legal_if(!held_);
  return legal_if(request.op == Opcode::In || request.op == Opcode::Out);
}

bool Lock::blocks(const Request& request) const { return request.op == Opcode::In && held_; }

uint32_t Lock::perform(const Request& request) {
  if (request.op == Opcode::Freer) {
    in_use_ = false;
  } else if (request.op == Opcode::Out) {
    hand_over();
  } else {
    held_ = true;
    holder_ = request.thread;
  }
  return id_;
}

void Lock::hand_over() {
  for (unsigned step = 1; step <= kMaxThreads; ++step) {
    const unsigned thread = (holder_ + step) % kMaxThreads;
    if (core_.paused_on(*this, thread) == nullptr) continue;
    holder_ = thread;
    core_.release(thread, id_);
    return;
  }
  held_ = false;
}

std::optional<unsigned> Lock::user() const {
  return held_ ? std::optional<unsigned>(holder_) : std::nullopt;
}

std::string Lock::name() const { return fmt::format("lock {}", number()); }

std::string Lock::status() const {
  if (!held_) return "not held";
  // Any thread may release a lock, so one that takes it again is using it to sleep.
  if (core_.paused_on(*this, holder_) != nullptr) return "used as a signal";
  return fmt::format("held by thread {}", holder_);
}

}  // namespace weft::model
