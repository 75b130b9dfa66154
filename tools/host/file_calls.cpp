#include "tools/host/file_calls.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "sw/runtime/include/weft/protocol.h"
#include "tools/support/error.hpp"

namespace weft::host {
namespace {

int host_flags(uint32_t flags) {
  const auto if_set = [flags](uint32_t flag, int host) { return (flags & flag) != 0 ? host : 0; };
  return static_cast<int>(flags & WEFT_OPEN_ACCESS) | if_set(WEFT_OPEN_CREATE, O_CREAT) |
         if_set(WEFT_OPEN_TRUNCATE, O_TRUNC) | if_set(WEFT_OPEN_APPEND, O_APPEND) |
         if_set(WEFT_OPEN_EXCLUSIVE, O_EXCL) | if_set(WEFT_OPEN_TEMPORARY, O_TMPFILE);
}

// picolibc numbers its errors as Linux does only up to ERANGE.
int target_errno(int error) {
  switch (error) {
    case ENOSYS:
      return 88;
    case ENOTEMPTY:
      return 90;
    case ENAMETOOLONG:
      return 91;
    case ELOOP:
      return 92;
    case EOVERFLOW:
      return 139;
    default:
      return error <= ERANGE ? error : EIO;
  }
}

}  // namespace

void FileCalls::take_text(int descriptor, std::string_view text) {
  if (descriptor == 0) {
    text_ = text;
  } else if (const int result = files_.write(descriptor, text); result < 0) {
    support::fail("cannot write {}: {}", files_.path_of(descriptor), std::strerror(-result));
  }
}

std::string FileCalls::answer(const Message& call, std::string_view wishbone_values) {
  std::string data;
  const std::string text = std::exchange(text_, {});
  const bool reads_window = call.word(1) == WEFT_FILE_WISHBONE;
  if (reads_window && call.word(2) < wishbone_values.size()) {
    data = wishbone_values.substr(call.word(2), call.word(3));
  }
  const int result = reads_window ? static_cast<int>(data.size()) : perform(call, text, data);
  const auto word = static_cast<uint32_t>(result < 0 ? -target_errno(-result) : result);
  std::string reply;
  for (const unsigned shift : {24, 16, 8, 0}) reply += static_cast<char>(word >> shift);
  return reply + data;
}

int FileCalls::perform(const Message& call, const std::string& text, std::string& data) {
  const uint32_t first = call.word(2);
  const auto descriptor = static_cast<int>(first);
  switch (call.word(1)) {
    case WEFT_FILE_OPEN:
      return files_.open(text, host_flags(first));
    case WEFT_FILE_CLOSE:
      return files_.close(descriptor);
    case WEFT_FILE_READ: {
      data.resize(std::min<uint32_t>(call.word(3), WEFT_MAX_RAM_BYTES));
      const int count = files_.read(descriptor, data);
      data.resize(std::max(count, 0));
      return count;
    }
    case WEFT_FILE_WRITE:
      return files_.write(descriptor, text);
    case WEFT_FILE_SEEK:
      return files_.seek(descriptor, static_cast<int32_t>(call.word(3)),
                         static_cast<int>(call.word(4)));
    case WEFT_FILE_REMOVE:
      return files_.remove(text);
    case WEFT_FILE_RENAME:
      if (first > text.size()) return -EINVAL;
      return files_.rename(text.substr(0, first), text.substr(first));
    default:
      return -ENOSYS;
  }
}

}  // namespace weft::host
