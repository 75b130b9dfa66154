#include "tb/harness/rtl/traffic_follower.hpp"

#include "tb/checkers/fabric/verdict.hpp"
#include "tools/isa/isa.hpp"

namespace weft::harness {

TrafficFollower::TrafficFollower(const system::Node& description, unsigned first_core,
                                 VerilatedNode& rtl)
    : node_id_(description.straps.node_id),
      first_core_(first_core),
      layout_(description.hardware),
      rtl_(rtl),
      traces_(rtl.ports()) {
  reset();
}

void TrafficFollower::reset() {
  cores_.clear();
  for (unsigned core = 0; core < layout_.processors; ++core) {
    cores_.push_back({model::Traffic(first_core_ + core, *this)});
  }
  ports_.assign(layout_.ports(), {});
}

void TrafficFollower::hand_over(model::PacketObserver* observer) {
  for (const model::PacketEvent& event : events_) {
    if (observer != nullptr) observer->note(event);
  }
  events_.clear();
}

void TrafficFollower::follow_core(unsigned core, const model::Thread& thread) {
  const trace::channel::ChanendTrace& chanends = traces_.chanends[core];
  const bool has_route = chanends.route() != trace::channel::Route::RouteClosed;
  if (has_route && chanends.from_link()) follow_down_link(core);

  // Neither SETD nor an output writes a register or RAM.
  const auto retired = traces_.cores[core].retire();
  const bool is_done = retired.kind() == trace::core::RetireKind::RetireDone;
  if ((has_route && !chanends.from_link()) ||
      (is_done && !retired.first().valid() && retired.store().bytes() == 0)) {
    follow_instruction(core, thread);
  }

  const trace::channel::ServerTrace& server = traces_.servers[core];
  if (server.opened()) take_channel(core, server.link());
  if (server.reply_junked()) cores_[core].traffic.discarded(0);
}

void TrafficFollower::follow_instruction(unsigned core, const model::Thread& thread) {
  using trace::channel::Route;
  const auto retired = traces_.cores[core].retire();
  std::array<uint8_t, 2> code{};  // All of these instructions are short.
  rtl_.read(core, retired.pc(), code);
  const std::optional<isa::Instruction> instruction = isa::decode(code);
  if (!instruction) return;

  // OUTCT names its resource first, and the others second.
  const bool is_outct =
      instruction->opcode == isa::Opcode::Outct || instruction->opcode == isa::Opcode::Outcti;
  const uint32_t resource = thread.r[instruction->field(is_outct ? 'a' : 'b') % thread.r.size()];
  const auto end = static_cast<uint8_t>((resource >> 8U) % model::kMaxChanends);
  Core& state = cores_[core];
  if (instruction->opcode == isa::Opcode::Setd && (resource & 0xFFU) == WEFT_TYPE_CHANEND) {
    state.destinations[end] = thread.r[instruction->field('a')];
  }

  const trace::channel::ChanendTrace& chanends = traces_.chanends[core];
  if (chanends.route() == Route::RouteClosed || chanends.from_link()) return;
  const model::Sending sending{end, static_cast<uint8_t>(retired.thread()), retired.pc(),
                               state.destinations[end]};
  if (chanends.route() == Route::RouteLocal) {
    if (chanends.opened() && state.traffic.is_paused_at(chanends.channel())) {
      state.traffic.cuts(sending);
    }
    return;
  }
  if (chanends.moved() && chanends.is_word()) {
    for (const unsigned shift : {24, 16, 8, 0}) {
      state.traffic.sent(sending, std::array{protocol::Token::data(chanends.data() >> shift)});
    }
  } else if (chanends.moved()) {
    state.traffic.sent(sending, std::array{protocol::Token::from_bits(chanends.data())});
  }
  if (chanends.opened() && chanends.route() == Route::RouteJunk) {
    state.traffic.discarded(sending.destination);
  }
}

void TrafficFollower::follow_down_link(unsigned core) {
  const trace::channel::ChanendTrace& chanends = traces_.chanends[core];
  const bool is_discarded = chanends.route() == trace::channel::Route::RouteJunk;
  model::Traffic& traffic = cores_[core].traffic;
  if (chanends.opened()) {
    const auto channel = protocol::Token::data(take_channel(core, chanends.link()));
    const protocol::Address destination{static_cast<uint16_t>(node_id_ | core), channel};
    if (is_discarded) traffic.discarded(destination.id());
  }
  if (chanends.moved() && !is_discarded) {
    traffic.delivered(chanends.channel(), std::array{protocol::Token::from_bits(chanends.data())});
  }
}

uint8_t TrafficFollower::take_channel(unsigned core, unsigned link) {
  std::deque<uint8_t>& channels = cores_[core].channels_coming[link];
  if (channels.empty()) return 0;  // The RTL is wrong, which is for the checker to say.
  const uint8_t channel = channels.front();
  channels.pop_front();
  return channel;
}

void TrafficFollower::follow_link(unsigned number) {
  const trace::fabric::LinkTrace& trace = traces_.links[number];
  const bool is_dropped = trace.received() && !trace.buffered() && !trace.received_check() &&
                          link::LinkToken(checkers::token_of(trace.received_token())).is_routed();
  const bool is_garbled = trace.error() != trace::fabric::LinkError::LinkErrorNone;
  if (is_dropped || is_garbled || trace.discarded() || trace.end_added() || trace.taken_back()) {
    cores_[0].traffic.damaged(number);
  }
}

void TrafficFollower::follow_switch() {
  for (unsigned number = 0; number < layout_.nrz_links; ++number) follow_link(number);
  for (unsigned number = 0; number < ports_.size(); ++number) {
    if (traces_.switch_ports[number].any()) follow_port(number);
  }
  const trace::fabric::SwitchTrace& trace = traces_.system_switch[0];
  if (!trace.route() || !trace.junk() || trace.route_input() >= ports_.size()) return;
  const bool has_long_header = !trace.short_in() && !trace.static_in();
  cores_[0].traffic.discarded(has_long_header ? ports_[trace.route_input()].destination : 0);
}

void TrafficFollower::follow_port(unsigned number) {
  const trace::fabric::PortTrace& trace = traces_.switch_ports[number];
  Port& port = ports_[number];
  if (trace.entered()) {
    const protocol::Token token = checkers::token_of(trace.entered_token());
    if (token.is_closer()) {
      port.header.clear();
    } else if (port.header.size() < protocol::kLongHeaderTokens) {
      port.header.push_back(token);
      if (const auto header = protocol::parse_long_header(port.header)) {
        port.destination = header->address ? header->address->id() : 0;
      }
    }
  }
  if (trace.left() && layout_.kind_of(number) == system::PortKind::kProcessorLink) {
    const protocol::Token token = checkers::token_of(trace.left_token());
    if (!port.is_leaving) {
      cores_[layout_.core_of(number)].channels_coming[layout_.link_of(number)].push_back(
          token.value);
    }
    port.is_leaving = !token.is_closer();
  }
}

}  // namespace weft::harness
