#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <exception>
#include <string_view>
#include <system_error>

#include "cli/subcommands.hpp"
#include "tools/host/ending.hpp"
#include "tools/support/output_file.hpp"

namespace {

// In the order of `weft --help`.
constexpr std::array kSubcommands{
    weft::cli::add_cc_command,         weft::cli::add_dis_command,
    weft::cli::add_new_command,        weft::cli::add_timing_command,
    weft::cli::add_run_command,        weft::cli::add_debug_command,
    weft::cli::add_fit_command,        weft::cli::add_node_command,
    weft::cli::add_generate_command,   weft::cli::add_synth_command,
    weft::cli::add_load_command,       weft::cli::add_ram_image_command,
    weft::cli::add_boot_image_command, weft::cli::add_topo_command,
    weft::cli::add_link_command,
};

// `weft run` exits with its program's status, so its own failures need one that programs avoid.
int failure_status(std::string_view subcommand) {
  return subcommand == "run" ? weft::host::kStatusBadInput : 1;
}

std::vector<std::string> words_for_program;

// They are kept from the option parser, which would read some as lists. Returns how many are left.
int set_aside_program_arguments(int argc, char** argv) {
  const std::string_view subcommand = argc > 1 ? argv[1] : "";
  constexpr std::array kRunningPrograms{"run", "debug", "fit", "load"};
  if (std::ranges::count(kRunningPrograms, subcommand) == 0) return argc;
  char** const dashes = std::find(argv, argv + argc, std::string_view("--"));
  if (dashes != argv + argc) words_for_program.assign(dashes + 1, argv + argc);
  return static_cast<int>(dashes - argv);
}

int parse_and_run(int argc, char** argv) {
  argc = set_aside_program_arguments(argc, argv);
  CLI::App app{"Compiles, simulates and loads programs for Weft processors.", "weft"};
  app.set_version_flag("--version", fmt::format("weft {}", WEFT_VERSION));
  app.require_subcommand(0, 1);
  app.footer(
      "Examples:\n"
      "  weft cc hello.c -o hello.elf\n"
      "  weft run hello.elf --system pair-5w\n"
      "  weft run --help");
  int exit_status = 0;
  for (const auto add : kSubcommands) add(app, exit_status);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    const auto command = chosen.empty() ? "weft" : "weft " + chosen.front()->get_name();
    throw std::runtime_error(fmt::format("{0}: {1} (see `{0} --help`)", command, error.what()));
  }
  if (app.get_subcommands().empty()) throw std::runtime_error(app.help());
  return exit_status;
}

}  // namespace

const std::vector<std::string>& weft::cli::program_arguments() { return words_for_program; }

int main(int argc, char** argv) {
  try {
    weft::support::protect_files();
    const int status = parse_and_run(argc, argv);
    if (std::fflush(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    }
    return status;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "%s\n", error.what());
    return failure_status(argc > 1 ? argv[1] : "");
  }
}
