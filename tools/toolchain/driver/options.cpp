#include "tools/toolchain/driver/options.hpp"

#include <algorithm>
#include <charconv>
#include <deque>
#include <initializer_list>
#include <sstream>
#include <utility>

#include "tools/support/error.hpp"

namespace weft::toolchain {

const std::string_view kCompileHelp = R"(Compile, assemble and link a program
Usage: weft cc [OPTIONS] FILE.{c,cpp,S,s,o,a}... -o app.elf

Options:
  -o FILE               The output (a.out, or FILE.o or FILE.s for each input)
  -c, -S, -E            Stop after assembling, compiling or preprocessing
  -O0, -O1, -O2, -Os    Optimisation; the last one wins (-O2)
  -g                    Keep source lines for reports and the debugger
  -flto                 Optimise across files when linking
  -mhard-float          Use the floating-point unit of a node with `fpu = true`
  -I DIR, -D X=Y, -U X  As for any C compiler; so are -std=, -W, -f, -M and -include
  -L DIR, -l NAME       Link with libNAME.a
  -u SYMBOL             Keep SYMBOL although nothing uses it
  --flags=RULE          Thread-change flags: late, full, half, quarter, all, none, random (late)
  --ram=BYTES           The RAM that the program must fit in (all that a core can have)
  -mno-div              When linking: divide in software, for a node with no divider
  --defsym NAME=VALUE   Define a symbol
  -Wl,OPTION            An option of GNU ld, such as -Wl,-Map=FILE or -Wl,--wrap=SYMBOL
  -nostdlib, -nostdinc  Leave out the runtime, or its headers
  -v                    Show how clang is run

Examples:
  weft cc hello.c -o hello.elf
  weft cc -Os -g -I include main.c uart.S libdsp.a -o app.elf
)";

namespace {

using Names = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view text, Names names) {
  return std::find(names.begin(), names.end(), text) != names.end();
}

InputKind kind_of(const std::filesystem::path& path) {
  const std::string extension = path.extension();
  if (extension == ".c") return InputKind::C;
  if (is_one_of(extension, {".cpp", ".cc", ".cxx", ".C"})) return InputKind::Cxx;
  if (extension == ".S") return InputKind::PreprocessedAssembly;
  if (extension == ".s") return InputKind::Assembly;
  if (is_one_of(extension, {".o", ".obj", ".a"})) return InputKind::Binary;
  support::fail("{}: unknown kind of file; expected .c, .cpp, .S, .s, .o or .a", path.string());
}

uint32_t parse_ram_size(std::string_view text) {
  uint32_t bytes = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), bytes);
  if (error != std::errc{} || end != text.data() + text.size() || bytes > WEFT_MAX_RAM_BYTES) {
    support::fail("--ram takes a number of bytes up to {}, not '{}'", WEFT_MAX_RAM_BYTES, text);
  }
  return bytes;
}

bool is_for_linker(std::string_view argument) {
  return argument.starts_with("-Wl,") || argument == "-Xlinker";
}

class OptionParser {
 public:
  explicit OptionParser(const std::vector<std::string>& arguments)
      : rest_(arguments.begin(), arguments.end()) {}

  CompileOptions parse() {
    while (!rest_.empty()) {
      parse_argument();
    }
    return std::move(options_);
  }

 private:
  void parse_argument() {
    argument_ = take();
    if (!argument_.starts_with('-')) {
      options_.inputs.push_back(
          {argument_, kind_of(argument_), options_.link.takes_whole_archives});
    } else if (!parse_switch() && !parse_value() && !parse_for_clang()) {
      support::fail("unknown option '{}' (see `weft cc --help`)", argument_);
    }
  }

  std::string take() {
    if (rest_.empty()) support::fail("option '{}' needs a value", argument_);
    std::string first = std::move(rest_.front());
    rest_.pop_front();
    return first;
  }

  // The value may be the next argument, or joined to the name: -Idir, --flags=all.
  std::optional<std::string> value_of(const std::string& name) {
    if (argument_ == name) return take();
    const std::string joined = name.starts_with("--") ? name + "=" : name;
    if (!argument_.starts_with(joined)) return std::nullopt;
    return argument_.substr(joined.size());
  }

  bool parse_switch() {
    if (is_one_of(argument_, {"-E", "-S", "-c"})) {
      const Stage stage = argument_ == "-E"   ? Stage::Preprocess
                          : argument_ == "-S" ? Stage::Compile
                                              : Stage::Assemble;
      options_.stage = std::min(options_.stage, stage);
    } else if (argument_ == "-O" && !rest_.empty() &&
               is_one_of(rest_.front(), {"0", "1", "2", "3", "s", "z", "g"})) {
      options_.optimization = "-O" + take();
    } else if (argument_.starts_with("-O")) {
      options_.optimization = argument_;
    } else if (argument_.starts_with("-g")) {
      options_.debug = argument_ != "-g0";
      if (options_.debug) {
        options_.clang_arguments.push_back(argument_);
      } else {
        std::erase_if(options_.clang_arguments, [](auto& word) { return word.starts_with("-g"); });
      }
    } else if (is_one_of(argument_, {"-nostdlib", "-nostartfiles", "-nodefaultlibs"})) {
      options_.start_files &= argument_ == "-nodefaultlibs";
      options_.standard_libraries &= argument_ == "-nostartfiles";
    } else if (argument_ == "-nostdinc") {
      options_.standard_includes = false;
    } else if (is_one_of(argument_, {"-fschedule-insns", "-fno-schedule-insns"})) {
      options_.schedules = argument_ == "-fschedule-insns";
    } else if (is_one_of(argument_, {"-mhard-float", "-msoft-float"})) {
      options_.hard_float = argument_ == "-mhard-float";
    } else if (is_one_of(argument_, {"-mdiv", "-mno-div"})) {
      options_.link.has_divider = argument_ == "-mdiv";
    } else if (argument_ == "-v") {
      options_.verbose = true;
    } else if (is_one_of(argument_, {"-h", "--help"})) {
      options_.shows_help = true;
    } else if (argument_ == "--version") {
      options_.shows_version = true;
    } else if (argument_.starts_with("-flto") || argument_ == "-fno-lto") {
      options_.link_time = argument_ != "-fno-lto";
    } else if (is_one_of(argument_, {"-ffat-lto-objects", "-fno-fat-lto-objects"})) {
      // Objects always hold machine code too.
    } else if (is_for_linker(argument_)) {
      parse_linker_options();
    } else if (argument_ == "-s") {
      options_.link.strips_symbols = true;
    } else {
      // The linker does these anyway.
      return is_one_of(argument_,
                       {"-static", "-pipe", "--gc-sections", "--start-group", "--end-group"});
    }
    return true;
  }

  // An option's value may come in the next -Wl, so all that follow each other are read together.
  void parse_linker_options() {
    std::deque<std::string> words;
    for (;; argument_ = take()) {
      if (argument_ == "-Xlinker") {
        words.push_back(take());
      } else {
        std::istringstream list(argument_.substr(argument_.find(',') + 1));
        for (std::string word; std::getline(list, word, ',');) words.push_back(word);
      }
      if (rest_.empty() || !is_for_linker(rest_.front())) break;
    }
    std::erase(words, "");
    std::deque<std::string> later = std::exchange(rest_, std::move(words));
    while (!rest_.empty()) {
      if (!take_linker_option(rest_, options_.link)) parse_argument();
    }
    rest_ = std::move(later);
  }

  bool parse_value() {
    std::optional<std::string> value;
    const auto is = [&](const std::string& name) { return (value = value_of(name)).has_value(); };
    if (is("-o")) {
      options_.output = value;
    } else if (is("--flags")) {
      options_.link.flags = parse_flag_rule(*value);
    } else if (is("--ram")) {
      options_.link.ram_bytes = parse_ram_size(*value);
    } else if (is("--defsym")) {
      options_.definitions.push_back(*value);
    } else if (is("-u")) {
      options_.link.required.push_back(*value);
    } else if (is("-L")) {
      options_.library_directories.emplace_back(*value);
    } else if (is("-l")) {
      options_.inputs.push_back({*value, InputKind::Library, options_.link.takes_whole_archives});
    } else {
      return false;
    }
    return true;
  }

  bool parse_for_clang() {
    for (const std::string name : {"-I", "-D", "-U", "-include", "-imacros", "-isystem", "-iquote",
                                   "-idirafter", "-MF", "-MT", "-MQ", "-mllvm", "-Xclang"}) {
      const auto value = value_of(name);
      if (!value) continue;
      if (name == "-I") options_.include_directories.emplace_back(*value);
      options_.clang_arguments.insert(options_.clang_arguments.end(), {name, *value});
      return true;
    }
    // clang's driver refuses code models on this target, though its code generator has them.
    if (argument_.starts_with("-mcmodel=")) options_.clang_arguments.emplace_back("-Xclang");
    if (is_one_of(argument_, {"-M", "-MM"})) options_.stage = Stage::Preprocess;
    for (const char* prefix :
         {"-W", "-f", "-m", "-M", "-std=", "--std=", "-pedantic", "-w", "-ansi", "-P", "-dM"}) {
      if (!argument_.starts_with(prefix)) continue;
      options_.clang_arguments.push_back(argument_);
      return true;
    }
    return false;
  }

  std::deque<std::string> rest_;
  std::string argument_;
  CompileOptions options_;
};

}  // namespace

CompileOptions parse_compile_options(const std::vector<std::string>& arguments) {
  return OptionParser(arguments).parse();
}

}  // namespace weft::toolchain
