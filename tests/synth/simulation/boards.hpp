// Verilated ULX3S boards, seen from the host's end of the first one's serial line.
#pragma once

#include <deque>
#include <memory>
#include <random>

#include "tools/loader/serial_port.hpp"

class Vboard;
class VerilatedContext;

namespace weft::test {

struct LineFaults {
  double rate_error = 0;  // of the host's baud rate: 0.02 is 2% fast
  double dropped = 0;     // the chance that a byte is lost, in either direction
  double damaged = 0;     // or has a bit flipped
};

// A second board has its link 0 and its reset wire joined to the first's.
class Boards final : public loader::Line {
 public:
  Boards(unsigned count, LineFaults faults);
  Boards(const Boards&) = delete;
  Boards& operator=(const Boards&) = delete;
  ~Boards() override;

  void write(std::span<const std::uint8_t> bytes) override;
  // Simulates until a byte comes, or the line has been still both ways for a few bytes' time.
  std::vector<std::uint8_t> read(std::chrono::milliseconds patience) override;
  std::string name() const override { return "the simulated board"; }

  std::uint64_t cycles() const { return cycles_; }
  unsigned leds() const;
  bool wifi_gpio0() const;
  unsigned faults_made() const { return faults_made_; }

 private:
  bool line_to_board();
  void listen(bool level);
  void step();
  template <typename Bytes>
  void carry(std::uint8_t byte, Bytes& destination);

  std::unique_ptr<VerilatedContext> context_;
  std::vector<std::unique_ptr<Vboard>> boards_;
  LineFaults faults_;
  std::mt19937 random_;
  double bit_cycles_;
  std::uint64_t cycles_ = 0;
  unsigned faults_made_ = 0;

  std::deque<std::uint8_t> sending_;
  double sent_bits_ = 0;  // of the first byte
  std::vector<std::uint8_t> received_;
  double heard_bits_ = -1;  // since the start bit's edge; negative between bytes
  unsigned sampled_ = 0, samples_ = 0;
};

}  // namespace weft::test
