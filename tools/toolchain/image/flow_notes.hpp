// What a program's instructions do not show of its flow, and `weft timing` needs: the marks of
// <weft/timing.h>, and where pointers lead. The linker keeps it in a section, as text.
#pragma once

#include <iosfwd>
#include <set>

#include "tools/toolchain/image/image.hpp"

namespace weft::toolchain {

inline constexpr const char* kFlowSection = ".weft.flow";
// In an object, each piece of this is one mark: a word for its place, a word for the string that
// names its source file or else 0, and the mark as text.
inline constexpr const char* kMarkSection = ".weft.marks";

// The runtime's functions whose effect on a thread their code does not show.
inline constexpr std::string_view kSetPace = "weft_set_pace";
inline constexpr std::string_view kRunJobs = "__weft_run_jobs";
inline constexpr std::string_view kSetJump = "setjmp";

// The pace that stands for a timed thread.
inline constexpr unsigned kNoPace = 0;

// What a .timing directive says. It takes no room, and lies just before the instruction at its
// address.
struct TimingMark {
  enum class Kind : uint8_t { LoopEntry, LoopRound, Deadline, EachRound, EachEvent, End };
  static constexpr std::array<std::string_view, 6> kKindNames{
      "loop_entry", "loop_round", "deadline", "each_round", "each_event", "end"};
  static constexpr int kAnyPace = -1;
  static constexpr int64_t kMaxValue = 1'000'000'000'000;

  uint32_t address = 0;
  Kind kind{};
  std::string name;
  std::string file;
  unsigned line = 0;
  bool is_in_nanoseconds = false;
  int64_t value = 0;  // a deadline's limit, or the most rounds of a loop
  int pace = kAnyPace;

  bool is_valid() const;
};

std::ostream& operator<<(std::ostream& out, const TimingMark& mark);
std::istream& operator>>(std::istream& in, TimingMark& mark);

struct FlowNotes {
  // Stands for every jump, call or event that goes by a pointer.
  static constexpr uint32_t kByPointer = 0;

  // A label may lie before, among or after the marks at its address.
  struct Landing {
    uint32_t from = 0;
    uint32_t to = 0;
    uint32_t marks_skipped = 0;

    auto operator<=>(const Landing&) const = default;
  };

  std::vector<TimingMark> marks;  // in the order of the code
  std::set<Landing> landings;     // at addresses that have marks
  // All the code that an instruction's operand can name: that of a call or jump through a pointer,
  // of `setv` and `init t[]:pc`, and of an `ldap` that is for a new thread.
  std::map<uint32_t, std::set<uint32_t>> targets;
  std::set<uint32_t> first_jobs;  // each `ldap` of a job that runs in the thread that starts it
  // Where the runtime masks interrupts for a moment, and where it puts them back as they were.
  std::set<uint32_t> interrupt_guards;
};

std::string serialize_flow_notes(const FlowNotes& notes);
// Nothing if the image has none. Throws support::Error if they are damaged.
std::optional<FlowNotes> read_flow_notes(const Image& image);

}  // namespace weft::toolchain
