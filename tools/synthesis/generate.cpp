#include <fmt/format.h>

#include "tools/support/files.hpp"
#include "tools/support/output_file.hpp"
#include "tools/synthesis/commands.hpp"
#include "tools/synthesis/ram_image.hpp"
#include "tools/synthesis/workshop.hpp"

namespace weft::synthesis {
namespace {

// Registers and memories start at 0, as on an FPGA, so that a simulator with four states sees no X.
// For the same reason a read past the end of a vector or a memory gives 0.
// Nothing is mapped: memories stay arrays, and multipliers stay `*`.
constexpr std::string_view kConversion = R"(proc
tribuf
opt_expr
opt_clean
opt_reduce
opt_merge
opt_muxtree
opt_dff
wreduce
opt_clean
memory_collect
memory_memx t:$mem_v2 {}
chtype -map $shiftx $shift
memory_dff
bwmuxmap
bmuxmap
demuxmap
opt_expr -fine
opt_clean -purge
splitnets -driver
setundef -zero -undriven -init -params
opt_clean -purge
setattr -unset src -unset hdlname -unset unused_bits
setattr -mod -unset src -unset hdlname -unset top
write_verilog weft_system.v
)";

// Yosys's way of writing Verilog is correct, but Verilator remarks on it.
constexpr std::string_view kHeader = R"(// Written by `weft generate`. Do not edit.
// Hold rst_ni low for 4 cycles or more. The program's timers expect clk_i at {:.6g} MHz.

// verilator lint_save
// verilator lint_off CASEINCOMPLETE
// verilator lint_off CASEOVERLAP
// verilator lint_off CMPCONST
// verilator lint_off DECLFILENAME
// verilator lint_off TIMESCALEMOD
// verilator lint_off UNOPTFLAT
// verilator lint_off UNSIGNED
// verilator lint_off UNUSED
// verilator lint_off WIDTH

)";

// Only a memory whose size is no power of two has addresses past its end. The others are left as
// they are, since the guard would hide from other tools that a whole word is written at once.
std::string conversion() {
  std::string but_for_full_memories;
  for (unsigned bits = 1; bits < 31; ++bits) {
    but_for_full_memories += fmt::format(" r:SIZE={} %d", 1U << bits);
  }
  return fmt::format(kConversion, but_for_full_memories);
}

}  // namespace

void generate(const Options& options) {
  const system::System system = with_shared_clocks(system::load(options.system));
  const bool runs_ram = has_program(system, options.program);
  const SystemModule module = system_module(system, runs_ram, options.host);

  const support::TemporaryDirectory directory;
  Workshop workshop(directory.path());
  if (runs_ram) {
    for (const RamArray& array : ram_arrays(system, options.program)) {
      workshop.put(array.file, array.hex());
    }
  }
  support::OutputFile output(options.output);
  workshop.run_yosys(workshop.put_sources(module, {}, "weft_system") + conversion());
  output.write(fmt::format(kHeader, 1e6 / system.nodes.front().period));
  output.write(workshop.get("weft_system.v"));
  output.write("// verilator lint_restore\n");
  output.commit();
}

}  // namespace weft::synthesis
