// All the threads and resources of a core, and who waits for what.
#pragma once

#include <vector>

#include "sim/model/bits.hpp"
#include "sim/model/config.hpp"
#include "sim/model/resources/chanend.hpp"
#include "sim/model/resources/clock_block.hpp"
#include "sim/model/resources/port.hpp"
#include "sim/model/resources/port_cycle.hpp"
#include "sim/model/resources/reference_clock.hpp"
#include "sim/model/resources/synchronisation.hpp"
#include "sim/model/resources/timer.hpp"

namespace weft::model {

struct Response {
  Fault fault = Fault::None;
  bool paused = false;
  bool again = false;  // Nothing happened, and the thread must issue it again.
  uint32_t result = 0;
};

// Sees every instruction on a channel end, and each GETR of one, before and after it acts.
class ChannelGate {
 public:
  virtual ~ChannelGate() = default;
  // If not, the instruction is issued again.
  virtual bool admits(const Request& request) = 0;
  virtual void note(const Request& request, const Response& response) = 0;
};

// What the instruction that a thread is paused on would do now.
enum class Outlook : uint8_t { kPauses, kUpToTheFabric, kGoesOn };

class Resources {
 public:
  // It lasts until the thread runs the instruction again, takes an event, or is released.
  struct Pause {
    const Resource* resource = nullptr;
    Request request;
    bool restarts = false;  // its resource was reset, and has forgotten it
  };

  // What depends on time, from whoever steps the core.
  struct Hints {
    bool incomplete = false;
    bool route_opened = false;
    uint32_t busy_threads = 0;  // whose registers another thread cannot write now
    ChannelGate* channel_gate = nullptr;
  };

  explicit Resources(const CoreConfig& config);
  Resources(const Resources&) = delete;
  Resources& operator=(const Resources&) = delete;

  Resource* find(uint32_t id);
  Port* find_port(uint32_t id);
  // Gives the identifier of the lowest free resource of a type, or 0.
  uint32_t allocate(uint32_t type, unsigned thread);
  // A GETR gives the type in place of an identifier.
  Response execute(const Request& request);

  void wait_for_event(unsigned thread);
  void end_wait(unsigned thread);
  // For a thread that was woken, and must issue its instruction yet again.
  void keep_place(unsigned thread, const Resource* resource) {
    pauses_[thread].resource = resource;
  }
  // Decides a paused instruction: when the thread runs it again, it completes with this result.
  void release(unsigned thread, uint32_t result);
  bool released(unsigned thread) const { return releases_[thread].has_value(); }
  const Pause& pause_of(unsigned thread) const { return pauses_[thread]; }
  const Request* paused_on(const Resource& resource, unsigned thread) const;
  // Has every thread that is paused on the resource run its instruction again. Until it does, it
  // keeps its place there, as after any other wake.
  void restart_waiters(const Resource& resource);
  bool has_paused_thread(const Resource& resource) const;
  bool has_thread_paused_on(uint32_t type, uint32_t among = low_mask(kMaxThreads)) const;
  bool has_paused_input(const Resource& resource) const;
  Outlook outlook(unsigned thread) const;

  void list_enabled(EventSource& source, bool enabled);
  const std::vector<EventSource*>& enabled_sources() const { return enabled_; }
  void disable_events(unsigned thread);
  bool accepts_events(unsigned thread) const;
  // The instruction that acted on a resource in the last cycle.
  std::optional<Opcode> just_used_by(const Resource& resource) const {
    return &resource == last_used_ && last_used_in_ + 1 == cycle ? std::optional(last_use_)
                                                                 : std::nullopt;
  }

  std::vector<const Resource*> all() const { return {all_.begin(), all_.end()}; }

  std::array<Thread, kMaxThreads> threads;
  std::vector<ThreadResource> thread_resources;
  std::vector<Synchroniser> synchronisers;
  std::vector<Lock> locks;
  std::vector<Timer> timers;
  std::vector<Chanend> chanends;
  std::vector<ClockBlock> clock_blocks;
  std::vector<Port> ports;
  PortCycle port_cycle{*this};

  Hints hints;
  uint64_t cycle = 0;
  ReferenceClock reference;
  uint64_t now = 0;  // its count
  uint16_t core_id = 0;
  bool switch_stopped = false;
  uint32_t vector_base = WEFT_RAM_BASE;
  uint32_t senders = 0;  // a bit for each channel end that has tokens for the fabric
  uint64_t tokens = 0;
  Transfer transfer;  // by the last instruction
  Traffic* traffic = nullptr;

 private:
  template <class Kind>
  void build(std::vector<Kind>& resources, uint32_t type, unsigned count);
  Response act(const Request& request);
  Response pause(Resource& resource, const Request& request);

  std::vector<Resource*> all_;
  std::array<std::vector<Resource*>, WEFT_TYPE_CLOCK + 1> by_type_;
  std::vector<EventSource*> enabled_;  // in order of rank
  std::array<Pause, kMaxThreads> pauses_;
  std::array<std::optional<uint32_t>, kMaxThreads> releases_;
  const Resource* last_used_ = nullptr;  // by an instruction that acted, even if it trapped
  Opcode last_use_{};
  uint64_t last_used_in_ = 0;
};

}  // namespace weft::model
