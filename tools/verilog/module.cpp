#include "tools/verilog/module.hpp"

#include <fmt/format.h>

#include <array>

namespace weft::verilog {

std::string Module::text() const {
  constexpr std::array kKeywords{"input ", "output", "inout "};
  std::vector<std::string> declarations;
  declarations.reserve(ports.size());
  for (const Port& port : ports) {
    declarations.push_back(fmt::format("  {} {}", kKeywords[static_cast<size_t>(port.direction)],
                                       wire(port.name, port.width)));
  }
  return fmt::format("module {} (\n{}\n);\n{}endmodule\n", name, fmt::join(declarations, ",\n"),
                     body);
}

std::string wire(const std::string& name, unsigned width) {
  return width == 1 ? "wire " + name : fmt::format("wire [{}:0] {}", width - 1, name);
}

std::string concatenation(const std::vector<std::string>& parts) {
  if (parts.size() == 1) return parts.front();
  return fmt::format("{{{}}}", fmt::join(parts.rbegin(), parts.rend(), ", "));
}

std::string instance(const std::string& module, const std::vector<std::string>& parameters,
                     const std::string& name, const std::vector<std::string>& connections) {
  const std::string settings =
      parameters.empty() ? "" : fmt::format(" #(\n    {}\n  )", fmt::join(parameters, ",\n    "));
  return fmt::format("  {}{} {} (\n    {}\n  );\n", module, settings, name,
                     fmt::join(connections, ",\n    "));
}

}  // namespace weft::verilog
