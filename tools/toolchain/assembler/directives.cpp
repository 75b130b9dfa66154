#include "tools/toolchain/assembler/directives.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <sstream>

#include "tools/support/error.hpp"
#include "tools/toolchain/assembler/expression_parser.hpp"
#include "tools/toolchain/image/flow_notes.hpp"

namespace weft::toolchain {
namespace {

// A known name decides first, because hand-written code often leaves the flags out.
Area area_of(std::string_view name, const std::optional<std::string>& flags,
             std::string_view type) {
  const auto is_named = [&](std::string_view stem) { return is_section_of(name, stem); };
  const auto has_flag = [&](const char* letters) {
    return flags && flags->find_first_of(letters) != std::string::npos;
  };
  if (is_named(".preinit_array") || type == "preinit_array") return Area::PreinitArray;
  if (is_named(".init_array") || type == "init_array") return Area::InitArray;
  if (is_named(".fini_array") || type == "fini_array") return Area::FiniArray;
  if (is_named(".ctors") || is_named(".dtors")) return Area::Data;  // the linker converts these
  if (is_named(".text") || has_flag("x")) return Area::Code;
  if (is_named(".bss") || is_named(".dp.bss") || type == "nobits") return Area::Zeroed;
  if (is_named(".cp") || has_flag("c")) return Area::Constants;
  if (is_named(".dp") || is_named(".data") || is_named(".rodata") || has_flag("adw")) {
    return Area::Data;
  }
  const bool is_information = name.starts_with(".debug") || name.starts_with(".note") ||
                              name.starts_with(".xta") || name.starts_with(".trap_info") ||
                              name == ".comment";
  return flags || is_information ? Area::Information : Area::Data;
}

// `@function`, `%function` or `"function"`.
std::string parse_type(Cursor& operands) {
  if (!operands.accept("@")) operands.accept("%");
  return lower_case(operands.name());
}

void skip_operands(Cursor& operands, ObjectBuilder&) { operands = Cursor(""); }

void section(Cursor& operands, ObjectBuilder& builder) {
  const std::string name =
      operands.peek() == '"' ? operands.string() : std::string(operands.argument());
  if (name.empty()) operands.fail_expecting("a section name");
  std::optional<std::string> flags;
  std::string type;
  if (operands.accept(",")) flags = operands.string();
  if (operands.accept(",")) type = parse_type(operands);
  if (operands.accept(",")) skip_operands(operands, builder);  // an entry size or a group
  builder.switch_section(name, area_of(name, flags, type));
}

template <Binding kBinding>
void bind(Cursor& operands, ObjectBuilder& builder) {
  do {
    Binding& binding = builder.symbol(operands.name()).binding;
    if (binding == Binding::Local || kBinding != Binding::Global) binding = kBinding;
    // XMOS's compiler adds a type, as in `.globl f, "f{si}(0)"`.
  } while (operands.accept(",") && operands.peek() != '"');
  if (operands.peek() == '"') operands.string();
}

void symbol_type(Cursor& operands, ObjectBuilder& builder) {
  const std::string name = operands.name();
  operands.accept(",");
  const std::string type = parse_type(operands);
  if (type == "function") builder.symbol(name).kind = SymbolKind::Function;
  if (type == "object") builder.symbol(name).kind = SymbolKind::Object;
}

std::pair<std::string, Expression> parse_assignment(Cursor& operands, ObjectBuilder& builder) {
  std::string name = operands.name();
  operands.expect(",");
  return {std::move(name), parse_expression(operands, builder)};
}

void symbol_size(Cursor& operands, ObjectBuilder& builder) {
  auto [name, size] = parse_assignment(operands, builder);
  builder.symbol(name).size = std::move(size);
  builder.symbol(name).where = builder.where;
}

void assign(Cursor& operands, ObjectBuilder& builder) {
  auto [name, value] = parse_assignment(operands, builder);
  builder.set_symbol(name, std::move(value));
}

void stack_group(Cursor& operands, ObjectBuilder& builder) {
  auto [name, value] = parse_assignment(operands, builder);
  ObjectSymbol& group = builder.symbol(name);
  if (group.is_defined() && group.binding != Binding::Maximum) {
    support::fail("'{}' is already defined", name);
  }
  const bool is_first = group.value.empty();
  group.value.insert(group.value.end(), value.begin(), value.end());
  if (!is_first) append_operation(group.value, Operation::Maximum);
  group.binding = Binding::Maximum;
  group.where = builder.where;
}

template <Binding kBinding>
void common(Cursor& operands, ObjectBuilder& builder) {
  auto [name, size] = parse_assignment(operands, builder);
  builder.push_section();
  builder.switch_section(".dp.bss.common", Area::Zeroed);
  builder.begin_unit();
  builder.align(4);
  if (operands.accept(",")) builder.align(parse_constant(operands, builder));
  builder.define_label(name);
  builder.emit_fill(size, 0);
  builder.pop_section();
  ObjectSymbol& symbol = builder.symbol(name);
  symbol.binding = kBinding;
  symbol.kind = SymbolKind::Object;
  symbol.size = std::move(size);
}

template <FixupKind kKind>
void values(Cursor& operands, ObjectBuilder& builder) {
  do {
    builder.emit_value(parse_expression(operands, builder), kKind);
  } while (operands.accept(","));
}

template <bool kIsSigned>
void leb_values(Cursor& operands, ObjectBuilder& builder) {
  do {
    builder.emit_leb(parse_expression(operands, builder), kIsSigned);
  } while (operands.accept(","));
}

template <typename Real, typename Bits, FixupKind kKind>
void real_values(Cursor& operands, ObjectBuilder& builder) {
  do {
    const std::string_view text = operands.argument();
    Real real = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), real);
    if (error != std::errc{} || end != text.data() + text.size()) {
      support::fail("'{}' is not a floating-point number of {} bits", text, 8 * sizeof real);
    }
    builder.emit_value(constant_expression(std::bit_cast<Bits>(real)), kKind);
  } while (operands.accept(","));
}

template <bool kTerminated>
void strings(Cursor& operands, ObjectBuilder& builder) {
  do {
    builder.emit_bytes(operands.string() + std::string(kTerminated, '\0'));
  } while (operands.accept(","));
}

std::optional<uint8_t> parse_fill(Cursor& operands, ObjectBuilder& builder) {
  if (!operands.accept(",")) return std::nullopt;
  const int64_t byte = parse_constant(operands, builder);
  check_data_fits(byte, 1);
  return byte;
}

void space(Cursor& operands, ObjectBuilder& builder) {
  Expression count = parse_expression(operands, builder);
  builder.emit_fill(std::move(count), parse_fill(operands, builder).value_or(0));
}

void align_to_bytes(Cursor& operands, ObjectBuilder& builder) {
  const int64_t alignment = parse_constant(operands, builder);
  builder.align(alignment, parse_fill(operands, builder));
}

void align_to_power(Cursor& operands, ObjectBuilder& builder) {
  Expression alignment = constant_expression(1);
  alignment.push_back({Operation::Constant, parse_constant(operands, builder)});
  append_operation(alignment, Operation::ShiftLeft);
  builder.align(alignment[0].operand, parse_fill(operands, builder));
}

void jump_table(Cursor& operands, ObjectBuilder& builder) {
  Expression targets;
  do {
    const Expression target = parse_expression(operands, builder);
    targets.insert(targets.end(), target.begin(), target.end());
  } while (operands.accept(","));
  builder.emit_jump_table(std::move(targets));
}

void long_jump_table(Cursor& operands, ObjectBuilder& builder) {
  do {
    builder.emit_instruction({isa::Opcode::Brfu, 4}, FixupKind::Operand4,
                             parse_expression(operands, builder));
  } while (operands.accept(","));
}

void flag(Cursor& operands, ObjectBuilder& builder) {
  const std::string setting = lower_case(operands.word());
  if (setting != "on" && setting != "off") support::fail(".flag takes 'on' or 'off'");
  builder.force_next_flag(setting == "on");
}

// The operand, if there is one, is 1 for the first job of a PAR_JOBS and 0 for the others.
void thread_entry(Cursor& operands, ObjectBuilder& builder) {
  builder.mark(
      FixupKind::ThreadEntry,
      operands.at_end() ? Expression{} : constant_expression(parse_constant(operands, builder)));
}

// .timing KIND, NAME, FILE, LINE, ns or cycles, VALUE, PACE. FILE is a string, or the label of one.
void timing_mark(Cursor& operands, ObjectBuilder& builder) {
  const auto next = [&]() -> Cursor& {
    operands.expect(",");
    return operands;
  };
  TimingMark mark;
  const auto& kinds = TimingMark::kKindNames;
  mark.kind =
      static_cast<TimingMark::Kind>(std::ranges::find(kinds, operands.word()) - kinds.begin());
  mark.name = next().argument();
  Expression file = constant_expression(0);
  if (next().peek() == '"') {
    mark.file = operands.string();
  } else {
    file = parse_expression(operands, builder);
  }
  mark.line = parse_constant(next(), builder);
  mark.is_in_nanoseconds = next().word() == "ns";
  mark.value = parse_constant(next(), builder);
  mark.pace = parse_constant(next(), builder);
  if (!mark.is_valid()) {
    support::fail("a limit or a loop's bound is from 0 to {}, and a pace is 0, 2, 4 or 8",
                  TimingMark::kMaxValue);
  }
  // The padding comes to nothing, but it tells the labels before the mark from those after it.
  builder.align(2);
  const Term place = builder.here();
  builder.push_section();
  builder.switch_section(kMarkSection, Area::Information);
  builder.begin_unit();
  builder.emit_value({place}, FixupKind::Data4);
  builder.emit_value(std::move(file), FixupKind::Data4);
  builder.emit_bytes((std::ostringstream() << mark).str());
  builder.pop_section();
}

void issue_mode(Cursor& operands, ObjectBuilder&) {
  if (lower_case(operands.word()) != "single") support::fail("dual issue is XS2; Weft runs XS1");
}

using Handler = void (*)(Cursor&, ObjectBuilder&);
using HandlerTable = std::unordered_map<std::string_view, Handler>;

// These count in any section.
const HandlerTable& declarations() {
  static const HandlerTable table{
      {".text", [](Cursor&, ObjectBuilder& out) { out.switch_section(".text", Area::Code); }},
      {".data", [](Cursor&, ObjectBuilder& out) { out.switch_section(".dp.data", Area::Data); }},
      {".bss", [](Cursor&, ObjectBuilder& out) { out.switch_section(".dp.bss", Area::Zeroed); }},
      {".section", section},
      {".pushsection",
       [](Cursor& operands, ObjectBuilder& out) {
         out.push_section();
         section(operands, out);
       }},
      {".popsection", [](Cursor&, ObjectBuilder& out) { out.pop_section(); }},
      {".previous", [](Cursor&, ObjectBuilder& out) { out.swap_with_previous_section(); }},
      {".globl", bind<Binding::Global>},
      {".global", bind<Binding::Global>},
      {".weak", bind<Binding::Weak>},
      {".local", bind<Binding::Local>},
      {".type", symbol_type},
      {".set", assign},
      {".equ", assign},
      {".linkset", assign},
      {".stack_group", stack_group},
      {".comm", common<Binding::Weak>},
      {".lcomm", common<Binding::Local>},
      {".issue_mode", issue_mode},
  };
  return table;
}

// These are skipped along with their section.
const HandlerTable& contents() {
  static const HandlerTable table{
      {".size", symbol_size},
      {".byte", values<FixupKind::Data1>},
      {".short", values<FixupKind::Data2>},
      {".half", values<FixupKind::Data2>},
      {".hword", values<FixupKind::Data2>},
      {".2byte", values<FixupKind::Data2>},
      {".4byte", values<FixupKind::Data4>},
      {".8byte", values<FixupKind::Data8>},
      {".float", real_values<float, int32_t, FixupKind::Data4>},
      {".double", real_values<double, int64_t, FixupKind::Data8>},
      {".long", values<FixupKind::Data4>},
      {".word", values<FixupKind::Data4>},
      {".int", values<FixupKind::Data4>},
      {".quad", values<FixupKind::Data8>},
      {".uleb128", leb_values<false>},
      {".sleb128", leb_values<true>},
      {".ascii", strings<false>},
      {".asciiz", strings<true>},
      {".asciz", strings<true>},
      {".string", strings<true>},
      {".space", space},
      {".skip", space},
      {".zero", space},
      {".align", align_to_bytes},
      {".balign", align_to_bytes},
      {".p2align", align_to_power},
      {".jmptable", jump_table},
      {".jmptable32", long_jump_table},
      {".flag", flag},
      {".stack_extra",
       [](Cursor& operands, ObjectBuilder& out) {
         out.mark(FixupKind::StackExtra, parse_expression(operands, out));
       }},
      {".thread_entry", thread_entry},
      {".timing", timing_mark},
      {".cc_top",
       [](Cursor& operands, ObjectBuilder& out) {
         skip_operands(operands, out);
         out.begin_unit();
       }},
      {".cc_bottom",
       [](Cursor& operands, ObjectBuilder& out) {
         skip_operands(operands, out);
         out.end_unit();
       }},
  };
  return table;
}

// Notes for other tools, and declarations that change nothing in a static link.
bool is_ignored(std::string_view name) {
  for (const std::string_view ignored :
       {".extern", ".ident", ".hidden", ".protected", ".internal", ".addrsig", ".addrsig_sym",
        ".syntax", ".call", ".par", ".typestring", ".globalresource", ".inline_definition",
        ".scheduling"}) {
    if (name == ignored) return true;
  }
  return name.starts_with(".xta");
}

}  // namespace

void assemble_directive(const std::string& name, Cursor& operands, ObjectBuilder& builder) {
  if (const auto declaration = declarations().find(name); declaration != declarations().end()) {
    declaration->second(operands, builder);
  } else if (builder.is_skipping() || is_ignored(name)) {
    return;
  } else if (const auto content = contents().find(name); content != contents().end()) {
    content->second(operands, builder);
  } else {
    support::fail("unknown directive '{}'", name);
  }
  operands.expect_end();
}

}  // namespace weft::toolchain
