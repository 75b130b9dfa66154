// Devices that play a VCD file onto pins, and record pins as a waveform.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "tb/devices/device.hpp"
#include "tools/wave/vcd_reader.hpp"
#include "tools/wave/writer.hpp"

namespace weft::devices {
namespace {

// A device with a table `signals`, from names in a file to pins.
class Waveform : public Device {
 protected:
  Waveform(const Setup& setup, const std::vector<std::string_view>& keys) : Device(setup, keys) {
    const system::Table table = settings.table("signals");
    names = table.keys();
    if (names.empty()) settings.fail("signals", "name some pins, as in signals = { tx = \"1A\" }");
    for (const std::string& name : names) {
      signals.push_back(named_signal("signals", table.text(name)));
    }
  }

  std::vector<std::string> names;
  std::vector<Signal> signals;
};

class Stimulus final : public Waveform {
 public:
  explicit Stimulus(const Setup& setup)
      : Waveform(setup, {"input", "signals", "start_us"}),
        dump_(wave::read_vcd(settings.path("input"), names)),
        start_ns_(microseconds_as_ns("start_us", 0)),
        changed_at_(signals.size()) {
    for (size_t i = 0; i < signals.size(); ++i) {
      if (dump_.widths[i] == signals[i].width) continue;
      settings.fail("signals", fmt::format("{} has {} bits in the file, but is given {} pins",
                                           names[i], dump_.widths[i], signals[i].width));
    }
  }

  void step() override {
    // Until it starts, the pins hold the file's first values.
    const double ticks = std::max(0.0, now_ns() - start_ns_) * 1e6 / dump_.tick_femtoseconds;
    for (; next_ < dump_.changes.size(); ++next_) {
      const wave::Change& change = dump_.changes[next_];
      if (change.time - dump_.start_time > ticks) break;
      check_level(change);
      pins.drive(signals[change.signal], change.value);
    }
  }

 private:
  // The core sees only its own cycles, in which a clock that is too fast can look like a slow one.
  void check_level(const wave::Change& change) {
    const Signal signal = signals[change.signal];
    if (Pins::get(pins.in, signal) == change.value || change.time == dump_.start_time) return;
    if (const auto before = std::exchange(changed_at_[change.signal], change.time)) {
      require_followable(names[change.signal], signal,
                         (change.time - *before) * dump_.tick_femtoseconds / 1e6);
    }
  }

  wave::Dump dump_;
  double start_ns_;
  std::vector<std::optional<uint64_t>> changed_at_;  // by signal
  size_t next_ = 0;
};

class Probe final : public Waveform {
 public:
  explicit Probe(const Setup& setup)
      : Waveform(setup, {"output", "signals"}), output_(output_file()), levels_(signals.size()) {
    if (!output_) settings.fail("output", "a probe needs an output file");
    const bool is_fst = wave::has_extension_of(output_->name(), wave::Format::kFst);
    writer_.emplace(*output_, is_fst ? wave::Format::kFst : wave::Format::kVcd, kNanoseconds);
    for (size_t i = 0; i < signals.size(); ++i) {
      const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
      if (names[i].empty() || !std::all_of(names[i].begin(), names[i].end(), is_plain)) {
        settings.fail("signals",
                      fmt::format("the name \"{}\" must be letters, digits and _", names[i]));
      }
      in_file_.push_back(writer_->declare("pins", names[i], signals[i].width));
    }
  }

  void step() override {
    for (size_t i = 0; i < signals.size(); ++i) {
      const uint32_t level = pins.level(signals[i]);
      if (level == levels_[i]) continue;
      levels_[i] = level;
      writer_->move_to(std::llround(now_ns()));
      const std::span bytes(reinterpret_cast<const uint8_t*>(&level), sizeof level);
      writer_->set(in_file_[i], wave::binary_digits(bytes, signals[i].width));
    }
  }

  void finish() override {
    step();  // in case the run ended before its first cycle
    writer_->move_to(std::llround(now_ns()));
    writer_->commit();
  }

 private:
  static constexpr int kNanoseconds = -9;

  std::unique_ptr<support::OutputFile> output_;
  std::optional<wave::Writer> writer_;
  std::vector<wave::Writer::Signal> in_file_;
  std::vector<std::optional<uint32_t>> levels_;
};

}  // namespace

std::unique_ptr<Device> make_stimulus(const Setup& setup) {
  return std::make_unique<Stimulus>(setup);
}
std::unique_ptr<Device> make_probe(const Setup& setup) { return std::make_unique<Probe>(setup); }

}  // namespace weft::devices
