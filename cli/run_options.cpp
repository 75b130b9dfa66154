#include "cli/run_options.hpp"

#include <charconv>

namespace weft::cli {
namespace {

using harness::EngineKind;
using harness::Options;

// CLI11 alone would read "-1" as a huge count and "010" as octal.
CLI::Validator whole_number(uint64_t least) {
  return {[least](std::string& text) -> std::string {
            const bool is_hex = text.starts_with("0x");
            const char* last = text.data() + text.size();
            uint64_t value = 0;
            const auto [end, error] =
                std::from_chars(text.data() + (is_hex ? 2 : 0), last, value, is_hex ? 16 : 10);
            if (error != std::errc{} || end != last || value < least) {
              return "`" + text + "` is not a whole number of at least " + std::to_string(least);
            }
            text = std::to_string(value);
            return "";
          },
          ""};
}

template <typename Number>
CLI::Option* add_number(CLI::App& command, const std::string& name, Number& number,
                        const std::string& help, uint64_t least = 0) {
  return command.add_option(name, number, help)->transform(whole_number(least))->type_name("N");
}

}  // namespace

void add_system_option(CLI::App& command, std::string& system) {
  command
      .add_option("--system", system,
                  "single (default), pair-2w, pair-5w, line-N, mesh-WxH, cube-D or a TOML file")
      ->type_name("NAME|FILE");
}

void add_files_option(CLI::App& command, std::string& folder) {
  command.add_option("--files", folder, "The folder in which the program can open files")
      ->type_name("DIR");
}

void add_program_options(CLI::App& command, Options& options) {
  options.arguments = program_arguments();
  command.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  command.add_option("program", options.program, "What each core runs, unless the system says")
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
      ->type_name("ELF|XE");
  add_system_option(command, options.system);
  add_files_option(command, options.files);
  add_number(command, "--max-cycles", options.max_cycles, "Stop at this cycle of node 0");
  command.add_flag("--allow-discards", options.allow_discards,
                   "Only count packets that have nowhere to go");
  command.add_flag("--allow-reordering", options.allow_reordering,
                   "Let packets overtake or cut into each other");
}

void add_simulation_options(CLI::App& command, Options& options) {
  add_program_options(command, options);
  command
      .add_option_function<std::string>(
          "--engine",
          [&options](const std::string& name) {
            options.engine = name == "rtl"     ? EngineKind::kRtl
                             : name == "model" ? EngineKind::kModel
                                               : EngineKind::kCheck;
          },
          "The RTL checked against the model (default), or either alone")
      ->check(CLI::IsMember({"check", "rtl", "model"}))
      ->type_name("");
  command
      .add_option_function<std::string>(
          "--boot",
          [&options](const std::string& way) { options.boot_from_links = way == "links"; },
          "Fill RAM directly (default), or boot each node through the links")
      ->check(CLI::IsMember({"ram", "links"}))
      ->type_name("");
  add_number(command, "--seed", options.seed, "Vary power-up state, clock phases and jitter");
  add_number(command, "-j,--jobs", options.jobs, "Host threads (default: all that help)", 1);
  command.add_flag("--simulate-idle", options.simulate_idle, "Skip no cycle of an idle node");
  command
      .add_option("--plant", options.plants,
                  "Spoil a register, store, token, wire, edge or pin, to see the checker stop")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->type_name("KIND@CYCLE[:NODE]");
}

void add_recording_options(CLI::App& command, Options& options) {
  command.option_defaults()->group("Recording");
  const auto add_file = [&](const std::string& name, std::string& file, const std::string& help) {
    return command.add_option(name, file, help)->type_name("FILE");
  };
  add_file("--stats", options.stats_file, "Counts for the system, each thread and link, as JSON");
  add_file("--trace", options.trace_file, "A line for each instruction and token");
  add_file("--timeline", options.timeline_file, "Threads and packets, as JSON for Perfetto");
  add_file("--profile", options.profile_file, "Cycles by thread and function (default: on stderr)")
      ->expected(0, 1)
      ->default_str("-");

  harness::WaveOptions& wave = options.wave;
  auto* file = add_file("--wave", wave.file, "A .fst or .vcd waveform, with a GTKWave view");
  add_number(command, "--wave-from", wave.from, "Its first cycle")->needs(file);
  add_number(command, "--wave-to", wave.to, "The cycle at which it ends")->needs(file);
  const auto as_list = [&](CLI::Option* option) {
    return option->delimiter(',')
        ->allow_extra_args(false)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->needs(file);
  };
  as_list(add_number(command, "--wave-nodes", wave.nodes, "Its nodes (default: all)"))
      ->type_name("N,...");
  as_list(command.add_option("--wave-signals", wave.groups, "Its signals (default: all but rtl)"))
      ->check(CLI::IsMember({"pipeline", "threads", "channels", "links", "pins", "devices", "rtl"}))
      ->type_name("");
  command.option_defaults()->group("Options");
}

}  // namespace weft::cli
