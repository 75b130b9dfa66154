// Devices with no protocol: wires, resistors and noise.
#include <cmath>
#include <random>

#include "tb/devices/device.hpp"

namespace weft::devices {
namespace {

class Wire final : public Device {
 public:
  explicit Wire(const Setup& setup)
      : Device(setup, {"from", "to"}), from_(signal("from", 0)), to_(signal("to", from_.width)) {}

  void step() override { pins.drive(to_, pins.level(from_)); }

 private:
  Signal from_;
  Signal to_;
};

class Pull final : public Device {
 public:
  explicit Pull(const Setup& setup) : Device(setup, {"port", "level"}) {
    const Signal port = signal("port", 0);
    pins.drive(port, settings.integer("level", 0, port.mask(), port.mask()));
  }

  void step() override {}
  bool moves() const override { return false; }
};

class Noise final : public Device {
 public:
  explicit Noise(const Setup& setup)
      : Device(setup, {"ports", "rate", "seed"}),
        threshold_(std::ldexp(settings.number("rate", 0, 1, 0.1), 32)),
        random_(settings.integer("seed", 0, UINT32_MAX, 1)) {
    for (const std::string& name : settings.texts("ports")) {
      ports_.push_back(named_signal("ports", name));
    }
  }

  void step() override {
    for (const Signal port : ports_) {
      if (draw() < threshold_) pins.drive(port, draw());
    }
  }

 private:
  uint32_t draw() { return random_() >> 32; }

  std::vector<Signal> ports_;
  uint64_t threshold_;  // A port changes when a draw is below this.
  // Knuth's MMIX generator, whose top bits are good. It draws for each port in each cycle, where a
  // Mersenne Twister took a tenth of a run's time.
  std::linear_congruential_engine<uint64_t, 6364136223846793005, 1442695040888963407, 0> random_;
};

}  // namespace

std::unique_ptr<Device> make_wire(const Setup& setup) { return std::make_unique<Wire>(setup); }
std::unique_ptr<Device> make_pull(const Setup& setup) { return std::make_unique<Pull>(setup); }
std::unique_ptr<Device> make_noise(const Setup& setup) { return std::make_unique<Noise>(setup); }

}  // namespace weft::devices
