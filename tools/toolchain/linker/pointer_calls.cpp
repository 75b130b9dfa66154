#include "tools/toolchain/linker/pointer_calls.hpp"

#include <weft/arch.h>

#include <algorithm>
#include <utility>

#include "tools/toolchain/linker/references.hpp"
#include "tools/toolchain/linker/software_division.hpp"

namespace weft::toolchain {
namespace {

constexpr unsigned kMaxAliasChain = 16;
constexpr unsigned kArgumentRegisters = 4;
constexpr uint8_t kUndefinedWord = Pointers::kUnknown | Pointers::kUndefined;

// What holds before an instruction.
struct Holdings {
  std::array<Pointers, isa::kRegisters> registers{};
  std::map<int64_t, Pointers> slots{};  // by depth in the frame; one that is missing is unknown

  // Returns whether that added anything.
  bool include(const Holdings& other) {
    bool is_new = false;
    for (size_t i = 0; i < registers.size(); ++i)
      is_new |= registers[i].include(other.registers[i]);
    for (auto& [depth, pointers] : slots) {
      if (!other.slots.contains(depth)) is_new |= pointers.include({});
    }
    for (const auto& [depth, pointers] : other.slots) is_new |= slots[depth].include(pointers);
    return is_new;
  }
};

Holdings holdings_at_entry() {
  Holdings holdings;
  for (unsigned i = kArgumentRegisters; i < isa::kRegisters; ++i) {
    holdings.registers[i].traits = kUndefinedWord;
  }
  return holdings;
}

// C++ does nothing with an entry of a virtual table but call it, so those stay in their function.
Pointers as_handed_on(const Pointers& pointers) {
  const int kept = pointers.traits & ~(Pointers::kComputed | Pointers::kUndefined);
  return {static_cast<uint8_t>(kept), pointers.places};
}

// An object's address plus a number points into the same object.
Pointers combine_operands(const Holdings& holdings, isa::RegisterSet operands) {
  Pointers result{Pointers::kComputed};
  bool has_known_base = false;
  for (unsigned i = 0; i < isa::kGeneralRegisters; ++i) {
    if ((operands >> i & 1) == 0) continue;
    const Pointers& operand = holdings.registers[i];
    has_known_base |= !operand.places.empty() && operand.places[0] >= kObjectPlace &&
                      !operand.has(Pointers::kUnknown);
    result.include(operand);
  }
  result.traits =
      has_known_base ? result.traits & ~kUndefinedWord : result.traits | Pointers::kUnknown;
  return result;
}

// Iterates until nothing more is learnt. Every fact only ever grows.
class PointerFlow {
 public:
  explicit PointerFlow(LinkedCode& code) : code_(code), known_(find_references(code)) {}

  std::map<uint32_t, PointerCall> solve() {
    escape(known_.escaped);
    enter(WEFT_RAM_BASE, holdings_at_entry());
    for (const uint32_t entry : known_.thread_entries) enter(entry, holdings_at_entry());
    for (const uint32_t address : known_.taken) {
      if (is_function(address)) enter(address, holdings_at_entry());
    }
    settle();
    // What is left is reached in ways that the code does not show, such as by a trap.
    for (const auto& [address, instruction] : code_.image.instructions()) {
      if (visited_.contains(address) || instruction == isa::Instruction{isa::Opcode::Addi})
        continue;
      enter(address, holdings_at_entry());
      follow_pending();
    }
    settle();
    std::map<uint32_t, PointerCall> calls;
    for (auto& [place, call] : calls_) {
      PointerCall& all = calls[place.first];
      all.targets.merge(call.targets);
      all.is_from_memory |= call.is_from_memory;
      all.labels.merge(call.labels);
      all.may_jump_anywhere |= call.may_jump_anywhere;
    }
    for (const auto& [address, pointer] : handed_over_) calls[address].targets = code_in(pointer);
    return calls;
  }

 private:
  // One pass over a function.
  struct Walk {
    uint32_t entry;
    const Frames& frames;
    bool exposes_frame = false;  // it makes a pointer, through which any slot may be reached
    std::vector<uint32_t> resumptions{};  // where an event or a computed jump may go
    std::map<uint32_t, Holdings> holdings{};
    std::set<uint32_t> pending{};
  };

  bool is_function(uint32_t address) const {
    const Symbol* function = code_.image.function_at(address);
    return function == nullptr || function->value == address ||
           function->kind != SymbolKind::Function;
  }

  // Of a pointer that is given to a thread or a resource. One that holds a label holds no more.
  std::set<uint32_t> code_in(const Pointers& pointer) const {
    std::set<uint32_t> code(pointer.places.begin(),
                            std::ranges::lower_bound(pointer.places, kObjectPlace));
    if (pointer.has(Pointers::kEscapedFunction) &&
        std::ranges::all_of(code, [&](uint32_t place) { return is_function(place); })) {
      code.insert(escaped_.begin(), escaped_.lower_bound(kObjectPlace));
    }
    return code;
  }

  bool keeps_every_register(uint32_t address) const {
    const Symbol* function = code_.image.function_at(address);
    return function != nullptr && std::ranges::count(kDivisionEntries, function->name) != 0;
  }

  void follow_pending() {
    while (!pending_.empty()) follow(pending_.extract(pending_.begin()).value());
  }

  void settle() {
    for (follow_pending(); std::exchange(has_learnt_, false); follow_pending()) {
      for (const auto& entry : entries_) pending_.insert(entry.first);
    }
  }

  void enter(uint32_t function, const Holdings& arguments) {
    const auto [entry, is_new] = entries_.try_emplace(function, arguments);
    if (is_new || entry->second.include(arguments)) pending_.insert(function);
  }

  void escape(const Pointers& pointers) {
    for (std::vector<Place> pending = pointers.places; !pending.empty();) {
      const Place place = pending.back();
      pending.pop_back();
      if (!escaped_.insert(place).second) continue;
      has_learnt_ = true;
      if (place < kObjectPlace) continue;
      Pointers& contents = known_.objects[place];
      contents.include({});
      pending.insert(pending.end(), contents.places.begin(), contents.places.end());
    }
  }

  static bool may_point_elsewhere(const Pointers& base) {
    return base.has(Pointers::kOtherData) || base.places.empty() || base.places[0] < kObjectPlace;
  }

  // `index` is that of the word, if it is a constant.
  Pointers load(const Pointers& base, std::optional<uint32_t> index) {
    Pointers value{Pointers::kFromMemory};
    for (const Place place : base.places) {
      if (place >= kObjectPlace) value.include(known_.objects[place]);
    }
    if (!may_point_elsewhere(base)) return value;
    value.traits |= Pointers::kUnknown;
    if (known_.virtual_slots.empty()) return value;
    const bool is_exact = index && !base.has(Pointers::kComputed);
    value.virtual_slots = is_exact ? virtual_slot(*index) : kAllVirtualSlots;
    return value;
  }

  void store(const Pointers& base, const Pointers& value) {
    if (may_point_elsewhere(base)) escape(value);
    for (const Place place : base.places) {
      if (place < kObjectPlace) continue;
      has_learnt_ |= known_.objects[place].include(as_handed_on(value));
      if (escaped_.contains(place)) escape(value);
    }
  }

  void follow(uint32_t entry) {
    Walk walk{entry, code_.frames.of_function(entry)};
    if (walk.frames.states.empty()) return;
    const Holdings arguments = entries_.at(entry);
    if (survey(walk)) {
      for (const auto& slot : arguments.slots) escape(slot.second);
    }
    reach(walk, entry, arguments);
    for (const uint32_t address : walk.resumptions) reach(walk, address, {});
    while (!walk.pending.empty()) visit(walk, walk.pending.extract(walk.pending.begin()).value());
  }

  // Returns whether the function reads its arguments through a pointer, as a variadic one does.
  bool survey(Walk& walk) const {
    std::set<uint32_t> reached;
    for (const auto& edge : walk.frames.edges) reached.insert(edge.second);
    bool extends_arguments = false;
    for (const auto& [address, frame] : walk.frames.states) {
      if (address != walk.entry && (!reached.contains(address) || known_.taken.contains(address))) {
        walk.resumptions.push_back(address);
      }
      const auto instruction = code_.image.instruction_at(address);
      if (!instruction || instruction->a >= isa::kGeneralRegisters) continue;
      const int64_t depth = frame.depth - instruction->immediate;
      walk.exposes_frame |= instruction->opcode == isa::Opcode::Ldawsp;
      const bool names_slot =
          instruction->opcode == isa::Opcode::Ldawsp || instruction->opcode == isa::Opcode::Stwsp;
      extends_arguments |= names_slot && depth <= 0;
    }
    return extends_arguments;
  }

  static void reach(Walk& walk, uint32_t address, const Holdings& holdings) {
    const auto [known, is_new] = walk.holdings.try_emplace(address, holdings);
    if (is_new || known->second.include(holdings)) walk.pending.insert(address);
  }

  void visit(Walk& walk, uint32_t address) {
    visited_.insert(address);
    const auto instruction = code_.image.instruction_at(address);
    if (!instruction) return;
    const FrameState& frame = walk.frames.states.at(address);
    Holdings holdings = walk.holdings.at(address);
    if (isa::row(instruction->opcode).flow == isa::Flow::Next) {
      compute(walk, address, *instruction, holdings);
    } else {
      transfer(walk, address, *instruction, holdings);
    }
    if (walk.frames.open_jumps.contains(address)) {
      for (const uint32_t resumption : walk.resumptions) reach(walk, resumption, holdings);
    }
    for (auto edge = walk.frames.edges.lower_bound({address, 0});
         edge != walk.frames.edges.end() && edge->first == address; ++edge) {
      if (walk.frames.states.contains(edge->second)) {
        reach(walk, edge->second, holdings);
      } else {
        give_back(walk, call(edge->second, holdings, frame));
      }
    }
  }

  Pointers operand_at(uint32_t address, const Pointers& otherwise = {}) const {
    const auto found = known_.operands.find(address);
    return found == known_.operands.end() ? otherwise : found->second;
  }

  // The depth of the word that a load or store names, if that is a known slot of the frame.
  static std::optional<int64_t> slot_of(const isa::Instruction& instruction,
                                        const FrameState& frame) {
    using enum isa::Opcode;
    if ((instruction.opcode == Ldwsp || instruction.opcode == Stwsp) && frame.is_sp_known) {
      return frame.depth - instruction.immediate;
    }
    if ((instruction.opcode == Ldwi || instruction.opcode == Stwi) &&
        instruction.b == kFramePointer && frame.frame_pointer_depth) {
      return *frame.frame_pointer_depth - instruction.immediate;
    }
    return std::nullopt;
  }

  void compute(const Walk& walk, uint32_t address, const isa::Instruction& instruction,
               Holdings& holdings) {
    Pointers result;
    if (const auto slot = slot_of(instruction, walk.frames.states.at(address))) {
      if (isa::row(instruction.opcode).unit == isa::Unit::Store) {
        Pointers stored = holdings.registers[instruction.a];
        if (walk.exposes_frame) escape(stored);
        stored.traits &= ~Pointers::kUndefined;
        holdings.slots.erase(*slot);
        if (stored != Pointers{}) holdings.slots.emplace(*slot, std::move(stored));
      } else if (const auto found = holdings.slots.find(*slot); found != holdings.slots.end()) {
        result = found->second;
        if (walk.exposes_frame) result.include({});
      }
    } else {
      result = evaluate(address, instruction, holdings);
    }
    const isa::RegisterSet written = isa::registers_written(instruction);
    if (written >> isa::kGeneralRegisters != 0) escape(result);
    for (unsigned i = 0; i < isa::kGeneralRegisters; ++i) {
      if ((written >> i & 1) != 0) holdings.registers[i] = result;
    }
  }

  // Carries out what is not an access to a slot, and returns the result.
  Pointers evaluate(uint32_t address, const isa::Instruction& instruction,
                    const Holdings& holdings) {
    using enum isa::Opcode;
    const Pointers& first = holdings.registers[instruction.a];
    const Pointers& base = holdings.registers[instruction.b];
    const auto indexed = [&] {
      return combine_operands(holdings, 1 << instruction.b | 1 << instruction.c);
    };
    switch (instruction.opcode) {
      case Ldc:
        return operand_at(address, {0});
      case Ldapf:
      case Ldapb:
      case Ldawdp:
      case Ldawcp:
        return operand_at(address);
      case Ldwdp:
      case Ldwcp:
      case Ldwcpl:
        return load(operand_at(address), std::nullopt);
      case Ldwi:
        return load(base, instruction.immediate);
      case Ldw:
        return load(indexed(), std::nullopt);
      case Ld8u:  // A copy may be made in pieces.
      case Ld16s:
        escape(load(indexed(), std::nullopt));
        return {};
      case Stwdp:
        store(operand_at(address), first);
        return {};
      case Stwi:
        store(base, first);
        return {};
      case Stw:
        store(indexed(), first);
        return {};
      case St8:
      case St16:
        escape(first);
        store(indexed(), {});
        return {};
      case Tinitpc:  // What runs as a thread or as a handler is not thereby called.
      case Setv:
        handed_over_.try_emplace(address, Pointers{0})
            .first->second.include(instruction.opcode == Setv ? holdings.registers[WEFT_REG_R11]
                                                              : first);
        return {};
      case Eq:
      case Eqi:
      case Lss:
      case Lsu:
      case Ldawsp:
      case Tinitlr:
      case Setkep:
        return {};
      default:
        break;
    }
    if (instruction.opcode == Addi && instruction.immediate == 0) return base;
    Pointers result = combine_operands(holdings, isa::registers_read(instruction));
    const isa::Unit unit = isa::row(instruction.opcode).unit;
    if (unit < isa::Unit::System && unit != isa::Unit::Store) return result;
    escape(result);
    return {};
  }

  void transfer(const Walk& walk, uint32_t address, const isa::Instruction& instruction,
                Holdings& holdings) {
    const isa::Flow flow = isa::row(instruction.opcode).flow;
    if (flow == isa::Flow::Return) return give_back(walk, holdings.registers[0]);
    std::set<uint32_t> targets;
    if (flow == isa::Flow::Call) {
      targets = {*isa::relative_target(instruction, address)};
      if (keeps_every_register(*targets.begin())) return;
    } else if (flow == isa::Flow::IndirectCall || flow == isa::Flow::IndirectJump) {
      targets = note_pointer_call(walk, address, instruction, holdings);
    } else {
      if (flow != isa::Flow::KernelCall) return;
      for (const Pointers& argument : holdings.registers) escape(argument);
    }
    Pointers result;
    for (const uint32_t target : targets) {
      result.include(call(target, holdings, walk.frames.states.at(address)));
    }
    if (flow == isa::Flow::IndirectJump) return give_back(walk, result);
    holdings.registers[0] = std::move(result);
    for (const unsigned scratch : {1, 2, 3, WEFT_REG_R11})
      holdings.registers[scratch] = {kUndefinedWord};
  }

  std::set<uint32_t> note_pointer_call(const Walk& walk, uint32_t address,
                                       const isa::Instruction& instruction,
                                       const Holdings& holdings) {
    Pointers pointer = holdings.registers[instruction.a];
    if (instruction.opcode == isa::Opcode::Blacp) pointer = load(operand_at(address), std::nullopt);
    if (instruction.opcode == isa::Opcode::Blat) {
      pointer = load(holdings.registers[WEFT_REG_R11], std::nullopt);
    }
    PointerCall& found = calls_[{address, walk.entry}] = {};
    found.is_from_memory = pointer.has(Pointers::kFromMemory) || pointer.has(Pointers::kUnknown);
    const bool is_jump = instruction.opcode == isa::Opcode::Bau;
    const auto stays_here = [&](Place place) {
      return is_jump && place != walk.entry && walk.frames.states.contains(place);
    };
    for (const Place place : pointer.places) {
      if (place < kObjectPlace) (stays_here(place) ? found.labels : found.targets).insert(place);
    }
    const bool is_unknown = pointer.has(Pointers::kEscapedFunction);
    found.may_jump_anywhere =
        is_jump && (pointer.has(Pointers::kComputed) || (is_unknown && found.labels.empty()));
    // C lets a computed goto go only to the function's own labels.
    if (!found.labels.empty()) {
      for (const Place place : known_.taken) {
        if (is_unknown && stays_here(place)) found.labels.insert(place);
      }
      return found.targets;
    }
    if (is_unknown) {
      for (const Place place : pointer.has(Pointers::kUndefined) ? known_.taken : escaped_) {
        if (place < kObjectPlace && is_function(place)) found.targets.insert(place);
      }
    }
    for (const auto& [function, slots] : known_.virtual_slots) {
      if ((slots & pointer.virtual_slots) != 0) found.targets.insert(function);
    }
    return found.targets;
  }

  // Returns the function's result.
  Pointers call(uint32_t function, const Holdings& caller, const FrameState& frame) {
    Holdings arguments = holdings_at_entry();
    for (unsigned i = 0; i < kArgumentRegisters; ++i) {
      arguments.registers[i] = as_handed_on(caller.registers[i]);
    }
    for (const auto& [depth, pointers] : caller.slots) {
      const bool may_be_argument = frame.is_sp_known && (depth > 0 || frame.depth == 0);
      if (may_be_argument && !pointers.places.empty()) {
        arguments.slots[depth - frame.depth] = as_handed_on(pointers);
      }
    }
    enter(function, arguments);
    return results_[function];
  }

  void give_back(const Walk& walk, const Pointers& result) {
    has_learnt_ |= results_[walk.entry].include({Pointers::kUnknown, result.places});
  }

  LinkedCode& code_;
  References known_;
  std::map<uint32_t, Holdings> entries_;  // the arguments of each function, from all its callers
  std::map<uint32_t, Pointers> results_;
  std::set<Place> escaped_;
  // By instruction and function, as the latest visit found them. That knew the most.
  std::map<std::pair<uint32_t, uint32_t>, PointerCall> calls_;
  std::map<uint32_t, Pointers> handed_over_;  // by each `setv` and `init t[]:pc`
  std::set<uint32_t> pending_;                // functions
  std::set<uint32_t> visited_;                // instructions
  bool has_learnt_ = false;                   // something that any function may depend on
};

}  // namespace

SymbolIndex LinkedCode::original_of(SymbolIndex index) const {
  for (unsigned i = 0; i < kMaxAliasChain && is_alias(program.symbols[index]); ++i) {
    index = program.symbols[index].value[0].operand;
  }
  return index;
}

std::optional<uint32_t> LinkedCode::code_address(SymbolIndex index) const {
  index = original_of(index);
  const uint32_t section = program.symbols[index].section;
  if (section == kNone || !live.sections[section]) return std::nullopt;
  const auto address = static_cast<uint32_t>(layout.address_of(index).number);
  return image.is_code(address) ? std::optional(address) : std::nullopt;
}

bool LinkedCode::is_in_runtime(uint32_t address) const {
  const auto& placements = layout.placements();
  const auto holder = std::ranges::upper_bound(placements, address, {}, &Layout::Placement::end);
  return holder != placements.end() && program.input_of(holder->section).is_runtime;
}

std::map<uint32_t, PointerCall> find_pointer_calls(LinkedCode& code) {
  return PointerFlow(code).solve();
}

}  // namespace weft::toolchain
