// An Ethernet PHY on MII, in full duplex. It plays a capture file into the core, and records the
// frames that the core sends. The times are those of IEEE 802.3, clause 22.
#include <zlib.h>

#include <algorithm>
#include <cmath>

#include "tb/devices/capture.hpp"
#include "tb/devices/device.hpp"
#include "tools/support/error.hpp"

namespace weft::devices {
namespace {

constexpr std::string_view kPreamble = "\x55\x55\x55\x55\x55\x55\x55\xD5";
constexpr size_t kCrcBytes = 4;
constexpr size_t kLeastBytes = 64;  // with the CRC
constexpr size_t kMostBytes = 1518;
constexpr int64_t kLeastFrameGapBits = 96;
constexpr int64_t kBitsPerClock = 4;

std::string crc_of(std::string_view frame) {
  const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(frame.data()), frame.size());
  std::string bytes;
  for (size_t i = 0; i < kCrcBytes; ++i) bytes += static_cast<char>(crc >> 8 * i);
  return bytes;
}

class MiiPhy final : public Device {
 public:
  explicit MiiPhy(const Setup& setup)
      : Device(setup, {"rx_clk", "rx_dv", "rxd", "tx_clk", "tx_en", "txd", "mbps", "ppm", "input",
                       "output", "with_crc", "start_us", "gap_bits", "keeps_times", "rx_delay_ns"}),
        rx_clk_(signal("rx_clk")),
        rx_dv_(signal("rx_dv")),
        rxd_(signal("rxd", 4)),
        tx_clk_(signal("tx_clk")),
        tx_en_(*this, signal("tx_en"), 0),
        txd_(*this, signal("txd", 4), 0),
        files_have_crc_(settings.boolean("with_crc", false)),
        rx_delay_ns_(settings.number("rx_delay_ns", 10, 30, 20)),
        output_(output_file()) {
    const int64_t mbps = settings.integer("mbps", 10, 100, 100);
    if (mbps != 10 && mbps != 100) settings.fail("mbps", "mbps must be 10 or 100");
    const double hertz = mbps * (1e6 + settings.number("ppm", -100, 100, 0)) / kBitsPerClock;
    period_ns_ = 2 * half_period_ns("mbps", hertz);
    if (settings.has("input")) plan_input();
  }

  void step() override {
    for (const Signal output : {rx_clk_, rx_dv_, rxd_, tx_clk_}) {
      if (pins.driven(output) != 0) fail("the core drives one of the PHY's outputs");
    }
    // Both clocks rise at every multiple of the period.
    const bool is_high = std::fmod(now_ns() + kRoundingNs, period_ns_) < period_ns_ / 2;
    pins.drive(rx_clk_, is_high);
    pins.drive(tx_clk_, is_high);
    play(last_rise(now_ns() - rx_delay_ns_) + 1);

    tx_en_.update();
    txd_.update();
    if (const int64_t rise = last_rise(now_ns() + kWireNs); rise != sampled_rise_) {
      sampled_rise_ = rise;
      sample();
    }
  }

  void finish() override {
    if (output_) write_capture(*output_, recorded_);
  }

 private:
  static constexpr double kRoundingNs = 1e-6;
  // The least that pads and wires delay the core's outputs. One may thus move just as tx_clk rises.
  static constexpr double kWireNs = 0.1;
  // At 100 Mbit/s, this is what is left of a period after the 25 ns in which a MAC may answer.
  static constexpr double kSetupNs = 15;

  struct Burst {
    int64_t first_rise = 0;
    std::string bytes;  // from the preamble to the CRC

    int64_t end() const { return first_rise + 2 * std::ssize(bytes); }
  };

  int64_t last_rise(double ns) const { return std::floor((ns + kRoundingNs) / period_ns_); }

  void plan_input() {
    std::vector<CapturedFrame> frames;
    try {
      frames = read_capture(settings.path("input"));
    } catch (const support::Error& error) {
      settings.fail("input", error.what());
    }
    const int64_t gap_bits = settings.integer("gap_bits", 8, 1'000'000'000, kLeastFrameGapBits);
    const int64_t gap = (gap_bits + kBitsPerClock - 1) / kBitsPerClock;
    const bool keeps_times = settings.boolean("keeps_times", false);
    const double start_ns = microseconds_as_ns("start_us", 500);
    for (CapturedFrame& frame : frames) {
      if (!files_have_crc_) {
        frame.bytes.resize(std::max(frame.bytes.size(), kLeastBytes - kCrcBytes));
        frame.bytes += crc_of(frame.bytes);
      }
      const int64_t due =
          last_rise(start_ns + (keeps_times ? frame.time_ns - frames[0].time_ns : 0));
      const int64_t first = to_play_.empty() ? due : std::max(due, to_play_.back().end() + gap);
      to_play_.push_back({first, std::string(kPreamble) + frame.bytes});
    }
  }

  // Shows the nibble for that rise of rx_clk. The low half of a byte goes first.
  void play(int64_t rise) {
    while (playing_ < to_play_.size() && rise >= to_play_[playing_].end()) ++playing_;
    const int64_t nibble = playing_ < to_play_.size() ? rise - to_play_[playing_].first_rise : -1;
    pins.drive(rx_dv_, nibble >= 0);
    pins.drive(rxd_, nibble >= 0 ? to_play_[playing_].bytes[nibble / 2] >> nibble % 2 * 4 : 0);
  }

  void sample() {
    // A device sees the core's outputs a cycle after the clock edge that moved them.
    const double ago = now_ns() - sampled_rise_ * period_ns_;
    const auto set_up_ns = [&](const Watch& pin) {
      return pin.steady_ns() + cycle_ns() - kWireNs - ago;
    };
    require_ns("the set-up time of tx_en", set_up_ns(tx_en_), kSetupNs);
    if (tx_en_.level() == 0) {
      if (!nibbles_.empty()) end_frame();
      return;
    }
    require_ns("the set-up time of txd", set_up_ns(txd_), kSetupNs);
    if (nibbles_.empty() && idle_since_) {
      const int64_t gap_bits = (sampled_rise_ - *idle_since_) * kBitsPerClock;
      if (gap_bits < kLeastFrameGapBits) {
        fail("the gap before a frame is {} bits, but must be at least {}", gap_bits,
             kLeastFrameGapBits);
      }
    }
    nibbles_.push_back(txd_.level());
    if (nibbles_.size() > 2 * (kPreamble.size() + kMostBytes)) {
      fail("a frame has more than {} bytes", kMostBytes);
    }
  }

  void end_frame() {
    if (nibbles_.size() % 2 != 0) fail("tx_en fell in the middle of a byte");
    std::string bytes;
    for (size_t i = 0; i < nibbles_.size(); i += 2) {
      bytes += static_cast<char>(nibbles_[i] | nibbles_[i + 1] << 4);
    }
    if (!bytes.starts_with(kPreamble)) fail("a frame does not begin with 7 bytes of 0x55 and 0xD5");
    bytes.erase(0, kPreamble.size());
    if (bytes.size() < kLeastBytes) {
      fail("a frame has {} bytes, but must have at least {}", bytes.size(), kLeastBytes);
    }
    const std::string frame = bytes.substr(0, bytes.size() - kCrcBytes);
    if (!bytes.ends_with(crc_of(frame))) fail("a frame of {} bytes has a wrong CRC", bytes.size());

    const int64_t began_ns = std::llround((sampled_rise_ - std::ssize(nibbles_)) * period_ns_);
    if (output_) recorded_.push_back({began_ns, files_have_crc_ ? bytes : frame});
    nibbles_.clear();
    idle_since_ = sampled_rise_;
  }

  Signal rx_clk_;
  Signal rx_dv_;
  Signal rxd_;
  Signal tx_clk_;
  Watch tx_en_;
  Watch txd_;
  bool files_have_crc_;
  double rx_delay_ns_;
  double period_ns_ = 0;
  std::unique_ptr<support::OutputFile> output_;

  std::vector<Burst> to_play_;
  size_t playing_ = 0;

  int64_t sampled_rise_ = 0;
  std::optional<int64_t> idle_since_;
  std::vector<uint8_t> nibbles_;
  std::vector<CapturedFrame> recorded_;
};

}  // namespace

std::unique_ptr<Device> make_mii_phy(const Setup& setup) { return std::make_unique<MiiPhy>(setup); }

}  // namespace weft::devices
