#pragma once

#include <fmt/core.h>

#include <map>

#include "tb/devices/media.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"

namespace weft::test {

// A copy of an example's directory.
class Example {
 public:
  explicit Example(const std::string& name) : name_(name) {
    for (const std::string& directory : {name, std::string("media")}) {
      for (const auto& file :
           std::filesystem::directory_iterator(source_dir() / "sw/examples" / directory)) {
        if (file.path().stem() == "out") continue;
        workspace_.write(directory + "/" + file.path().filename().string(),
                         support::read_file(file.path()));
      }
    }
  }

  void edit(const std::string& file, const std::string& from, const std::string& to) const {
    std::string text = read(file);
    REQUIRE(text.find(from) != std::string::npos);
    write(file, text.replace(text.find(from), from.size(), to));
  }

  void write(const std::string& file, const std::string& text) const {
    workspace_.write(name_ + "/" + file, text);
  }

  // Puts one of tests/tb/devices/programs in the place of the example's own, with these macros.
  void use_program(const std::string& name, const std::map<std::string, int64_t>& macros) const {
    std::string text;
    for (const auto& [macro, value] : macros) text += fmt::format("#define {} {}\n", macro, value);
    write(name_ + ".c",
          text + support::read_file(source_dir() / "tests/tb/devices/programs" / name));
  }

  support::ProcessResult try_run(const std::string& engine = "check") const {
    return workspace_.weft({"run", compile(), "--system", name_ + "/system.toml", "--engine",
                            engine, "--max-cycles", "9000000"});
  }

  support::ProcessResult prove_deadlines() const {
    return workspace_.weft({"timing", compile(), "--system", name_ + "/system.toml"});
  }

  std::string run(const std::string& engine = "check") const {
    const auto result = try_run(engine);
    INFO(result.errors);
    REQUIRE(result.status == 0);
    return result.output;
  }

  std::filesystem::path path(const std::string& file) const {
    return workspace_.path(name_) / file;
  }
  std::string read(const std::string& file) const { return support::read_file(path(file)); }
  devices::Sound chord() const { return devices::read_wav(path("../media/chord.wav")); }
  devices::Picture sunset() const { return devices::read_png(path("../media/sunset.png")); }

  // `kind` is -A for a decoder's annotations, or -B for its bytes.
  std::string sigrok(const std::string& decoder, const std::string& kind, const std::string& wanted,
                     unsigned sample_ns = 10) const {
    const auto result =
        support::run_process({"sigrok-cli", "-I", fmt::format("vcd:downsample={}", sample_ns), "-i",
                              path("out.vcd"), "-P", decoder, kind, wanted},
                             {.capture_output = true});
    REQUIRE(result.status == 0);
    return result.output;
  }

 private:
  std::string compile() const { return workspace_.compile("main.c", read(name_ + ".c"), {"-O2"}); }

  std::string name_;
  Workspace workspace_;
};

}  // namespace weft::test
