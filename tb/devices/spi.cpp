// A plain SPI slave, and a master that plays a list of frames.
#include "tb/devices/spi_target.hpp"

namespace weft::devices {
namespace {

unsigned spi_mode(const Setup& setup) {
  return setup.description.settings.integer("mode", 0, 3, 0);
}

class SpiSlave final : public SpiTarget {
 public:
  explicit SpiSlave(const Setup& setup)
      : SpiTarget(setup,
                  {"sclk", "mosi", "miso", "cs", "mode", "max_mhz", "delay_ns", "allows_gaps",
                   "input", "output"},
                  spi_mode(setup)),
        answers_(input_bytes()),
        max_hertz_(1e6 * settings.number("max_mhz", 1e-3, 1e3, 10)),
        delay_ns_(settings.number("delay_ns", 0, 1e6, 0)),
        allows_gaps_(settings.boolean("allows_gaps", true)) {}

 private:
  uint8_t next_answer() const override {
    return recorded.size() < answers_.size() ? answers_[recorded.size()] : 0xFF;
  }
  void exchanged(uint8_t byte) override { recorded += static_cast<char>(byte); }
  double max_hertz() const override { return max_hertz_; }
  double answer_delay_ns() const override { return delay_ns_; }
  bool allows_gaps() const override { return allows_gaps_; }

  std::string answers_;
  double max_hertz_;
  double delay_ns_;
  bool allows_gaps_;
};

class SpiMaster final : public Recorder {
 public:
  explicit SpiMaster(const Setup& setup)
      : Recorder(setup, {"sclk", "mosi", "miso", "cs", "mode", "mhz", "start_us", "lead_us",
                         "gap_us", "frames", "output"}),
        mode_(spi_mode(setup)),
        sclk_(signal("sclk")),
        mosi_(signal("mosi")),
        cs_(signal("cs")),
        miso_(*this, signal("miso"), 1),
        half_period_ns_(half_period_ns("mhz", 1e6 * settings.number("mhz", 1e-3, 1e3, 1))),
        lead_ns_(microseconds_as_ns("lead_us", 5)),
        gap_ns_(microseconds_as_ns("gap_us", 20)),
        next_ns_(microseconds_as_ns("start_us", 100)) {
    for (const system::Table& table : settings.tables("frames")) {
      table.allow_only({"bytes", "bits"});
      Frame frame{table.integers("bytes", 0, 255), 0};
      const int64_t all_bits = 8 * frame.bytes.size();
      frame.bits = table.integer("bits", 0, all_bits, all_bits);
      frames_.push_back(frame);
    }
    pins.drive(sclk_, mode_ / 2);
    pins.drive(cs_, 1);
  }

  void step() override {
    miso_.update();
    if (frame_ == frames_.size() || now_ns() < next_ns_) return;
    const Frame& frame = frames_[frame_];
    if (pins.level(cs_) != 0) {
      pins.drive(cs_, 0);
      edges_ = 0;
      if (mode_ % 2 == 0) present(frame);
      next_ns_ += lead_ns_;
    } else if (edges_ == 2 * frame.bits) {
      pins.drive(cs_, 1);
      ++frame_;
      next_ns_ += gap_ns_;
    } else {
      pins.drive(sclk_, ~pins.level(sclk_));
      if (edges_++ % 2 == mode_ % 2) {
        sample();
      } else {
        present(frame);
      }
      next_ns_ += half_period_ns_;
    }
  }

 private:
  struct Frame {
    std::vector<int64_t> bytes;
    unsigned bits;  // after which the master gives up
  };

  void present(const Frame& frame) {
    const unsigned bit = edges_ / 2;
    if (bit < frame.bits) pins.drive(mosi_, frame.bytes[bit / 8] >> (7 - bit % 8));
  }

  void sample() {
    require_ns("the set-up time of miso", miso_.steady_ns(), cycle_ns());
    incoming_ = incoming_ << 1 | miso_.level();
    if ((edges_ - 1) / 2 % 8 == 7) recorded += static_cast<char>(incoming_);
  }

  unsigned mode_;
  Signal sclk_;
  Signal mosi_;
  Signal cs_;
  Watch miso_;
  double half_period_ns_;
  double lead_ns_;
  double gap_ns_;
  double next_ns_;
  std::vector<Frame> frames_;
  size_t frame_ = 0;
  unsigned edges_ = 0;
  uint8_t incoming_ = 0;
};

}  // namespace

std::unique_ptr<Device> make_spi_slave(const Setup& setup) {
  return std::make_unique<SpiSlave>(setup);
}
std::unique_ptr<Device> make_spi_master(const Setup& setup) {
  return std::make_unique<SpiMaster>(setup);
}

}  // namespace weft::devices
