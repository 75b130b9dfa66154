#include "tools/host/booter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/support/error.hpp"
#include "tools/system/switch_settings.hpp"

namespace weft::host {
namespace {

constexpr protocol::Address kBootReplies{WEFT_HOST_CORE_ID, Token::data(Booter::kChannel)};
constexpr protocol::Address kNoReply{WEFT_HOST_CORE_ID, Token::data(WEFT_CHANNEL_NULL)};

}  // namespace

// Every node starts as node 0, so only one new node can be spoken to at a time. The walk goes depth
// first down the tree of routes to the host. The nodes between the host and the new one have
// passing identifiers that fall toward 0 and are routed as a line, so a packet for node 0 runs off
// its end. A node gets its true identifier and tables when the walk leaves it for the last time.
class Booter::Walk {
 public:
  Walk(const system::System& system, std::deque<Step>& steps)
      : system_(system), steps_(steps), children_(system.nodes.size()) {
    std::vector<bool> has_parent(system.nodes.size());
    for (const system::Link& link : system.links) {
      for (const unsigned side : {0U, 1U}) {
        const system::Port up = link.ends[side];
        const system::Port down = link.ends[1 - side];
        if (!leads_to_host(up) || has_parent[up.node]) continue;
        has_parent[up.node] = true;
        children_[down.node].push_back({down, up});
      }
    }
    visit(system.host(), 0);
  }

 private:
  struct Branch {
    system::Port down;
    system::Port up;
  };

  static std::uint16_t passing_id(unsigned depth) {
    return WEFT_HOST_CORE_ID - system::kMaxCores * (depth + 1);
  }

  const system::Straps& straps(unsigned node) const { return system_.nodes[node].straps; }

  system::PortSettings settings(system::Port port) const {
    const system::Straps::Link& link = straps(port.node).links[port.link];
    return {link.slink, link.xlink, 0};
  }

  bool leads_to_host(system::Port port) const {
    const system::PortSettings link = settings(port);
    return link.enabled() && link.network() == 0 &&
           link.direction() == straps(port.node).directions >> 60U;
  }

  void write(std::uint16_t core_id, unsigned number, std::uint32_t value,
             protocol::Address reply_to = kNoReply) {
    protocol::Tokens& tokens = steps_.back().tokens;
    const protocol::Tokens header =
        protocol::long_header({core_id, Token::control(WEFT_CT_SSCTRL)});
    tokens.insert(tokens.end(), header.begin(), header.end());
    tokens.push_back(Token::control(WEFT_CT_WRITEC));
    protocol::append_field(tokens, reply_to.id() >> 8U, 3);
    protocol::append_field(tokens, number, 2);
    protocol::append_field(tokens, value, 4);
    tokens.push_back(protocol::kEnd);
  }

  void bring_up(std::uint16_t core_id, system::Port port) {
    const system::PortSettings link = settings(port);
    write(core_id, WEFT_SWITCH_SLINK + port.link, link.slink);
    if (link.enabled() && port.link < system_.nodes[port.node].hardware.links) {
      write(core_id, WEFT_SWITCH_XLINK + port.link, link.xlink | 1U << WEFT_XLINK_HELLO);
    }
  }

  void set_address(std::uint16_t core_id, std::uint16_t id, std::uint64_t directions) {
    write(core_id, WEFT_SWITCH_DIR0, directions);
    write(core_id, WEFT_SWITCH_DIR1, directions >> 32U);
    write(core_id, WEFT_SWITCH_NODE_ID, id, kBootReplies);
  }

  std::uint64_t line_directions(std::uint16_t id, system::Port up, system::Port down) const {
    std::uint64_t directions = 0;
    for (unsigned bit = 0; bit < 16; ++bit) {
      directions |= std::uint64_t{settings(system::has_bit(id, bit) ? down : up).direction()}
                    << (4 * bit);
    }
    return directions;
  }

  void visit(system::Port up, unsigned depth) {
    const unsigned node = up.node;
    const std::uint16_t id = passing_id(depth);
    std::vector<bool> is_up(straps(node).links.size());

    steps_.push_back({fmt::format("looking for node {}", node), {}, {}});
    bring_up(0, up);
    is_up[up.link] = true;
    set_address(0, id, line_directions(id, up, up));

    for (const Branch& branch : children_[node]) {
      steps_.push_back(
          {fmt::format("starting link {} of node {}", branch.down.link, node), {}, {}});
      bring_up(id, branch.down);
      is_up[branch.down.link] = true;
      set_address(id, id, line_directions(id, up, branch.down));
      visit(branch.up, depth + 1);
    }

    steps_.push_back({fmt::format("setting the routes of node {}", node), {}, {}});
    for (unsigned link = 0; link < is_up.size(); ++link) {
      if (!is_up[link]) bring_up(id, {node, link});
    }
    set_address(id, straps(node).node_id, straps(node).directions);
  }

  const system::System& system_;
  std::deque<Step>& steps_;
  std::vector<std::vector<Branch>> children_;
};

system::System as_after_reset(system::System system) {
  for (system::Node& node : system.nodes) {
    if (node.hardware.has_switch) node.straps.node_id = 0;
    node.straps.directions = 0;
    node.straps.boot_from_link = true;
    for (system::Straps::Link& link : node.straps.links) link.slink &= 1U << WEFT_SLINK_COMPAT;
  }
  return system;
}

protocol::Tokens boot_message(protocol::Address reply_to, std::span<const std::uint8_t> image) {
  std::vector<std::uint32_t> words(1 + (image.size() + 3) / 4);
  words[0] = words.size() - 1;
  for (std::size_t i = 0; i < image.size(); ++i) {
    words[1 + i / 4] |= std::uint32_t{image[i]} << (8 * (i % 4));
  }

  protocol::Tokens tokens;
  protocol::append_field(tokens, reply_to.id(), 4);
  std::uint32_t crc = UINT32_MAX;
  for (const std::uint32_t word : words) {
    protocol::append_field(tokens, word, 4);
    crc = protocol::boot_crc_step(crc, word);
  }
  protocol::append_field(tokens, ~protocol::boot_crc_step(crc, 0), 4);
  tokens.push_back(protocol::kEnd);
  return tokens;
}

Booter::Booter(const system::System& system, std::vector<std::vector<std::uint8_t>> images)
    : images_(std::move(images)) {
  if (system.host_core_id != WEFT_HOST_CORE_ID) {
    support::fail("to boot through the links, every node needs an 'id' below {:#x}",
                  WEFT_HOST_CORE_ID);
  }
  if (system.nodes.front().hardware.has_switch) const Walk walk(system, steps_);
  unsigned index = 0;
  for (const system::CoreLocation& core : system.cores()) {
    if (!images_.at(index).empty()) {
      steps_.push_back({fmt::format("sending node {} core {} its program", core.node, core.core),
                        protocol::long_header({core.core_id, Token::data(WEFT_CHANNEL_BOOT)}),
                        index});
    }
    ++index;
  }
}

std::optional<Token> Booter::next() {
  if (done()) return std::nullopt;
  Step& step = steps_.front();
  if (step.image && position_ == 0) {
    const protocol::Tokens message = boot_message(kBootReplies, images_[*step.image]);
    step.tokens.insert(step.tokens.end(), message.begin(), message.end());
  }
  if (position_ == step.tokens.size()) return std::nullopt;
  return step.tokens[position_++];
}

protocol::Tokens Booter::expected_reply() const {
  protocol::Tokens reply = protocol::long_header(kBootReplies);
  if (!steps_.front().image) reply.push_back(protocol::kAck);
  reply.push_back(protocol::kEnd);
  return reply;
}

bool Booter::take(std::span<const Token> packet) {
  const protocol::Tokens header = protocol::long_header(kBootReplies);
  if (done() || packet.size() < header.size() ||
      !std::equal(header.begin(), header.end(), packet.begin())) {
    return false;
  }
  if (position_ != steps_.front().tokens.size() || !std::ranges::equal(expected_reply(), packet)) {
    support::fail("the boot got a wrong reply while {}", activity());
  }
  steps_.pop_front();
  position_ = 0;
  return true;
}

std::string Booter::activity() const { return done() ? "done" : steps_.front().activity; }

}  // namespace weft::host
