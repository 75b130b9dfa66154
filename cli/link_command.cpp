#include <fmt/core.h>

#include "cli/subcommands.hpp"
#include "tools/capture/capture.hpp"
#include "tools/capture/text.hpp"
#include "tools/support/files.hpp"

namespace weft::cli {

void add_link_command(CLI::App& app, int&) {
  struct Arguments {
    std::string code;
    std::string vcd;
    capture::Capture capture;
  };
  const auto arguments = std::make_shared<Arguments>();
  CLI::App* command =
      app.add_subcommand("link", "Turn tokens into wire states of a link, and back");
  command->require_subcommand(1);
  command->footer(
      "Examples:\n"
      "  echo DA5 C01 | weft link encode --code 5w | weft link decode --code 5w\n"
      "  weft link decode --code 2w --vcd capture.vcd --wires D0,D1");

  CLI::App* encode = command->add_subcommand("encode", "Tokens on stdin, wire states on stdout");
  CLI::App* decode = command->add_subcommand("decode", "Wire states on stdin, tokens on stdout");
  for (CLI::App* action : {encode, decode}) {
    action->add_option("--code", arguments->code, "2w, 2w-patent, 3w, 5w or 5w-patent")->required();
  }
  CLI::Option* vcd = decode->add_option("--vcd", arguments->vcd, "List this capture instead");
  CLI::Option* wires = decode->add_option("--wires", arguments->capture.wires,
                                          "Its signals, wire 0 first, or one vector");
  vcd->needs(wires->delimiter(',')->allow_extra_args(false)->needs(vcd));
  decode
      ->add_option("--header", arguments->capture.header_tokens,
                   "Tokens in its headers: 3 (default), 1, or 0 on a static link")
      ->check(CLI::IsMember({0U, 1U, 3U}))
      ->needs(vcd);

  encode->callback([arguments] {
    const link::Code code = capture::code_named(arguments->code);
    fmt::print("{}", capture::encode_text(code, support::read_text("/dev/stdin"), "stdin"));
  });
  decode->callback([arguments, vcd] {
    const link::Code code = capture::code_named(arguments->code);
    if (vcd->empty()) {
      fmt::print("{}", capture::decode_text(code, support::read_text("/dev/stdin"), "stdin"));
      return;
    }
    arguments->capture.file = arguments->vcd;
    const capture::CaptureListing listing = capture::list_capture(code, arguments->capture);
    fmt::print("{}", listing.text);
    std::fflush(stdout);
    fmt::print(stderr, "{}", listing.summary);
  });
}

}  // namespace weft::cli
