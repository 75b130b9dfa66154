#include "sim/model/execution/speculation.hpp"

namespace weft::model {

void Speculation::begin(Ram ram) {
  first_mark_ += kMarksPerAttempt;
  if (marks_.empty() || first_mark_ == 0) {
    marks_.assign(word_of(ram.end()), 0);
    first_mark_ = kMarksPerAttempt;
  }
  old_words_.clear();
}

void Speculation::take_back(Ram ram) const {
  for (const OldWord& word : old_words_) ram.store(word.address, 4, word.value);
}

bool Speculation::note_store(Ram ram, uint32_t address, uint32_t own) {
  const uint32_t aligned = address & ~3U;
  uint32_t& mark = marks_[word_of(aligned)];
  if (mark >= first_mark_ && mark != own) return false;
  for (const uint32_t halfword : {aligned - 2, aligned, aligned + 2}) {
    if (ram.holds(halfword, 2) && ram.decoded(halfword).opcode != Decoded::kUnknown) return false;
  }
  mark = own | kWritten;
  old_words_.push_back({aligned, ram.load(aligned, 4)});
  return true;
}

}  // namespace weft::model
