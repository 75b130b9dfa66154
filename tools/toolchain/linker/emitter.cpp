#include "tools/toolchain/linker/emitter.hpp"

#include <weft/arch.h>

#include <algorithm>
#include <utility>

#include "tools/toolchain/linker/window.hpp"

namespace weft::toolchain {
namespace {

class Emitter {
 public:
  Emitter(const Program& program, const Liveness& live, Layout& layout)
      : program_(program), live_(live), layout_(layout) {}

  Image emit(FlagRule rule) {
    emit_window();
    for (const Layout::Placement& placement : layout_.placements()) {
      if (program_.sections[placement.section].area != Area::Window) emit_section(placement);
    }
    end_code();
    image_.bytes.resize(layout_.area_end(Area::Data) - WEFT_RAM_BASE);
    image_.text_size = layout_.area_end(Area::Code) - WEFT_RAM_BASE;
    image_.memory_size = layout_.area_end(Area::Zeroed) - WEFT_RAM_BASE;
    for (SymbolIndex i = 0; i < program_.symbols.size(); ++i) {
      if (is_listed(i)) program_.at(program_.symbols[i].where, [&] { add_symbol(i); });
    }
    sort_symbols(image_.symbols);
    set_flags(image_, rule);
    for (const auto& [halfword, on] : forced_flags_) {
      if (halfword < image_.flags.size()) image_.flags[halfword] = on;
    }
    return std::move(image_);
  }

 private:
  uint32_t here() const { return base_ + image_.bytes.size(); }

  // It goes by way of the image's bytes, while those are still empty.
  void emit_window() {
    base_ = layout_.window_start();
    for (const Layout::Placement& placement : layout_.placements()) {
      const Section& section = program_.sections[placement.section];
      if (section.area != Area::Window || holds_only_zeros(section)) continue;
      if (placement.end - base_ > kMostStoredWindowBytes) {
        support::fail(
            "{}: variables with values take more of the Wishbone window than the limit of {} bytes",
            program_.name, kMostStoredWindowBytes);
      }
      emit_section(placement);
    }
    pad_to(layout_.provided.at(kWindowValuesEnd).number, 0);
    image_.information[kWindowSection] = pack_records(std::exchange(image_.bytes, {}));
    base_ = WEFT_RAM_BASE;
  }

  void pad_to(int64_t address, uint16_t pattern) {
    while (here() < address) image_.bytes.push_back(pattern >> 8 * (here() % 2));
  }

  void end_code() {
    if (code_start_) image_.code.push_back({*code_start_, here()});
    code_start_.reset();
  }

  void emit_section(const Layout::Placement& placement) {
    const Section& section = program_.sections[placement.section];
    if (section.area != Area::Code) end_code();
    pad_to(placement.address, section.area == Area::Code ? nop_encoding() : 0);
    auto copied = section.bytes.begin();
    for (size_t i = 0; i < section.fixups.size(); ++i) {
      const Fixup& fixup = section.fixups[i];
      image_.bytes.insert(image_.bytes.end(), copied, section.bytes.begin() + fixup.offset);
      program_.at(fixup.where, [&] { emit_fixup(section, fixup, placement.slots[i]); });
      copied = section.bytes.begin() + fixup.offset + placeholder_size(fixup.kind);
    }
    image_.bytes.insert(image_.bytes.end(), copied, section.bytes.end());
  }

  void emit_fixup(const Section& section, const Fixup& fixup, const Layout::Slot& slot) {
    switch (fixup.kind) {
      case FixupKind::Data1:
      case FixupKind::Data2:
      case FixupKind::Data4:
      case FixupKind::Data8:
      case FixupKind::UnsignedLeb:
      case FixupKind::SignedLeb:
        return append_value(image_.bytes, number_of(fixup), fixup.kind);
      case FixupKind::Operand2:
      case FixupKind::Operand4:
      case FixupKind::RelaxedOperand:
        return emit_instruction(layout_.resolve(section, fixup, slot), fixup);
      case FixupKind::JumpTable:
        return emit_jump_table(fixup, slot);
      case FixupKind::Fill:
        if (number_of(fixup) < 0) support::fail("the size {} is negative", number_of(fixup));
        [[fallthrough]];
      case FixupKind::Align:
        return pad_to(slot.address + slot.size,
                      section.bytes[fixup.offset] | section.bytes[fixup.offset + 1] << 8);
      default:
        return follow_mark(section, fixup);
    }
  }

  int64_t number_of(const Fixup& fixup) { return layout_.evaluator().evaluate(fixup.value).number; }

  void follow_mark(const Section& section, const Fixup& fixup) {
    if (fixup.kind == FixupKind::CodeStart && section.area < Area::Zeroed) {
      if (here() % 2 != 0) support::fail("instruction at an odd address; put .align 2 before it");
      code_start_ = code_start_.value_or(here());
    } else if (fixup.kind == FixupKind::DataStart) {
      end_code();
    } else if (fixup.kind == FixupKind::FlagOn || fixup.kind == FixupKind::FlagOff) {
      forced_flags_.emplace_back(image_.bytes.size() / 2, fixup.kind == FixupKind::FlagOn);
    }
  }

  void emit_instruction(Layout::Operand operand, const Fixup& fixup) {
    isa::Instruction& instruction = operand.instruction;
    if (!operand.is_aligned || !operand_fits(instruction.opcode, instruction.size, operand.field)) {
      fail_operand(operand, fixup);
    }
    if (isa::pool_register(instruction.opcode) == WEFT_REG_CP) check_is_constant(fixup.value);
    instruction.immediate = operand.field;
    append_instruction(image_.bytes, instruction);
  }

  // The offset would be right, but the compiler has assumed that the value never changes.
  void check_is_constant(const Expression& address) const {
    if (std::ranges::count_if(address, &Term::names_symbol) != 1) return;
    const ObjectSymbol& symbol =
        program_.symbols[std::ranges::find_if(address, &Term::names_symbol)->operand];
    if (symbol.section == kNone) return;
    const Section& home = program_.sections[symbol.section];
    if (home.area == Area::Zeroed || home.name.starts_with(".dp.data")) {
      support::fail("'{}' is used as const, but is defined as writable data", symbol.name);
    }
  }

  [[noreturn]] void fail_operand(const Layout::Operand& operand, const Fixup& fixup) const {
    const isa::Opcode opcode = operand.instruction.opcode;
    std::string_view name;
    for (const Term& term : fixup.value) {
      if (name.empty() && term.names_symbol()) name = program_.symbols[term.operand].name;
    }
    if (!operand.is_aligned) {
      support::fail("the address of '{}' is not aligned to a {}", name,
                    isa::pool_register(opcode) ? "word" : "halfword");
    }
    if (operand.field < 0 && isa::pool_register(opcode) == WEFT_REG_DP) {
      support::fail("'{}' is used as writable data, but is defined as const or as code", name);
    }
    support::fail("{}, for '{}'", range_message(opcode, operand.instruction.size, operand.field),
                  name);
  }

  // Entries are short branches. One that cannot reach goes to a long branch after the table.
  void emit_jump_table(const Fixup& fixup, const Layout::Slot& slot) {
    const std::vector<Value> targets = layout_.evaluator().evaluate_list(fixup.value);
    const auto branch = [&](Value target, uint8_t size) {
      emit_instruction(layout_.resolve({isa::Opcode::Brfu, size}, target, here()), fixup);
    };
    std::vector<Value> far;
    for (size_t i = 0; i < targets.size(); ++i) {
      const bool is_far = layout_.is_far_entry(slot.address, i, targets[i]);
      const int64_t stub = slot.address + 2 * targets.size() + 4 * far.size();
      branch(is_far ? Value{stub, 1} : targets[i], 2);
      if (is_far) far.push_back(targets[i]);
    }
    for (const Value& target : far) branch(target, 4);
    pad_to(slot.address + slot.size, nop_encoding());
  }

  bool is_live_label(SymbolIndex index) const {
    const uint32_t section = program_.symbols[index].section;
    return section != kNone && live_.sections[section];
  }

  bool is_listed(SymbolIndex index) const {
    const ObjectSymbol& symbol = program_.symbols[index];
    if (symbol.name.starts_with(".L") || is_array_bound(symbol.name)) return false;
    if (!symbol.is_defined()) return live_.symbols[index] && layout_.provided.contains(symbol.name);
    // Listing it must not be what asks for a bound.
    if (is_stack_size(symbol)) return layout_.stack_words.contains(symbol.value[0].operand);
    const bool is_global_constant =
        symbol.binding != Binding::Local && constant_value(symbol.value);
    return live_.symbols[index] || is_global_constant ||
           is_live_label(is_alias(symbol) ? symbol.value[0].operand : index);
  }

  void add_symbol(SymbolIndex index) {
    const ObjectSymbol& symbol = program_.symbols[index];
    const Value value = layout_.evaluator().value_of(index);
    const int64_t size = symbol.size.empty() ? 0 : layout_.evaluator().evaluate(symbol.size).number;
    const bool is_place = symbol.is_defined() && value.is_address();
    image_.symbols.push_back(
        {symbol.name, static_cast<uint32_t>(value.number), static_cast<uint32_t>(size),
         is_place ? symbol.kind : SymbolKind::Constant, symbol.binding != Binding::Local});
  }

  const Program& program_;
  const Liveness& live_;
  Layout& layout_;
  Image image_;
  uint32_t base_ = WEFT_RAM_BASE;  // of the bytes that are being written
  std::optional<uint32_t> code_start_;
  std::vector<std::pair<size_t, bool>> forced_flags_;
};

}  // namespace

Image emit_image(const Program& program, const Liveness& live, Layout& layout, FlagRule rule) {
  return Emitter(program, live, layout).emit(rule);
}

}  // namespace weft::toolchain
