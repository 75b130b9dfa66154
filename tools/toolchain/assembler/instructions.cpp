#include "tools/toolchain/assembler/instructions.hpp"

#include <utility>

#include "tools/support/error.hpp"
#include "tools/toolchain/assembler/aliases.hpp"

namespace weft::toolchain {
namespace {

// One way to write an instruction.
struct Form {
  const isa::Row* row;
  std::string operands;
  unsigned forced_size = 0;
};

// As in the architectural mnemonics, in the order of isa::Format.
constexpr std::array<std::string_view, 16> kFormatNames{"0r",    "1r",  "2r",  "rus", "3r",  "2rus",
                                                        "ru6",   "ru6", "u6",  "u10", "l2r", "l3r",
                                                        "l2rus", "l4r", "l5r", "l6r"};

// "%a, dp[%u]" gives "%a, %u".
std::string placeholders_of(std::string_view syntax) {
  std::string list;
  for (size_t i = 0; (i = syntax.find('%', i)) != std::string_view::npos; i += 2) {
    list += fmt::format("{}{}", list.empty() ? "" : ", ", syntax.substr(i, 2));
  }
  return list;
}

using FormTable = std::unordered_map<std::string, std::vector<Form>>;

// NAME_format forces an encoding. ADDI_2rus may also be written ADD_2rus.
void add_architectural_forms(FormTable& forms, const isa::Row& row, const std::string& operands) {
  const std::string name = lower_case(row.name);
  const std::string format(kFormatNames[static_cast<size_t>(row.format)]);
  const auto add = [&](const std::string& mnemonic, unsigned size) {
    forms[mnemonic].push_back({&row, operands, size});
    forms[mnemonic].push_back({&row, placeholders_of(operands), size});
  };
  for (const std::string& stem : {name, name.substr(0, name.size() - name.ends_with('i'))}) {
    add(fmt::format("{}_{}", stem, format), isa::encoded_size({row.opcode}));
    if (isa::takes_prefix(row.format)) add(fmt::format("{}_l{}", stem, format), 4);
    if (!name.ends_with('i')) break;
  }
}

const FormTable& form_table() {
  static const FormTable table = [] {
    FormTable forms;
    for (const isa::Row& row : isa::kTable) {
      const std::string operands(Cursor(row.syntax.substr(row.mnemonic().size())).rest());
      forms[std::string(row.mnemonic())].push_back({&row, operands});
      if (operands.starts_with("res[")) {
        forms[std::string(row.mnemonic())].push_back(
            {&row, operands.substr(4, 2) + operands.substr(7)});
      }
      add_architectural_forms(forms, row, operands);
    }
    return forms;
  }();
  return table;
}

std::optional<uint8_t> parse_register(Cursor& cursor) {
  const std::string word = canonical_word(cursor.word());
  for (uint8_t number = 0; number < isa::kRegisters; ++number) {
    if (word == isa::register_name(number)) return number;
  }
  return std::nullopt;
}

// clang does not quote a C name that looks like a register, as in `bl r1` or `dp[sp+4]`.
bool takes_address(const isa::Row& row) {
  return isa::directions(row.opcode) || isa::pool_register(row.opcode);
}

bool starts_with_register(Cursor cursor) {
  cursor.accept("-");
  return parse_register(cursor).has_value();
}

struct Match {
  isa::Instruction instruction;
  Expression operand{};
};

std::optional<Match> match_form(const Form& form, Cursor cursor, ObjectBuilder& builder) {
  const isa::Row& row = *form.row;
  Match match{{row.opcode}};
  for (Cursor pattern(form.operands); !pattern.at_end();) {
    const bool is_negated = pattern.accept("-%u");
    if (is_negated || pattern.accept("%u") || pattern.accept("%p")) {
      if (is_negated && cursor.peek() != '-') return std::nullopt;
      if (!takes_address(row) && starts_with_register(cursor)) return std::nullopt;
      match.operand = parse_expression(cursor, builder, constants_of(row.mnemonic()));
      if (is_negated) append_operation(match.operand, Operation::Negate);
    } else if (pattern.accept("%")) {
      const auto number = parse_register(cursor);
      if (!number || (*number >= isa::kGeneralRegisters && row.format != isa::Format::Ru6Wide)) {
        return std::nullopt;
      }
      match.instruction.field(pattern.word()[0]) = *number;
    } else if (is_name_character(pattern.peek())) {
      if (canonical_word(cursor.word()) != pattern.word()) return std::nullopt;
    } else {
      const std::string_view mark = pattern.rest().substr(0, 1);
      pattern.expect(mark);
      if (!cursor.accept(mark)) return std::nullopt;
    }
  }
  if (!cursor.at_end()) return std::nullopt;
  return match;
}

void emit_for_linker(Match match, const Form& form, ObjectBuilder& builder) {
  const bool is_relaxed = form.forced_size == 0 && isa::takes_prefix(form.row->format);
  if (is_relaxed || form.forced_size == 4) match.instruction.size = 4;
  match.instruction.immediate = form.row->takes_bit_position() ? 1 : 0;
  const FixupKind fixed =
      isa::encoded_size(match.instruction) == 2 ? FixupKind::Operand2 : FixupKind::Operand4;
  builder.emit_instruction(match.instruction, is_relaxed ? FixupKind::RelaxedOperand : fixed,
                           std::move(match.operand));
}

[[noreturn]] void fail_unknown(const std::string& mnemonic) {
  for (const std::string_view later : {"dualentsp", "ldd", "std", "lextract", "linsert", "lsats"}) {
    if (mnemonic.substr(0, mnemonic.find('_')) == later) {
      support::fail("{} is an XS2 instruction; Weft runs XS1", mnemonic);
    }
  }
  support::fail("unknown instruction '{}'", mnemonic);
}

[[noreturn]] void fail_operands(const std::string& mnemonic, const std::vector<Form>& forms) {
  std::string usage;
  const isa::Row* last = nullptr;
  for (const Form& form : forms) {
    if (std::exchange(last, form.row) == form.row) continue;
    usage += usage.empty() ? "'" : " or '";
    const std::string_view syntax = form.row->syntax;
    for (size_t i = 0; i < syntax.size(); ++i) {
      usage += syntax[i] != '%' ? syntax.substr(i, 1) : syntax[++i] <= 'f' ? "REG" : "N";
    }
    usage += "'";
  }
  support::fail("bad operands for {}: expected {}", mnemonic, usage);
}

}  // namespace

void assemble_instruction(const std::string& mnemonic, Cursor operands, ObjectBuilder& builder) {
  if (const auto expansion = expand_alias(mnemonic, operands); !expansion.empty()) {
    for (const std::string& text : expansion) {
      Cursor cursor(text);
      const std::string expanded(cursor.word());
      assemble_instruction(expanded, cursor, builder);
    }
    return;
  }
  const auto found = form_table().find(mnemonic);
  if (found == form_table().end()) fail_unknown(mnemonic);

  std::optional<isa::Instruction> best;
  std::string out_of_range;
  for (const Form& form : found->second) {
    auto match = match_form(form, operands, builder);
    if (!match) continue;
    isa::Instruction& instruction = match->instruction;
    if (!match->operand.empty()) {
      const auto value = constant_value(match->operand);
      if (!value) return emit_for_linker(std::move(*match), form, builder);
      const unsigned room = form.forced_size == 0 ? 4 : form.forced_size;
      if (!operand_fits(instruction.opcode, room, *value)) {
        out_of_range = range_message(instruction.opcode, room, *value);
        continue;
      }
      instruction.immediate = *value;
    }
    if (form.forced_size != 0) instruction.size = form.forced_size;
    // The tie is -0, which keeps its direction.
    const unsigned preference = form.operands.find('-') != std::string::npos;
    if (!best || isa::encoded_size(instruction) < isa::encoded_size(*best) + preference)
      best = instruction;
  }
  if (best) return builder.emit_instruction(*best);
  if (!out_of_range.empty()) throw support::Error(out_of_range);
  fail_operands(mnemonic, found->second);
}

}  // namespace weft::toolchain
