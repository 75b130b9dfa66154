#include "sim/fabric/control_port.hpp"

#include <algorithm>
#include <utility>

namespace weft::fabric {
namespace {

constexpr unsigned kReturnTokens = 3;
constexpr unsigned kNumberTokens = 2;
constexpr unsigned kValueTokens = 4;
constexpr unsigned kLongestRequest = 1 + kReturnTokens + kNumberTokens + kValueTokens;

constexpr std::uint32_t kSlinkLiveBits = 1U << WEFT_SLINK_ROUTE_IN | 1U << WEFT_SLINK_ROUTE_OUT |
                                         1U << WEFT_SLINK_JUNK | 3U << WEFT_SLINK_TARGET_KIND |
                                         0xFFU << WEFT_SLINK_TARGET_NUMBER;
constexpr std::uint32_t kXlinkCreditBits = 1U << WEFT_XLINK_ISSUED | 1U << WEFT_XLINK_HAS_CREDIT;
constexpr std::uint32_t kXlinkLiveBits =
    kXlinkCreditBits | system::kXlinkCodeBits | 1U << WEFT_XLINK_ERROR | 1U << WEFT_XLINK_LRESET;
constexpr std::uint32_t kXstaticBits =
    1U << WEFT_XSTATIC_ENABLE | 0xFFU << WEFT_XSTATIC_PROCESSOR | 0xFFU << WEFT_XSTATIC_CHANNEL;

std::optional<ControlRequest> parse_request(const protocol::Tokens& tokens) {
  if (tokens.empty() || !tokens[0].is_control) return std::nullopt;
  const std::uint8_t command = tokens[0].value;
  const bool has_number =
      command == WEFT_CT_WRITEC || command == WEFT_CT_READC || command == WEFT_CT_QSTATUS;
  const bool has_value = command == WEFT_CT_WRITEC || command == WEFT_CT_WRITEID;
  const bool is_bare = command == WEFT_CT_READID || command == WEFT_CT_READTY ||
                       command == WEFT_CT_START || command == WEFT_CT_STOP;
  const unsigned number_tokens = has_number ? kNumberTokens : 0;
  const unsigned value_tokens = has_value ? kValueTokens : 0;
  if (!(has_number || has_value || is_bare) ||
      tokens.size() != 1 + kReturnTokens + number_tokens + value_tokens ||
      std::any_of(tokens.begin() + 1, tokens.end(), [](Token token) { return token.is_control; })) {
    return std::nullopt;
  }
  ControlRequest request;
  request.command = command;
  request.reply_to = protocol::Address::from_field(tokens, 1);
  request.number = protocol::read_field(tokens, 1 + kReturnTokens, number_tokens);
  request.value = protocol::read_field(tokens, 1 + kReturnTokens + number_tokens, value_tokens);
  return request;
}

ControlAnswer refusal() {
  ControlAnswer answer;
  answer.accepted = false;
  return answer;
}

ControlAnswer reading(std::uint32_t value, std::uint32_t live_bits = 0, unsigned port = 0) {
  ControlAnswer answer;
  answer.value = value;
  answer.live_bits = live_bits;
  answer.live_port = port;
  return answer;
}

class Registers {
 public:
  Registers(Switch& system_switch, std::span<LinkEnd> links)
      : switch_(system_switch),
        layout_(system_switch.layout()),
        settings_(system_switch.settings()),
        links_(links) {}

  ControlAnswer read(unsigned number) const {
    if (const auto port = route_port(number)) return read_route(*port);
    if (const auto port = system_link(number, WEFT_SWITCH_XLINK)) return read_xlink(*port);
    if (const auto port = system_link(number, WEFT_SWITCH_XSTATIC)) {
      return reading(settings_.ports[*port].xstatic);
    }
    if (const std::uint32_t* stored = clocking(number)) return reading(*stored);
    switch (number) {
      case WEFT_SWITCH_DEVICE_ID0:
        return reading(0);
      case WEFT_SWITCH_DEVICE_ID1:
        return reading(layout_.system_links << 16U | layout_.processors << 8U |
                       layout_.links_per_core);
      case WEFT_SWITCH_SCRATCH:
        return reading(settings_.scratch);
      case WEFT_SWITCH_REF_DIVIDER:
        return reading(settings_.reference_divider);
      case WEFT_SWITCH_NODE_CONFIG:
        return reading(settings_.short_headers ? 1 : 0);
      case WEFT_SWITCH_NODE_ID:
        return reading(settings_.node_id);
      case WEFT_SWITCH_DIR0:
        return reading(settings_.directions);
      case WEFT_SWITCH_DIR1:
        return reading(settings_.directions >> 32U);
      default:
        return refusal();
    }
  }

  ControlAnswer write(unsigned number, std::uint32_t value) {
    ControlAnswer answer;
    if (const auto port = route_port(number)) {
      settings_.write_slink(layout_, *port, value);
      if (*port < links_.size())
        links_[*port].protocol.set_compat(system::has_bit(value, WEFT_SLINK_COMPAT));
    } else if (const auto link = system_link(number, WEFT_SWITCH_XLINK)) {
      settings_.write_xlink(layout_, *link, value);
      if (*link < links_.size()) answer.written_link = link;
    } else if (const auto fixed = system_link(number, WEFT_SWITCH_XSTATIC)) {
      settings_.ports[*fixed].xstatic = value & kXstaticBits;
    } else if (std::uint32_t* stored = clocking(number)) {
      *stored = value;
    } else if (number == WEFT_SWITCH_SCRATCH) {
      settings_.scratch = value;
    } else if (number == WEFT_SWITCH_REF_DIVIDER) {
      settings_.reference_divider = value;
    } else if (number == WEFT_SWITCH_NODE_CONFIG) {
      settings_.short_headers = system::has_bit(value, 0);
    } else if (number == WEFT_SWITCH_NODE_ID) {
      settings_.node_id = value & ~layout_.processor_mask;
    } else if (number == WEFT_SWITCH_DIR0 || number == WEFT_SWITCH_DIR1) {
      const unsigned shift = number == WEFT_SWITCH_DIR0 ? 0 : 32;
      settings_.directions &= ~(std::uint64_t{UINT32_MAX} << shift);
      settings_.directions |= std::uint64_t{value} << shift;
    } else {
      answer.accepted = false;
    }
    return answer;
  }

  ControlAnswer query(unsigned number, std::optional<unsigned> processor) const {
    const std::optional<unsigned> port = route_port(number);
    if (!port) return refusal();
    if (processor && *port - layout_.processor_link(*processor, 0) >= layout_.links_per_core) {
      return refusal();
    }
    ControlAnswer answer = read_route(*port);
    answer.source = ControlAnswer::Source{};
    if (const auto& route = switch_.output(*port).route) {
      answer.source = {static_cast<unsigned>(layout_.kind_of(route->input)),
                       layout_.number_of(route->input)};
    }
    return answer;
  }

 private:
  std::optional<unsigned> system_link(unsigned number, unsigned first) const {
    if (number - first < layout_.system_links) return number - first;
    return std::nullopt;
  }

  // The port of an SLINK or PLINK register.
  std::optional<unsigned> route_port(unsigned number) const {
    const unsigned core = (number - WEFT_SWITCH_PLINK) / WEFT_PROCESSOR_LINKS;
    const unsigned link = (number - WEFT_SWITCH_PLINK) % WEFT_PROCESSOR_LINKS;
    if (core < layout_.processors && link < layout_.links_per_core) {
      return layout_.processor_link(core, link);
    }
    return system_link(number, WEFT_SWITCH_SLINK);
  }

  std::uint32_t* clocking(unsigned number) const {
    const unsigned index = number - WEFT_SWITCH_PLL;
    return index < settings_.clocking.size() ? &settings_.clocking[index] : nullptr;
  }

  ControlAnswer read_route(unsigned port) const {
    return reading(settings_.ports[port].slink | switch_.status(port), kSlinkLiveBits, port);
  }

  ControlAnswer read_xlink(unsigned port) const {
    const system::PortSettings& written = settings_.ports[port];
    // A parallel link needs no credit, so it has it whenever it is enabled.
    if (port >= links_.size())
      return reading(written.enabled() ? written.xlink | kXlinkCreditBits : 0);
    const LinkEnd& link = links_[port];
    return reading(
        (written.xlink & ~system::kXlinkCodeBits) | link.code_bits | link.protocol.status(),
        kXlinkLiveBits, port);
  }

  const Switch& switch_;
  const system::Layout& layout_;
  system::Settings& settings_;
  std::span<LinkEnd> links_;
};

}  // namespace

protocol::Tokens ControlAnswer::reply(protocol::Address to) const {
  if (to.is_null()) return {};
  protocol::Tokens tokens = protocol::long_header(to);
  tokens.push_back(accepted ? protocol::kAck : protocol::kNack);
  if (value) protocol::append_field(tokens, *value, kValueTokens);
  if (source) protocol::append_field(tokens, source->kind << 8U | source->number, 2);
  tokens.push_back(protocol::kEnd);
  return tokens;
}

std::optional<ControlRequest> ControlReader::take_from(Switch& system_switch) {
  const unsigned port = system_switch.layout().control_port();
  const std::optional<Switch::Route>& route = system_switch.output(port).route;
  if (!route) return std::nullopt;
  const protocol::Address destination = route->destination;
  const unsigned network = route->network;

  const Token token = system_switch.take(port);
  if (!token.is_closer()) {
    if (tokens_.size() <= kLongestRequest) tokens_.push_back(token);
    return std::nullopt;
  }
  std::optional<ControlRequest> request = parse_request(std::exchange(tokens_, {}));
  if (!request || token != protocol::kEnd) return std::nullopt;
  request->network = network;
  if (destination.channel.is(WEFT_CT_PSCTRL)) {
    request->processor = destination.core_id & system_switch.layout().processor_mask;
  }
  return request;
}

ControlAnswer serve(const ControlRequest& request, Switch& system_switch,
                    std::span<LinkEnd> links) {
  Registers registers(system_switch, links);
  system::Settings& settings = system_switch.settings();
  const std::optional<unsigned> processor = request.processor;
  const std::uint32_t core_id = settings.node_id | processor.value_or(0);

  switch (request.command) {
    case WEFT_CT_READC:
      if (!processor) return registers.read(request.number);
      return request.number == 0 ? reading(core_id << 16U) : refusal();
    case WEFT_CT_WRITEC:
      return processor ? refusal() : registers.write(request.number, request.value);
    case WEFT_CT_WRITEID:
      return registers.write(WEFT_SWITCH_NODE_ID, request.value);
    case WEFT_CT_READID:
      return reading(core_id);
    case WEFT_CT_READTY:
      return reading(processor ? 1 : 0);
    case WEFT_CT_QSTATUS:
      return registers.query(request.number, processor);
    default:
      break;
  }
  const bool stop = request.command == WEFT_CT_STOP;
  if (processor) {
    settings.processor_stopped[*processor] = stop;
  } else {
    settings.stopped = stop;
  }
  return {};
}

}  // namespace weft::fabric
