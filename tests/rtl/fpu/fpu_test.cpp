// Holds the floating-point unit against the host's own arithmetic.
#include <fmt/core.h>

#include <array>
#include <random>
#include <vector>

#include "Vweft_fpu.h"
#include "sim/model/floating_point.hpp"
#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

struct Operation {
  const char* name;
  uint8_t code;  // its fpu_operation_e
  bool compares;
  uint32_t (*expected)(uint32_t a, uint32_t b);
};

template <auto function>
uint32_t of_both(uint32_t a, uint32_t b) {
  return function(a, b);
}

template <auto function>
uint32_t of_first(uint32_t a, uint32_t /*b*/) {
  return function(a);
}

constexpr std::array kOperations = std::to_array<Operation>({
    {"fadd", 0, false, of_both<model::fadd>},
    {"fsub", 1, false, of_both<model::fsub>},
    {"fmul", 2, false, of_both<model::fmul>},
    {"feq", 4, true, of_both<model::feq>},
    {"flt", 5, true, of_both<model::flt>},
    {"fle", 6, true, of_both<model::fle>},
    {"fun", 7, true, of_both<model::fun>},
    {"itof", 8, false, of_first<model::itof>},
    {"utof", 9, false, of_first<model::utof>},
    {"ftoi", 10, false, of_first<model::ftoi>},
    {"ftou", 11, false, of_first<model::ftou>},
});
constexpr unsigned kArithmeticOperations = 3;  // the first of those

// Runs the unit a cycle at a time, and checks each result in the very cycle in which it is due.
class Bench {
 public:
  Bench() {
    unit_.rst_ni = 0;
    tick();
    unit_.rst_ni = 1;
  }

  // Without an operation the cycle is idle, whatever the operands are.
  void issue(const Operation* operation, uint32_t a, uint32_t b) {
    unit_.start_i = operation != nullptr;
    if (operation != nullptr) unit_.operation_i = operation->code;
    unit_.a_i = a;
    unit_.b_i = b;
    issued_[cycle_ % issued_.size()] = {operation, a, b};
    tick();
    ++cycle_;
    check(kCompareCycles, true, unit_.compare_o);
    check(kResultCycles, false, unit_.result_o);
  }

  // Returns how many results have been checked.
  uint64_t finish() {
    for (unsigned i = 0; i < kResultCycles; ++i) issue(nullptr, 0, 0);
    return checked_;
  }

 private:
  static constexpr unsigned kCompareCycles = 1;
  static constexpr unsigned kResultCycles = 4;

  struct Issued {
    const Operation* operation = nullptr;
    uint32_t a = 0;
    uint32_t b = 0;
  };

  void tick() {
    unit_.clk_i = 0;
    unit_.eval();
    unit_.clk_i = 1;
    unit_.eval();
  }

  void check(unsigned age, bool compares, uint32_t result) {
    const auto [operation, a, b] = issued_[(cycle_ - age) % issued_.size()];
    if (operation == nullptr || operation->compares != compares) return;
    ++checked_;
    if (const uint32_t expected = operation->expected(a, b); result != expected) {
      FAIL(fmt::format("{} of {:08x} and {:08x} is {:08x}, not {:08x}", operation->name, a, b,
                       expected, result));
    }
  }

  Vweft_fpu unit_;
  std::array<Issued, 8> issued_{};
  uint64_t cycle_ = 0;
  uint64_t checked_ = 0;
};

constexpr unsigned kFractionBits = 23;
constexpr uint32_t kFraction = (1U << kFractionBits) - 1;
constexpr uint32_t kSign = 1U << 31;

// The exponents are the ends of the range, and where a product or a conversion meets an end.
std::vector<uint32_t> corner_values() {
  std::vector<uint32_t> values;
  for (const uint32_t exponent :
       {0, 1, 2, 24, 25, 63, 64, 102, 103, 126, 127, 128, 150, 151, 157, 158, 159, 191, 254, 255}) {
    for (const uint32_t fraction : {0U, 1U, 3U, 0x3FFFFFU, 0x400000U, 0x400001U, kFraction}) {
      values.push_back(exponent << kFractionBits | fraction);
      values.push_back(values.back() | kSign);
    }
  }
  return values;
}

// Words of evenly random bits almost never tie, cancel or carry far, so most of these are not that.
class Operands {
 public:
  uint32_t below(uint32_t limit) { return random_() % limit; }

  uint32_t first() {
    if (below(4) == 0) return (word() >> below(32)) ^ (below(2) == 0 ? 0 : UINT32_MAX);
    return with_exponent(below(4) == 0 ? below(3) - 1 : below(256));
  }

  uint32_t second(uint32_t first) {
    const uint32_t exponent = first >> kFractionBits;
    const uint32_t offset = below(64) - 32;
    switch (below(6)) {
      case 0:  // The sum may cancel.
        return (first + (word() >> (8 + below(24))) - below(4)) ^ (random_() & kSign);
      case 1:
      case 2:  // The terms overlap.
        return with_exponent(exponent + offset);
      case 3:  // The product is near underflow, or near overflow.
        return with_exponent((below(4) == 0 ? 381 : 127) - exponent + offset);
      default:
        return this->first();
    }
  }

 private:
  uint32_t run_of_ones() { return UINT32_MAX >> below(32) << below(32); }

  uint32_t word() {
    switch (below(4)) {
      case 0:
        return run_of_ones() ^ run_of_ones();
      case 1:
        return (1U << below(32) | 1U << below(32)) ^ (below(4) == 0 ? UINT32_MAX : 0);
      case 2:
        return random_() << below(32);
      default:
        return random_();
    }
  }

  uint32_t with_exponent(uint32_t exponent) {
    return (random_() & kSign) | (exponent & 0xFF) << kFractionBits | (word() & kFraction);
  }

  std::mt19937 random_{Catch::rngSeed()};
};

void check_random_operands(uint64_t count) {
  Bench bench;
  Operands operands;
  for (uint64_t i = 0; i < count; ++i) {
    if (operands.below(16) == 0) bench.issue(nullptr, operands.first(), operands.first());
    const unsigned choices = operands.below(2) == 0 ? kArithmeticOperations : kOperations.size();
    const uint32_t a = operands.first();
    const uint32_t b = operands.second(a);
    bench.issue(&kOperations[operands.below(choices)], a, b);
  }
  CHECK(bench.finish() == count);
}

}  // namespace

TEST_CASE("the floating-point unit agrees with the host on every pair of corner values") {
  const std::vector<uint32_t> values = corner_values();
  Bench bench;
  for (const uint32_t a : values) {
    for (const uint32_t b : values) {
      for (const Operation& operation : kOperations) bench.issue(&operation, a, b);
    }
  }
  CHECK(bench.finish() == values.size() * values.size() * kOperations.size());
}

TEST_CASE("the floating-point unit agrees with the host on random operands") {
  check_random_operands(1'000'000);
}

TEST_CASE("the floating-point unit agrees with the host on 10^8 operands", "[.soak]") {
  check_random_operands(100'000'000);
}

}  // namespace weft::test
