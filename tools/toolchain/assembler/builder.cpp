#include "tools/toolchain/assembler/builder.hpp"

#include <bit>
#include <utility>

#include "tools/support/error.hpp"

namespace weft::toolchain {
namespace {

// Longer runs stay a count, so that an object grows with its source and not with its arrays.
constexpr int64_t kLongestStoredFill = 64;
constexpr int64_t kLongestUnloadedFill = 4096;

}  // namespace

using support::fail;

ObjectBuilder::ObjectBuilder(const std::string& name, bool keeps_dwarf)
    : object_{name}, keeps_dwarf_(keeps_dwarf) {
  file_index(name);
  switch_section(".text", Area::Code);
}

uint32_t ObjectBuilder::file_index(const std::string& name) {
  const auto [entry, is_new] = files_.try_emplace(name, object_.files.size());
  if (is_new) object_.files.push_back(name);
  return entry->second;
}

void ObjectBuilder::switch_section(const std::string& name, Area area) {
  const auto [entry, is_new] = stream_indices_.try_emplace(name, streams_.size());
  if (is_new) streams_.push_back({name, area});
  previous_ = std::exchange(current_, entry->second);
  // DWARF's sections refer to each other by name.
  if (is_new && keeps_dwarf_ && streams_[current_].is_dwarf()) define_label(name);
}

void ObjectBuilder::push_section() { pushed_.emplace_back(current_, previous_); }

void ObjectBuilder::pop_section() {
  if (pushed_.empty()) fail(".popsection without .pushsection");
  std::tie(current_, previous_) = pushed_.back();
  pushed_.pop_back();
}

void ObjectBuilder::swap_with_previous_section() { std::swap(current_, previous_); }

void ObjectBuilder::start_piece(bool is_unit) {
  Stream& stream = streams_[current_];
  stream.piece = kNone;
  stream.in_unit = is_unit;
  stream.in_pool_constant = false;
  stream.in_code.reset();
}

void ObjectBuilder::begin_unit() { start_piece(true); }
void ObjectBuilder::end_unit() { start_piece(false); }

Section& ObjectBuilder::piece() {
  Stream& stream = streams_[current_];
  if (is_skipping()) fail("section {} is not loaded, so it has no addresses", stream.name);
  const bool is_loaded = stream.area != Area::Information;
  const uint32_t alignment = std::exchange(stream.alignment, 1);
  if (stream.piece == kNone) {
    const bool is_first = std::exchange(stream.is_first_piece, false);
    const uint32_t least = stream.area == Area::Code ? 2 : is_first && is_loaded ? 4 : 1;
    stream.piece = object_.sections.size();
    object_.sections.push_back(
        {stream.name, stream.area, stream.in_unit, std::max(alignment, least)});
  } else if (alignment > 1 && !is_loaded) {
    // Nothing in such a section changes size in the link.
    Section& section = object_.sections[stream.piece];
    section.alignment = std::max(section.alignment, alignment);
    while (section.bytes.size() % alignment != 0) section.bytes.push_back(stream.padding);
  } else if (alignment > 1) {
    add_placeholder(object_.sections[stream.piece], FixupKind::Align,
                    constant_expression(alignment), stream.padding);
  }
  return object_.sections[stream.piece];
}

Section& ObjectBuilder::content(bool is_code) {
  Section& section = piece();
  Stream& stream = streams_[current_];
  if (is_code && stream.area == Area::Information) {
    fail("section {} is not loaded, so it cannot hold code; give it the flags \"ax\"", stream.name);
  }
  if (stream.in_code.value_or(section.area == Area::Code && !is_code) != is_code) {
    mark(is_code ? FixupKind::CodeStart : FixupKind::DataStart);
  }
  stream.in_code = is_code;
  if (is_code) {
    require_zero(false);
    if (const auto forced = std::exchange(forced_flag_, std::nullopt)) mark(*forced);
  }
  return section;
}

void ObjectBuilder::add_placeholder(Section& section, FixupKind kind, Expression value,
                                    uint64_t bytes) {
  section.fixups.push_back(
      {kind, static_cast<uint32_t>(section.bytes.size()), std::move(value), where});
  append_little_endian(section.bytes, bytes, placeholder_size(kind));
}

void ObjectBuilder::require_zero(bool is_zero) const {
  const Stream& stream = streams_[current_];
  if (!is_zero && stream.area == Area::Zeroed) fail("section {} can hold only zeros", stream.name);
}

SymbolIndex ObjectBuilder::add_symbol(std::string name) {
  object_.symbols.push_back({std::move(name)});
  return object_.symbols.size() - 1;
}

SymbolIndex ObjectBuilder::index_of(const std::string& name) {
  if (name.empty() || name.find('\0') != std::string::npos) fail("not a valid symbol name");
  const auto [entry, is_new] = symbols_.try_emplace(name);
  if (is_new) entry->second = add_symbol(name);
  return entry->second;
}

bool ObjectBuilder::is_defined(const std::string& name) const {
  const auto found = symbols_.find(name);
  return found != symbols_.end() && object_.symbols[found->second].is_defined();
}

Term ObjectBuilder::reference(const std::string& name) {
  const SymbolIndex index = index_of(name);
  const ObjectSymbol& found = object_.symbols[index];
  const bool is_final = found.binding == Binding::Local || found.binding == Binding::Global;
  if (is_final && constant_value(found.value)) return found.value[0];
  return {Operation::Symbol, index};
}

Term ObjectBuilder::numeric_reference(std::string_view digits, bool forward) {
  NumericLabel& label = numeric_labels_[std::string(digits)];
  if (forward && label.next == kNone) {
    label.next = add_symbol(fmt::format(".L{}", digits));
    label.first_use = where;
  }
  if (!forward && label.last == kNone) fail("no label {}: comes before this line", digits);
  return {Operation::Symbol, forward ? label.next : label.last};
}

Term ObjectBuilder::here() {
  const SymbolIndex index = add_symbol(".L.");
  place(index);
  return {Operation::Symbol, index};
}

void ObjectBuilder::place(SymbolIndex index) {
  object_.symbols[index].offset = piece().bytes.size();
  object_.symbols[index].section = streams_[current_].piece;
}

void ObjectBuilder::define_label(const std::string& name) {
  if (is_defined(name)) fail("'{}' is already defined", name);
  // clang leaves its pool constants outside any unit. Each is one of its own here.
  Stream& stream = streams_[current_];
  const bool is_pool_constant = name.starts_with(".LCPI");
  if (stream.in_pool_constant || (is_pool_constant && !stream.in_unit)) {
    start_piece(is_pool_constant);
    stream.in_pool_constant = is_pool_constant;
  }
  place(index_of(name));
}

void ObjectBuilder::define_numeric_label(std::string_view digits) {
  const SymbolIndex index = numeric_reference(digits, true).operand;
  numeric_labels_[std::string(digits)] = {index, kNone};
  place(index);
}

void ObjectBuilder::set_symbol(const std::string& name, Expression value) {
  if (symbol(name).section != kNone) fail("'{}' is already a label", name);
  if (!symbol(name).value.empty()) {
    const Binding binding = std::exchange(symbol(name).binding, Binding::Local);
    symbol(name).name.insert(0, ".L");
    symbols_.erase(name);
    symbol(name).binding = binding;
  }
  symbol(name).value = std::move(value);
  symbol(name).where = where;
}

void ObjectBuilder::emit_bytes(std::string_view bytes) {
  require_zero(bytes.find_first_not_of('\0') == std::string_view::npos);
  std::vector<uint8_t>& stored = content(false).bytes;
  stored.insert(stored.end(), bytes.begin(), bytes.end());
}

void ObjectBuilder::emit_value(Expression value, FixupKind kind) {
  const auto constant = constant_value(value);
  require_zero(constant == 0);
  Section& section = content(false);
  if (!constant) return add_placeholder(section, kind, std::move(value), 0);
  append_value(section.bytes, *constant, kind);
}

void ObjectBuilder::emit_leb(Expression value, bool is_signed) {
  const auto constant = constant_value(value);
  if (!constant) {
    return emit_value(std::move(value), is_signed ? FixupKind::SignedLeb : FixupKind::UnsignedLeb);
  }
  require_zero(constant == 0);
  append_leb(content(false).bytes, *constant, is_signed);
}

void ObjectBuilder::emit_fill(Expression count, uint8_t byte) {
  require_zero(byte == 0);
  const auto constant = constant_value(count);
  const bool is_loaded = streams_[current_].area != Area::Information;
  const int64_t longest = is_loaded ? kLongestStoredFill : kLongestUnloadedFill;
  if (constant && *constant >= 0 && *constant <= longest) {
    return emit_bytes(std::string(*constant, static_cast<char>(byte)));
  }
  if (!is_loaded) fail("in a section that is not loaded, a size is a constant up to {}", longest);
  add_placeholder(content(false), FixupKind::Fill, std::move(count), byte << 8 | byte);
}

void ObjectBuilder::emit_instruction(const isa::Instruction& instruction) {
  append_instruction(content(true).bytes, instruction);
}

void ObjectBuilder::emit_instruction(const isa::Instruction& instruction, FixupKind kind,
                                     Expression operand) {
  add_placeholder(content(true), kind, std::move(operand), isa::encode(instruction));
}

void ObjectBuilder::emit_jump_table(Expression targets) {
  add_placeholder(content(true), FixupKind::JumpTable, std::move(targets), 0);
}

void ObjectBuilder::align(int64_t alignment, std::optional<uint8_t> fill) {
  if (alignment > kMaxAlignment || !std::has_single_bit(static_cast<uint64_t>(alignment)) ||
      alignment < 0) {
    fail("alignment {} is not a power of two up to {}", alignment, kMaxAlignment);
  }
  Stream& stream = streams_[current_];
  stream.alignment = std::max<uint32_t>(stream.alignment, alignment);
  stream.padding = fill ? *fill << 8 | *fill : stream.area == Area::Code ? nop_encoding() : 0;
}

void ObjectBuilder::mark(FixupKind kind, Expression value) {
  add_placeholder(piece(), kind, std::move(value), 0);
}

void ObjectBuilder::mark_at(Location place, FixupKind kind, Expression value) {
  mark(kind, std::move(value));
  piece().fixups.back().where = place;
}

// NAME.nstackwords and NAME.maxdepth are properties of NAME, so they are as local or as global as
// that is. Defining one gives a bound. Any other use of the first asks the linker.
void ObjectBuilder::connect_stack_symbols() {
  const size_t named_by_source = object_.symbols.size();  // the loop adds more
  for (SymbolIndex i = 0; i < named_by_source; ++i) {
    const std::string name = object_.symbols[i].name;
    const bool is_set = !object_.symbols[i].value.empty();
    const bool is_words = name.ends_with(".nstackwords") && object_.symbols[i].section == kNone;
    if ((!is_words && !(name.ends_with(".maxdepth") && is_set)) || name.rfind('.') == 0) continue;
    const SymbolIndex function = index_of(name.substr(0, name.rfind('.')));
    ObjectSymbol& property = object_.symbols[i];
    ObjectSymbol& owner = object_.symbols[function];
    property.binding = Binding::Local;
    if (is_set) {
      (is_words ? owner.stack_bound : owner.max_depth) = property.value;
      owner.where = property.where;
    } else {
      property.value = {{Operation::StackWords, function}};
    }
  }
}

Object ObjectBuilder::finish() {
  for (const auto& [digits, label] : numeric_labels_) {
    if (label.next == kNone) continue;
    where = label.first_use;
    fail("no label {}: comes after this line", digits);
  }
  if (forced_flag_) fail("no instruction follows the last .flag");
  connect_stack_symbols();
  for (ObjectSymbol& entry : object_.symbols) {
    if (!entry.is_defined() && entry.binding == Binding::Local) entry.binding = Binding::Global;
  }
  return std::move(object_);
}

}  // namespace weft::toolchain
