// Threads as resources, and the synchronisers and locks that order them.
#pragma once

#include "sim/model/resources/resource.hpp"

namespace weft::model {

class Synchroniser;

class ThreadResource final : public Resource {
 public:
  using Resource::Resource;

  bool in_use() const override { return thread().state != ThreadState::Free; }
  void allocate(unsigned caller) override;
  Fault check(const Request& request) const override;
  bool blocks(const Request& request) const override { return request.op == Opcode::Ssync; }
  WaitKind pause(const Request& request) override;
  // For an instruction that writes a register of a thread, gives the number of that thread.
  uint32_t perform(const Request& request) override;
  std::string name() const override;
  std::string status() const override;

  bool parked() const { return thread().state == ThreadState::Parked; }
  void bind(Synchroniser& synchroniser) { synchroniser_ = &synchroniser; }
  bool is_slave_of(const Synchroniser& synchroniser) const {
    return synchroniser_ == &synchroniser;
  }
  void resume();
  void free();

 private:
  Thread& thread() const;

  Synchroniser* synchroniser_ = nullptr;
  uint32_t start_pc_ = 0;
  bool in_ssync_ = false;  // It goes on after its SSYNC, and not from `start_pc_`.
};

class Synchroniser final : public Resource {
 public:
  using Resource::Resource;

  void allocate(unsigned thread) override;
  Fault check(const Request& request) const override;
  bool blocks(const Request& request) const override;
  WaitKind pause(const Request& /*request*/) override { return WaitKind::Slaves; }
  uint32_t perform(const Request& request) override;
  std::string name() const override;
  std::string status() const override;

  std::optional<unsigned> user() const override { return master_; }
  unsigned master() const { return master_; }
  uint32_t slaves(bool parked_too) const;  // a bit for each
  void slave_parked();

 private:
  void pass_barrier(Opcode op);

  uint8_t master_ = 0;
};

class Lock final : public Resource {
 public:
  using Resource::Resource;

  Fault check(const Request& request) const override;
  bool blocks(const Request& request) const override;
  bool excludes(const Request& /*one*/, const Request& /*other*/) const override { return false; }
  WaitKind pause(const Request& /*request*/) override { return WaitKind::Lock; }
  uint32_t perform(const Request& request) override;
  std::optional<unsigned> user() const override;
  std::string name() const override;
  std::string status() const override;

 private:
  void hand_over();

  bool held_ = false;
  uint8_t holder_ = 0;
};

}  // namespace weft::model
