// A value change dump of several nodes, each written by its own thread.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "tb/harness/recordings/output_file.hpp"
#include "tb/harness/recordings/timed_text.hpp"

namespace weft::harness {

struct WaveSignal {
  static constexpr unsigned kText = 0;  // as a width: GTKWave's string variable

  std::string scope;  // "node0.link1"
  std::string name;
  unsigned width = 1;
  std::string code;   // that stands for it in the file
  std::string value;  // as the file has it; empty before the first
  bool has_changed = false;
  bool is_dull = false;  // left out of the view even so

  // With the range of a vector, as viewers name it.
  std::string path() const;
};

class Vcd {
 public:
  // The signals of one node. A value is set at the time of the latest move_to().
  class Lane {
   public:
    Lane(Vcd& vcd, unsigned node) : vcd_(vcd), node_(node) {}

    WaveSignal& add(const std::string& scope, const std::string& name, unsigned width);
    // Whether that time is recorded. What is set before the window shows when it opens.
    bool move_to(Picoseconds time);
    void set(WaveSignal& signal, uint64_t value);
    void set_wide(WaveSignal& signal, std::span<const uint8_t> little_endian);
    void set_text(WaveSignal& signal, std::string_view text);

    const std::deque<WaveSignal>& signals() const { return signals_; }

   private:
    void change(WaveSignal& signal);
    void write(const WaveSignal& signal, Picoseconds time);

    Vcd& vcd_;
    unsigned node_;
    std::deque<WaveSignal> signals_;
    Picoseconds time_ = 0;
    bool has_opened_ = false;
    std::string scratch_;
  };

  // Every time must be a multiple of `step`. Those from `begin` up to `end` are recorded.
  Vcd(const std::filesystem::path& path, size_t nodes, Picoseconds step, Picoseconds begin,
      Picoseconds end);

  Lane& lane(unsigned node) { return lanes_[node]; }
  void write_header();
  void write_before(Picoseconds time);
  void finish(Picoseconds time);

  Picoseconds unit() const { return unit_; }

 private:
  void write_time(Picoseconds time);

  OutputFile file_;
  TimedText changes_;
  std::deque<Lane> lanes_;
  size_t signal_count_ = 0;
  Picoseconds unit_ = 1;
  Picoseconds begin_;
  Picoseconds end_;
  std::optional<Picoseconds> written_time_;
};

}  // namespace weft::harness
