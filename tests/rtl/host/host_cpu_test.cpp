// The C library for a host CPU, on the RTL of its Wishbone slave. The model is the node behind it.
#include <map>

#include "Vhost_wishbone.h"
#include "sim/fabric/network.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"
#include "tools/host/booter.hpp"
#include "tools/synthesis/boot_image.hpp"
#include "weft_host.h"

namespace weft::test {
namespace {

constexpr std::uint64_t kMostCycles = 3'000'000;

class Chip {
 public:
  explicit Chip(const std::string& node)
      : system(system::parse("format = 1\n[[node]]\n" + node, "node.toml")) {
    for (int cycle = 0; cycle < 4; ++cycle) tick();
    slave.rst_ni = 1;
  }

  std::uint32_t access(unsigned word, std::optional<std::uint32_t> written = {}) {
    slave.adr_i = word;
    slave.we_i = written.has_value();
    slave.dat_i = written.value_or(0);
    slave.cyc_i = slave.stb_i = 1;
    tick();
    const bool is_acknowledged = slave.ack_o != 0;
    const std::uint32_t data = slave.dat_o;
    tick();  // A master drops STB only after the edge at which it sees ACK.
    slave.cyc_i = slave.stb_i = 0;
    if (!is_acknowledged) FAIL("no ACK");
    return data;
  }

  void tick() {
    if (++cycles_ > kMostCycles) FAIL("it never ended");
    if (slave.node_rst_no == 0) node_.reset();
    if (slave.node_rst_no != 0 && !node_) node_.emplace(host::as_after_reset(system));
    if (node_) node_->run(node_->cycle() + 1);
    if (node_ && !offered_) offered_ = node_->host_receive();
    slave.in_valid_i = node_ && offered_;
    slave.in_token_i = offered_ ? offered_->bits() : 0;
    slave.out_ready_i = takes_tokens && cycles_ % 7 == 0;  // slower than the CPU
    slave.clk_i = 0;
    slave.eval();
    if (!node_ || slave.in_ready_o != 0) offered_.reset();
    if (node_ && slave.out_valid_o != 0 && slave.out_ready_i != 0) {
      node_->host_send(protocol::Token::from_bits(slave.out_token_o));
    }
    slave.clk_i = 1;
    slave.eval();
  }

  system::System system;
  Vhost_wishbone slave;
  bool takes_tokens = true;

 private:
  std::optional<fabric::Network> node_;
  std::optional<protocol::Token> offered_;
  std::uint64_t cycles_ = 0;
};

Chip& chip_of(const weft_host* host) {
  return *reinterpret_cast<Chip*>(const_cast<std::uint32_t*>(host->registers));
}

}  // namespace
}  // namespace weft::test

#define WEFT_HOST_READ(host, word) weft::test::chip_of(host).access(word)
#define WEFT_HOST_WRITE(host, word, value) weft::test::chip_of(host).access(word, value)
#include "weft_host.c"  // NOLINT(bugprone-suspicious-include): it takes the two macros above

namespace weft::test {
namespace {

struct Cpu {
  explicit Cpu(Chip& its_chip) : chip(its_chip) {
    const weft_host_handlers handlers{
        [](void* cpu, unsigned channel, unsigned token) {
          static_cast<Cpu*>(cpu)->channels[channel] += token == WEFT_HOST_END ? '.' : token;
        },
        [](void* cpu, unsigned, char character) { static_cast<Cpu*>(cpu)->text += character; },
        [](void* cpu, unsigned, int status) { static_cast<Cpu*>(cpu)->exit_status = status; },
        [](void* cpu, unsigned, unsigned type, std::uint32_t) {
          static_cast<Cpu*>(cpu)->trap = type;
        },
        this};
    REQUIRE(weft_host_init(&host, &chip, &handlers) == WEFT_HOST_OK);
    weft_host_set_interrupt(&host, 1);
  }

  std::vector<std::uint8_t> image_of(std::string_view source) const {
    const Workspace workspace;
    return synthesis::boot_image(chip.system,
                                 workspace.path(workspace.compile("main.c", source, {"-Os"})));
  }

  // It polls only when it is interrupted.
  template <typename Condition>
  void run_until(Condition is_met) {
    while (!is_met()) chip.slave.irq_o != 0 ? weft_host_poll(&host) : chip.tick();
  }

  Chip& chip;
  weft_host host{};
  std::map<unsigned, std::string> channels;
  std::string text;
  std::optional<int> exit_status;
  std::optional<unsigned> trap;
};

constexpr std::string_view kCapitals = R"(
  #include <print.h>
  #include <unistd.h>
  #include <weft.h>
  #include <xcore/chanend.h>
  int main(void) {
    const chanend_t cpu = chanend_alloc();
    chanend_set_dest(cpu, WEFT_HOST_CORE_ID << 16 | 7 << 8 | XS1_RES_TYPE_CHANEND);
    char byte;
    if (weft_core_index() + 1 == weft_core_count()) printintln(read(0, &byte, 1));
    weft_barrier();
    if (weft_core_index() != 0) return 0;
    chanend_out_end_token(cpu);
    while (!chanend_test_control_token_next_byte(cpu)) chanend_out_byte(cpu, chanend_in_byte(cpu) - 32);
    chanend_out_end_token(cpu);
    return 5;
  })";

TEST_CASE("a CPU boots a node, streams through a thread, and can boot it again") {
  Chip chip(GENERATE("cores = 1", "cores = 3"));
  Cpu cpu(chip);
  REQUIRE(weft_host_boot(&cpu.host, cpu.image_of(kCapitals).data()) == WEFT_HOST_OK);
  cpu.run_until([&] { return cpu.channels[7] == "."; });
  CHECK(cpu.text == "0\n");

  const std::string letters(300, 'w');  // far more than the queues hold
  weft_host_send(&cpu.host, WEFT_TYPE_CHANEND, letters.data(), letters.size());
  cpu.run_until([&] { return cpu.exit_status.has_value(); });
  CHECK(cpu.channels[7] == "." + std::string(300, 'W') + ".");
  CHECK(cpu.exit_status == 5);

  const auto divides = cpu.image_of("volatile int zero; int main(void) { return 100 / zero; }");
  REQUIRE(weft_host_boot(&cpu.host, divides.data()) == WEFT_HOST_OK);
  cpu.run_until([&] { return cpu.trap.has_value(); });
  CHECK(cpu.trap == WEFT_ET_ARITHMETIC);
  CHECK((chip.access(REGISTER_STATUS) >> 16 & 1) == 0);
}

TEST_CASE("a boot that cannot succeed says so") {
  Chip chip("");
  Cpu cpu(chip);
  std::vector<std::uint8_t> image = cpu.image_of("int main(void) { return 0; }");
  image[image.size() - 6] ^= 1;  // in the CRC
  CHECK(weft_host_boot(&cpu.host, image.data()) == WEFT_HOST_NO_ANSWER);
  image[0] = 9;
  CHECK(weft_host_boot(&cpu.host, image.data()) == WEFT_HOST_BAD_IMAGE);
}

TEST_CASE("the slave's status and interrupt follow its queues") {
  Chip chip("");
  chip.takes_tokens = false;
  CHECK(chip.access(REGISTER_STATUS) == 0x57000000);  // There is no room in reset.
  for (int cycle = 0; cycle < 20; ++cycle) chip.tick();
  CHECK(chip.access(REGISTER_RECEIVE) == UINT32_MAX);
  chip.access(REGISTER_CONTROL, 4);
  for (unsigned room = 16; room > 0; --room) {
    CHECK(chip.access(REGISTER_STATUS) == (0x57000000 | room << 8));
    CHECK((chip.slave.irq_o != 0) == (room >= 8));
    chip.access(REGISTER_SEND, room);
  }
  chip.access(REGISTER_SEND, 0);
  CHECK(chip.access(REGISTER_STATUS) == 0x57010000);
  CHECK(chip.slave.out_token_o == 16);
}

}  // namespace
}  // namespace weft::test
