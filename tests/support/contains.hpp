#pragma once

#include <string>
#include <vector>

#include "tests/support/catch.hpp"

namespace weft::test {

inline void check_contains(const std::string& text, const std::vector<std::string>& parts) {
  for (const std::string& part : parts) {
    CAPTURE(text.substr(0, 3000), part);
    CHECK(text.find(part) != std::string::npos);
  }
}

}  // namespace weft::test
