// Devices that play a VCD file onto pins, and record pins into one.
#include <algorithm>
#include <cctype>
#include <cmath>

#include "tb/devices/device.hpp"
#include "tools/support/files.hpp"
#include "tools/vcd/reader.hpp"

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
        dump_(vcd::read(settings.path("input"), names)),
        start_ns_(microseconds_as_ns("start_us", 0)) {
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
      const vcd::Change& change = dump_.changes[next_];
      if (change.time - dump_.start_time > ticks) break;
      pins.drive(signals[change.signal], change.value);
    }
  }

 private:
  vcd::Dump dump_;
  double start_ns_;
  size_t next_ = 0;
};

class Probe final : public Waveform {
 public:
  explicit Probe(const Setup& setup)
      : Waveform(setup, {"output", "signals"}), path_(output_path()), levels_(signals.size()) {
    if (!path_) settings.fail("output", "a probe needs an output file");
    text_ = "$version weft $end\n$timescale 1 ns $end\n$scope module pins $end\n";
    for (size_t i = 0; i < signals.size(); ++i) {
      const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
      if (names[i].empty() || !std::all_of(names[i].begin(), names[i].end(), is_plain)) {
        settings.fail("signals",
                      fmt::format("the name \"{}\" must be letters, digits and _", names[i]));
      }
      text_ += fmt::format("$var wire {} p{} {} $end\n", signals[i].width, i, names[i]);
    }
    text_ += "$upscope $end\n$enddefinitions $end\n";
  }

  void step() override {
    for (size_t i = 0; i < signals.size(); ++i) {
      const uint32_t level = pins.level(signals[i]);
      if (level == levels_[i]) continue;
      levels_[i] = level;
      mark_time();
      text_ += signals[i].width == 1 ? fmt::format("{}p{}\n", level, i)
                                     : fmt::format("b{:b} p{}\n", level, i);
    }
  }

  void finish() override {
    mark_time();
    support::write_file(*path_, text_);
  }

 private:
  void mark_time() {
    const long long time = std::llround(now_ns());
    if (time != marked_) text_ += fmt::format("#{}\n", time);
    marked_ = time;
  }

  std::optional<std::filesystem::path> path_;
  std::vector<std::optional<uint32_t>> levels_;
  std::string text_;
  long long marked_ = -1;
};

}  // namespace

std::unique_ptr<Device> make_stimulus(const Setup& setup) {
  return std::make_unique<Stimulus>(setup);
}
std::unique_ptr<Device> make_probe(const Setup& setup) { return std::make_unique<Probe>(setup); }

}  // namespace weft::devices
