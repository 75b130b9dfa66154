// One instruction of one thread, with a record of all that it does.
#pragma once

#include "sim/model/machine.hpp"

namespace weft::model {

class Step {
 public:
  Step(Machine& machine, Thread& thread);

  Retirement run();
  Retirement fire(EventSource& source);

  // The Context of plain.hpp.
  bool set(unsigned number, uint32_t value) { return set(thread_.number, number, value); }
  bool load(uint32_t address, unsigned size, uint32_t& value);
  bool store(uint32_t address, unsigned size, uint32_t value);
  bool jump(uint32_t target);
  static bool grow_stack(uint32_t /*new_sp*/) { return true; }
  static bool divides() { return true; }
  bool trap(uint32_t type, uint32_t data);
  bool other(const Decoded& i);

  const uint32_t* r;
  uint32_t next = 0;

 private:
  bool fetch(Decoded& decoded);
  bool set(unsigned thread, unsigned number, uint32_t value);
  bool access_bus(uint32_t address, unsigned size, BusRequest request, uint32_t& word);
  void save_context();
  Retirement finish();

  // kernel.cpp
  bool kernel(const Decoded& i);
  bool unprivileged() const;
  bool privileged();
  bool can_pace() const { return machine_.config.burst && machine_.pace != nullptr; }
  bool load_saved(unsigned word, uint32_t& target, uint32_t mask);
  bool get_processor_state(unsigned number, uint32_t id);
  bool set_processor_state(uint32_t id, uint32_t value);

  // resource_instructions.cpp
  bool resource(const Decoded& i);
  bool ask(Opcode op, uint32_t id, uint32_t data = 0, uint32_t bit_count = 0);
  bool set_in_other(unsigned thread, unsigned number, uint32_t value);
  bool wait_for_event();

  Machine& machine_;
  Thread& thread_;
  Ram ram_;
  const Resource* waited_at_;
  Retirement record_;
  uint32_t answer_ = 0;  // to the last `ask`
};

}  // namespace weft::model
