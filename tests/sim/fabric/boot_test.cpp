// The boot walk, on the model.
#include <zlib.h>

#include "sim/fabric/network.hpp"
#include "tests/support/catch.hpp"
#include "tools/host/booter.hpp"

namespace weft::fabric {
namespace {

using Bytes = std::vector<std::uint8_t>;

void run_walk(Network& network, host::Booter& booter) {
  protocol::Tokens packet;
  while (!booter.done()) {
    while (const std::optional<Token> token = booter.next()) network.host_send(*token);
    INFO(booter.activity());
    REQUIRE(network.run(UINT32_MAX) == Network::Stop::kHost);
    while (const std::optional<Token> token = network.host_receive()) {
      packet.push_back(*token);
      if (token->is_closer()) REQUIRE(booter.take(std::exchange(packet, {})));
    }
  }
}

TEST_CASE("the CRC of a boot image is zlib's, after four zero bytes") {
  const Bytes image = {0x78, 0x56, 0x34, 0x12, 0xF0, 0xDE, 0xBC, 0x9A};
  const protocol::Tokens message = host::boot_message({}, image);
  CHECK(protocol::read_field(message, 16, 4) == 0xE3209748);

  Bytes covered = {0, 0, 0, 0, 2, 0, 0, 0};
  covered.insert(covered.end(), image.begin(), image.end());
  CHECK(protocol::read_field(message, 16, 4) == crc32(0, covered.data(), covered.size()));
}

TEST_CASE("the walk gives every node its registers and every core its image") {
  const system::System system = GENERATE(
      system::load("single"), system::load("line-9"), system::load("mesh-5x3"),
      system::load("cube-4"),
      system::parse(
          "format = 1\n"
          "node = [{ id = 8 }, { id = 0, cores = 4 }, { id = 12, cores = 3 }]\n"
          "link = [{ nodes = [0, 1], network = 1 }, { nodes = [1, 0], count = 2 },\n"
          "        { nodes = [0, 2], code = 'parallel' }, { nodes = [1, 2], routed = false }]",
          "odd.toml"));
  CAPTURE(system.name);
  std::vector<Bytes> images;
  for (std::uint8_t core = 0; core < system.cores().size(); ++core) {
    images.push_back({0xEC, 0x07, core, 0xA5});  // waiteu, and a mark
  }
  Network network(host::as_after_reset(system));
  host::Booter booter(system, images);
  run_walk(network, booter);

  unsigned index = 0;
  for (const system::CoreLocation& core : system.cores()) {
    Node& node = network.node(core.node);
    Bytes ram(4);
    node.core(core.core).read(WEFT_RAM_BASE, ram);
    CHECK(ram == images[index++]);
    CHECK(node.attached(core.core).running());
    CHECK(node.core(core.core).core_id() == core.core_id);

    const system::Straps& wanted = system.nodes[core.node].straps;
    const system::Settings& settings = node.system_switch().settings();
    CHECK(settings.directions == wanted.directions);
    for (unsigned link = 0; link < node.hardware().links; ++link) {
      CHECK(settings.ports[link].slink == wanted.links[link].slink);
      CHECK((node.link(link).protocol.state().credit > 0) == settings.ports[link].enabled());
    }
  }
}

TEST_CASE("the walk stops at a refusal, and leaves other packets alone") {
  host::Booter booter(system::load("single"), {{}});
  while (booter.next()) {
  }
  protocol::Tokens packet = protocol::long_header({WEFT_HOST_CORE_ID, Token::data(0)});
  packet.insert(packet.end(), {protocol::kNack, protocol::kEnd});
  CHECK_FALSE(booter.take(packet));
  packet[2] = Token::data(host::Booter::kChannel);
  CHECK_THROWS_WITH(booter.take(packet), "the boot got a wrong reply while looking for node 0");
}

}  // namespace
}  // namespace weft::fabric
