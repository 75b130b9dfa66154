#include "tools/toolchain/assembler/call_frames.hpp"

#include <dwarf.h>
#include <weft/arch.h>

#include <utility>

#include "tools/toolchain/assembler/expression_parser.hpp"
#include "tools/toolchain/elf/elf_file.hpp"

namespace weft::toolchain {
namespace {

Expression distance_between(Term from, Term to) { return {to, from, {Operation::Subtract}}; }

}  // namespace

void CallFrameWriter::follow(std::string_view directive, Cursor& operands) {
  if (!builder_.keeps_dwarf()) return;
  if (directive == ".cfi_startproc") {
    start_ = builder_.here();
    rules_.clear();
    frame_bytes_ = 0;
  } else if (start_ && directive == ".cfi_endproc") {
    write_function(builder_.here());
    start_.reset();
  } else if (start_) {
    rules_.push_back({builder_.here(), encode(directive, operands)});
  }
}

// DWARF's numbers for the registers are those of the instruction set.
int64_t CallFrameWriter::parse_register(Cursor& operands) {
  Cursor rest = operands;
  const std::string word = lower_case(rest.word());
  for (unsigned number = 0; number < isa::kRegisters; ++number) {
    if (word != isa::register_name(number)) continue;
    operands = rest;
    return number;
  }
  return parse_constant(operands, builder_);
}

std::vector<uint8_t> CallFrameWriter::encode(std::string_view directive, Cursor& operands) {
  std::vector<uint8_t> bytes;
  const auto with_register = [&](uint8_t opcode) {
    bytes.push_back(opcode);
    append_leb(bytes, parse_register(operands), false);
    operands.accept(",");
  };
  const auto number = [&] { return static_cast<int32_t>(parse_constant(operands, builder_)); };
  if (directive == ".cfi_def_cfa_offset" || directive == ".cfi_adjust_cfa_offset") {
    frame_bytes_ = number() + (directive == ".cfi_def_cfa_offset" ? 0 : frame_bytes_);
    bytes.push_back(DW_CFA_def_cfa_offset);
    append_leb(bytes, frame_bytes_, false);
  } else if (directive == ".cfi_def_cfa") {
    with_register(DW_CFA_def_cfa);
    append_leb(bytes, frame_bytes_ = number(), false);
  } else if (directive == ".cfi_offset") {
    with_register(DW_CFA_offset_extended_sf);
    append_leb(bytes, number(), true);
  }
  if (directive == ".cfi_def_cfa_register") with_register(DW_CFA_def_cfa_register);
  if (directive == ".cfi_restore") with_register(DW_CFA_restore_extended);
  if (directive == ".cfi_same_value") with_register(DW_CFA_same_value);
  if (directive == ".cfi_undefined") with_register(DW_CFA_undefined);
  if (directive == ".cfi_remember_state") bytes.push_back(DW_CFA_remember_state);
  if (directive == ".cfi_restore_state") bytes.push_back(DW_CFA_restore_state);
  return bytes;
}

// Returns where the entry starts.
Term CallFrameWriter::write_entry(Expression identifier, const std::function<void()>& write_body) {
  const Term start = builder_.here();
  const std::string end = ".Lframe_end" + std::to_string(start.operand);
  Expression length = distance_between(start, builder_.reference(end));
  length.insert(length.end(), {{Operation::Constant, 4}, {Operation::Subtract}});
  builder_.emit_value(std::move(length), FixupKind::Data4);
  builder_.emit_value(std::move(identifier), FixupKind::Data4);
  write_body();
  builder_.align(4, DW_CFA_nop);
  builder_.define_label(end);
  return start;
}

void CallFrameWriter::write_function(Term end) {
  builder_.push_section();
  builder_.switch_section(".debug_frame", Area::Information);
  if (!common_entry_) {
    // Version 1, no augmentation, code and data counted in bytes, and the return address in lr.
    // A function starts with no frame.
    const std::string common{1, 0, 1, 1, WEFT_REG_LR, DW_CFA_def_cfa, WEFT_REG_SP, 0};
    common_entry_ =
        write_entry(constant_expression(UINT32_MAX), [&] { builder_.emit_bytes(common); });
  }
  write_entry({*common_entry_}, [&] {
    builder_.emit_value({*start_}, FixupKind::Data4);
    builder_.emit_value(distance_between(*start_, end), FixupKind::Data4);
    Term place = *start_;
    for (const Rule& rule : rules_) {
      builder_.emit_value(constant_expression(DW_CFA_advance_loc2), FixupKind::Data1);
      builder_.emit_value(distance_between(std::exchange(place, rule.place), rule.place),
                          FixupKind::Data2);
      builder_.emit_bytes(pack_records(rule.bytes));
    }
  });
  builder_.pop_section();
}

}  // namespace weft::toolchain
