// Notices when a thread comes too late for a port. It changes nothing that the port does.
#pragma once

#include <map>

#include "sim/model/resources/resource.hpp"

namespace weft::model {

class PortMisses {
 public:
  enum class Kind : uint8_t {
    TimeHadPassed,  // when `setpt` set it
    OutputTooLate,  // The time came before the word did.
    WordsLost       // before an input read them
  };

  struct Tally {
    uint64_t count = 0;
    uint64_t first_cycle = 0;
  };

  // By the address of the instruction that was late.
  using Tallies = std::map<std::pair<uint32_t, Kind>, Tally>;
  const Tallies& tallies() const { return tallies_; }

  // An instruction that does not pause begins before the edges of its cycle, and ends after them.
  void begin(uint32_t pc) { pc_ = pc; }
  void end(const Request& request, uint64_t cycle);

  // The count has just gone up, and the port waits for `time`.
  void note_count(uint16_t count, uint16_t time, uint16_t last_transfer, uint64_t cycle);
  // The time has come, and the port has nothing to send.
  void note_time() { time_has_come_ = true; }
  // A word is complete while the one before is unread, and only one of them is kept.
  void note_surplus_word(bool is_stream, bool changes_value);

 private:
  void add(uint32_t pc, Kind kind, uint64_t count, uint64_t cycle);

  Tallies tallies_;
  uint32_t pc_ = 0;
  std::optional<uint32_t> new_time_from_;  // a `setpt` since the last count
  bool time_has_come_ = false;
  bool is_being_read_ = false;  // The program has read a word, and not set the port up again since.
  uint64_t words_lost_ = 0;
};

}  // namespace weft::model
