#include "tb/checkers/core/port_follower.hpp"

#include <fmt/core.h>

#include "sim/model/bits.hpp"
#include "tb/checkers/core/core_checker.hpp"

namespace weft::checkers {
namespace {

constexpr uint64_t kWaiterLag = 6;  // cycles

void expect_equal(const model::Port& port, std::string_view what, uint32_t rtl, uint32_t model) {
  if (rtl == model) return;
  throw Mismatch(fmt::format("{} of {} ({}): RTL {:#x}, model {:#x}", what, port.name(),
                             port.status(), rtl, model));
}

}  // namespace

// The trace has room for every port of XS1, and its pins start with the widest.
PortFollower::PortFollower(model::Resources& core) : core_(core) {
  const model::CoreConfig full;
  for (const model::Port& port : core.ports) {
    Place place{port.number(), port.number() * port.width()};
    for (size_t group = 0; group < model::kPortWidths.size(); ++group) {
      if (model::kPortWidths[group] < port.width()) place.index += full.ports[group];
      if (model::kPortWidths[group] > port.width())
        place.first_pin += full.ports[group] * model::kPortWidths[group];
    }
    places_.push_back(place);
  }
}

void PortFollower::check_waiter(const model::Port& port,
                                const trace::resource::PortTrace& rtl) const {
  if (core_.cycle - last_control_ <= kWaiterLag) return;
  expect_equal(port, "arming", rtl.armed(), port.armed());
  expect_equal(port, "paused input", rtl.has_reader(), core_.has_paused_input(port));
}

void PortFollower::before_retirement(const Trace& rtl) {
  if (core_.ports_in_use == 0) return;
  const auto levels = rtl.levels();
  model::for_each_bit(core_.ports_in_use, [&](unsigned index) {
    model::Port& port = core_.ports[index];
    const auto seen = rtl.ports(places_[index].index);
    port.sense(levels.get(places_[index].first_pin, port.width()));
    if (seen.fell() || seen.sampled()) check_waiter(port, seen);
    if (seen.fell()) port.fall(seen.has_reader());
    if (seen.sampled()) port.sample(seen.ready_in(), seen.has_reader() || seen.armed());
  });
}

void PortFollower::after_retirement(const Trace& rtl) {
  if (core_.ports_in_use == 0) return;
  const auto groups = rtl.groups();
  model::for_each_bit(core_.ports_in_use, [&](unsigned index) {
    model::Port& port = core_.ports[index];
    const auto seen = rtl.ports(places_[index].index);
    if (seen.counted()) port.count_edge();
    expect_equal(port, "output enable", seen.driving(), port.driving());
    expect_equal(port, "ready-out", seen.ready_out(), port.ready_out());
    if (port.driving()) {
      expect_equal(port, "output", groups.get(places_[index].first_pin, port.width()),
                   port.driven());
    }
  });
}

}  // namespace weft::checkers
