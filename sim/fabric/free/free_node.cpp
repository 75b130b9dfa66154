#include "sim/fabric/free/free_node.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace weft::fabric {
namespace {

constexpr std::size_t kOutputTokens = 4;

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
  for (bool moved = true; moved;) {
    moved = false;
    for (FreeCore& attached : cores_) moved |= attached.step();
    moved |= step_switch();
    moved |= step_control_port();
    for (unsigned port = 0; port < links_.size(); ++port) {
      if (!links_[port].step()) continue;
      moved = true;
      touched_ |= PortSet{1} << port;
    }
  }
  alarm_.reset();
  for (const FreeLink& end : links_) {
    if (const auto due = end.code_change_cycle()) alarm_ = std::min(*due, alarm_.value_or(*due));
  }
  return std::exchange(touched_, 0);
}

bool FreeNode::waits_for_cores() const {
  const system::Layout& layout = switch_.layout();
  for (unsigned port = layout.system_links; port < layout.control_port(); ++port) {
    if (!switch_.output(port).tokens.empty()) return true;
  }
  return false;
}

void FreeNode::note_room(unsigned port) {
  if (port < links_.size() && links_[port].far_end_watches_buffer()) touched_ |= PortSet{1} << port;
}

bool FreeNode::step_switch() {
  bool moved = false;
  for (unsigned port = 0; port < switch_.layout().ports(); ++port) {
    const Switch::Input& input = switch_.input(port);
    if (input.tokens.empty()) continue;
    if (switch_.forward(port, kOutputTokens)) {
      moved = true;
      note_room(port);
    }
    if (!input.busy() && !input.tokens.empty() &&
        std::find(waiting_.begin(), waiting_.end(), port) == waiting_.end()) {
      waiting_.push_back(port);
    }
  }
  return route_waiting() || moved;
}

// A packet follows an earlier one that has its destination, so that it cannot overtake it.
std::optional<unsigned> FreeNode::output_for(protocol::Address destination, PortSet candidates) {
  if (std::has_single_bit(candidates)) return node_.lowest_free(candidates);
  PortSet followed = switch_.open_to(destination, candidates);
  for (unsigned port = 0; port < links_.size(); ++port) {
    if (system::has_bit(candidates, port) && links_[port].may_hold(destination)) {
      followed |= PortSet{1} << port;
    }
  }
  if (std::popcount(followed) > 1) return std::nullopt;
  const std::optional<unsigned> output = node_.lowest_free(followed != 0 ? followed : candidates);
  if (output && *output < links_.size()) links_[*output].note_packet(destination);
  return output;
}

bool FreeNode::route_waiting() {
  bool routed = false;
  for (auto port = waiting_.begin(); port != waiting_.end();) {
    if (const std::optional<protocol::Header> header =
            switch_.waiting(*port, switch_.form_of(*port))) {
      const PortSet candidates = switch_.candidates(*port, *header);
      const std::optional<unsigned> output =
          candidates != 0 ? output_for(*header->address, candidates) : std::nullopt;
      if (candidates != 0 && !output) {
        ++port;
        continue;
      }
      if (!output) node_.attached(0).note_discarded(header->address ? header->address->id() : 0);
      switch_.open(*port, *header, output);
      note_room(*port);
      routed = true;
    }
    port = waiting_.erase(port);
  }
  return routed;
}

bool FreeNode::step_control_port() {
  const unsigned port = switch_.layout().control_port();
  bool moved = false;
  while (!switch_.output(port).tokens.empty() && switch_.input(port).tokens.empty()) {
    moved = true;
    const std::optional<ControlRequest> request = control_reader_.take_from(switch_);
    if (!request) continue;
    const ControlAnswer answer = node_.act(*request);
    if (const std::optional<unsigned> written = answer.written_link) {
      links_[*written].write(request->value);
      touched_ |= PortSet{1} << *written;
    }
    for (const Token token : answer.reply(request->reply_to)) switch_.enter(port, token);
  }
  return moved;
}

}  // namespace weft::fabric
