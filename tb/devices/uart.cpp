// The far end of a serial line: 8 data bits, no parity, 1 stop bit.
#include <cmath>

#include "tb/devices/recorder.hpp"

namespace weft::devices {
namespace {

class Uart final : public Recorder {
 public:
  explicit Uart(const Setup& setup)
      : Recorder(setup,
                 {"baud", "tx", "rx", "input", "output", "start_us", "gap_bits", "allows_gaps"}),
        bit_ns_(2 * half_period_ns("baud", settings.integer("baud", 1, 1'000'000'000, 115'200))),
        tx_(*this, optional_signal("tx"), 1),
        rx_(optional_signal("rx")),
        to_send_(input_bytes()),
        start_ns_(microseconds_as_ns("start_us", 100)),
        bits_per_byte_(kFrameBits + settings.integer("gap_bits", 0, 1'000'000, 0)),
        allows_gaps_(settings.boolean("allows_gaps", true)) {}

  void step() override {
    if (rx_) pins.drive(rx_, level_to_send());
    if (tx_.signal()) listen();
  }

 private:
  static constexpr unsigned kFrameBits = 10;
  // How far an edge may be from its place, in bits. A rate that is 2.5% off ends just at this.
  static constexpr double kTolerance = 0.25;

  bool level_to_send() const {
    if (now_ns() < start_ns_) return true;
    const auto bit = static_cast<uint64_t>((now_ns() - start_ns_) / bit_ns_);
    const uint64_t byte = bit / bits_per_byte_;
    const uint64_t place = bit % bits_per_byte_;
    if (byte >= to_send_.size() || place > 8) return true;
    return place != 0 && (to_send_[byte] >> (place - 1) & 1) != 0;
  }

  void listen() {
    const bool changed = tx_.update();
    const double place = (now_ns() - frame_start_ns_) / bit_ns_;
    if (next_bit_ == kFrameBits) {
      if (!changed || tx_.level() != 0) return;
      if (place < kFrameBits - kTolerance) fail("the stop bit is too short");
      if (!allows_gaps_ && !recorded.empty() && place > kFrameBits + kTolerance) {
        fail("tx has a gap of {:.2f} bits between two bytes", place - kFrameBits);
      }
      frame_start_ns_ = now_ns();
      next_bit_ = frame_ = 0;
      return;
    }
    if (changed && (place < 0.5 || std::abs(place - std::round(place)) > kTolerance)) {
      fail("tx changed {:.2f} bits after the start bit began; is the baud rate right?", place);
    }
    if (place < next_bit_ + 0.5) return;
    frame_ |= tx_.level() << next_bit_;
    if (++next_bit_ < kFrameBits) return;
    if (tx_.level() == 0) fail("there is no stop bit");
    recorded += static_cast<char>(frame_ >> 1);
  }

  double bit_ns_;
  Watch tx_;
  Signal rx_;
  std::string to_send_;
  double start_ns_;
  unsigned bits_per_byte_;
  bool allows_gaps_;
  double frame_start_ns_ = -1e18;
  unsigned next_bit_ = kFrameBits;
  unsigned frame_ = 0;
};

}  // namespace

std::unique_ptr<Device> make_uart(const Setup& setup) { return std::make_unique<Uart>(setup); }

}  // namespace weft::devices
