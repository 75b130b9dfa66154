#include "tb/harness/debugger/variable_location.hpp"

#include <dwarf.h>
#include <weft/arch.h>

#include <algorithm>
#include <utility>

#include "tools/support/error.hpp"
#include "tools/toolchain/image/frames.hpp"

namespace weft::harness {
namespace {

// A variable that is not in one piece of memory is never this large.
constexpr uint32_t kMostLooseBytes = WEFT_MAX_RAM_BYTES;

Value missing_value(const TypePointer& type) {
  return {type, std::nullopt, Value::Bytes(std::min(type->size, kMostLooseBytes))};
}

Value value_of_block(const TypePointer& type, const Dwarf_Block& block) {
  return {type, std::nullopt, {block.data, block.data + block.length}};
}

// The stack machine for one piece of a variable. It throws OptimisedOut where it cannot go on.
class LocationMachine {
 public:
  LocationMachine(const SourceFrame& frame, Dwarf_Attribute& attribute, uint32_t variable_size)
      : frame_(frame), attribute_(attribute), variable_size_(variable_size) {}

  Value run(std::span<Dwarf_Op> operations, const TypePointer& type) {
    for (Dwarf_Op& operation : operations) {
      if (operation.atom >= DW_OP_reg0 && operation.atom <= DW_OP_reg31) {
        return value_of({register_value(operation.atom - DW_OP_reg0)}, type);
      }
      if (operation.atom == DW_OP_stack_value) return value_of(pop(), type);
      if (Dwarf_Block block;
          operation.atom == DW_OP_implicit_value &&
          dwarf_getlocation_implicit_value(&attribute_, &operation, &block) == 0) {
        return value_of_block(type, block);
      }
      step(operation);
    }
    return {type, static_cast<uint32_t>(pop().bits)};
  }

 private:
  struct Operand {
    uint64_t bits = 0;
    unsigned width = 32;
    bool is_signed = false;
    bool is_literal = false;  // the compiler writes a constant of any width as it is
    bool is_typed = false;

    uint64_t extended(bool as_signed) const {
      return is_literal ? bits : extend_bits(bits, width, as_signed);
    }
  };

  static Value value_of(const Operand& operand, const TypePointer& type) {
    Value value = Value::of_bits(type, operand.extended(operand.is_signed));
    if (!operand.is_literal) {
      value.bytes.resize(std::min<size_t>(value.bytes.size(), (operand.width + 7) / 8));
    }
    return value;
  }

  Operand pop() {
    if (stack_.empty()) throw OptimisedOut{};
    const Operand top = stack_.back();
    stack_.pop_back();
    return top;
  }

  void push_literal(uint64_t bits) { stack_.push_back({.bits = bits, .is_literal = true}); }

  // The linker gives what it has dropped the address 0.
  void push_address(uint64_t address) {
    if (address < WEFT_RAM_BASE) throw OptimisedOut{};
    stack_.push_back({address});
  }

  uint32_t register_value(unsigned number) const {
    if (number >= isa::kRegisters || !frame_.call.registers[number]) throw OptimisedOut{};
    return *frame_.call.registers[number];
  }

  // DWARF names sp or the frame pointer, but means the value that it has in the function's body.
  uint32_t frame_base() const {
    const toolchain::Image& image = frame_.info.image();
    const toolchain::Symbol* function = image.function_at(frame_.call.pc);
    std::optional<Dwarf_Die> host = frame_.function.host;
    Dwarf_Attribute attribute;
    Dwarf_Op* base = nullptr;
    size_t count = 0;
    if (function == nullptr || !host || !frame_.call.entry_sp ||
        dwarf_getlocation(dwarf_attr(&*host, DW_AT_frame_base, &attribute), &base, &count) != 0 ||
        count != 1 || frame_.call.pc < frame_.info.end_of_prologue(function->value)) {
      throw OptimisedOut{};
    }
    toolchain::FrameCache cache(image);
    const toolchain::Frames& frames = cache.of_function(function->value);
    if (base->atom == DW_OP_reg0 + WEFT_REG_SP) {
      // Optimised code may count the instruction that makes the frame as part of the body.
      auto body = frames.states.lower_bound(frame_.info.end_of_prologue(function->value));
      if (body != frames.states.end() && body->second.depth == 0) ++body;
      if (body == frames.states.end()) throw OptimisedOut{};
      return *frame_.call.entry_sp - 4 * body->second.depth;
    }
    for (const auto& [address, state] : frames.states) {
      if (state.frame_pointer_depth) return *frame_.call.entry_sp - 4 * *state.frame_pointer_depth;
    }
    throw OptimisedOut{};
  }

  void step(Dwarf_Op& operation) {
    const uint8_t code = operation.atom;
    if (code >= DW_OP_lit0 && code <= DW_OP_lit31) return push_literal(code - DW_OP_lit0);
    if (code >= DW_OP_const1u && code <= DW_OP_consts) return push_literal(operation.number);
    if (code >= DW_OP_breg0 && code <= DW_OP_breg31) {
      return stack_.push_back({register_value(code - DW_OP_breg0) + operation.number});
    }
    switch (code) {
      case DW_OP_nop:
        return;
      case DW_OP_addr:
        return push_address(operation.number);
      case DW_OP_addrx:
        return push_address(indexed_address(operation));
      case DW_OP_fbreg:
        return stack_.push_back({frame_base() + operation.number});
      // The compiler makes a thread-local variable an array, with an element for each thread.
      case DW_OP_GNU_push_tls_address:
      case DW_OP_form_tls_address:
        push_address(pop().bits);
        stack_.back().bits += frame_.thread * variable_size_;
        return;
      case DW_OP_deref:
      case DW_OP_deref_size:
        return load(code == DW_OP_deref ? 4 : std::min<uint64_t>(operation.number, 4));
      case DW_OP_convert:
        return convert(operation);
      case DW_OP_dup:
        stack_.push_back(pop());
        return stack_.push_back(stack_.back());
      case DW_OP_plus_uconst:
        push_literal(operation.number);
        return combine(DW_OP_plus);
      case DW_OP_not:
        push_literal(UINT64_MAX);
        return combine(DW_OP_xor);
      case DW_OP_neg:
        push_literal(UINT64_MAX);
        return combine(DW_OP_mul);
      default:
        return combine(code);
    }
  }

  uint64_t indexed_address(Dwarf_Op& operation) const {
    Dwarf_Attribute entry;
    Dwarf_Addr address = 0;
    if (dwarf_getlocation_attr(&attribute_, &operation, &entry) != 0 ||
        dwarf_formaddr(&entry, &address) != 0) {
      throw OptimisedOut{};
    }
    return address;
  }

  void load(uint32_t size) {
    const Value word{integer_type(size, false), static_cast<uint32_t>(pop().bits)};
    stack_.push_back({frame_.bits_of(word)});
  }

  void convert(Dwarf_Op& operation) {
    const Operand from = pop();
    Operand to{from.extended(from.is_signed)};
    if (operation.number != 0) {
      Dwarf_Die entry;
      if (dwarf_getlocation_die(&attribute_, &operation, &entry) != 0) throw OptimisedOut{};
      const TypePointer type = read_type(entry);
      // clang gives a type of one bit the size of a byte.
      to = {to.bits, type->name.ends_with("_1") ? 1 : 8 * type->size, type->is_signed, false, true};
    }
    stack_.push_back(to);
  }

  void combine(uint8_t code) {
    const Operand right = pop();
    const Operand left = pop();
    Operand result = left.is_literal ? right : left;
    // DWARF's untyped values are signed in a division, a comparison and an arithmetic shift.
    const bool is_signed = result.is_typed ? result.is_signed : code != DW_OP_mod;
    const bool extends_sign = code == DW_OP_shra || (is_signed && code != DW_OP_shr);
    const uint64_t first =
        extend_bits(left.bits, result.is_literal ? 64 : result.width, extends_sign);
    const uint64_t second =
        extend_bits(right.bits, result.is_literal ? 64 : result.width, is_signed);
    result.bits = arithmetic(code, first, second, is_signed);
    stack_.push_back(result);
  }

  static uint64_t arithmetic(uint8_t code, uint64_t left, uint64_t right, bool is_signed) {
    const auto signed_left = static_cast<int64_t>(left);
    const auto signed_right = static_cast<int64_t>(right);
    switch (code) {
      case DW_OP_plus:
        return left + right;
      case DW_OP_minus:
        return left - right;
      case DW_OP_mul:
        return left * right;
      case DW_OP_and:
        return left & right;
      case DW_OP_or:
        return left | right;
      case DW_OP_xor:
        return left ^ right;
      case DW_OP_eq:
        return left == right;
      case DW_OP_ne:
        return left != right;
      default:
        break;
    }
    if (code == DW_OP_shl && right < 64) return left << right;
    if (code == DW_OP_shr && right < 64) return left >> right;
    if (code == DW_OP_shra && right < 64) return signed_left >> right;
    // clang writes signed and unsigned operations alike, so only those on which both agree are
    // sure.
    if (is_signed && code == DW_OP_div && signed_right > 0) return signed_left / signed_right;
    if (signed_left < 0 || signed_right < 0 || (code == DW_OP_mod && left > INT32_MAX)) {
      throw OptimisedOut{};
    }
    if (code == DW_OP_div && right != 0) return left / right;
    if (code == DW_OP_mod && right != 0) return left % right;
    if (code == DW_OP_lt || code == DW_OP_ge) return (left < right) == (code == DW_OP_lt);
    if (code == DW_OP_gt || code == DW_OP_le) return (left > right) == (code == DW_OP_gt);
    throw OptimisedOut{};
  }

  const SourceFrame& frame_;
  Dwarf_Attribute& attribute_;
  uint32_t variable_size_;
  std::vector<Operand> stack_;
};

Value constant_variable(Dwarf_Die variable, const TypePointer& type) {
  if (const auto number = number_attribute(variable, DW_AT_const_value)) {
    return Value::of_bits(type, *number);
  }
  Dwarf_Attribute attribute;
  Dwarf_Block block;
  if (dwarf_formblock(dwarf_attr_integrate(&variable, DW_AT_const_value, &attribute), &block) !=
      0) {
    return missing_value(type);
  }
  return value_of_block(type, block);
}

}  // namespace

Value locate_variable(const SourceFrame& frame, Dwarf_Die variable, const TypePointer& type) {
  Dwarf_Attribute attribute;
  if (dwarf_attr(&variable, DW_AT_location, &attribute) == nullptr) {
    return constant_variable(variable, type);
  }
  Dwarf_Op* first = nullptr;
  size_t count = 0;
  if (dwarf_getlocation_addr(&attribute, frame.call.pc, &first, &count, 1) <= 0) {
    return missing_value(type);
  }
  const auto run = [&](std::span<Dwarf_Op> operations, const TypePointer& piece_type) {
    try {
      return LocationMachine(frame, attribute, type->size).run(operations, piece_type);
    } catch (const OptimisedOut&) {
      return missing_value(piece_type);
    }
  };
  std::span<Dwarf_Op> operations(first, count);
  if (std::ranges::count(operations, DW_OP_bit_piece, &Dwarf_Op::atom) != 0) {
    return missing_value(type);
  }
  if (std::ranges::count(operations, DW_OP_piece, &Dwarf_Op::atom) == 0)
    return run(operations, type);

  Value whole{type};
  for (auto end = operations.begin(), begin = end; end != operations.end(); ++end) {
    if (end->atom != DW_OP_piece) continue;
    if (whole.bytes.size() + end->number > kMostLooseBytes) break;
    Value piece = run({std::exchange(begin, end + 1), end}, integer_type(end->number, false));
    if (piece.address) {
      const std::vector<uint8_t> bytes = frame.bytes_of(piece);
      piece.bytes.assign(bytes.begin(), bytes.end());
    }
    piece.bytes.resize(end->number);
    whole.bytes.insert(whole.bytes.end(), piece.bytes.begin(), piece.bytes.end());
  }
  return whole;
}

}  // namespace weft::harness
