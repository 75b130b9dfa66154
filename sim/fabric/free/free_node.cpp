#include "sim/fabric/free/free_node.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace weft::fabric {
namespace {

constexpr std::size_t kOutputTokens = 4;

bool has_several(PortSet ports) { return (ports & (ports - 1)) != 0; }

}  // namespace

FreeNode::FreeNode(const system::Node& description)
    : node_(description), switch_(node_.system_switch()) {
  for (unsigned processor = 0; processor < node_.cores(); ++processor) {
    cores_.emplace_back(node_, processor);
  }
  for (unsigned port = 0; port < switch_.layout().system_links; ++port) {
    links_.emplace_back(node_, port, cycle_);
  }
}

PortSet FreeNode::settle(std::uint64_t cycle) {
  cycle_ = cycle;
  if (watches_codes_) {
    for (FreeLink& end : links_) end.change_code_if_due();
    due_ |= (PortSet{1} << links_.size()) - 1;
  }
  for (PortSet inputs = switch_.take_stirred(); (inputs | due_) != 0;
       inputs = switch_.take_stirred()) {
    for (; inputs != 0; inputs &= inputs - 1) step_input(std::countr_zero(inputs));
    for (PortSet due = std::exchange(due_, 0); due != 0; due &= due - 1) {
      step_beyond(std::countr_zero(due));
    }
    for (auto waiter = waiting_.begin(); waiter != waiting_.end();) {
      waiter = route(*waiter) ? waiting_.erase(waiter) : waiter + 1;
    }
  }
  if (watches_codes_) {
    alarm_.reset();
    for (const FreeLink& end : links_) {
      if (const auto due = end.code_change_cycle()) alarm_ = std::min(*due, alarm_.value_or(*due));
    }
    watches_codes_ = alarm_.has_value();
  }
  return std::exchange(touched_, 0);
}

// Tokens have left an input for an output, or for none.
void FreeNode::note_moved(unsigned input, std::optional<unsigned> output) {
  const PortSet port = PortSet{1} << input;
  due_ |= port | PortSet{1} << output.value_or(input);
  if (input < links_.size() && links_[input].far_end_watches_buffer()) touched_ |= port;
}

void FreeNode::step_input(unsigned port) {
  const Switch::Input& input = switch_.input(port);
  if (input.tokens.empty()) return;
  const std::optional<unsigned> output = input.output;
  // What a link can send at once need not wait for room in its output.
  const std::size_t credit = output && *output < links_.size() ? links_[*output].free_credit() : 0;
  if (switch_.forward(port, kOutputTokens + credit)) note_moved(port, output);
  if (!input.busy() && !input.tokens.empty() && !system::has_bit(waiting_ports_, port)) {
    waiting_.push_back({port, {}});
    waiting_ports_ |= PortSet{1} << port;
  }
}

// A packet follows an earlier one that has its destination, so that it cannot overtake it.
std::optional<unsigned> FreeNode::output_for(protocol::Address destination, PortSet candidates) {
  if (!has_several(candidates)) return node_.lowest_free(candidates);
  PortSet followed = switch_.open_to(destination, candidates);
  for (unsigned port = 0; port < links_.size(); ++port) {
    if (system::has_bit(candidates, port) && links_[port].may_hold(destination)) {
      followed |= PortSet{1} << port;
    }
  }
  if (has_several(followed)) return std::nullopt;
  const std::optional<unsigned> output = node_.lowest_free(followed != 0 ? followed : candidates);
  if (output && *output < links_.size()) links_[*output].note_packet(destination);
  return output;
}

// Returns whether the input waits no more.
bool FreeNode::route(Waiter& waiter) {
  if (!waiter.header) {
    waiter.header = switch_.waiting(waiter.port, switch_.form_of(waiter.port));
    if (waiter.header) waiter.candidates = switch_.candidates(waiter.port, *waiter.header);
  }
  if (waiter.header) {
    const std::optional<protocol::Address> address = waiter.header->address;
    const std::optional<unsigned> output =
        waiter.candidates != 0 ? output_for(*address, waiter.candidates) : std::nullopt;
    if (waiter.candidates != 0 && !output) return false;
    if (!output) node_.attached(0).note_discarded(address ? address->id() : 0);
    switch_.open(waiter.port, *waiter.header, output);
    note_moved(waiter.port, output);
  }
  waiting_ports_ &= ~(PortSet{1} << waiter.port);
  return true;
}

void FreeNode::step_beyond(unsigned port) {
  if (port < links_.size()) {
    if (links_[port].step()) touched_ |= PortSet{1} << port;
  } else if (port < switch_.layout().control_port()) {
    for (PortSet inputs = cores_[switch_.layout().core_of(port)].settle(); inputs != 0;
         inputs &= inputs - 1) {
      note_moved(std::countr_zero(inputs), std::nullopt);
    }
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
      touched_ |= PortSet{1} << *written;
    }
    switch_.enter(port, answer.reply(request->reply_to));
    stir_all();
  }
}

// After a request to a control port, any setting may be new.
void FreeNode::stir_all() {
  due_ = ~PortSet{0} >> (64 - switch_.layout().ports());
  watches_codes_ = true;
  for (Waiter& waiter : waiting_) waiter.header.reset();
}

}  // namespace weft::fabric
