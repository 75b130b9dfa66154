// The command line of `weft cc`, which follows a C compiler's rules and not CLI11's.
#pragma once

#include <filesystem>

#include "tools/toolchain/linker/linker.hpp"

namespace weft::toolchain {

// The last step to take.
enum class Stage : uint8_t { Preprocess, Compile, Assemble, Link };

enum class InputKind : uint8_t { C, Cxx, PreprocessedAssembly, Assembly, Binary, Library };

struct Input {
  std::string name;  // a path, or what follows -l
  InputKind kind;
  bool is_whole = false;  // after -Wl,--whole-archive
};

struct CompileOptions {
  Stage stage = Stage::Link;
  std::vector<Input> inputs;
  std::optional<std::string> output;
  std::string optimization = "-O2";
  bool debug = false;
  bool link_time = false;  // -flto
  bool hard_float = false;
  bool schedules = true;  // the compiler's assembly goes through optimizer/
  bool standard_includes = true;
  bool start_files = true;
  bool standard_libraries = true;
  bool verbose = false;
  bool shows_help = false;
  bool shows_version = false;
  std::vector<std::string> clang_arguments;
  std::vector<std::filesystem::path> include_directories;
  std::vector<std::filesystem::path> library_directories;
  std::vector<std::string> definitions;  // NAME=VALUE
  LinkOptions link;
};

CompileOptions parse_compile_options(const std::vector<std::string>& arguments);

extern const std::string_view kCompileHelp;

}  // namespace weft::toolchain
