// A port, as docs/port-contract.md defines it and with that page's names. port.cpp has its
// instructions, and port_clocking.cpp the rest of each cycle. PortCycle calls the steps in order.
#pragma once

#include "sim/model/pins.hpp"
#include "sim/model/resources/clock_block.hpp"
#include "sim/model/resources/port_misses.hpp"
#include "sim/model/resources/resource.hpp"

namespace weft::model {

class Port final : public EventSource {
 public:
  Port(Resources& owner, uint32_t identifier, unsigned index, bool plain);

  Fault check(const Request& request) const override;
  bool blocks(const Request& request) const override;
  WaitKind pause(const Request& request) override;
  uint32_t perform(const Request& request) override;
  bool ready() const override;
  bool offered_event() const { return offered_event_; }  // in the last cycle
  void fired() override { event_retires_ = true; }
  std::string name() const override;
  std::string status() const override;

  unsigned index() const { return index_; }
  unsigned width() const { return id_ >> 16; }
  const PortPins& pins() const { return pins_; }
  unsigned clock() const { return settings_.clock; }
  bool waits_for_time() const { return state_.timed; }
  const PortMisses& misses() const { return misses_; }

  // Step 1. A port that has been left alone while it was off first catches up with `fill_line`.
  void fill_line(uint32_t older, uint32_t newer) { line_ = {.first = newer, .second = older}; }
  void sense(uint32_t wire);
  uint32_t next_level() const { return next_level_; }
  void pick_edges();
  // The start of step 2.
  void begin_judging();
  // Steps 3 to 5.
  void take_edges();
  // Step 6.
  void write(const Request& request, bool paused);
  void restart_count() { state_.count = state_.stamp = 0; }
  void cancel_next_edges() { next_edges_ = {}; }
  // Step 7, and the end of the cycle.
  void drive(PinDrive& drive) const;
  void end_cycle();

 private:
  static constexpr unsigned kEarlyOffers = 2;

  // A field that names a SETC value holds that value.
  struct Settings {
    uint8_t clock = 0;
    uint8_t transfer_width = 0;
    bool buffered = false;
    bool slave = false;
    bool late = false;
    bool invert = false;
    uint16_t handshake = WEFT_SETC_RDY_NOREADY;
    uint16_t direction = WEFT_SETC_DIR_AUTO;
    uint16_t role = WEFT_SETC_PORT_DATAPORT;
    uint16_t drive = WEFT_SETC_DRIVE_DRIVE;
    uint8_t pin_delay = 0;
    const Port* ready_source = nullptr;
    uint16_t condition = WEFT_SETC_COND_NONE;
    uint32_t data = 0;
  };

  struct State {
    bool output = false;
    bool driving = false;
    uint32_t group = 0;
    uint16_t count = 0;
    uint16_t time = 0;
    bool timed = false;
    bool full = false;

    uint32_t to_send = 0;
    unsigned out_limit = 1;
    uint32_t sending = 0;
    unsigned left = 0;

    uint32_t gathered = 0;
    unsigned gathered_groups = 0;  // the contract's `n`
    unsigned in_limit = 1;
    bool whole = false;
    bool ended = false;
    uint32_t received = 0;

    uint16_t stamp = 0;
    uint16_t timestamp = 0;
    bool loaded1 = false;
    bool loaded2 = false;
    bool held = false;
    bool ready_in = false;
    bool ready_out = false;
  };

  struct DelayLine {
    uint32_t first = 0;
    uint32_t second = 0;
    std::array<uint32_t, 5> earlier{};  // the wire 1 to 5 cycles ago
  };

  struct PickedEdges {
    bool falls = false;
    bool samples = false;
    bool clock_ready = false;
  };

  // An instruction that acts in cycle t arms or disarms the port from cycle t + 3.
  struct ArmedHistory {
    uint8_t bits = 0;
    void push(bool armed) { bits = bits << 1 | (armed ? 1 : 0); }
    bool now() const { return (bits & 4) != 0; }
  };

  bool is_data_port() const { return settings_.role == WEFT_SETC_PORT_DATAPORT; }
  bool has_condition() const { return settings_.condition != WEFT_SETC_COND_NONE; }
  bool fixed_input() const { return settings_.direction == WEFT_SETC_DIR_IN; }
  bool full_output() const { return state_.output && state_.full; }
  unsigned word_groups() const { return settings_.transfer_width / width(); }
  bool uses_ready_in() const;
  bool uses_ready_out() const;
  bool meets_condition(uint32_t shifted_in) const;
  uint32_t with_sample(uint32_t level) const;
  bool has_word() const;
  bool is_watched() const;
  bool peeks() const;
  bool is_stream() const;

  bool allows_setc(uint32_t value) const;
  bool allows_bit_count(uint32_t bits) const;
  uint32_t input();
  uint32_t end_input();
  void output(uint32_t value);
  void setc(uint32_t value);
  void reset(bool on);

  void hand_over();
  void fall();
  void shift_out();
  void sample();
  void turn_round();
  void drop_gathered();

  unsigned index_;
  bool plain_;
  PortPins pins_;
  Settings settings_;
  State state_;
  DelayLine line_;
  ArmedHistory armed_;
  PortMisses misses_;
  uint32_t level_ = 0;
  uint32_t next_level_ = 0;
  PickedEdges edges_;
  PickedEdges next_edges_;
  bool event_retires_ = false;
  unsigned early_offers_ = 0;  // later cycles in which it offers a word that it foresees
  bool offered_event_ = false;

  // Known within one cycle only.
  struct {
    uint16_t timestamp = 0;
    bool output = false;
    bool waits = false;   // A finished word cannot be handed over.
    bool frozen = false;  // A finished word is lost, and the old one kept.
  } at_start_;
  uint16_t earlier_timestamp_ = 0;  // at the start of the last cycle
  bool offers_now_ = false;
  bool offers_anyway_ = false;  // even if an instruction acts in this cycle
  bool has_reader_ = false;
  bool too_late_ = false;
  bool word_moved_on_ = false;  // It had a capture, or finished a word.
};

}  // namespace weft::model
