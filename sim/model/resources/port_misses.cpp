#include "sim/model/resources/port_misses.hpp"

#include <utility>

namespace weft::model {

void PortMisses::add(uint32_t pc, Kind kind, uint64_t count, uint64_t cycle) {
  tallies_.try_emplace({pc, kind}, Tally{0, cycle}).first->second.count += count;
}

void PortMisses::end(const Request& request, uint64_t cycle) {
  using enum Opcode;
  const Opcode op = request.op;
  const bool is_output = op == Out || op == Outshr || op == Outpw;
  const bool is_input = op == In || op == Inshr || op == Inpw;
  const bool starts_afresh =
      op == Setc || op == Setpt || op == Clrpt || op == Setclk || op == Endin || op == Syncr;
  if (request.configures_events() || !(is_output || is_input || starts_afresh)) return;

  if (is_output && time_has_come_) add(pc_, Kind::OutputTooLate, 1, cycle);
  if (is_input && words_lost_ > 0) add(pc_, Kind::WordsLost, words_lost_, cycle);
  if (op == Setpt) new_time_from_ = pc_;
  time_has_come_ = false;
  is_being_read_ = is_input;
  words_lost_ = 0;
}

// The count wraps, so a time that has passed is also one far ahead. It is taken to have passed if
// it is only just behind, or less than half a turn behind and later than the last transfer.
void PortMisses::note_count(uint16_t count, uint16_t time, uint16_t last_transfer, uint64_t cycle) {
  constexpr uint16_t kJustBehind = 1 << 12;
  constexpr uint16_t kHalfATurn = 1 << 15;
  const std::optional<uint32_t> pc = std::exchange(new_time_from_, std::nullopt);
  const uint16_t behind = count - time;
  const uint16_t since_transfer = count - last_transfer;
  if (pc && behind != 0 &&
      (behind < kJustBehind || (behind < kHalfATurn && behind <= since_transfer))) {
    add(*pc, Kind::TimeHadPassed, 1, cycle);
  }
}

// Outside a stream, a port samples its pins for whoever may look, and only a timed value is wanted.
void PortMisses::note_surplus_word(bool is_stream, bool changes_value) {
  if (is_stream && is_being_read_) ++words_lost_;
  if (time_has_come_ && changes_value) words_lost_ = 1;
}

}  // namespace weft::model
