#pragma once

#include <fmt/core.h>

#include <functional>

#include "tests/support/catch.hpp"
#include "tools/support/error.hpp"
#include "tools/toolchain/assembler/assembler.hpp"
#include "tools/toolchain/driver/compile.hpp"
#include "tools/toolchain/linker/linker.hpp"
#include "tools/toolchain/object/object_file.hpp"

namespace weft::toolchain::testing {

// Links a.s, b.s and so on, each by way of its object file.
inline Image link_sources(const std::vector<std::string>& sources,
                          const std::vector<std::string>& members = {}) {
  LinkInputs inputs;
  char letter = 'a';
  const auto object_of = [&](const std::string& source) {
    return serialize_object(assemble(source, fmt::format("{}.s", letter++)));
  };
  for (const std::string& source : sources) {
    const std::string name = fmt::format("{}.o", letter);
    inputs.add_file(object_of(source), name);
  }
  for (const std::string& source : members) inputs.members.push_back({"lib.a", object_of(source)});
  return parse_image(serialize_image(link(std::move(inputs))), "a.out");
}

// The instructions, joined by "; ".
inline std::string code_of(const Image& image) {
  std::string text;
  for (const auto& entry : image.instructions()) {
    text += (text.empty() ? "" : "; ") + isa::disassemble(entry.second);
  }
  return text;
}

inline uint32_t value_of(const Image& image, std::string_view name) {
  const Symbol* symbol = image.find_symbol(name);
  if (symbol == nullptr) FAIL("no symbol " << name);
  return symbol->value;
}

inline std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const support::Error& error) {
    return error.what();
  }
  return "no error";
}

inline std::string repeated(std::string_view text, size_t count) {
  std::string result;
  while (count-- != 0) result += text;
  return result;
}

// A function that the linker may drop, as clang writes one.
inline std::string function(std::string_view name, std::string_view body) {
  return fmt::format(
      ".text; .globl {0}; .type {0},@function; .cc_top {0}.function,{0}\n{0}: {1}\n"
      ".cc_bottom {0}.function\n.Lend_{0}: .size {0}, .Lend_{0} - {0}\n",
      name, body);
}

}  // namespace weft::toolchain::testing
