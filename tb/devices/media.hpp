// Pictures and sound as files. Failures throw support::Error with "path: cause".
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "tools/support/output_file.hpp"

namespace weft::devices {

struct Picture {
  using Pixel = std::array<uint8_t, 3>;  // red, green, blue

  unsigned width = 0;
  unsigned height = 0;
  std::vector<Pixel> pixels;  // row by row

  bool operator==(const Picture&) const = default;
};

inline constexpr unsigned kMaxPictureSide = 4096;

// The colours as the file stores them, at any depth. Transparency and gamma are left out.
Picture read_png(const std::filesystem::path& path);
void write_png(support::OutputFile& file, const Picture& picture);

struct Sound {
  using Frame = std::array<int32_t, 2>;  // left and right, at the top of the word

  unsigned rate = 48'000;
  unsigned bits = 16;  // 16, 24 or 32
  std::vector<Frame> frames;

  bool operator==(const Sound&) const = default;
};

// A mono file plays on both channels. One that is cut short, or is empty, is refused.
Sound read_wav(const std::filesystem::path& path);
void write_wav(support::OutputFile& file, const Sound& sound);

}  // namespace weft::devices
