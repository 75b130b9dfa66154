// The container of an .xe file: a header, and then a list of sectors.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace weft::xe {

inline constexpr std::string_view kMagic = "XMOS";

struct Sector {
  enum class Type : uint16_t {
    kRawImage = 1,
    kElf = 2,
    kSystem = 3,  // XML
    kGoto = 5,
    kCall = 6,
    kEnd = 0x5555
  };

  Type type = Type::kEnd;
  size_t offset = 0;      // in the file
  std::string_view data;  // without its padding
  bool passes_checksum = false;
  bool has_checksum = false;  // Some tools write 0.
};

// The sectors before the end mark, which point into `file`. Throws support::Error with the cause.
std::vector<Sector> read_sectors(std::string_view file);

// Throws support::Error if a sector has changed since it was written.
void require_intact(const std::vector<Sector>& sectors);

// Of all of a sector but the checksum itself, as format 1 has it. Format 2 has zlib's CRC-32.
uint32_t format_1_checksum(std::string_view sector);

}  // namespace weft::xe
