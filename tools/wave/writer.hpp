// Writing a waveform, with GTKWave's library. Failures throw support::Error.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "tools/support/output_file.hpp"

namespace weft::wave {

enum class Format { kFst, kVcd };

// The format that a name ending in .fst or .vcd asks for.
bool has_extension_of(const std::filesystem::path& file, Format format);

// A value as set() takes it: '0' and '1', the highest bit first.
std::string binary_digits(std::span<const uint8_t> little_endian, unsigned width);

class Writer {
 public:
  using Signal = uint32_t;
  static constexpr unsigned kText = 0;  // as a width: a signal whose values are any text

  // A unit of time is ten to the power `unit_exponent` seconds. `file` must outlive the writer.
  Writer(support::OutputFile& file, Format format, int unit_exponent);

  // Declare all signals first, and those of one scope, such as "node0.link1", together.
  Signal declare(std::string_view scope, const std::string& name, unsigned width);

  // Time never goes back, so an earlier one changes nothing.
  void move_to(uint64_t time);
  void set(Signal signal, std::string_view value);
  void commit();

 private:
  void enter_scope(std::string_view scope);
  void copy_as_fst();
  void copy_as_vcd(void* reader);

  support::OutputFile& file_;
  Format format_;
  std::unique_ptr<void, void (*)(void*)> writer_;
  support::Descriptor recording_;  // an FST file that has no name
  std::vector<std::string> open_scopes_;
  std::vector<unsigned> widths_;
  uint64_t next_time_ = 0;  // the least that is later than the present
};

}  // namespace weft::wave
