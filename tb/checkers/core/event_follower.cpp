#include "tb/checkers/core/event_follower.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tb/checkers/core/core_checker.hpp"

namespace weft::checkers {
namespace {

// For how long the event logic may still see a source as ready.
constexpr uint64_t kStaleCycles = 4;
constexpr uint64_t kStaleChanendCycles = 8;

bool outranks(const model::EventSource& one, const model::EventSource& other) {
  return one.interrupts() != other.interrupts() ? one.interrupts() : one.rank() < other.rank();
}

// An end that waits for room is ready or not by its last scan.
bool is_scanned(const model::EventSource& source) {
  return source.type() == WEFT_TYPE_CHANEND &&
         static_cast<const model::Chanend&>(source).waits_to_send();
}

uint64_t stale_cycles(const model::EventSource& source) {
  if (is_scanned(source)) return source.notice_cycles();
  return source.type() == WEFT_TYPE_CHANEND ? kStaleChanendCycles : kStaleCycles;
}

}  // namespace

void EventFollower::update() {
  const std::vector<model::EventSource*>& enabled = core_.enabled_sources();
  std::erase_if(watched_, [](const Watched& watched) { return !watched.source->enabled(); });
  for (size_t i = 0; i < enabled.size(); ++i) {
    model::EventSource* source = enabled[i];
    if (i == watched_.size() || watched_[i].source != source) {
      watched_.insert(watched_.begin() + i,
                      {source, source->owner(), source->interrupts(), {}, {}});
      // That scan may have been made before it was enabled.
      if (is_scanned(*source)) watched_[i].last_ready = core_.cycle;
    }
    Watched& watched = watched_[i];
    const bool ready = source->ready();
    if (ready) watched.last_ready = core_.cycle;
    const bool changed_hands =
        watched.owner != source->owner() || watched.interrupts != source->interrupts();
    if (!ready || source->readiness_unknown() || changed_hands) {
      watched.ready_since.reset();
      watched.owner = source->owner();
      watched.interrupts = source->interrupts();
    } else if (!watched.ready_since) {
      watched.ready_since = core_.cycle;
    }
  }
}

bool EventFollower::is_overdue(const Watched& watched, unsigned thread, uint64_t cycle) {
  return watched.owner == thread && watched.ready_since && watched.source->armed() &&
         *watched.ready_since + watched.source->notice_cycles() <= cycle;
}

const model::EventSource* EventFollower::overdue(unsigned thread, uint64_t cycle) const {
  if (watched_.empty() || !core_.accepts_events(thread)) return nullptr;
  for (const Watched& watched : watched_) {
    if (is_overdue(watched, thread, cycle)) return watched.source;
  }
  return nullptr;
}

model::EventSource& EventFollower::taken(unsigned thread, uint32_t id) const {
  const model::Resource* resource = core_.find(id);
  const auto refuse = [&](std::string_view reason) {
    return Mismatch(fmt::format("event: RTL fired {}, model {}",
                                resource != nullptr ? resource->name() : fmt::format("{:#x}", id),
                                reason));
  };
  const auto fired = std::find_if(watched_.begin(), watched_.end(),
                                  [&](const Watched& each) { return each.source == resource; });
  if (fired == watched_.end() || fired->source->owner() != thread || !fired->source->armed()) {
    throw refuse("has not armed it for this thread");
  }
  if (!core_.accepts_events(thread)) throw refuse("has the thread parked or released");
  if (!fired->last_ready || *fired->last_ready + stale_cycles(*fired->source) < core_.cycle) {
    throw refuse(fmt::format("finds it not ready ({})", resource->status()));
  }
  for (const Watched& other : watched_) {
    if (is_overdue(other, thread, core_.cycle) && outranks(*other.source, *fired->source)) {
      throw refuse("gives priority to " + other.source->name());
    }
  }
  return *fired->source;
}

}  // namespace weft::checkers
