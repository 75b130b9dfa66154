#include "tb/harness/waves/wave_lanes.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

namespace weft::harness {
namespace {

constexpr int kPicosecondExponent = -12;

Picoseconds largest_unit_of(Picoseconds step) {
  Picoseconds unit = 1;
  while (unit < 1000 && step % (10 * unit) == 0) unit *= 10;
  return unit;
}

}  // namespace

std::string WaveSignal::path() const {
  return scope + '.' + name + (width > 1 ? fmt::format("[{}:0]", width - 1) : "");
}

WaveSignal& WaveLanes::Lane::add(const std::string& scope, const std::string& name,
                                 unsigned width) {
  const std::string node = fmt::format("node{}", node_);
  return signals_.emplace_back(WaveSignal{.scope = scope.empty() ? node : node + '.' + scope,
                                          .name = name,
                                          .width = width,
                                          .value = width == WaveSignal::kText ? " " : ""});
}

bool WaveLanes::Lane::move_to(Picoseconds time) {
  time_ = time;
  if (!has_opened_ && time >= lanes_.begin_) {
    has_opened_ = true;
    for (const WaveSignal& signal : signals_) {
      if (!signal.value.empty()) write(signal, lanes_.begin_);
    }
  }
  return has_opened_ && time < lanes_.end_;
}

void WaveLanes::Lane::set(WaveSignal& signal, uint64_t value) {
  set_wide(signal, {reinterpret_cast<const uint8_t*>(&value), sizeof value});
}

void WaveLanes::Lane::set_wide(WaveSignal& signal, std::span<const uint8_t> little_endian) {
  change(signal, wave::binary_digits(little_endian, signal.width));
}

// A VCD file cannot hold an empty text.
void WaveLanes::Lane::set_text(WaveSignal& signal, std::string_view text) {
  change(signal, text.empty() ? " " : text);
}

void WaveLanes::Lane::change(WaveSignal& signal, std::string_view value) {
  if (signal.value == value) return;
  signal.has_changed |= !signal.value.empty();
  signal.value = value;
  if (has_opened_ && time_ < lanes_.end_) write(signal, time_);
}

void WaveLanes::Lane::write(const WaveSignal& signal, Picoseconds time) {
  lanes_.changes_.at(node_, time)
      .append(reinterpret_cast<const char*>(&signal.in_file), sizeof signal.in_file)
      .append(signal.value)
      .push_back('\0');
}

WaveLanes::WaveLanes(const std::filesystem::path& path, wave::Format format, size_t nodes,
                     Picoseconds step, Picoseconds begin, Picoseconds end)
    : unit_(largest_unit_of(step)),
      begin_(begin),
      end_(end),
      file_(path),
      writer_(file_, format,
              kPicosecondExponent + static_cast<int>(std::lround(std::log10(unit_)))),
      changes_(nodes) {
  for (unsigned node = 0; node < nodes; ++node) lanes_.emplace_back(*this, node);
}

size_t WaveLanes::declare_signals() {
  std::vector<WaveSignal*> all;
  for (Lane& lane : lanes_) {
    for (WaveSignal& signal : lane.signals()) all.push_back(&signal);
  }
  std::ranges::stable_sort(all, {}, &WaveSignal::scope);
  for (WaveSignal* signal : all) {
    signal->in_file = writer_.declare(signal->scope, signal->name, signal->width);
  }
  writer_.move_to(begin_ / unit_);
  return all.size();
}

// The model's cores are only roughly in step, so a change can come late. It is then shown late.
void WaveLanes::write_before(Picoseconds time) {
  for (const auto& entry : changes_.take_before(time)) {
    writer_.move_to(entry.time / unit_);
    for (const char* next = entry.text.data(); next != entry.text.data() + entry.text.size();) {
      wave::Writer::Signal signal = 0;
      std::memcpy(&signal, next, sizeof signal);
      const std::string_view value = next + sizeof signal;
      writer_.set(signal, value);
      next = value.data() + value.size() + 1;
    }
  }
}

void WaveLanes::finish(Picoseconds time) {
  for (Lane& lane : lanes_) lane.move_to(begin_);
  write_before(kNever);
  // The run may have ended before the window opened.
  for (Lane& lane : lanes_) {
    for (const WaveSignal& signal : lane.signals()) {
      if (signal.value.empty()) writer_.set(signal.in_file, std::string(signal.width, 'x'));
    }
  }
  writer_.move_to(std::min(time, end_) / unit_);
  writer_.commit();
}

}  // namespace weft::harness
