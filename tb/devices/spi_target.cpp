#include "tb/devices/spi_target.hpp"

#include <cmath>
#include <utility>

namespace weft::devices {
namespace {

constexpr double kSpiSetupNs = 5;  // for data and for cs, and their hold time too

}  // namespace

SpiTarget::SpiTarget(const Setup& setup, const std::vector<std::string_view>& keys, unsigned mode)
    : Recorder(setup, keys),
      idle_level_(mode >= 2),
      samples_on_second_edge_(mode % 2 == 1),
      sclk_(*this, signal("sclk"), idle_level_),
      mosi_(*this, signal("mosi"), 0),
      cs_(*this, signal("cs"), 1),
      miso_(signal("miso")) {
  pins.drive(miso_, 1);
}

void SpiTarget::step() {
  if (mosi_.update() && cs_.level() == 0) {
    require_ns("the hold time of mosi", now_ns() - sampled_at_, kSpiSetupNs);
  }
  const bool clock_moved = sclk_.update();
  if (cs_.update()) select_changed();
  if (clock_moved) clock_changed();
  if (now_ns() >= answer_at_) pins.drive(miso_, answer_);
}

// The edge was a cycle ago: that is how long a device takes to see the core's outputs.
void SpiTarget::present(unsigned level) {
  answer_ = level;
  answer_at_ = now_ns() - cycle_ns() + answer_delay_ns();
}

void SpiTarget::select_changed() {
  if (sclk_.level() != idle_level_) fail("cs changed while sclk was not at its idle level");
  require_ns("the time from sclk to cs", sclk_.steady_ns(), kSpiSetupNs);
  if (cs_.level() == 0) {
    present(next_answer() >> 7);
    period_ns_.reset();
    has_sampled_ = false;
    return;
  }
  if (bits_ != 0) fail("cs rose after {} bits of a byte", bits_);
  present(1);
  deselected();
}

void SpiTarget::clock_changed() {
  const bool is_second_edge = sclk_.level() == idle_level_;
  if (cs_.level() != 0) {
    idle_clocks_ += is_second_edge;
    return;
  }
  require_ns("half a period of sclk", sclk_.previous_ns(), 0.5e9 / max_hertz());
  require_ns("the time from cs to sclk", cs_.steady_ns(), kSpiSetupNs);
  if (is_second_edge == samples_on_second_edge_) {
    sample();
  } else {
    present(next_answer() >> (7 - bits_));
  }
}

void SpiTarget::sample() {
  if (std::exchange(has_sampled_, true) && !allows_gaps()) {
    const double period_ns = now_ns() - sampled_at_;
    if (!period_ns_) period_ns_ = period_ns;
    if (std::abs(period_ns - *period_ns_) > cycle_ns() / 2) {
      fail("sclk has a gap: a period is {:.0f} ns, and the frame's first was {:.0f} ns", period_ns,
           *period_ns_);
    }
  }
  require_ns("the set-up time of mosi", mosi_.steady_ns(), kSpiSetupNs);
  sampled_at_ = now_ns();
  incoming_ = incoming_ << 1 | mosi_.level();
  bits_ = (bits_ + 1) % 8;
  if (bits_ == 0) exchanged(incoming_);
}

}  // namespace weft::devices
