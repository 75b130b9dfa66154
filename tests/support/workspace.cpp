#include "tests/support/workspace.hpp"

#include "tests/support/paths.hpp"
#include "tools/support/error.hpp"

namespace weft::test {

std::filesystem::path Workspace::path(std::string_view name) const {
  return directory_.path() / name;
}

void Workspace::write(std::string_view name, std::string_view contents) const {
  std::filesystem::create_directories(path(name).parent_path());
  support::write_file(path(name), contents);
}

std::string Workspace::read(std::string_view name) const { return support::read_file(path(name)); }

bool Workspace::has(std::string_view name) const { return std::filesystem::exists(path(name)); }

support::ProcessResult Workspace::weft(std::vector<std::string> arguments,
                                       std::string input) const {
  arguments.insert(arguments.begin(), build_dir() / "bin/weft");
  return support::run_process(arguments, {.input = std::move(input),
                                          .capture_output = true,
                                          .capture_errors = true,
                                          .directory = directory_.path()});
}

std::string Workspace::compile(const std::string& name, std::string_view source,
                               std::vector<std::string> options) const {
  write(name, source);
  std::string elf = std::filesystem::path(name).replace_extension(".elf");
  options.insert(options.begin(), {"cc", name, "-o", elf});
  const auto result = weft(std::move(options));
  if (result.status != 0) support::fail("weft cc failed:\n{}", result.errors);
  return elf;
}

}  // namespace weft::test
