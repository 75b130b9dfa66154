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

TEST_CASE("a call through a pointer counts every function that the pointer can hold") {
  const std::string leaves = framed("small", 5) + framed("large", 100);
  const auto recursive = [](std::string_view name) {
    return fmt::format(
        "a.out: cannot size the stack of 'f': '{0}' may call itself through a pointer; give a "
        "bound with WEFT_RECURSION_DEPTH({0}, levels)",
        name);
  };
  const auto object = [](std::string_view name, std::string_view words) {
    return fmt::format(".data; .cc_top {0}.data; {0}: .word {1}; .cc_bottom {0}.data; .text\n",
                       name, words);
  };
  const std::string unknown = "in r0, res[r0]; bla r0";
  const std::string with_small = framed("f", 1, "bl other; " + unknown) + ".word small\n";
  const auto other = [](const std::string& body) { return function("other", body + "; retsp 0"); };
  const std::string apply = framed("apply", 2, "stw r1, sp[1]; ldw r4, sp[1]; bla r4");
  const std::string call_slot_0 = "ldw r1, r0[0]; ldw r1, r1[0]; bla r1";
  const std::string call_slot_1 = "ldw r1, r0[0]; ldw r1, r1[1]; bla r1";
  const std::string virtuals = object("_ZTV1A", "0, 0, method, small") + ".word _ZTV1A + 8\n";

  const std::vector<std::pair<std::string, std::string>> cases{
      // A pointer of unknown origin may hold any address that has been stored or sent.
      {with_small + other("ldc r0, 0") + "bl large", "6"},
      {with_small + other("ldap r11, large; stw r11, r0[0]"), "101"},
      {with_small + other("ldap r11, large; out res[r0], r11"), "101"},
      {with_small + other("ldap r11, large; set t[r0]:r0, r11"), "101"},
      {with_small + other("ldap r11, large; xor r1, r11, r2; st8 r1, r0[r2]"), "101"},
      {with_small + other("ldap r11, large; stw r11, sp[1]; ldaw r0, sp[1]"), "101"},
      {with_small + other("ldaw r1, dp[table]; stw r1, r0[0]") + object("table", "0, large"),
       "101"},
      {with_small + other("ldaw r1, dp[table]; ld8u r1, r1[r2]") + object("table", "large"), "101"},
      {with_small + other("extsp 3; ldap r11, large; stw r11, sp[1]; ldaw r0, sp[2]"), "101"},
      {framed("f", 1, "ldap r11, small; xor r0, r0, r11; bla r0") + ".word large", "101"},
      {with_small + other("ldap r11, large; init t[r0]:pc, r11"), "6"},
      {with_small + other("ldap r11, large; setv res[r0], r11"), "6"},
      {with_small + other(".thread_entry; ldap r11, large; stw r11, r0[0]"), "6"},
      {with_small + other("ldc r0, large.nstackwords") + ".word large", "101"},
      // Arguments, results, variables and tables are followed.
      {framed("f", 1, "ldap r11, small; mov r1, r11; bl apply") + apply + ".word large", "8"},
      {framed("f", 2, "ldap r11, large; stw r11, sp[1]; bl fifth") +
           framed("fifth", 3, "ldw r0, sp[4]; bla r0"),
       "105"},
      {framed("f", 1, "bl other; bla r0") + other("ldap r11, large; mov r0, r11"), "101"},
      {framed("f", 1, "bl other; ldw r0, dp[hook]; bla r0") + object("hook", "0") +
           other("ldap r11, small; stw r11, dp[hook]") + ".word large",
       "6"},
      {framed("f", 1, "ldaw r1, dp[table]; ldw r1, r1[r0]; bla r1") + object("table", "small, 0") +
           ".word large",
       "6"},
      {framed("f", 1, "ldaw r1, dp[table]; ldw r1, r1[r0]; bla r1") + object("table", "small, 0") +
           ".word large, table",
       "101"},
      {framed("f", 1, "ldap r11, 1f; bau r11; 1: bl small") + ".word large", "6"},
      {framed("f", 3,
              "ldap r11, 1f; stw r11, sp[1]; ldaw r0, sp[2]; ldw r0, sp[1]; bau r0; 1: bl small") +
           ".word f",
       "8"},
      // Assembly may hand an address over in any register.
      {framed("f", 1, "ldap r11, large; mov r7, r11; bl g") + framed("g", 2, "bla r7"), "103"},
      // Recursion.
      {framed("f", 1, unknown) + framed("back", 50, "bl f") + ".word back", recursive("f")},
      {framed("f", 1, "ldap r11, g; mov r1, r11; bl apply") + apply + framed("g", 1, "bl f"),
       recursive("f")},
      {framed("f", 1, unknown) + framed("g", 10, unknown) + ".word g, small", recursive("g")},
      {framed("f", 1, unknown) + framed("g", 10, unknown) + ".word g, small; .set g.maxdepth, 3",
       "36"},
      {framed("f", 1, unknown) + framed("_ZN1A3runEv", 10, unknown) + ".word _ZN1A3runEv",
       "a.out: cannot size the stack of 'f': 'A::run()' may call itself through a pointer; give a "
       "bound with asm(\".set _ZN1A3runEv.maxdepth, levels\")"},
      // A virtual call reaches the functions in its own slot.
      {framed("f", 1, call_slot_0) + framed("method", 20, call_slot_1) + virtuals, "26"},
      {framed("f", 1, call_slot_1) + framed("method", 20, call_slot_0) + virtuals, "6"},
      {framed("f", 1, call_slot_0) + framed("method", 20, call_slot_0) + virtuals,
       recursive("method")},
      {framed("f", 1, "ldw r1, r0[0]; add r1, r1, r2; ldw r1, r1[1]; bla r1") +
           framed("method", 20) + virtuals,
       "21"},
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
