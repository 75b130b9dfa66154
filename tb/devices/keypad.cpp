// A matrix of 4 by 4 switches with no diodes. The columns have pull-up resistors, and follow the
// rows only after a while. Contacts bounce as they close and as they open.
#include "tb/devices/device.hpp"

namespace weft::devices {
namespace {

class Keypad final : public Device {
 public:
  explicit Keypad(const Setup& setup)
      : Device(setup, {"rows", "columns", "layout", "presses", "bounce_us", "settle_us"}),
        rows_(signal("rows", kSide)),
        columns_(signal("columns", kSide)),
        bounce_ns_(microseconds_as_ns("bounce_us", 20)),
        settle_ns_(microseconds_as_ns("settle_us", 1)) {
    const std::string layout = settings.text("layout", "123A456B789C*0#D");
    if (layout.size() != kSide * kSide) settings.fail("layout", "the layout names 16 keys");
    for (const system::Table& table : settings.tables("presses")) {
      table.allow_only({"key", "at_us", "for_us"});
      const std::string key = table.text("key");
      const size_t index = key.size() == 1 ? layout.find(key) : std::string::npos;
      if (index == std::string::npos) table.fail("key", "the keys are " + layout);
      const double from = 1e3 * table.number("at_us", 0, 1e9);
      presses_.push_back({index, from, from + 1e3 * table.number("for_us", 0, 1e9)});
    }
    pins.drive(columns_, columns_.mask());
  }

  void step() override {
    uint32_t low = 0;
    uint32_t high = pins.driven_high(columns_);
    for (const Press& press : presses_) {
      if (!is_closed(press)) continue;
      const Signal row = rows_.bit(press.key / kSide);
      low |= pins.driven_low(row) << press.key % kSide;
      high |= pins.driven_high(row) << press.key % kSide;
    }
    if ((low & high) != 0) fail("the keys short a pin that is driven high to one driven low");
    if (low != low_columns_) changed_at_ = now_ns();
    low_columns_ = low;
    if (now_ns() - changed_at_ >= settle_ns_) pins.drive(columns_, ~low);
  }

 private:
  static constexpr unsigned kSide = 4;
  static constexpr unsigned kBouncePhases = 4;

  struct Press {
    size_t key;
    double from_ns;
    double until_ns;
  };

  bool is_closed(const Press& press) const {
    if (now_ns() < press.from_ns) return false;
    const bool is_down = now_ns() < press.until_ns;
    const double since = now_ns() - (is_down ? press.from_ns : press.until_ns);
    const bool rebounds =
        since < bounce_ns_ && static_cast<unsigned>(since / bounce_ns_ * kBouncePhases) % 2 == 1;
    return is_down != rebounds;
  }

  Signal rows_;
  Signal columns_;
  double bounce_ns_;
  double settle_ns_;
  std::vector<Press> presses_;
  uint32_t low_columns_ = 0;
  double changed_at_ = 0;
};

}  // namespace

std::unique_ptr<Device> make_keypad(const Setup& setup) { return std::make_unique<Keypad>(setup); }

}  // namespace weft::devices
