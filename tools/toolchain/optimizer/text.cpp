#include "tools/toolchain/optimizer/text.hpp"

#include <fmt/format.h>
#include <weft/arch.h>
#include <climits>

#include <algorithm>
#include <charconv>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "tools/toolchain/ir/notes.hpp"

namespace weft::toolchain {
namespace {

using TextLines = std::span<const std::string_view>;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

// Removes the first word from `text`.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = trimmed(text.substr(word.size()));
  return word;
}

std::optional<uint32_t> whole_number(std::string_view text) {
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

// It keeps its place, like a fence, and touches no register.
bool is_timing_mark(std::string_view line) {
  return trimmed(line).starts_with(".timing ") && line.find(';') == line.npos;
}

// clang writes every instruction just as the table does.
std::optional<AsmInstruction> match_row(const isa::Row& row, std::string_view text) {
  AsmInstruction instruction = AsmInstruction::of(row.opcode, 0, 0);
  for (std::string_view pattern = trimmed(row.syntax.substr(row.mnemonic().size()));;) {
    const std::string_view literal = pattern.substr(0, pattern.find('%'));
    if (!text.starts_with(literal)) return {};
    text.remove_prefix(literal.size());
    if (literal == pattern) return text.empty() ? std::optional(instruction) : std::nullopt;
    const char role = pattern[literal.size() + 1];
    pattern.remove_prefix(literal.size() + 2);
    const std::string_view operand = text.substr(0, text.find_first_of(",[]"));
    text.remove_prefix(operand.size());
    if (role <= 'f') {
      const unsigned limit =
          row.format == isa::Format::Ru6Wide ? isa::kRegisters : isa::kGeneralRegisters;
      uint8_t& number = instruction.field(role);
      while (number < limit && isa::register_name(number) != operand) ++number;
      if (number == limit) return {};
    } else if (isa::directions(row.opcode) || isa::pool_register(row.opcode)) {
      instruction.symbol = operand;
    } else if (const auto number = whole_number(operand)) {
      instruction.immediate = *number;
    } else {
      return {};
    }
  }
}

std::optional<AsmInstruction> read_instruction(std::string_view statement) {
  static const auto rows = [] {
    std::unordered_map<std::string_view, std::vector<const isa::Row*>> by_mnemonic;
    for (const isa::Row& row : isa::kTable) by_mnemonic[row.mnemonic()].push_back(&row);
    return by_mnemonic;
  }();
  const std::string_view mnemonic = take_word(statement);
  if (mnemonic == "mov")
    return match_row(isa::row(isa::Opcode::Addi), fmt::format("{}, 0", statement));
  const auto found = rows.find(mnemonic);
  if (found == rows.end()) return {};
  for (const isa::Row* row : found->second) {
    if (const auto instruction = match_row(*row, statement)) return instruction;
  }
  return {};
}

std::string print_instruction(const AsmInstruction& instruction) {
  if (instruction.is_move()) {
    return fmt::format("mov {}, {}", isa::register_name(instruction.a),
                       isa::register_name(instruction.b));
  }
  std::string text = isa::disassemble(instruction);
  if (!instruction.symbol.empty()) text.replace(text.rfind('0'), 1, instruction.symbol);
  return text;
}

// What the rest of the file says about the functions.
struct FileFacts {
  std::unordered_map<std::string_view, unsigned> result_words;
  std::unordered_map<std::string_view, unsigned> argument_words;
  std::unordered_map<std::string_view, uint32_t> pool_values;
  std::unordered_set<std::string_view>
      escaped_labels;  // named by other than branches and debuggers

  explicit FileFacts(TextLines lines) {
    bool in_inline_assembly = false, in_debug_section = false;
    std::string_view previous;
    for (const std::string_view line : lines) {
      if (read_note(line, kResultNote, result_words)) continue;
      if (read_note(line, kArgumentNote, argument_words)) continue;
      if (trimmed(line) == "#APP") in_inline_assembly = true;
      if (trimmed(line) == "#NO_APP") in_inline_assembly = false;
      std::string_view operands = statement_of(line);
      const std::string_view first = take_word(operands);
      if (in_inline_assembly) {
        note_labels(line);
        continue;
      }
      if (first == ".section" || first == ".text")
        in_debug_section = operands.starts_with(".debug_");
      if (first == ".long" && previous.starts_with(".LCPI") && previous.ends_with(':')) {
        const auto value = whole_number(operands);
        if (value) pool_values[previous.substr(0, previous.size() - 1)] = *value;
      }
      const bool is_branch =
          first == "bt" || first == "bf" || first == "bu" || first.starts_with(".jmptable");
      if (!in_debug_section && !is_branch) note_labels(operands);
      previous = first;
    }
  }

 private:
  static bool read_note(std::string_view line, std::string_view note,
                        std::unordered_map<std::string_view, unsigned>& words) {
    if (!line.starts_with(note)) return false;
    std::string_view name = line.substr(note.size());
    const unsigned count = whole_number(take_word(name)).value_or(kMaxArgumentWords);
    words[name] = std::min(count, kMaxArgumentWords);
    return true;
  }

  void note_labels(std::string_view text) {
    for (size_t start = 0; (start = text.find(".L", start)) != text.npos; start += 2) {
      const size_t end = text.find_first_not_of(
          "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", start + 2);
      escaped_labels.insert(text.substr(start, end - start));
    }
  }
};

class FunctionReader {
 public:
  FunctionReader(const FileFacts& facts, unsigned result_words)
      : facts_(facts), result_words_(result_words) {}

  std::optional<AsmFunction> read(TextLines lines) {
    function_.blocks.emplace_back().is_open = true;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
      if (trimmed(*line) == "#APP" && lines.end() - line > 2 && line[1].ends_with(kOperationNote)) {
        if (!read_statement(line[1])) return {};
        line += 2;
      } else if (trimmed(*line) == "#APP") {
        const char* start = line->begin();
        const auto first = line + 1;
        while (trimmed(*line) != "#NO_APP") {
          if (++line == lines.end()) return {};
        }
        if (line == first + 1 && is_timing_mark(*first)) {
          add({AsmOp::Kind::Fence, {}, *first});
        } else {
          add({AsmOp::Kind::InlineAssembly, {}, {start, line->end()}, UINT16_MAX, UINT16_MAX});
        }
      } else if (trimmed(*line) == "#MEMBARRIER") {
        add({AsmOp::Kind::Fence, {}, *line});
        function_.has_fence = true;
      } else if (!read_statement(*line)) {
        return {};
      }
    }
    // A register that the function has no cause to save is not its own, nor is a frame pointer.
    function_.usable = (kCallerSavedSet | (saved_ & kCalleeSavedSet)) & ~reserved_;
    if (!function_.link_blocks()) return {};
    return std::move(function_);
  }

 private:
  bool read_statement(std::string_view line) {
    const std::string_view statement = statement_of(line);
    std::string_view operands = statement;
    const std::string_view first = take_word(operands);
    if (statement.empty()) return true;
    if (statement.ends_with(':')) {
      read_label(line, statement.substr(0, statement.size() - 1));
    } else if (first == ".loc") {
      read_location(operands);
    } else if (first == ".file") {
      function_.marks.insert(function_.marks.begin(), {line, 0});  // before any .loc that needs it
    } else if (first.starts_with(".cfi_")) {
      function_.marks.push_back({line, count_});
    } else if (first.starts_with(".jmptable") && !function_.blocks.back().ops.empty()) {
      function_.blocks.back().ops.back().text = statement;
    } else if (const auto instruction = read_instruction(statement)) {
      add_instruction(*instruction, line.substr(statement.end() - line.begin()));
    } else {
      return false;
    }
    return true;
  }

  void read_label(std::string_view line, std::string_view label) {
    const bool is_open = facts_.escaped_labels.contains(label) && count_ != 0;
    if (!label.starts_with(".LBB") && !is_open) return function_.marks.push_back({line, count_});
    if (!function_.blocks.back().ops.empty()) function_.blocks.emplace_back();
    function_.blocks.back().labels.push_back(label);
    function_.blocks.back().is_open |= is_open;
  }

  // .loc FILE LINE COLUMN [prologue_end] [is_stmt N]. The last holds until it is given again.
  void read_location(std::string_view operands) {
    location_.clear();
    for (int i = 0; i < 3; ++i) location_ += fmt::format("{} ", take_word(operands));
    while (!operands.empty()) {
      const std::string_view word = take_word(operands);
      if (word == "prologue_end") function_.prologue_end = count_;
      if (word == "is_stmt") is_statement_ = take_word(operands) == "1";
    }
    location_ += fmt::format("is_stmt {:d}", is_statement_);
  }

  void add_instruction(AsmInstruction instruction, std::string_view comment) {
    using isa::Opcode;
    const bool uses_stack =
        instruction.opcode == Opcode::Ldwsp || instruction.opcode == Opcode::Stwsp;
    instruction.is_spill = uses_stack && (comment.find(" Spill") != comment.npos ||
                                          comment.find(" Reload") != comment.npos);
    if (const auto found = facts_.pool_values.find(instruction.symbol);
        instruction.opcode == Opcode::Ldwcp && found != facts_.pool_values.end()) {
      instruction.pool_value = found->second;
    }
    AsmOp op{AsmOp::Kind::Instruction, instruction};
    saved_ |= op.writes();
    if (op.flow() == isa::Flow::Call || op.flow() == isa::Flow::IndirectCall) {
      const auto known = facts_.argument_words.find(instruction.symbol);
      op.also_reads =
          first_registers(known == facts_.argument_words.end() ? kMaxArgumentWords : known->second);
      op.also_writes = kCallerSavedSet;
    } else if (op.flow() == isa::Flow::Return) {
      op.also_reads = first_registers(result_words_) | kCalleeSavedSet;
    } else if (op.flow() == isa::Flow::IndirectJump) {
      op.also_reads = kGeneralSet;
    } else if (instruction == AsmInstruction::of(Opcode::Ldawsp, kFramePointerNumber, 0)) {
      // This makes it a barrier. The debugger needs the frame pointer even where the code does not.
      op.also_writes = register_bit(WEFT_REG_SP);
      reserved_ = register_bit(kFramePointerNumber);
    }
    add(std::move(op));
  }

  void add(AsmOp op) {
    const std::vector<AsmOp>& before = function_.blocks.back().ops;
    if (!before.empty() && before.back().ends_block()) function_.blocks.emplace_back();
    op.location = location_;
    op.origin = count_++;
    function_.blocks.back().ops.push_back(std::move(op));
  }

  static constexpr unsigned kFramePointerNumber = 10;

  const FileFacts& facts_;
  unsigned result_words_;
  AsmFunction function_;
  unsigned count_ = 0;
  RegisterSet saved_ = 0;
  RegisterSet reserved_ = 0;
  std::string location_;
  bool is_statement_ = true;
};

void print_function(const AsmFunction& function, std::string& text) {
  const std::vector<unsigned> places = places_of(function);
  auto place = places.begin();
  auto mark = function.marks.begin();
  const auto print_marks = [&](unsigned last) {
    for (; mark != function.marks.end() && mark->origin <= last; ++mark) {
      text += fmt::format("{}\n", mark->text);
    }
  };
  std::string_view location;
  bool in_prologue = true;
  print_marks(0);
  for (const AsmBlock& block : function.blocks) {
    for (const std::string_view label : block.labels) text += fmt::format("{}:\n", label);
    for (const AsmOp& op : block.ops) {
      const bool ends_prologue = in_prologue && function.prologue_end <= *place;
      in_prologue &= !ends_prologue;
      print_marks(*place++);
      if (!op.label.empty()) text += op.label + ":\n";
      if (!op.location.empty() && (op.location != location || ends_prologue)) {
        location = op.location;
        text += fmt::format("\t.loc {}{}\n", location, ends_prologue ? " prologue_end" : "");
      }
      if (op.kind == AsmOp::Kind::Instruction) {
        text += fmt::format("\t{}\n", print_instruction(op.instruction));
      }
      if (!op.text.empty()) text += fmt::format("\t{}\n", trimmed(op.text));
    }
  }
  print_marks(UINT_MAX);
}

}  // namespace

std::string_view statement_of(std::string_view line) {
  return trimmed(line.substr(0, line.find('#')));
}

std::vector<unsigned> places_of(const AsmFunction& function) {
  std::vector<unsigned> places;
  for (const AsmBlock& block : function.blocks) {
    for (const AsmOp& op : block.ops) places.push_back(op.origin);
  }
  for (size_t i = places.size(); i-- > 1;) places[i - 1] = std::min(places[i - 1], places[i]);
  return places;
}

AsmListing read_listing(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  const FileFacts facts(lines);
  AsmListing listing{{lines.begin(), lines.end()}, {}};
  for (size_t top = 0; top < lines.size(); ++top) {
    // .cc_top NAME.function,NAME
    std::string_view unit = statement_of(lines[top]);
    if (take_word(unit) != ".cc_top") continue;
    const auto note = facts.result_words.find(unit.substr(unit.find(',') + 1));
    if (note == facts.result_words.end()) continue;
    const std::string bottom = fmt::format(".cc_bottom {}.function", note->first);
    size_t end = top + 1;
    while (end < lines.size() && statement_of(lines[end]) != bottom) ++end;
    const TextLines body(&lines[top] + 1, end - top - 1);
    if (auto code = FunctionReader(facts, note->second).read(body)) {
      listing.functions.push_back({std::move(*code), top + 1, end});
    }
    top = end;
  }
  return listing;
}

std::string print_listing(const AsmListing& listing) {
  std::string text;
  size_t next = 0;
  const auto print_lines = [&](size_t end) {
    for (; next < end; ++next) {
      const std::string& line = listing.lines[next];
      if (!line.starts_with(kResultNote) && !line.starts_with(kArgumentNote)) text += line + '\n';
    }
  };
  for (const AsmListing::Function& function : listing.functions) {
    print_lines(function.first_line);
    print_function(function.code, text);
    next = function.end_line;
  }
  print_lines(listing.lines.size());
  return text;
}

}  // namespace weft::toolchain
