#include "tb/harness/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace weft::harness {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESETHAND;
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
  // Unless nohup has turned it off.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  // A write to a closed pipe then fails as any other does, and unfinished files are removed.
  std::signal(SIGPIPE, SIG_IGN);
}

bool take_interrupt() {
  if (!interrupted.exchange(false)) return false;
  catch_interrupts();
  return true;
}

}  // namespace weft::harness
