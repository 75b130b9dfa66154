// --wave: a VCD file, or the FST file that GTKWave's vcd2fst makes of it, and a view beside it.
#include <algorithm>
#include <numeric>

#include "tb/harness/recordings/recorder.hpp"
#include "tb/harness/waves/gtkwave_view.hpp"
#include "tb/harness/waves/node_waves.hpp"
#include "tb/harness/waves/thread_waves.hpp"
#include "tools/support/error.hpp"
#include "tools/support/process.hpp"

namespace weft::harness {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& file) {
  std::string extension = file.extension();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char c) { return std::tolower(c); });
  return extension;
}

Picoseconds time_step(const system::System& system) {
  Picoseconds step = 0;
  for (const system::Node& node : system.nodes) {
    step = std::gcd(std::gcd(step, node.phase), std::gcd(node.period, node.period / 2));
  }
  return step;
}

std::vector<unsigned> chosen_nodes(const Simulation& simulation) {
  const std::vector<unsigned>& named = simulation.options().wave.nodes;
  const size_t count = simulation.system().nodes.size();
  for (const unsigned node : named) {
    if (node >= count) support::fail("--wave-nodes: the system has no node {}", node);
  }
  std::vector<unsigned> nodes;
  for (unsigned node = 0; node < count; ++node) {
    if (named.empty() || std::ranges::count(named, node) != 0) nodes.push_back(node);
  }
  return nodes;
}

class FstConverter {
 public:
  explicit FstConverter(const fs::path& destination) : fst_(destination) { run({"--help"}); }

  fs::path vcd_file() const { return scratch_.path() / "waves.vcd"; }

  void convert() {
    const auto result =
        run({"--zlibpack", "--vcdname", vcd_file(), "--fstname", fs::absolute(fst_.path())});
    if (result.status != 0) support::fail("vcd2fst failed: {}{}", result.output, result.errors);
    fst_.commit();
  }

 private:
  static support::ProcessResult run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "vcd2fst");
    try {
      return support::run_process(arguments,
                                  {.input = "", .capture_output = true, .capture_errors = true});
    } catch (const support::Error& error) {
      support::fail("{}; it comes with GTKWave, and a .vcd file needs none", error.what());
    }
  }

  support::PendingFile fst_;
  support::TemporaryDirectory scratch_;
};

class Waves final : public Recorder {
 public:
  explicit Waves(Simulation& simulation)
      : simulation_(simulation),
        options_(simulation.options().wave),
        nodes_(chosen_nodes(simulation)),
        converter_(converter_for(options_.file)),
        vcd_(converter_ ? converter_->vcd_file() : fs::path(options_.file),
             simulation.system().nodes.size(), time_step(simulation.system()),
             time_of(first_node(), options_.from), time_of(first_node(), options_.to)) {
    if (options_.to <= options_.from) support::fail("--wave-to must come after --wave-from");
    for (const unsigned node : nodes_) {
      simulation.engine().attach(node, probes_.emplace_back(simulation, node, vcd_.lane(node)));
      if (!options_.shows("threads")) continue;
      for (unsigned core = simulation.first_core_of(node);
           core < simulation.first_core_of(node + 1); ++core) {
        simulation.observe(core, threads_.emplace_back(simulation, core, vcd_.lane(node)));
      }
    }
    vcd_.write_header();
  }

  void flush() override { vcd_.write_before(simulation_.now()); }

  void finish() override {
    vcd_.finish(simulation_.now());
    if (converter_) converter_->convert();
    const auto busy = threads_.empty() ? std::nullopt : threads_.front().first_cycle_of_program();
    const uint64_t start = busy > options_.from && busy < options_.to ? *busy : options_.from;
    support::write_file(fs::path(options_.file).replace_extension(".gtkw"),
                        gtkwave_view(options_.file, vcd_, nodes_, time_of(first_node(), start),
                                     first_node().period));
  }

 private:
  static std::unique_ptr<FstConverter> converter_for(const fs::path& file) {
    if (extension_of(file) == ".fst") return std::make_unique<FstConverter>(file);
    if (extension_of(file) != ".vcd") {
      support::fail("--wave {}: the name must end in .fst or .vcd", file.string());
    }
    return nullptr;
  }

  const system::Node& first_node() const { return simulation_.system().nodes.front(); }

  const Simulation& simulation_;
  const WaveOptions& options_;
  std::vector<unsigned> nodes_;
  std::unique_ptr<FstConverter> converter_;
  Vcd vcd_;
  std::deque<NodeWaves> probes_;
  std::deque<ThreadWaves> threads_;
};

}  // namespace

std::unique_ptr<Recorder> record_waves(Simulation& simulation) {
  return std::make_unique<Waves>(simulation);
}

}  // namespace weft::harness
