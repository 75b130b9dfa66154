#pragma once

#include "sim/model/resources/resource.hpp"

namespace weft::model {

class Port;

struct Edges {
  bool rise = false;
  bool fall = false;
};

class ClockBlock final : public Resource {
 public:
  using Resource::Resource;

  Fault check(const Request& request) const override;
  bool blocks(const Request& request) const override;
  WaitKind pause(const Request& /*request*/) override { return WaitKind::Output; }
  uint32_t perform(const Request& request) override;
  std::string name() const override;
  std::string status() const override;

  bool running() const { return state_.running; }
  bool ready_in() const;
  // Cycles between edges, or 0 if the source is a port.
  unsigned half_period() const;
  uint64_t started() const { return state_.started; }

  // In a free run: the level that the ports see, and the edges of the current cycle.
  bool level() const { return state_.level; }
  Edges generate();

 private:
  struct Delay {
    uint16_t cycles = 0;
    std::optional<uint64_t> due;
  };

  struct State {
    bool running = false;
    bool from_core_clock = false;
    const Port* source = nullptr;
    const Port* ready_port = nullptr;
    uint8_t divide = 0;
    Delay rise;
    Delay fall;
    uint64_t started = 0;
    bool source_level = false;
    bool level = false;
  };

  Fault check_setc(uint32_t value) const;
  void setc(uint32_t value);
  bool source_level() const;

  State state_;
};

}  // namespace weft::model
