#include <weft/arch.h>

#include "cli/subcommands.hpp"
#include "tools/toolchain/timing/report.hpp"

namespace weft::cli {

void add_timing_command(CLI::App& app, int&) {
  const auto arguments = std::make_shared<toolchain::TimingArguments>();
  CLI::App* command =
      app.add_subcommand("timing", "Bound the cycles that a timed thread takes between two places");
  command->add_option("program", arguments->program, "The ELF file")->required();
  command->add_option("--from", arguments->from, "The first instruction that counts")
      ->type_name("PLACE")
      ->required();
  command->add_option("--to", arguments->to, "The first that does not (default: after the return)")
      ->type_name("PLACE");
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
  command->add_flag("--fixed-slots", arguments->fixed_slots,
                    "The core has FIXED_SLOTS set; --threads is then how many it has");
  command->add_option("--limit", arguments->limit,
                      "Fail if the worst time is more cycles than this");
  command->footer(
      "A PLACE is SYMBOL, SYMBOL+OFFSET, an address, or with -g FILE:LINE.\n\n"
      "Examples:\n"
      "  weft timing app.elf --from filter\n"
      "  weft timing app.elf --from sampled --to sent --bound tap=32 --limit 2000");
  command->callback([arguments] { toolchain::report_timing(*arguments); });
}

}  // namespace weft::cli
