#include "tb/harness/waves/vcd.hpp"

#include <fmt/core.h>

#include <map>

namespace weft::harness {
namespace {

// Letters only: '#' and '$' confuse some readers.
std::string code_of(size_t number) {
  std::string code;
  do {
    code += static_cast<char>((number % 52 < 26 ? 'a' : 'A') + number % 26);
    number /= 52;
  } while (number != 0);
  return code;
}

std::string range_of(unsigned width) { return width > 1 ? fmt::format("[{}:0]", width - 1) : ""; }

struct Scope {
  std::map<std::string, Scope> children;
  std::vector<const WaveSignal*> signals;

  void add(std::string_view path, const WaveSignal& signal) {
    if (path.empty()) return signals.push_back(&signal);
    const size_t dot = std::min(path.find('.'), path.size());
    children[std::string(path.substr(0, dot))].add(path.substr(std::min(dot + 1, path.size())),
                                                   signal);
  }

  void declare(std::string& text) const {
    for (const WaveSignal* signal : signals) {
      text += fmt::format("$var {} {} {} {}{}{} $end\n",
                          signal->width == WaveSignal::kText ? "string" : "wire",
                          std::max(signal->width, 1U), signal->code, signal->name,
                          signal->width > 1 ? " " : "", range_of(signal->width));
    }
    for (const auto& [name, child] : children) {
      text += fmt::format("$scope module {} $end\n", name);
      child.declare(text);
      text += "$upscope $end\n";
    }
  }
};

}  // namespace

std::string WaveSignal::path() const { return scope + '.' + name + range_of(width); }

WaveSignal& Vcd::Lane::add(const std::string& scope, const std::string& name, unsigned width) {
  const std::string node = fmt::format("node{}", node_);
  return signals_.emplace_back(WaveSignal{.scope = scope.empty() ? node : node + '.' + scope,
                                          .name = name,
                                          .width = width,
                                          .code = code_of(vcd_.signal_count_++),
                                          .value = width == WaveSignal::kText ? "s\\040 " : ""});
}

bool Vcd::Lane::move_to(Picoseconds time) {
  time_ = time;
  if (!has_opened_ && time >= vcd_.begin_) {
    has_opened_ = true;
    for (const WaveSignal& signal : signals_) {
      if (!signal.value.empty()) write(signal, vcd_.begin_);
    }
  }
  return has_opened_ && time < vcd_.end_;
}

void Vcd::Lane::set(WaveSignal& signal, uint64_t value) {
  set_wide(signal, {reinterpret_cast<const uint8_t*>(&value), sizeof value});
}

void Vcd::Lane::set_wide(WaveSignal& signal, std::span<const uint8_t> little_endian) {
  const auto bit = [&](unsigned index) { return little_endian[index / 8] >> index % 8 & 1; };
  unsigned digits = signal.width;
  while (digits > 1 && bit(digits - 1) == 0) --digits;
  scratch_ = signal.width > 1 ? "b" : "";
  while (digits-- > 0) scratch_ += static_cast<char>('0' + bit(digits));
  if (signal.width > 1) scratch_ += ' ';
  change(signal);
}

void Vcd::Lane::set_text(WaveSignal& signal, std::string_view text) {
  scratch_ = "s";
  for (const unsigned char byte : text.empty() ? " " : text) {
    if (byte > ' ' && byte <= '~' && byte != '\\') {
      scratch_ += static_cast<char>(byte);
    } else {
      scratch_ += fmt::format("\\{:03o}", byte);
    }
  }
  scratch_ += ' ';
  change(signal);
}

void Vcd::Lane::change(WaveSignal& signal) {
  if (signal.value == scratch_) return;
  signal.has_changed |= !signal.value.empty();
  signal.value = scratch_;
  if (has_opened_ && time_ < vcd_.end_) write(signal, time_);
}

void Vcd::Lane::write(const WaveSignal& signal, Picoseconds time) {
  vcd_.changes_.at(node_, time).append(signal.value).append(signal.code).push_back('\n');
}

Vcd::Vcd(const std::filesystem::path& path, size_t nodes, Picoseconds step, Picoseconds begin,
         Picoseconds end)
    : file_(path), changes_(nodes), begin_(begin), end_(end) {
  while (unit_ < 1000 && step % (10 * unit_) == 0) unit_ *= 10;
  for (unsigned node = 0; node < nodes; ++node) lanes_.emplace_back(*this, node);
}

void Vcd::write_header() {
  Scope root;
  for (const Lane& lane : lanes_) {
    for (const WaveSignal& signal : lane.signals()) root.add(signal.scope, signal);
  }
  std::string text = fmt::format("$version weft waves, version 1 $end\n$timescale {} $end\n",
                                 unit_ == 1000 ? "1ns" : fmt::format("{}ps", unit_));
  root.declare(text);
  file_.write(text + "$enddefinitions $end\n");
  write_time(begin_);
}

void Vcd::write_before(Picoseconds time) {
  for (const auto& entry : changes_.take_before(time)) {
    write_time(entry.time);
    file_.write(entry.text);
  }
}

// The model's cores are only roughly in step, so a change can come late. It is then shown late.
void Vcd::write_time(Picoseconds time) {
  if (written_time_ && time <= *written_time_) return;
  file_.write(fmt::format("#{}\n", time / unit_));
  written_time_ = time;
}

void Vcd::finish(Picoseconds time) {
  for (Lane& lane : lanes_) lane.move_to(begin_);
  write_before(kNever);
  write_time(std::min(time, end_));
  file_.commit();
}

}  // namespace weft::harness
