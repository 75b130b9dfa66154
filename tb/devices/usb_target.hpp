#pragma once

#include <vector>

#include "tb/devices/device.hpp"

namespace weft::devices {

// The lines, packets and timing of any low-speed USB device, by chapters 7 and 8 of USB 2.0.
class UsbTarget : public Device {
 public:
  // `keys` are those beyond its own.
  UsbTarget(const Setup& setup, std::vector<std::string_view> keys);

  void step() final;

 protected:
  enum class Pid : uint8_t {
    kOut = 0xE1,
    kIn = 0x69,
    kSetup = 0x2D,
    kData0 = 0xC3,
    kData1 = 0x4B,
    kAck = 0xD2,
    kNak = 0x5A,
    kStall = 0x1E,
  };
  using Bytes = std::vector<uint8_t>;

  // Each is called as something sound from the host ends.
  virtual void was_reset() = 0;
  virtual void got_token(Pid pid, unsigned address, unsigned endpoint) = 0;
  virtual void got_data(Pid pid, const Bytes& data) = 0;
  virtual void got_ack() = 0;

  void answer(Pid pid, const Bytes& data = {});
  // No packet may come for that long.
  void rest(std::string_view after, double milliseconds);

 private:
  enum class Line : uint8_t { kSe0, kK, kJ, kSe1 };  // D- is the high bit

  void drive(Line line);
  void send();
  void listen();
  void line_changed(Line line, double at_ns);
  void begin_packet(double at_ns);
  void add_run(double length_ns, double end_ns);
  void end_se0(double length_ns);
  void end_packet();
  void deliver(Pid pid, const Bytes& body);

  Signal dp_;
  Signal dm_;
  double own_bit_ns_;
  double turnaround_bits_;
  double skew_ns_;
  double attach_ns_;
  double detach_ns_;
  int64_t damage_every_;
  int64_t miss_every_;

  // What the pins show, and what that means once glitches are left out.
  Line raw_ = Line::kJ;
  double raw_since_ns_ = 0;
  Line line_ = Line::kJ;
  double line_since_ns_ = 0;

  std::optional<double> packet_start_ns_;
  std::vector<bool> bits_;
  unsigned bit_times_ = 0;
  bool is_stuffed_ = false;  // the next 0
  bool has_been_reset_ = false;
  std::string resting_after_;
  double rest_from_ns_ = 0;
  double rest_ns_ = 0;
  double gap_ns_ = 0;  // before the packet that is coming in
  bool expects_data_ = false;
  bool expects_ack_ = false;
  bool sent_damage_ = false;
  int64_t packets_heard_ = 0;
  int64_t data_packets_sent_ = 0;

  std::vector<Line> sending_;  // one for each bit time
  double send_at_ns_ = 0;
};

}  // namespace weft::devices
