#include "tools/toolchain/optimizer/variables.hpp"

#include <fmt/format.h>
#include <weft/arch.h>
#include <climits>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

#include "tools/toolchain/optimizer/flow.hpp"

namespace weft::toolchain {
namespace {

// The stack counts as one more register, which every store to it writes.
constexpr unsigned kStackPlace = isa::kGeneralRegisters;
constexpr unsigned kPlaces = kStackPlace + 1;

// A value is known by the writes that may have made it. A write is an operation's origin and which
// of its results this is, neither of which renaming changes.
using ValueWrites = std::set<std::pair<unsigned, unsigned>>;

struct ReachingWrites {
  std::array<ValueWrites, kPlaces> places;

  ReachingWrites() {
    for (unsigned i = 0; i < kPlaces; ++i) places[i] = {{UINT_MAX, i}};
  }

  void step(const AsmOp& op) {
    constexpr unsigned kChangedResult = UINT_MAX;
    const RegisterSet written = op.writes();
    for (unsigned i = 0; i < isa::kGeneralRegisters; ++i) {
      if (!has_register(written, i)) continue;
      unsigned which = has_register(op.also_writes, i) ? 2 + i : 0;
      if (which == 0 && !std::has_single_bit(written)) which = op.instruction.d != i;
      places[i] = {{op.origin, op.keeps_result ? which : kChangedResult}};
    }
    if (op.instruction.opcode == isa::Opcode::Stwsp) places[kStackPlace] = {{op.origin, 0}};
  }

  bool join(const ReachingWrites& other) {
    bool changed = false;
    for (unsigned i = 0; i < kPlaces; ++i) {
      for (const auto& write : other.places[i]) changed |= places[i].insert(write).second;
    }
    return changed;
  }
};

// Compares a function with what it was.
class ValueTracker {
 public:
  ValueTracker(AsmFunction& function, const AsmFunction& original)
      : before_(values_at_each(original)),
        now_(values_at_each(function)),
        places(places_of(function)) {
    for (AsmBlock& block : function.blocks) {
      for (AsmOp& op : block.ops) ops.push_back(&op);
    }
  }

  // Where the value that `place` had before the original operation `origin` is before `ops[index]`.
  RegisterSet holders(size_t index, unsigned origin, unsigned place) const {
    RegisterSet set = 0;
    for (unsigned i = 0; i < kPlaces; ++i) {
      if (now_[index][i] == before_[origin][place]) set |= register_bit(i);
    }
    return set;
  }

 private:
  using Values = std::array<size_t, kPlaces>;  // indices of ValueWrites

  std::vector<Values> values_at_each(const AsmFunction& function) {
    std::vector<Values> values;
    const auto starts = solve_forward(function, ReachingWrites{});
    for (size_t block = 0; block < starts.size(); ++block) {
      ReachingWrites state = starts[block].value_or(ReachingWrites{});
      for (const AsmOp& op : function.blocks[block].ops) {
        Values& here = values.emplace_back();
        for (unsigned i = 0; i < kPlaces; ++i) {
          here[i] = indices_.try_emplace(state.places[i], indices_.size()).first->second;
        }
        state.step(op);
      }
    }
    return values;
  }

  std::map<ValueWrites, size_t> indices_;
  std::vector<Values> before_;
  std::vector<Values> now_;

 public:
  std::vector<unsigned> places;
  std::vector<AsmOp*> ops;
};

// DWARF's operations that name a register are these plus its number.
constexpr unsigned kInRegister = 0x50, kFromRegister = 0x70;
constexpr unsigned kNoOperation = 0x96;

std::string_view operand_of(std::string_view line) {
  const std::string_view statement = statement_of(line);
  return statement.substr(statement.find_last_of(" \t") + 1);
}

unsigned byte_of(std::string_view line) {
  return statement_of(line).starts_with(".byte") ? std::stoul(std::string(operand_of(line))) : 0;
}

bool mentions(std::string_view line, std::string_view word) { return line.find(word) != line.npos; }

// The register, or the stack, that a byte of an expression would name as an operation.
std::optional<unsigned> place_named_by(unsigned byte) {
  if (byte == kFromRegister + WEFT_REG_SP) return kStackPlace;
  for (const unsigned first : {kInRegister, kFromRegister}) {
    if (byte >= first && byte < first + isa::kGeneralRegisters) return byte - first;
  }
  return {};
}

// `byte` names `place`. Makes it name one of `holders`.
std::string byte_for(unsigned byte, unsigned place, RegisterSet holders) {
  const unsigned holder = has_register(holders, place) ? place : std::countr_zero(holders);
  return fmt::format("\t.byte {}", byte - place + holder);
}

// Works on the text of DWARF 5, in which clang's comments name each field.
class VariableRelocator {
 public:
  VariableRelocator(AsmListing& listing, const std::vector<AsmListing::Function>& originals)
      : lines_(listing.lines) {
    trackers_.reserve(originals.size());
    for (size_t i = 0; i < originals.size(); ++i) {
      ValueTracker& tracker = trackers_.emplace_back(listing.functions[i].code, originals[i].code);
      for (const AsmMark& mark : originals[i].code.marks)
        add_label(mark.text, {&tracker, mark.origin});
      if (const size_t after = originals[i].end_line + 1; after < lines_.size()) {
        add_label(lines_[after], {&tracker, UINT_MAX});
      }
      ends_[&tracker] = ".Lweft_end" + std::to_string(i);
      end_lines_.push_back(originals[i].end_line);
    }
  }

  void run() {
    std::string_view function_range, scope_range;
    for (size_t i = 0; i < lines_.size(); ++i) {
      const std::string& line = lines_[i];
      if (mentions(line, "# DW_LLE_offset_pair") || mentions(line, "# DW_LLE_startx_length")) {
        relocate_list_entry(i);
      } else if (mentions(line, "# DW_AT_high_pc")) {
        scope_range = operand_of(line);
        if (scope_range.starts_with(".Lfunc_end")) function_range = scope_range;
      } else if (mentions(line, "# DW_AT_ranges")) {
        scope_range = function_range;
      } else if (mentions(line, "# DW_AT_location")) {
        // An expression's bytes follow its length, and have no comments. A list's index has no
        // bytes.
        size_t end = i + 1;
        while (end < lines_.size() && !mentions(lines_[end], " # ")) ++end;
        if (byte_of(line) == 0 || end == i + 1) continue;
        relocate_single_location({&lines_[i] + 1, end - i - 1}, byte_of(line), scope_range);
      }
    }
    for (size_t i = 0; i < trackers_.size(); ++i) {
      lines_[end_lines_[i]].insert(0, ends_[&trackers_[i]] + ":\n");
    }
  }

 private:
  struct Label {
    ValueTracker* tracker;
    unsigned origin;
  };

  void add_label(std::string_view line, Label label) {
    const std::string_view statement = statement_of(line);
    if (statement.ends_with(':')) labels_.emplace(statement.substr(0, statement.size() - 1), label);
  }

  const Label* find_label(std::string_view name) const {
    const auto found = labels_.find(name);
    return found == labels_.end() ? nullptr : &found->second;
  }

  // "a-b" gives a and b.
  static std::pair<std::string, std::string> sides_of(std::string_view difference) {
    const size_t minus = difference.find('-');
    return {std::string(difference.substr(0, minus)), std::string(difference.substr(minus + 1))};
  }

  // One place for all of a scope. The entry's size is fixed, so it is true throughout or blank.
  void relocate_single_location(std::span<std::string> bytes, unsigned length,
                                std::string_view range) {
    constexpr unsigned kAddress = 0x03, kFromFrame = 0x91, kIndexedAddress = 0xa1;
    const unsigned first = byte_of(bytes.front());
    if (first == kAddress || first == kFromFrame || first == kIndexedAddress) return;
    const auto [end_name, start_name] = sides_of(range);
    const Label *start = find_label(start_name), *end = find_label(end_name);
    if (start == nullptr) return;
    const ValueTracker& tracker = *start->tracker;
    const unsigned end_origin = end != nullptr ? end->origin : UINT_MAX;
    for (std::string& line : bytes) {
      const auto place = place_named_by(byte_of(line));
      if (!place || *place == kStackPlace) continue;
      // Any later byte may be a mere number, which must not change.
      RegisterSet holders = &line == &bytes.front() ? kGeneralSet : register_bit(*place);
      for (size_t i = 0; i < tracker.ops.size(); ++i) {
        if (tracker.places[i] < start->origin || tracker.places[i] >= end_origin) continue;
        holders &= tracker.holders(i, std::min(tracker.ops[i]->origin, end_origin - 1), *place);
      }
      if (holders == 0) {
        std::ranges::fill(bytes, "");
        bytes.front() = fmt::format("\t.space {}, {}", length, kNoOperation);
        return;
      }
      line = byte_for(byte_of(line), *place, holders);
    }
  }

  // An entry is its kind, two lines for the range, the expression's length, and the expression. It
  // becomes an entry for each run of operations in which some expression is true.
  void relocate_list_entry(size_t first) {
    const bool is_pair = mentions(lines_[first], "offset_pair");
    const auto [end_name, base] = sides_of(operand_of(lines_[first + 2]));
    const Label* start = find_label(is_pair ? sides_of(operand_of(lines_[first + 1])).first : base);
    const Label* end = find_label(end_name);
    if (start == nullptr) return;
    size_t last = first + 4;
    while (!mentions(lines_.at(last), "# DW_LLE_")) ++last;

    // The other kind gives its start as an index, which can serve as the base of pairs.
    std::string entries = is_pair ? "" : fmt::format("\t.byte 1\n{}\n", lines_[first + 1]);
    const ValueTracker& tracker = *start->tracker;
    const std::span<const std::string> expression(&lines_[first + 3], &lines_[last]);
    std::string open;
    size_t opened = 0;
    for (size_t i = 0; i <= tracker.ops.size(); ++i) {
      const bool applies = i < tracker.ops.size() && end != nullptr &&
                           (is_pair || tracker.places[i] >= start->origin) &&
                           tracker.ops[i]->origin >= start->origin &&
                           tracker.ops[i]->origin < end->origin;
      std::string here = applies ? expression_at(tracker, i, expression) : "";
      if (here == open) continue;
      if (!open.empty()) {
        entries += fmt::format("\t.byte 4\n\t.uleb128 {1}-{0}\n\t.uleb128 {2}-{0}\n{3}", base,
                               label_at(tracker, opened), label_at(tracker, i), open);
      }
      open = std::move(here);
      opened = i;
    }
    std::fill(&lines_[first], &lines_[last], "");
    lines_[first] = std::move(entries);
  }

  // Empty if a register's value is gone.
  static std::string expression_at(const ValueTracker& tracker, size_t index,
                                   std::span<const std::string> expression) {
    std::string text;
    std::set<unsigned> named;
    for (const std::string& line : expression) {
      const auto place = mentions(line, "DW_OP_") ? place_named_by(byte_of(line)) : std::nullopt;
      if (!place) {
        text += line + '\n';
        continue;
      }
      const RegisterSet holders = tracker.holders(index, tracker.ops[index]->origin, *place);
      // clang wrongly gives one register for both halves of a 64-bit product.
      if (holders == 0 || (mentions(line, "DW_OP_reg") && !named.insert(*place).second)) return "";
      text += byte_for(byte_of(line), *place, holders) + '\n';
    }
    return text;
  }

  std::string label_at(const ValueTracker& tracker, size_t index) {
    if (index == tracker.ops.size()) return ends_[&tracker];
    std::string& label = tracker.ops[index]->label;
    if (label.empty()) label = fmt::format(".Lweft{}", label_count_++);
    return label;
  }

  std::vector<std::string>& lines_;
  std::vector<ValueTracker> trackers_;
  std::map<std::string, Label, std::less<>> labels_;
  std::map<const ValueTracker*, std::string> ends_;
  std::vector<size_t> end_lines_;
  unsigned label_count_ = 0;
};

}  // namespace

void relocate_variables(AsmListing& listing, const std::vector<AsmListing::Function>& originals) {
  VariableRelocator(listing, originals).run();
}

}  // namespace weft::toolchain
