// A program's functions, scopes and names, from its DWARF. A program may have none.
#pragma once

#include <map>

#include "tb/harness/debugger/types.hpp"
#include "tools/toolchain/elf/elf_handle.hpp"
#include "tools/toolchain/image/image.hpp"

namespace weft::harness {

// A function that is under way at some instruction. Where one was inlined there are several.
struct SourceFunction {
  // The blocks that hold the instruction, innermost first, and last the function. Empty without -g.
  std::vector<Dwarf_Die> scopes;
  std::optional<Dwarf_Die> host;  // the function that it is, or that it was inlined into
  std::string file;               // of the instruction, or of the call that was inlined
  unsigned line = 0;
  bool is_inlined = false;

  // The same for all instructions of one function, or of one place where it was inlined.
  Dwarf_Off identity() const;
};

class DebugInfo {
 public:
  explicit DebugInfo(const toolchain::Image& image);

  const toolchain::Image& image() const { return image_; }

  // Innermost first. There is always one.
  std::vector<SourceFunction> functions_at(uint32_t pc) const;
  // The address after the prologue of the function that starts at `entry`; otherwise `entry`.
  uint32_t end_of_prologue(uint32_t entry) const;
  // Where to stop for a function, so that its arguments can be read.
  uint32_t stop_for(uint32_t entry) const;
  // The starts of the inlined calls of a function, or of those on a line.
  std::vector<uint32_t> inlined_calls_of(std::string_view name) const;
  std::vector<uint32_t> inlined_calls_at(std::string_view file, unsigned line) const;
  // A source file's name as a path from here.
  std::filesystem::path path_of(const SourceFunction& function) const;

  // Each looks outwards from a function. A name may be qualified, as in C++. The first finds a
  // variable that is in no function, or an enumerator, which comes with its type.
  struct Named {
    Dwarf_Die entry;
    Dwarf_Die parent;
  };
  std::optional<Named> find_value(const std::string& name, const SourceFunction& from) const;
  TypePointer find_type(const std::string& name, const SourceFunction& from) const;
  // A structure that one file only declares may be defined in another.
  TypePointer complete(const TypePointer& type) const;

 private:
  using Index = std::multimap<std::string, Named>;  // by qualified name, without blanks

  void add_to_index(Dwarf_Die parent, const std::string& prefix, unsigned depth);
  static std::optional<Named> find(const Index& index, const std::string& name,
                                   const SourceFunction& from);

  const toolchain::Image& image_;
  std::string file_;
  toolchain::ElfHandle elf_;
  toolchain::DwarfHandle dwarf_;
  std::vector<Dwarf_Die> functions_;
  std::vector<Dwarf_Die> inlined_calls_;
  Index values_;
  Index types_;
};

// Whether the compiler optimised a function.
bool is_optimised(Dwarf_Die function);
// The variables and parameters that a scope declares, in order.
std::vector<Dwarf_Die> variables_of(Dwarf_Die scope);
// Whether `typed` is the whole of `path`, or its last parts.
bool names_file(std::string_view typed, std::string_view path);

}  // namespace weft::harness
