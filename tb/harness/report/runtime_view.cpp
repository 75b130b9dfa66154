#include "tb/harness/report/runtime_view.hpp"

#include <algorithm>

#include "sw/runtime/include/weft/protocol.h"
#include "tools/host/start_block.hpp"

namespace weft::harness {

RuntimeView::RuntimeView(Engine& engine, unsigned core, const toolchain::Image& image)
    : engine_(&engine), core_(core), image_(&image) {
  const unsigned words = host::start_block_words(image);
  if (words != 0 && engine.counts(core).all_instructions() != 0) {
    state_ = WEFT_RAM_BASE + WEFT_BLOCK_OFFSET + 4 * words;
  }
}

std::optional<uint32_t> RuntimeView::word_at(uint32_t address) const {
  uint32_t word = 0;
  const std::span bytes(reinterpret_cast<uint8_t*>(&word), sizeof word);
  if (!has_runtime() || !engine_->read(core_, address, bytes)) return std::nullopt;
  return word;
}

std::optional<uint32_t> RuntimeView::variable(std::string_view name, unsigned index) const {
  const toolchain::Symbol* symbol = image_->find_symbol(name);
  return symbol != nullptr ? word_at(symbol->value + 4 * index) : std::nullopt;
}

bool RuntimeView::main_is_running() const {
  return static_cast<int32_t>(variable("__weft_exit_status").value_or(0)) < 0;
}

std::optional<int> RuntimeView::exit_status() const {
  const uint32_t status = variable("__weft_exit_status").value_or(WEFT_RETURNED_QUIETLY);
  return status < WEFT_RETURNED_QUIETLY ? std::optional(static_cast<int>(status)) : std::nullopt;
}

std::optional<host::Trap> RuntimeView::trap_report() const {
  const auto word = [this](unsigned index) {
    return variable("__weft_trap_report", index).value_or(0);
  };
  if (word(1) == 0 || word(0) >= WEFT_MAX_THREADS) return std::nullopt;
  return host::Trap{word(0), word(1), word(2), word(3), word(4), word(5)};
}

uint8_t RuntimeView::texts_sent() const {
  return word_at(state_ + 4 * WEFT_STATE_TEXTS_SENT).value_or(0);
}

std::optional<unsigned> RuntimeView::printing_thread() const {
  const uint32_t owner = word_at(state_ + 4 * WEFT_STATE_HOST_OWNER).value_or(0);
  if (owner == 0 || owner > WEFT_MAX_THREADS) return std::nullopt;
  // An image of version 1 does not say what the right to send is held for.
  const std::optional<uint32_t> kind = variable("__weft_text_kind");
  return (kind ? *kind != 0 : !exit_status()) ? std::optional(owner - 1) : std::nullopt;
}

std::string RuntimeView::latest_text() const {
  const uint32_t size =
      std::min<uint32_t>(variable("__weft_text_bytes").value_or(0), WEFT_MAX_TEXT_BYTES);
  std::string text;
  for (unsigned byte = 0; byte < size; ++byte) {
    text += static_cast<char>(variable("__weft_text", byte / 4).value_or(0) >> (24 - byte % 4 * 8));
  }
  return text;
}

}  // namespace weft::harness
