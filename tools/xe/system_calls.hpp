// The host's side of XMOS's system calls: the console, files, arguments and the time.
#pragma once

#include <array>
#include <span>

#include "tools/host/console.hpp"
#include "tools/host/file_service.hpp"

namespace weft::xe {

// The RAM of the core that makes a call. Both return false if any byte lies outside it.
class Memory {
 public:
  virtual ~Memory() = default;
  virtual bool read(uint32_t address, std::span<uint8_t> bytes) = 0;
  virtual bool write(uint32_t address, std::span<const uint8_t> bytes) = 0;
};

class SystemCalls {
 public:
  using Registers = std::array<uint32_t, 4>;  // r0 to r3

  // `argv` starts with the program's name. Files open only in `folder`, and none if it is empty.
  SystemCalls(host::Console& console, const std::filesystem::path& folder,
              std::vector<std::string> argv);

  // Any call but those that end a program. Returns the new r0, or nothing for an unknown call.
  // `seconds` have passed since the reset.
  std::optional<int32_t> serve(const Registers& r, Memory& memory, uint32_t seconds);

 private:
  int open(const std::string& path, uint32_t flags);
  int read(int descriptor, uint32_t address, uint32_t count, Memory& memory);
  int write(int descriptor, uint32_t address, uint32_t count, Memory& memory);
  int give_arguments(uint32_t address, uint32_t room, Memory& memory) const;

  host::Console& console_;
  host::FileService files_;
  std::vector<std::string> argv_;
};

}  // namespace weft::xe
