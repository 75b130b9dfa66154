// An audio codec on I2S, with 32 clocks for each channel. It plays a WAV file into the core and
// records what the core sends. Either of them may make the clocks.
#include "tb/devices/device.hpp"
#include "tb/devices/media.hpp"

namespace weft::devices {
namespace {

class I2sCodec final : public Device {
 public:
  explicit I2sCodec(const Setup& setup)
      : Device(setup, {"bclk", "lrclk", "adc", "dac", "makes_clocks", "rate", "bits", "input",
                       "output", "play_from", "record_from", "record_frames"}),
        bclk_(*this, signal("bclk"), 0),
        lrclk_(*this, signal("lrclk"), 1),
        dac_(*this, optional_signal("dac"), 0),
        adc_(optional_signal("adc")),
        output_(output_file()),
        play_from_(settings.integer("play_from", 0, INT32_MAX, 0)),
        record_from_(settings.integer("record_from", 0, INT32_MAX, 0)),
        record_frames_(settings.integer("record_frames", 0, INT32_MAX, INT32_MAX)) {
    if (settings.has("input")) played_ = read_wav(settings.path("input"));
    recorded_.rate = settings.integer("rate", 1, 1'000'000, played_.rate);
    recorded_.bits = settings.integer("bits", 16, 32, played_.bits);
    if (recorded_.bits % 8 != 0) settings.fail("bits", "bits must be 16, 24 or 32");
    if (settings.boolean("makes_clocks", true)) {
      half_period_ns_ = half_period_ns("rate", 2.0 * kSlotBits * recorded_.rate);
    }
  }

  void step() override {
    if (half_period_ns_) {
      const auto half_periods = static_cast<uint64_t>(now_ns() / *half_period_ns_);
      pins.drive(bclk_.signal(), half_periods);
      pins.drive(lrclk_.signal(), ~(half_periods / (2 * kSlotBits)));
    }
    lrclk_.update();
    dac_.update();
    if (bclk_.update()) bclk_.level() != 0 ? clock_rose() : clock_fell();
  }

  void finish() override {
    if (output_) write_wav(*output_, recorded_);
  }

 private:
  static constexpr unsigned kSlotBits = 32;
  static constexpr double kSetupNs = 10;

  // The clock on which lrclk is first seen to have changed carries the last bit of the old word.
  void clock_rose() {
    const bool word_ends = lrclk_.level() != channel_;
    if (frame_ >= 0) {
      require_ns("the set-up time of lrclk", lrclk_.steady_ns(), kSetupNs);
      require_ns("the set-up time of dac", dac_.steady_ns(), kSetupNs);
      word_ = word_ << 1 | dac_.level();
      if (word_ends != (++bits_ == kSlotBits)) fail("a channel must last {} clocks", kSlotBits);
    }
    if (!word_ends) return;

    incoming_[channel_] = word_;
    if (channel_ == 1) {
      if (frame_ >= record_from_ && frame_ - record_from_ < record_frames_) {
        recorded_.frames.push_back(incoming_);
      }
      ++frame_;
    }
    channel_ = lrclk_.level();
    bits_ = 0;
  }

  void clock_fell() {
    const auto index = static_cast<uint64_t>(frame_ - play_from_);
    const uint32_t word = index < played_.frames.size() ? played_.frames[index][channel_] : 0;
    pins.drive(adc_, word >> (kSlotBits - 1 - bits_));
  }

  Watch bclk_;
  Watch lrclk_;
  Watch dac_;
  Signal adc_;
  std::unique_ptr<support::OutputFile> output_;
  int64_t play_from_;
  int64_t record_from_;
  int64_t record_frames_;
  std::optional<double> half_period_ns_;
  Sound played_;
  Sound recorded_;

  int64_t frame_ = -1;  // Frame 0 starts when lrclk first falls.
  unsigned channel_ = 1;
  unsigned bits_ = 0;
  uint32_t word_ = 0;
  Sound::Frame incoming_{};
};

}  // namespace

std::unique_ptr<Device> make_i2s_codec(const Setup& setup) {
  return std::make_unique<I2sCodec>(setup);
}

}  // namespace weft::devices
