// The golden model of one core: threads, RAM and every resource, channel ends included. It either
// runs free (`run`), or its user steps it through `machine`.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/model/config.hpp"
#include "sim/model/surroundings.hpp"
#include "sim/model/thread.hpp"
#include "tools/protocol/token.hpp"

namespace weft::model {

using protocol::Token;

class FreeRun;
class Machine;

// Why a free run returned.
enum class Stop : uint8_t {
  Time,      // It reached the cycle asked for.
  Tokens,    // A packet to or from the fabric has begun or ended, or waits for room.
  Observer,  // The observer asked.
  Halted,    // A thread has just halted.
};

// What a channel end has yet to send of its oldest packet. Headers are the fabric's to make.
struct Outgoing {
  std::span<const Token> tokens;
  bool opens = false;  // They begin with the packet's first.
  uint8_t network = 0;
  uint32_t destination = 0;  // resource identifier
};

enum class Claim : uint8_t {
  Granted,
  Busy,    // Another source holds the channel end: ask again later.
  Absent,  // There is no such allocated channel end: drop the packet.
};

struct ResourceSummary {
  uint32_t id = 0;
  std::string text;  // "channel end 3: to 0x00010002, open, holds D01 C01"
};

struct ChanendSummary {
  bool allocated = false;
  uint32_t destination = 0;
  bool open = false;                      // It has a packet under way.
  std::optional<unsigned> local_sender;   // The channel end of this core that holds the claim,
  std::optional<unsigned> fabric_sender;  // or the `source` that was given to `claim`.
  std::vector<Token> queue;
  std::vector<Token> unsent;
};

class Core {
 public:
  explicit Core(const CoreConfig& config = {}, uint16_t core_id = 0);
  Core(Core&&) noexcept;
  Core& operator=(Core&&) noexcept;
  ~Core();

  const CoreConfig& config() const;
  uint16_t core_id() const;
  void set_core_id(uint16_t core_id);  // when NODE_ID is written
  void set_stopped(bool stopped);      // A stopped processor switch drops new local packets.
  void set_reference_divider(uint32_t divider);

  // RAM, by address. Both return false, and do nothing, if any byte lies outside it.
  bool read(uint32_t address, std::span<uint8_t> bytes) const;
  bool write(uint32_t address, std::span<const uint8_t> bytes);
  bool remote_allowed() const;  // WEFT_CTRL's REMOTE bit

  // Starts thread 0 at the base of RAM. Until then only time passes.
  void start();

  // None is owned, and each may be null. With no pin devices, a pin reads what the core drives on
  // it, or else 0.
  void attach(PinDevices* pins);
  void attach(PinObserver* observer);
  void attach(BusDevices* bus);
  void attach(OpenRoutes* routes);
  void attach(Observer* observer);
  void watch_stacks(StackObserver* observer);

  // Free running. Cycles in which every thread sleeps cost nothing unless ports are in use.
  Stop run(uint64_t until_cycle);
  uint64_t cycle() const;
  // The first cycle at which the core may act with no help from the fabric: `cycle()` while a
  // thread can run or waits on a port that may yet serve it, later for a timer, and otherwise none.
  std::optional<uint64_t> next_activity() const;

  // Towards the fabric: every packet but those for a channel end of this core, or for the null end.
  // The memory server and both control ports count as fabric. A full output buffer pauses its
  // thread.
  uint32_t senders() const;  // a bit for each channel end that has tokens waiting
  Outgoing outgoing(unsigned end) const;
  void take_outgoing(unsigned end, size_t count);

  // From the fabric. `source` numbers the fabric's inputs from 0 to 7. A closer ends the claim.
  Claim claim(unsigned end, unsigned source);
  // The same, round robin. After Busy the source waits, and must ask until it gets another answer.
  Claim claim_in_turn(unsigned end, unsigned source);
  unsigned room(unsigned end) const;
  void deliver(unsigned end, std::span<const Token> tokens);

  // Inspection.
  const Thread& thread(unsigned number) const;
  std::string describe_wait(unsigned thread) const;  // "input from channel end 3", or "" if it runs
  std::vector<ResourceSummary> resources() const;    // those in use
  // The thread that holds a lock, is master of a synchroniser, or last used any other resource.
  std::optional<unsigned> owner(uint32_t resource_id) const;
  uint32_t awaited_slaves(uint32_t synchroniser_id) const;  // a bit for each that is not parked
  ChanendSummary chanend(unsigned end) const;
  uint64_t instructions() const;
  uint64_t tokens() const;  // that have entered its channel ends

  // All of the state, for a user that takes each step itself in place of calling `run`.
  Machine& machine() { return *machine_; }

 private:
  std::unique_ptr<Machine> machine_;
  std::unique_ptr<FreeRun> free_run_;
};

}  // namespace weft::model
