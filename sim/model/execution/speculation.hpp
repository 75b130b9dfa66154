// Lets threads run one after another where they should take turns, which is much quicker on the
// host. The result is the same unless two of them use one word and one of those writes it, or code
// is written. This class refuses any such access, and can take back those that went before.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/model/config.hpp"
#include "sim/model/execution/memory.hpp"

namespace weft::model {

class Speculation {
 public:
  void begin(Ram ram);
  void take_back(Ram ram) const;

  // What one thread's accesses go through.
  class Guard {
   public:
    Guard(Speculation& owner, unsigned thread)
        : owner_(&owner), marks_(owner.marks_.data()), own_(owner.mark_of(thread)) {}

    bool allows_load(uint32_t address) const {
      uint32_t& mark = marks_[word_of(address)];
      return (mark & ~kWritten) == own_ || owner_->note_load(mark, own_);
    }
    bool allows_store(Ram ram, uint32_t address) const {
      return marks_[word_of(address)] == (own_ | kWritten) ||
             owner_->note_store(ram, address, own_);
    }

   private:
    Speculation* owner_;
    uint32_t* marks_;
    uint32_t own_;
  };

 private:
  // A word's mark says in which attempt it was last used, by which thread, and whether to write.
  static constexpr uint32_t kWritten = 1;
  static constexpr unsigned kSeveralReaders = kMaxThreads;
  static constexpr uint32_t kMarksPerAttempt = 32;

  struct OldWord {
    uint32_t address;
    uint32_t value;
  };

  static uint32_t word_of(uint32_t address) { return (address - WEFT_RAM_BASE) / 4; }
  uint32_t mark_of(unsigned thread) const { return first_mark_ + 2 * thread; }

  bool note_load(uint32_t& mark, uint32_t own) const {
    if (mark >= first_mark_ && (mark & kWritten) != 0) return false;
    mark = mark < first_mark_ ? own : mark_of(kSeveralReaders);
    return true;
  }
  bool note_store(Ram ram, uint32_t address, uint32_t own);

  std::vector<uint32_t> marks_;
  uint32_t first_mark_ = 0;  // of this attempt
  std::vector<OldWord> old_words_;
};

}  // namespace weft::model
