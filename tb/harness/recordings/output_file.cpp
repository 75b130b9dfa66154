#include "tb/harness/recordings/output_file.hpp"

#include <cerrno>
#include <cstring>

#include "tools/support/error.hpp"

namespace weft::harness {

OutputFile::OutputFile(const std::filesystem::path& destination)
    : destination_(destination),
      pending_(destination),
      file_(std::fopen(pending_.path().c_str(), "we"), std::fclose) {
  if (!file_) fail();
}

void OutputFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) fail();
}

void OutputFile::commit() {
  if (std::fclose(file_.release()) != 0) fail();
  pending_.commit();
}

void OutputFile::fail() const {
  support::fail("{}: {}", destination_.string(), std::strerror(errno));
}

}  // namespace weft::harness
