// A display controller on a write-only 8-bit 8080 bus, with the basic MIPI DCS commands. It leaves
// what it shows in a PNG file: black, unless it has been woken and turned on.
#include <algorithm>

#include "tb/devices/device.hpp"
#include "tb/devices/media.hpp"

namespace weft::devices {
namespace {

class Lcd final : public Device {
 public:
  explicit Lcd(const Setup& setup)
      : Device(setup, {"data", "wr", "dc", "cs", "width", "height", "output"}),
        data_(*this, signal("data", 8), 0),
        wr_(*this, signal("wr"), 0),
        dc_(*this, signal("dc"), 0),
        cs_(*this, signal("cs"), 1),
        output_(output_file()) {
    picture_.width = settings.integer("width", 1, kMaxPictureSide);
    picture_.height = settings.integer("height", 1, kMaxPictureSide);
    picture_.pixels.resize(picture_.width * picture_.height);
    columns_ = {0, picture_.width - 1};
    rows_ = {0, picture_.height - 1};
  }

  void step() override {
    bool moved = false;
    for (Watch* line : {&data_, &dc_, &cs_}) moved |= line->update();
    if (moved) require_ns("the hold time after wr", now_ns() - written_at_, kSetupNs);
    if (!wr_.update() || cs_.level() != 0) return;
    require_ns("half a period of wr", wr_.previous_ns(), kPulseNs);
    if (wr_.level() == 0) return;

    require_ns("the write cycle", now_ns() - written_at_, kCycleNs);
    require_ns("the set-up time before wr",
               std::min({data_.steady_ns(), dc_.steady_ns(), cs_.steady_ns()}), kSetupNs);
    written_at_ = now_ns();
    dc_.level() == 0 ? take_command(data_.level()) : take_data(data_.level());
  }

  void finish() override {
    if (!awake_ || !on_) picture_.pixels.assign(picture_.pixels.size(), {});
    if (output_) write_png(*output_, picture_);
  }

 private:
  static constexpr double kCycleNs = 66;
  static constexpr double kPulseNs = 15;
  static constexpr double kSetupNs = 10;

  enum Command : uint8_t {
    kNothing = 0x00,
    kSleep = 0x10,
    kWake = 0x11,
    kDisplayOff = 0x28,
    kDisplayOn = 0x29,
    kSetColumns = 0x2A,
    kSetRows = 0x2B,
    kWriteMemory = 0x2C,
    kSetPixelFormat = 0x3A,
  };

  struct Range {
    unsigned first = 0;
    unsigned last = 0;
  };

  void take_command(uint8_t command) {
    if (!bytes_.empty()) fail("command {:#04x} was cut short", command_);
    command_ = command;
    x_ = columns_.first;
    y_ = rows_.first;
    if (command == kSleep || command == kWake) {
      awake_ = command == kWake;
    } else if (command == kDisplayOff || command == kDisplayOn) {
      on_ = command == kDisplayOn;
    } else if (command != kNothing && group_size() == 0) {
      fail("there is no command {:#04x}", command);
    }
  }

  size_t group_size() const {
    if (command_ == kWriteMemory) return pixel_bytes_;
    if (command_ == kSetColumns || command_ == kSetRows) return 4;
    return command_ == kSetPixelFormat ? 1 : 0;
  }

  void take_data(uint8_t byte) {
    if (group_size() == 0) fail("command {:#04x} takes no data", command_);
    bytes_.push_back(byte);
    if (bytes_.size() < group_size()) return;
    if (command_ == kWriteMemory) write_pixel();
    if (command_ == kSetColumns) columns_ = range_within(picture_.width);
    if (command_ == kSetRows) rows_ = range_within(picture_.height);
    if (command_ == kSetPixelFormat) {
      if (byte % 8 != 5 && byte % 8 != 7) fail("pixel format {:#04x} is not 16 or 24 bits", byte);
      pixel_bytes_ = byte % 8 == 5 ? 2 : 3;
    }
    bytes_.clear();
  }

  unsigned halfword(size_t index) const { return bytes_[index] << 8 | bytes_[index + 1]; }

  Range range_within(unsigned size) const {
    const Range range{halfword(0), halfword(2)};
    if (range.first > range.last || range.last >= size) {
      fail("the window from {} to {} is not within {} pixels", range.first, range.last, size);
    }
    return range;
  }

  void write_pixel() {
    const auto widen = [&](unsigned shift, unsigned bits) -> uint8_t {
      const uint8_t top = halfword(0) >> shift << (8 - bits);
      return top | top >> bits;
    };
    picture_.pixels[y_ * picture_.width + x_] =
        pixel_bytes_ == 3 ? Picture::Pixel{bytes_[0], bytes_[1], bytes_[2]}
                          : Picture::Pixel{widen(11, 5), widen(5, 6), widen(0, 5)};
    if (x_++ < columns_.last) return;
    x_ = columns_.first;
    y_ = y_ < rows_.last ? y_ + 1 : rows_.first;
  }

  Watch data_;
  Watch wr_;
  Watch dc_;
  Watch cs_;
  std::unique_ptr<support::OutputFile> output_;
  double written_at_ = -1e18;

  Picture picture_;
  bool awake_ = false;
  bool on_ = false;
  unsigned pixel_bytes_ = 3;
  Range columns_;
  Range rows_;
  unsigned x_ = 0;
  unsigned y_ = 0;
  uint8_t command_ = kNothing;
  std::vector<uint8_t> bytes_;  // of the pixel or the parameters under way
};

}  // namespace

std::unique_ptr<Device> make_lcd(const Setup& setup) { return std::make_unique<Lcd>(setup); }

}  // namespace weft::devices
