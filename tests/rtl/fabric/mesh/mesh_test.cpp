// The on-chip mesh, from its host port.
#include <Vnrz_mesh.h>
#include <Vparallel_mesh.h>
#include <fmt/core.h>

#include "tests/rtl/fabric/bench.hpp"
#include "tests/support/catch.hpp"
#include "tools/host/booter.hpp"

namespace weft::test {
namespace {

// Each mesh, and the same as a system file would describe it.
struct ParallelMesh {
  using Rtl = Vparallel_mesh;
  static constexpr std::string_view kSystem =
      "format = 1\ngrid = [3]\n[defaults.node]\nlinks = 0\n[defaults.link]\ncode = 'parallel'\n";
};
struct NrzMesh {
  using Rtl = Vnrz_mesh;
  static constexpr std::string_view kSystem =
      "format = 1\ngrid = [2, 2]\n[defaults.node]\nlinks = 2\n[defaults.link]\ncode = '5w'\n";
};

template <typename Rtl>
class Host : public Endpoint {
 public:
  explicit Host(bool boot_from_link) : rtl_(random_power_up()) {
    rtl_.boot_link_i = boot_from_link;
    rtl_.rst_ni = rtl_.host_valid_i = 0;
    for (int i = 0; i < 4; ++i) clock_edge(rtl_);
    rtl_.rst_ni = 1;
  }

  Tokens await_packet() {
    constexpr unsigned kPatience = 20'000;
    for (unsigned i = 0; i < kPatience && (received.empty() || !received.back().is_closer()); ++i) {
      drive({rtl_.host_valid_i, rtl_.host_ready_o, rtl_.host_token_i, rtl_.host_valid_o,
             rtl_.host_ready_i, rtl_.host_token_o},
            rng_, cycle_++);
      clock_edge(rtl_);
    }
    return std::exchange(received, {});
  }

  void check_identifiers(const system::System& system) {
    for (const system::Node& node : system.nodes) {
      const unsigned id = node.straps.node_id;
      send(fmt::format("D00 D{:02X} CC3 CC5 D80 D00 D00 C01", id));
      CHECK(text(await_packet()) == fmt::format("D80 D00 D00 C03 D00 D00 D00 D{:02X} C01", id));
    }
  }

 private:
  Rtl rtl_;
  std::mt19937 rng_{1};
  std::uint64_t cycle_ = 0;
};

TEMPLATE_TEST_CASE("a mesh starts with routes to every node and back", "", ParallelMesh, NrzMesh) {
  Host<typename TestType::Rtl> host(false);
  host.check_identifiers(system::parse(TestType::kSystem, "mesh.toml"));
}

TEMPLATE_TEST_CASE("a mesh is booted by the loader's walk", "", ParallelMesh, NrzMesh) {
  const system::System system = system::parse(TestType::kSystem, "mesh.toml");
  const std::vector<std::uint8_t> image(8);
  host::Booter booter(system, std::vector(system.nodes.size(), image));
  Host<typename TestType::Rtl> host(true);
  while (!booter.done()) {
    while (const auto token = booter.next()) host.send({*token});
    INFO(booter.activity());
    const Tokens reply = host.await_packet();
    REQUIRE(!reply.empty());
    REQUIRE(booter.take(reply));
  }
  host.check_identifiers(system);
}

}  // namespace
}  // namespace weft::test
