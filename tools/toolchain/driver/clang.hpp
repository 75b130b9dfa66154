// Runs clang. C and C++ go by way of LLVM's IR, so that the steps of ir/ can mend it.
#pragma once

#include <string>
#include <vector>

#include "tools/toolchain/driver/options.hpp"

namespace weft::toolchain {

// clang has said why.
struct CompilerFailed {};

class Clang {
 public:
  explicit Clang(const CompileOptions& options) : options_(options) {}

  // `arguments` are for this source alone: its headers and its dependency file.
  std::string preprocess(const Input& source, const std::vector<std::string>& arguments) const;
  std::string optimized_ir(const Input& source, const std::vector<std::string>& arguments) const;
  // One module that holds all that these do.
  std::string merge(const std::vector<std::string>& modules) const;
  std::string optimize(const std::string& ir) const;
  // The assembly text for what optimized_ir() gave. `name` is for errors.
  std::string generate_code(const std::string& ir, const std::string& name) const;

 private:
  std::vector<std::string> source_arguments(const Input& source,
                                            const std::vector<std::string>& arguments) const;
  std::vector<std::string> ir_arguments() const;
  std::string run(const std::vector<std::string>& arguments,
                  const std::optional<std::string>& input = {}) const;

  const CompileOptions& options_;
};

}  // namespace weft::toolchain
