// What -mhard-float makes of C. tests/sw/toolchain/hard_float.c checks the results.
#include <algorithm>

#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"
#include "tests/tools/toolchain/helpers.hpp"

namespace weft::toolchain::testing {
namespace {

// The floating-point instructions and the calls of one function, by mnemonic.
std::string operations_in(const Image& image, std::string_view function) {
  const Symbol* symbol = image.find_symbol(function);
  REQUIRE(symbol != nullptr);
  std::string text;
  for (const auto& [address, instruction] : image.instructions()) {
    const isa::Row& row = isa::row(instruction.opcode);
    if (address - symbol->value >= symbol->size) continue;
    if (!isa::is_float(row.opcode) && row.flow != isa::Flow::Call) continue;
    text += fmt::format("{}{}", text.empty() ? "" : " ", row.mnemonic());
  }
  return text;
}

Image link_alone(const std::string& source, std::vector<std::string> options) {
  const test::Workspace workspace;
  options.insert(options.end(), {"-mhard-float", "-nostdlib", "-Wl,--no-gc-sections"});
  return load_image(workspace.path(workspace.compile("f.c", source, options)));
}

}  // namespace

TEST_CASE("with -mhard-float, arithmetic needs no call at any level of optimisation") {
  const std::string level = GENERATE("-O0", "-Og", "-O1", "-O3", "-Oz");
  CAPTURE(level);
  const Image image = link_alone(
      "short arithmetic(float x, unsigned char n) { return (x - n) * x; }\n"
      "unsigned difference(float x, float y, int n) { return n - x * y; }\n"
      "int compare(float x, float y) { return x >= y; }\n"
      "int unordered(float x, float y) { return __builtin_isunordered(x, y); }\n",
      {level});
  CHECK(operations_in(image, "arithmetic").ends_with("tof fsub fmul ftoi"));
  CHECK(operations_in(image, "difference").ends_with("fsub ftou"));
  CHECK(operations_in(image, "compare") == "fle");
  CHECK(operations_in(image, "unordered") == "fun");
}

TEST_CASE("floating-point operations are scheduled, but not those of inline assembly") {
  const std::string source = R"(
    float plain(float a, float b) { return (a * a + a) * (b * b + b); }

    #define OP(name, x, y) ({ float r; __asm__(name " %0, %1, %2" : "=r"(r) : "r"(x), "r"(y)); r; })
    float by_hand(float a, float b) {
      const float first = OP("fadd", OP("fmul", a, a), a);
      return first * OP("fadd", OP("fmul", b, b), b);
    })";
  const Image image = link_alone(source, {"-O2"});
  CHECK(operations_in(image, "plain") == "fmul fmul fadd fadd fmul");
  CHECK(operations_in(image, "by_hand") == "fmul fadd fmul fadd fmul");
}

TEST_CASE("a floating-point loop gets registers to overlap its operations in") {
  const std::string source = R"(
    void filter(float* f, float* samples, int count) {
      for (float* x = samples; count--; x++) {
        const float y = f[0] * *x + f[5];
        f[5] = f[1] * *x - f[3] * y + f[6];
        f[6] = f[2] * *x - f[4] * y;
        *x = y;
      }
    })";
  const auto saves_r9 = [&](const std::string& level) {
    return code_of(link_alone(source, {level})).find("stw r9, sp") != std::string::npos;
  };
  CHECK(saves_r9("-O2"));
  CHECK_FALSE(saves_r9("-Os"));
}

TEST_CASE("objects with and without -mhard-float link together") {
  const test::Workspace workspace;
  workspace.write("hard.c",
                  "#include <math.h>\nfloat soft(float); volatile float x = 3;\n"
                  "int main(void) { return soft(x) * x + expf(x); }");
  workspace.write("soft.c", "float soft(float x) { return x + 4; }");
  REQUIRE(workspace.weft({"cc", "-c", "-flto", "-mhard-float", "hard.c"}).errors.empty());
  REQUIRE(workspace.weft({"cc", "-c", "-mhard-float", "-msoft-float", "soft.c"}).errors.empty());
  for (const std::string option : {"-mhard-float", "-msoft-float", "-flto"}) {
    CAPTURE(option);
    REQUIRE(workspace.weft({"cc", option, "hard.o", "soft.o"}).errors.empty());
    const std::string system = test::source_dir() / "tb/regress/systems/float.toml";
    CHECK(workspace.weft({"run", "a.out", "--engine", "model", "--system", system}).status == 41);
    const Image image = load_image(workspace.path("a.out"));
    CHECK(operations_in(image, "main").ends_with("fadd ftoi"));
    CHECK(operations_in(image, "soft") == "bl");
    const bool library_is_hard = option == "-mhard-float";
    CHECK((operations_in(image, "__addsf3") == "fadd") == library_is_hard);
    CHECK((operations_in(image, "expf").find("fmul") != std::string::npos) == library_is_hard);
  }
}

}  // namespace weft::toolchain::testing
