#include "sim/fabric/check/tile_checker.hpp"

#include <algorithm>
#include <bit>

namespace weft::fabric {
namespace {

using trace::channel::Route;

constexpr std::size_t kRememberedReads = 256;

std::string describe(Tile::Sink sink, unsigned channel) {
  switch (sink) {
    case Tile::Sink::kChanend:
      return fmt::format("goes to channel end {}", channel);
    case Tile::Sink::kMemoryServer:
      return "goes to the memory server";
    case Tile::Sink::kBootLoader:
      return "goes to the boot loader";
    default:
      return "is dropped";
  }
}

}  // namespace

TileChecker::TileChecker(Node& node, unsigned processor)
    : node_(node),
      tile_(node.tile(processor)),
      processor_(processor),
      core_checker_(tile_.core()) {}

void TileChecker::step(std::uint64_t cycle, const trace::core::CoreTrace& core,
                       const trace::resource::ResourceTrace& resources,
                       const trace::channel::ChanendTrace& chanends,
                       const trace::channel::ServerTrace& server) {
  core_checker_.step(cycle, core, resources, chanends);
  if (chanends.route() != Route::RouteClosed) {
    chanends.from_link() ? check_input(chanends) : check_output(cycle, chanends);
  }
  check_server(cycle, server);
  if (core.server().valid()) check_ram(core.server());
}

void TileChecker::open_up(std::uint64_t cycle, std::optional<unsigned> link, Address destination,
                          unsigned network) {
  const unsigned candidates = node_.uplinks(processor_, destination, network);
  if (cycle >= unsure_until_ && (link ? !has_bit(candidates, *link) : candidates != 0)) {
    disagree(
        "a packet for {:#010x} on network {} {} in the RTL, but may take links {:04b} in the model",
        destination.id(), network,
        link ? fmt::format("goes up processor link {}", *link) : "is dropped", candidates);
  }
  if (!link) return;
  if (uplinks_[*link].held) disagree("two packets hold processor link {}", *link);
  for (const Token token : long_header(destination)) push_up(*link, {token, {}});
}

void TileChecker::push_up(unsigned link, ReplyToken token) {
  uplinks_[link].held = !token.token.is_closer();
  uplinks_[link].tokens.push_back(token);
}

void TileChecker::check_output(std::uint64_t cycle, const trace::channel::ChanendTrace& chanends) {
  model::Core& core = tile_.core();
  const auto link =
      chanends.route() == Route::RouteUp ? std::optional(chanends.link()) : std::nullopt;
  while (core.senders() != 0) {
    const unsigned end = std::countr_zero(core.senders());
    const model::Outgoing next = core.outgoing(end);
    core.take_outgoing(end);
    if (next.opens) {
      open_up(cycle, link, Address::from_id(next.destination), next.network);
      chanend_links_[end] = link;
    }
    if (chanend_links_[end] != link)
      disagree("channel end {} changes its route within a packet", end);
    if (link) push_up(*link, {next.token, {}});
  }
}

void TileChecker::check_up(unsigned link, Token token) {
  std::deque<ReplyToken>& expected = uplinks_[link].tokens;
  const auto what = [&] { return fmt::format("processor link {} carries up", link); };
  if (expected.empty()) wrong_token(what(), token, std::nullopt);
  const ReplyToken next = expected.front();
  expected.pop_front();

  const Token now = next.address ? Token::data(tile_.read_byte(*next.address)) : next.token;
  const auto gave_it = [&](const RamRead& read) {
    return read.address == next.address && Token::data(read.value) == token;
  };
  if (token != now && std::none_of(reads_.begin(), reads_.end(), gave_it)) {
    wrong_token(what(), token, now);
  }
}

std::optional<Token> TileChecker::next_up(unsigned link) const {
  const std::deque<ReplyToken>& expected = uplinks_[link].tokens;
  if (expected.empty() || expected.front().address) return std::nullopt;
  return expected.front().token;
}

Tile::Sink TileChecker::open_down(unsigned link) {
  Downlink& down = downlinks_[link];
  if (down.sink || down.tokens.empty()) {
    disagree("processor link {} opens a route down without a header", link);
  }
  down.channel = down.tokens.front().value;
  down.tokens.pop_front();
  ++down.progress;

  Tile::Sink sink = tile_.sink_of(down.channel);
  if (sink == Tile::Sink::kChanend) {
    const model::Claim claim = tile_.core().claim(down.channel, link);
    if (claim == model::Claim::Busy) disagree("two packets hold channel end {}", down.channel);
    if (claim == model::Claim::Absent) sink = Tile::Sink::kNobody;
  }
  down.sink = sink;
  return sink;
}

Token TileChecker::take_down(unsigned link, Token rtl) {
  Downlink& down = downlinks_[link];
  expect_front(down.tokens, rtl, [&] { return fmt::format("processor link {} delivers", link); });
  if (rtl.is_closer()) down.sink.reset();
  ++down.progress;
  return rtl;
}

void TileChecker::check_input(const trace::channel::ChanendTrace& chanends) {
  const unsigned link = chanends.link();
  const Downlink& down = downlinks_[link];
  if (chanends.opened()) open_down(link);

  const bool is_local = chanends.route() == Route::RouteLocal;
  const Tile::Sink rtl = is_local ? Tile::Sink::kChanend : Tile::Sink::kNobody;
  if (down.sink != rtl || (is_local && chanends.channel() != down.channel)) {
    disagree("the packet on processor link {} {} in the RTL, but {} in the model", link,
             describe(rtl, chanends.channel()),
             down.sink ? describe(*down.sink, down.channel) : "has no route");
  }
  if (!chanends.moved()) return;
  const Token token = take_down(link, Token::from_bits(chanends.data()));
  if (!is_local) return;
  if (!tile_.core().has_room(down.channel)) disagree("channel end {} overflows", down.channel);
  tile_.core().deliver(down.channel, token);
}

void TileChecker::check_server(std::uint64_t cycle, const trace::channel::ServerTrace& server) {
  if (server.took()) {
    if (!served_link_) disagree("the memory server takes a token without a packet");
    const Tile::Sink sink = downlinks_[*served_link_].sink.value_or(Tile::Sink::kNobody);
    const Token token = take_down(*served_link_, token_of(server.token()));
    if (token.is_closer()) served_link_.reset();
    // Software may change REMOTE under a request, and then either value will do.
    if (server.allowed() != tile_.core().remote_allowed() && server.allowed() != allowed_at_open_) {
      disagree("the memory server takes REMOTE to be {:d}", server.allowed());
    }
    reply_ = tile_.serve(sink, token, server.allowed(), stores_);
    booted_ = booted_ || (reply_ && sink == Tile::Sink::kBootLoader);
    if (reply_ && reply_->to.is_null()) reply_.reset();
  }
  if (server.reply_opened() || server.reply_junked()) {
    if (!reply_) disagree("the memory server or boot loader replies where the model does not");
    const auto link = server.reply_opened() ? std::optional(server.reply_link()) : std::nullopt;
    open_up(cycle, link, reply_->to, reply_network_);
    for (const ReplyToken& token : reply_->tokens) {
      if (link) push_up(*link, token);
    }
    reply_.reset();
  }
  if (server.opened()) {
    if (reply_) disagree("the memory server or boot loader drops a reply");
    const Tile::Sink sink = open_down(server.link());
    if (sink != Tile::Sink::kMemoryServer && sink != Tile::Sink::kBootLoader) {
      disagree("the packet on processor link {} goes to a server in the RTL, but {} in the model",
               server.link(), describe(sink, downlinks_[server.link()].channel));
    }
    served_link_ = server.link();
    allowed_at_open_ = tile_.core().remote_allowed();
    const Switch& system_switch = node_.system_switch();
    const unsigned port = system_switch.layout().processor_link(processor_, server.link());
    reply_network_ = system_switch.settings().ports[port].network();
  }
  if (server.running() && !tile_.running()) {
    if (!booted_) disagree("the core runs though no good image has come");
    tile_.start();
  }
}

void TileChecker::check_ram(const trace::request::RamRequest& access) {
  for (unsigned lane = 0; lane < 4; ++lane) {
    const std::uint32_t address = WEFT_RAM_BASE + 4 * access.word() + lane;
    if (access.write_bytes() == 0) {
      if (reads_.size() == kRememberedReads) reads_.pop_front();
      reads_.push_back({address, tile_.read_byte(address)});
    }
    if (!has_bit(access.write_bytes(), lane)) continue;
    const auto value = static_cast<std::uint8_t>(access.data() >> (8 * lane));
    const auto store = std::find_if(stores_.begin(), stores_.end(),
                                    [&](const ByteStore& byte) { return byte.address == address; });
    if (store == stores_.end() || store->value != value) {
      disagree("a server stores {:#04x} at {:#x} in the RTL, but {} in the model", value, address,
               store == stores_.end() ? "nothing" : fmt::format("{:#04x}", store->value));
    }
    tile_.store(*store);
    stores_.erase(store);
  }
}

bool TileChecker::can_move_down(const Downlink& down) const {
  if (down.sink == Tile::Sink::kChanend) return tile_.core().has_room(down.channel);
  if (down.sink) return down.sink == Tile::Sink::kNobody;
  if (down.tokens.empty()) return true;

  const std::uint8_t channel = down.tokens.front().value;
  if (tile_.sink_of(channel) != Tile::Sink::kChanend) return false;
  const model::ChanendSummary end = tile_.core().chanend(channel);
  return !end.local_sender && !end.fabric_sender && end.queue.size() < WEFT_CHANEND_DEPTH;
}

bool TileChecker::could_accept(unsigned link) const {
  return !downlinks_[link].has_token() && can_move_down(downlinks_[link]);
}

void TileChecker::find_delays(Delays& delays) const {
  for (unsigned link = 0; link < downlinks_.size(); ++link) {
    const Downlink& down = downlinks_[link];
    if (!down.has_token() || !can_move_down(down)) continue;
    delays.push_back({fmt::format("core {} has yet to take token {} from processor link {}",
                                  processor_, link::to_string(down.tokens.front()), link),
                      down.progress});
  }
}

void TileChecker::check_at_rest() const {
  core_checker_.check_at_rest();
  if (!stores_.empty())
    disagree("a server never stored its byte at {:#x}", stores_.front().address);
  if (booted_ && !tile_.running() && !reply_) disagree("the core never ran its image");
}

}  // namespace weft::fabric
