#include "sim/model/core.hpp"

#include <fmt/core.h>

#include "sim/model/execution/free_run.hpp"
#include "sim/model/machine.hpp"

namespace weft::model {
namespace {

bool fits(const Ram& ram, uint32_t address, size_t size) {
  return address >= WEFT_RAM_BASE && address + size <= ram.end();
}

std::string describe_events(const Resources& resources, unsigned thread) {
  std::string sources;
  for (const EventSource* source : resources.enabled_sources()) {
    if (source->owner() != thread || !source->armed()) continue;
    sources += (sources.empty() ? "" : " or ") + source->name();
  }
  return sources.empty() ? "an event, with none enabled" : "an event from " + sources;
}

}  // namespace

Core::Core(const CoreConfig& config, uint16_t core_id)
    : machine_(std::make_unique<Machine>(config)), free_run_(std::make_unique<FreeRun>(*machine_)) {
  set_core_id(core_id);
}

Core::Core(Core&&) noexcept = default;
Core& Core::operator=(Core&&) noexcept = default;
Core::~Core() = default;

const CoreConfig& Core::config() const { return machine_->config; }
uint16_t Core::core_id() const { return machine_->resources.core_id; }

void Core::set_core_id(uint16_t core_id) {
  machine_->resources.core_id = core_id;
  free_run_->disturb();
}

void Core::set_stopped(bool stopped) {
  machine_->resources.switch_stopped = stopped;
  free_run_->disturb();
}

void Core::set_reference_divider(uint32_t divider) {
  Resources& resources = machine_->resources;
  resources.port_cycle.catch_up();
  resources.reference.set_divider(resources.cycle, divider);
  free_run_->disturb();
}

bool Core::read(uint32_t address, std::span<uint8_t> bytes) const {
  const Ram ram = machine_->memory.ram();
  if (!fits(ram, address, bytes.size())) return false;
  for (uint8_t& byte : bytes) byte = ram.load(address++, 1);
  return true;
}

bool Core::write(uint32_t address, std::span<const uint8_t> bytes) {
  const Ram ram = machine_->memory.ram();
  if (!fits(ram, address, bytes.size())) return false;
  for (const uint8_t byte : bytes) ram.store(address++, 1, byte);
  return true;
}

bool Core::remote_allowed() const { return (machine_->control >> WEFT_CTRL_REMOTE & 1) != 0; }

void Core::start() {
  Thread& first = machine_->resources.threads[0];
  first.pc = WEFT_RAM_BASE;
  first.state = ThreadState::Running;
  free_run_->disturb();
}

void Core::attach(PinDevices* pins) { free_run_->pins().attach(pins); }
void Core::attach(PinObserver* observer) { free_run_->pins().attach(observer); }
void Core::attach(BusDevices* bus) { machine_->bus = bus; }
void Core::attach(OpenRoutes* routes) { machine_->routes = routes; }
void Core::attach(Observer* observer) { machine_->observer = observer; }
void Core::watch_stacks(StackObserver* observer) { machine_->stack_observer = observer; }

Stop Core::run(uint64_t until_cycle) { return free_run_->run(until_cycle); }
uint64_t Core::cycle() const { return machine_->resources.cycle; }
std::optional<uint64_t> Core::next_activity() const { return free_run_->next_activity(); }

uint32_t Core::senders() const { return machine_->resources.senders; }

Outgoing Core::outgoing(unsigned end) const { return machine_->resources.chanends[end].outgoing(); }

void Core::take_outgoing(unsigned end, size_t count) {
  Chanend& sender = machine_->resources.chanends[end];
  sender.take_outgoing(count);
  free_run_->note_fabric_moved(sender);
}

Claim Core::claim(unsigned end, unsigned source) {
  auto& chanends = machine_->resources.chanends;
  return end < chanends.size() ? chanends[end].claim_for_fabric(source) : Claim::Absent;
}

Claim Core::claim_in_turn(unsigned end, unsigned source) {
  const bool waits = end < config().chanends && !free_run_->channels().is_turn_of_link(end, source);
  return waits ? Claim::Busy : claim(end, source);
}

unsigned Core::room(unsigned end) const { return machine_->resources.chanends[end].room(); }

void Core::deliver(unsigned end, std::span<const Token> tokens) {
  Chanend& receiver = machine_->resources.chanends[end];
  receiver.deliver(tokens);
  free_run_->note_fabric_moved(receiver);
}

const Thread& Core::thread(unsigned number) const { return machine_->resources.threads.at(number); }

std::string Core::describe_wait(unsigned number) const {
  const Thread& waiter = thread(number);
  if (waiter.state != ThreadState::Paused && waiter.state != ThreadState::Parked) return "";
  if (waiter.wait.kind == WaitKind::Event) return describe_events(machine_->resources, number);
  const Resource* resource = machine_->resources.find(waiter.wait.resource);
  if (resource == nullptr || (resource->id() & 0xFF) == WEFT_TYPE_THREAD) return "its start";
  const char* what = waiter.wait.kind == WaitKind::Input    ? "input from "
                     : waiter.wait.kind == WaitKind::Output ? "output to "
                     : waiter.wait.kind == WaitKind::Slaves ? "the slaves of "
                     : waiter.wait.kind == WaitKind::Master ? "the master of "
                                                            : "";
  return fmt::format("{}{} ({})", what, resource->name(), resource->status());
}

std::vector<ResourceSummary> Core::resources() const {
  std::vector<ResourceSummary> summaries;
  for (const Resource* resource : machine_->resources.all()) {
    if (!resource->in_use()) continue;
    summaries.push_back({resource->id(), resource->name() + ": " + resource->status()});
  }
  return summaries;
}

std::optional<unsigned> Core::owner(uint32_t resource_id) const {
  const Resource* resource = machine_->resources.find(resource_id);
  return resource != nullptr && resource->in_use() ? resource->user() : std::nullopt;
}

uint32_t Core::awaited_slaves(uint32_t synchroniser_id) const {
  return machine_->resources.synchronisers.at(synchroniser_id >> 8 & 0xFF).slaves(false);
}

ChanendSummary Core::chanend(unsigned end) const {
  return machine_->resources.chanends.at(end).summary();
}

uint64_t Core::instructions() const {
  uint64_t total = 0;
  for (const Thread& each : machine_->resources.threads) total += each.instructions;
  return total;
}

uint64_t Core::tokens() const { return machine_->resources.tokens; }

}  // namespace weft::model
