// What every device model is built on.
#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tb/devices/pins.hpp"
#include "tools/support/output_file.hpp"

namespace weft::devices {

// What the devices of one core share.
struct Bench {
  system::Hardware hardware;
  double cycle_ns = 0;
  uint64_t cycle = 0;
  Pins pins;
  uint32_t clock_pins = 0;  // a bit for each 1-bit port that is the source of a running clock block
  Pins::Words driven_by_logic{};  // the pins that `verilog` devices drive
};

struct Setup {
  const system::Device& description;
  Bench& bench;
};

class Device {
 public:
  // `keys` are all the settings that this kind of device takes.
  Device(const Setup& setup, const std::vector<std::string_view>& keys);
  virtual ~Device() = default;

  // Called once in every cycle of the core's clock. First every device shows what the clock's edge
  // has changed, and then each has its step.
  virtual void clock_edge() {}
  virtual void step() = 0;
  virtual void finish() {}
  virtual bool moves() const { return true; }  // false if it never changes a pin or looks at one
  virtual std::vector<TracedSignal> traced_signals() const { return {}; }

 protected:
  // Follows the level of a signal from step to step.
  class Watch {
   public:
    Watch() = default;
    // The signal rests at `idle` while nothing drives it.
    Watch(Device& device, Signal signal, uint32_t idle);

    // Reads the pins, and says whether they changed.
    bool update();
    uint32_t level() const { return level_; }
    double steady_ns() const;                         // since the last change
    double previous_ns() const { return previous_; }  // for which the level before that one lasted
    Signal signal() const { return signal_; }

   private:
    Device* device_ = nullptr;
    Signal signal_;
    uint32_t level_ = 0;
    double changed_at_ = -1e18;
    double previous_ = 0;
  };

  // Reading the settings. A width of 0 accepts any.
  Signal named_signal(std::string_view key, const std::string& name, unsigned width = 0) const;
  Signal signal(std::string_view key, unsigned width = 1) const;
  Signal optional_signal(std::string_view key) const;
  double microseconds_as_ns(std::string_view key, double fallback) const;
  std::string input_bytes(std::string_view key = "input") const;  // empty without the key
  std::unique_ptr<support::OutputFile> output_file() const;       // null without the key
  // Half a period of the clock that this device makes. The core must be able to follow it.
  double half_period_ns(std::string_view key, double hertz) const;

  double now_ns() const { return bench_.cycle * bench_.cycle_ns; }
  double cycle_ns() const { return bench_.cycle_ns; }
  uint64_t cycle() const { return bench_.cycle; }

  template <typename... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    fail_with(fmt::format(format, std::forward<Args>(args)...));
  }
  // Fails if a signal is a clock that the core must follow, and a level of it was too short for
  // that.
  void require_followable(std::string_view name, Signal signal, double level_ns) const;
  void require_ns(std::string_view what, double measured, double least) const;

  const system::Table settings;
  Pins& pins;

 private:
  [[noreturn]] void fail_with(const std::string& cause) const;

  std::string name_;
  const Bench& bench_;
};

// A slave on the Wishbone bus.
class BusDevice : public Device, public model::BusDevices {
 public:
  using Device::Device;
  virtual WishboneReply step_wishbone(const WishboneRequest& request) = 0;
  virtual bool is_on_bus() const { return true; }

 protected:
  static constexpr uint32_t kMastersPatience = 1024;  // the core's WishboneTimeout
};

// One for each `kind` in a system file.
std::unique_ptr<Device> make_camera(const Setup& setup);
std::unique_ptr<Device> make_i2c_memory(const Setup& setup);
std::unique_ptr<Device> make_i2s_codec(const Setup& setup);
std::unique_ptr<Device> make_keypad(const Setup& setup);
std::unique_ptr<Device> make_lcd(const Setup& setup);
std::unique_ptr<Device> make_mii_phy(const Setup& setup);
std::unique_ptr<Device> make_noise(const Setup& setup);
std::unique_ptr<Device> make_probe(const Setup& setup);
std::unique_ptr<Device> make_pull(const Setup& setup);
std::unique_ptr<Device> make_sd_card(const Setup& setup);
std::unique_ptr<Device> make_spi_master(const Setup& setup);
std::unique_ptr<Device> make_spi_slave(const Setup& setup);
std::unique_ptr<Device> make_stimulus(const Setup& setup);
std::unique_ptr<Device> make_uart(const Setup& setup);
std::unique_ptr<Device> make_usb_keyboard(const Setup& setup);
std::unique_ptr<Device> make_verilog(const Setup& setup);
std::unique_ptr<Device> make_wire(const Setup& setup);
std::unique_ptr<Device> make_wishbone_ram(const Setup& setup);
std::unique_ptr<Device> make_ws2812(const Setup& setup);

}  // namespace weft::devices
