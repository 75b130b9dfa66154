#include "tools/host/host.hpp"

#include "sw/runtime/include/weft/protocol.h"
#include "tests/support/catch.hpp"

namespace {

using weft::protocol::Token;

struct FakeConsole : weft::host::Console {
  void write(Stream stream, std::string_view text) override {
    writes.push_back((stream == Stream::kErrors ? "2:" : "1:") + std::string(text));
  }
  std::optional<std::string> read(size_t, bool may_wait) override {
    return may_wait ? std::optional<std::string>("hi") : std::nullopt;
  }

  std::vector<std::string> writes;
};

struct HostOfTwoCores {
  void send(uint8_t kind, uint8_t sequence, uint8_t core, std::string_view body) {
    const std::array<uint8_t, 7> start{WEFT_HOST_CORE_ID >> 8, 0, 0, kind, sequence, 0, core};
    for (const uint8_t byte : start) host.take(Token::data(byte));
    for (const char byte : body) host.take(Token::data(byte));
    host.take(Token::control(WEFT_CT_END));
  }

  std::string replies() {
    std::string text;
    while (const auto token = host.next()) text += to_string(*token) + ' ';
    return text;
  }

  FakeConsole console;
  weft::host::Host host{console, 2, 2};
};

std::string word(uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

using Writes = std::vector<std::string>;

}  // namespace

TEST_CASE_METHOD(HostOfTwoCores, "the host puts overtaking messages back in order") {
  send(WEFT_MESSAGE_EXIT, 2, 1, word(0x103));
  send(WEFT_MESSAGE_STDERR, 1, 1, "second");
  CHECK(console.writes.empty());
  CHECK_FALSE(host.farewell());
  send(WEFT_MESSAGE_STDOUT, 0, 1, "first");
  CHECK(console.writes == Writes{"1:first", "2:second"});
  REQUIRE(host.farewell());
  CHECK(host.farewell()->status == 3);
}

TEST_CASE_METHOD(HostOfTwoCores, "the host's sequence numbers wrap") {
  for (unsigned pair = 0; pair < 300; ++pair) {
    send(WEFT_MESSAGE_STDOUT, 2 * pair + 1, 0, "b");
    send(WEFT_MESSAGE_STDOUT, 2 * pair, 0, "a");
    REQUIRE(std::exchange(console.writes, {}) == Writes{"1:a", "1:b"});
  }
}

TEST_CASE_METHOD(HostOfTwoCores, "the host shows a long call whole, and what is left at the end") {
  send(WEFT_MESSAGE_STDOUT | WEFT_MESSAGE_MORE, 0, 0, "one ");
  send(WEFT_MESSAGE_STDOUT, 0, 1, "other");
  send(WEFT_MESSAGE_STDOUT, 1, 0, "call");
  send(WEFT_MESSAGE_STDOUT | WEFT_MESSAGE_MORE, 5, 0, "after a loss");
  host.flush();
  CHECK(console.writes == Writes{"1:other", "1:one call", "1:after a loss"});
}

TEST_CASE_METHOD(HostOfTwoCores, "the host starts all cores together, and a reset one at once") {
  send(WEFT_MESSAGE_READY, 0, 0, word(0x00001E02));
  CHECK(replies().empty());
  send(WEFT_MESSAGE_READY, 0, 1, word(0x00011E02));
  CHECK(replies() == "D00 D01 D1E C01 D00 D00 D1E C01 ");
  send(WEFT_MESSAGE_READY, 0, 1, word(0x00011E02));
  CHECK(replies() == "D00 D01 D1E C01 ");
}

TEST_CASE_METHOD(HostOfTwoCores, "the host answers a read when there is input") {
  send(WEFT_MESSAGE_READ, 0, 0, word(0x00001E02) + word(8));
  CHECK(replies().empty());
  host.serve_input(true);
  CHECK(replies() == "D00 D00 D1E D68 D69 C01 ");
}

TEST_CASE_METHOD(HostOfTwoCores, "the host drops and counts packets that are no message") {
  send(0x55, 0, 0, "");
  send(WEFT_MESSAGE_EXIT, 0, 0, "abc");
  send(WEFT_MESSAGE_STDOUT, 0, 2, "no such core");
  send(WEFT_MESSAGE_STDOUT, 0, 0, std::string(5000, 'x'));
  host.take(Token::control(WEFT_CT_END));
  CHECK(host.malformed_packets() == 5);
  CHECK(console.writes.empty());
  CHECK_FALSE(host.farewell());
}

TEST_CASE_METHOD(HostOfTwoCores, "the host joins the parts of a message, in any order") {
  const std::string prefix{WEFT_MESSAGE_STDOUT, 0, 0, 13};
  send(WEFT_MESSAGE_PART + 2, 9, 1, "!padding");
  send(WEFT_MESSAGE_PART + 0, 9, 1, prefix + "thre");
  CHECK(host.misses_parts(1));
  CHECK(console.writes.empty());
  send(WEFT_MESSAGE_PART + 1, 9, 1, "e pieces");
  CHECK(console.writes == Writes{"1:three pieces!"});
  CHECK_FALSE(host.misses_parts(1));
}

TEST_CASE_METHOD(HostOfTwoCores, "the host knows of lost text, but not from before it joined") {
  host.join_late();
  send(WEFT_MESSAGE_STDOUT, 40, 0, "a");
  send(WEFT_MESSAGE_STDOUT, 40, 1, "b");
  send(WEFT_MESSAGE_STDOUT, 42, 1, "c");
  host.flush();
  CHECK(console.writes == Writes{"1:a", "1:b", "1:c"});
  CHECK_FALSE(host.has_lost_text(0));
  CHECK(host.has_lost_text(1));
}

TEST_CASE_METHOD(HostOfTwoCores, "the host keeps the first status that is not 0") {
  send(WEFT_MESSAGE_RETURN, 0, 0, word(0));
  CHECK(host.only_mains_returned());
  send(WEFT_MESSAGE_RETURN, 0, 1, word(3));
  send(WEFT_MESSAGE_EXIT, 0, 0, word(4));
  CHECK_FALSE(host.only_mains_returned());
  CHECK(host.farewell()->status == 3);
}

TEST_CASE_METHOD(HostOfTwoCores, "the host hands out three permits, in order") {
  for (const uint8_t end : {0, 1, 2, 3}) send(WEFT_MESSAGE_TAKE_PERMIT, 0, end % 2, word(end << 8));
  CHECK(replies() == "D00 D00 D00 C01 D00 D00 D01 C01 D00 D00 D02 C01 ");
  send(WEFT_MESSAGE_GIVE_PERMIT, 0, 0, "");
  CHECK(replies() == "D00 D00 D03 C01 ");
}
