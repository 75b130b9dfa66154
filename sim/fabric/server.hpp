// A core's memory server and boot loader. They turn tokens into stores and replies, and leave it to
// their user to carry those out, since in lock step the RTL says when.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "tools/protocol/packet.hpp"

namespace weft::fabric {

using protocol::Token;

struct ByteStore {
  std::uint32_t address = 0;
  std::uint8_t value = 0;
};
using Stores = std::deque<ByteStore>;

// A token of a reply: a fixed one, or a byte that RAM will give.
struct ReplyToken {
  Token token;
  std::optional<std::uint32_t> address;
};

struct ServerReply {
  protocol::Address to;
  std::deque<ReplyToken> tokens;  // after the header
};

class MemoryServer {
 public:
  explicit MemoryServer(std::uint32_t ram_bytes) : ram_bytes_(ram_bytes) {}

  // `allowed` is the REMOTE bit, which counts as the last token of the memory address arrives.
  std::optional<ServerReply> take(Token token, bool allowed, Stores& stores);

 private:
  struct Request {
    protocol::Tokens fields;  // the command, M, R, and then L or the data of a fixed-size write
    bool allowed = false;
    bool malformed = false;
    std::uint32_t streamed = 0;  // data tokens of a WRITEN
  };

  void take_field(Token token, bool allowed, Stores& stores);
  std::optional<ServerReply> finish(Token closer, Stores& stores) const;
  bool is_write() const;
  unsigned fixed_size() const;  // 0 for READN and WRITEN
  unsigned field_count() const;
  std::uint32_t address() const;
  std::uint32_t size() const;
  bool permitted() const;

  std::uint32_t ram_bytes_;
  Request request_;
};

class BootLoader {
 public:
  explicit BootLoader(std::uint32_t ram_bytes) : ram_bytes_(ram_bytes) {}

  // Returns the reply when a good image has ended, even one to the null address.
  std::optional<ServerReply> take(Token token, Stores& stores);

  bool in_image() const { return image_.tokens != 0 || image_.failed; }

 private:
  struct Image {
    std::uint32_t tokens = 0;
    std::uint32_t word = 0;
    std::uint32_t sender = 0;
    std::uint32_t size = 0;
    std::uint32_t crc = UINT32_MAX;
    bool complete = false;
    bool failed = false;
  };

  void take_word(std::uint32_t word, Stores& stores);

  std::uint32_t ram_bytes_;
  Image image_;
};

}  // namespace weft::fabric
