#include "tools/loader/session.hpp"

#include <algorithm>
#include <numeric>
#include <thread>

#include "tools/host/booter.hpp"
#include "tools/support/error.hpp"

namespace weft::loader {
namespace {

constexpr unsigned kBootAttempts = 3;

// Time is counted in round trips in which no token moved. Each takes a millisecond or more.
constexpr std::chrono::milliseconds kRest{1};
constexpr unsigned kBootPatience = 100;
constexpr unsigned kLostTextPatience = 500;
constexpr unsigned kUnfinishedTextPatience = 100;

// When the program has ended, the host goes on listening until this many have been quiet. It stops
// at the second count however many move.
constexpr unsigned kQuietAtTheEnd = 32;
constexpr unsigned kLastRoundTrips = 200;

}  // namespace

Session::Session(const system::System& system, const host::Programs& programs, Line& line,
                 host::Console& console, std::filesystem::path folder)
    : system_(system),
      programs_(programs),
      console_(console),
      folder_(std::move(folder)),
      bridge_(line) {
  for (const system::CoreLocation& core : system.cores()) {
    const unsigned index = images_.size();
    images_.emplace_back();
    if (system.nodes[core.node].loaded) images_.back() = programs.for_boot(index);
  }
  start_host();
  host_->join_late();  // unless boot() replaces it
}

void Session::start_host() {
  host_.emplace(console_, images_.size(), programs_.cores_with_runtime(), folder_,
                system_.host_core_id);
  host_->wishbone_values = [this](unsigned core) { return programs_.wishbone_values(core); };
}

void Session::boot() {
  for (unsigned attempt = 1;; ++attempt) {
    const std::optional<std::string> stuck = try_boot();
    if (!stuck) return;
    if (attempt == kBootAttempts) {
      support::fail("weft load: no answer while {}, in {} attempts; check --board and the cables",
                    *stuck, kBootAttempts);
    }
  }
}

// Returns what it was doing when it gave up. A node that gets a bad CRC just stays silent.
std::optional<std::string> Session::try_boot() {
  host::Booter booter(system_, images_);
  bool wrong_reply = false;
  start_host();
  host_->on_other_packet = [&](std::span<const protocol::Token> packet) {
    try {
      booter.take(packet);
    } catch (const support::Error&) {
      wrong_reply = true;
    }
  };
  outgoing_.clear();
  bridge_.reset();

  for (unsigned quiet = 0; !booter.done() && !wrong_reply && quiet < kBootPatience;) {
    while (const std::optional<protocol::Token> token = booter.next()) outgoing_.push_back(*token);
    quiet = exchange() ? 0 : quiet + 1;
  }
  host_->on_other_packet = nullptr;
  return booter.done() ? std::nullopt : std::optional(booter.activity());
}

host::Farewell Session::serve() {
  for (unsigned quiet = 0; !host_->farewell();) {
    quiet = serve_once() ? 0 : quiet + 1;
    if (quiet == kLostTextPatience) host_->flush();
  }
  if (images_.size() > 1) {
    await_other_mains();
    await_last_messages();
  }
  host_->flush();
  return *host_->farewell();
}

// It cannot be seen from here whether a `main` that is silent will ever return.
void Session::await_other_mains() {
  const std::chrono::duration<uint64_t, std::pico> longest(host::kMostCyclesToReturn *
                                                           system_.nodes.front().period);
  for (auto trips = longest / kRest; trips > 0 && awaits_other_mains(); --trips) serve_once();
}

bool Session::awaits_other_mains() const {
  return host_->only_mains_returned() && !host_->farewell()->is_failure() &&
         !host_->all_mains_returned();
}

// Other cores may have text on its way.
void Session::await_last_messages() {
  std::vector<unsigned> cores(images_.size());
  std::iota(cores.begin(), cores.end(), 0U);
  const auto is_unfinished = [this](unsigned core) {
    return host_->is_in_mid_call(core) || host_->misses_parts(core);
  };
  unsigned quiet = 0;
  for (unsigned trip = 0; trip < kLastRoundTrips; ++trip) {
    quiet = serve_once() ? 0 : quiet + 1;
    const bool any_unfinished = std::ranges::any_of(cores, is_unfinished);
    if (quiet < (any_unfinished ? kUnfinishedTextPatience : kQuietAtTheEnd)) continue;
    std::ranges::copy_if(cores, std::back_inserter(cut_short_), is_unfinished);
    return;
  }
}

std::vector<unsigned> Session::cores_that_lost_text() const {
  std::vector<unsigned> cores;
  for (unsigned core = 0; core < images_.size(); ++core) {
    if (host_->has_lost_text(core) || std::ranges::count(cut_short_, core) != 0) {
      cores.push_back(core);
    }
  }
  return cores;
}

bool Session::serve_once() {
  host_->serve_input(false);
  while (const std::optional<protocol::Token> token = host_->next()) outgoing_.push_back(*token);
  return exchange();
}

bool Session::exchange() {
  const std::size_t waiting = outgoing_.size();
  const protocol::Tokens tokens = bridge_.exchange(outgoing_);
  for (const protocol::Token token : tokens) host_->take(token);
  const bool moved = !tokens.empty() || outgoing_.size() != waiting;
  if (!moved) std::this_thread::sleep_for(kRest);
  return moved;
}

}  // namespace weft::loader
