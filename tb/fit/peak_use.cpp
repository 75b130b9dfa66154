#include "tb/fit/peak_use.hpp"

#include <algorithm>

namespace weft::fit {
namespace {

using isa::Opcode;

constexpr uint32_t kWordBytes = 4;
constexpr uint32_t kSpareStackBytes = 512;  // that sbrk() leaves

unsigned type_of(uint32_t id) { return id & 0xFFU; }
unsigned number_of(uint32_t id) { return id >> 8U & 0xFFU; }

}  // namespace

PeakUse::PeakUse(const harness::Simulation& simulation, unsigned core)
    : simulation_(simulation),
      core_(core),
      image_(simulation.image(core)),
      start_up_(image_.find_symbol("__weft_start")),
      heap_top_word_(image_.find_symbol("__weft_heap_top")),
      ram_end_(WEFT_RAM_BASE +
               simulation.node_of(core).hardware.ram_bytes[simulation.cores()[core].core]),
      low_end_(WEFT_RAM_BASE + image_.memory_size) {
  constexpr std::array kWatched{Opcode::Getr,  Opcode::Getst, Opcode::Setc,
                                Opcode::Setci, Opcode::Setd,  Opcode::Setps};
  for (const auto& [address, instruction] : image_.instructions()) {
    if (std::ranges::count(kWatched, instruction.opcode) != 0) watched_[address] = instruction;
  }
}

bool PeakUse::retired(uint64_t, const model::Retirement& retirement) {
  if (retirement.kind != model::RetireKind::Done) return true;
  follow_memory(retirement);
  if (has_runtime()) {
    const bool is_start_up = retirement.pc - start_up_->value < start_up_->size;
    has_reached_start_up_ |= is_start_up;
    if (is_start_up || !has_reached_start_up_) return true;
  }
  if (const auto found = watched_.find(retirement.pc); found != watched_.end()) {
    follow_resources(found->second, retirement);
  }
  return true;
}

void PeakUse::follow_memory(const model::Retirement& retirement) {
  const model::Store& store = retirement.store;
  if (!has_runtime()) {
    // Nothing tells such a program the size of RAM, so all its addresses must stay.
    if (store.bytes != 0 && store.address < ram_end_)
      low_end_ = std::max(low_end_, store.address + 1);
    return;
  }
  if (store.bytes != 0 && heap_top_word_ != nullptr && store.address == heap_top_word_->value) {
    low_end_ = std::max(low_end_, store.data + kWordBytes);  // with the guard
  }
  const model::RegisterWrite* sp = retirement.write_of(WEFT_REG_SP);
  if (sp != nullptr && sp->value > low_end_ && sp->value < ram_end_) {
    stack_bytes_ = std::max(stack_bytes_, ram_end_ - sp->value);
  }
}

void PeakUse::follow_resources(const isa::Instruction& instruction,
                               const model::Retirement& retirement) {
  const model::Thread thread = simulation_.engine().thread(core_, retirement.thread);
  const uint32_t first = thread.r[instruction.a];
  switch (instruction.opcode) {
    case Opcode::Setc:
      return note_control(first, thread.r[instruction.b]);
    case Opcode::Setci:
      return note_control(first, instruction.immediate);
    case Opcode::Setd:
      addresses_a_memory_server_ |= type_of(thread.r[instruction.b]) == WEFT_TYPE_CHANEND &&
                                    number_of(first) == WEFT_CHANNEL_MEMORY;
      return;
    case Opcode::Setps:
      takes_a_pace_ |= thread.r[instruction.b] == WEFT_PS_PACE;
      return;
    default:
      if (first != 0) note_in_use(first);
  }
}

void PeakUse::note_control(uint32_t id, uint32_t mode) {
  if (mode == WEFT_SETC_BUF_BUFFERS) buffered_ports_.insert(id);
  if (type_of(id) == WEFT_TYPE_PORT) ports_.insert(id);
  if (type_of(id) == WEFT_TYPE_CLOCK) note_in_use(id);
}

void PeakUse::note_in_use(uint32_t id) {
  counts_.at(type_of(id)) = std::max(count(type_of(id)), number_of(id) + 1);
}

uint32_t PeakUse::ram_bytes() const {
  // A booted image brings its flags as a bitmap, which start-up reads before there is a stack.
  uint32_t above = std::max<uint32_t>(stack_bytes_, kWordBytes * image_.flag_bitmap().size());
  if (const toolchain::Symbol* reserve = image_.find_symbol("__weft_main_stack_words")) {
    above = std::max(above, kWordBytes * reserve->value) + kSpareStackBytes;
  }
  return low_end_ - WEFT_RAM_BASE + (has_runtime() ? above : 0);
}

}  // namespace weft::fit
