// A clock block, as docs/port-contract.md defines it and with that page's names.
#pragma once

#include "sim/model/resources/resource.hpp"

namespace weft::model {

class Port;

class ClockBlock final : public Resource {
 public:
  // What its ports get in one cycle.
  struct Signals {
    bool rises = false;
    bool falls = false;
    bool high = false;
    bool ready = true;
  };

  using Resource::Resource;

  Fault check(const Request& request) const override;
  bool blocks(const Request& request) const override;
  WaitKind pause(const Request& request) override;
  uint32_t perform(const Request& request) override;
  std::string name() const override;
  std::string status() const override;

  bool running() const { return state_.running; }
  const Port* source_port() const { return state_.source; }
  const Signals& present() const { return present_; }
  const Signals& next() const { return next_; }

  // Steps 1 and 6, and the end of the cycle.
  void look_ahead(uint64_t cycle);
  void write(const Request& request);
  void end_cycle() { present_ = next_; }
  // Does many cycles at once, in none of which a port is on or an instruction acts.
  void pass_time(uint64_t from, uint64_t to);

 private:
  struct Delay {
    int cycles = 0;
    int until = 0;

    // Takes this cycle's edge, if it has one, and says whether one comes out.
    bool pass(bool edge);
  };

  struct State {
    bool running = false;
    bool from_core_clock = false;
    const Port* source = nullptr;
    const Port* ready_port = nullptr;
    uint8_t divide = 0;
    bool phase = false;
    unsigned elapsed = 0;
    Delay rise;
    Delay fall;
  };

  Fault check_setc(uint32_t value) const;
  void setc(uint32_t value);
  bool source_ticks(uint64_t cycle) const;
  unsigned half_period() const;  // in ticks of an internal source

  State state_;
  bool was_running_ = false;  // at the start of the cycle, which is what traps go by
  Signals present_;
  Signals next_;
};

}  // namespace weft::model
