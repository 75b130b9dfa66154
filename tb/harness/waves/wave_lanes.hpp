// The signals of several nodes, each set by its own thread, on their way into one waveform.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "tb/harness/recordings/timed_text.hpp"
#include "tools/wave/writer.hpp"

namespace weft::harness {

struct WaveSignal {
  static constexpr unsigned kText = wave::Writer::kText;  // as a width

  std::string scope;  // "node0.link1"
  std::string name;
  unsigned width = 1;
  wave::Writer::Signal in_file = 0;
  std::string value;  // as the file has it; empty before the first
  bool has_changed = false;
  bool is_dull = false;  // left out of the view even so

  // With the range of a vector, as viewers name it.
  std::string path() const;
};

class WaveLanes {
 public:
  // The signals of one node. A value is set at the time of the latest move_to().
  class Lane {
   public:
    Lane(WaveLanes& lanes, unsigned node) : lanes_(lanes), node_(node) {}

    WaveSignal& add(const std::string& scope, const std::string& name, unsigned width);
    // Whether that time is recorded. What is set before the window shows when it opens.
    bool move_to(Picoseconds time);
    void set(WaveSignal& signal, uint64_t value);
    void set_wide(WaveSignal& signal, std::span<const uint8_t> little_endian);
    void set_text(WaveSignal& signal, std::string_view text);

    std::deque<WaveSignal>& signals() { return signals_; }

   private:
    void change(WaveSignal& signal, std::string_view value);
    void write(const WaveSignal& signal, Picoseconds time);

    WaveLanes& lanes_;
    unsigned node_;
    std::deque<WaveSignal> signals_;
    Picoseconds time_ = 0;
    bool has_opened_ = false;
  };

  // Every time must be a multiple of `step`. Those from `begin` up to `end` are recorded.
  WaveLanes(const std::filesystem::path& path, wave::Format format, size_t nodes, Picoseconds step,
            Picoseconds begin, Picoseconds end);

  Lane& lane(unsigned node) { return lanes_[node]; }
  // Call it when all signals have been added. Returns how many there are.
  size_t declare_signals();
  void write_before(Picoseconds time);
  void finish(Picoseconds time);

  Picoseconds unit() const { return unit_; }

 private:
  Picoseconds unit_;
  Picoseconds begin_;
  Picoseconds end_;
  support::OutputFile file_;
  wave::Writer writer_;
  TimedText changes_;  // each is the bytes of a Writer::Signal, a value, and a zero byte
  std::deque<Lane> lanes_;
};

}  // namespace weft::harness
