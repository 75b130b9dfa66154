#include "tools/toolchain/linker/flow_writer.hpp"

#include <weft/arch.h>

#include <algorithm>
#include <sstream>

#include "tools/toolchain/linker/references.hpp"

namespace weft::toolchain {
namespace {

class FlowWriter {
 public:
  explicit FlowWriter(LinkedCode& code) : code_(code), program_(code.program) {
    for (const Layout::Placement& placement : code.layout.placements()) {
      section_ranks_.emplace(placement.section, section_ranks_.size());
    }
  }

  FlowNotes write() {
    for (const Section& section : program_.sections) {
      if (section.name == kMarkSection) read_mark(section);
    }
    for (const auto& entry : marks_) notes_.marks.push_back(entry.second);
    for (const Layout::Placement& placement : code_.layout.placements()) {
      const Section& section = program_.sections[placement.section];
      for (size_t i = 0; i < section.fixups.size(); ++i) {
        note_fixup(section, section.fixups[i], placement.slots[i].address);
      }
    }
    for (auto& [address, call] : find_pointer_calls(code_)) {
      call.targets.merge(call.labels);
      if (!call.may_jump_anywhere) notes_.targets[address] = std::move(call.targets);
    }
    for (const auto& [address, instruction] : code_.image.instructions()) {
      const bool is_status =
          instruction.opcode == isa::Opcode::Setsr || instruction.opcode == isa::Opcode::Clrsr;
      if (is_status && instruction.immediate == 1U << WEFT_SR_IEBLE &&
          code_.is_in_runtime(address)) {
        notes_.interrupt_guards.insert(address);
      }
    }
    return std::move(notes_);
  }

 private:
  // Orders what has one address. In its object, a mark has bytes before it that the link removes.
  using Position = std::pair<size_t, uint32_t>;

  Position position_of(const ObjectSymbol& label) const {
    return {section_ranks_.at(label.section), label.offset};
  }

  // The label that a term names, by whatever alias, if the program keeps it.
  std::optional<SymbolIndex> live_label(const Term& term) const {
    if (term.operation != Operation::Symbol) return std::nullopt;
    const SymbolIndex index = code_.original_of(term.operand);
    return section_ranks_.contains(program_.symbols[index].section) ? std::optional(index)
                                                                    : std::nullopt;
  }

  std::string string_at(const Term& term) const {
    const ObjectSymbol& label = program_.symbols[code_.original_of(term.operand)];
    if (label.section == kNone) return label.name;
    const std::vector<uint8_t>& bytes = program_.sections[label.section].bytes;
    const auto start = bytes.begin() + label.offset;
    return {start, std::find(start, bytes.end(), 0)};
  }

  void read_mark(const Section& record) {
    constexpr size_t kHeaderBytes = 8;
    const auto names_a_symbol = [](const Fixup& fixup) {
      return fixup.value.size() == 1 && fixup.value[0].operation == Operation::Symbol;
    };
    std::istringstream text(
        pack_records(record.bytes).substr(std::min(kHeaderBytes, record.bytes.size())));
    TimingMark mark;
    if (!(text >> mark) || record.fixups.empty() ||
        !std::ranges::all_of(record.fixups, names_a_symbol)) {
      support::fail("{}: the section {} is only for .timing", program_.name, kMarkSection);
    }
    const auto label = live_label(record.fixups[0].value[0]);
    if (!label) return;
    mark.address = code_.layout.address_of(*label).number;
    if (record.fixups.size() > 1) mark.file = string_at(record.fixups[1].value[0]);
    marks_.emplace(std::pair(mark.address, position_of(program_.symbols[*label])), mark);
  }

  void note_fixup(const Section& section, const Fixup& fixup, uint32_t address) {
    if (fixup.kind == FixupKind::ThreadEntry) return note_job(fixup, address);
    const bool can_name_code =
        is_operand(fixup.kind) || is_data(fixup.kind) || fixup.kind == FixupKind::JumpTable;
    if (marks_.empty() || !can_name_code) return;
    for (size_t i = 0; i < fixup.value.size(); ++i) {
      const auto label = live_label(fixup.value[i]);
      if (!label) continue;
      if (fixup.kind == FixupKind::JumpTable) {
        note_landing(last_jump_of_entry(address + 2 * i, *label), *label);
      } else {
        note_landing(is_branch_operand(section, fixup) ? address : FlowNotes::kByPointer, *label);
      }
    }
  }

  std::optional<uint32_t> target_of(uint32_t address) const {
    const auto instruction = code_.image.instruction_at(address);
    return instruction ? isa::relative_target(*instruction, address) : std::nullopt;
  }

  // An entry that cannot reach its label goes by way of a longer jump.
  uint32_t last_jump_of_entry(uint32_t entry, SymbolIndex label) const {
    const auto target = target_of(entry);
    return !target || *target == code_.layout.address_of(label).number ? entry : *target;
  }

  void note_landing(uint32_t from, SymbolIndex label) {
    const uint32_t to = code_.layout.address_of(label).number;
    const auto first = marks_.lower_bound({to, {}});
    if (first == marks_.end() || first->second.address != to) return;
    const auto next = marks_.upper_bound({to, position_of(program_.symbols[label])});
    notes_.landings.insert({from, to, static_cast<uint32_t>(std::distance(first, next))});
  }

  void note_job(const Fixup& fixup, uint32_t address) {
    const auto function = target_of(address);
    if (!function) return;
    // Where the directive does not say, the job may run in either thread.
    const std::optional<int64_t> is_first = constant_value(fixup.value);
    if (is_first != 0) notes_.first_jobs.insert(address);
    if (is_first != 1) notes_.targets[address] = {*function};
  }

  LinkedCode& code_;
  const Program& program_;
  std::map<uint32_t, size_t> section_ranks_;  // of the live ones, in the order of memory
  std::multimap<std::pair<uint32_t, Position>, TimingMark> marks_;
  FlowNotes notes_;
};

}  // namespace

FlowNotes write_flow_notes(LinkedCode code) { return FlowWriter(code).write(); }

}  // namespace weft::toolchain
