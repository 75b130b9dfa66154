#include "cli/subcommands.hpp"
#include "tools/synthesis/commands.hpp"

namespace weft::cli {

void add_synth_command(CLI::App& app, int&) {
  const auto options = std::make_shared<synthesis::Options>();
  const auto last_step = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("synth", "Make a bitstream for a system's board");
  command->add_option("system", options->system, "A board's name, or a TOML file with [board]")
      ->required();
  command->add_option("--program", options->program, "An ELF file to put in RAM")->type_name("ELF");
  command->add_option("-o,--output", options->output, "For weft.bit, report.json and paths.txt")
      ->type_name("DIR")
      ->required();
  command->add_option("--seeds", options->seeds, "Place and route so many times; keep the best")
      ->check(CLI::Range(1, 100))
      ->capture_default_str();
  command->add_option("--placer", options->placer, "Weft's own placer, or one of nextpnr's")
      ->check(CLI::IsMember({"weft", "static", "heap", "sa"}))
      ->capture_default_str();
  command->add_option("--max-luts", options->most_luts, "Fail if the design takes more LUT4s");
  CLI::Option* stop = command->add_option("--stop-after", *last_step, "Go no further than this")
                          ->check(CLI::IsMember({"sources", "checks", "mapping"}));
  command->add_flag("--upload", options->upload, "Send it to the board with openFPGALoader")
      ->excludes(stop);
  command->footer(
      "If only the program has changed since the last run, it takes seconds.\n\n"
      "Example:\n  weft synth ulx3s-25f --program app.elf -o ulx3s");
  command->callback([options, last_step] {
    if (*last_step == "sources") options->last_step = synthesis::Step::kSources;
    if (*last_step == "checks") options->last_step = synthesis::Step::kChecks;
    if (*last_step == "mapping") options->last_step = synthesis::Step::kMapping;
    synthesis::synthesize(*options);
  });
}

}  // namespace weft::cli
