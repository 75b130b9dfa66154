// What the assembler makes and the linker takes. Everything whose size or value depends on an
// address is a fixup, so that the linker alone chooses the length of each instruction.
#pragma once

#include <string>
#include <string_view>

#include "tools/isa/isa.hpp"
#include "tools/toolchain/image/image.hpp"
#include "tools/toolchain/object/expression.hpp"

namespace weft::toolchain {

using SymbolIndex = uint32_t;
inline constexpr uint32_t kNone = UINT32_MAX;
inline constexpr int64_t kMaxAlignment = 1 << 16;

// In the order in which they lie in memory.
enum class Area : uint8_t {
  Code,
  Constants,
  PreinitArray,
  InitArray,
  FiniArray,
  Data,
  Zeroed,
  Information,  // for other tools, such as DWARF; it stays in the file and is not loaded
  Window        // on the Wishbone bus. An object has it as data, and the linker goes by the name.
};
inline constexpr size_t kLoadedAreas = static_cast<size_t>(Area::Information);

// Of variables in the Wishbone window. In a program it holds their first values, and is not loaded.
inline constexpr const char* kWindowSection = ".wishbone";

// Whether a section is called `stem`, or that with a dot and more after it.
inline bool is_section_of(std::string_view name, std::string_view stem) {
  return name.starts_with(stem) && (name.size() == stem.size() || name[stem.size()] == '.');
}

// Constructors or destructors.
inline bool is_function_array(Area area) {
  return area >= Area::PreinitArray && area <= Area::FiniArray;
}

struct Location {
  uint32_t file = 0;  // index into Object::files
  uint32_t line = 0;  // 0 if unknown
};

// Object files store these numbers.
enum class FixupKind : uint8_t {
  // The value, in so many bytes.
  Data1,
  Data2,
  Data4,
  Data8,
  // The immediate of the instruction here, which has this length.
  Operand2,
  Operand4,
  RelaxedOperand,  // 4 bytes in the object; 2 when linked, if the immediate allows
  // Two bytes that stand for any number. The first two are filled with their pattern.
  Align,
  Fill,
  JumpTable,  // one value for each entry
  // Marks, which take no room.
  StackExtra,  // the function needs this many more words than its instructions show
  CodeStart,
  DataStart,
  FlagOn,
  FlagOff,
  Line,  // the value, if there is one, is a LineDetail
  // Version 2 of the format adds these.
  ThreadEntry,  // a mark: the next instruction takes a function's address only to start a thread
  SourceFile,   // a mark in .debug_line: its line is 1 + DWARF's number, or 0 for the directory
  UnsignedLeb,  // the value in LEB128, padded to kLebBytes
  SignedLeb
};
inline constexpr FixupKind kLastFixupKind = FixupKind::SignedLeb;
inline constexpr unsigned kLebBytes = 5;

// What a .loc directive says besides the file and the line.
enum LineDetail : uint8_t {
  kIsNoStatement = 1,
  kEndsPrologue = 2,
  kBeginsEpilogue = 4,
  kColumnUnit = 8  // times the column
};

struct Fixup {
  FixupKind kind{};
  uint32_t offset = 0;
  Expression value;
  Location where;
};

// The number of bytes that a fixup covers in its section.
unsigned placeholder_size(FixupKind kind);

inline bool is_data(FixupKind kind) {
  return kind <= FixupKind::Data8 || kind >= FixupKind::UnsignedLeb;
}

inline bool is_operand(FixupKind kind) {
  return kind >= FixupKind::Operand2 && kind <= FixupKind::RelaxedOperand;
}

// A piece of a named section, which the linker keeps or drops as a whole.
struct Section {
  std::string name;
  Area area = Area::Code;
  bool is_unit = false;  // between .cc_top and .cc_bottom, or a pool constant
  uint32_t alignment = 1;
  std::vector<uint8_t> bytes{};
  std::vector<Fixup> fixups{};  // in ascending order
};

enum class Binding : uint8_t {
  Local,
  Global,
  Weak,
  Maximum  // global; of several definitions the largest value wins
};

struct ObjectSymbol {
  std::string name;
  Binding binding = Binding::Local;
  SymbolKind kind = SymbolKind::Label;
  uint32_t section = kNone;  // with `offset`, the place of a label
  uint32_t offset = 0;
  Expression value{};        // of a symbol that .set defines
  Expression size{};         // if .size gave it
  Expression stack_bound{};  // if NAME.nstackwords was set
  Expression max_depth{};    // if NAME.maxdepth was set
  Location where{};          // of the last of these four

  bool is_defined() const { return section != kNone || !value.empty(); }
};

// Whether it is only another name for a symbol.
inline bool is_alias(const ObjectSymbol& symbol) {
  return symbol.value.size() == 1 && symbol.value[0].operation == Operation::Symbol;
}

// Whether it is a NAME.nstackwords that the linker is to work out.
inline bool is_stack_size(const ObjectSymbol& symbol) {
  return symbol.value.size() == 1 && symbol.value[0].operation == Operation::StackWords;
}

struct Object {
  std::string name;  // for messages
  std::vector<std::string> files{};
  std::vector<Section> sections{};
  std::vector<ObjectSymbol> symbols{};

  // "file:line"
  std::string describe(Location where) const;
};

// `add r0, r0, 0`, which pads code.
uint16_t nop_encoding();

void append_little_endian(std::vector<uint8_t>& bytes, uint64_t value, unsigned count);
// In as few bytes as it needs, but at least `width`.
void append_leb(std::vector<uint8_t>& bytes, int64_t value, bool is_signed, unsigned width = 1);
// The value of a fixup of data or of LEB128. Fails if it does not fit.
void append_value(std::vector<uint8_t>& bytes, int64_t value, FixupKind kind);
void append_instruction(std::vector<uint8_t>& bytes, const isa::Instruction& instruction);

// Says which immediates an instruction of `size` bytes takes, and that `value` is not among them.
std::string range_message(isa::Opcode opcode, unsigned size, int64_t value);
bool operand_fits(isa::Opcode opcode, unsigned size, int64_t value);

}  // namespace weft::toolchain
