// What the runtime of one core has in RAM. It tells what that core has tried to send to the host.
#pragma once

#include <optional>
#include <string>

#include "tb/harness/engine.hpp"
#include "tools/host/ending.hpp"

namespace weft::harness {

class RuntimeView {
 public:
  RuntimeView(Engine& engine, unsigned core, const toolchain::Image& image);

  // If not, the core runs something else or nothing yet, and all below gives nothing.
  bool has_runtime() const { return state_ != 0; }

  bool main_is_running() const;
  // That of `exit`, or of a `main` that sends one.
  std::optional<int> exit_status() const;
  std::optional<host::Trap> trap_report() const;

  uint8_t texts_sent() const;  // modulo 256
  // The thread that is in a call which prints.
  std::optional<unsigned> printing_thread() const;
  // That of the latest message, or empty if the image does not tell.
  std::string latest_text() const;

 private:
  std::optional<uint32_t> word_at(uint32_t address) const;
  std::optional<uint32_t> variable(std::string_view name, unsigned index = 0) const;

  Engine* engine_;
  unsigned core_;
  const toolchain::Image* image_;
  uint32_t state_ = 0;  // the address of the words that follow the start block
};

}  // namespace weft::harness
