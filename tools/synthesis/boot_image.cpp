#include "tools/synthesis/boot_image.hpp"

#include <fmt/format.h>

#include "tools/host/booter.hpp"
#include "tools/host/programs.hpp"
#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/synthesis/commands.hpp"

namespace weft::synthesis {
namespace {

constexpr std::uint8_t kImageVersion = 1;
constexpr std::uint8_t kStepDone = 0;
constexpr std::uint8_t kLongestRun = 0x7F;
constexpr std::uint8_t kStepControlToken = 0x80;
constexpr std::uint8_t kStepAwaitReply = 0x81;
constexpr std::size_t kBytesOnALine = 16;

}  // namespace

std::vector<std::uint8_t> boot_image(const system::System& system,
                                     const std::filesystem::path& program) {
  if (system.nodes.size() != 1) {
    support::fail("{}: a host CPU boots one node, of up to {} cores, but this system has {} nodes",
                  system.name, system::kMaxCores, system.nodes.size());
  }
  const host::Programs programs(system, program);
  std::vector<std::vector<std::uint8_t>> images(system.cores().size());
  for (unsigned core = 0; core < images.size() && system.nodes.front().loaded; ++core) {
    images[core] = programs.for_boot(core);
  }
  const std::uint8_t senders_of_ready = images.size() > 1 ? programs.cores_with_runtime() : 0;

  std::vector<std::uint8_t> steps{kImageVersion, senders_of_ready};
  for (host::Booter booter(system, images); !booter.done(); booter.take(booter.expected_reply())) {
    std::size_t run = 0;  // where the count of the open run of data is; 0 if there is none
    while (const std::optional<protocol::Token> token = booter.next()) {
      if (token->is_control) {
        steps.push_back(kStepControlToken);
        run = 0;
      } else if (run == 0 || steps[run] == kLongestRun) {
        run = steps.size();
        steps.push_back(1);
      } else {
        ++steps[run];
      }
      steps.push_back(token->value);
    }
    steps.push_back(kStepAwaitReply);
  }
  steps.push_back(kStepDone);
  return steps;
}

void write_boot_image(const Options& options) {
  const std::vector<std::uint8_t> steps = boot_image(system::load(options.system), options.program);
  std::string text = "/* Written by `weft boot-image`: the initialiser of a uint8_t array. */\n";
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const bool ends_line = (index + 1) % kBytesOnALine == 0 || index + 1 == steps.size();
    text += fmt::format("{:#04x},{}", steps[index], ends_line ? '\n' : ' ');
  }
  support::write_file(options.output, text);
}

}  // namespace weft::synthesis
