#include "tb/checkers/fabric/switch_checker.hpp"

#include <bit>

namespace weft::checkers {
namespace {

// The RTL's buffers set the pace, so the model's have no limit.
constexpr std::size_t kUnlimited = SIZE_MAX;

unsigned form_bit(fabric::HeaderForm form) { return 1U << static_cast<unsigned>(form); }

std::string describe(const protocol::Header& header) {
  if (!header.address) return "a packet with a bad header";
  return fmt::format("a packet for {:#010x}", header.address->id());
}

}  // namespace

SwitchChecker::SwitchChecker(fabric::Node& node)
    : node_(node),
      switch_(node.system_switch()),
      layout_(switch_.layout()),
      ports_(layout_.ports()) {
  note_forms();
}

void SwitchChecker::note_forms() {
  for (unsigned port = 0; port < ports_.size(); ++port) {
    ports_[port].recent_forms |= form_bit(switch_.form_of(port));
  }
}

void SwitchChecker::note_link_event(unsigned port, std::uint64_t cycle) {
  ports_[port].last_event = std::max(ports_[port].last_event, cycle);
}

void SwitchChecker::note_beyond(unsigned port, bool may_hold) {
  if (!may_hold) ports_[port].groups_beyond = 0;
}

fabric::PortSet SwitchChecker::may_hold(protocol::Address destination,
                                        fabric::PortSet outputs) const {
  fabric::PortSet found = switch_.open_to(destination, outputs);
  for (unsigned port = 0; port < ports_.size(); ++port) {
    if (system::has_bit(ports_[port].groups_beyond, destination.group())) {
      found |= outputs & fabric::PortSet{1} << port;
    }
  }
  return found;
}

void SwitchChecker::entered(std::uint64_t cycle, unsigned port, Token token) {
  if (port == layout_.control_port()) {
    expect_front(reply_, token, [] { return "the control port replies with"; });
  }
  switch_.enter(port, token);
  switch_.forward(port, kUnlimited);
  ports_[port].last_event = cycle;
}

void SwitchChecker::withdrawn(std::uint64_t cycle, unsigned port) {
  const std::optional<fabric::Switch::Route>& route = switch_.output(port).route;
  if (!route || switch_.settings().ports[port].enabled()) {
    disagree("the switch withdraws a route from {}, which has none or is enabled",
             layout_.name_of(port));
  }
  ports_[port].last_event = ports_[port].freed = ports_[route->input].last_event = cycle;
  switch_.withdraw(port);
}

void SwitchChecker::routed(std::uint64_t cycle, const Trace& trace) {
  const unsigned input = trace.route_input();
  const auto output = trace.junk() ? std::nullopt : std::optional(trace.route_output());
  if (input >= layout_.ports() || output >= layout_.ports()) disagree("a route names no port");

  const fabric::HeaderForm form = trace.static_in()  ? fabric::HeaderForm::kNone
                                  : trace.short_in() ? fabric::HeaderForm::kShort
                                                     : fabric::HeaderForm::kLong;
  PortHistory& history = ports_[input];
  if ((history.recent_forms & form_bit(form)) == 0) {
    disagree("{} reads its header in a form that is not in force", layout_.name_of(input));
  }
  const std::optional<protocol::Header> header = switch_.waiting(input, form);
  if (!header || header->cut_short) {
    disagree("the switch routes {}, where no header waits", layout_.name_of(input));
  }
  check_choice(cycle, input, *header, output);

  switch_.open(input, *header, output);
  switch_.forward(input, kUnlimited);
  // The next packet may have been seen already, under the old form.
  history.recent_forms = form_bit(switch_.form_of(input)) | form_bit(form);
  history.last_event = ports_[output.value_or(input)].last_event = cycle;
}

void SwitchChecker::check_choice(std::uint64_t cycle, unsigned input,
                                 const protocol::Header& header,
                                 std::optional<unsigned> output) const {
  const fabric::PortSet candidates = switch_.candidates(input, header);
  const auto fail = [&](const std::string& model) {
    disagree("{} from {} {} in the RTL, but {} in the model", describe(header),
             layout_.name_of(input), output ? "goes to " + layout_.name_of(*output) : "is dropped",
             model);
  };
  if (candidates == 0) {
    if (output) fail("is dropped");
    return;
  }
  if (!output || !system::has_bit(candidates, *output)) {
    fail("goes to " + layout_.name_of(std::countr_zero(candidates)));
  } else if (switch_.output(*output).route) {
    fail("waits for it to be free");
  }
  const fabric::PortSet chosen = fabric::PortSet{1} << output.value_or(0);
  if (const fabric::PortSet earlier = switch_.open_to(*header.address, candidates & ~chosen);
      earlier != 0 && !switch_.settings().ports[*output].is_static()) {
    fail("follows the packet on " + layout_.name_of(std::countr_zero(earlier)));
  }
  if (may_hold(*header.address, chosen) != 0) return;
  for (unsigned lower = 0; lower < output; ++lower) {
    if (node_.lowest_free(candidates & fabric::PortSet{1} << lower) &&
        cycle > ports_[lower].freed + kLag) {
      fail("goes to " + layout_.name_of(lower));
    }
  }
}

void SwitchChecker::left(std::uint64_t cycle, unsigned port, Token token) {
  const fabric::Switch::Output& output = switch_.output(port);
  if (!output.route || output.tokens.empty() || output.tokens.front() != token) {
    wrong_token(fmt::format("the switch gives {}", layout_.name_of(port)), token,
                output.tokens.empty() ? std::nullopt
                                      : std::optional<link::LinkToken>(output.tokens.front()));
  }
  ports_[port].last_event = ports_[output.route->input].last_event = cycle;
  if (token.is_closer()) {
    ports_[port].freed = cycle;
    ports_[port].groups_beyond |= 1U << output.route->destination.group();
  }

  if (port != layout_.control_port()) {
    switch_.take(port);
    return;
  }
  if (request_) disagree("the control port ignores a request that is well formed");
  request_ = control_reader_.take_from(switch_);
}

std::optional<SwitchChecker::XlinkWrite> SwitchChecker::acted(std::uint64_t cycle,
                                                              const Trace& trace) {
  if (!request_) disagree("the control port acts on a request that is not well formed");
  if (!reply_.empty()) disagree("the control port acts before its last reply has left");
  const fabric::ControlRequest request = *request_;
  request_.reset();

  fabric::ControlAnswer answer = node_.act(request);
  adopt_live_bits(cycle, trace, answer);
  const protocol::Tokens reply = answer.reply(request.reply_to);
  reply_.assign(reply.begin(), reply.end());
  note_forms();
  ports_[layout_.control_port()].last_event = cycle;
  if (answer.written_link) return XlinkWrite{*answer.written_link, request.value};
  return std::nullopt;
}

// Status bits depend on the very cycle in which they are read. They are the model's own on a port
// that has settled, and otherwise the RTL's.
void SwitchChecker::adopt_live_bits(std::uint64_t cycle, const Trace& trace,
                                    fabric::ControlAnswer& answer) const {
  const unsigned port = answer.live_port;
  const bool settled = cycle > ports_[port].last_event + 2 * kLag &&
                       switch_.input(port).tokens.empty() && !has_tokens_under_way(port);
  if (!answer.value || settled) return;
  answer.value = (*answer.value & ~answer.live_bits) | (trace.value() & answer.live_bits);
  if (answer.source) answer.source = {trace.source_kind(), trace.source_number()};
}

bool SwitchChecker::has_tokens_under_way(unsigned port) const {
  for (unsigned other = 0; other < layout_.ports(); ++other) {
    const fabric::Switch::Output& output = switch_.output(other);
    if (output.route && output.route->input == port && !output.tokens.empty()) return true;
  }
  return false;
}

bool SwitchChecker::is_hungry(unsigned port) const {
  return !has_tokens_under_way(port) && !switch_.waiting(port, switch_.form_of(port));
}

bool SwitchChecker::control_port_is_idle() const {
  return !request_ && reply_.empty() && is_hungry(layout_.control_port());
}

void SwitchChecker::find_delays(Delays& delays) const {
  const unsigned control = layout_.control_port();
  if (request_ || (!reply_.empty() && is_hungry(control))) {
    delays.push_back({"the control port has yet to answer", last_event(control)});
  }
  for (unsigned port = 0; port < layout_.ports(); ++port) {
    if (switch_.input(port).tokens.empty() || has_tokens_under_way(port)) continue;
    const std::optional<protocol::Header> header = switch_.waiting(port, switch_.form_of(port));
    if (!header) continue;
    const fabric::PortSet candidates = switch_.candidates(port, *header);
    const fabric::PortSet followed = candidates != 0 ? may_hold(*header->address, candidates) : 0;
    if (std::popcount(followed) > 1) continue;
    const std::optional<unsigned> output = node_.lowest_free(followed != 0 ? followed : candidates);
    if (candidates != 0 && (!output || (output == control && !control_port_is_idle()))) continue;
    // Two audits may each find the output free between other packets, which is no delay.
    delays.push_back({fmt::format("the switch has yet to route {} from {}", describe(*header),
                                  layout_.name_of(port)),
                      std::max(last_event(port), last_event(output.value_or(port)))});
  }
}

}  // namespace weft::checkers
