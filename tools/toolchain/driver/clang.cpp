#include "tools/toolchain/driver/clang.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/support/process.hpp"
#include "tools/toolchain/ir/notes.hpp"
#include "tools/toolchain/ir/steps.hpp"

namespace weft::toolchain {
namespace {

using Words = std::vector<std::string>;

// Few people use LLVM's XCore target, and its faults differ from one version to the next.
constexpr std::array kTestedVersions{19, 22};

// The IR itself says that it is for the floating-point unit, so that it still is after merging.
constexpr std::string_view kHardFloatMark = "\n!weft.hard_float = !{}\n";

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

bool is_on_path(const std::string& program) {
  const char* path = std::getenv("PATH");
  std::istringstream directories(path != nullptr ? path : "");
  for (std::string directory; std::getline(directories, directory, ':');) {
    if (access((std::filesystem::path(directory) / program).c_str(), X_OK) == 0) return true;
  }
  return false;
}

std::string find_clang() {
  if (const char* chosen = std::getenv("WEFT_CLANG"); chosen != nullptr && *chosen != '\0') {
    return chosen;
  }
  for (const int version : kTestedVersions) {
    if (std::string name = fmt::format("clang-{}", version); is_on_path(name)) return name;
  }
  if (is_on_path("clang")) return "clang";
  support::fail("cannot find clang: install clang {}, or set WEFT_CLANG to its path",
                fmt::join(kTestedVersions, " or "));
}

// `text` is what clang says of itself, as in "Debian clang version 19.1.7".
void check_version(std::string_view text) {
  constexpr std::string_view kBefore = "clang version ";
  const size_t found = text.rfind(kBefore);
  const std::string_view rest = found == text.npos ? "" : text.substr(found + kBefore.size());
  const std::string_view version = rest.substr(0, rest.find_first_not_of("0123456789."));
  for (const int tested : kTestedVersions) {
    if (version.starts_with(fmt::format("{}.", tested))) return;
  }
  support::fail(
      "{} is {}, which Weft has not been tested with and which may give wrong code: install "
      "clang {}, or set WEFT_CLANG to its path",
      find_clang(), version.empty() ? "a compiler" : fmt::format("clang {}", version),
      fmt::join(kTestedVersions, " or "));
}

// The IR names its compiler, which saves starting clang once more to ask.
void check_author(std::string_view ir) {
  constexpr std::string_view kList = "\n!llvm.ident = !{";
  const size_t list = ir.find(kList);
  if (list == ir.npos) return check_version("");
  const std::string entry = fmt::format("\n{} = ", bracketed(ir, list + kList.size() - 1));
  const std::string_view rest = ir.substr(std::min(ir.find(entry, list), ir.size() - 1) + 1);
  check_version(rest.substr(0, rest.find('\n')));
}

// clang refuses these by default, though much embedded C has them. They stay warnings.
Words tolerated_faults() {
  Words arguments;
  for (const std::string fault :
       {"implicit-function-declaration", "implicit-int", "int-conversion",
        "incompatible-pointer-types", "incompatible-function-pointer-types"}) {
    arguments.push_back("-Wno-error=" + fault);
  }
  return arguments;
}

bool has_computed_jumps(std::string_view ir) { return ir.find("blockaddress(") != ir.npos; }

// LLVM has no model of this target's costs, and its defaults suit other processors.
Words tuning_for(const std::string& level) {
  if (level == "-O0" || level == "-Og") return {};
  // XS1 has no conditional move, so a `select` becomes a branch again, after both sides have run.
  Words settings{"-phi-node-folding-threshold=0", "-two-entry-phi-node-folding-threshold=0"};
  if (level != "-Os" && level != "-Oz" && level != "-O1") {
    settings =
        settings +
        Words{// Copies go on the edges that need them, and not before a branch.
              "-phi-elim-split-all-critical-edges",
              // A state machine jumps straight to its next state: a table jump ends a burst.
              "-enable-dfa-jump-thread",
              // Saving registers and returning cost up to 23 cycles, so more is inlined into loops.
              "-locally-hot-callsite-threshold=500", "-hot-callsite-rel-freq=8",
              // Predicted branches cost little, and RAM is small.
              "-unroll-max-percent-threshold-boost=100"};
  }
  Words arguments;
  for (const std::string& setting : settings)
    arguments.insert(arguments.end(), {"-mllvm", setting});
  return arguments;
}

}  // namespace

std::string Clang::run(const Words& arguments, const std::optional<std::string>& input) const {
  const Words command = Words{find_clang(), "--target=xcore",      "-fno-crash-diagnostics",  "-o",
                              "-",          options_.optimization, "-fno-discard-value-names"} +
                        arguments;
  if (options_.verbose) fmt::print(stderr, "{}\n", fmt::join(command, " "));
  support::ProcessResult result =
      support::run_process(command, {.input = input, .capture_output = true});
  if (result.status == 0) return std::move(result.output);
  check_version(support::run_process({command[0], "--version"}, {.capture_output = true}).output);
  throw CompilerFailed{};
}

Words Clang::source_arguments(const Input& source, const Words& arguments) const {
  // XMOS's attribute only guides stack sizing. Every atomic operation is a call: that is no news.
  Words own{"-nostdlibinc", "-D__weft__", "-Dfptrgroup(group)=", "-Wno-atomic-alignment",
            "-Wno-sync-alignment"};
  // Weft has no fused multiply-add, so contraction would only add negations, and let the compiler
  // round what it works out beforehand differently from what the program works out.
  own = own + Words{"-Xclang", "-ffp-contract=off"};
  if (options_.hard_float) own.emplace_back("-D__weft_hard_float__");
  if (source.kind == InputKind::Cxx) {
    own = own + Words{"-std=gnu++14", "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics",
                      "-fno-use-cxa-atexit"};
  }
  if (std::ranges::count(options_.clang_arguments, "-Werror") == 0) own = own + tolerated_faults();
  // A name that starts with @ would be read as a list of arguments.
  return own + options_.clang_arguments + arguments +
         Words{source.name.starts_with('@') ? "./" + source.name : source.name};
}

// What is only for the preprocessor or the parser has no effect on IR. Some -g option
// must be there for the assembly to name files as the IR does.
Words Clang::ir_arguments() const {
  return Words{"-g1"} + tuning_for(options_.optimization) + options_.clang_arguments +
         Words{"-Qunused-arguments", "-x", "ir", "-"};
}

std::string Clang::preprocess(const Input& source, const Words& arguments) const {
  return run(Words{"-E"} + source_arguments(source, arguments));
}

std::string Clang::optimized_ir(const Input& source, const Words& arguments) const {
  Words command = Words{"-S", "-emit-llvm"} + tuning_for(options_.optimization);
  // Even without -g, so that the assembler's and the linker's errors can name a line.
  if (!options_.debug && options_.stage > Stage::Compile) command.push_back("-gline-tables-only");
  command = command + source_arguments(source, arguments) + Words{"-fident"};
  std::string ir = run(command);
  if (ir.empty()) return ir;  // as with -fsyntax-only
  check_author(ir);
  if (has_computed_jumps(ir) || has_timing_marks(ir) || has_event_waits(IrModule(ir))) {
    IrModule module(run(command + Words{"-w", "-Xclang", "-disable-llvm-passes"}));
    disguise_event_waits(module);
    lighten_timing_marks(module);
    ir = optimize(module.print());
  }
  if (options_.hard_float) ir += kHardFloatMark;
  return ir;
}

// clang links in only bitcode, and only from files.
std::string Clang::merge(const Words& modules) const {
  const Words unchanged = ir_arguments() + Words{"-emit-llvm", "-Xclang", "-disable-llvm-passes"};
  const support::TemporaryDirectory directory;
  Words command = Words{"-S"} + unchanged;
  for (size_t i = 1; i < modules.size(); ++i) {
    const std::string path = directory.path() / fmt::format("{}.bc", i);
    run(unchanged + Words{"-c", "-o", path}, modules[i]);
    command = command + Words{"-Xclang", "-mlink-bitcode-file", "-Xclang", path};
  }
  return modules.size() == 1 ? modules.front() : run(command, modules.front());
}

std::string Clang::optimize(const std::string& ir) const {
  Words command = Words{"-S", "-emit-llvm"} + ir_arguments();
  // Threading a state machine may copy a block that such a jump reaches by its address.
  if (has_computed_jumps(ir)) command = command + Words{"-mllvm", "-enable-dfa-jump-thread=false"};
  return run(command, ir);
}

std::string Clang::generate_code(const std::string& ir, const std::string& name) const {
  Words command = ir_arguments() + Words{"-S", "-fverbose-asm", "-Xclang", "-disable-llvm-passes"};
  IrModule module(ir);
  align_locals(module);
  index_unsized_thread_locals(module);
  pass_memory_operands_in_registers(module);
  if (options_.hard_float || ir.find(kHardFloatMark) != ir.npos) use_floating_point_unit(module);
  // Loop strength reduction is the one part of the code generator that would split their edges.
  if (restore_event_waits(module)) command = command + Words{"-mllvm", "-disable-lsr"};
  std::string notes;
  if (options_.optimization != "-O0" && options_.optimization != "-Og") {
    widen_comparisons(module);
    if (options_.optimization != "-Os" && options_.optimization != "-Oz")
      free_registers_for_float_loops(module);
    fence_volatile_accesses(module);
    notes = optimizer_notes(module);
  }
  try {
    return notes + run(command, module.print());
  } catch (const CompilerFailed&) {
    support::fail("{}: clang could not generate code for this", name);
  }
}

}  // namespace weft::toolchain
