#include "tb/devices/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "tb/devices/device.hpp"
#include "tools/support/attempt.hpp"

namespace weft::devices {
namespace {

std::unique_ptr<Device> make_device(const Setup& setup) {
  static const std::map<std::string_view, std::unique_ptr<Device> (*)(const Setup&)> kMakers{
      {"camera", make_camera},
      {"i2c-memory", make_i2c_memory},
      {"i2s-codec", make_i2s_codec},
      {"keypad", make_keypad},
      {"lcd", make_lcd},
      {"mii-phy", make_mii_phy},
      {"noise", make_noise},
      {"probe", make_probe},
      {"pull", make_pull},
      {"sd-card", make_sd_card},
      {"spi-master", make_spi_master},
      {"spi-slave", make_spi_slave},
      {"stimulus", make_stimulus},
      {"uart", make_uart},
      {"usb-keyboard", make_usb_keyboard},
      {"verilog", make_verilog},
      {"wire", make_wire},
      {"wishbone-ram", make_wishbone_ram},
      {"ws2812", make_ws2812},
  };
  const auto maker = kMakers.find(setup.description.kind);
  if (maker != kMakers.end()) return maker->second(setup);

  std::vector<std::string_view> kinds;
  kinds.reserve(kMakers.size());
  for (const auto& known : kMakers) kinds.push_back(known.first);
  setup.description.settings.fail("", fmt::format("there is no device \"{}\"; the kinds are {}",
                                                  setup.description.kind, fmt::join(kinds, ", ")));
}

class PopulatedBoard final : public Board {
 public:
  explicit PopulatedBoard(const system::Node& node) {
    bench_.hardware = node.hardware;
    bench_.cycle_ns = node.period / 1e3;
  }

  void pull_up(unsigned pin) { bench_.pins.drive({pin, 1}, 1); }

  bool moves() const override { return moves_; }

  void add(const system::Device& description) {
    std::unique_ptr<Device> device = make_device({description, bench_});
    if (auto* slave = dynamic_cast<BusDevice*>(device.get()); slave && slave->is_on_bus()) {
      if (!bench_.hardware.wishbone) {
        description.settings.fail("", "this device needs wishbone = true on its node");
      }
      if (slave_ != nullptr) description.settings.fail("", "a core takes one Wishbone device");
      slave_ = slave;
    }
    moves_ = moves_ || device->moves();
    // Probes go last, so that they see what the others drive in the same cycle.
    const bool is_probe = description.kind == "probe";
    devices_.insert(devices_.end() - (is_probe ? 0 : probes_), std::move(device));
    probes_ += is_probe;
  }

  void step(uint64_t cycle, const model::PinDrive& drive, uint32_t clock_pins,
            model::PinWords& in) override {
    bench_.pins.out = drive.out;
    bench_.pins.enable = drive.enable;
    bench_.clock_pins = clock_pins;
    step_devices(cycle);
    in = bench_.pins.in;
  }

  model::BusReply access(uint64_t cycle, const model::BusRequest& request) override {
    return slave_ != nullptr ? slave_->access(cycle, request) : model::BusReply{};
  }

  WishboneReply step_wishbone(const WishboneRequest& request) override {
    return slave_ != nullptr ? slave_->step_wishbone(request) : WishboneReply{};
  }

  void finish() override {
    support::attempt_each(devices_, [](const auto& device) { device->finish(); });
  }

  std::vector<TracedSignal> traced_signals() const override {
    std::vector<TracedSignal> all;
    for (const auto& device : devices_) {
      std::ranges::move(device->traced_signals(), std::back_inserter(all));
    }
    return all;
  }

 private:
  void step_devices(uint64_t cycle) {
    bench_.cycle = cycle;
    for (const auto& device : devices_) device->clock_edge();
    for (const auto& device : devices_) device->step();
    if (after_step) after_step(cycle);
  }

  Bench bench_;
  std::vector<std::unique_ptr<Device>> devices_;
  int probes_ = 0;  // how many of the devices are probes
  BusDevice* slave_ = nullptr;
  bool moves_ = false;
};

}  // namespace

std::unique_ptr<Board> make_board(const system::System& system, unsigned node, unsigned core) {
  std::unique_ptr<PopulatedBoard> board;
  const auto populated = [&]() -> PopulatedBoard& {
    if (!board) board = std::make_unique<PopulatedBoard>(system.nodes[node]);
    return *board;
  };
  for (const system::PulledUpPin& pulled : system.pulled_up) {
    if (pulled.node == node && pulled.core == core) populated().pull_up(pulled.pin);
  }
  for (const system::Device& device : system.devices) {
    if (device.node == node && device.core == core) populated().add(device);
  }
  return board;
}

}  // namespace weft::devices
