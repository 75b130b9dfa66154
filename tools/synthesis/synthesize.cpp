#include <fmt/format.h>

#include <bit>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/placement/annealer.hpp"
#include "tools/placement/packed_netlist.hpp"
#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/synthesis/board_module.hpp"
#include "tools/synthesis/commands.hpp"
#include "tools/synthesis/ram_image.hpp"
#include "tools/synthesis/workshop.hpp"

namespace weft::synthesis {
namespace {

namespace fs = std::filesystem;

// ecpbram can change only block RAM.
constexpr std::string_view kMapping = R"(delete t:$print
setattr -set ram_style "block" m:*.u_ram.*
script synth/scripts/ecp5.ys gates
read_verilog -lib -specify -overwrite block_ram_timing.v
script synth/scripts/ecp5.ys luts
write_json netlist.json
)";

// The router logs rows such as "Info: 3000 | 204 2795 | 204 796 | 21534| 1.2 3.4|".
std::string routing_progress(const std::string& log) {
  constexpr unsigned kRemainingColumn = 4;
  const size_t routing = log.find("Routing..");
  const size_t last_row = log.rfind("|\n");
  if (routing == std::string::npos) return "nextpnr is placing";
  if (last_row == std::string::npos || last_row < routing) return "nextpnr is routing";
  std::istringstream row(log.substr(log.rfind('\n', last_row)));
  std::string column;
  for (unsigned count = 0; count < kRemainingColumn; ++count) std::getline(row, column, '|');
  const int remaining = std::atoi(column.c_str());
  if (remaining == 0) return "nextpnr is routing";
  return fmt::format("nextpnr is routing, with {} connections to go", remaining);
}

// The number of bits that are 1 in all the block RAMs of a routed design.
std::int64_t ones_in_block_ram(const std::string& configuration) {
  std::istringstream words(configuration);
  std::int64_t ones = 0;
  bool in_ram = false;
  for (std::string word; words >> word;) {
    if (word.starts_with('.')) {
      in_ram = word == ".bram_init" && words >> word;  // Its number comes next.
    } else if (in_ram) {
      ones += std::popcount(std::stoul(word, nullptr, 16));
    }
  }
  return ones;
}

std::int64_t ones_in_arrays(const std::vector<RamArray>& arrays, unsigned bits) {
  std::int64_t ones = 0;
  for (const RamArray& array : arrays) {
    if (array.bits != bits) continue;
    for (const unsigned value : array.values) ones += std::popcount(value & ((1U << bits) - 1));
  }
  return ones;
}

// One file for ecpbram. The spare bits of a narrower array are random, so they match nothing.
std::string as_one_array(const std::vector<RamArray>& arrays) {
  RamArray all;
  for (const RamArray& array : arrays) {
    all.values.insert(all.values.end(), array.values.begin(), array.values.end());
  }
  return all.hex();
}

system::System load_board(const std::string& name) {
  system::System system = with_shared_clocks(system::load(name));
  if (!system.board) {
    support::fail("{}: there is no [board] table; the built-in boards are {}", name,
                  fmt::join(system::builtin_boards(), ", "));
  }
  for (const system::Device& device : system.devices) {
    if (device.kind != "wishbone-ram") continue;
    device.settings.fail("", "a wishbone-ram is only a model; a board needs a verilog device");
  }
  return system;
}

// A core with no program runs one that only waits, so that a program can be put in later. A reset
// then makes it wait to be booted. If only a link can reach the board, it must wait from the start.
bool runs_ram(const system::System& system, const std::string& program) {
  const system::Board& board = *system.board;
  return has_program(system, program) || board.links.empty() || board.shared_reset;
}

class Flow {
 public:
  explicit Flow(const Options& options)
      : options_(options),
        system_(load_board(options.system)),
        part_(part_arguments(*system_.board)),
        inner_(system_module(system_, runs_ram(system_, options.program), HostPort::kTokens)),
        board_(board_module(system_, inner_.top)),
        ram_(ram_arrays(system_, options.program)),
        placeholders_(placeholders(ram_)),
        output_(options.output),
        workshop_(output_ / "weft-work") {}

  void run() {
    require_tools();
    const std::string reading = put_sources();
    const std::string script = reading + std::string(kMapping);
    const std::string sources = workshop_.fingerprint() + script;
    workshop_.put("pins.lpf", board_.constraints);
    workshop_.put("mapping.ys", script);
    if (options_.last_step == Step::kSources) return;

    once("pins", fmt::format("{}{}", fmt::join(part_, " "), board_.constraints),
         [&] { check_pins(); });
    if (options_.last_step == Step::kChecks) {
      workshop_.say("reading the design");
      return workshop_.run_yosys(reading);
    }

    const bool routes = options_.last_step == Step::kBitstream;
    const std::string mapped = once("mapping", sources + find_tool(Tool::kYosys), [&] {
      remove_results();
      map(script);
    });
    if (!routes || options_.most_luts != 0) report_area();
    if (!routes) return;

    const std::string packing = fmt::format("{} {} {} {}", mapped, fmt::join(part_, " "),
                                            board_.constraints, find_tool(Tool::kNextpnr));
    if (options_.placer == "weft") once("packing", packing, [&] { pack_cells(); });
    const std::string placing = packing + options_.placer;
    for (unsigned seed = 1; seed <= options_.seeds; ++seed) {
      once(fmt::format("seed-{}", seed), placing, [&] { route(seed); });
    }
    once("report", fmt::format("{} {}", placing, options_.seeds), [&] { report(); });
    publish("report.json");
    publish("paths.txt");
    write_bitstream();
    if (options_.upload) upload();
  }

 private:
  // Runs a step unless its last complete run had the same inputs. Returns a digest of them.
  std::string once(const std::string& step, const std::string& inputs,
                   const std::function<void()>& action) {
    std::string digest = std::to_string(std::hash<std::string>{}(inputs));
    if (workshop_.get(step + ".done") == digest) return digest;
    fs::remove(workshop_.path(step + ".done"));
    action();
    workshop_.put(step + ".done", digest);
    return digest;
  }

  // Finds out now, and not after a long run, that one is missing.
  void require_tools() const {
    if (options_.last_step == Step::kSources) return;
    for (const Tool tool : {Tool::kYosys, Tool::kPython, Tool::kNextpnr}) find_tool(tool);
    if (options_.last_step != Step::kBitstream) return;
    for (const Tool tool : {Tool::kEcpbram, Tool::kEcppack}) find_tool(tool);
    if (!options_.upload) return;
    find_tool(Tool::kLoader);
    if (system_.board->programmer.empty()) {
      system_.board->part_origin.table.fail("", "--upload needs 'programmer' in [board]");
    }
  }

  // Results of other hardware must not be taken for this run's.
  void remove_results() const {
    for (const char* name : {"weft.bit", "report.json", "paths.txt"}) fs::remove(output_ / name);
  }

  void publish(const std::string& name) const {
    support::write_file(output_ / name, workshop_.get(name));
  }

  std::string put_sources() {
    workshop_.put_installed("synth");
    workshop_.put("weft_board.sv", board_.top.text());
    for (const RamArray& array : placeholders_) workshop_.put(array.file, array.hex());
    return workshop_.put_sources(inner_,
                                 {"synth/rtl/weft_board_support.sv", "synth/vendor/ecp5/EHXPLLL.sv",
                                  "synth/vendor/ecp5/weft_pll.sv", "weft_board.sv"},
                                 "weft_board");
  }

  std::vector<std::string> nextpnr_arguments(const std::vector<std::string>& more) const {
    std::vector<std::string> arguments = part_;
    arguments.insert(arguments.end(), {"--lpf", "pins.lpf", "--quiet"});
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }

  // nextpnr knows the package. It takes seconds over a design that has nothing but the pads.
  void check_pins() {
    workshop_.say("checking the pins");
    nlohmann::json top{{"attributes", {{"top", 1}}}, {"cells", nlohmann::json::object()}};
    unsigned net = 2;  // Yosys's first two are constants.
    for (const verilog::Port& port : board_.top.ports) {
      const char* direction = port.direction == verilog::Direction::kInput ? "input" : "output";
      top["ports"][port.name] = {{"direction", direction}, {"bits", {net}}};
      top["netnames"][port.name] = {{"bits", {net++}}};
    }
    workshop_.put("pins.json", nlohmann::json{{"modules", {{"weft_board", top}}}}.dump());
    const support::ProcessResult result = workshop_.run(
        Tool::kNextpnr, nextpnr_arguments({"--json", "pins.json", "--textcfg", "pins.config"}));
    if (result.status == 0) return;

    const size_t start = result.errors.find("ERROR: ");
    if (start == std::string::npos) support::fail("{}weft: nextpnr failed", result.errors);
    const std::string error = result.errors.substr(start, result.errors.find('\n', start) - start);
    for (const system::Pad& pad : board_.pads) {
      const bool is_named = error.find(fmt::format("pad_{}$", pad.site)) != std::string::npos ||
                            error.find(fmt::format("pad_{}'", pad.site)) != std::string::npos;
      if (!is_named) continue;
      pad.origin.fail(error.find("does not exist") != std::string::npos
                          ? fmt::format("the {} has no I/O pin {}", system_.board->part, pad.site)
                          : fmt::format("nextpnr refuses pin {}: {}", pad.name, error));
    }
    system_.board->part_origin.fail("nextpnr refuses the part or its pins: " + error);
  }

  void map(const std::string& script) {
    workshop_.say("mapping the design to the FPGA's cells");
    workshop_.put("block_ram_timing.v",
                  workshop_.run_or_fail(Tool::kPython, {"synth/scripts/block_ram_timing.py"}));
    workshop_.run_yosys(script);
  }

  // The report is shown even if its verdict is a failure.
  void run_report(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "synth/scripts/report.py");
    const support::ProcessResult result = workshop_.run(Tool::kPython, arguments);
    fmt::print("{}", result.output);
    std::fflush(stdout);
    if (result.status != 0) {
      support::fail("{}", result.errors.substr(0, result.errors.find_last_not_of('\n') + 1));
    }
  }

  void report_area() const {
    std::vector<std::string> arguments{"area", "netlist.json"};
    if (options_.most_luts != 0) arguments.push_back(fmt::format("--limit={}", options_.most_luts));
    run_report(arguments);
  }

  void pack_cells() {
    workshop_.say("packing the cells into slices");
    workshop_.run_or_fail(
        Tool::kNextpnr,
        nextpnr_arguments({"--json", "netlist.json", "--pack-only", "--write", "packed.json",
                           "--sdf", "packed.sdf", "--log", "packing.log"}));
  }

  // Returns nextpnr's arguments for what is left to do.
  std::vector<std::string> place(unsigned seed, const std::string& directory) {
    if (options_.placer != "weft") return {"--json", "netlist.json", "--placer", options_.placer};
    placement::PackedNetlist netlist(workshop_.get("packed.json"), workshop_.get("packed.sdf"));
    if (!netlist.has_one_clock()) {
      workshop_.say("  the design has several clocks or clock edges, so nextpnr places it");
      return {"--json", "netlist.json", "--placer", "static"};
    }
    const placement::Placement placement = anneal(netlist.design(), netlist.die(), seed);
    workshop_.say(fmt::format("  placed for about {:.0f} MHz", 1e6 / placement.picoseconds));
    workshop_.put(directory + "placed.json", netlist.placed(placement.sites));
    // With nothing left to move, nextpnr's placer only checks each site against its own rules.
    return {"--json", directory + "placed.json", "--no-pack", "--placer", "static"};
  }

  void route(unsigned seed) {
    workshop_.say(fmt::format("placing and routing, seed {} of {}", seed, options_.seeds));
    remove_results();
    const std::string directory = fmt::format("seed-{}/", seed);
    fs::remove_all(workshop_.path(directory));
    fs::create_directories(workshop_.path(directory));
    std::vector<std::string> arguments = place(seed, directory);
    arguments.insert(arguments.end(),
                     {"--seed", std::to_string(seed), "--timing-allow-fail", "--textcfg",
                      directory + "routed.config", "--report", directory + "nextpnr.json", "--sdf",
                      directory + "delays.sdf", "--log", directory + "nextpnr.log"});
    workshop_.run_or_fail(Tool::kNextpnr, nextpnr_arguments(arguments),
                          {directory + "nextpnr.log", routing_progress});
  }

  // It leaves the best seed's design as routed.config, if that meets the clock.
  void report() {
    workshop_.say("finding the slowest paths");
    remove_results();
    fs::remove(workshop_.path("report.json"));
    std::vector<std::string> arguments{"routes", "netlist.json",
                                       fmt::format("--mhz={}", board_.mhz)};
    for (unsigned seed = 1; seed <= options_.seeds; ++seed) {
      arguments.insert(arguments.end() - 1, fmt::format("seed-{}", seed));
    }
    try {
      run_report(arguments);
    } catch (const support::Error&) {
      if (!fs::exists(workshop_.path("report.json"))) throw;
      publish("report.json");
      publish("paths.txt");
      throw;
    }
  }

  // ecpbram says nothing if it fails to find an array, so the bits are counted. Synthesis removes
  // the flags from a core that has no use for them.
  void put_in_program() {
    workshop_.put("placeholders.hex", as_one_array(placeholders_));
    workshop_.put("program.hex", as_one_array(ram_));
    workshop_.run_or_fail(Tool::kEcpbram, {"--input", "routed.config", "--from", "placeholders.hex",
                                           "--to", "program.hex", "--output", "program.config"});
    const std::int64_t change = ones_in_block_ram(workshop_.get("program.config")) -
                                ones_in_block_ram(workshop_.get("routed.config"));
    const std::int64_t in_bytes = ones_in_arrays(ram_, 8) - ones_in_arrays(placeholders_, 8);
    const std::int64_t in_flags = ones_in_arrays(ram_, 1) - ones_in_arrays(placeholders_, 1);
    if (change != in_bytes + in_flags && change != in_bytes) {
      support::fail("weft: ecpbram did not find all of the RAM in {}",
                    workshop_.path("routed.config").string());
    }
  }

  void write_bitstream() {
    fs::remove(output_ / "weft.bit");
    const bool has_ram_image = runs_ram(system_, options_.program);
    if (has_program(system_, options_.program)) workshop_.say("putting the program in RAM");
    if (has_ram_image) put_in_program();
    workshop_.run_or_fail(
        Tool::kEcppack,
        {"--compress", has_ram_image ? "program.config" : "routed.config", "weft.bit"});
    publish("weft.bit");
    workshop_.say(fmt::format("wrote {}", (output_ / "weft.bit").string()));
  }

  void upload() const {
    const support::ProcessResult result =
        support::run_process({find_tool(Tool::kLoader), "--board", system_.board->programmer,
                              fs::absolute(output_ / "weft.bit")});
    if (result.status != 0) support::fail("weft: openFPGALoader failed");
  }

  const Options& options_;
  system::System system_;
  std::vector<std::string> part_;
  SystemModule inner_;
  BoardModule board_;
  std::vector<RamArray> ram_;
  std::vector<RamArray> placeholders_;
  fs::path output_;
  Workshop workshop_;
};

}  // namespace

void synthesize(const Options& options) { Flow(options).run(); }

}  // namespace weft::synthesis
