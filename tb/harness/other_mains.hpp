// How long a run goes on for the other cores, once one core's `main` has returned. Any of them may
// yet fail, but many programs have cores that serve or spin for ever.
#pragma once

#include <cstdint>
#include <optional>
#include <set>

namespace weft::harness {

class Simulation;

class OtherMains {
 public:
  // A `main` that was still running when the wait ended.
  struct Unfinished {
    unsigned core = 0;
    bool could_finish = false;
  };

  explicit OtherMains(const Simulation& simulation);

  // `texts` counts all that the host has taken. After a failure no later status matters.
  bool are_awaited(uint64_t texts, bool has_failure);
  std::optional<Unfinished> unfinished() const { return unfinished_; }

 private:
  bool is_running(unsigned core) const;
  bool is_on_its_way(unsigned core);
  bool is_new_state(unsigned core);

  const Simulation& simulation_;
  uint64_t last_cycle_;  // of the wait, for a `main` that is on its way
  uint64_t last_grace_;  // and for any other, however much it prints
  uint64_t next_look_ = 0;
  std::optional<uint64_t> texts_;
  unsigned first_running_ = 0;  // No lower core's is.
  std::set<size_t> states_seen_;
  std::optional<Unfinished> unfinished_;
};

}  // namespace weft::harness
