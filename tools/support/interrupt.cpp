#include "tools/support/interrupt.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <climits>
#include <csignal>
#include <cstring>
#include <set>

#include "tools/support/error.hpp"

namespace weft::support {
namespace {

using Clock = std::chrono::steady_clock;

// `timeout` sends its signal twice, and a key can bounce.
constexpr std::chrono::seconds kSameRequest{1};
// A signal can come just before a wait begins, or to another thread, so a wait looks up this often.
constexpr int kGlanceMs = 100;
constexpr int kStalledMs = 400;

std::atomic<bool> stop_asked = false;
std::atomic<Clock::time_point> stop_asked_at;
thread_local std::set<int> abandoned_descriptors;

void on_signal(int number) {
  if (!stop_asked) {
    stop_asked_at = Clock::now();
    stop_asked = true;
  } else if (Clock::now() - stop_asked_at.load() > kSameRequest) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
}

bool is_ready(int descriptor, short event, int patience_ms) {
  pollfd request{.fd = descriptor, .events = event, .revents = 0};
  return poll(&request, 1, patience_ms) > 0;
}

bool wait_for_room(int descriptor) {
  while (!stop_asked) {
    if (is_ready(descriptor, POLLOUT, kGlanceMs)) return true;
  }
  if (abandoned_descriptors.contains(descriptor)) return false;
  if (is_ready(descriptor, POLLOUT, kStalledMs)) return true;
  abandoned_descriptors.insert(descriptor);
  return false;
}

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
  // Unless nohup has turned it off.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  // A write to a closed pipe then fails as any other does.
  std::signal(SIGPIPE, SIG_IGN);
}

bool interrupted() { return stop_asked.load(std::memory_order_relaxed); }

bool take_interrupt() {
  abandoned_descriptors.clear();
  return stop_asked.exchange(false);
}

bool wait_for_input(int descriptor) {
  while (!stop_asked) {
    if (is_ready(descriptor, POLLIN, kGlanceMs)) return true;
  }
  return false;
}

void write_all(int descriptor, std::string_view bytes, std::string_view name) {
  struct stat status{};
  const bool may_stall = fstat(descriptor, &status) == 0 && !S_ISREG(status.st_mode);
  while (!bytes.empty()) {
    if (may_stall && !wait_for_room(descriptor)) return;
    // A pipe that has any room takes PIPE_BUF bytes without a wait.
    const std::string_view piece = may_stall ? bytes.substr(0, PIPE_BUF) : bytes;
    const ssize_t written = write(descriptor, piece.data(), piece.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno != EINTR && errno != EAGAIN) {
      if (may_stall && stop_asked) return;
      fail("{}: cannot write: {}", name, std::strerror(errno));
    }
  }
}

void write_to_standard_error(std::string_view text) {
  write_all(STDERR_FILENO, text, "standard error");
}

}  // namespace weft::support
