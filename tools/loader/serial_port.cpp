#include "tools/loader/serial_port.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <termios.h>
#include <unistd.h>
#include <weft/serial.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "tools/support/error.hpp"

namespace weft::loader {
namespace {

static_assert(WEFT_SERIAL_BAUD == 1'000'000);
constexpr speed_t kSpeed = B1000000;

// Returns what is wrong, or null.
const char* take_and_configure(int descriptor) {
  termios settings{};
  if (tcgetattr(descriptor, &settings) != 0) return "not a serial port";
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) return "another program is using the port";
  cfmakeraw(&settings);
  cfsetspeed(&settings, kSpeed);
  settings.c_iflag &= ~IXOFF;
  settings.c_cflag = (settings.c_cflag | CLOCAL | CREAD) & ~(CRTSCTS | CSTOPB);
  const bool done = tcsetattr(descriptor, TCSANOW, &settings) == 0 &&
                    tcflush(descriptor, TCIOFLUSH) == 0 && fcntl(descriptor, F_SETFL, 0) == 0;
  return done ? nullptr : std::strerror(errno);
}

}  // namespace

// Without O_NONBLOCK, opening a port can wait for a carrier that never comes.
SerialPort::SerialPort(std::string path)
    : path_(std::move(path)),
      descriptor_(open(path_.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
  if (descriptor_ < 0) support::fail("{}: {}", path_, std::strerror(errno));
  if (const char* problem = take_and_configure(descriptor_)) {
    close(descriptor_);
    support::fail("{}: {}", path_, problem);
  }
}

SerialPort::~SerialPort() { close(descriptor_); }

void SerialPort::write(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0) support::fail("{}: {}", path_, std::strerror(errno));
    bytes = bytes.subspan(count);
  }
}

std::vector<std::uint8_t> SerialPort::read(std::chrono::milliseconds patience) {
  pollfd port{descriptor_, POLLIN, 0};
  if (poll(&port, 1, static_cast<int>(patience.count())) <= 0) return {};
  std::vector<std::uint8_t> bytes(BUFSIZ);
  const ssize_t count = ::read(descriptor_, bytes.data(), bytes.size());
  if (count <= 0) support::fail("{}: the port has gone away", path_);
  bytes.resize(count);
  return bytes;
}

}  // namespace weft::loader
