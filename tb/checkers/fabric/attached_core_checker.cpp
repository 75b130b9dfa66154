#include "tb/checkers/fabric/attached_core_checker.hpp"

#include <algorithm>
#include <bit>

namespace weft::checkers {
namespace {

using trace::channel::Route;

constexpr std::size_t kRememberedReads = 256;

std::string describe(fabric::AttachedCore::Sink sink, unsigned channel) {
  switch (sink) {
    case fabric::AttachedCore::Sink::kChanend:
      return fmt::format("goes to channel end {}", channel);
    case fabric::AttachedCore::Sink::kMemoryServer:
      return "goes to the memory server";
    case fabric::AttachedCore::Sink::kBootLoader:
      return "goes to the boot loader";
    default:
      return "is dropped";
  }
}

}  // namespace

AttachedCoreChecker::AttachedCoreChecker(fabric::Node& node, unsigned processor)
    : node_(node),
      attached_(node.attached(processor)),
      processor_(processor),
      core_checker_(attached_.core()) {}

void AttachedCoreChecker::step(std::uint64_t cycle, const trace::core::CoreTrace& core,
                               const trace::resource::ResourceTrace& resources,
                               const trace::channel::ChanendTrace& chanends,
                               const trace::channel::ServerTrace& server, const CorePins& pins) {
  core_checker_.step(cycle, core, resources, chanends, pins);
  if (chanends.route() != Route::RouteClosed) {
    chanends.from_link() ? check_input(chanends) : check_output(cycle, chanends);
  }
  check_server(cycle, server);
  if (core.server().valid()) check_ram(core.server());
}

void AttachedCoreChecker::open_up(std::uint64_t cycle, std::optional<unsigned> link,
                                  protocol::Address destination, unsigned network) {
  const unsigned candidates = node_.uplinks(processor_, destination, network);
  if (cycle >= unsure_until_ && (link ? !system::has_bit(candidates, *link) : candidates != 0)) {
    disagree(
        "a packet for {:#010x} on network {} {} in the RTL, but may take links {:04b} in the model",
        destination.id(), network,
        link ? fmt::format("goes up processor link {}", *link) : "is dropped", candidates);
  }
  if (!link) return;
  if (uplinks_[*link].held) disagree("two packets hold processor link {}", *link);
  for (const Token token : protocol::long_header(destination)) push_up(*link, {token, {}});
}

void AttachedCoreChecker::push_up(unsigned link, fabric::ReplyToken token) {
  uplinks_[link].held = !token.token.is_closer();
  uplinks_[link].tokens.push_back(token);
}

void AttachedCoreChecker::check_output(std::uint64_t cycle,
                                       const trace::channel::ChanendTrace& chanends) {
  model::Core& core = attached_.core();
  const auto link =
      chanends.route() == Route::RouteUp ? std::optional(chanends.link()) : std::nullopt;
  while (core.senders() != 0) {
    const unsigned end = std::countr_zero(core.senders());
    const model::Outgoing next = core.outgoing(end);
    const Token token = next.tokens.front();
    core.take_outgoing(end, 1);
    if (next.opens) {
      open_up(cycle, link, protocol::Address::from_id(next.destination), next.network);
      chanend_links_[end] = link;
    }
    if (chanend_links_[end] != link)
      disagree("channel end {} changes its route within a packet", end);
    if (link) push_up(*link, {token, {}});
  }
}

void AttachedCoreChecker::check_up(unsigned link, Token token) {
  std::deque<fabric::ReplyToken>& expected = uplinks_[link].tokens;
  const auto what = [&] { return fmt::format("processor link {} carries up", link); };
  if (expected.empty()) wrong_token(what(), token, std::nullopt);
  const fabric::ReplyToken next = expected.front();
  expected.pop_front();

  const Token now = next.address ? Token::data(attached_.read_byte(*next.address)) : next.token;
  const auto gave_it = [&](const RamRead& read) {
    return read.address == next.address && Token::data(read.value) == token;
  };
  if (token != now && std::none_of(reads_.begin(), reads_.end(), gave_it)) {
    wrong_token(what(), token, now);
  }
}

std::optional<Token> AttachedCoreChecker::next_up(unsigned link) const {
  const std::deque<fabric::ReplyToken>& expected = uplinks_[link].tokens;
  if (expected.empty() || expected.front().address) return std::nullopt;
  return expected.front().token;
}

fabric::AttachedCore::Sink AttachedCoreChecker::open_down(unsigned link) {
  Downlink& down = downlinks_[link];
  if (down.sink || down.tokens.empty()) {
    disagree("processor link {} opens a route down without a header", link);
  }
  down.channel = down.tokens.front().value;
  down.tokens.pop_front();
  ++down.progress;

  fabric::AttachedCore::Sink sink = attached_.sink_of(down.channel);
  if (sink == fabric::AttachedCore::Sink::kChanend) {
    const model::Claim claim = attached_.core().claim(down.channel, link);
    if (claim == model::Claim::Busy) disagree("two packets hold channel end {}", down.channel);
    if (claim == model::Claim::Absent) sink = fabric::AttachedCore::Sink::kNobody;
  }
  down.sink = sink;
  return sink;
}

Token AttachedCoreChecker::take_down(unsigned link, Token rtl) {
  Downlink& down = downlinks_[link];
  expect_front(down.tokens, rtl, [&] { return fmt::format("processor link {} delivers", link); });
  if (rtl.is_closer()) down.sink.reset();
  ++down.progress;
  return rtl;
}

void AttachedCoreChecker::check_input(const trace::channel::ChanendTrace& chanends) {
  const unsigned link = chanends.link();
  const Downlink& down = downlinks_[link];
  if (chanends.opened()) open_down(link);

  const bool is_local = chanends.route() == Route::RouteLocal;
  const fabric::AttachedCore::Sink rtl =
      is_local ? fabric::AttachedCore::Sink::kChanend : fabric::AttachedCore::Sink::kNobody;
  if (down.sink != rtl || (is_local && chanends.channel() != down.channel)) {
    disagree("the packet on processor link {} {} in the RTL, but {} in the model", link,
             describe(rtl, chanends.channel()),
             down.sink ? describe(*down.sink, down.channel) : "has no route");
  }
  if (!chanends.moved()) return;
  const Token token = take_down(link, Token::from_bits(chanends.data()));
  if (!is_local) return;
  if (attached_.core().room(down.channel) == 0) disagree("channel end {} overflows", down.channel);
  attached_.core().deliver(down.channel, std::array{token});
}

void AttachedCoreChecker::check_server(std::uint64_t cycle,
                                       const trace::channel::ServerTrace& server) {
  if (server.took()) {
    if (!served_link_) disagree("the memory server takes a token without a packet");
    const fabric::AttachedCore::Sink sink =
        downlinks_[*served_link_].sink.value_or(fabric::AttachedCore::Sink::kNobody);
    const Token token = take_down(*served_link_, token_of(server.token()));
    if (token.is_closer()) served_link_.reset();
    // Software may change REMOTE under a request, and then either value will do.
    if (server.allowed() != attached_.core().remote_allowed() &&
        server.allowed() != allowed_at_open_) {
      disagree("the memory server takes REMOTE to be {:d}", server.allowed());
    }
    reply_ = attached_.serve(sink, token, server.allowed(), stores_);
    booted_ = booted_ || (reply_ && sink == fabric::AttachedCore::Sink::kBootLoader);
    if (reply_ && reply_->to.is_null()) reply_.reset();
  }
  if (server.reply_opened() || server.reply_junked()) {
    if (!reply_) disagree("the memory server or boot loader replies where the model does not");
    const auto link = server.reply_opened() ? std::optional(server.reply_link()) : std::nullopt;
    open_up(cycle, link, reply_->to, reply_network_);
    for (const fabric::ReplyToken& token : reply_->tokens) {
      if (link) push_up(*link, token);
    }
    reply_.reset();
  }
  if (server.opened()) {
    if (reply_) disagree("the memory server or boot loader drops a reply");
    const fabric::AttachedCore::Sink sink = open_down(server.link());
    if (sink != fabric::AttachedCore::Sink::kMemoryServer &&
        sink != fabric::AttachedCore::Sink::kBootLoader) {
      disagree("the packet on processor link {} goes to a server in the RTL, but {} in the model",
               server.link(), describe(sink, downlinks_[server.link()].channel));
    }
    served_link_ = server.link();
    allowed_at_open_ = attached_.core().remote_allowed();
    const fabric::Switch& system_switch = node_.system_switch();
    const unsigned port = system_switch.layout().processor_link(processor_, server.link());
    reply_network_ = system_switch.settings().ports[port].network();
  }
  if (server.running() && !attached_.running()) {
    if (!booted_) disagree("the core runs though no good image has come");
    attached_.start();
  }
}

void AttachedCoreChecker::check_ram(const trace::request::RamRequest& access) {
  for (unsigned lane = 0; lane < 4; ++lane) {
    const std::uint32_t address = WEFT_RAM_BASE + 4 * access.word() + lane;
    if (access.write_bytes() == 0) {
      if (reads_.size() == kRememberedReads) reads_.pop_front();
      reads_.push_back({address, attached_.read_byte(address)});
    }
    if (!system::has_bit(access.write_bytes(), lane)) continue;
    const auto value = static_cast<std::uint8_t>(access.data() >> (8 * lane));
    const auto store =
        std::find_if(stores_.begin(), stores_.end(),
                     [&](const fabric::ByteStore& byte) { return byte.address == address; });
    if (store == stores_.end() || store->value != value) {
      disagree("a server stores {:#04x} at {:#x} in the RTL, but {} in the model", value, address,
               store == stores_.end() ? "nothing" : fmt::format("{:#04x}", store->value));
    }
    attached_.store(*store);
    stores_.erase(store);
  }
}

bool AttachedCoreChecker::can_move_down(const Downlink& down) const {
  if (down.sink == fabric::AttachedCore::Sink::kChanend)
    return attached_.core().room(down.channel) != 0;
  if (down.sink) return down.sink == fabric::AttachedCore::Sink::kNobody;
  if (down.tokens.empty()) return true;

  const std::uint8_t channel = down.tokens.front().value;
  if (attached_.sink_of(channel) != fabric::AttachedCore::Sink::kChanend) return false;
  const model::ChanendSummary end = attached_.core().chanend(channel);
  return !end.local_sender && !end.fabric_sender && end.queue.size() < WEFT_CHANEND_DEPTH;
}

bool AttachedCoreChecker::could_accept(unsigned link) const {
  return !downlinks_[link].has_token() && can_move_down(downlinks_[link]);
}

void AttachedCoreChecker::find_delays(Delays& delays) const {
  for (unsigned link = 0; link < downlinks_.size(); ++link) {
    const Downlink& down = downlinks_[link];
    if (!down.has_token() || !can_move_down(down)) continue;
    delays.push_back({fmt::format("core {} has yet to take token {} from processor link {}",
                                  processor_, link::to_string(down.tokens.front()), link),
                      down.progress});
  }
}

void AttachedCoreChecker::check_at_rest() const {
  core_checker_.check_at_rest();
  if (!stores_.empty())
    disagree("a server never stored its byte at {:#x}", stores_.front().address);
  if (booted_ && !attached_.running() && !reply_) disagree("the core never ran its image");
}

}  // namespace weft::checkers
