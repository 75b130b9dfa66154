#include "tb/fit/trial.hpp"

#include <algorithm>
#include <sstream>

#include "tb/harness/report/report.hpp"
#include "tools/support/error.hpp"
#include "tools/support/interrupt.hpp"

namespace weft::fit {
namespace {

using Kind = harness::Ending::Kind;

constexpr uint64_t kCyclesBetweenLooks = 100'000;  // at Ctrl-C

std::string with_lines_sorted(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line + '\n');
  std::ranges::sort(lines);
  std::string sorted;
  for (const std::string& line : lines) sorted += line;
  return sorted;
}

}  // namespace

bool Outcome::ends_as(const Outcome& first) const {
  return failure.empty() && kind == first.kind && status == first.status;
}

// A run that was cut off may have got further this time.
bool Outcome::writes_as(const Outcome& first) const {
  return std::ranges::equal(outputs, first.outputs, [&](const auto& now, const auto& before) {
    return kind == Kind::kCycleLimit ? now.starts_with(before) : now == before;
  });
}

Trial::Trial(const harness::Options& options, system::System system, const Outcome* first)
    : first_(first), simulation_(options, *this, with_outputs_moved(std::move(system))) {}

system::System Trial::with_outputs_moved(system::System system) {
  unsigned files = 0;
  for (system::Device& device : system.devices) {
    if (!device.settings.has_text("output")) continue;
    std::filesystem::path file = directory_.path() / std::to_string(files++);
    file += device.settings.path("output").extension();
    device.settings = device.settings.with_text("output", file);
    if (device.kind != "probe") device_files_.push_back(file);
  }
  return system;
}

Outcome Trial::run() {
  while (!simulation_.ending()) {
    simulation_.advance(simulation_.engine().cycle() + kCyclesBetweenLooks);
    if (support::interrupted()) {
      support::fail("weft fit: interrupted; give a program that never ends --max-cycles");
    }
  }
  const harness::Ending& ending = *simulation_.ending();
  Outcome outcome{ending.kind, ending.status(), simulation_.engine().cycle(),
                  "",          input_,          {output_, errors_}};
  const bool has_lost = ending.lost_packet || !ending.lost_text.empty();
  if (has_lost || (ending.kind != Kind::kExit && ending.kind != Kind::kCycleLimit)) {
    outcome.failure = harness::describe_failure(simulation_);
  }
  // Nothing orders the text of different cores.
  if (simulation_.cores().size() > 1) {
    for (std::string& text : outcome.outputs) text = with_lines_sorted(text);
  }
  for (const std::filesystem::path& file : device_files_) {
    outcome.outputs.push_back(std::filesystem::exists(file) ? support::read_file(file) : "");
  }
  return outcome;
}

void Trial::write(Stream stream, std::string_view text) {
  (stream == Stream::kOutput ? output_ : errors_) += text;
  if (first_ == nullptr) standard_.write(stream, text);
}

std::optional<std::string> Trial::read(size_t count, bool may_wait) {
  std::optional<std::string> text;
  if (first_ == nullptr) {
    text = standard_.read(count, may_wait);
  } else {
    text = first_->input.substr(input_.size(), count);
    if (const size_t newline = text->find('\n'); newline != std::string::npos) {
      text->resize(newline + 1);
    }
  }
  input_ += text.value_or("");
  return text;
}

}  // namespace weft::fit
