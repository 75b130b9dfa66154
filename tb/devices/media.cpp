#include "tb/devices/media.hpp"

#include <png.h>

#include <cmath>
#include <sndfile.hh>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"

namespace weft::devices {

Picture read_png(const std::filesystem::path& path) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_file(&image, path.c_str()) == 0) {
    support::fail("{}: {}", path.string(), image.message);
  }
  if (image.width > kMaxPictureSide || image.height > kMaxPictureSide) {
    png_image_free(&image);
    support::fail("{}: a picture may be {} pixels a side at most", path.string(), kMaxPictureSide);
  }
  image.format = PNG_FORMAT_RGB;
  Picture picture{image.width, image.height, {}};
  picture.pixels.resize(image.width * image.height);
  if (png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) == 0) {
    support::fail("{}: {}", path.string(), image.message);
  }
  return picture;
}

void write_png(const std::filesystem::path& path, const Picture& picture) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = picture.width;
  image.height = picture.height;
  image.format = PNG_FORMAT_RGB;
  support::PendingFile file(path);
  if (png_image_write_to_file(&image, file.path().c_str(), 0, picture.pixels.data(), 0, nullptr) ==
      0) {
    support::fail("{}: {}", path.string(), image.message);
  }
  file.commit();
}

Sound read_wav(const std::filesystem::path& path) {
  SndfileHandle file(path.c_str());
  if (file.error() != 0) support::fail("{}: {}", path.string(), file.strError());
  if (file.channels() > 2) support::fail("{}: it has more than two channels", path.string());

  Sound sound;
  sound.rate = file.samplerate();
  const int encoding = file.format() & SF_FORMAT_SUBMASK;
  sound.bits = encoding == SF_FORMAT_PCM_16 ? 16 : encoding == SF_FORMAT_PCM_24 ? 24 : 32;
  // A double holds any integer sample exactly, and keeps a floating-point file at its own level.
  const auto to_word = [](double sample) {
    return static_cast<int32_t>(std::fmax(INT32_MIN, std::fmin(INT32_MAX, std::ldexp(sample, 31))));
  };
  for (std::array<double, 2> frame{}; file.readf(frame.data(), 1) == 1;) {
    sound.frames.push_back({to_word(frame[0]), to_word(frame[file.channels() - 1])});
  }
  return sound;
}

void write_wav(const std::filesystem::path& path, const Sound& sound) {
  const int encoding = sound.bits == 16   ? SF_FORMAT_PCM_16
                       : sound.bits == 24 ? SF_FORMAT_PCM_24
                                          : SF_FORMAT_PCM_32;
  support::PendingFile pending(path);
  {
    SndfileHandle file(pending.path().c_str(), SFM_WRITE, SF_FORMAT_WAV | encoding, 2, sound.rate);
    if (!sound.frames.empty()) file.writef(sound.frames[0].data(), sound.frames.size());
    if (file.error() != 0) support::fail("{}: {}", path.string(), file.strError());
  }
  pending.commit();
}

}  // namespace weft::devices
