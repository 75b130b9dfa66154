#include <fmt/core.h>

#include "cli/subcommands.hpp"
#include "tools/toolchain/image/listing.hpp"
#include "tools/xe/executable.hpp"

namespace weft::cli {

void add_dis_command(CLI::App& app, int&) {
  struct Arguments {
    std::string program;
    std::string function;
  };
  const auto arguments = std::make_shared<Arguments>();
  CLI::App* command =
      app.add_subcommand("dis", "Disassemble a program; * marks a thread-change flag");
  command->add_option("program", arguments->program, "An ELF or .xe file")->required();
  command->add_option("--function", arguments->function, "Show only this function");
  command->footer("Example:\n  weft dis app.elf --function main");
  command->callback([arguments] {
    const auto& [program, function] = *arguments;
    fmt::print("{}", xe::is_xe_file(program)
                         ? xe::list_code(xe::load_executable(program), function)
                         : toolchain::list_code(toolchain::load_image(program), function));
  });
}

}  // namespace weft::cli
