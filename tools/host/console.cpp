#include "tools/host/console.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "tools/support/error.hpp"
#include "tools/support/interrupt.hpp"

namespace weft::host {

void StandardConsole::write(Stream stream, std::string_view text) {
  if (stream == Stream::kErrors) return support::write_to_standard_error(text);
  std::fflush(stdout);  // The debugger's own lines come first.
  support::write_all(STDOUT_FILENO, text, "standard output");
}

bool StandardConsole::would_wait_for_typing() const {
  pollfd request{.fd = input_, .events = POLLIN, .revents = 0};
  return isatty(input_) != 0 && poll(&request, 1, 0) == 0;
}

std::optional<std::string> StandardConsole::read(size_t count, bool may_wait) {
  while (!ended_ && unread_.size() < count && unread_.find('\n') == std::string::npos) {
    if (!may_wait && would_wait_for_typing()) return std::nullopt;
    if (!support::wait_for_input(input_)) return std::nullopt;
    std::array<char, 4096> buffer;
    const ssize_t got = ::read(input_, buffer.data(), buffer.size());
    if (got < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (got < 0 && errno != EBADF) support::fail("standard input: {}", std::strerror(errno));
    ended_ = got <= 0;
    if (!ended_) unread_.append(buffer.data(), got);
  }
  const size_t newline = unread_.find('\n');
  std::string bytes = unread_.substr(0, newline < count ? newline + 1 : count);
  unread_.erase(0, bytes.size());
  return bytes;
}

}  // namespace weft::host
