#include <map>

#include "tests/tools/toolchain/helpers.hpp"
#include "tools/toolchain/image/backtrace.hpp"

namespace weft::toolchain::testing {
namespace {

std::string framed(std::string_view name, int words, std::string_view body = "") {
  return function(name, fmt::format("entsp {0}; {1}; retsp {0}", words, body));
}

// The value of f.nstackwords, or the error.
std::string stack_of_f(const std::string& source) {
  uint32_t words = 0;
  const std::string error = error_of([&] {
    const Image image = link_sources({"_start: ldc r0, f.nstackwords", source});
    words = image.instruction_at(WEFT_RAM_BASE)->immediate;
  });
  return error == "no error" ? std::to_string(words) : error;
}

}  // namespace

TEST_CASE("a stack size is that of the deepest chain of calls") {
  const std::string leaves = framed("small", 5) + framed("large", 100);
  const std::string refusal = "a.out: cannot size the stack of 'f': ";
  const std::vector<std::pair<std::string, std::string>> cases{
      {function("f", "retsp 0"), "0"},
      {framed("f", 2, "bl small; bl large"), "102"},
      {framed("f", 2, "extsp 200; bl small; ldaw sp, sp[200]; bl large"), "207"},
      {function("f", "entsp 0; bu large"), "100"},
      {function("f", "entsp 1; bl small") + function("next", "bl large") + ".word next", "6"},
      {framed("f", 1, "bru r0; .jmptable 1f, 2f; 1: retsp 1; 2: bl large"), "101"},
      {framed("f", 1, "ldap r11, 1f; setv res[r0], r11; waiteu; 1: bl large"), "101"},
      {framed("f", 1, "bl alias") + ".set alias, large", "101"},
      {framed("f", 1, ".weak none; bl none"), "1"},
      // Through pointers: `large` is called directly elsewhere, but its address is not taken.
      {framed("f", 1, "bla r0") + "bl large; .word small", "6"},
      {framed("f", 1, "bla r0") + framed("back", 50, "bl f") + ".word small, back", "6"},
      {framed("f", 1, "bla r0") + framed("g", 2, "bl h") + framed("h", 3, "bla r0") +
           ".word g, small",
       "11"},
      {framed("f", 1, "bla r0") + ".word small, large, large.nstackwords", "6"},
      {framed("f", 1, "bl g") + framed("g", 2, "bl h") + framed("h", 3, "bl g"),
       refusal + "'g' is recursive; give a bound with WEFT_RECURSION_DEPTH(g, levels)"},
      {framed("f", 1, "bl g") + framed("g", 2, "bl h; bl large") + framed("h", 3, "bl g") +
           ".set g.maxdepth, 4",
       "118"},
      {framed("f", 1, "bl g") + framed("g", 2, "bl g") +
           ".set g.nstackwords, 20 + small.nstackwords; .word small",
       "26"},
      {framed("f", 2, "ldaw r10, sp[0]; set sp, r0; bl small; set sp, r10"),
       refusal + "'f' has a frame of variable size; give a bound with WEFT_STACK_WORDS(f, words)"},
      {framed("f", 1, "1: extsp 1; bt r0, 1b"),
       refusal + "'f' has a frame of variable size; give a bound with WEFT_STACK_WORDS(f, words)"},
      {framed("f", 2, ".stack_extra large.nstackwords + 1; set sp, r0; bl small"), "108"},
      {framed("f", 1, ".stack_extra most") +
           ".stack_group most, 7; .stack_group most, small.nstackwords",
       "8"},
  };
  for (const auto& [source, expected] : cases) {
    CAPTURE(source);
    CHECK(stack_of_f(fmt::format("{}\n{}", source, leaves)) == expected);
  }
}

TEST_CASE("a recursive main needs no bound, and a stack may be reserved by its size") {
  const Image image = link_sources(
      {"_start: bl main; .word __weft_main_stack_words; .bss; low: .space 4 * f.nstackwords; high:",
       framed("main", 4, "bl main; bl f") + framed("f", 30)});
  CHECK(value_of(image, "__weft_main_stack_words") == 34);
  CHECK(value_of(image, "high") - value_of(image, "low") == 120);
}

TEST_CASE("a backtrace passes leaf, variadic and variable-size frames") {
  const Image image = link_sources(
      {function("_start", "in_start: bl outer; freet") +
       function(
           "outer",
           "entsp 2; stw r10, sp[1]; ldaw r10, sp[0]; set sp, r0; in_outer: BLRF_lu10 variadic\n"
           "set sp, r10; ldw r10, sp[1]; retsp 2") +
       function("variadic",
                "extsp 5; stw lr, sp[1]; stw r10, sp[2]; ldc r10, 0; ldap r11, leaf; "
                "in_variadic: bla r11; ldw lr, sp[1]; ldaw sp, sp[5]; retsp 0") +
       function("leaf", "extsp 3; in_leaf: ldaw sp, sp[3]; retsp 0")});
  const auto at = [&](const char* label) { return value_of(image, label); };
  constexpr uint32_t kTop = 0x1F000, kAfterAlloca = kTop - 100, kVariadic = kAfterAlloca - 20;
  std::map<uint32_t, uint32_t> stack{
      {kTop, at("in_start") + 2}, {kVariadic + 4, at("in_outer") + 4}, {kVariadic + 8, kTop - 8}};
  std::array<uint32_t, isa::kRegisters> registers{};
  registers[WEFT_REG_SP] = kVariadic - 12;
  registers[WEFT_REG_LR] = at("in_variadic") + 2;
  const auto trace = [&] {
    return backtrace(image, at("in_leaf"), registers,
                     [&](uint32_t address) { return stack[address]; });
  };
  CHECK(trace() == std::vector{at("in_leaf"), at("in_variadic"), at("in_outer"), at("in_start")});
  stack[kVariadic + 4] = at("in_outer");  // no call returns here
  CHECK(trace() == std::vector{at("in_leaf"), at("in_variadic")});
}

}  // namespace weft::toolchain::testing
