#include "sim/fabric/switch.hpp"

#include <algorithm>
#include <bit>

namespace weft::fabric {

Switch::Switch(const system::Node& description)
    : is_there_(description.hardware.has_switch),
      layout_(description.hardware),
      settings_(layout_, description.straps),
      inputs_(layout_.ports()),
      outputs_(layout_.ports()) {}

void Switch::begin_reply(unsigned network, std::optional<unsigned> processor) {
  settings_.write_slink(layout_, layout_.control_port(), network << WEFT_SLINK_NETWORK);
  replying_processor_ = processor;
}

HeaderForm Switch::form_of(unsigned port) const {
  if (port >= layout_.system_links) return HeaderForm::kLong;
  if (settings_.ports[port].is_static()) return HeaderForm::kNone;
  return settings_.short_headers ? HeaderForm::kShort : HeaderForm::kLong;
}

std::optional<protocol::Header> Switch::waiting(unsigned port, HeaderForm form) const {
  const Input& input = inputs_[port];
  if (input.busy()) return std::nullopt;
  if (form == HeaderForm::kLong) return protocol::parse_long_header(input.tokens.all());
  if (form == HeaderForm::kShort)
    return protocol::parse_short_header(input.tokens.all(), settings_.node_id);

  const std::uint32_t xstatic = settings_.ports[port].xstatic;
  const unsigned processor = xstatic >> WEFT_XSTATIC_PROCESSOR & 0xFFU;
  if (processor >= layout_.processors) return protocol::Header{};
  return protocol::Header{
      0, false,
      protocol::Address{static_cast<std::uint16_t>(settings_.node_id | processor),
                        Token::data(xstatic >> WEFT_XSTATIC_CHANNEL)}};
}

bool Switch::passes_stop(unsigned port, protocol::Address address) const {
  if (!settings_.stopped || address.is_control_port()) return true;
  if (port != layout_.control_port()) return false;
  // A processor switch's reply to its own core has no need of the system switch.
  return !replying_processor_ || address.core_id == (settings_.node_id | *replying_processor_);
}

PortSet Switch::local_candidates(unsigned port, protocol::Address address) const {
  const unsigned processor = address.core_id & layout_.processor_mask;
  const PortSet control_port = PortSet{1} << layout_.control_port();
  if (address.channel.is(WEFT_CT_SSCTRL)) return control_port;
  if (processor >= layout_.processors) return 0;
  if (address.channel.is(WEFT_CT_PSCTRL)) return control_port;
  const bool own_reply = port == layout_.control_port() && replying_processor_ == processor;
  if (settings_.processor_stopped[processor] && !own_reply) return 0;

  PortSet links = 0;
  for (unsigned link = 0; link < layout_.links_per_core; ++link) {
    const unsigned output = layout_.processor_link(processor, link);
    if (settings_.ports[output].network() == settings_.ports[port].network()) {
      links |= PortSet{1} << output;
    }
  }
  return links;
}

PortSet Switch::candidates(unsigned port, const protocol::Header& header) const {
  if (!is_there_) return header.address ? PortSet{1} << (1 - port) : 0;
  if (!header.address || !passes_stop(port, *header.address)) return 0;
  const protocol::Address address = *header.address;
  const unsigned difference = (address.core_id ^ settings_.node_id) & ~layout_.processor_mask;
  if (difference == 0) return local_candidates(port, address);
  if (settings_.short_headers && !protocol::fits_short_header(address, settings_.node_id)) return 0;

  const unsigned direction = settings_.directions >> (4 * (std::bit_width(difference) - 1)) & 0xFU;
  const unsigned network = settings_.ports[port].network();
  PortSet links = 0;
  for (unsigned output = 0; output < layout_.system_links; ++output) {
    const system::PortSettings& link = settings_.ports[output];
    if (link.enabled() && link.direction() == direction && link.network() == network) {
      links |= PortSet{1} << output;
    }
  }
  return links;
}

PortSet Switch::open_to(protocol::Address destination, PortSet outputs) const {
  PortSet found = 0;
  for (outputs &= held_outputs_; outputs != 0; outputs &= outputs - 1) {
    const unsigned port = std::countr_zero(outputs);
    const std::optional<Route>& route = outputs_[port].route;
    if (route && route->destination == destination && !settings_.ports[port].is_static()) {
      found |= PortSet{1} << port;
    }
  }
  return found;
}

void Switch::add_header(unsigned output, protocol::Address address) {
  TokenBuffer& tokens = outputs_[output].tokens;
  const HeaderForm form = form_of(output);
  if (output == layout_.control_port() || form == HeaderForm::kNone) return;
  if (form == HeaderForm::kShort) return tokens.append(protocol::short_header(address));
  if (output < layout_.system_links) {
    tokens.push_back(Token::data(address.core_id >> 8U));
    tokens.push_back(Token::data(address.core_id));
  }
  tokens.push_back(address.channel);
}

Switch::Route& Switch::join(unsigned port, protocol::Address destination, unsigned output) {
  inputs_[port].output = output;
  held_outputs_ |= PortSet{1} << output;
  used_ports_ |= PortSet{1} << port | PortSet{1} << output;
  return outputs_[output].route.emplace(Route{port, destination, settings_.ports[port].network()});
}

void Switch::open(unsigned port, const protocol::Header& header, std::optional<unsigned> output) {
  Input& input = inputs_[port];
  if (output && header.address) {
    add_header(*output, *header.address);
    Route& route = join(port, *header.address, *output);
    std::ranges::copy(input.tokens.all().first(header.length), route.received_header.begin());
    route.received_header_length = header.length;
    route.sent_header_length = outputs_[*output].tokens.size();
  } else {
    used_ports_ |= PortSet{1} << port;
    input.junking = true;
  }
  input.tokens.drop(header.length);
  stirred_ |= PortSet{1} << port;
}

void Switch::withdraw(unsigned port) {
  Output& output = outputs_[port];
  if (!output.route) return;
  const Route& route = *output.route;
  Input& input = inputs_[route.input];
  input.tokens.prepend(output.tokens.all().subspan(route.sent_header_length));
  input.tokens.prepend(std::span(route.received_header).first(route.received_header_length));
  input.output.reset();
  stirred_ |= PortSet{1} << route.input;
  output.tokens.drop(output.tokens.size());
  release(port);
}

bool Switch::forward(unsigned port, std::size_t capacity) {
  Input& input = inputs_[port];
  const std::size_t before = input.tokens.size();
  while (input.busy()) {
    TokenBuffer* const sink = input.output ? &outputs_[*input.output].tokens : nullptr;
    const std::size_t room = sink != nullptr ? capacity - std::min(capacity, sink->size()) : before;
    const std::span<const Token> moving = input.tokens.first_run(room);
    if (moving.empty()) break;
    if (moving.back().is_closer()) {
      input.output.reset();
      input.junking = false;
    }
    if (sink != nullptr) sink->append(moving);
    input.tokens.drop(moving.size());
  }
  if (!input.busy()) drop_cut_headers(port);
  return input.tokens.size() != before;
}

void Switch::drop_cut_headers(unsigned port) {
  for (TokenBuffer& tokens = inputs_[port].tokens; !tokens.empty();) {
    const std::optional<protocol::Header> header = waiting(port, form_of(port));
    if (!header || !header->cut_short) return;
    tokens.drop(header->length);
  }
}

std::uint32_t Switch::status(unsigned port) const {
  const Input& input = inputs_[port];
  std::uint32_t bits = unsigned{outputs_[port].route.has_value()} << WEFT_SLINK_ROUTE_OUT |
                       unsigned{input.junking} << WEFT_SLINK_JUNK;
  if (input.output) {
    bits |= 1U << WEFT_SLINK_ROUTE_IN |
            static_cast<unsigned>(layout_.kind_of(*input.output)) << WEFT_SLINK_TARGET_KIND |
            layout_.number_of(*input.output) << WEFT_SLINK_TARGET_NUMBER;
  }
  return bits;
}

}  // namespace weft::fabric
