// A RAM at the start of the Wishbone window. It can be slow, and can fail or stay silent at random.
// An access beyond its end gets an error.
#include <weft/arch.h>

#include <random>

#include "tb/devices/device.hpp"

namespace weft::devices {
namespace {

class WishboneRam final : public BusDevice {
 public:
  explicit WishboneRam(const Setup& setup)
      : BusDevice(setup, {"size", "wait", "error_rate", "silence_rate", "seed"}),
        words_((settings.integer("size", 4, 1 << 26, 4096) + 3) / 4),
        errs_(settings.number("error_rate", 0, 1, 0)),
        is_silent_(settings.number("silence_rate", 0, 1, 0)),
        random_(settings.integer("seed", 0, UINT32_MAX, 1)) {
    std::vector<int64_t> wait = settings.integers("wait", 0, 1'000'000);
    if (wait.empty()) wait.push_back(0);
    if (wait.size() > 2 || wait.front() > wait.back()) {
      settings.fail("wait", "wait is a number of cycles, or [least, most]");
    }
    waits_ = std::uniform_int_distribution<uint32_t>(wait.front(), wait.back());
  }

  void step() override {}

  model::BusReply access(uint64_t /*cycle*/, const model::BusRequest& request) override {
    const std::optional<uint32_t> wait = choose_wait();
    if (!wait || *wait >= kMastersPatience) return {false, 0, kMastersPatience};
    const WishboneReply reply =
        serve({true, true, request.write, request.address, request.bytes, request.data});
    return {reply.ack, reply.data, *wait};
  }

  WishboneReply step_wishbone(const WishboneRequest& request) override {
    if (request.strobe && !request.cycle) fail("STB is high while CYC is low");
    if (!request.strobe) {
      pending_.reset();
      return {};
    }
    if (!pending_) {
      pending_ = request;
      wait_ = choose_wait();
    } else if (request.address != pending_->address || request.write != pending_->write ||
               request.select != pending_->select ||
               (request.write && request.data != pending_->data)) {
      fail("the master changed its request before it had an answer");
    }
    if (!wait_ || (*wait_)-- > 0) return {};
    pending_.reset();
    return serve(request);
  }

 private:
  // None if it will never answer.
  std::optional<uint32_t> choose_wait() {
    if (is_silent_(random_)) return std::nullopt;
    return waits_(random_);
  }

  WishboneReply serve(const WishboneRequest& request) {
    const uint32_t index = (request.address - WEFT_WISHBONE_BASE) / 4;
    if (index >= words_.size() || errs_(random_)) return {.error = true};
    for (unsigned lane = 0; lane < 4 && request.write; ++lane) {
      const uint32_t mask = (request.select >> lane & 1) != 0 ? 0xFFU << 8 * lane : 0;
      words_[index] = (words_[index] & ~mask) | (request.data & mask);
    }
    return {.ack = true, .data = words_[index]};
  }

  std::vector<uint32_t> words_;
  std::bernoulli_distribution errs_;
  std::bernoulli_distribution is_silent_;
  std::uniform_int_distribution<uint32_t> waits_;
  std::mt19937 random_;
  std::optional<WishboneRequest> pending_;
  std::optional<uint32_t> wait_;
};

}  // namespace

std::unique_ptr<Device> make_wishbone_ram(const Setup& setup) {
  return std::make_unique<WishboneRam>(setup);
}

}  // namespace weft::devices
