#include "tb/devices/device.hpp"

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"

namespace weft::devices {
namespace {

// Of a clock on a pin. Its data is sampled up to a cycle after its edge, and must still be there.
constexpr double kLeastCyclesInALevel = 1.5;

// A clock's period is kept in whole picoseconds.
bool is_too_short(double level_ns, double cycle_ns) {
  return level_ns + 1e-3 < kLeastCyclesInALevel * cycle_ns;
}

}  // namespace

Device::Device(const Setup& setup, const std::vector<std::string_view>& keys)
    : settings(setup.description.settings),
      pins(setup.bench.pins),
      name_(fmt::format("{} on node {}, core {}", setup.description.kind, setup.description.node,
                        setup.description.core)),
      bench_(setup.bench) {
  settings.allow_only(keys);
}

Device::Watch::Watch(Device& device, Signal signal, uint32_t idle)
    : device_(&device), signal_(signal), level_(idle & signal.mask()) {
  if (idle != 0) device.pins.drive(signal, idle);
}

bool Device::Watch::update() {
  const uint32_t level = device_->pins.level(signal_);
  if (level == level_) return false;
  level_ = level;
  previous_ = steady_ns();
  changed_at_ = device_->now_ns();
  return true;
}

double Device::Watch::steady_ns() const { return device_->now_ns() - changed_at_; }

Signal Device::named_signal(std::string_view key, const std::string& name, unsigned width) const {
  Signal found;
  try {
    found = parse_signal(name, bench_.hardware);
  } catch (const support::Error& error) {
    settings.fail(key, error.what());
  }
  if (width != 0 && found.width != width) {
    settings.fail(key, fmt::format("{} takes {} pin{}, but {} has {}", key, width,
                                   width == 1 ? "" : "s", name, found.width));
  }
  return found;
}

Signal Device::signal(std::string_view key, unsigned width) const {
  return named_signal(key, settings.text(key), width);
}

Signal Device::optional_signal(std::string_view key) const {
  return settings.has(key) ? signal(key) : Signal{};
}

double Device::microseconds_as_ns(std::string_view key, double fallback) const {
  return 1e3 * settings.number(key, 0, 1e9, fallback);
}

std::string Device::input_bytes(std::string_view key) const {
  if (!settings.has(key)) return {};
  const std::filesystem::path path = settings.path(key);
  try {
    return support::read_file(path);
  } catch (const support::Error& error) {
    settings.fail(key, error.what());
  }
}

std::unique_ptr<support::OutputFile> Device::output_file() const {
  if (!settings.has("output")) return nullptr;
  const std::filesystem::path path = settings.path("output");
  try {
    return std::make_unique<support::OutputFile>(path);
  } catch (const support::Error& error) {
    settings.fail("output", error.what());
  }
}

double Device::half_period_ns(std::string_view key, double hertz) const {
  const double half_period = 0.5e9 / hertz;
  if (is_too_short(half_period, cycle_ns())) {
    settings.fail(
        key, fmt::format("a clock of {:g} MHz is more than a third of the node's", hertz / 1e6));
  }
  return half_period;
}

void Device::require_followable(std::string_view name, Signal signal, double level_ns) const {
  const unsigned first_one_bit_pin = system::port_signal(1 << 16).first_pin;
  const bool is_clock = signal.first_pin >= first_one_bit_pin &&
                        (bench_.clock_pins >> (signal.first_pin - first_one_bit_pin) & 1) != 0;
  if (!is_clock || !is_too_short(level_ns, cycle_ns())) return;
  fail(
      "the clock {} is too fast for the core to follow: a level lasted {:g} ns, and each must last "
      "{:g} core cycles, or {:g} ns",
      name, level_ns, kLeastCyclesInALevel, kLeastCyclesInALevel * cycle_ns());
}

void Device::require_ns(std::string_view what, double measured, double least) const {
  constexpr double kRounding = 1e-3;
  if (measured + kRounding < least) {
    fail("{} is {:.0f} ns, but must be at least {:.0f} ns", what, measured, least);
  }
}

void Device::fail_with(const std::string& cause) const {
  throw ProtocolError(fmt::format("{}, cycle {}: {}", name_, cycle(), cause));
}

}  // namespace weft::devices
