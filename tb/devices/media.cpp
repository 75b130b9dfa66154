#include "tb/devices/media.hpp"

#include <png.h>

#include <cmath>
#include <sndfile.hh>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"

namespace weft::devices {
namespace {

// Of libpng's two interfaces, the simpler one would convert the colours.
class PngReader {
 public:
  PngReader() = default;
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  // Returns false, and sets error(), if the picture is damaged or too large.
  bool read(std::string_view bytes) {
    unread_ = bytes;
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_read_fn(png_, this, supply);
    png_set_user_limits(png_, kMaxPictureSide, kMaxPictureSide);
    png_read_png(png_, info_,
                 PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_SCALE_16 | PNG_TRANSFORM_STRIP_ALPHA |
                     PNG_TRANSFORM_GRAY_TO_RGB,
                 nullptr);
    return true;
  }

  std::string error() const {
    if (std::max(width(), height()) <= kMaxPictureSide) return error_;
    return fmt::format("a picture may be {} pixels a side at most", kMaxPictureSide);
  }
  unsigned width() const { return png_get_image_width(png_, info_); }
  unsigned height() const { return png_get_image_height(png_, info_); }
  const uint8_t* row(unsigned y) const { return png_get_rows(png_, info_)[y]; }

 private:
  static void supply(png_struct* png, png_byte* bytes, size_t count) {
    std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
    if (count > unread.size()) png_error(png, "the file is cut short");
    unread.remove_prefix(unread.copy(reinterpret_cast<char*>(bytes), count));
  }

  static void on_error(png_struct* png, const char* message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }

  std::string_view unread_;
  std::string error_;
  png_struct* png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error,
                                            [](png_struct*, const char*) {});
  png_info* info_ = png_create_info_struct(png_);
};

// libsndfile plays what is there of a WAV or AIFF file, whatever its header promises.
sf_count_t promised_frames(SndfileHandle& file) {
  // A recorder that writes to a pipe cannot know the length, and gives one of about 2 or 4 GB.
  constexpr unsigned kUnknownLength = 0x7F00'0000;
  const int byte_rate = sf_current_byterate(file.rawHandle());
  const bool is_compressed = byte_rate <= 0 || byte_rate % file.samplerate() != 0;
  for (const auto& [name, header_bytes] : {std::pair{"data", 0}, std::pair{"SSND", 8}}) {
    SF_CHUNK_INFO chunk{};
    chunk.id_size = std::string_view(name).copy(chunk.id, sizeof chunk.id);
    const SF_CHUNK_ITERATOR* found = sf_get_chunk_iterator(file.rawHandle(), &chunk);
    if (is_compressed || found == nullptr || sf_get_chunk_size(found, &chunk) != 0) continue;
    if (chunk.datalen >= kUnknownLength) return 0;
    return (sf_count_t{chunk.datalen} - header_bytes) / (byte_rate / file.samplerate());
  }
  return file.frames() == SF_COUNT_MAX ? 0 : file.frames();
}

}  // namespace

Picture read_png(const std::filesystem::path& path) {
  PngReader png;
  if (!png.read(support::read_file(path))) support::fail("{}: {}", path.string(), png.error());
  Picture picture{png.width(), png.height(), {}};
  for (unsigned y = 0; y < picture.height; ++y) {
    const uint8_t* colour = png.row(y);
    for (unsigned x = 0; x < picture.width; ++x, colour += 3) {
      picture.pixels.push_back({colour[0], colour[1], colour[2]});
    }
  }
  return picture;
}

void write_png(support::OutputFile& file, const Picture& picture) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = picture.width;
  image.height = picture.height;
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0,
                                nullptr) == 0) {
    support::fail("{}: {}", file.name().string(), image.message);
  }
  file.write({bytes.data(), size});
  file.commit();
}

Sound read_wav(const std::filesystem::path& path) {
  support::note_input(path);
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
  if (const sf_count_t promised = promised_frames(file); std::ssize(sound.frames) < promised) {
    support::fail("{}: the file is cut short: it has {} of its {} frames", path.string(),
                  sound.frames.size(), promised);
  }
  if (sound.frames.empty()) support::fail("{}: the file holds no sound", path.string());
  return sound;
}

void write_wav(support::OutputFile& file, const Sound& sound) {
  const int encoding = sound.bits == 16   ? SF_FORMAT_PCM_16
                       : sound.bits == 24 ? SF_FORMAT_PCM_24
                                          : SF_FORMAT_PCM_32;
  // libsndfile goes back to write the header, which it could not do in a pipe.
  const support::TemporaryDirectory directory;
  const std::filesystem::path draft = directory.path() / "sound.wav";
  {
    SndfileHandle wav(draft.c_str(), SFM_WRITE, SF_FORMAT_WAV | encoding, 2, sound.rate);
    if (!sound.frames.empty()) wav.writef(sound.frames[0].data(), sound.frames.size());
    if (wav.error() != 0) support::fail("{}: {}", file.name().string(), wav.strError());
  }
  file.write(support::read_file(draft, SIZE_MAX));
  file.commit();
}

}  // namespace weft::devices
