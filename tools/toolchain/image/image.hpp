// A linked program, as its ELF file holds it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/isa/isa.hpp"

namespace weft::toolchain {

enum class SymbolKind : uint8_t { Label, Function, Object, Constant };

struct Symbol {
  std::string name;
  uint32_t value = 0;
  uint32_t size = 0;
  SymbolKind kind = SymbolKind::Label;
  bool global = false;
};

struct AddressRange {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool contains(uint32_t address) const { return address >= begin && address < end; }
};

// The code from `address` up to the next entry comes from this line. Line 0 is none.
struct SourceLine {
  uint32_t address = 0;
  std::string file;
  unsigned line = 0;

  bool is_same_line(const SourceLine& other) const {
    return line == other.line && file == other.file;
  }
};

// A program is one segment, which starts at WEFT_RAM_BASE. That is also its entry point.
struct Image {
  std::vector<uint8_t> bytes;      // from WEFT_RAM_BASE, in whole words
  uint32_t memory_size = 0;        // `bytes` and the zeroed data after them
  uint32_t text_size = 0;          // the part of `bytes` that sections of code take
  std::vector<bool> flags;         // the thread-change flag of each halfword of `bytes`
  std::vector<AddressRange> code;  // where instructions are, in ascending order
  std::vector<Symbol> symbols;     // in ascending order of value
  std::vector<SourceLine> lines;   // in ascending order; empty without -g
  // The sections that are not loaded, such as DWARF's, by name.
  std::map<std::string, std::string> information;

  // A global symbol wins over a local one. A C++ function may go by its plain name.
  const Symbol* find_symbol(std::string_view name) const;
  // The function that holds `address`, or else the nearest label before it in the code.
  const Symbol* function_at(uint32_t address) const;
  const SourceLine* line_at(uint32_t address) const;
  // Such as "main+0x1c (hello.c:12)", or just the address where no symbol covers it.
  std::string describe(uint32_t address) const;
  // What the section .trap_info says of a trap at `address`, or else nothing.
  std::string trap_message(uint32_t address) const;

  bool is_code(uint32_t address) const;
  std::optional<isa::Instruction> instruction_at(uint32_t address) const;
  // All that `code` holds, each with its address.
  std::vector<std::pair<uint32_t, isa::Instruction>> instructions() const;

  // Changes the word at `address`, which must lie in `bytes`.
  void set_word(uint32_t address, uint32_t value);
  // Bit b of word w is the flag of halfword 32 * w + b. It ends with the last flag that is set.
  std::vector<uint32_t> flag_bitmap() const;
};

// "f(int)" for the C++ symbol _Z1fi. Any other name stays as it is.
std::string demangle(const std::string& symbol);

// By value. Of those at one address the one that names it best, a global function, comes last.
void sort_symbols(std::vector<Symbol>& symbols);

// By address, with one entry for each: of several, the last that has a line.
void sort_lines(std::vector<SourceLine>& lines);

// Throws support::Error, naming the file, if it is truncated, foreign or of another version.
Image load_image(const std::filesystem::path& path);
Image parse_image(std::string contents, const std::string& name);
std::string serialize_image(const Image& image);

}  // namespace weft::toolchain
