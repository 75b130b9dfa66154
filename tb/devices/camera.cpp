// A camera with an 8-bit parallel bus, which sends one picture over and over. A frame is a line
// with vsync high, a blank line, the picture's lines and a blank line. Outputs change as pclk
// falls.
#include "tb/devices/device.hpp"
#include "tb/devices/media.hpp"

namespace weft::devices {
namespace {

class Camera final : public Device {
 public:
  explicit Camera(const Setup& setup)
      : Device(setup, {"data", "pclk", "href", "vsync", "input", "bits", "mhz", "blank_clocks"}),
        data_(signal("data", 8)),
        pclk_(signal("pclk")),
        href_(signal("href")),
        vsync_(signal("vsync")),
        picture_(read_png(settings.path("input"))),
        half_period_ns_(half_period_ns("mhz", 1e6 * settings.number("mhz", 1e-3, 1e3, 2))) {
    const int64_t bits = settings.integer("bits", 16, 24, 24);
    if (bits % 8 != 0) settings.fail("bits", "bits must be 16 or 24");
    pixel_bytes_ = bits / 8;
    line_clocks_ =
        picture_.width * pixel_bytes_ + settings.integer("blank_clocks", 1, 1'000'000, 16);
  }

  void step() override {
    for (const Signal output : {data_, pclk_, href_, vsync_}) {
      if (pins.driven(output) != 0) fail("the core drives one of the camera's outputs");
    }
    const auto half_periods = static_cast<uint64_t>(now_ns() / half_period_ns_);
    if (half_periods == half_periods_) return;
    half_periods_ = half_periods;

    const unsigned clock = half_periods / 2 % line_clocks_;
    const unsigned line = half_periods / 2 / line_clocks_ % (picture_.height + kFirstLine + 1);
    const unsigned x = clock / pixel_bytes_;
    const unsigned y = line - kFirstLine;
    const bool is_visible = x < picture_.width && y < picture_.height;
    pins.drive(pclk_, half_periods);
    pins.drive(vsync_, line == 0);
    pins.drive(href_, is_visible);
    pins.drive(data_, is_visible ? byte_of(x, y, clock % pixel_bytes_) : 0);
  }

 private:
  static constexpr unsigned kFirstLine = 2;

  uint8_t byte_of(unsigned x, unsigned y, unsigned index) const {
    const Picture::Pixel& pixel = picture_.pixels[y * picture_.width + x];
    if (pixel_bytes_ == 3) return pixel[index];
    const unsigned rgb565 = pixel[0] >> 3 << 11 | pixel[1] >> 2 << 5 | pixel[2] >> 3;
    return index == 0 ? rgb565 >> 8 : rgb565;
  }

  Signal data_;
  Signal pclk_;
  Signal href_;
  Signal vsync_;
  Picture picture_;
  double half_period_ns_;
  unsigned pixel_bytes_ = 0;
  unsigned line_clocks_ = 0;
  uint64_t half_periods_ = UINT64_MAX;
};

}  // namespace

std::unique_ptr<Device> make_camera(const Setup& setup) { return std::make_unique<Camera>(setup); }

}  // namespace weft::devices
