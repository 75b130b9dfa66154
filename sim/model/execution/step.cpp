#include "sim/model/execution/step.hpp"

#include "sim/model/execution/plain.hpp"

namespace weft::model {
namespace {

uint8_t lanes(uint32_t address, unsigned size) { return low_mask(size) << address % 4; }
unsigned lane_shift(uint32_t address) { return 8 * (address % 4); }

bool switches_stack(const isa::Instruction& instruction) {
  return (isa::registers_written(instruction) & ~isa::registers_read(instruction) &
          bit(WEFT_REG_SP)) != 0 ||
         (instruction.opcode == isa::Opcode::Ldwsp && instruction.a == WEFT_REG_SP);
}

}  // namespace

std::optional<isa::Instruction> Machine::instruction_at(uint32_t pc) {
  const Ram ram = memory.ram();
  if (!ram.holds(pc, 2)) return std::nullopt;
  return isa::decode(ram.load(pc, 2), ram.holds(pc + 2, 2) ? ram.load(pc + 2, 2) : 0);
}

std::optional<isa::Instruction> Machine::operation_at(uint32_t pc) {
  const Ram ram = memory.ram();
  const bool is_known = ram.holds(pc, 2) && ram.decoded(pc).opcode != Decoded::kUnknown;
  return is_known ? isa::Instruction{ram.decoded(pc).opcode} : instruction_at(pc);
}

Retirement Machine::step(Thread& thread) { return Step(*this, thread).run(); }

Retirement Machine::fire(EventSource& source) {
  return Step(*this, resources.threads[source.owner()]).fire(source);
}

Step::Step(Machine& machine, Thread& thread)
    : r(thread.r.data()),
      machine_(machine),
      thread_(thread),
      ram_(machine.memory.ram()),
      waited_at_(machine.resources.pause_of(thread.number).resource) {
  record_.thread = thread.number;
  record_.pc = thread.pc;
  thread.state = ThreadState::Running;
  machine.resources.end_wait(thread.number);
  machine.resources.transfer = {};
  machine.bus_cycles = 0;
  machine.used_resource = false;
}

Retirement Step::run() {
  Decoded instruction;
  if (fetch(instruction) && Plain(*this, instruction).execute()) {
    record_.kind = RetireKind::Done;
    thread_.pc = next;
    ++thread_.instructions;
  }
  return finish();
}

Retirement Step::fire(EventSource& source) {
  if (source.interrupts()) {
    record_.kind = RetireKind::Interrupt;
    save_context();
    thread_.sr |= bit(WEFT_SR_ININT);
  } else {
    record_.kind = RetireKind::Event;
    thread_.sr &= ~(bit(WEFT_SR_EEBLE) | bit(WEFT_SR_INENB));
  }
  record_.ed = thread_.ed = source.event_data();
  thread_.pc = source.handler();
  source.fired();
  return finish();
}

Retirement Step::finish() {
  record_.sr = thread_.sr;
  record_.next_pc = thread_.pc;
  return record_;
}

bool Step::fetch(Decoded& decoded) {
  const uint32_t pc = thread_.pc;
  if (!ram_.holds(pc, 2)) return trap(WEFT_ET_ILLEGAL_PC, pc);
  decoded = ram_.decoded(pc);
  if (decoded.opcode == Decoded::kUnknown) {
    const uint16_t first = ram_.load(pc, 2);
    const bool has_second = ram_.holds(pc + 2, 2);
    if (isa::is_long(first) && !has_second) return trap(WEFT_ET_ILLEGAL_PC, ram_.end());
    const auto i = isa::decode(first, has_second ? ram_.load(pc + 2, 2) : 0);
    if (!i || !machine_.config.can_run(i->opcode)) return trap(WEFT_ET_ILLEGAL_INSTRUCTION, 0);
    const uint32_t fields = i->c | i->d << 8 | i->e << 16 | i->f << 24;
    decoded = {i->opcode, i->size, i->a, i->b, i->immediate | fields};
    // The fast way runs only what is stored, and would not tell the stack observer.
    if (!switches_stack(*i)) ram_.decoded(pc) = decoded;
  }
  next = pc + decoded.size;
  return true;
}

bool Step::set(unsigned thread, unsigned number, uint32_t value) {
  machine_.resources.threads[thread].r[number] = value;
  (record_.first.valid ? record_.second : record_.first) = {true, static_cast<uint8_t>(thread),
                                                            static_cast<uint8_t>(number), value};
  return true;
}

bool Step::access_bus(uint32_t address, unsigned size, BusRequest request, uint32_t& word) {
  BusReply reply;
  if (machine_.config.wishbone && machine_.bus != nullptr && address >= WEFT_WISHBONE_BASE &&
      address % size == 0) {
    reply = machine_.bus->access(machine_.resources.cycle, request);
  }
  machine_.bus_cycles = reply.cycles;
  word = reply.data;
  return reply.ok || trap(WEFT_ET_LOAD_STORE, address);
}

bool Step::load(uint32_t address, unsigned size, uint32_t& value) {
  if (ram_.holds(address, size)) {
    value = ram_.load(address, size);
  } else if (access_bus(address, size, {address, lanes(address, size), false, 0}, value)) {
    value = value >> lane_shift(address) & low_mask(8 * size);
  } else {
    return false;
  }
  record_.load_address = address;
  record_.load_size = size;
  return true;
}

bool Step::store(uint32_t address, unsigned size, uint32_t value) {
  const Store effect{lanes(address, size), address,
                     (value & low_mask(8 * size)) << lane_shift(address)};
  if (ram_.holds(address, size)) {
    ram_.store(address, size, value);
  } else if (!access_bus(address, size, {address, effect.bytes, true, effect.data}, value)) {
    return false;
  }
  record_.store = effect;
  return true;
}

bool Step::jump(uint32_t target) {
  next = target;
  return ram_.holds(target, 2) || trap(WEFT_ET_ILLEGAL_PC, target);
}

void Step::save_context() {
  thread_.spc = thread_.pc;
  thread_.ssr = thread_.sr;
  thread_.sed = thread_.ed;
  thread_.sr = (thread_.sr & ~(bit(WEFT_SR_EEBLE) | bit(WEFT_SR_IEBLE))) | bit(WEFT_SR_INK);
}

bool Step::trap(uint32_t type, uint32_t data) {
  save_context();
  record_.trap_type = thread_.et = type;
  record_.ed = thread_.ed = data;
  if (ram_.holds(thread_.kep, 2)) {
    record_.kind = RetireKind::Trap;
    thread_.pc = thread_.kep + (type == WEFT_ET_KCALL ? WEFT_KCALL_OFFSET : 0);
  } else {
    record_.kind = RetireKind::Halted;
    thread_.state = ThreadState::Halted;
  }
  return false;
}

bool Step::other(const Decoded& i) {
  const isa::Unit unit = isa::row(i.opcode).unit;
  return unit == isa::Unit::Resource || unit == isa::Unit::Waiting ? resource(i) : kernel(i);
}

}  // namespace weft::model
