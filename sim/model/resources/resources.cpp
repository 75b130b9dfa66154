#include "sim/model/resources/resources.hpp"

#include <algorithm>
#include <utility>

namespace weft::model {

Resources::Resources(const CoreConfig& config) {
  for (unsigned number = 0; number < kMaxThreads; ++number) threads[number].number = number;
  unsigned first_in_xs1 = 0;
  for (size_t family = 0; family < kPortWidths.size(); ++family) {
    for (unsigned number = 0; number < config.ports[family]; ++number) {
      const bool plain = (config.plain_ports >> (first_in_xs1 + number) & 1) != 0;
      ports.emplace_back(*this, kPortWidths[family] << 16 | number << 8, ports.size(), plain);
    }
    first_in_xs1 += CoreConfig{}.ports[family];
  }
  for (Port& port : ports) all_.push_back(&port);
  build(timers, WEFT_TYPE_TIMER, config.timers);
  build(chanends, WEFT_TYPE_CHANEND, config.chanends);
  build(synchronisers, WEFT_TYPE_SYNC, config.synchronisers);
  build(thread_resources, WEFT_TYPE_THREAD, config.threads);
  build(locks, WEFT_TYPE_LOCK, config.locks);
  build(clock_blocks, WEFT_TYPE_CLOCK, config.clock_blocks);
}

template <class Kind>
void Resources::build(std::vector<Kind>& resources, uint32_t type, unsigned count) {
  resources.reserve(count);
  for (unsigned number = 0; number < count; ++number) {
    Resource* resource = &resources.emplace_back(*this, number << 8 | type);
    by_type_[type].push_back(resource);
    all_.push_back(resource);
  }
}

Port* Resources::find_port(uint32_t id) {
  const auto port = std::find_if(ports.begin(), ports.end(),
                                 [id](const Port& candidate) { return candidate.id() == id; });
  return port == ports.end() ? nullptr : &*port;
}

Resource* Resources::find(uint32_t id) {
  const uint32_t type = id & 0xFF;
  const uint32_t number = id >> 8 & 0xFF;
  if (type == WEFT_TYPE_PORT) return find_port(id);
  return type < by_type_.size() && number < by_type_[type].size() ? by_type_[type][number]
                                                                  : nullptr;
}

uint32_t Resources::allocate(uint32_t type, unsigned thread) {
  if (type > WEFT_TYPE_LOCK) return 0;
  for (Resource* resource : by_type_[type]) {
    if (resource->in_use()) continue;
    resource->allocate(thread);
    return resource->id();
  }
  return 0;
}

Response Resources::execute(const Request& request) {
  ChannelGate* const gate = (request.id & 0xFF) == WEFT_TYPE_CHANEND ? hints.channel_gate : nullptr;
  if (gate == nullptr) return act(request);
  if (!gate->admits(request)) return {.again = true};
  const Response response = act(request);
  gate->note(request, response);
  return response;
}

Response Resources::act(const Request& request) {
  if (request.op == Opcode::Getr) return {.result = allocate(request.id, request.thread)};
  if (const auto result = std::exchange(releases_[request.thread], std::nullopt)) {
    return {.result = *result};
  }
  Resource* resource = find(request.id);
  const uint32_t type = request.id & 0xFF;
  if (resource != nullptr && (type == WEFT_TYPE_PORT || type == WEFT_TYPE_CLOCK)) {
    if (just_used_by(*resource)) return {.again = true};
    // While no port is on, nothing steps the clock blocks.
    if (!port_cycle.begun()) port_cycle.begin();
  }
  last_used_ = resource;
  last_use_ = request.op;
  last_used_in_ = cycle;
  if (resource == nullptr || !(resource->in_use() || request.sets_in_use())) {
    return {.fault = Fault::IllegalResource};
  }
  if (const Fault fault = resource->check(request); fault != Fault::None) return {.fault = fault};
  if (resource->blocks(request) || (hints.incomplete && resource->may_block(request))) {
    return pause(*resource, request);
  }
  return {.result = resource->perform(request)};
}

Response Resources::pause(Resource& resource, const Request& request) {
  for (const Pause& other : pauses_) {
    if (other.resource == &resource && resource.excludes(request, other.request)) {
      return {.fault = Fault::IllegalResource};
    }
  }
  Thread& thread = threads[request.thread];
  thread.state = ThreadState::Paused;
  thread.wait.resource = resource.id();
  const WaitKind kind = resource.pause(request);
  // The last slave to reach a barrier does not stay there.
  if (thread.state == ThreadState::Paused || thread.state == ThreadState::Parked) {
    thread.wait.kind = kind;
    pauses_[request.thread] = {&resource, request};
  }
  return {.paused = true};
}

void Resources::wait_for_event(unsigned thread) {
  threads[thread].state = ThreadState::Paused;
  threads[thread].wait = {WaitKind::Event, 0};
}

void Resources::end_wait(unsigned thread) {
  pauses_[thread].resource = nullptr;
  threads[thread].wait = {};
}

void Resources::release(unsigned thread, uint32_t result) {
  end_wait(thread);
  threads[thread].state = ThreadState::Running;
  releases_[thread] = result;
}

const Request* Resources::paused_on(const Resource& resource, unsigned thread) const {
  return pauses_[thread].resource == &resource ? &pauses_[thread].request : nullptr;
}

void Resources::restart_waiters(const Resource& resource) {
  for (Pause& pause : pauses_) {
    if (pause.resource == &resource) pause.restarts = true;
  }
}

bool Resources::has_paused_thread(const Resource& resource) const {
  return std::any_of(pauses_.begin(), pauses_.end(),
                     [&](const Pause& pause) { return pause.resource == &resource; });
}

bool Resources::has_thread_paused_on(uint32_t type, uint32_t among) const {
  bool found = false;
  for_each_bit(among, [&](unsigned thread) {
    const Resource* resource = pauses_[thread].resource;
    found |= resource != nullptr && resource->type() == type;
  });
  return found;
}

bool Resources::has_paused_input(const Resource& resource) const {
  return std::any_of(pauses_.begin(), pauses_.end(), [&](const Pause& pause) {
    return pause.resource == &resource && !pause.restarts && pause.request.is_input();
  });
}

Outlook Resources::outlook(unsigned thread) const {
  const auto& [resource, request, restarts] = pauses_[thread];
  if (resource == nullptr) return Outlook::kPauses;
  if (restarts || !resource->in_use() || resource->check(request) != Fault::None) {
    return Outlook::kGoesOn;
  }
  if (resource->blocks(request)) return Outlook::kPauses;
  return resource->may_block(request) ? Outlook::kUpToTheFabric : Outlook::kGoesOn;
}

void Resources::list_enabled(EventSource& source, bool enabled) {
  const auto place = std::find_if(enabled_.begin(), enabled_.end(), [&](const EventSource* other) {
    return other->rank() >= source.rank();
  });
  if (enabled) {
    enabled_.insert(place, &source);
  } else {
    enabled_.erase(place);
  }
}

void Resources::disable_events(unsigned thread) {
  for (size_t i = enabled_.size(); i-- > 0;) {
    EventSource& source = *enabled_[i];
    if (source.owner() == thread && !source.interrupts()) source.set_enabled(false);
  }
}

bool Resources::accepts_events(unsigned thread) const {
  const ThreadState state = threads[thread].state;
  return (state == ThreadState::Running || state == ThreadState::Paused) && !released(thread);
}

}  // namespace weft::model
