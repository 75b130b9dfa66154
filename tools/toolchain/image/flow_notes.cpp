#include "tools/toolchain/image/flow_notes.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "tools/support/error.hpp"

namespace weft::toolchain {

bool TimingMark::is_valid() const {
  const bool is_pace = pace == kAnyPace || pace == kNoPace || pace == 2 || pace == 4 || pace == 8;
  return is_pace && static_cast<size_t>(kind) < kKindNames.size() && value >= 0 &&
         value <= kMaxValue;
}

std::ostream& operator<<(std::ostream& out, const TimingMark& mark) {
  return out << mark.address << ' ' << static_cast<unsigned>(mark.kind) << ' '
             << std::quoted(mark.name) << ' ' << std::quoted(mark.file) << ' ' << mark.line << ' '
             << mark.is_in_nanoseconds << ' ' << mark.value << ' ' << mark.pace << '\n';
}

std::istream& operator>>(std::istream& in, TimingMark& mark) {
  unsigned kind = 0;
  in >> mark.address >> kind >> std::quoted(mark.name) >> std::quoted(mark.file) >> mark.line >>
      mark.is_in_nanoseconds >> mark.value >> mark.pace;
  mark.kind = static_cast<TimingMark::Kind>(kind);
  if (!mark.is_valid()) in.setstate(std::ios::failbit);
  return in;
}

std::string serialize_flow_notes(const FlowNotes& notes) {
  std::ostringstream out;
  for (const TimingMark& mark : notes.marks) out << "mark " << mark;
  for (const auto& [from, to, marks_skipped] : notes.landings) {
    out << "landing " << from << ' ' << to << ' ' << marks_skipped << '\n';
  }
  for (const auto& [address, targets] : notes.targets) {
    out << "targets " << address << ' ' << targets.size();
    for (const uint32_t target : targets) out << ' ' << target;
    out << '\n';
  }
  for (const uint32_t address : notes.first_jobs) out << "first_job " << address << '\n';
  for (const uint32_t address : notes.interrupt_guards) out << "guard " << address << '\n';
  out << "end\n";
  return out.str();
}

std::optional<FlowNotes> read_flow_notes(const Image& image) {
  const auto section = image.information.find(kFlowSection);
  if (section == image.information.end()) return std::nullopt;
  FlowNotes notes;
  std::istringstream in(section->second);
  const auto number = [&] {
    uint32_t value = 0;
    in >> value;
    return value;
  };
  std::string word;
  while (in >> word) {
    if (word == "mark") {
      in >> notes.marks.emplace_back();
    } else if (word == "landing") {
      notes.landings.insert({number(), number(), number()});
    } else if (word == "targets") {
      std::set<uint32_t>& targets = notes.targets[number()];
      for (uint32_t count = number(); count > 0 && in; --count) targets.insert(number());
    } else if (word == "first_job") {
      notes.first_jobs.insert(number());
    } else if (word == "guard") {
      notes.interrupt_guards.insert(number());
    } else {
      break;
    }
  }
  if (word != "end" || !std::ranges::is_sorted(notes.marks, {}, &TimingMark::address)) {
    support::fail("the section {} is damaged", kFlowSection);
  }
  return notes;
}

}  // namespace weft::toolchain
