// Puts one core's file messages to a FileService.
#pragma once

#include "tools/host/file_service.hpp"
#include "tools/host/message.hpp"

namespace weft::host {

class FileCalls {
 public:
  explicit FileCalls(const std::filesystem::path& folder) : files_(folder) {}

  // Text of the kind WEFT_MESSAGE_FILE_TEXT + descriptor. Nobody waits for the result, so a failure
  // to write it throws support::Error.
  void take_text(int descriptor, std::string_view text);

  // Returns the reply to a WEFT_MESSAGE_FILE.
  std::string answer(const Message& call, std::string_view wishbone_values = {});

 private:
  int perform(const Message& call, const std::string& text, std::string& data);

  FileService files_;
  std::string text_;  // for the next call
};

}  // namespace weft::host
