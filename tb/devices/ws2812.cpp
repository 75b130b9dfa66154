// A chain of WS2812B LEDs. It records a line for each frame, with an RRGGBB colour for each LED.
#include "tb/devices/recorder.hpp"

namespace weft::devices {
namespace {

class Ws2812 final : public Recorder {
 public:
  explicit Ws2812(const Setup& setup)
      : Recorder(setup, {"data", "output"}), data_(*this, signal("data"), 0) {}

  void step() override {
    if (data_.update()) {
      data_.level() != 0 ? pulse_began() : pulse_ended();
    } else if (bits_ != 0 && data_.level() == 0 && data_.steady_ns() >= kResetNs) {
      if (bits_ % kColourBits != 0) fail("a frame of {} bits holds no whole number of LEDs", bits_);
      recorded += line_ + '\n';
      line_.clear();
      bits_ = 0;
    }
  }

 private:
  static constexpr unsigned kColourBits = 24;
  static constexpr double kResetNs = 50'000;
  static constexpr double kToleranceNs = 150;
  static constexpr std::array<double, 2> kHighNs{400, 800};  // for a 0 and for a 1
  static constexpr std::array<double, 2> kLowNs{850, 450};

  void check(std::string_view what, const std::array<double, 2>& nominal) const {
    const double wanted = nominal[colour_ & 1];
    if (data_.previous_ns() < wanted - kToleranceNs ||
        data_.previous_ns() > wanted + kToleranceNs) {
      fail("the {} time of a {} is {:.0f} ns, but must be within {:.0f} ns of {:.0f}", what,
           colour_ & 1, data_.previous_ns(), kToleranceNs, wanted);
    }
  }

  void pulse_began() const {
    if (bits_ != 0) check("low", kLowNs);
  }

  void pulse_ended() {
    colour_ = colour_ << 1 | (data_.previous_ns() > (kHighNs[0] + kHighNs[1]) / 2);
    check("high", kHighNs);
    if (++bits_ % kColourBits != 0) return;
    // Green comes first on the wire.
    line_ += fmt::format("{}{:02x}{:02x}{:02x}", line_.empty() ? "" : " ", colour_ >> 8 & 0xFF,
                         colour_ >> 16 & 0xFF, colour_ & 0xFF);
  }

  Watch data_;
  std::string line_;
  unsigned bits_ = 0;
  uint32_t colour_ = 0;
};

}  // namespace

std::unique_ptr<Device> make_ws2812(const Setup& setup) { return std::make_unique<Ws2812>(setup); }

}  // namespace weft::devices
