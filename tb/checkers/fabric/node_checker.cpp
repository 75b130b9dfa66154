#include "tb/checkers/fabric/node_checker.hpp"

#include <algorithm>
#include <bit>

namespace weft::checkers {
namespace {

// A token that could move at two audits in a row, and has not, is lost.
constexpr unsigned kAuditSteps = 1024;
constexpr unsigned kLeastAuditSteps = 128;

template <typename Work>
void in_core(unsigned core, Work work) {
  try {
    work();
  } catch (Mismatch& error) {
    error.core = core;
    throw;
  }
}

template <typename Work>
void in_link(unsigned link, Work work) {
  try {
    work();
  } catch (const Mismatch& error) {
    disagree("link {}: {}", link, error.what());
  }
}

}  // namespace

NodeChecker::NodeChecker(fabric::Node& node, const NodeTraces& traces)
    : node_(node), layout_(node.system_switch().layout()), traces_(traces), switch_(node) {
  for (unsigned core = 0; core < node.cores(); ++core) cores_.emplace_back(node, core);
  for (unsigned link = 0; link < layout_.nrz_links; ++link) links_.emplace_back(node, link);
}

void NodeChecker::step(std::uint64_t cycle) {
  cycle_ = cycle;
  unsigned core = 0;
  for (AttachedCoreChecker& attached : cores_) {
    in_core(core, [&] {
      attached.step(cycle, traces_.cores[core], traces_.resources[core], traces_.chanends[core],
                    traces_.servers[core], traces_.pins[core]);
    });
    ++core;
  }

  unsigned active = 0;
  for (unsigned link = 0; link < layout_.nrz_links; ++link) {
    const LinkChecker::Trace& trace = traces_.links[link];
    if (!links_[link].is_active(trace, traces_.wires_in[link], traces_.wires_out[link])) continue;
    active |= 1U << link;
    if (node_.link(link).protocol.state().recovering) switch_.note_busy(link, cycle);
    in_link(link, [&] { links_[link].receive_half(cycle, trace, traces_.wires_in[link]); });
  }

  const auto has_event = [](const trace::fabric::PortTrace& port) { return port.any(); };
  if (traces_.system_switch->any() ||
      std::any_of(traces_.ports.begin(), traces_.ports.end(), has_event)) {
    node_.hardware().has_switch ? step_switch(cycle) : step_without_switch();
  }

  for (; active != 0; active &= active - 1) {
    const unsigned link = std::countr_zero(active);
    in_link(link,
            [&] { links_[link].send_half(cycle, traces_.links[link], traces_.wires_out[link]); });
  }
  if (++steps_since_audit_ == kAuditSteps) audit();
}

void NodeChecker::step_switch(std::uint64_t cycle) {
  for (unsigned port = 0; port < layout_.ports(); ++port) {
    const trace::fabric::PortTrace& trace = traces_.ports[port];
    if (!trace.entered()) continue;
    check_entered(port, token_of(trace.entered_token()));
    switch_.entered(cycle, port, token_of(trace.entered_token()));
  }
  for (unsigned port = 0; port < layout_.system_links; ++port) {
    if (traces_.ports[port].withdrawn()) switch_.withdrawn(cycle, port);
  }
  if (traces_.system_switch->route()) {
    switch_.routed(cycle, *traces_.system_switch);
    look_beyond_outputs();
  }
  if (traces_.system_switch->acts()) act(cycle);
  for (unsigned port = 0; port < layout_.ports(); ++port) {
    const trace::fabric::PortTrace& trace = traces_.ports[port];
    if (!trace.left()) continue;
    switch_.left(cycle, port, token_of(trace.left_token()));
    pass_on(port, token_of(trace.left_token()));
  }
}

// A token leaves in the cycle in which it enters, but for the core ID in the host's headers.
void NodeChecker::step_without_switch() {
  constexpr unsigned kIdTokens = 2;
  const unsigned core_port = layout_.processor_link(0, 0);
  for (const unsigned port : {0U, core_port}) {
    const trace::fabric::PortTrace& from = traces_.ports[port];
    const trace::fabric::PortTrace& to = traces_.ports[core_port - port];
    const Token token = token_of(from.entered_token());
    bool passes = from.entered();
    if (passes) check_entered(port, token);
    if (passes && port != core_port) {
      passes = id_tokens_dropped_ == kIdTokens;
      id_tokens_dropped_ = token.is_closer() ? 0 : std::min(id_tokens_dropped_ + 1, kIdTokens);
    }
    if (to.left() != passes || (passes && token_of(to.left_token()) != token)) {
      disagree("the token from {} does not go straight on", layout_.name_of(port));
    }
    if (passes) pass_on(core_port - port, token);
  }
}

void NodeChecker::look_beyond_outputs() {
  for (unsigned port = 0; port < layout_.control_port(); ++port) {
    const bool is_recent = cycle_ <= switch_.last_event(port) + kLag;
    const bool may_hold = port < layout_.nrz_links
                              ? links_[port].may_be_undrained(cycle_)
                              : port >= layout_.system_links && !could_take(port);
    switch_.note_beyond(port, is_recent || may_hold);
  }
}

void NodeChecker::check_entered(unsigned port, Token token) {
  if (port < layout_.nrz_links) {
    expect_front(links_[port].buffer(), token,
                 [&] { return fmt::format("link {} gives the switch", port); });
  } else if (layout_.kind_of(port) == system::PortKind::kProcessorLink) {
    const unsigned core = layout_.core_of(port);
    in_core(core, [&] { cores_[core].check_up(layout_.link_of(port), token); });
  }
}

void NodeChecker::pass_on(unsigned port, Token token) {
  if (port < layout_.nrz_links) {
    links_[port].accept(token);
  } else if (layout_.kind_of(port) == system::PortKind::kProcessorLink) {
    cores_[layout_.core_of(port)].accept_down(layout_.link_of(port), token);
  }
}

void NodeChecker::act(std::uint64_t cycle) {
  for (unsigned link = 0; link < links_.size(); ++link) {
    switch_.note_link_event(link, links_[link].last_event());
  }
  if (const auto write = switch_.acted(cycle, *traces_.system_switch)) {
    links_[write->link].write(cycle, write->value);
  }
  for (AttachedCoreChecker& attached : cores_) attached.note_new_settings(cycle);
}

std::optional<Token> NodeChecker::next_for_switch(unsigned port) const {
  if (port < layout_.nrz_links && !links_[port].buffer().empty())
    return links_[port].buffer().front();
  if (layout_.kind_of(port) != system::PortKind::kProcessorLink) return std::nullopt;
  return cores_[layout_.core_of(port)].next_up(layout_.link_of(port));
}

bool NodeChecker::could_take(unsigned port) const {
  switch (layout_.kind_of(port)) {
    case system::PortKind::kSystemLink:
      return port < layout_.nrz_links && links_[port].could_accept();
    case system::PortKind::kControlPort:
      return switch_.control_port_is_idle();
    default:
      return cores_[layout_.core_of(port)].could_accept(layout_.link_of(port));
  }
}

Delays NodeChecker::find_delays(std::uint64_t cycle) const {
  Delays delays;
  for (unsigned link = 0; link < links_.size(); ++link) {
    const std::size_t first = delays.size();
    links_[link].find_delays(cycle, delays);
    for (Delay& delay : std::span(delays).subspan(first)) {
      delay.text = fmt::format("link {}: {}", link, delay.text);
    }
  }
  for (const AttachedCoreChecker& attached : cores_) attached.find_delays(delays);
  if (!node_.hardware().has_switch) return delays;
  switch_.find_delays(delays);

  for (unsigned port = 0; port < layout_.ports(); ++port) {
    const auto add = [&](std::string_view verb, Token token, std::string_view direction) {
      delays.push_back({fmt::format("the switch has yet to {} token {} {} {}", verb,
                                    link::to_string(token), direction, layout_.name_of(port)),
                        switch_.last_event(port)});
    };
    if (const auto next = next_for_switch(port); next && switch_.is_hungry(port)) {
      add("take", *next, "from");
    }
    const fabric::TokenBuffer& leaving = node_.system_switch().output(port).tokens;
    if (!leaving.empty() && could_take(port)) add("give", leaving.front(), "to");
  }
  return delays;
}

void NodeChecker::audit() {
  look_beyond_outputs();
  Delays delays = find_delays(cycle_);
  for (const Delay& delay : delays) {
    if (std::find(delays_.begin(), delays_.end(), delay) == delays_.end()) continue;
    disagree("a token is unaccounted for: {}, after {} cycles", delay.text, steps_since_audit_);
  }
  delays_ = std::move(delays);
  steps_since_audit_ = 0;
}

void NodeChecker::check_at_end() {
  if (steps_since_audit_ >= kLeastAuditSteps) audit();
}

void NodeChecker::check_at_rest() const {
  for (unsigned core = 0; core < cores_.size(); ++core) {
    in_core(core, [&] { cores_[core].check_at_rest(); });
  }
  const Delays delays = find_delays(UINT64_MAX);
  if (!delays.empty()) disagree("a token is unaccounted for: {}", delays.front().text);
}

}  // namespace weft::checkers
