#include <bitset>

#include "sim/fabric/network.hpp"
#include "tb/random/generator/program.hpp"
#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

constexpr uint64_t kCycles = 40'000;

// Whether a program runs what it has stored matters, since the RTL need not see such a store.
class Census final : public model::Observer {
 public:
  void run(uint64_t seed) {
    system::System system = system::load("single");
    system.nodes[0].hardware.fpu = seed % 4 == 0;
    image_ = random::build_program(random::make_plan(seed, system.nodes[0].hardware)).image;
    overwritten_.reset();
    fabric::Network network(system);
    model::Core& core = network.node(0).core(0);
    REQUIRE(core.write(WEFT_RAM_BASE, image_.bytes));
    core.attach(this);
    auto stop = network.run(kCycles);
    // A packet for a random core may find the host.
    while (network.host_receive()) stop = network.run(kCycles);
    CHECK((stop == fabric::Network::Stop::kTime || stop == fabric::Network::Stop::kAtRest));
    instructions += core.instructions();
  }

  bool retired(uint64_t /*cycle*/, const model::Retirement& retired) override {
    if (retired.kind == model::RetireKind::Event || retired.kind == model::RetireKind::Interrupt) {
      return true;
    }
    const auto instruction = image_.instruction_at(retired.pc);
    if (!instruction) return true;
    opcodes.set(static_cast<size_t>(instruction->opcode));
    if (overwritten_[word(retired.pc)]) {
      FAIL_CHECK("runs stored data at " << image_.describe(retired.pc));
    }
    const bool patches = instruction->opcode == isa::Opcode::St16 && instruction->b == WEFT_REG_R11;
    if (retired.store.bytes != 0 && !patches && retired.store.address != WEFT_RAM_BASE) {
      overwritten_.set(word(retired.store.address));
    }
    return true;
  }

  std::bitset<isa::kTable.size()> opcodes;
  uint64_t instructions = 0;

 private:
  static size_t word(uint32_t address) { return (address - WEFT_RAM_BASE) / 4; }

  toolchain::Image image_;
  std::bitset<WEFT_MAX_RAM_BYTES / 4> overwritten_;
};

}  // namespace

TEST_CASE("random programs keep running, keep to their data, and run every opcode") {
  constexpr uint64_t kSeeds = 24;
  Census census;
  for (uint64_t seed = 1; seed <= kSeeds; ++seed) {
    CAPTURE(seed);
    census.run(seed);
  }
  CHECK(census.instructions > kSeeds * kCycles / 4);
  for (const isa::Row& row : isa::kTable) {
    CAPTURE(row.name);
    CHECK(census.opcodes[static_cast<size_t>(row.opcode)]);
  }
}

TEST_CASE("random programs name no instruction of a unit that the node lacks") {
  const system::Hardware hardware{.divider = false, .crc = false};
  for (uint64_t seed = 1; seed <= 4; ++seed) {
    const toolchain::Image image = random::build_program(random::make_plan(seed, hardware)).image;
    for (const auto& [address, instruction] : image.instructions()) {
      const isa::Opcode opcode = instruction.opcode;
      if (isa::is_crc(opcode) || isa::is_float(opcode) ||
          isa::row(opcode).unit == isa::Unit::Divide) {
        FAIL("seed " << seed << " has " << isa::disassemble(instruction));
      }
    }
    CHECK(image.instructions().size() > 1000);
  }
}

}  // namespace weft::test
