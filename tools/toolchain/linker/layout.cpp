#include "tools/toolchain/linker/layout.hpp"

#include <weft/arch.h>

#include <algorithm>
#include <charconv>

#include "tools/toolchain/linker/window.hpp"

namespace weft::toolchain {
namespace {

// Compiled code settles in a handful of passes. To keep the time linear when each pass lengthens
// only one more branch, every instruction becomes long after half of these.
constexpr int kMaxPasses = 64;
// Stands for a stack size until the code has been laid out and can be measured.
constexpr int64_t kProvisionalStackWords = 1;

constexpr std::array<std::pair<const char*, const char*>, kLoadedAreas> kAreaSymbols{{
    {"__text_start", "__text_end"},
    {"_cp", "__cp_end"},
    {"__preinit_array_start", "__preinit_array_end"},
    {"__init_array_start", "__init_array_end"},
    {"__fini_array_start", "__fini_array_end"},
    {"__data_start", "_edata"},
    {"__bss_start", "__bss_end"},
}};

int64_t align_up(int64_t address, int64_t alignment) {
  return (address + alignment - 1) / alignment * alignment;
}

// Constructors go by the priority in their section's name. Of the constants, single words come
// first, where the short form of `ldw` reaches them.
uint32_t priority_of(const Section& section) {
  if (section.area == Area::Window) return holds_only_zeros(section) ? 1 : 0;
  uint32_t priority = UINT32_MAX;
  if (is_function_array(section.area)) {
    const std::string_view suffix =
        std::string_view(section.name).substr(section.name.rfind('.') + 1);
    std::from_chars(suffix.data(), suffix.data() + suffix.size(), priority);
    // The old form counts down.
    if (is_reversed_array(section.name) && priority <= UINT16_MAX) priority = UINT16_MAX - priority;
  }
  return section.name == ".cp.rodata.cst4" ? 1 : priority;
}

// Assembly may index a short table of its own from cp by number, as in `bla cp[1]`, so that table
// has to lead the constants.
std::optional<uint32_t> find_table_at_cp(const Program& program) {
  constexpr size_t kLongestTable = 64;  // in bytes; a longer one would crowd out the single words
  std::map<uint32_t, std::vector<uint32_t>> pieces;  // by input
  for (uint32_t i = 0; i < program.sections.size(); ++i) {
    if (program.sections[i].name == ".cp.rodata") pieces[program.origins[i]].push_back(i);
  }
  for (const auto& [input, indices] : pieces) {
    const Section& first = program.sections[indices[0]];
    if (indices.size() == 1 && !first.is_unit && first.bytes.size() <= kLongestTable &&
        !program.inputs[input].is_runtime) {
      return indices[0];
    }
  }
  return std::nullopt;
}

}  // namespace

std::pair<const char*, const char*> area_symbols(Area area) {
  return kAreaSymbols[static_cast<size_t>(area)];
}

Layout::Layout(const Program& program, const Liveness& live, const LinkOptions& options)
    : program_(program),
      live_(live),
      evaluator_(program,
                 [this](const Term& term) {
                   if (term.operation == Operation::Symbol) return address_of(term.operand);
                   return Value{
                       stack_words.try_emplace(term.operand, kProvisionalStackWords).first->second};
                 }),
      window_start_(options.window_start) {
  provided["__ram_end"] = {int64_t{WEFT_RAM_BASE} + options.ram_bytes, 1};
  order_sections();
  assign_addresses();
}

// Sections of one name stay together and in order, but for the entry's, which leads.
void Layout::order_sections() {
  const std::optional<uint32_t> table_at_cp = find_table_at_cp(program_);
  std::unordered_map<std::string_view, uint32_t> first_of_name;
  std::vector<std::tuple<Area, bool, uint32_t, uint32_t, uint32_t, uint32_t>> keys;
  for (uint32_t i = 0; i < program_.sections.size(); ++i) {
    const Section& section = program_.sections[i];
    keys.emplace_back(section.area, !program_.leads(i), i == table_at_cp ? 0 : priority_of(section),
                      first_of_name.try_emplace(section.name, i).first->second,
                      is_reversed_array(section.name) ? ~i : i, i);
  }
  std::sort(keys.begin(), keys.end());
  placement_of_.resize(keys.size());
  for (const auto& key : keys) {
    const uint32_t index = std::get<5>(key);
    if (live_.sections[index]) {
      Placement& placement = placements_.emplace_back(Placement{index});
      placement.slots.resize(program_.sections[index].fixups.size());
    }
    placement_of_[index] = placements_.empty() ? kNone : placements_.size() - 1;
  }
}

int64_t Layout::place(Placement& placement, int64_t address) {
  const Section& section = program_.sections[placement.section];
  address = placement.address = align_up(address, section.alignment);
  size_t offset = 0;
  for (size_t i = 0; i < section.fixups.size(); ++i) {
    const Fixup& fixup = section.fixups[i];
    Slot& slot = placement.slots[i];
    slot.address = address + (fixup.offset - offset);
    if (fixup.kind == FixupKind::Align) {
      const int64_t alignment = constant_value(fixup.value).value_or(1);
      slot.size =
          align_up(slot.address, std::clamp<int64_t>(alignment, 1, kMaxAlignment)) - slot.address;
    }
    address = slot.address + slot.size;
    offset = fixup.offset + placeholder_size(fixup.kind);
  }
  return placement.end = address + (section.bytes.size() - offset);
}

void Layout::assign_addresses() {
  int64_t address = WEFT_RAM_BASE;
  auto next = placements_.begin();
  for (size_t area = 0; area < kLoadedAreas; ++area) {
    provided[kAreaSymbols[area].first] = {address, 1};
    for (std::string_view last_name; next != placements_.end(); ++next) {
      const Section& section = program_.sections[next->section];
      if (section.area != static_cast<Area>(area)) break;
      address = place(*next, address);
      if (section.name.starts_with('.')) continue;
      if (last_name != section.name) provided["__start_" + section.name] = {next->address, 1};
      provided["__stop_" + section.name] = {address, 1};
      last_name = section.name;
    }
    address = area_ends_[area] = align_up(address, 4);
    provided[kAreaSymbols[area].second] = {address, 1};
  }
  provided["_dp"] = {area_end(Area::Constants), 1};
  provided["_end"] = {address, 1};
  provided[kWindowValuesEnd] = {window_start_, 1};
  for (address = window_start_; next != placements_.end(); ++next) {
    address = place(*next, address);
    if (holds_only_zeros(program_.sections[next->section])) continue;
    provided[kWindowValuesEnd] = {align_up(address, 4), 1};
  }
  window_end_ = align_up(address, 4);
  provided[kWindowStart] = {window_start_, 1};
  provided[kWindowEnd] = {window_end_, 1};
  evaluator_.forget();
}

Value Layout::address_of(SymbolIndex index) const {
  const ObjectSymbol& symbol = program_.symbols[index];
  if (symbol.section == kNone) {
    if (const auto found = provided.find(symbol.name); found != provided.end())
      return found->second;
    if (symbol.binding != Binding::Weak) support::fail("undefined symbol '{}'", symbol.name);
    return {0, 1};
  }
  if (placement_of_[symbol.section] == kNone) return {WEFT_RAM_BASE, 1};
  const Placement& placement = placements_[placement_of_[symbol.section]];
  // The label that ends a function lies after its unit, in a section that nothing keeps.
  if (!live_.sections[symbol.section]) return {placement.end, 1};
  const std::vector<Fixup>& fixups = program_.sections[symbol.section].fixups;
  const auto next = std::partition_point(fixups.begin(), fixups.end(), [&](const Fixup& fixup) {
    return fixup.offset < symbol.offset;
  });
  if (next == fixups.begin()) return {placement.address + symbol.offset, 1};
  const Fixup& last = next[-1];
  const Slot& slot = placement.slots[next - 1 - fixups.begin()];
  return {slot.address + slot.size + symbol.offset - last.offset - placeholder_size(last.kind), 1};
}

Layout::Operand Layout::resolve(isa::Instruction instruction, Value value, int64_t address) const {
  // Anything this far out is refused later; the limit keeps the arithmetic from overflowing.
  constexpr int64_t kLimit = int64_t{1} << 62;
  const int64_t number = std::clamp(value.number, -kLimit, kLimit);
  if (const auto directions = isa::directions(instruction.opcode)) {
    const bool is_negated = instruction.opcode == directions->backward;
    const int64_t bytes = number - (address + instruction.size);
    const int64_t distance = value.is_address() ? bytes / 2 : is_negated ? -number : number;
    instruction.opcode = distance < 0 ? directions->backward : directions->forward;
    return {instruction, std::abs(distance), !value.is_address() || bytes % 2 == 0};
  }
  const std::optional<unsigned> pool = isa::pool_register(instruction.opcode);
  if (!pool || !value.is_address()) return {instruction, number};
  const int64_t bytes = number - area_end(pool == WEFT_REG_CP ? Area::Code : Area::Constants);
  return {instruction, bytes / 4, bytes % 4 == 0};
}

Layout::Operand Layout::resolve(const Section& section, const Fixup& fixup, const Slot& slot) {
  isa::Instruction instruction = *isa::decode(std::span(section.bytes).subspan(fixup.offset));
  if (fixup.kind == FixupKind::RelaxedOperand) instruction.size = std::max<int64_t>(slot.size, 2);
  const Value value = evaluator_.evaluate(fixup.value);
  const Term& first = fixup.value.front();
  const bool is_absent = first.operation == Operation::Symbol && value.is_address() &&
                         !program_.symbols[first.operand].is_defined() &&
                         address_of(first.operand).number == 0;
  if (!is_absent || !isa::pool_register(instruction.opcode)) {
    return resolve(instruction, value, slot.address);
  }
  // No offset from a pool gives the address 0 of an undefined weak object. Its address is loaded as
  // a constant instead, and an access goes outside RAM, so that it traps if it ever runs.
  if (instruction.opcode == isa::Opcode::Ldawcp) instruction.a = WEFT_REG_R11;
  if (instruction.opcode == isa::Opcode::Ldawcp || instruction.opcode == isa::Opcode::Ldawdp) {
    instruction.opcode = isa::Opcode::Ldc;
    return {instruction, value.number};
  }
  return {instruction, isa::max_immediate(isa::row(instruction.opcode).format, 4)};
}

bool Layout::is_far_entry(int64_t address, size_t index, Value target) const {
  const Operand entry = resolve({isa::Opcode::Brfu, 2}, target, address + 2 * index);
  return !operand_fits(entry.instruction.opcode, 2, entry.field);
}

// Instructions and tables only ever grow, which makes the passes end.
int64_t Layout::needed_size(const Section& section, const Fixup& fixup, const Slot& slot,
                            bool assume_far) {
  switch (fixup.kind) {
    case FixupKind::RelaxedOperand: {
      if (slot.size == 0) return 2;
      if (slot.size == 4 || assume_far) return 4;
      const Operand operand = resolve(section, fixup, slot);
      return operand_fits(operand.instruction.opcode, 2, operand.field) ? 2 : 4;
    }
    case FixupKind::JumpTable: {
      const std::vector<Value> targets = evaluator_.evaluate_list(fixup.value);
      int64_t size = 2 * targets.size();
      for (size_t i = 0; slot.size != 0 && i < targets.size(); ++i) {
        if (assume_far || is_far_entry(slot.address, i, targets[i])) size += 4;
      }
      return std::max(size, slot.size);
    }
    case FixupKind::Fill:
      return std::clamp<int64_t>(evaluator_.evaluate(fixup.value).number, 0, UINT32_MAX);
    case FixupKind::Align:
      return slot.size;
    default:
      return placeholder_size(fixup.kind);
  }
}

bool Layout::resize_slots(bool assume_far) {
  // Labels are found from the sizes, so those change only when all have been worked out.
  std::vector<std::pair<Slot*, int64_t>> changes;
  for (Placement& placement : placements_) {
    const Section& section = program_.sections[placement.section];
    for (size_t i = 0; i < section.fixups.size(); ++i) {
      const Fixup& fixup = section.fixups[i];
      Slot& slot = placement.slots[i];
      const int64_t size =
          program_.at(fixup.where, [&] { return needed_size(section, fixup, slot, assume_far); });
      if (size != slot.size) changes.emplace_back(&slot, size);
    }
  }
  for (const auto& [slot, size] : changes) slot->size = size;
  return !changes.empty();
}

void Layout::relax() {
  evaluator_.forget();
  for (int pass = 0; resize_slots(pass >= kMaxPasses / 2); ++pass) {
    if (pass == kMaxPasses)
      support::fail("{}: the size of a .space depends on itself", program_.name);
    assign_addresses();
  }
}

}  // namespace weft::toolchain
