#include "tools/toolchain/driver/compile.hpp"

#include <elf.h>

#include <algorithm>
#include <cstdio>
#include <fstream>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/support/output_file.hpp"
#include "tools/toolchain/assembler/assembler.hpp"
#include "tools/toolchain/driver/link_time.hpp"
#include "tools/toolchain/object/object_file.hpp"
#include "tools/toolchain/optimizer/optimizer.hpp"

namespace weft::toolchain {
namespace fs = std::filesystem;
namespace {

fs::path target_directory() { return support::install_prefix() / "share/weft/target"; }

bool is_source(const Input& input) { return input.kind < InputKind::Binary; }

// Anything but what an earlier build would have left, which is not worth another run of clang.
bool could_be_a_header(const fs::path& output) {
  std::error_code missing;
  if (!fs::is_regular_file(output, missing)) return false;
  if (output.extension() == ".s" || output.extension() == ".d") return false;
  return std::ifstream(output).get() != ELFMAG0;
}

// Each is named by a line such as `# 1 "a.h" 1`, with C's escapes.
void note_included_files(const std::string& preprocessed) {
  constexpr std::string_view kMarker = "\n# 1 \"";
  for (size_t at = 0; (at = preprocessed.find(kMarker, at)) != std::string::npos;) {
    std::string name;
    for (at += kMarker.size(); at < preprocessed.size() && preprocessed[at] != '"'; ++at) {
      const bool is_octal = preprocessed[at] == '\\' && std::isdigit(preprocessed[++at]) != 0;
      name += is_octal ? static_cast<char>(std::stoi(preprocessed.substr(at, 3), nullptr, 8))
                       : preprocessed[at];
      at += is_octal ? 2 : 0;
    }
    support::note_input(name);
  }
}

// With these, the preprocessor writes no file, and its text names all that it includes.
CompileOptions only_preprocessing(CompileOptions options) {
  std::vector<std::string> kept{"-w"};
  const std::vector<std::string>& all = options.clang_arguments;
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i] == "-MF" || all[i] == "-MT" || all[i] == "-MQ") {
      ++i;
    } else if (!all[i].starts_with("-M") && all[i] != "-P" && all[i] != "-dM") {
      kept.push_back(all[i]);
    }
  }
  options.clang_arguments = std::move(kept);
  return options;
}

class Driver {
 public:
  explicit Driver(CompileOptions options) : options_(std::move(options)) {}

  void run() {
    if (options_.inputs.empty()) support::fail("no input files (see `weft cc --help`)");
    protect_inputs();
    if (options_.stage == Stage::Link) return link_program();
    if (options_.output && options_.inputs.size() > 1) {
      support::fail("-o cannot name one file for the results of several inputs");
    }
    for (const Input& input : options_.inputs) {
      if (!is_source(input)) support::fail("{}: there is nothing to do but link it", input.name);
      write_output(output_of(input), options_.stage == Stage::Assemble
                                         ? serialize_object(compile(input))
                                         : translate(input));
    }
  }

 private:
  // clang reads the sources and their headers, and writes the file of -MF, all by itself.
  void protect_inputs() const {
    for (const Input& input : options_.inputs) {
      if (input.kind <= InputKind::Binary) support::note_input(input.name);
    }
    std::string dependency_file;
    const std::vector<std::string>& arguments = options_.clang_arguments;
    for (size_t i = 1; i < arguments.size(); ++i) {
      if (arguments[i - 1] == "-MF") dependency_file = arguments[i];
    }
    if (!dependency_file.empty() && dependency_file != "-") {
      const support::OutputFile claimed(dependency_file);
    }
    // With -MG, headers may be missing.
    if (has_clang_argument("-MG")) return;
    if (could_be_a_header(options_.output.value_or("")) || could_be_a_header(dependency_file) ||
        could_be_a_header(options_.link.map_file)) {
      note_headers();
    }
  }

  void note_headers() const {
    const CompileOptions options = only_preprocessing(options_);
    for (const Input& input : options_.inputs) {
      if (input.kind > InputKind::PreprocessedAssembly) continue;
      support::read_file(input.name);  // for the usual message if it cannot be read
      note_included_files(Clang(options).preprocess(input, system_header_arguments()));
    }
  }

  std::string output_of(const Input& input) const {
    if (options_.output) return *options_.output;
    if (options_.stage == Stage::Link) return options_.link.output_name;
    if (options_.stage == Stage::Preprocess) return "-";
    return fs::path(input.name).stem() += options_.stage == Stage::Compile ? ".s" : ".o";
  }

  void write_output(const std::string& path, const std::string& contents) const {
    if (path == "-") return fmt::print("{}", contents);
    support::write_file(path, contents);
  }

  bool has_clang_argument(std::string_view argument) const {
    return std::count(options_.clang_arguments.begin(), options_.clang_arguments.end(), argument) !=
           0;
  }

  std::vector<std::string> system_header_arguments() const {
    if (!options_.standard_includes) return {};
    return {"-isystem", target_directory() / "include"};
  }

  std::vector<std::string> header_arguments(const Input& input) const {
    std::vector<std::string> arguments = system_header_arguments();
    const auto add = [&](const char* name, const std::string& value) {
      arguments.insert(arguments.end(), {name, value});
    };
    // clang would take the names in a dependency file from its own output, which is a pipe.
    if (has_clang_argument("-MD") || has_clang_argument("-MMD")) {
      const fs::path output = output_of(input);
      if (!has_clang_argument("-MF")) add("-MF", fs::path(output).replace_extension(".d"));
      if (!has_clang_argument("-MT") && !has_clang_argument("-MQ")) add("-MQ", output);
    }
    return arguments;
  }

  // The assembly text of a source, or with -E its preprocessed text.
  std::string translate(const Input& input) const {
    if (input.kind == InputKind::Assembly) return optimized(support::read_text(input.name));
    if (input.kind == InputKind::PreprocessedAssembly || options_.stage == Stage::Preprocess) {
      support::read_file(input.name);
      return clang_.preprocess(input, header_arguments(input));
    }
    return optimized(clang_.generate_code(ir_of(input), input.name));
  }

  std::string ir_of(const Input& input) const {
    support::read_file(input.name);  // for the same message as any other unreadable input gets
    return clang_.optimized_ir(input, header_arguments(input));
  }

  std::string optimized(const std::string& assembly) const {
    return options_.schedules ? optimize_assembly(assembly) : assembly;
  }

  AssemblerOptions assembler_options(const fs::path& source, bool is_compiled) const {
    AssemblerOptions options{is_compiled, options_.debug, {source.parent_path(), ""}};
    options.include_directories.insert(options.include_directories.end(),
                                       options_.include_directories.begin(),
                                       options_.include_directories.end());
    return options;
  }

  Object compile_ir(const std::string& ir, const std::string& name) const {
    AssemblerOptions options = assembler_options(name, true);
    options.keeps_lines |= ir.find("emissionKind: FullDebug") != std::string::npos;
    return assemble(optimized(clang_.generate_code(ir, name)), name, options);
  }

  Object compile(const Input& input) const {
    if (input.kind > InputKind::Cxx) {
      return assemble(translate(input), input.name, assembler_options(input.name, false));
    }
    const std::string ir = ir_of(input);
    Object object = compile_ir(ir, input.name);
    if (options_.link_time) attach_ir(object, ir);
    return object;
  }

  // Nothing for the libraries that are part of the runtime.
  std::optional<fs::path> find_library(const std::string& name) const {
    for (const fs::path& directory : options_.library_directories) {
      if (fs::path path = directory / ("lib" + name + ".a"); fs::exists(path)) return path;
    }
    if (name == "c" || name == "m" || name == "weft") return std::nullopt;
    support::fail("cannot find lib{}.a in any directory given by -L", name);
  }

  static Object define(const std::string& definition) {
    const std::string name = definition.substr(0, definition.find('='));
    if (name == definition || definition.find_first_of(";\n") != std::string::npos) {
      support::fail("--defsym takes NAME=VALUE, not '{}'", definition);
    }
    return assemble(fmt::format(".globl {}; {}", name, definition), "--defsym");
  }

  void link_program() {
    LinkInputs inputs;
    const auto add_file = [&](const fs::path& path, bool is_whole = false) {
      if (is_whole) return inputs.add_whole_file(support::read_file(path), path);
      inputs.add_file(support::read_file(path), path);
    };
    const fs::path libraries = target_directory() / "lib";
    if (options_.start_files) add_file(libraries / "crt0.o");
    for (const Input& input : options_.inputs) {
      if (is_source(input)) {
        inputs.objects.push_back(compile(input));
      } else if (input.kind == InputKind::Binary) {
        add_file(input.name, input.is_whole);
      } else if (const auto library = find_library(input.name)) {
        add_file(*library, input.is_whole);
      }
    }
    for (const std::string& text : options_.definitions) inputs.objects.push_back(define(text));
    const auto add_runtime = [&](const fs::path& path) {
      if (options_.standard_libraries) inputs.add_file(support::read_file(path), path, true);
    };
    // Its members stand in for those of the same names, as the first to offer a symbol is taken.
    if (options_.hard_float) add_runtime(libraries / "libweft-fpu.a");
    add_runtime(libraries / "libweft.a");
    options_.link.output_name = output_of({});
    if (options_.link_time) {
      optimize_whole_program(inputs, options_.link, clang_, [&](const std::string& ir) {
        return compile_ir(ir, options_.link.output_name);
      });
    }
    LinkReports reports;
    Image image;
    try {
      image = link(std::move(inputs), options_.link, &reports);
    } catch (const support::Error&) {
      write_reports(reports);
      throw;
    }
    image.information.erase(kIrSection);
    write_output(output_of({}), serialize_image(image));
    write_reports(reports);
  }

  void write_reports(const LinkReports& reports) const {
    fmt::print(stderr, "{}", reports.dropped);
    write_output("-", reports.usage);
    if (!reports.map.empty()) write_output(options_.link.map_file, reports.map);
  }

  CompileOptions options_;
  Clang clang_{options_};
};

}  // namespace

int run_cc(const std::vector<std::string>& arguments) {
  CompileOptions options = parse_compile_options(arguments);
  if (options.shows_help || options.shows_version) {
    fmt::print("{}", options.shows_help ? kCompileHelp : "weft " WEFT_VERSION "\n");
    return 0;
  }
  try {
    Driver(std::move(options)).run();
    return 0;
  } catch (const CompilerFailed&) {
    return 1;
  }
}

Image assemble_program(std::string_view assembly, FlagRule flags) {
  LinkInputs inputs;
  inputs.objects.push_back(assemble(assembly, "program.s"));
  return link(std::move(inputs), {.flags = flags});
}

}  // namespace weft::toolchain
