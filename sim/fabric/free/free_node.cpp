#include "sim/fabric/free/free_node.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace weft::fabric {
namespace {

constexpr std::size_t kOutputTokens = 4;

bool has_several(PortSet ports) { return (ports & (ports - 1)) != 0; }

}  // namespace

FreeNode::FreeNode(const system::Node& description, unsigned number, Agenda& agenda)
    : number_(number),
      link_count_(description.hardware.system_links()),
      agenda_(agenda),
      far_ends_(link_count_),
      node_(description),
      switch_(node_.system_switch()) {
  for (unsigned processor = 0; processor < node_.cores(); ++processor) {
    cores_.emplace_back(node_, processor);
  }
  for (unsigned port = 0; port < link_count_; ++port) {
    links_.emplace_back(node_, port, cycle_);
  }
}

void FreeNode::connect(unsigned port, FreeNode& far, unsigned far_port) {
  links_[port].connect(far.links_[far_port]);
  far_ends_[port] = {&far, far_port};
}

void FreeNode::settle(std::uint64_t cycle) {
  cycle_ = cycle;
  if (watches_codes_) {
    for (FreeLink& end : links_) end.change_code_if_due();
    due_ |= (PortSet{1} << link_count_) - 1;
  }
  do {
    for (PortSet inputs = switch_.stirred(); inputs != 0; inputs &= inputs - 1) {
      step_input(std::countr_zero(inputs));
    }
    for (PortSet due = std::exchange(due_, 0); due != 0; due &= due - 1) {
      step_beyond(std::countr_zero(due));
    }
    if (waiting_ports_ != 0) route_waiters();
  } while ((switch_.stirred() | due_) != 0);
  if (watches_codes_) {
    alarm_.reset();
    for (const FreeLink& end : links_) {
      if (const auto due = end.code_change_cycle()) alarm_ = std::min(*due, alarm_.value_or(*due));
    }
    watches_codes_ = alarm_.has_value();
  }
}

void FreeNode::stir_far_end(unsigned port) {
  const auto [far, far_port] = far_ends_[port];
  if (far == nullptr) return;
  if (far->links_[far_port].may_send()) far->due_ |= PortSet{1} << far_port;
  if ((far->due_ | far->switch_.stirred() | far->waiting_ports_) != 0) agenda_.add(far->number_);
}

// Sends what a link can take at once from the front of a buffer, and says how many that was.
std::size_t FreeNode::send_many(unsigned port, const TokenBuffer& buffer) {
  const std::span<const Token> tokens = buffer.first_run(links_[port].free_credit());
  if (tokens.empty() || !link::LinkToken(tokens.back()).is_routed()) return 0;
  links_[port].send(tokens);
  agenda_.add(far_ends_[port].node->number_);
  return tokens.size();
}

void FreeNode::drain_output(unsigned port) {
  for (const TokenBuffer& tokens = switch_.output(port).tokens; !tokens.empty();) {
    const std::size_t sent = send_many(port, tokens);
    if (sent == 0) return;
    switch_.take(port, sent);
  }
}

// Tells whoever fills an input of any room in it.
void FreeNode::offer_room(unsigned input) {
  const PortSet port = PortSet{1} << input;
  if (input < link_count_) {
    FreeLink& link = links_[input];
    const bool owes_credit = link.owes_credit();
    if (owes_credit) link.grant_credit();
    if (owes_credit || link.far_end_watches_buffer()) stir_far_end(input);
  } else if (input == switch_.layout().control_port() ||
             cores_[switch_.layout().core_of(input)].has_more_to_send()) {
    due_ |= port;
  }
}

[[gnu::flatten]] void FreeNode::step_input(unsigned port) {
  const Switch::Input& input = switch_.input(port);
  while (!input.tokens.empty() && (input.busy() ? pass_on(port) : seek_route(port))) {
  }
  switch_.calm(port);
  offer_room(port);
}

// This and the next return whether the input may have more to do.
bool FreeNode::seek_route(unsigned port) {
  if (system::has_bit(waiting_ports_, port)) return false;
  const std::size_t before = switch_.input(port).tokens.size();
  if (waiting_ports_ != 0) route_waiters();  // Older packets go first.
  if (Waiter waiter{port, {}}; !route(waiter)) {
    waiting_.push_back(waiter);
    waiting_ports_ |= PortSet{1} << port;
  }
  return switch_.input(port).busy() || switch_.input(port).tokens.size() != before;
}

bool FreeNode::pass_on(unsigned port) {
  const Switch::Input& input = switch_.input(port);
  if (input.junking) return switch_.forward(port, 0);
  const unsigned output = *input.output;
  const TokenBuffer& ahead = switch_.output(output).tokens;
  if (output < link_count_) {
    if (!ahead.empty()) drain_output(output);
    // What a link can send at once need not rest in its output.
    if (const std::size_t sent = ahead.empty() ? send_many(output, input.tokens) : 0; sent != 0) {
      switch_.pass(port, sent);
      return true;
    }
  }
  if (ahead.size() >= kOutputTokens) return false;
  switch_.forward(port, kOutputTokens);
  due_ |= PortSet{1} << output;
  return !input.busy();
}

[[gnu::noinline]] void FreeNode::route_waiters() {
  for (auto waiter = waiting_.begin(); waiter != waiting_.end();) {
    const bool must_wait =
        waiter->candidates != 0 && (waiter->candidates & ~switch_.held_outputs()) == 0;
    waiter = !must_wait && route(*waiter) ? waiting_.erase(waiter) : waiter + 1;
  }
}

// A packet follows an earlier one that has its destination, so that it cannot overtake it.
std::optional<unsigned> FreeNode::output_for(protocol::Address destination, PortSet candidates) {
  if (!has_several(candidates)) return node_.lowest_free(candidates);
  PortSet followed = switch_.open_to(destination, candidates);
  for (PortSet rest = candidates & ((PortSet{1} << link_count_) - 1); rest != 0; rest &= rest - 1) {
    const unsigned port = std::countr_zero(rest);
    if (links_[port].may_hold(destination)) followed |= PortSet{1} << port;
  }
  if (has_several(followed)) return std::nullopt;
  const std::optional<unsigned> output = node_.lowest_free(followed != 0 ? followed : candidates);
  if (output && *output < link_count_) links_[*output].note_packet(destination);
  return output;
}

// A header that would only be written out again stays at the front of its packet.
void FreeNode::open(unsigned port, const protocol::Header& header, std::optional<unsigned> output) {
  const bool keeps_header = output && *output < link_count_ &&
                            switch_.form_of(port) == HeaderForm::kLong &&
                            switch_.form_of(*output) == HeaderForm::kLong;
  if (const std::size_t sent = keeps_header ? send_many(*output, switch_.input(port).tokens) : 0) {
    switch_.join(port, *header.address, *output);
    switch_.pass(port, sent);
  } else {
    switch_.open(port, header, output);
    if (output) due_ |= PortSet{1} << *output;
  }
}

// Returns whether the input waits no more.
bool FreeNode::route(Waiter& waiter) {
  if (!waiter.header) {
    waiter.header = switch_.waiting(waiter.port, switch_.form_of(waiter.port));
    if (waiter.header) waiter.candidates = switch_.candidates(waiter.port, *waiter.header);
  }
  if (waiter.header && waiter.header->cut_short) {
    switch_.forward(waiter.port, 0);
  } else if (waiter.header) {
    const std::optional<protocol::Address> address = waiter.header->address;
    const std::optional<unsigned> output =
        waiter.candidates != 0 ? output_for(*address, waiter.candidates) : std::nullopt;
    if (waiter.candidates != 0 && !output) return false;
    if (!output) node_.attached(0).note_discarded(address ? address->id() : 0);
    open(waiter.port, *waiter.header, output);
  }
  waiting_ports_ &= ~(PortSet{1} << waiter.port);
  return true;
}

// Lets the link, the core or the control port at a port of the switch act.
void FreeNode::step_beyond(unsigned port) {
  if (port < link_count_) {
    drain_output(port);
    if (links_[port].may_send() && links_[port].step()) stir_far_end(port);
  } else if (port < switch_.layout().control_port()) {
    cores_[switch_.layout().core_of(port)].settle();
  } else {
    step_control_port();
  }
}

void FreeNode::step_control_port() {
  const unsigned port = switch_.layout().control_port();
  while (!switch_.output(port).tokens.empty() && switch_.input(port).tokens.empty()) {
    const std::optional<ControlRequest> request = control_reader_.take_from(switch_);
    if (!request) continue;
    const ControlAnswer answer = node_.act(*request);
    if (const std::optional<unsigned> written = answer.written_link) {
      links_[*written].write(request->value);
      stir_far_end(*written);
    }
    switch_.enter(port, answer.reply(request->reply_to));
    stir_all();
  }
}

// After a request to a control port, any setting may be new.
void FreeNode::stir_all() {
  due_ = ~PortSet{0} >> (64 - switch_.layout().ports());
  watches_codes_ = true;
  for (Waiter& waiter : waiting_) waiter = {waiter.port, {}};
}

}  // namespace weft::fabric
