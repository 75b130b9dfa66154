// An I2C slave of 256 bytes. The first byte written sets its address pointer, as in a small EEPROM.
// It can stretch the clock after every byte.
#include "tb/devices/recorder.hpp"

namespace weft::devices {
namespace {

// The least times of the I2C specification, in ns. A bus is free for as long as the clock is low.
struct I2cTiming {
  unsigned khz;
  double low, high, start_setup, data_setup;
};

constexpr std::array<I2cTiming, 3> kI2cModes{{
    {100, 4700, 4000, 4700, 250},
    {400, 1300, 600, 600, 100},
    {1000, 500, 260, 260, 50},
}};

class I2cMemory final : public Recorder {
 public:
  explicit I2cMemory(const Setup& setup)
      : Recorder(setup, {"scl", "sda", "address", "khz", "stretch_us", "input", "output"}),
        scl_(*this, signal("scl"), 1),
        sda_(*this, signal("sda"), 1),
        address_(settings.integer("address", 0x08, 0x77, 0x50)),
        stretch_ns_(microseconds_as_ns("stretch_us", 0)),
        timing_(read_timing()) {
    recorded = input_bytes();
    if (recorded.size() > kBytes) settings.fail("input", "the memory holds only 256 bytes");
    recorded.resize(kBytes, '\xFF');
  }

  void step() override {
    if (pins.driven_high(scl_.signal()) != 0 || pins.driven_high(sda_.signal()) != 0) {
      fail("the core drives a line high, but the bus is open drain");
    }
    if (stretching_ && now_ns() >= release_at_) {
      pins.drive(scl_.signal(), 1);
      stretching_ = false;
    }
    if (scl_.update()) scl_.level() != 0 ? clock_rose() : clock_fell();
    if (sda_.update() && scl_.level() != 0) sda_.level() != 0 ? stop() : start();
  }

 private:
  static constexpr size_t kBytes = 256;
  enum class State { kIgnoring, kAddress, kPointer, kWriting, kReading };

  I2cTiming read_timing() const {
    const int64_t khz = settings.integer("khz", 100, 1000, 100);
    for (const I2cTiming& mode : kI2cModes) {
      if (mode.khz == khz) return mode;
    }
    settings.fail("khz", "khz must be 100, 400 or 1000");
  }

  void require_byte_boundary(std::string_view what) const {
    if (state_ != State::kIgnoring && clocks_ > 1) fail("a {} came in the middle of a byte", what);
  }

  void start() {
    require_byte_boundary("start");
    require_ns("the set-up time of a start", scl_.steady_ns(), timing_.start_setup);
    require_ns("the time for which the bus was free", now_ns() - stopped_at_, timing_.low);
    state_ = State::kAddress;
    clocks_ = 0;
    started_at_ = now_ns();
  }

  void stop() {
    require_byte_boundary("stop");
    require_ns("the set-up time of a stop", scl_.steady_ns(), timing_.high);
    state_ = State::kIgnoring;
    stopped_at_ = now_ns();
  }

  void clock_rose() {
    sda_.update();
    require_ns("the low time of scl", scl_.previous_ns(), timing_.low);
    require_ns("the period of scl", now_ns() - rose_at_, 1e6 / timing_.khz);
    require_ns("the set-up time of sda", sda_.steady_ns(), timing_.data_setup);
    rose_at_ = now_ns();
    if (clocks_++ < 8) {
      byte_ = byte_ << 1 | sda_.level();
    } else if (state_ == State::kReading && sda_.level() != 0) {
      state_ = State::kIgnoring;
    }
  }

  void clock_fell() {
    require_ns("the high time of scl", scl_.previous_ns(), timing_.high);
    require_ns("the hold time of a start", now_ns() - started_at_, timing_.high);
    if (state_ == State::kIgnoring) return;
    if (clocks_ == 8) return pins.drive(sda_.signal(), !acknowledges_byte());
    if (clocks_ == 9) {
      clocks_ = 0;
      stretching_ = stretch_ns_ > 0;
      release_at_ = now_ns() + stretch_ns_;
      pins.drive(scl_.signal(), !stretching_);
    }
    pins.drive(sda_.signal(), state_ == State::kReading ? recorded[pointer_] >> (7 - clocks_) : 1);
  }

  bool acknowledges_byte() {
    switch (state_) {
      case State::kAddress:
        state_ = byte_ >> 1 != address_ ? State::kIgnoring
                 : byte_ % 2 == 1       ? State::kReading
                                        : State::kPointer;
        return state_ != State::kIgnoring;
      case State::kPointer:
        pointer_ = byte_;
        state_ = State::kWriting;
        return true;
      case State::kWriting:
        recorded[pointer_++] = byte_;
        return true;
      default:
        ++pointer_;
        return false;
    }
  }

  Watch scl_;
  Watch sda_;
  unsigned address_;
  double stretch_ns_;
  I2cTiming timing_;
  State state_ = State::kIgnoring;
  unsigned clocks_ = 0;  // of this byte and its acknowledgement
  uint8_t byte_ = 0;
  uint8_t pointer_ = 0;
  bool stretching_ = false;
  double release_at_ = 0;
  double started_at_ = -1e18;
  double stopped_at_ = -1e18;
  double rose_at_ = -1e18;
};

}  // namespace

std::unique_ptr<Device> make_i2c_memory(const Setup& setup) {
  return std::make_unique<I2cMemory>(setup);
}

}  // namespace weft::devices
