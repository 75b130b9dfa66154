#include <fmt/core.h>

#include <algorithm>

#include "tests/sim/model/loaded_core.hpp"
#include "tests/support/catch.hpp"
#include "tools/system/pins.hpp"

namespace weft::test {
namespace {

using model::Claim;
using model::Core;
using model::Stop;
using protocol::Token;

// The cycle in which thread 0's first instruction acts.
constexpr uint64_t kStart = 526;

// Joins the first port of each pair to the second.
class Wires final : public model::PinDevices {
 public:
  explicit Wires(std::vector<std::pair<uint32_t, uint32_t>> pairs) : pairs_(std::move(pairs)) {}

  void step(uint64_t /*cycle*/, const model::PinDrive& drive, uint32_t /*clock_pins*/,
            model::PinWords& in) override {
    const auto pins_of = [](uint32_t id) {
      return model::PortPins(system::port_signal(id).first_pin, id >> 16);
    };
    for (const auto& [from, to] : pairs_) {
      pins_of(to).set(in, pins_of(from).get(drive.out) & pins_of(from).get(drive.enable));
    }
  }

 private:
  std::vector<std::pair<uint32_t, uint32_t>> pairs_;
};

// Output port r0 is wired to input port r1. Both are on clock block r2, which starts after `setup`.
Core run_wired_ports(std::string_view setup, std::string_view transfers) {
  Core core = loaded_core(fmt::format(R"(
    ldc r0, 8; shl r0, r0, 16; ldc r1, 0x100; add r1, r1, r0
    ldc r2, 0x106; setc res[r2], 8; ldc r3, 40; setd res[r2], r3
    setc res[r0], 8; setclk res[r0], r2; setc res[r1], 8; setclk res[r1], r2; ldc r3, 32
    {}
    setc res[r2], 0xf
    {}
    waiteu
    .align 4
    words: .long 0x99542c28, 0x2cc94916
    bytes: .byte 0x28, 0x2c, 0x54, 0x99, 0x12, 0x34)",
                                      setup, transfers));
  Wires wires({{0x80000, 0x80100}, {0x10000, 0x10100}, {0x10200, 0x10300}});
  core.attach(&wires);
  core.run(20'000);
  core.attach(static_cast<model::PinDevices*>(nullptr));
  REQUIRE(core.thread(0).wait.kind == model::WaitKind::Event);
  return core;
}

constexpr std::string_view kBufferedInput = "setc res[r1], 0x200f; settw res[r1], r3;";
const std::string kBothBuffered =
    fmt::format("{} setc res[r0], 0x200f; settw res[r0], r3;", kBufferedInput);

struct SlowSlave final : model::BusDevices {
  model::BusReply access(uint64_t /*cycle*/, const model::BusRequest& request) override {
    requests.push_back(request);
    return {request.address < WEFT_WISHBONE_BASE + 8, 0x8899AABB, 500};
  }

  std::vector<model::BusRequest> requests;
};

}  // namespace

TEST_CASE("a timed output reaches a wired input at its time") {
  const Core core = run_wired_ports(
      "ldc r4, 10; setpt res[r0], r4; ldc r5, 1; out res[r0], r5",
      "in r5, res[r1]; getts r8, res[r1]; in r5, res[r1]; getts r9, res[r1]\n"
      "ldc r5, 9; setpt res[r1], r5; in r6, res[r1]; setpt res[r1], r4; in r7, res[r1]");
  CHECK(core.thread(0).r[8] == 0);
  CHECK(core.thread(0).r[9] == 1);
  CHECK(core.thread(0).r[6] == 0);
  CHECK(core.thread(0).r[7] == 1);
}

TEST_CASE("a timed buffered input ends with the sample of its time") {
  const auto [time, word] =
      GENERATE(table<unsigned, uint32_t>({{13, 0x99542C28}, {10, 0x28000000}}));
  const Core core = run_wired_ports(
      kBothBuffered +
          "ldc r4, 10; setpt res[r0], r4; ldap r11, words; ldw r5, r11[0]; out res[r0], r5",
      fmt::format("ldc r4, {}; setpt res[r1], r4; in r6, res[r1]", time));
  CHECK(core.thread(0).r[6] == word);
}

TEST_CASE("a condition ends the word of a buffered input") {
  const Core core = run_wired_ports(
      fmt::format("{} ldc r4, 0x34; setd res[r1], r4; setc res[r1], 0x11", kBufferedInput), R"(
    ldap r11, bytes; ldc r4, 0
    next: ld8u r5, r11[r4]; out res[r0], r5; add r4, r4, 1; eq r5, r4, 6; bf r5, next
    in r6, res[r1]; getts r7, res[r1])");
  CHECK(core.thread(0).r[6] == 0x34129954);
  CHECK(core.thread(0).r[7] == 6);
}

TEST_CASE("handshaken ports pass a word and a part, which ENDIN counts") {
  // Each port has a clock of its own, whose ready-in is wired to the other's ready-out.
  const Core core = run_wired_ports(kBothBuffered + R"(
    ldc r9, 0x206; setc res[r9], 8; ldc r3, 40; setd res[r9], r3; setclk res[r1], r9
    setc res[r0], 0x3017; setc res[r1], 0x3017; ldc r3, 0x100; ldc r4, 1; shl r4, r4, 16
    setc res[r4], 8; setrdy res[r4], r0; setc res[r4], 0x5017
    add r4, r4, r3; setc res[r4], 8; setrdy res[r9], r4
    add r4, r4, r3; setc res[r4], 8; setrdy res[r4], r1; setc res[r4], 0x5017
    add r4, r4, r3; setc res[r4], 8; setrdy res[r2], r4
    ldap r11, words; ldw r5, r11[1]; out res[r0], r5)",
                                    R"(
    setc res[r9], 0xf; ldc r5, 0x55; outpw res[r0], r5, 8; syncr res[r0]
    endin r6, res[r1]; in r7, res[r1]; in r8, res[r1])");
  CHECK(core.thread(0).r[6] == 40);
  CHECK(core.thread(0).r[7] == 0x2CC94916);
  CHECK(core.thread(0).r[8] == 0x552CC949);
}

TEST_CASE("a timed thread issues once a period, and a burst thread more often") {
  Core timed = loaded_core("loop: bu loop");
  timed.run(kStart + 1000 * WEFT_PERIOD);
  CHECK(timed.instructions() == 1000);

  Core burst = loaded_core("setsr 0x1000; loop: bu loop");
  burst.run(kStart + 7000);
  CHECK(burst.instructions() > 3500);
  CHECK(burst.instructions() < 7000);
}

TEST_CASE("a sleep on a timer ends on its tick, however long it is") {
  Core core = loaded_core(
      "getr r0, 1; mkmsk r1, 32; shr r1, r1, 2; setd res[r0], r1; setc res[r0], 9\n"
      "in r2, res[r0]; waiteu");
  core.run(kStart + 100);
  CHECK(core.next_activity() == 0x80000000);
  CHECK(core.describe_wait(0).starts_with("input from timer 0"));
  core.run(0x90000000);
  CHECK(core.thread(0).r[2] == 0x40000004);  // It acts 8 cycles after the timer is ready.
  CHECK(core.next_activity() == std::nullopt);
}

TEST_CASE("a wait for a pin that nothing drives counts as a wait for good") {
  Core core = loaded_core(
      "ldc r0, 6; setc res[r0], 8; setc res[r0], 0xf; ldc r1, 1; shl r0, r1, 16\n"
      "setc res[r0], 8; setd res[r0], r1; setc res[r0], 0x11; in r1, res[r0]");
  core.run(1000);
  CHECK(core.next_activity() == 1000);
  core.run(100'000);
  CHECK(core.next_activity() == std::nullopt);
}

TEST_CASE("a trap with no kernel halts its thread") {
  Core core = loaded_core("ldc r0, 0; ecallf r0");
  CHECK(core.run(kStart + 100) == Stop::Halted);
  CHECK(core.thread(0).et == WEFT_ET_ECALL);
  CHECK(core.thread(0).spc == WEFT_RAM_BASE + 2);
}

TEST_CASE("inputs of the fabric take turns at a channel end") {
  Core core = loaded_core("getr r0, 2; waiteu");
  CHECK(core.claim_in_turn(0, 2) == Claim::Absent);
  core.run(kStart + 100);
  REQUIRE(core.claim_in_turn(0, 2) == Claim::Granted);
  CHECK(core.claim_in_turn(0, 1) == Claim::Busy);
  CHECK(core.claim_in_turn(0, 3) == Claim::Busy);
  core.deliver(0, std::array{Token::control(WEFT_CT_PAUSE)});
  CHECK(core.claim_in_turn(0, 1) == Claim::Busy);
  CHECK(core.claim_in_turn(0, 3) == Claim::Granted);
  CHECK(core.chanend(0).queue.empty());
}

TEST_CASE("a Wishbone access pauses its thread, and an error traps") {
  Core core = loaded_core(
      "ldc r0, 1; bitrev r0, r0; ldc r1, 1; ld16s r2, r0[r1]; st8 r2, r0[r1]; ldw r3, r0[2]",
      {.wishbone = true});
  SlowSlave slave;
  core.attach(&slave);
  CHECK(core.run(5000) == Stop::Halted);
  CHECK(core.cycle() > 1000);
  CHECK(core.thread(0).r[2] == 0xFFFF8899);
  CHECK(core.thread(0).ed == WEFT_WISHBONE_BASE + 8);
  REQUIRE(slave.requests.size() == 3);
  CHECK(slave.requests[1].bytes == 0b0010);
  CHECK(slave.requests[1].data == 0x9900);
}

}  // namespace weft::test
