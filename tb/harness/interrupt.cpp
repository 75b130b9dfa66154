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
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool take_interrupt() {
  if (!interrupted.exchange(false)) return false;
  catch_interrupts();
  return true;
}

}  // namespace weft::harness
