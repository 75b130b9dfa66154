#include "tb/checkers/core/port_follower.hpp"

#include <fmt/core.h>

namespace weft::checkers {

void PortFollower::before_instruction(const Trace& rtl, const CorePins& pins) {
  core_.port_cycle.in() = pins.in;
  core_.port_cycle.begin();
  compare_edges(rtl);
}

void PortFollower::compare_edges(const Trace& rtl) const {
  uint32_t rises = 0;
  uint32_t falls = 0;
  for (const model::ClockBlock& block : core_.clock_blocks) {
    rises |= uint32_t{block.present().rises} << block.number();
    falls |= uint32_t{block.present().falls} << block.number();
  }
  const uint32_t wrong = (rises ^ rtl.clock_rose()) | (falls ^ rtl.clock_fell());
  if (wrong == 0) return;

  const unsigned number = std::countr_zero(wrong);
  const auto edge = [number](uint32_t rose, uint32_t fell) {
    constexpr std::array kNames{"none", "rising", "falling", "both"};
    return kNames[(rose >> number & 1) + 2 * (fell >> number & 1)];
  };
  throw Mismatch(fmt::format("edge of clock block {}: RTL {}, model {}", number,
                             edge(rtl.clock_rose(), rtl.clock_fell()), edge(rises, falls)));
}

void PortFollower::after_instruction(const CorePins& pins) {
  core_.port_cycle.end();
  const model::PinDrive& predicted = core_.port_cycle.drive();
  if (predicted.out != pins.out || predicted.enable != pins.enable) name_wrong_pins(pins);
}

void PortFollower::name_wrong_pins(const CorePins& pins) const {
  const model::PinDrive& predicted = core_.port_cycle.drive();
  for (const model::Port& port : core_.ports) {
    const auto compare = [&](std::string_view what, const model::PinWords& rtl,
                             const model::PinWords& model) {
      if (port.pins().get(rtl) == port.pins().get(model)) return;
      throw Mismatch(fmt::format("{} of {} ({}): RTL {:#x}, model {:#x}", what, port.name(),
                                 port.status(), port.pins().get(rtl), port.pins().get(model)));
    };
    compare("output enable", pins.enable, predicted.enable);
    compare("output", pins.out, predicted.out);
  }
  throw Mismatch("pins: RTL drives those of a port that the core does not have");
}

}  // namespace weft::checkers
