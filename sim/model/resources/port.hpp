// A port. port.cpp has its instructions, and port_clocking.cpp what it does on clock edges.
#pragma once

#include "sim/model/resources/clock_block.hpp"
#include "sim/model/resources/resource.hpp"

namespace weft::model {

struct Drive {
  uint32_t out = 0;
  uint32_t enable = 0;

  friend bool operator==(Drive, Drive) = default;
};

class Port final : public EventSource {
 public:
  Port(Resources& owner, uint32_t identifier, unsigned index)
      : EventSource(owner, identifier), index_(index) {}

  void allocate(unsigned thread) override;
  Fault check(const Request& request) const override;
  bool blocks(const Request& request) const override;
  WaitKind pause(const Request& request) override;
  uint32_t perform(const Request& request) override;
  bool ready() const override;
  void fired() override;
  std::string name() const override;
  std::string status() const override;

  unsigned width() const { return id_ >> 16; }
  unsigned clock() const { return mode_.clock; }
  unsigned pin_delay() const { return mode_.pin_delay; }
  bool waits_for_time() const { return state_.timed; }
  void restart_count() { state_.count = 0; }

  void sense(uint32_t pins) { pins_ = pins; }
  uint32_t level() const;  // of the pins, after inversion
  Drive drive() const;
  bool is_data_port() const { return mode_.role == WEFT_SETC_PORT_DATAPORT; }
  bool samples_on_fall() const { return mode_.samples_on_fall; }
  bool driving() const { return state_.driving; }
  uint32_t driven() const { return state_.driven; }
  bool ready_out() const { return state_.ready_out; }

  void clock_edges(Edges edges, bool ready_in);
  // The parts of that, which the RTL spreads over several cycles.
  void count_edge() { ++state_.count; }
  void fall(bool input_paused);
  void sample(bool ready_in, bool has_waiter);

 private:
  // Fields that name a SETC value hold that value.
  struct Mode {
    uint16_t condition = WEFT_SETC_COND_NONE;
    uint16_t drive = WEFT_SETC_DRIVE_DRIVE;
    uint16_t direction = WEFT_SETC_DIR_AUTO;
    uint16_t ready = WEFT_SETC_RDY_NOREADY;
    uint16_t role = WEFT_SETC_PORT_DATAPORT;
    bool slave = false;
    bool buffered = false;
    bool samples_on_fall = false;
    bool inverted = false;
    uint8_t pin_delay = 0;
    uint8_t clock = 0;
    uint8_t transfer_width = 0;
    uint32_t data = 0;
    const Port* ready_source = nullptr;
  };

  struct State {
    bool output = false;
    bool driving = false;
    uint32_t driven = 0;
    uint16_t count = 0;

    uint32_t transfer = 0;
    bool full = false;
    uint16_t stamp = 0;
    uint32_t shift = 0;
    unsigned groups = 0;  // in `shift`
    unsigned limit = 1;   // groups in the next transfer

    // For TRANSITION: the newest sample, the one before it, and the one before `transfer`.
    bool newest_sample = false;
    bool earlier_sample = false;
    bool before_transfer = false;

    uint16_t time = 0;
    bool timed = false;
    uint16_t timestamp = 0;
    bool ready_in = false;
    bool ready_out = false;
    bool held = false;
  };

  bool has_condition() const { return mode_.condition != WEFT_SETC_COND_NONE; }
  bool fixed_input() const { return mode_.direction == WEFT_SETC_DIR_IN; }
  bool uses_ready_in() const;
  bool uses_ready_out() const;
  unsigned groups_per_transfer() const { return mode_.transfer_width / width(); }
  bool meets_condition(uint32_t sample, bool earlier) const;
  bool input_ready() const;
  bool input_reads_pins() const;

  bool allows_setc(uint32_t value) const;
  bool allows_bit_count(uint32_t bits) const;
  void setc(uint32_t value);
  void fix_direction(uint32_t value);
  uint32_t apply(const Request& request);
  uint32_t input();
  void output(uint32_t value);
  uint32_t end_input();

  void shift_out(bool input_paused);
  void shift_in(bool has_waiter);
  void shift(uint32_t group);
  void capture();
  void turn_to_input();
  void drop_stale_hold();

  unsigned index_;
  uint32_t pins_ = 0;
  Mode mode_;
  State state_;
};

}  // namespace weft::model
