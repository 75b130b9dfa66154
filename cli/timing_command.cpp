#include <weft/arch.h>

#include "cli/run_options.hpp"
#include "tools/system/system.hpp"
#include "tools/toolchain/timing/report.hpp"

namespace weft::cli {
namespace {

// Any core may run the program, so each figure is that of the worst node.
void read_target(const system::System& system, toolchain::TimingTarget& target) {
  target.picoseconds_per_cycle = target.core_threads = 0;
  target.has_burst = false;
  for (const system::Node& node : system.nodes) {
    target.picoseconds_per_cycle = std::max(target.picoseconds_per_cycle, node.period);
    target.core_threads = std::max(target.core_threads, node.hardware.threads);
    target.has_burst |= node.hardware.burst;
  }
}

}  // namespace

void add_timing_command(CLI::App& app, int&) {
  const auto arguments = std::make_shared<toolchain::TimingArguments>();
  const auto system_name = std::make_shared<std::string>(harness::Options{}.system);
  CLI::App* command = app.add_subcommand(
      "timing", "Prove a program's deadlines, or bound the cycles between two places");
  command->add_option("program", arguments->program, "The ELF file")->required();
  add_system_option(*command, *system_name);
  CLI::Option* from =
      command->add_option("--from", arguments->from, "The first instruction that counts")
          ->check([](const std::string& place) { return place.empty() ? "it is empty" : ""; })
          ->type_name("PLACE");
  command->add_option("--to", arguments->to, "The first that does not (default: after the return)")
      ->type_name("PLACE")
      ->needs(from);
  command
      ->add_option("--pace", arguments->pace,
                   "The thread's pace, or 0 for a timed one (default: what the program sets)")
      ->check(CLI::IsMember({0, 2, 4, 8}))
      ->needs(from);
  command
      ->add_option("--bound", arguments->bounds,
                   "How often PLACE runs each time its loop is entered")
      ->type_name("PLACE=[LEAST..]MOST")
      ->allow_extra_args(false);
  command->add_option("--wait", arguments->waits, "The longest pause at PLACE, or at 'all' others")
      ->type_name("PLACE=CYCLES")
      ->allow_extra_args(false);
  command->add_option("--threads", arguments->threads, "How many threads can be runnable at once")
      ->check(CLI::Range(1, WEFT_MAX_THREADS));
  command->add_flag("--fixed-slots", arguments->target.has_fixed_slots,
                    "The core has FIXED_SLOTS set; --threads is then how many it has");
  command
      ->add_option("--limit", arguments->limit, "Fail if the worst time is more cycles than this")
      ->needs(from);
  command->footer(
      "Without --from, it proves the deadlines that the source states with <weft/timing.h>.\n"
      "A PLACE is SYMBOL, SYMBOL+OFFSET, an address, or with -g FILE:LINE.\n\n"
      "Examples:\n"
      "  weft timing app.elf --system board.toml\n"
      "  weft timing app.elf --from filter --pace 2\n"
      "  weft timing app.elf --from sampled --to sent --bound tap=32 --limit 2000");
  command->callback([arguments, system_name] {
    read_target(system::load(*system_name), arguments->target);
    toolchain::report_timing(*arguments);
  });
}

}  // namespace weft::cli
