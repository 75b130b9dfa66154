// Who waits for whom, across all the nodes of a system. It needs the golden model's state.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tb/harness/simulation.hpp"

namespace weft::harness {

struct ThreadId {
  unsigned core = 0;
  unsigned number = 0;

  auto operator<=>(const ThreadId&) const = default;
};

class WaitGraph {
 public:
  struct Dependency {
    std::optional<ThreadId> on;  // none if nobody could end the wait
    std::string reason;          // reads on from that thread's name
  };

  explicit WaitGraph(const Simulation& simulation);

  std::vector<Dependency> dependencies(ThreadId waiter) const;
  // Threads of which each waits for the next, and the last for the first; empty if there are none.
  std::vector<ThreadId> find_cycle() const;

 private:
  std::vector<Dependency> senders_to(uint32_t chanend) const;
  std::vector<Dependency> receiver_at(uint32_t chanend) const;
  std::optional<ThreadId> user_of(uint32_t chanend) const;
  bool extend_to_cycle(std::vector<ThreadId>& path, std::map<ThreadId, bool>& on_path) const;

  const Simulation& simulation_;
  std::map<uint16_t, unsigned> core_with_id_;
  std::multimap<uint32_t, uint32_t> senders_;  // channel ends, by their destination
};

}  // namespace weft::harness
