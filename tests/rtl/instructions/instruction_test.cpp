#include <fmt/core.h>

#include <array>
#include <bit>
#include <set>
#include <utility>

#include "sim/model/core.hpp"
#include "tests/rtl/instructions/suite.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"

namespace weft::test {
namespace {

constexpr uint64_t kCycleLimit = 2'000'000;

std::vector<std::filesystem::path> case_files() {
  const std::filesystem::directory_iterator directory(source_dir() /
                                                      "tests/rtl/instructions/cases");
  const std::set<std::filesystem::path> sorted(begin(directory), end(directory));
  return {sorted.begin(), sorted.end()};
}

bool needs_fpu(const std::filesystem::path& file) { return file.stem() == "float"; }

void check_values(const std::vector<Case>& cases, std::string_view output) {
  for (const Case& test : cases) {
    for (const Value& expected : test.after) {
      REQUIRE(output.size() >= 4);
      uint32_t value = 0;
      for (const char byte : output.substr(0, 4)) value = value << 8 | static_cast<uint8_t>(byte);
      output.remove_prefix(4);
      INFO(fmt::format("line {}: {} after{}", test.line, expected.name, test.statements));
      CHECK(fmt::format("{:#x}", value) == fmt::format("{:#x}", expected.value));
    }
  }
}

// Returns what the program prints.
std::string run_on_model(const toolchain::Image& image, bool fpu, model::Observer* observer) {
  constexpr size_t kHeaderBytes = 4;
  model::Core core({.fpu = fpu});
  core.write(WEFT_RAM_BASE, image.bytes);
  core.attach(observer);
  core.start();
  std::string output;
  std::string message;
  while (core.run(kCycleLimit) == model::Stop::Tokens) {
    for (const unsigned end = std::countr_zero(core.senders()); core.senders() != 0;) {
      const protocol::Token token = core.outgoing(end).tokens.front();
      core.take_outgoing(end, 1);
      if (token.is_closer()) {
        output += std::exchange(message, "").substr(kHeaderBytes);
      } else {
        message += static_cast<char>(token.value);
      }
    }
  }
  INFO(image.describe(core.thread(0).pc) << " waits for " << core.describe_wait(0));
  CHECK_FALSE(output.empty());
  return output;
}

void run_in_lock_step(bool burst, toolchain::FlagRule flags = toolchain::FlagRule::Full) {
  const Workspace workspace;
  for (const std::filesystem::path& file : case_files()) {
    CAPTURE(file);
    const std::vector<Case> cases = read_cases(file);
    workspace.write("cases.elf", toolchain::serialize_image(build_suite(cases, burst, flags)));
    const std::string system =
        needs_fpu(file) ? source_dir() / "tb/regress/systems/float.toml" : "single";
    const auto result =
        workspace.weft({"run", "cases.elf", "--system", system, "--engine", "check", "--max-cycles",
                        std::to_string(kCycleLimit), "--allow-discards"});
    INFO(result.errors);
    CHECK(result.status == 0);
    if (result.status == 0) check_values(cases, result.output);
  }
}

// Notes the opcodes that the statements of cases run, as opposed to the code around them.
class OpcodeCollector final : public model::Observer {
 public:
  void run(const std::filesystem::path& file, bool burst) {
    const std::vector<Case> cases = read_cases(file);
    image_ = build_suite(cases, burst);
    ranges_.clear();
    for (const Case& test : cases) {
      ranges_.push_back({image_.find_symbol(fmt::format("case{}_begin", test.line))->value,
                         image_.find_symbol(fmt::format("case{}_end", test.line))->value});
    }
    run_on_model(image_, needs_fpu(file), this);
  }

  bool retired(uint64_t /*cycle*/, const model::Retirement& retired) override {
    const bool in_case = std::any_of(ranges_.begin(), ranges_.end(),
                                     [&](const auto& range) { return range.contains(retired.pc); });
    const auto instruction = image_.instruction_at(retired.pc);
    if (in_case && instruction && retired.kind != model::RetireKind::Event &&
        retired.kind != model::RetireKind::Interrupt) {
      seen.at(retired.sr >> WEFT_SR_BURST).insert(instruction->opcode);
    }
    return true;
  }

  std::array<std::set<isa::Opcode>, 2> seen;  // by timed and by burst threads

 private:
  toolchain::Image image_;
  std::vector<toolchain::AddressRange> ranges_;
};

}  // namespace

TEST_CASE("instructions give their literal results on the model") {
  for (const std::filesystem::path& file : case_files()) {
    CAPTURE(file);
    const std::vector<Case> cases = read_cases(file);
    check_values(cases, run_on_model(build_suite(cases, true), needs_fpu(file), nullptr));
  }
}

TEST_CASE("instructions give their literal results in a timed thread, in lock step") {
  run_in_lock_step(false);
}

TEST_CASE("instructions give their literal results in a burst thread, in lock step") {
  run_in_lock_step(true);
}

TEST_CASE("instructions give their literal results with random flags, in lock step") {
  run_in_lock_step(true, toolchain::FlagRule::Random);
}

TEST_CASE("the cases run every opcode in both classes of thread") {
  OpcodeCollector collector;
  for (const std::filesystem::path& file : case_files()) {
    collector.run(file, false);
    collector.run(file, true);
  }
  for (const isa::Row& row : isa::kTable) {
    CAPTURE(row.name);
    CHECK(collector.seen[0].contains(row.opcode));
    CHECK(collector.seen[1].contains(row.opcode));
  }
}

}  // namespace weft::test
