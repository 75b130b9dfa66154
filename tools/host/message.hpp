// The runtime's messages (<weft/protocol.h>), and how they are read from packets.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "tools/protocol/token.hpp"

namespace weft::host {

struct Message {
  uint8_t kind = 0;
  uint8_t sequence = 0;
  unsigned core = 0;
  std::string body;

  // From a whole packet, with its header and closer.
  static std::optional<Message> parse(std::span<const protocol::Token> packet);

  uint32_t word(unsigned index) const;
  bool is_text() const;
  bool is_part() const;
  bool is_well_formed() const;
};

// Joins the parts in which one core sends its messages. They may come in any order.
class PartJoiner {
 public:
  // Returns the message that this part completes.
  std::optional<Message> take(const Message& part);

  bool is_empty() const { return unfinished_.empty(); }
  void clear() { unfinished_.clear(); }

 private:
  std::map<uint8_t, std::map<unsigned, std::string>> unfinished_;  // by message, and then by place
};

}  // namespace weft::host
