// What a link is asked to do, and the options of GNU ld that ask for it.
#pragma once

#include <weft/arch.h>

#include <deque>
#include <set>

#include "tools/toolchain/linker/flag_pass.hpp"

namespace weft::toolchain {

struct LinkOptions {
  std::string output_name = "a.out";  // for messages about the whole program
  FlagRule flags = FlagRule::Late;
  uint32_t ram_bytes = WEFT_MAX_RAM_BYTES;
  std::vector<std::string> required{};  // symbols to keep although nothing uses them
  std::string entry = "_start";
  std::set<std::string> wrapped{};
  uint32_t window_start = WEFT_WISHBONE_BASE;  // of the variables in the Wishbone window
  bool has_divider = true;
  bool drops_unused = true;
  bool allows_duplicates = false;
  bool strips_dwarf = false;
  bool strips_symbols = false;
  bool notes_flow = true;  // for `weft timing` and the stack watch; slow on tangled code

  // These are for the caller of link().
  bool takes_whole_archives = false;  // of those that are named next
  std::string map_file{};             // "-" for standard output
  bool prints_dropped = false;
  bool prints_usage = false;
};

// Takes the first option of `words`, and its value. Returns false, and takes nothing, if that is an
// input or an option that `weft cc` has too. Fails, with its name, on one that is not supported.
bool take_linker_option(std::deque<std::string>& words, LinkOptions& options);

}  // namespace weft::toolchain
