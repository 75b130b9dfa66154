// An .xe file, which XMOS's tools build: a system, and the programs that its cores run in turn.
#pragma once

#include <filesystem>
#include <map>

#include "tools/xe/chips.hpp"
#include "tools/xe/program.hpp"

namespace weft::xe {

// Programs that run together, by the index of their core in the system.
using Stage = std::map<unsigned, Program>;

struct Executable {
  Chips chips;
  // The last is the application. Those before it prepare the system, such as by starting its links,
  // and each ends when all of its programs have said that they are done.
  std::vector<Stage> stages;
};

// Whether it starts as an .xe file does, or has that extension and is no ELF file.
bool is_xe_file(const std::filesystem::path& path);

// Throws support::Error with "path: cause".
Executable load_executable(const std::filesystem::path& path);

// The application's code, or only one function of it, core by core.
std::string list_code(const Executable& executable, const std::string& function);

}  // namespace weft::xe
