#pragma once

#include "tb/devices/recorder.hpp"

namespace weft::devices {

// The pins and timing of any SPI slave: whole bytes, top bit first, while cs is low.
class SpiTarget : public Recorder {
 public:
  SpiTarget(const Setup& setup, const std::vector<std::string_view>& keys, unsigned mode);

  void step() final;

 protected:
  // The byte that goes out next. It is asked for again if no clock edge follows in that frame.
  virtual uint8_t next_answer() const = 0;
  // That byte has gone out, and this one has come in.
  virtual void exchanged(uint8_t byte) = 0;
  virtual double max_hertz() const = 0;
  virtual void deselected() {}
  // From an edge of sclk to the bit that it sends.
  virtual double answer_delay_ns() const = 0;
  virtual bool allows_gaps() const { return true; }

  unsigned idle_clocks() const { return idle_clocks_; }  // periods with cs high

 private:
  void select_changed();
  void clock_changed();
  void sample();
  void present(unsigned level);

  bool idle_level_;
  bool samples_on_second_edge_;
  Watch sclk_;
  Watch mosi_;
  Watch cs_;
  Signal miso_;
  unsigned bits_ = 0;
  uint8_t incoming_ = 0;
  unsigned idle_clocks_ = 0;
  double sampled_at_ = -1e18;
  std::optional<double> period_ns_;  // the first of this frame
  bool has_sampled_ = false;         // in this frame
  unsigned answer_ = 1;
  double answer_at_ = 0;
};

}  // namespace weft::devices
