// C's operators, on the values of a stopped program. Misuse throws support::Error.
#pragma once

#include "tb/harness/debugger/source_frame.hpp"

namespace weft::harness {

class Operators {
 public:
  explicit Operators(const SourceFrame& frame) : frame_(frame) {}

  // While this is set only types matter, as under sizeof, and every operand reads as 1.
  bool is_skipping = false;

  // What a C++ reference refers to, or else the value itself.
  Value referent(const Value& value) const;
  Value dereference(const Value& pointer) const;
  static Value address_of(const Value& value);
  Value element(const Value& array, const Value& index) const;
  // Also of unnamed members and of base classes.
  std::optional<Value> find_member(const Value& structure, const std::string& name) const;
  Value cast(const Value& value, const TypePointer& type) const;
  bool is_true(const Value& value) const;
  Value unary(char symbol, const Value& operand) const;
  Value binary(std::string_view symbol, const Value& left, const Value& right) const;

 private:
  // An array or a function becomes a pointer. What is still no number is refused.
  Value scalar(const Value& value) const;
  uint64_t bits(const Value& value) const { return is_skipping ? 1 : frame_.bits_of(value); }
  double real(const Value& value) const { return is_skipping ? 1 : frame_.float_of(value); }
  int64_t stride(const Value& pointer) const;
  Value on_pointers(std::string_view symbol, const Value& left, const Value& right) const;
  Value on_floats(std::string_view symbol, const Value& left, const Value& right) const;
  Value on_integers(std::string_view symbol, const Value& left, const Value& right) const;

  const SourceFrame& frame_;
};

Value int_value(int64_t number);
Value float_value(double number, uint32_t size);

}  // namespace weft::harness
