#include "tb/fit/fit.hpp"

#include <fmt/core.h>

#include "tb/fit/sizing.hpp"
#include "tb/fit/trial.hpp"
#include "tools/support/error.hpp"
#include "tools/support/interrupt.hpp"
#include "tools/support/output_file.hpp"
#include "tools/system/rewrite.hpp"
#include "tools/xe/executable.hpp"

namespace weft::fit {
namespace {

// A timed thread takes 7 cycles where a burst thread takes 1, and 9 times as long to divide. A run
// that is slower still has hung.
constexpr uint64_t kMostSlowdown = 16;
constexpr uint64_t kSpareCycles = 100'000;

constexpr std::string_view kSameOutput = "ended as before, and wrote the same";
constexpr std::string_view kOtherOutput =
    "ended as before, but wrote something else, as it would if it printed the time";

// The binary decides which of these stay.
system::System with_every_unit(system::System system) {
  for (system::Node& node : system.nodes) {
    system::Hardware& hardware = node.hardware;
    hardware.divider = hardware.crc = hardware.fpu = hardware.memory_server = true;
  }
  return system;
}

// Each gives a node back what a program can depend on without showing it, and returns whether that
// changed anything. They are tried in this order.
bool restore_speed(SizedNode& node, const system::Hardware& old) {
  if (node.hardware.burst == old.burst) return false;
  node.hardware.burst = true;
  node.reasons["burst"] = "not from the binary: the run differs if `main` is a timed thread";
  return true;
}

bool restore_room(SizedNode& node, const system::Hardware& old) {
  const system::Hardware before = node.hardware;
  node.hardware.ram_bytes = old.ram_bytes;
  node.hardware.processor_links = old.processor_links;
  node.hardware.links = old.links;
  node.hardware.has_switch = old.has_switch;
  for (const char* key : {"ram_kb", "processor_links", "links", "switch"}) {
    node.reasons[key] = "as it was, because the run differs with less";
  }
  return node.hardware != before;
}

class Fitter {
 public:
  Fitter(harness::Options options, const std::filesystem::path& output)
      : options_(std::move(options)),
        source_(system::find_source(options_.system)),
        given_(system::load(source_)),
        output_(output) {}

  void fit() {
    if (!given_.faults.empty()) {
      support::fail("weft fit: {} has a [[fault]], which the model cannot run", options_.system);
    }
    measure();
    Outcome outcome = try_nodes();
    for (const auto restore : {restore_speed, restore_room}) {
      if (outcome.ends_as(first_) && outcome.writes_as(first_)) break;
      bool has_changed = false;
      for (size_t i = 0; i < nodes_.size(); ++i) {
        has_changed |= restore(nodes_[i], given_.nodes[i].hardware);
      }
      if (has_changed) outcome = try_nodes();
    }
    if (!outcome.ends_as(first_)) {
      support::fail(
          "{}weft fit: with only the resources that it used, the program ends with status {} and "
          "not {}; it may depend on how many there are",
          outcome.failure, outcome.status, first_.status);
    }
    write(outcome.writes_as(first_) ? kSameOutput : kOtherOutput, outcome.cycles);
  }

 private:
  void measure() {
    Trial trial(options_, with_every_unit(given_), nullptr);
    harness::Simulation& simulation = trial.simulation();
    std::deque<PeakUse> peaks;
    for (unsigned core = 0; core < simulation.cores().size(); ++core) {
      simulation.observe(core, peaks.emplace_back(simulation, core));
    }
    first_ = trial.run();
    if (!first_.failure.empty()) {
      support::fail("{}weft fit: the program fails on {}", first_.failure, options_.system);
    }
    nodes_ = size_nodes(simulation, peaks, given_);
    if (first_.kind != harness::Ending::Kind::kCycleLimit) {
      options_.max_cycles = kMostSlowdown * first_.cycles + kSpareCycles;
    }
  }

  // What runs is read back from the very text that will be written.
  Outcome try_nodes() const {
    return Trial(options_, system::parse(text(), output_.name()), &first_).run();
  }

  std::string text() const {
    system::System changed = given_;
    std::vector<std::string> keys;
    for (const SizedNode& node : nodes_) {
      changed.nodes[keys.size()].hardware = node.hardware;
      keys.push_back(keys_of(node));
    }
    return system::rewrite(source_, changed, keys, output_.name());
  }

  void write(std::string_view verdict, uint64_t cycles) {
    output_.write(fmt::format("# Written by `weft fit`. On this system the program {}.\n{}",
                              verdict, text()));
    output_.commit();
    support::write_to_standard_error(
        fmt::format("weft fit: on {} the program {} ({} cycles; it took {})\n",
                    output_.name().string(), verdict, cycles, first_.cycles));
  }

  harness::Options options_;
  system::Source source_;
  system::System given_;
  support::OutputFile output_;
  Outcome first_;
  std::vector<SizedNode> nodes_;
};

}  // namespace

void fit(harness::Options options, const std::filesystem::path& output) {
  if (xe::is_xe_file(options.program)) {
    support::fail("weft fit: {} is an .xe file, which names its own nodes", options.program);
  }
  options.engine = harness::EngineKind::kModel;
  support::catch_interrupts();
  Fitter(std::move(options), output).fit();
}

}  // namespace weft::fit
