#include "tests/synth/simulation/boards.hpp"

#include <utility>

#include "Vboard.h"

namespace weft::test {
namespace {

constexpr unsigned kClocksPerBit = 10;
constexpr unsigned kFrameBits = 10;
constexpr unsigned kStillBits = 3 * kFrameBits;
constexpr unsigned kPowerUpCycles = 40;
constexpr unsigned kSeed = 1;

}  // namespace

Boards::Boards(unsigned count, LineFaults faults)
    : context_(std::make_unique<VerilatedContext>()),
      faults_(faults),
      random_(kSeed),  // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must repeat
      bit_cycles_(kClocksPerBit / (1 + faults.rate_error)) {
  for (unsigned index = 0; index < count; ++index) {
    boards_.push_back(std::make_unique<Vboard>(context_.get(), std::to_string(index).c_str()));
    boards_.back()->uart_i = 1;
  }
  while (cycles_ < kPowerUpCycles) step();
  received_.clear();
  heard_bits_ = -1;
}

Boards::~Boards() = default;

unsigned Boards::leds() const { return boards_.front()->leds_o; }
bool Boards::wifi_gpio0() const { return boards_.front()->wifi_gpio0_o != 0; }

template <typename Bytes>
void Boards::carry(std::uint8_t byte, Bytes& destination) {
  const double fate = std::uniform_real_distribution<>()(random_);
  if (fate < faults_.dropped + faults_.damaged) {
    ++faults_made_;
    if (fate < faults_.dropped) return;
    byte ^= 1U << random_() % 8;
  }
  destination.push_back(byte);
}

void Boards::write(std::span<const std::uint8_t> bytes) {
  for (const std::uint8_t byte : bytes) carry(byte, sending_);
}

std::vector<std::uint8_t> Boards::read(std::chrono::milliseconds /*patience*/) {
  for (unsigned still = 0; received_.empty() && still < kStillBits * kClocksPerBit;) {
    step();
    still = sending_.empty() && heard_bits_ < 0 ? still + 1 : 0;
  }
  return std::exchange(received_, {});
}

bool Boards::line_to_board() {
  if (sending_.empty()) return true;
  const unsigned frame = 1U << (kFrameBits - 1) | sending_.front() << 1U;
  const bool level = (frame >> static_cast<unsigned>(sent_bits_) & 1U) != 0;
  sent_bits_ += 1 / bit_cycles_;
  if (sent_bits_ >= kFrameBits) {
    sent_bits_ -= kFrameBits;
    sending_.pop_front();
  }
  return level;
}

void Boards::listen(bool level) {
  if (heard_bits_ < 0) {
    if (!level) heard_bits_ = samples_ = sampled_ = 0;
    return;
  }
  heard_bits_ += 1 / bit_cycles_;
  if (heard_bits_ < samples_ + 0.5) return;
  sampled_ |= (level ? 1U : 0U) << samples_;
  if (++samples_ == kFrameBits) {
    heard_bits_ = -1;
    if (level) carry(sampled_ >> 1U, received_);
  }
}

void Boards::step() {
  Vboard& first = *boards_.front();
  first.uart_i = line_to_board() ? 1 : 0;
  if (boards_.size() > 1) {
    Vboard& second = *boards_.back();
    first.link_i = second.link_o;
    second.link_i = first.link_o;
    second.pull_reset_i = first.reset_no == 0 ? 1 : 0;
  }
  for (const std::unique_ptr<Vboard>& board : boards_) {
    for (const std::uint8_t level : {0, 1}) {
      board->clk_i = level;
      board->eval();
    }
  }
  listen(first.uart_o != 0);
  ++cycles_;
}

}  // namespace weft::test
