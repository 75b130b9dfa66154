// The library records only FST, in a file that it can seek in. A VCD file is its export of that.
#include "tools/wave/writer.hpp"

#include <fcntl.h>
#include <fstapi.h>
#include <strings.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <exception>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"

namespace weft::wave {

bool has_extension_of(const std::filesystem::path& file, Format format) {
  return strcasecmp(file.extension().c_str(), format == Format::kFst ? ".fst" : ".vcd") == 0;
}

std::string binary_digits(std::span<const uint8_t> little_endian, unsigned width) {
  std::string digits(width, '0');
  for (unsigned bit = 0; bit < width; ++bit) {
    if ((little_endian[bit / 8] >> bit % 8 & 1) != 0) digits[width - 1 - bit] = '1';
  }
  return digits;
}

Writer::Writer(support::OutputFile& file, Format format, int unit_exponent)
    : file_(file), format_(format), writer_(nullptr, fstWriterClose) {
  const support::TemporaryDirectory directory;
  const std::filesystem::path name = directory.path() / "recording.fst";
  writer_.reset(fstWriterCreate(name.c_str(), 1));
  if (writer_) recording_ = support::Descriptor(open(name.c_str(), O_RDONLY | O_CLOEXEC));
  if (!recording_) support::fail("{}: cannot write: {}", name.string(), std::strerror(errno));
  fstWriterSetVersion(writer_.get(), "weft waves, version 1");
  fstWriterSetDate(writer_.get(), "none");  // so that the same run gives the same file
  fstWriterSetTimescale(writer_.get(), unit_exponent);
  fstWriterSetPackType(writer_.get(), FST_WR_PT_ZLIB);
}

void Writer::enter_scope(std::string_view scope) {
  std::vector<std::string> scopes;
  while (!scope.empty()) {
    scopes.emplace_back(scope.substr(0, scope.find('.')));
    scope.remove_prefix(std::min(scopes.back().size() + 1, scope.size()));
  }
  auto [to_leave, to_enter] = std::ranges::mismatch(open_scopes_, scopes);
  for (; to_leave != open_scopes_.end(); ++to_leave) fstWriterSetUpscope(writer_.get());
  for (; to_enter != scopes.end(); ++to_enter) {
    fstWriterSetScope(writer_.get(), FST_ST_VCD_MODULE, to_enter->c_str(), nullptr);
  }
  open_scopes_ = std::move(scopes);
}

Writer::Signal Writer::declare(std::string_view scope, const std::string& name, unsigned width) {
  enter_scope(scope);
  widths_.push_back(width);
  const std::string reference = width > 1 ? fmt::format("{} [{}:0]", name, width - 1) : name;
  return fstWriterCreateVar(writer_.get(), width == kText ? FST_VT_GEN_STRING : FST_VT_VCD_WIRE,
                            FST_VD_IMPLICIT, width, reference.c_str(), 0);
}

void Writer::move_to(uint64_t time) {
  if (time < next_time_) return;
  fstWriterEmitTimeChange(writer_.get(), time);
  next_time_ = time + 1;
}

void Writer::set(Signal signal, std::string_view value) {
  if (widths_[signal - 1] == kText) {
    fstWriterEmitVariableLengthValueChange(writer_.get(), signal, value.data(), value.size());
  } else {
    fstWriterEmitValueChange(writer_.get(), signal, value.data());
  }
}

void Writer::commit() {
  enter_scope("");
  writer_.reset();
  // The library does not report a failed write, but it cannot open a file that lacks its end.
  const std::string recording = fmt::format("/proc/self/fd/{}", recording_.get());
  const std::unique_ptr<void, void (*)(void*)> reader(fstReaderOpen(recording.c_str()),
                                                      fstReaderClose);
  if (!reader) {
    support::fail("{}: cannot record it; is {} full?", file_.name().string(),
                  std::filesystem::temp_directory_path().string());
  }
  format_ == Format::kFst ? copy_as_fst() : copy_as_vcd(reader.get());
  file_.commit();
}

void Writer::copy_as_fst() {
  std::array<char, 1 << 16> block;
  while (const ssize_t count = read(recording_.get(), block.data(), block.size())) {
    if (count < 0) support::fail("{}: {}", file_.name().string(), std::strerror(errno));
    file_.write(std::string_view(block.data(), count));
  }
}

void Writer::copy_as_vcd(void* reader) {
  // An exception must not pass through the library, so it waits here.
  struct Sink {
    support::OutputFile& file;
    std::exception_ptr failure{};
  } sink{file_};
  cookie_io_functions_t functions{};
  functions.write = [](void* cookie, const char* bytes, size_t count) {
    Sink& to = *static_cast<Sink*>(cookie);
    try {
      if (!to.failure) to.file.write({bytes, count});
    } catch (...) {
      to.failure = std::current_exception();
    }
    return static_cast<ssize_t>(count);
  };
  std::FILE* stream = fopencookie(&sink, "w", functions);
  bool is_whole = fstReaderProcessHier(reader, stream) != 0;
  fstReaderSetFacProcessMaskAll(reader);
  is_whole = is_whole && fstReaderIterBlocks(reader, nullptr, nullptr, stream) != 0;
  std::fclose(stream);
  if (sink.failure) std::rethrow_exception(sink.failure);
  if (!is_whole) support::fail("{}: cannot export the recording", file_.name().string());
}

}  // namespace weft::wave
