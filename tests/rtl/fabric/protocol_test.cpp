// One end of a link against a scripted far end: credit, errors, recovery and XLINK.
#include <Vlink.h>
#include <Vsmall_link.h>

#include "tests/rtl/fabric/link_end.hpp"
#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

using Errors = std::vector<LinkError>;

constexpr unsigned kSettle = LinkEnd<Vlink>::kSettle;

// As a far end sends them just after it has started: with every check that is needed.
Tokens with_checks(const Tokens& routed) {
  constexpr unsigned kPolynomial = 0x100B;
  Tokens sent;
  unsigned crc = 0xFFF;
  unsigned place = 0;
  const auto add_check = [&] {
    const unsigned digit = crc >> 8U;
    sent.push_back(Token::control((digit < 12 ? 0xF0 : 0xE0) + digit));
    sent.push_back(Token::data(crc & 0xFFU));
  };
  for (const Token token : routed) {
    if (place == kHeadTokens && !token.is_closer()) add_check();
    sent.push_back(token);
    place = token.is_closer() ? 0 : place + 1;
    crc ^= (token.is_control ? 0x100U | token.value : token.value) << 3U;
    for (int n = 0; n < 9; ++n) crc = crc << 1U ^ (crc >= 0x800 ? kPolynomial : 0);
    if (token.is_closer()) add_check();
  }
  if (place > 0 && place <= kHeadTokens) add_check();
  return sent;
}

struct FiveWireEnd : LinkEnd<Vlink> {
  FiveWireEnd() : LinkEnd(xlink_for(Code::kFiveWire)) { run(2); }

  void command(unsigned position) {
    strobe(position);
    run(kSettle);
  }

  // Leaves it with 8 credits, having granted all that it can.
  void bring_up() {
    command(WEFT_XLINK_HELLO);
    hear("CE6 CE0");
    hear_checked("C01");
    REQUIRE(said() == "CE6 CE1 CE1");
    REQUIRE(take() == "C01");
  }

  // Routed tokens, which carry on from the closer of the last call.
  void hear_checked(std::string_view more) {
    const std::size_t done = with_checks(heard_so_far).size();
    for (const Token token : tokens(more)) heard_so_far.push_back(token);
    const Tokens all = with_checks(heard_so_far);
    hear(Tokens(all.begin() + std::ptrdiff_t(done), all.end()));
  }

  void finish_recovery() {
    run(4 * kRxTimeout + kSettle);
    hear("CE2");
    REQUIRE(said() == "CE2 CE6");
  }

  Tokens heard_so_far;
};

TEST_CASE_METHOD(FiveWireEnd, "a link sends nothing at power-up, and no more than its credit") {
  send("D01 D02 D03 D04 D05 D06 D07 D08 D09 C01");
  run(20 * kRxTimeout);
  CHECK(said().empty());
  command(WEFT_XLINK_HELLO);
  hear("CE0");
  run(kSettle);
  CHECK(said() == "CE6 D01 D02 D03 D04 D05 D06 D07 D08");
  CHECK(!has(WEFT_XLINK_HAS_CREDIT));
  hear("CE4");
  CHECK(said() == "D09 C01");
  CHECK(has(WEFT_XLINK_HAS_CREDIT));
}

TEST_CASE_METHOD(FiveWireEnd, "grants fill the buffer exactly, in falling sizes") {
  accept_percent = 0;
  hear("CE6");
  CHECK(said() == "CE1");
  CHECK(has(WEFT_XLINK_ISSUED));
  hear(with_checks(Tokens(128, Token::data(7))));
  CHECK(said() == "CE1");
  CHECK(!has(WEFT_XLINK_ISSUED));
  for (int i = 0; i < 8; ++i) {
    accept_percent = 100;
    step();
    accept_percent = 0;
    run(kSettle);
    CHECK(said() == (i < 7 ? "" : "CE0"));
  }
  CHECK(errors.empty());
}

TEST_CASE_METHOD(FiveWireEnd, "a second HELLO write asks, and only when there is no credit") {
  command(WEFT_XLINK_HELLO);
  command(WEFT_XLINK_HELLO);
  CHECK(said() == "CE6 CE8");
  hear("CE0");
  command(WEFT_XLINK_HELLO);
  CHECK(said().empty());
}

TEST_CASE_METHOD(FiveWireEnd, "a token that waits for credit causes an ASK every 16 timeouts") {
  command(WEFT_XLINK_HELLO);
  said();
  send("D00");
  for (int i = 0; i < 2; ++i) {
    run(16 * kRxTimeout - kSettle / 2);
    CHECK(said().empty());
    run(kSettle * 3 / 4);
    CHECK(said() == "CE8");
  }
}

TEST_CASE_METHOD(FiveWireEnd, "ASK stands for a lost HELLO, and is harmless after fresh credit") {
  hear("CE8");
  CHECK(said() == "CE1");
  hear("CE8");
  CHECK(errors.empty());
}

TEST_CASE_METHOD(FiveWireEnd, "after an ASK, a link stays awake until its last grant is old") {
  hear("CE6");
  CHECK((*this)->idle_o);
  hear("CE8");
  CHECK(!(*this)->idle_o);
  run(4 * kRxTimeout);
  CHECK((*this)->idle_o);
}

TEST_CASE_METHOD(FiveWireEnd, "each error of the protocol sets ERROR and starts recovery") {
  LinkError expected = LinkError::LinkErrorOutOfStep;
  SECTION("a routed token that was not allowed") { hear("D00"); }
  SECTION("a second HELLO") { hear("CE6 CE6"); }
  SECTION("ASK long after credit") {
    hear("CE6");
    run(4 * kRxTimeout);
    hear("CE8");
  }
  SECTION("too much credit") {
    expected = LinkError::LinkErrorOverflow;
    hear(GENERATE("CE1 CE1", "CE1 CE4 CE4 CE4 CE4", "CE1 CE4 CE4 CE4 CE0 CE0"));
  }
  SECTION("a full buffer") {
    expected = LinkError::LinkErrorOverflow;
    accept_percent = 0;
    hear("CE6");
    hear(with_checks(Tokens(129, Token::data(1))));
    accept_percent = 100;
    run(300);
    CHECK(received.size() == 129);
    CHECK(received.back() == kEnd);
  }
  CHECK(errors == Errors{expected});
  CHECK(has(WEFT_XLINK_ERROR));
  CHECK(has(WEFT_XLINK_LRESET));
  CHECK(!has(WEFT_XLINK_ISSUED));
  CHECK(!has(WEFT_XLINK_HAS_CREDIT));
}

TEST_CASE_METHOD(FiveWireEnd, "recovery is silence, LRESET until answered, then HELLO") {
  bring_up();
  const auto start = cycle();
  strobe(WEFT_XLINK_LRESET);
  run(5 * kRxTimeout);
  CHECK(said() == "CE2");
  CHECK(last_token_at - start > 4 * kRxTimeout);
  CHECK(!has(WEFT_XLINK_ERROR));

  const auto first = last_token_at;
  command(WEFT_XLINK_HELLO);
  hear("D00 CE6 CE1");
  run(15 * kRxTimeout);
  CHECK(said() == "CE2");
  CHECK(last_token_at - first > 16 * kRxTimeout);

  hear("CE2");
  CHECK(said() == "CE6");
  CHECK(!has(WEFT_XLINK_LRESET));
  CHECK(received.empty());
}

TEST_CASE_METHOD(FiveWireEnd, "LRESET is answered, unless what follows shows it was an answer") {
  bring_up();
  const auto [heard, answer] = GENERATE(table<std::string, std::string>(
      {{"CE2", "CE2 CE6"}, {"CE2 CFC", "CE2 CE6"}, {"CE2 CE6", "CE2"}}));
  hear(heard);
  run(5 * kRxTimeout);
  CHECK(said() == answer);
  CHECK(has(WEFT_XLINK_ERROR));
  command(WEFT_XLINK_RESET);
  CHECK(!has(WEFT_XLINK_ERROR));
}

TEST_CASE_METHOD(FiveWireEnd, "a write or an error in recovery forgets the LRESET that came") {
  bring_up();
  hear("CE2");
  SECTION("a write") { command(WEFT_XLINK_LRESET); }
  SECTION("an error") { (*this)->wires_i ^= 0b11; }
  run(6 * kRxTimeout);
  CHECK(said() == "CE2");
  CHECK(has(WEFT_XLINK_LRESET));
}

TEST_CASE_METHOD(FiveWireEnd, "a write in recovery forgets the LRESET that was sent") {
  bring_up();
  command(WEFT_XLINK_LRESET);
  run(5 * kRxTimeout);
  REQUIRE(said() == "CE2");
  command(WEFT_XLINK_LRESET);
  hear("CE2");
  CHECK(said().empty());
  run(5 * kRxTimeout);
  CHECK(said() == "CE2 CE6");
}

TEST_CASE_METHOD(FiveWireEnd, "a teardown ends the packets under way and keeps the next") {
  bring_up();
  send("D01 D02");
  hear_checked("D0A D0B");
  CHECK(said() == "D01 D02");
  command(WEFT_XLINK_LRESET);
  send("D03 C01 D04 C01");
  finish_recovery();
  CHECK(take() == "D0A D0B C01");
  hear("CE0");
  CHECK(said() == "D04 C01");
}

TEST_CASE_METHOD(FiveWireEnd, "a disabled link is low and deaf, and discards the packet in hand") {
  bring_up();
  send("D1B");
  hear_checked("D0A");
  REQUIRE((*this)->wires_o != 0);
  write(0);
  send("D02");
  hear("D0B");
  CHECK((*this)->wires_o == 0);
  CHECK(xlink() == 0);
  CHECK(take() == "D0A C01");

  said();
  write(xlink_for(Code::kFiveWire) | bit(WEFT_XLINK_HELLO));
  run(kSettle);
  send("D03 C01 D04 C01");
  hear("CE0");
  CHECK(said() == "CE6 D04 C01");
  CHECK(errors.empty());
}

TEST_CASE_METHOD(FiveWireEnd, "a packet is ended even if its link is disabled for only a cycle") {
  bring_up();
  hear_checked("D0A");
  hear("D0B D0C");
  write(0);
  step();
  write(xlink_for(Code::kFiveWire));
  run(kSettle);
  CHECK(take() == "D0A C01");
}

TEST_CASE_METHOD(FiveWireEnd, "hardware tokens stay on their link") {
  bring_up();
  send("D01 CE1 CE2 D02 C01");
  Tokens heard = with_checks(tokens("C01 D0A D0B C01"));
  heard.erase(heard.begin(), heard.begin() + 3);  // These have been heard.
  for (const Token own : tokens("CE3 CEA CFD")) heard.insert(heard.end() - 1, own);
  hear(heard);
  CHECK(said() == "D01 D02 C01");
  CHECK(take() == "D0A D0B C01");
  CHECK(errors.empty());
}

// The checks were worked out from the manual's rule.
constexpr std::string_view kPackets = "D00 D01 D02 DAA C03 DBB C01 D00 D01 D02 C02 C90";
constexpr std::string_view kCheckedPackets =
    "D00 D01 D02 CF5 D14 DAA C03 DBB C01 CEE DC5 D00 D01 D02 C02 CF1 DBE C90 CF3 DD1";

TEST_CASE_METHOD(FiveWireEnd, "a check follows each head and each closer") {
  command(WEFT_XLINK_HELLO);
  for (int life = 0; life < 2; ++life) {
    hear("CE6 CE1");
    hear(kCheckedPackets);
    CHECK(take() == kPackets);
    CHECK(errors.empty());
    said();
    send(kPackets);
    run(4 * kSettle);
    CHECK(said_with_checks() == kCheckedPackets);
    command(WEFT_XLINK_LRESET);
    finish_recovery();
  }
}

TEST_CASE_METHOD(FiveWireEnd, "a head waits for its check, which an idle sender sends early") {
  bring_up();
  send("D05");
  run(kSettle);
  CHECK(said_with_checks() == "D05 CF3 DDE");

  const Tokens heard = with_checks(tokens("C01 D05"));
  for (const Token token : Tokens(heard.end() - 3, heard.end())) {
    CHECK(received.empty());
    hear({token});
  }
  CHECK(take() == "D05");
}

TEST_CASE_METHOD(FiveWireEnd, "a wrong or missing check lets nothing of the head through") {
  const auto [heard, passed_on] = GENERATE(table<std::string, std::string>({
      {"D00 D01 D03 CF5 D14 DAA", ""},
      {"D00 D01 D02 CF4 D14 DAA", ""},
      {"D00 D01 D02 CF5 C14 DAA", ""},
      {"D00 D01 D02 CF5 CF5 D14", ""},
      {"D00 D01 D02 DAA", ""},
      {"D00 D01 D02 C01 D00", ""},
      {"C01 C01", ""},
      {"D05 CF3 DDE D06 C01 D00", "D05 C01"},
      {"D00 D01 D02 CF5 D14 DAA C02 CF5 D14", "D00 D01 D02 DAA C01"},
      // A lost closer joins two packets.
      {"D00 D01 D02 CF5 D14 DAA C03 DBB D00 D01 D02 C02 CF1 DBE",
       "D00 D01 D02 DAA C03 DBB D00 D01 D02 C01"},
  }));
  hear("CE6");
  hear(heard);
  CHECK(errors == Errors{LinkError::LinkErrorCheck});
  CHECK(has(WEFT_XLINK_ERROR));
  CHECK(take() == passed_on);

  // All the room has come back.
  said();
  finish_recovery();
  accept_percent = 0;
  hear("CE6");
  hear(with_checks(Tokens(128, Token::data(7))));
  CHECK(said() == "CE1 CE1");
  CHECK(!has(WEFT_XLINK_ISSUED));
}

TEST_CASE_METHOD(FiveWireEnd, "a link beside another probes until its last closer has drained") {
  bring_up();
  send("C01");
  run(kSettle);
  CHECK(said() == "C01");
  CHECK(!(*this)->backlog_o);

  (*this)->side_by_side_i = 1;
  send("C01 D00 C02");
  run(2 * kSettle);
  CHECK(said() == "C01 CE5 D00 C02");
  hear("CE9");
  CHECK(said() == "CE7");
  CHECK((*this)->wires_o == 0);
  hear("CE9");
  run(16 * kRxTimeout);
  CHECK(said() == "CE5");
  CHECK((*this)->backlog_o);

  send("D01");
  SECTION("the answer") { hear("CE9"); }
  SECTION("recovery") { command(WEFT_XLINK_LRESET); }
  CHECK(!(*this)->backlog_o);
}

TEST_CASE_METHOD(FiveWireEnd, "the latest PROBE is answered when the last closer has been taken") {
  bring_up();
  accept_percent = 0;
  hear_checked("D01 C01");
  hear("CE5");
  hear_checked("C02");
  hear("CE7");
  hear_checked("D02");
  for (const char* answer : {"", "", "CEB", ""}) {
    CHECK(said().empty());
    accept_percent = 100;
    step();
    accept_percent = 0;
    run(kSettle);
    CHECK(said() == answer);
  }
  CHECK((*this)->wires_o == 0);
}

TEST_CASE_METHOD(FiveWireEnd, "COMPAT has no check tokens and no probes") {
  (*this)->compat_i = (*this)->side_by_side_i = 1;
  command(WEFT_XLINK_HELLO);
  hear("CE4 CE5");
  send(kPackets);
  run(3 * kSettle);
  CHECK(said_with_checks() == std::string("CE6 ").append(kPackets));
  CHECK(!(*this)->backlog_o);
  CHECK(errors.empty());

  // A far end without COMPAT.
  hear(kCheckedPackets);
  CHECK(take() == "D00 D01 D02");
  CHECK(has(WEFT_XLINK_ERROR));
}

TEST_CASE_METHOD(FiveWireEnd, "COMPAT has no handshake and no out-of-step errors") {
  (*this)->compat_i = 1;
  command(WEFT_XLINK_HELLO);
  hear("D01 CE2 CE8 CE0");
  command(WEFT_XLINK_LRESET);
  command(WEFT_XLINK_HELLO);
  CHECK(!has(WEFT_XLINK_HAS_CREDIT));
  hear("CE6 CE6");
  send("D00");
  run(20 * kRxTimeout);
  CHECK(said() == "CE6 CE6 CE1 CE1");
  CHECK(take() == "D01");
  CHECK(errors.empty());

  (*this)->wires_i ^= 0b11;
  run(8);
  CHECK(has(WEFT_XLINK_ERROR));
  CHECK(!has(WEFT_XLINK_LRESET));
  strobe(WEFT_XLINK_RESET);
  run(2);
  hear("D02");
  CHECK(take() == "D02");
  CHECK(!has(WEFT_XLINK_ERROR));
}

TEST_CASE_METHOD(FiveWireEnd, "with COMPAT, RESET makes the next transition start a token") {
  (*this)->compat_i = 1;
  for (int stray = 0; stray < 2; ++stray) {
    (*this)->wires_i ^= 1;
    run(4);
  }
  strobe(WEFT_XLINK_RESET);
  run(4);
  hear("D1B");
  CHECK(take() == "D1B");
}

TEST_CASE_METHOD(FiveWireEnd, "a new code waits until all wires have been low for the timeout") {
  bring_up();
  send("D1B");
  hear_checked("D00 D00 D00");
  while (const auto cleaner = link::cleaning_token(Code::kFiveWire, (*this)->wires_i)) {
    hear_one(*cleaner);
  }
  hear("D1B");
  write(xlink_for(Code::kThreeWire));
  run(3 * kRxTimeout);
  CHECK((*this)->wires_o == 0);
  CHECK(link::code_of_xlink(xlink()) == Code::kFiveWire);

  write(xlink_for(Code::kTwoWirePatent));
  hear("D1B");
  CHECK(link::code_of_xlink(xlink()) == Code::kFiveWire);
  run(kRxTimeout - kSettle + 8);
  CHECK(link::code_of_xlink(xlink()) == Code::kTwoWirePatent);

  send("C01");
  hear("D01");
  run(kSettle);
  CHECK(said() == "D1B C01");
  CHECK(take() == "D00 D00 D00 D1B D1B D01");
  CHECK(errors.empty());
}

TEST_CASE("a link built with two codes and a small buffer keeps to them") {
  LinkEnd<Vsmall_link> end(xlink_for(Code::kThreeWire));
  end.run(2);
  end.write(xlink_for(Code::kFiveWire, 2, 3));
  end.run(2 * kRxTimeout);
  CHECK(end.xlink() == xlink_for(Code::kThreeWire, 2, 3));

  end.write(xlink_for(Code::kTwoWirePatent));
  end.run(2 * kRxTimeout);
  end.accept_percent = 0;
  end.hear("CE6");
  end.hear(with_checks(Tokens(16, Token::data(9))));
  CHECK(end.said() == "CE4");
  end.hear("D00");
  CHECK(end.errors == Errors{LinkError::LinkErrorOverflow});
  end.accept_percent = 100;
  end.run(kSettle);
  CHECK(end.take() == text(Tokens(16, Token::data(9))) + " C01");
}

}  // namespace
}  // namespace weft::test
