#include "tools/xe/sectors.hpp"

#include <zlib.h>

#include <algorithm>

#include "tools/support/error.hpp"

namespace weft::xe {
namespace {

constexpr size_t kFileHeaderBytes = 8;
constexpr unsigned kNewestFormat = 2;
constexpr size_t kSectorHeaderBytes = 12;  // the type, two zero bytes, and the length of the rest
constexpr size_t kPaddingFieldBytes = 4;
constexpr size_t kChecksumBytes = 4;

template <typename Number>
Number number_at(std::string_view bytes, size_t offset) {
  Number number{};
  bytes.copy(reinterpret_cast<char*>(&number), sizeof number, offset);
  return number;
}

// `whole` runs from the sector's header to the end of its checksum.
void read_contents(Sector& sector, std::string_view whole) {
  const size_t length = whole.size() - kSectorHeaderBytes;
  const size_t overhead =
      kPaddingFieldBytes + number_at<uint8_t>(whole, kSectorHeaderBytes) + kChecksumBytes;
  if (length < overhead) {
    support::fail("the file is damaged: the sector at byte {} has a wrong length", sector.offset);
  }
  sector.data = whole.substr(kSectorHeaderBytes + kPaddingFieldBytes, length - overhead);

  const std::string_view summed = whole.substr(0, whole.size() - kChecksumBytes);
  const auto checksum = number_at<uint32_t>(whole, summed.size());
  sector.has_checksum = checksum != 0;
  sector.passes_checksum =
      checksum == format_1_checksum(summed) ||
      checksum == crc32_z(0, reinterpret_cast<const Bytef*>(summed.data()), summed.size());
}

}  // namespace

// The remainder by CRC-32's polynomial of the bits of each byte, lowest first, made even.
uint32_t format_1_checksum(std::string_view sector) {
  constexpr uint32_t kPolynomial = 0x04C1'1DB7;
  uint32_t remainder = 0;
  for (const uint8_t byte : sector) {
    for (unsigned bit = 0; bit < 8; ++bit) {
      remainder = (remainder << 1 | (byte >> bit & 1)) ^ (remainder >> 31) * kPolynomial;
    }
  }
  return remainder ^ (remainder & 1) * kPolynomial;
}

std::vector<Sector> read_sectors(std::string_view file) {
  if (!file.starts_with(kMagic) || file.size() < kFileHeaderBytes) {
    support::fail("not an .xe file: it lacks the header that starts with \"{}\"", kMagic);
  }
  const unsigned format = number_at<uint8_t>(file, kMagic.size());
  if (format == 0 || format > kNewestFormat) {
    support::fail("this is .xe format {}, but weft reads formats 1 and 2", format);
  }
  std::vector<Sector> sectors;
  for (size_t offset = kFileHeaderBytes;;) {
    const std::string_view rest = file.substr(offset);
    if (rest.size() < kSectorHeaderBytes)
      support::fail("the file is cut short: it has no end mark");
    Sector sector{.type = number_at<Sector::Type>(rest, 0), .offset = offset, .data = {}};
    if (sector.type == Sector::Type::kEnd) return sectors;
    const auto length = number_at<uint64_t>(rest, 4);
    if (length > rest.size() - kSectorHeaderBytes) {
      support::fail("the file is cut short: the sector at byte {} runs past its end", offset);
    }
    if (length != 0) read_contents(sector, rest.substr(0, kSectorHeaderBytes + length));
    sectors.push_back(sector);
    offset += kSectorHeaderBytes + length;
  }
}

// If no sector passes, the file's writer had a checksum of its own, and that tells us nothing.
void require_intact(const std::vector<Sector>& sectors) {
  if (std::ranges::none_of(sectors, &Sector::passes_checksum)) return;
  for (const Sector& sector : sectors) {
    if (sector.passes_checksum || !sector.has_checksum) continue;
    support::fail("the file is damaged: the sector at byte {} fails its checksum", sector.offset);
  }
}

}  // namespace weft::xe
