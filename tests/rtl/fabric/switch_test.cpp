// The system switch of a node with two NRZ links, four parallel links and two processors.
#include <Vfabric.h>
#include <Vthree_cores.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "tests/rtl/fabric/bench.hpp"
#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

constexpr unsigned kNrzLinks = 2;
constexpr unsigned kParallelLinks = 4;
constexpr unsigned kProcessorLinks = 4;
constexpr unsigned kSystemLinks = kNrzLinks + kParallelLinks;

// Port numbers. Links 2 and 3 share direction 1, and link 4 has direction 2, link 5 direction 3.
constexpr unsigned kTwinA = 2, kTwinB = 3, kLone = 4, kHost = 5;
constexpr unsigned kCore0A = 6, kCore0B = 7, kCore1A = 8, kCore1B = 9;
constexpr unsigned kPorts = 10;

// This node is cores 0x10 and 0x11. The twins lead to 0x12, the lone link to 0x14, the NRZ links
// (direction 4, looped to each other) to 0x18, and the host is 0x8000.
constexpr std::uint64_t kDirections = 0x3FFF'FFFF'FFFF'421F;
constexpr std::string_view kToSwitch = "D00 D10 CC3 ";
constexpr std::string_view kAck = "C03 C01";
constexpr std::string_view kNack = "C04 C01";

std::string bytes(std::uint32_t value, unsigned count) {
  std::string result;
  while (count-- > 0) result += fmt::format("D{:02X} ", value >> (8 * count) & 0xFF);
  return result;
}

std::string ack(std::uint32_t value) { return "C03 " + bytes(value, 4) + "C01"; }

class Switch {
 public:
  Switch() : rtl_(random_power_up()) {
    constexpr std::array kLinkDirections = {4, 5, 1, 1, 2, 3};
    rtl_.strap_node_id_i = 0x10;
    rtl_.strap_dir_i = kDirections;
    for (unsigned n = 0; n < kSystemLinks; ++n) {
      rtl_.strap_slink_i[n] = kLinkDirections[n] << WEFT_SLINK_DIRECTION;
      rtl_.strap_xlink_i[n] = n < kNrzLinks ? 0 : bit(WEFT_XLINK_ENABLE);
    }
    rtl_.link_i[0] = rtl_.link_i[1] = 0;
    rtl_.rst_ni = 0;
    for (int i = 0; i < 4; ++i) clock_edge(rtl_);
    rtl_.rst_ni = 1;
  }

  void run(unsigned cycles = 80) {
    for (; cycles > 0; --cycles) step();
  }

  void settle() {
    const auto sent = [](const Endpoint& end) { return end.to_send.empty(); };
    const auto limit = cycle_ + 1'000'000;
    do step();
    while (cycle_ < limit && !(rtl_.idle_o && std::all_of(port.begin(), port.end(), sent)));
    REQUIRE(rtl_.idle_o);
  }

  // Sends a packet, and says what came out where, as "port: tokens".
  std::string route(unsigned from, std::string_view packet) {
    port[from].send(packet);
    run();
    std::string result;
    for (unsigned n = 0; n < kPorts; ++n) {
      if (!port[n].received.empty()) result += fmt::format("{}: {}", n, port[n].take());
    }
    return result;
  }

  // A request from the host; returns the reply without its header.
  std::string ask(std::string_view command, const std::string& fields = "",
                  std::string_view header = kToSwitch) {
    port[kHost].send(fmt::format("{}{} D80 D00 D07 {}C01", header, command, fields));
    run();
    const std::string reply = port[kHost].take();
    constexpr std::string_view kHeader = "D80 D00 D07 ";
    return reply.starts_with(kHeader) ? reply.substr(kHeader.size()) : "no reply" + reply;
  }
  std::string read(unsigned address) { return ask("CC1", bytes(address, 2)); }
  std::string write(unsigned address, std::uint32_t value) {
    return ask("CC0", bytes(address, 2) + bytes(value, 4));
  }
  void set(unsigned address, std::uint32_t value) {
    port[kHost].send(
        fmt::format("{}CC0 D00 D00 DFF {}{}C01", kToSwitch, bytes(address, 2), bytes(value, 4)));
    run();
  }

  Vfabric* operator->() { return &rtl_; }

  std::array<Endpoint, kPorts> port;

 private:
  void step() {
    for (unsigned n = 0; n < kParallelLinks; ++n) {
      port[kNrzLinks + n].drive({rtl_.parallel_in_valid_i[n], rtl_.parallel_in_ready_o[n],
                                 rtl_.parallel_in_token_i[n], rtl_.parallel_out_valid_o[n],
                                 rtl_.parallel_out_ready_i[n], rtl_.parallel_out_token_o[n]},
                                rng_, cycle_);
    }
    for (unsigned n = 0; n < kProcessorLinks; ++n) {
      port[kSystemLinks + n].drive(
          {rtl_.up_valid_i[n], rtl_.up_ready_o[n], rtl_.up_token_i[n], rtl_.down_valid_o[n],
           rtl_.down_ready_i[n], rtl_.down_token_o[n]},
          rng_, cycle_);
    }
    rtl_.link_i[0] = rtl_.link_o[1];
    rtl_.link_i[1] = rtl_.link_o[0];
    clock_edge(rtl_);
    ++cycle_;
  }

  Vfabric rtl_;
  std::mt19937 rng_{1};
  std::uint64_t cycle_ = 0;
};

TEST_CASE_METHOD(Switch,
                 "a packet follows the highest bit that differs, or reaches its processor") {
  CHECK(route(kCore0A, "D00 D13 D05 DAA C01") == "2: D00 D13 D05 DAA C01");
  CHECK(route(kCore1B, "D00 D16 D05 C03 C02") == "4: D00 D16 D05 C03 C02");
  CHECK(route(kLone, "DFF DFF CC2 C90") == "5: DFF DFF CC2 C90");
  CHECK(route(kTwinB, "D00 D10 D1F DAA C91") == "6: D1F DAA C91");
  CHECK(route(kHost, "D00 D11 DFE C01") == "8: DFE C01");
}

TEST_CASE_METHOD(Switch, "every entry of DIR0 and DIR1 is used for its bit alone") {
  for (unsigned m = 1; m < 16; ++m) {
    const std::uint64_t directions = 0xFFFF'FFFF'FFFF'FFFF ^ std::uint64_t{0xD} << 4 * m;
    set(WEFT_SWITCH_DIR0, directions);
    set(WEFT_SWITCH_DIR1, directions >> 32);
    const std::string packet = bytes(0x10 ^ (bit(m + 1) - 1), 2) + "D00 C01";
    CHECK(route(kCore0A, packet) == "4: " + packet);
    CHECK(route(kCore0A, bytes(0x10 ^ bit(m % 15 + 1), 2) + "D00 C01").empty());
  }
}

TEST_CASE_METHOD(Switch, "routes take the lowest free link, and wait when none is free") {
  CHECK(route(kCore0A, "D00 D12 D01 DA0") == "2: D00 D12 D01 DA0");
  CHECK(route(kCore0B, "D00 D12 D02 DB0") == "3: D00 D12 D02 DB0");
  CHECK(route(kCore1A, "D00 D12 D03 DC0 C01").empty());
  CHECK(route(kCore0B, "C02") == "3: C02 D00 D12 D03 DC0 C01");
}

TEST_CASE_METHOD(Switch, "a packet waits for an open route to its destination, and others pass") {
  const auto [core_id, first, second] = GENERATE(table<std::string, std::string, std::string>(
      {{"D00 D12 ", "2: D00 D12 ", "3: D00 D12 "}, {"D00 D10 ", "6: ", "7: "}}));
  CHECK(route(kCore1A, core_id + "D01 DA0") == first + "D01 DA0");
  CHECK(route(kCore1B, core_id + "D01 DB0 C01").empty());
  CHECK(route(kLone, core_id + "D02 DC0 C01") == second + "D02 DC0 C01");
  CHECK(route(kCore1A, "C02") == first.substr(0, 3) + "C02 " + first.substr(3) + "D01 DB0 C01");
}

TEST_CASE_METHOD(Switch, "a packet follows a closer that the core has yet to pass on") {
  CHECK(route(kTwinA, "D00 D10 D02") == "6: D02");
  CHECK(route(kLone, "D00 D10 D01") == "7: D01");
  port[kLone].send("C01");
  while (port[kCore0B].received.empty()) run(1);
  port[kCore0B].accept_percent = 0;
  CHECK(route(kTwinA, "C01") == "6: C017: C01");
  CHECK(route(kLone, "D00 D10 D01 DB0 C01").empty());
  port[kCore0B].accept_percent = 100;
  CHECK(route(kLone, "") == "7: D01 DB0 C01");
  CHECK(route(kLone, "D00 D10 D01 C01") == "6: D01 C01");
}

TEST_CASE_METHOD(Switch, "inputs that want one output take turns, whatever else goes on") {
  constexpr std::array kRivals = {kTwinA, kTwinB, kCore0A, kCore1B};
  const unsigned other_length = GENERATE(range(0, 12));
  for (int round = 0; round < 10; ++round) {
    for (const unsigned n : kRivals) port[n].send("D00 D14 " + bytes(n, 1) + "C01");
    for (int i = 0; i < 4; ++i) {
      port[kHost].send("D00 D10 D00");
      port[kHost].send(Tokens(other_length, Token::data(0)));
      port[kHost].send({kEnd});
    }
  }
  settle();
  const Tokens& out = port[kLone].received;
  REQUIRE(out.size() == 10 * kRivals.size() * 4);
  for (std::size_t packet = 0; packet < out.size() / 4; ++packet) {
    REQUIRE(out[packet * 4 + 2].value == kRivals[packet % kRivals.size()]);
  }
}

TEST_CASE_METHOD(Switch, "a route opens in 7 cycles, and all then move a token a cycle",
                 "[figures]") {
  CHECK(route(kCore0A, "D00 D14 D00 DAA") == "4: D00 D14 D00 DAA");
  const auto opening = port[kLone].received_at.front() - port[kCore0A].sent_at.front();
  CHECK(route(kCore0A, "C01") == "4: C01");
  const auto hop = port[kLone].received_at.back() - port[kCore0A].sent_at.back();

  constexpr unsigned kLength = 1000;
  constexpr std::array kCoreIds = {0x10, 0x10, 0x11, 0x11, 0x12, 0x12, 0x14, 0x8000};
  for (unsigned n = kNrzLinks; n < kPorts; ++n) {
    port[n].send(bytes(kCoreIds[n - kNrzLinks], 2) + bytes(n, 1));
    port[n].send(Tokens(kLength, Token::data(n)));
  }
  settle();
  std::uint64_t slowest = 0;
  for (unsigned n = kNrzLinks; n < kPorts; ++n) {
    const auto& at = port[n].received_at;
    REQUIRE(at.size() > kLength);
    slowest = std::max(slowest, at.back() - at[at.size() - kLength] + 1);
  }
  fmt::print("switch: {} cycles to open a route, {} a hop, {:.3f} tokens a cycle on each of {}\n",
             opening, hop, double{kLength} / slowest, kCoreIds.size());
  CHECK(opening == 7);
  CHECK(hop == 1);
  CHECK(slowest == kLength);
}

TEST_CASE_METHOD(Switch, "random packets under back-pressure arrive whole and unmixed") {
  constexpr std::array<unsigned, 6> kCoreIds = {0x10, 0x11, 0x12, 0x14, 0x8000, 0x4000};
  constexpr std::array kCoreIdAt = {0, 0, 0x12, 0x12, 0x14, 0x8000, 0x10, 0x10, 0x11, 0x11};
  std::mt19937 rng(GENERATE(1, 2, 3));
  std::map<std::string, int> expected;
  for (unsigned n = kNrzLinks; n < kPorts; ++n) {
    port[n].send_percent = 20 + rng() % 81;
    port[n].accept_percent = 20 + rng() % 81;
    for (int i = 0; i < 300; ++i) {
      const unsigned core_id = kCoreIds[rng() % kCoreIds.size()];
      const std::string packet = bytes(core_id, 2) + bytes(n, 1) + text(random_packets(rng, 1));
      port[n].send(packet);
      if (core_id != kCoreIds.back()) ++expected[packet];
    }
  }
  settle();

  std::map<std::string, int> arrived;
  for (unsigned n = kNrzLinks; n < kPorts; ++n) {
    Tokens packet;
    for (const Token token : port[n].received) {
      packet.push_back(token);
      if (!token.is_closer()) continue;
      const std::string core_id = bytes(kCoreIdAt[n], 2);
      const std::string whole = (n < kSystemLinks ? "" : core_id) + text(std::exchange(packet, {}));
      REQUIRE(whole.starts_with(core_id));
      ++arrived[whole];
    }
    CHECK(packet.empty());
  }
  CHECK((arrived == expected));
}

TEST_CASE_METHOD(Switch, "an unroutable packet is discarded up to its closer, and shows JUNK") {
  const std::string header = GENERATE("D40 D00 D00", "D00 D18 D00", "C03 D14 D00", "D00 C03 D00",
                                      "D00 D14 C03", "D00 D10 CC1");
  CHECK(route(kTwinA, header + " D00 D14 D00").empty());
  CHECK(read(WEFT_SWITCH_SLINK + kTwinA) == ack(0x104));
  CHECK(route(kTwinA, "C02 D00 D14 D01 C01") == "4: D00 D14 D01 C01");
}

TEST_CASE_METHOD(Switch, "a closer drops an unfinished header") {
  CHECK(route(kTwinA, "C01 D00 C02 D00 D14 C90 D00 D14 D01 C01") == "4: D00 D14 D01 C01");
}

TEST_CASE_METHOD(Switch, "a packet keeps to its network, and so does a control port's reply") {
  set(WEFT_SWITCH_SLINK + kTwinB, 0x120);
  CHECK(route(kTwinB, "D00 D11 D00 C01").empty());
  set(WEFT_SWITCH_PLINK + 5, 0x20);
  CHECK((*this)->network_o[3] == 2);
  CHECK(route(kTwinB, "D00 D11 D00 C01") == "9: D00 C01");
  CHECK(route(kCore1B, "D00 D12 D00 C01") == "3: D00 D12 D00 C01");
  CHECK(route(kCore1B, "D00 D14 D00 C01").empty());
  CHECK(route(kCore1B, "D00 D10 CC3 CC7 D00 D11 D04 C01") == "9: D04 C03 C01");
}

TEST_CASE_METHOD(Switch, "one-token headers") {
  set(WEFT_SWITCH_NODE_CONFIG, 1);
  CHECK(route(kCore0A, "D00 D14 D1F DAA C01") == "4: D9F DAA C01");
  CHECK(route(kCore0A, "D00 D14 CC2 DAA C01") == "4: CC2 D80 DAA C01");
  CHECK(route(kLone, "D23 DAA C01") == "8: D03 DAA C01");
  CHECK(route(kLone, "D43 DAA C01") == "2: D43 DAA C01");
  CHECK(route(kLone, "CC3 D60 DAA C01") == "2: CC3 D60 DAA C01");
  CHECK(route(kLone, "CC2 D20 CC5 D00 D14 D02 C01") == "4: D82 C03 D00 D00 D00 D11 C01");
  CHECK(route(kCore0A, "D00 D11 DFE C01") == "8: DFE C01");
  for (const char* too_wide : {"D00 D14 D20 C01", "D80 D00 D00 C01"}) {
    CHECK(route(kCore0A, too_wide).empty());
  }
  CHECK(route(kLone, "C03 D23 C01 CC3 C03 D23 C01 C01 CC3 C01 D24 C01") == "8: D04 C01");
}

TEST_CASE_METHOD(Switch, "a static link has no headers") {
  set(WEFT_SWITCH_XSTATIC + kLone, 0x8000'0109);
  CHECK(route(kLone, "DAA DBB C01 C01") == "8: D09 DAA DBB C01 D09 C01");
  CHECK(route(kCore0A, "D00 D14 D03 DCC C01") == "4: DCC C01");
  set(WEFT_SWITCH_XSTATIC + kLone, 0x8000'0209);
  CHECK(route(kLone, "DAA C01").empty());
  CHECK(port[kLone].to_send.empty());
}

TEST_CASE_METHOD(Switch, "registers keep their own bits") {
  const auto [address, initial, ones] = GENERATE(table<unsigned, std::uint32_t, std::uint32_t>({
      {WEFT_SWITCH_PLL, 0, 0xFFFF'FFFF},
      {WEFT_SWITCH_DIVIDER, 0, 0xFFFF'FFFF},
      {WEFT_SWITCH_REF_DIVIDER, 0, 0xFFFF},
      {WEFT_SWITCH_SCRATCH, 0, 0xFFFF'FFFF},
      {WEFT_SWITCH_DIR0, std::uint32_t(kDirections), 0xFFFF'FFFF},
      {WEFT_SWITCH_SLINK + 1, 0x500, 0x1F30},
      {WEFT_SWITCH_PLINK + 4, 0, 0x30},
      {WEFT_SWITCH_XLINK + 1, 0, 0xF07F'FFFF},
      {WEFT_SWITCH_XLINK + kLone, 0x8600'0000, 0x8600'0000},
      {WEFT_SWITCH_XSTATIC + 2, 0, 0x8000'FFFF},
  }));
  CAPTURE(address);
  CHECK(read(address) == ack(initial));
  CHECK(write(address, 0xFFFF'FFFF) == kAck);
  CHECK(read(address) == ack(ones));
  CHECK(write(address, 0x0000'1234) == kAck);
  run(2);
  CHECK(read(address) == ack(ones & 0x1234));
  CHECK((*this)->reference_divider_o == (address == WEFT_SWITCH_REF_DIVIDER ? 0x1234 : 0));
}

TEST_CASE_METHOD(Switch, "read-only and missing registers") {
  CHECK(read(WEFT_SWITCH_DEVICE_ID0) == ack(0));
  CHECK(read(WEFT_SWITCH_DEVICE_ID1) == ack(0x06'02'02));
  CHECK(read(WEFT_SWITCH_DIR1) == ack(kDirections >> 32));
  CHECK(read(WEFT_SWITCH_NODE_CONFIG) == ack(0));
  CHECK(write(WEFT_SWITCH_DEVICE_ID0, 1) == kNack);
  CHECK(write(WEFT_SWITCH_DEVICE_ID1, 1) == kNack);
  for (const unsigned address : {0x02, 0x09, 0x26, 0x30, 0x42, 0x48, 0x86, 0xA6, 0x105, 0x8020}) {
    CAPTURE(address);
    CHECK(read(address) == kNack);
    CHECK(write(address, 0) == kNack);
  }
}

TEST_CASE_METHOD(Switch, "identity messages, to either kind of switch") {
  constexpr std::string_view kToProcessor1 = "D00 D11 CC2 ";
  CHECK(ask("CC5") == ack(0x10));
  CHECK(ask("CC6") == ack(0));
  CHECK(ask("CC5", "", kToProcessor1) == ack(0x11));
  CHECK(ask("CC6", "", kToProcessor1) == ack(1));
  CHECK(ask("CC1", bytes(0, 2), kToProcessor1) == ack(0x11'0000));
  CHECK(ask("CC1", bytes(5, 2), kToProcessor1) == kNack);
  CHECK(ask("CC0", bytes(0, 2) + bytes(0, 4), kToProcessor1) == kNack);
  CHECK(ask("CC4", bytes(0xFFFF'0123, 4), kToProcessor1) == kAck);
  CHECK(ask("CC5") == "no reply");
  CHECK(ask("CC1", bytes(WEFT_SWITCH_NODE_ID, 2), "D01 D23 CC3 ") == ack(0x122));
}

TEST_CASE_METHOD(Switch, "packets that are routed meanwhile do not change whom a request is for") {
  for (int packet = 0; packet < 10; ++packet) port[kTwinA].send("D00 D14 D00 C01");
  CHECK(ask("CC5", "", "D00 D11 CC2 ") == ack(0x11));
}

TEST_CASE_METHOD(Switch, "status shows where routes go and come from") {
  route(kCore1B, "D00 D14 D00");
  route(kLone, "D00 D11 D00");
  CHECK(read(WEFT_SWITCH_PLINK + 5) == ack(0x0004'0001));
  CHECK(ask("CC9", bytes(WEFT_SWITCH_SLINK + kLone, 2)) == "C03 D01 D04 D02 D03 D01 D05 C01");
  CHECK(ask("CC9", bytes(WEFT_SWITCH_SLINK + kTwinA, 2)) == "C03 D00 D00 D01 D00 D00 D00 C01");
  CHECK(ask("CC9", bytes(WEFT_SWITCH_PLINK + 4, 2), "D00 D11 CC2 ") ==
        "C03 D00 D00 D00 D02 D00 D04 C01");
  CHECK(ask("CC9", bytes(WEFT_SWITCH_PLINK + 4, 2), "D00 D10 CC2 ") == kNack);
  CHECK(ask("CC9", bytes(WEFT_SWITCH_SLINK, 2), "D00 D10 CC2 ") == kNack);
  CHECK(ask("CC9", bytes(WEFT_SWITCH_XLINK, 2)) == kNack);
}

TEST_CASE_METHOD(Switch, "a stopped switch finishes open routes and serves only control ports") {
  route(kCore0A, "D00 D14 D00");
  CHECK(ask("CC8") == kAck);
  CHECK(route(kCore0A, "DAA C01") == "4: DAA C01");
  CHECK(route(kCore0A, "D00 D14 D00 C01").empty());
  CHECK(route(kLone, "D00 D10 D00 C01").empty());
  CHECK(route(kCore0A, "D00 D14 CC3 C01") == "4: D00 D14 CC3 C01");
  CHECK(ask("CC7") == kAck);

  CHECK(route(kCore1A, "D00 D11 CC2 CC8 D00 D11 D02 C01") == "8: D02 C03 C01");
  CHECK((*this)->processor_stopped_o == 0b10);
  CHECK(route(kLone, "D00 D11 D00 C01 D00 D10 D00 C01") == "6: D00 C01");
  CHECK(ask("CC7", "", "D00 D11 CC2 ") == kAck);
  CHECK(route(kLone, "D00 D11 D00 C01") == "8: D00 C01");
}

TEST_CASE_METHOD(Switch, "a stopped switch lets only its own replies through") {
  const std::string to_processor1 = "D00 D11 CC2 CC6 ";
  const std::string to_system = "D00 D11 CC3 CC6 ";
  const std::string from_core0 = "D00 D10 D02 C01";
  const std::string from_core1 = "D00 D11 D02 C01";
  SECTION("the system switch") {
    CHECK(ask("CC8") == kAck);
    CHECK(route(kCore1A, to_system + from_core1) == "8: D02 " + ack(0));
    CHECK(route(kCore1A, to_processor1 + from_core1) == "8: D02 " + ack(1));
    CHECK(route(kCore0A, to_processor1 + from_core0).empty());
  }
  SECTION("a processor switch") {
    CHECK(ask("CC8", "", "D00 D11 CC2 ") == kAck);
    CHECK(route(kCore1A, to_system + from_core1).empty());
    CHECK(route(kCore1A, "D00 D10 CC2 CC6 " + from_core1).empty());
    CHECK(route(kCore0A, to_processor1 + from_core0) == "6: D02 " + ack(1));
  }
  CHECK(route(kLone, "D00 D11 D00 C01").empty());
}

TEST_CASE_METHOD(Switch, "a waiting packet follows a new setting at once") {
  route(kCore0A, "D00 D14 D00");
  CHECK(route(kCore0B, "D00 D14 D01 C01").empty());
  // The reply is held up, so that no output is freed.
  port[kHost].accept_percent = 0;
  write(WEFT_SWITCH_SLINK + kTwinB, 0x200);
  CHECK(port[kTwinB].take() == "D00 D14 D01 C01");
}

TEST_CASE("a node with three processors has no switch for a fourth") {
  const auto [header, reply] = GENERATE(table<std::string, std::string>({
      {"D00 D02 CC2", "D80 D00 D07 " + ack(1)},
      {"D00 D03 CC2", ""},
      {"D00 D03 CC3", "D80 D00 D07 " + ack(0)},
  }));
  Vthree_cores rtl(random_power_up());
  rtl.strap_node_id_i = rtl.strap_dir_i = rtl.strap_slink_i[0] = 0;
  rtl.strap_xlink_i[0] = bit(WEFT_XLINK_ENABLE);
  rtl.up_valid_i[0] = rtl.up_valid_i[1] = rtl.up_valid_i[2] = 0;
  rtl.rst_ni = 0;
  for (int i = 0; i < 4; ++i) clock_edge(rtl);
  rtl.rst_ni = 1;

  Endpoint host;
  std::mt19937 rng(1);
  host.send(header + " CC6 D80 D00 D07 C01");
  for (unsigned cycle = 0; cycle < 80; ++cycle) {
    host.drive(
        {rtl.parallel_in_valid_i[0], rtl.parallel_in_ready_o[0], rtl.parallel_in_token_i[0],
         rtl.parallel_out_valid_o[0], rtl.parallel_out_ready_i[0], rtl.parallel_out_token_o[0]},
        rng, cycle);
    clock_edge(rtl);
  }
  CHECK(host.take() == reply);
}

TEST_CASE_METHOD(Switch, "an output that is stalled holds its token") {
  port[kLone].accept_percent = 0;
  route(kCore0A, "D00 D14 D00 C01");
  for (int cycle = 0; cycle < 20; ++cycle) {
    REQUIRE((*this)->parallel_out_valid_o[kLone - kNrzLinks]);
    run(1);
  }
}

TEST_CASE_METHOD(Switch, "a malformed request is dropped") {
  const std::string request = GENERATE(
      "C01", "CC0 C01", "DC0 D80 D00 D07 C01", "CCA D80 D00 D07 C01",
      "CC0 D80 D00 D07 D00 D06 D00 D00 D01 C01", "CC0 D80 D00 D07 D00 D06 D00 D00 D00 D01 D01 C01",
      "CC0 D80 D00 D07 D00 D06 D00 C03 D00 D01 C01", "CC0 D80 D00 D07 D00 D06 D00 D00 D00 D01 C02",
      "CC0 D80 D00 D07 D00 D06 D00 D00 D00 D01 C90");
  CHECK(route(kHost, std::string(kToSwitch) + request).empty());
  CHECK(read(WEFT_SWITCH_PLL) == ack(0));
}

TEST_CASE_METHOD(Switch, "garbage to the control port from every side never hangs it") {
  std::mt19937 rng(1);
  // Commands that write are left out, since they may rightly cut the host off.
  constexpr std::array kCommands = {"CC1 ", "CC5 ", "CC6 ", "CC7 ", "CC9 ", ""};
  for (unsigned n = kNrzLinks; n < kPorts; ++n) {
    for (int i = 0; i < 200; ++i) {
      port[n].send(fmt::format("D00 D1{} CC{} {}", rng() % 2, 2 + rng() % 2, kCommands[rng() % 6]));
      if (rng() % 2 == 0) port[n].send("D00 " + bytes(0x10 + rng() % 8, 1) + bytes(rng(), 1));
      if (rng() % 2 == 0) port[n].send(bytes(rng() % 256, 2));
      port[n].send(rng() % 2 == 0 ? Tokens{kEnd} : random_packets(rng, 1));
    }
  }
  settle();
  CHECK(!port[kLone].take().empty());
  port[kHost].take();
  CHECK(read(WEFT_SWITCH_NODE_ID) == ack(0x10));
}

TEST_CASE_METHOD(Switch, "a route crosses NRZ links once they are enabled and greeted") {
  set(WEFT_SWITCH_XSTATIC + 1, 0x8000'0003);
  for (unsigned n = 0; n < kNrzLinks; ++n) set(WEFT_SWITCH_XLINK + n, xlink_for(Code::kThreeWire));
  set(WEFT_SWITCH_XSTATIC + 0, 0x8000'0000);
  CHECK(route(kLone, "D00 D18 D00 DAA C01").empty());
  set(WEFT_SWITCH_XLINK + 0, xlink_for(Code::kThreeWire) | bit(WEFT_XLINK_HELLO));
  run();
  CHECK(port[kCore0A].take() == "D03 DAA C01");
}

TEST_CASE_METHOD(Switch,
                 "a packet that waits for a dead link is routed afresh when it is disabled") {
  set(WEFT_SWITCH_XLINK + 0, xlink_for(Code::kTwoWire));
  CHECK(route(kCore0A, "D00 D18 D01 DAA C01").empty());
  CHECK(route(kCore0B, "D00 D18 D02 DBB C01").empty());
  set(WEFT_SWITCH_SLINK + kLone, 0x400);
  CHECK(port[kLone].take() == "D00 D18 D02 DBB C01");
  set(WEFT_SWITCH_XLINK + 0, 0);
  CHECK(port[kLone].take() == "D00 D18 D01 DAA C01");
}

TEST_CASE_METHOD(Switch, "a recovering link is busy, not absent") {
  set(WEFT_SWITCH_XLINK + 0, xlink_for(Code::kTwoWire) | bit(WEFT_XLINK_LRESET));
  CHECK(route(kCore0A, "D00 D18 D01 DAA C01").empty());
  CHECK(read(WEFT_SWITCH_SLINK + 0) == ack(0x400));
  CHECK(port[kCore0A].to_send.size() == 2);
}

}  // namespace
}  // namespace weft::test
