#pragma once

#include <unordered_map>

#include "tools/toolchain/object/object.hpp"

namespace weft::toolchain {

// Collects the sections and symbols of one object as the assembler meets them.
class ObjectBuilder {
 public:
  ObjectBuilder(const std::string& name, bool keeps_dwarf);

  // The source of what follows.
  Location where;
  uint32_t file_index(const std::string& name);
  const Object& object() const { return object_; }

  void switch_section(const std::string& name, Area area);
  void push_section();
  void pop_section();
  void swap_with_previous_section();
  bool keeps_dwarf() const { return keeps_dwarf_; }
  // Whether the section is one of DWARF's, and those are not wanted. Nothing may go into it.
  bool is_skipping() const { return !keeps_dwarf_ && streams_[current_].is_dwarf(); }
  void begin_unit();
  void end_unit();

  ObjectSymbol& symbol(const std::string& name) { return object_.symbols[index_of(name)]; }
  bool is_defined(const std::string& name) const;
  // The symbol, or its value if that is a constant already.
  Term reference(const std::string& name);
  // `1b` and `1f`.
  Term numeric_reference(std::string_view digits, bool forward);
  // `.`
  Term here();
  void define_label(const std::string& name);
  void define_numeric_label(std::string_view digits);
  // Earlier references keep the earlier value.
  void set_symbol(const std::string& name, Expression value);

  void emit_bytes(std::string_view bytes);
  void emit_value(Expression value, FixupKind kind);
  void emit_leb(Expression value, bool is_signed);
  void emit_fill(Expression count, uint8_t byte);
  void emit_instruction(const isa::Instruction& instruction);
  void emit_instruction(const isa::Instruction& instruction, FixupKind kind, Expression operand);
  void emit_jump_table(Expression targets);
  void align(int64_t alignment, std::optional<uint8_t> fill = std::nullopt);
  void mark(FixupKind kind, Expression value = {});
  void mark_at(Location place, FixupKind kind, Expression value = {});
  void force_next_flag(bool on) { forced_flag_ = on ? FixupKind::FlagOn : FixupKind::FlagOff; }

  Object finish();

 private:
  // A named section, and the piece of it that is being filled.
  struct Stream {
    std::string name;
    Area area;
    uint32_t piece = kNone;
    bool is_first_piece = true;
    bool in_unit = false;
    bool in_pool_constant = false;
    std::optional<bool> in_code{};
    // Held back until something follows, because clang aligns a function before its .cc_top.
    uint32_t alignment = 1;
    uint16_t padding = 0;

    bool is_dwarf() const { return area == Area::Information && name.starts_with(".debug"); }
  };

  struct NumericLabel {
    SymbolIndex last = kNone;
    SymbolIndex next = kNone;
    Location first_use{};
  };

  SymbolIndex index_of(const std::string& name);
  SymbolIndex add_symbol(std::string name);
  void place(SymbolIndex index);
  void start_piece(bool is_unit);
  Section& piece();
  Section& content(bool is_code);
  void add_placeholder(Section& section, FixupKind kind, Expression value, uint64_t bytes);
  void require_zero(bool is_zero) const;
  void connect_stack_symbols();

  Object object_;
  bool keeps_dwarf_;
  std::unordered_map<std::string, uint32_t> files_;
  std::unordered_map<std::string, SymbolIndex> symbols_;
  std::unordered_map<std::string, NumericLabel> numeric_labels_;
  std::unordered_map<std::string, size_t> stream_indices_;
  std::vector<Stream> streams_;
  std::vector<std::pair<size_t, size_t>> pushed_;  // `current_` and `previous_`
  size_t current_ = 0;
  size_t previous_ = 0;
  std::optional<FixupKind> forced_flag_;
};

}  // namespace weft::toolchain
