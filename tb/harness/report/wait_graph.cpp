#include "tb/harness/report/wait_graph.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::harness {
namespace {

uint32_t chanend_id(uint16_t core_id, unsigned end) {
  return uint32_t{core_id} << 16 | end << 8 | WEFT_TYPE_CHANEND;
}

}  // namespace

WaitGraph::WaitGraph(const Simulation& simulation) : simulation_(simulation) {
  for (unsigned core = 0; core < simulation.cores().size(); ++core) {
    const model::Core* golden = simulation.golden(core);
    if (golden == nullptr) continue;
    core_with_id_.emplace(golden->core_id(), core);
    for (unsigned end = 0; end < golden->config().chanends; ++end) {
      const model::ChanendSummary summary = golden->chanend(end);
      if (summary.allocated)
        senders_.emplace(summary.destination, chanend_id(golden->core_id(), end));
    }
  }
}

std::vector<WaitGraph::Dependency> WaitGraph::dependencies(ThreadId waiter) const {
  const model::Core* golden = simulation_.golden(waiter.core);
  if (golden == nullptr) return {};
  const model::Thread& thread = golden->thread(waiter.number);
  if (thread.state != model::ThreadState::Paused) return {};

  const uint32_t resource = thread.wait.resource;
  if (thread.wait.kind == model::WaitKind::Lock) {
    const auto holder = golden->owner(resource);
    if (holder == waiter.number) {
      return {{{}, "it took the lock last, and sleeps until another thread releases it"}};
    }
    if (holder) return {{ThreadId{waiter.core, *holder}, "which holds the lock"}};
  }
  if (thread.wait.kind == model::WaitKind::Slaves) {
    std::vector<Dependency> slaves;
    for (unsigned slave = 0; slave < model::kMaxThreads; ++slave) {
      if ((golden->awaited_slaves(resource) >> slave & 1) == 0) continue;
      slaves.push_back({ThreadId{waiter.core, slave}, "which has not reached the synchroniser"});
    }
    return slaves;
  }
  if ((resource & 0xFF) != WEFT_TYPE_CHANEND) return {};
  const unsigned end = resource >> 8 & 0xFF;
  return thread.wait.kind == model::WaitKind::Input ? senders_to(chanend_id(golden->core_id(), end))
                                                    : receiver_at(golden->chanend(end).destination);
}

std::vector<WaitGraph::Dependency> WaitGraph::senders_to(uint32_t chanend) const {
  std::vector<Dependency> found;
  for (auto [sender, last] = senders_.equal_range(chanend); sender != last; ++sender) {
    if (const auto user = user_of(sender->second)) {
      found.push_back(
          {user, fmt::format("whose channel end {:#010x} sends to it", sender->second)});
    }
  }
  if (found.empty())
    found.push_back({{}, fmt::format("no channel end sends to {:#010x}", chanend)});
  return found;
}

std::vector<WaitGraph::Dependency> WaitGraph::receiver_at(uint32_t chanend) const {
  if (chanend >> 16 == simulation_.system().host_core_id)
    return {{{}, "its packet is for the host"}};
  const auto user = user_of(chanend);
  if (!user) return {{{}, fmt::format("no thread has used its destination, {:#010x}", chanend)}};

  const model::Core& golden = *simulation_.golden(user->core);
  const model::ChanendSummary summary = golden.chanend(chanend >> 8 & 0xFF);
  return {{user, fmt::format("whose channel end {:#010x} holds {} unread tokens{}", chanend,
                             summary.queue.size(),
                             summary.local_sender || summary.fabric_sender
                                 ? " and is claimed by an open route"
                                 : "")}};
}

std::optional<ThreadId> WaitGraph::user_of(uint32_t chanend) const {
  const auto core = core_with_id_.find(chanend >> 16);
  if (core == core_with_id_.end() || (chanend & 0xFF) != WEFT_TYPE_CHANEND) return std::nullopt;
  const auto owner = simulation_.golden(core->second)->owner(chanend);
  if (!owner) return std::nullopt;
  return ThreadId{core->second, *owner};
}

std::vector<ThreadId> WaitGraph::find_cycle() const {
  std::map<ThreadId, bool> on_path;  // false once a thread is known to lead to no cycle
  for (unsigned core = 0; core < simulation_.cores().size(); ++core) {
    for (unsigned number = 0; number < simulation_.node_of(core).hardware.threads; ++number) {
      std::vector<ThreadId> path{{core, number}};
      if (!on_path.contains(path[0]) && extend_to_cycle(path, on_path)) return path;
    }
  }
  return {};
}

bool WaitGraph::extend_to_cycle(std::vector<ThreadId>& path,
                                std::map<ThreadId, bool>& on_path) const {
  const ThreadId last = path.back();
  on_path[last] = true;
  for (const Dependency& dependency : dependencies(last)) {
    if (!dependency.on) continue;
    if (const auto seen = on_path.find(*dependency.on); seen == on_path.end()) {
      path.push_back(*dependency.on);
      if (extend_to_cycle(path, on_path)) return true;
      path.pop_back();
    } else if (seen->second) {
      path.erase(path.begin(), std::ranges::find(path, *dependency.on));
      return true;
    }
  }
  on_path[last] = false;
  return false;
}

}  // namespace weft::harness
