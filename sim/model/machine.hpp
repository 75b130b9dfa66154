// The architectural state of a core, and the steps that change it.
#pragma once

#include "sim/model/execution/memory.hpp"
#include "sim/model/resources/resources.hpp"
#include "sim/model/surroundings.hpp"

namespace weft::model {

class Machine {
 public:
  explicit Machine(const CoreConfig& hardware)
      : config(hardware), memory(hardware.ram_bytes), resources(hardware) {}

  std::optional<isa::Instruction> instruction_at(uint32_t pc);
  // The same, but the operands may be missing.
  std::optional<isa::Instruction> operation_at(uint32_t pc);
  // Runs the thread's next instruction, whatever it is.
  Retirement step(Thread& thread);
  // Takes the event or interrupt of a source, in the thread that owns it.
  Retirement fire(EventSource& source);

  const CoreConfig config;
  Memory memory;
  Resources resources;
  uint32_t boot_status = 0;
  uint32_t control = 0;  // WEFT_CTRL

  BusDevices* bus = nullptr;
  OpenRoutes* routes = nullptr;
  PaceRegister* pace = nullptr;
  Observer* observer = nullptr;
  StackObserver* stack_observer = nullptr;

  // About the last `step`.
  uint32_t bus_cycles = 0;
  bool used_resource = false;
  std::optional<unsigned> refused_target;  // a busy thread, whose register it could not write
};

}  // namespace weft::model
