#include "tools/xe/system_calls.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <weft/arch.h>

#include <cerrno>
#include <cstring>

#include "sw/runtime/include/weft/syscall_numbers.h"

namespace weft::xe {
namespace {

std::span<uint8_t> as_bytes(std::string& text) {
  return {reinterpret_cast<uint8_t*>(text.data()), text.size()};
}

// One that runs out of RAM is empty, and so names no file.
std::string string_at(uint32_t address, Memory& memory) {
  std::string text;
  for (uint8_t byte = 0; memory.read(address++, {&byte, 1}); text += static_cast<char>(byte)) {
    if (byte == 0) return text;
  }
  return "";
}

// XMOS's C library numbers its errors as Linux does only up to ERANGE.
int with_target_errno(int result) { return result < -ERANGE ? -EIO : result; }

bool is_console(int descriptor) {
  return descriptor >= 0 && descriptor < host::FileService::kFirstDescriptor;
}

}  // namespace

SystemCalls::SystemCalls(host::Console& console, const std::filesystem::path& folder,
                         std::vector<std::string> argv)
    : console_(console), files_(folder), argv_(std::move(argv)) {}

std::optional<int32_t> SystemCalls::serve(const Registers& r, Memory& memory, uint32_t seconds) {
  const auto descriptor = static_cast<int>(r[1]);
  switch (r[0]) {
    case WEFT_SYSCALL_OPEN:
      return with_target_errno(open(string_at(r[1], memory), r[2]));
    case WEFT_SYSCALL_CLOSE:
      return is_console(descriptor) ? 0 : with_target_errno(files_.close(descriptor));
    case WEFT_SYSCALL_READ:
      return with_target_errno(read(descriptor, r[2], r[3], memory));
    case WEFT_SYSCALL_WRITE:
      return with_target_errno(write(descriptor, r[2], r[3], memory));
    case WEFT_SYSCALL_LSEEK:
      if (is_console(descriptor)) return -ESPIPE;
      return with_target_errno(
          files_.seek(descriptor, static_cast<int32_t>(r[2]), static_cast<int>(r[3])));
    case WEFT_SYSCALL_RENAME:
      return with_target_errno(files_.rename(string_at(r[1], memory), string_at(r[2], memory)));
    case WEFT_SYSCALL_REMOVE:
      return with_target_errno(files_.remove(string_at(r[1], memory)));
    case WEFT_SYSCALL_TIME:
      if (r[1] != 0 &&
          !memory.write(r[1], {reinterpret_cast<uint8_t*>(&seconds), sizeof seconds})) {
        return -EFAULT;
      }
      return seconds;
    case WEFT_SYSCALL_SYSTEM:  // There is no shell, which a null command asks about.
      return r[1] == 0 ? 0 : -EPERM;
    case WEFT_SYSCALL_ARGV:
      return give_arguments(r[1], r[2], memory);
    case WEFT_SYSCALL_IS_SIMULATION:
      return 1;
    case WEFT_SYSCALL_PLUGINS:
      return 0;
    default:
      return std::nullopt;
  }
}

int SystemCalls::open(const std::string& path, uint32_t flags) {
  const int descriptor = files_.open(path, WEFT_SYSCALL_OPEN_FLAGS(flags));
  if (descriptor >= 0 && (flags & WEFT_SYSCALL_O_TEMPORARY) != 0) files_.remove(path);
  return descriptor;
}

int SystemCalls::read(int descriptor, uint32_t address, uint32_t count, Memory& memory) {
  if (count > WEFT_MAX_RAM_BYTES) return -EFAULT;
  std::string bytes(count, '\0');
  if (!memory.read(address, as_bytes(bytes))) return -EFAULT;
  if (descriptor == STDIN_FILENO) {
    const std::optional<std::string> line = console_.read(count, true);
    if (!line) return -EINTR;
    bytes = *line;
  } else {
    const int result = files_.read(descriptor, bytes);
    if (result < 0) return result;
    bytes.resize(result);
  }
  memory.write(address, as_bytes(bytes));
  return static_cast<int>(bytes.size());
}

int SystemCalls::write(int descriptor, uint32_t address, uint32_t count, Memory& memory) {
  if (count > WEFT_MAX_RAM_BYTES) return -EFAULT;
  std::string bytes(count, '\0');
  if (!memory.read(address, as_bytes(bytes))) return -EFAULT;
  if (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO) {
    return files_.write(descriptor, bytes);
  }
  using Stream = host::Console::Stream;
  if (count != 0) {
    console_.write(descriptor == STDOUT_FILENO ? Stream::kOutput : Stream::kErrors, bytes);
  }
  return static_cast<int>(count);
}

int SystemCalls::give_arguments(uint32_t address, uint32_t room, Memory& memory) const {
  std::string block(4 * (argv_.size() + 1), '\0');
  for (size_t index = 0; index < argv_.size(); ++index) {
    const uint32_t pointer = address + block.size();
    std::memcpy(&block[4 * index], &pointer, sizeof pointer);
    block += argv_[index] + '\0';
  }
  if (block.size() > room) return WEFT_SYSCALL_ARGV_TOO_LONG;
  return memory.write(address, as_bytes(block)) ? static_cast<int>(argv_.size()) : -EFAULT;
}

}  // namespace weft::xe
