// The model takes shortcuts while nothing watches a core.
#include "sim/fabric/network.hpp"
#include "tb/random/generator/program.hpp"
#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

constexpr uint64_t kLastCycle = 30'000;

struct Watcher final : model::Observer {
  bool retired(uint64_t /*cycle*/, const model::Retirement& /*retired*/) override { return true; }
};

// Runs to the end in steps, and gives every thread's registers, pc and count of instructions.
std::vector<uint64_t> final_state(const system::System& system, const toolchain::Image& image,
                                  model::Observer* observer, uint64_t step) {
  fabric::Network network(system);
  for (unsigned node = 0; node < system.nodes.size(); ++node) {
    REQUIRE(network.node(node).core(0).write(WEFT_RAM_BASE, image.bytes));
    network.node(node).core(0).attach(observer);
  }
  for (uint64_t cycle = step; cycle <= kLastCycle; cycle += step) {
    // A packet for a random core may find the host.
    while (network.run(cycle) == fabric::Network::Stop::kHost) network.host_receive();
  }
  std::vector<uint64_t> state;
  for (unsigned node = 0; node < system.nodes.size(); ++node) {
    for (unsigned number = 0; number < model::kMaxThreads; ++number) {
      const model::Thread& thread = network.node(node).core(0).thread(number);
      state.insert(state.end(), thread.r.begin(), thread.r.end());
      state.insert(state.end(), {thread.pc, thread.instructions});
    }
  }
  return state;
}

}  // namespace

TEST_CASE("random programs end alike on the model, whether or not they are watched or stopped") {
  const uint64_t seed = GENERATE(range(1, 41));
  CAPTURE(seed);
  system::System system = system::load(seed % 2 == 0 ? "single" : "pair-5w");
  // With a port in use, the model steps through every cycle anyway.
  for (system::Node& node : system.nodes) {
    system::Hardware& hardware = node.hardware;
    hardware.ports_1 = hardware.ports_4 = hardware.ports_8 = hardware.ports_16 = 0;
    hardware.ports_32 = hardware.clock_blocks = 0;
  }
  const random::Plan plan = random::make_plan(seed, system.nodes[0].hardware);
  const toolchain::Image image = random::build_program(plan).image;

  Watcher watcher;
  const std::vector<uint64_t> watched = final_state(system, image, &watcher, kLastCycle);
  CHECK(final_state(system, image, nullptr, kLastCycle) == watched);
  CHECK(final_state(system, image, nullptr, 250) == watched);
}

}  // namespace weft::test
