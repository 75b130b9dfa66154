// Writing a user's file without harming any other. Failures throw support::Error with "path:
// cause".
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tools/support/descriptor.hpp"

namespace weft::support {

// A command calls this as it starts. From then on an OutputFile is refused if it is one of the
// command's inputs or another of its outputs, by whatever name or link, and so is such an input.
void protect_files();

// read_file() and read_text() do this themselves. It is for what a library or a child reads.
void note_input(const std::filesystem::path& path);

// Fails if an OutputFile will replace this file, which a simulated program is about to use.
void check_programs_file(const std::filesystem::path& path);

// A file that appears under its name whole, on commit(), or not at all. One that it replaces keeps
// its permissions, and a symbolic link stays one. A pipe, a device, and a file that the command was
// given open, such as /dev/stdout, are written in place.
class OutputFile {
 public:
  // Fails at once if the file could not be written, so make it before any long work.
  explicit OutputFile(std::filesystem::path name);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  const std::filesystem::path& name() const { return name_; }
  void write(std::string_view bytes);
  void commit();

 private:
  void open_draft();
  void flush();
  [[noreturn]] void fail_to_write() const;

  std::filesystem::path name_;
  std::filesystem::path target_;      // what commit() replaces; empty if it is written in place
  std::filesystem::path draft_name_;  // empty while the draft has none
  Descriptor file_;
  std::string unwritten_;
};

}  // namespace weft::support
