// Pictures and sounds as other programs save them.
#include "tb/devices/media.hpp"

#include <png.h>

#include <sndfile.hh>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace weft::devices {
namespace {

struct PngForm {
  int colour_type;
  int depth;
  std::vector<uint8_t> row;  // of two pixels
  Picture::Pixel first;
};

void save_png(const std::filesystem::path& path, PngForm form, int interlace, double gamma) {
  std::FILE* file = std::fopen(path.c_str(), "wbe");
  png_struct* png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_info* info = png_create_info_struct(png);
  png_init_io(png, file);
  png_set_IHDR(png, info, 2, 2, form.depth, form.colour_type, interlace, 0, 0);
  const std::array<png_color, 2> palette{{{0, 0, 0}, {0x40, 0x80, 0xC0}}};
  if (form.colour_type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette.data(), 2);
  if (gamma != 0) png_set_gAMA(png, info, gamma);
  std::array rows{form.row.data(), form.row.data()};
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
  png_destroy_write_struct(&png, &info);
  std::fclose(file);
}

}  // namespace

TEST_CASE("a picture gives the colours that it stores, in every form of PNG") {
  const test::Workspace workspace;
  const Picture::Pixel blue{0x40, 0x80, 0xC0};
  const Picture::Pixel grey{0x55, 0x55, 0x55};
  const std::vector<PngForm> forms{
      {PNG_COLOR_TYPE_RGB, 8, {0x40, 0x80, 0xC0, 0, 0, 0}, blue},
      {PNG_COLOR_TYPE_RGB, 16, {0x40, 0x40, 0x80, 0x80, 0xC0, 0xC0, 0, 0, 0, 0, 0, 0}, blue},
      {PNG_COLOR_TYPE_RGBA, 8, {0x40, 0x80, 0xC0, 0x7F, 0, 0, 0, 0}, blue},
      {PNG_COLOR_TYPE_PALETTE, 1, {0x80}, blue},
      {PNG_COLOR_TYPE_GRAY, 2, {0x40}, grey},
      {PNG_COLOR_TYPE_GRAY_ALPHA, 16, {0x55, 0x55, 0xFF, 0xFF, 0, 0, 0, 0}, grey}};
  const int interlace = GENERATE(PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7);
  const double gamma = GENERATE(0.0, 1.0);
  for (const PngForm& form : forms) {
    CAPTURE(form.colour_type, form.depth, interlace, gamma);
    save_png(workspace.path("a.png"), form, interlace, gamma);
    CHECK(read_png(workspace.path("a.png")) == Picture{2, 2, {form.first, {}, form.first, {}}});
  }
  const std::string whole = workspace.read("a.png");
  workspace.write("a.png", whole.substr(0, whole.size() - 20));
  CHECK_THROWS_WITH(read_png(workspace.path("a.png")), Catch::Contains("cut short"));
}

TEST_CASE("a sound plays whole in every encoding, and is refused if it is cut short") {
  const test::Workspace workspace;
  const int container = GENERATE(as<int>{}, SF_FORMAT_WAV, SF_FORMAT_WAVEX, SF_FORMAT_AIFF);
  const int encoding = GENERATE(as<int>{}, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_FLOAT);
  const int channels = GENERATE(1, 2);
  CAPTURE(container, encoding, channels);
  const std::vector<float> samples(200, 0.25);
  SndfileHandle(workspace.path("a").c_str(), SFM_WRITE, container | encoding, channels, 8000)
      .writef(samples.data(), 100);
  const Sound sound = read_wav(workspace.path("a"));
  REQUIRE(sound.frames.size() == 100);
  CHECK(sound.frames.back()[1] == Approx(1 << 29).epsilon(1e-3));

  const std::string whole = workspace.read("a");
  workspace.write("a", whole.substr(0, whole.size() - 2));
  CHECK_THROWS_WITH(read_wav(workspace.path("a")), Catch::Contains("99 of its 100 frames"));
}

TEST_CASE("a WAV file that was recorded through a pipe has no length, and plays") {
  const test::Workspace workspace;
  const Sound sound{.frames = {{1 << 16, 2 << 16}, {3 << 16, 4 << 16}}};
  support::OutputFile file(workspace.path("a.wav"));
  write_wav(file, sound);
  std::string bytes = workspace.read("a.wav");
  const size_t length = bytes.find("data") + 4;
  workspace.write("a.wav", bytes.replace(length, 4, "\xFF\xFF\xFF\xFF"));
  CHECK(read_wav(workspace.path("a.wav")) == sound);

  workspace.write("a.wav", bytes.substr(0, length + 4));
  CHECK_THROWS_WITH(read_wav(workspace.path("a.wav")), Catch::Contains("holds no sound"));
}

}  // namespace weft::devices
