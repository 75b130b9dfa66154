// One call in a stopped thread, as the source sees it, and the values that can be read from there.
#pragma once

#include <functional>
#include <span>

#include "tb/harness/debugger/debug_info.hpp"
#include "tools/toolchain/image/backtrace.hpp"

namespace weft::harness {

struct Value {
  using Bytes = std::vector<std::optional<uint8_t>>;  // one that is missing was optimised out

  TypePointer type;
  std::optional<uint32_t> address{};  // if it lies in memory, which is read only when needed
  Bytes bytes{};                      // otherwise

  static Value of_bits(TypePointer type, uint64_t bits);
};

// Thrown on a use of a value that the compiler did not keep.
struct OptimisedOut {};

// Returns false if there is no RAM there.
using MemoryReader = std::function<bool(uint32_t address, std::span<uint8_t> bytes)>;

struct SourceFrame {
  const DebugInfo& info;
  MemoryReader read_memory;
  unsigned thread;
  toolchain::CallFrame call;  // shared with the functions that it was inlined into
  SourceFunction function;

  Value value_of(Dwarf_Die variable) const;
  // Innermost first, and without those that others of the same name hide.
  std::vector<Dwarf_Die> variables() const;
  std::vector<Dwarf_Die> parameters() const;

  // A member, an element, or some other part.
  Value part_of(const Value& whole, const TypePointer& type, int64_t offset) const;
  Value member_of(const Value& structure, const Member& member) const;
  // These throw OptimisedOut, or support::Error if there is no RAM. A signed value is extended.
  std::vector<uint8_t> bytes_of(const Value& value) const;
  uint64_t bits_of(const Value& value) const;
  double float_of(const Value& value) const;
};

// The low `count` bits, extended to 64.
uint64_t extend_bits(uint64_t bits, unsigned count, bool is_signed);

}  // namespace weft::harness
