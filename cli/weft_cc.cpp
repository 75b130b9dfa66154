// `weft cc` as a program of its own, for build systems that want a compiler to be one word.
#include <cstdio>
#include <exception>

#include "tools/support/output_file.hpp"
#include "tools/toolchain/driver/compile.hpp"

int main(int argc, char** argv) {
  try {
    weft::support::protect_files();
    return weft::toolchain::run_cc({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
