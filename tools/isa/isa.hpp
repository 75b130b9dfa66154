// The XS1 instruction table, and decoding, encoding and printing by it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace weft::isa {

enum class Opcode : uint8_t {
#define ROW(name, ...) name,
#include "tools/isa/instructions.def"
#undef ROW
};

// XS1's formats, with the digit moved: R3 is "3r". Ru6Wide also takes cp, dp, sp and lr.
// Ru6, Ru6Wide, U6 and U10 may have a prefix, which widens the immediate by 10 bits.
enum class Format : uint8_t {
  R0,
  R1,
  R2,
  Rus,
  R3,
  R2us,
  Ru6,
  Ru6Wide,
  U6,
  U10,
  L2r,
  L3r,
  L2rus,
  L4r,
  L5r,
  L6r
};

// What carries an instruction out, which decides its timing.
enum class Unit : uint8_t {
  Alu,
  Shift,  // and the other operations that move bits about
  Load,
  Store,
  Multiply,  // and long addition, and crc8
  Crc,
  Divide,
  Float,  // arithmetic and conversions
  FloatCompare,
  System,    // status, kernel and processor state registers
  Resource,  // never waits for the resource
  Waiting,   // a resource instruction that may pause the thread
  Debug      // illegal on Weft
};

// Where execution goes on, traps and interrupts aside.
enum class Flow : uint8_t {
  Next,
  Branch,  // to the relative target or the next instruction
  Jump,
  Call,
  TableJump,
  IndirectJump,
  IndirectCall,
  Return,
  KernelCall,
  KernelReturn,
  Event,  // only an event ends the wait
  Stop
};

struct Row {
  Opcode opcode;
  std::string_view name;
  std::string_view syntax;
  Format format;
  uint32_t bits;
  std::string_view reads;
  std::string_view writes;
  Unit unit;
  Flow flow;

  constexpr std::string_view mnemonic() const { return syntax.substr(0, syntax.find(' ')); }
  constexpr bool takes_bit_position() const { return syntax.ends_with("%p"); }
};

inline constexpr std::array kTable = std::to_array<Row>({
#define ROW(name, syntax, format, bits, reads, writes, unit, flow) \
  {Opcode::name, #name, syntax, Format::format, bits, reads, writes, Unit::unit, Flow::flow},
#include "tools/isa/instructions.def"
#undef ROW
});

constexpr const Row& row(Opcode opcode) { return kTable[static_cast<size_t>(opcode)]; }

constexpr bool is_crc(Opcode opcode) { return opcode == Opcode::Crc32 || opcode == Opcode::Crc8; }
constexpr bool is_float(Opcode opcode) {
  return row(opcode).unit == Unit::Float || row(opcode).unit == Unit::FloatCompare;
}

inline constexpr unsigned kGeneralRegisters = 12;
inline constexpr unsigned kRegisters = 16;

struct Instruction {
  Opcode opcode{};
  uint8_t size = 2;  // in bytes
  // Register numbers in encoding order. A field that the format lacks is 0.
  uint8_t a = 0, b = 0, c = 0, d = 0, e = 0, f = 0;
  uint32_t immediate = 0;  // unscaled; for a bit position its value (1 to 32), not its index

  // The field that the table calls `letter`, 'a' to 'f'.
  uint8_t& field(char letter);
  uint8_t field(char letter) const;
  bool operator==(const Instruction&) const = default;
};

constexpr bool is_long(uint16_t first_halfword) { return first_halfword >> 12 == 0xF; }

// Nothing for an unassigned encoding. `second` matters only if is_long(first).
std::optional<Instruction> decode(uint16_t first, uint16_t second);
// The instruction that `code` starts with; nothing also if it is cut short.
std::optional<Instruction> decode(std::span<const uint8_t> code);

// The halfwords in memory order: the first in bits 15:0. The immediate must fit. A format that
// may have a prefix gets one when `size` is 4 or the immediate needs it.
uint32_t encode(const Instruction& instruction);
// The number of bytes that encode() gives.
unsigned encoded_size(const Instruction& instruction);

bool takes_prefix(Format format);
// The largest immediate of a format in `size` bytes.
uint32_t max_immediate(Format format, unsigned size);
bool immediate_fits(Opcode opcode, int64_t value);

// LLVM's syntax, with relative operands as signed counts of halfwords.
std::string disassemble(const Instruction& instruction);
std::string_view register_name(unsigned number);

// Bit n stands for register n. Implied registers are included.
using RegisterSet = uint16_t;
RegisterSet registers_read(const Instruction& instruction);
RegisterSet registers_written(const Instruction& instruction);

// How many of the following slots cannot use the result.
unsigned latency(Opcode opcode);
// Whether a burst thread has to wait for it to retire before it issues again.
bool ends_burst(const Instruction& instruction);

// cp or dp, for an instruction whose immediate counts words from there.
std::optional<unsigned> pool_register(Opcode opcode);

// The two opcodes of a branch, `bl` or `ldap`.
struct Directions {
  Opcode forward;
  Opcode backward;
};
std::optional<Directions> directions(Opcode opcode);
// The address that a branch, `bl` or `ldap` at `pc` names.
std::optional<uint32_t> relative_target(const Instruction& instruction, uint32_t pc);

}  // namespace weft::isa
