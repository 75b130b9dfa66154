// Where a program's text goes and its input comes from.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace weft::host {

class Console {
 public:
  enum class Stream { kOutput, kErrors };

  virtual ~Console() = default;
  virtual void write(Stream stream, std::string_view text) = 0;
  // Up to `count` bytes, and none at the end of the input. Unless it `may_wait`, a console that
  // somebody types at gives nothing while they have not. Nor does any, once Ctrl-C is pressed.
  virtual std::optional<std::string> read(size_t count, bool may_wait) = 0;
};

// This process's standard streams. A read ends at `count` or a newline, never where a pipe happened
// to pause, so the same input always gives the same run.
class StandardConsole final : public Console {
 public:
  explicit StandardConsole(int input_descriptor = 0) : input_(input_descriptor) {}

  void write(Stream stream, std::string_view text) override;
  std::optional<std::string> read(size_t count, bool may_wait) override;

 private:
  bool would_wait_for_typing() const;

  int input_;
  std::string unread_;
  bool ended_ = false;
};

}  // namespace weft::host
