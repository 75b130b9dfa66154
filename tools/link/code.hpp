// The five link codes: tokens to wire transitions and back.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tools/link/token.hpp"

namespace weft::link {

enum class Code { kTwoWire, kTwoWirePatent, kThreeWire, kFiveWire, kFiveWirePatent };

inline constexpr std::array kCodes = {Code::kTwoWire, Code::kTwoWirePatent, Code::kThreeWire,
                                      Code::kFiveWire, Code::kFiveWirePatent};

std::string_view name_of(Code code);  // "2w", "2w-patent", "3w", "5w" or "5w-patent"
std::optional<Code> parse_code(std::string_view name);
unsigned wire_count(Code code);
unsigned symbols_per_token(Code code);

// The clocks that each token of a stream takes.
unsigned token_clocks(Code code, unsigned symbol_gap, unsigned token_gap);

// The bits of XLINK that select a code, and the code that a value of XLINK selects.
std::uint32_t xlink_bits(Code code);
Code code_of_xlink(std::uint32_t xlink);

// The levels of one direction's wires; wire n is bit n.
using Wires = std::uint8_t;

std::string to_string(Code code, Wires wires);  // highest wire first

// The wire that moves in each symbol of one token.
using Moves = std::array<std::uint8_t, 10>;

// The levels after each symbol of one token.
struct Symbols {
  std::array<Wires, 10> states{};
  unsigned count = 0;

  const Wires* begin() const { return states.data(); }
  const Wires* end() const { return states.data() + count; }
  Wires last() const { return states[count - 1]; }
  bool operator==(const Symbols&) const = default;
};

// What a transmitter sends for a token when its wires are at `start`. Two wires have no NOP.
Symbols encode(Code code, Wires start, LinkToken token);

// The token that brings the wires toward zero, unless they are there.
std::optional<LinkToken> cleaning_token(Code code, Wires wires);

// Whether a transmitter must clean straight after this token.
bool cleans_after(Code code, LinkToken token);

// NOP and RTZ0 to RTZ3, which a receiver discards.
bool is_cleaning(LinkToken token);

// A receiver, without its sense of time.
class Decoder {
 public:
  enum class Outcome { kNothing, kToken, kIllegalPattern, kSeveralWires, kRisingWire };
  struct Result {
    Outcome outcome = Outcome::kNothing;
    LinkToken token;

    bool has_token() const { return outcome == Outcome::kToken; }
    bool failed() const { return outcome != Outcome::kNothing && !has_token(); }
  };

  explicit Decoder(Code code, Wires start = 0);

  // Takes one sample of the wires, changed or not. After an error the next transition starts a
  // token.
  Result sample(Wires wires);

  // Forgets a token under way, and takes these levels as the starting state.
  void restart(Wires wires);

  bool in_token() const { return count_ != 0; }
  Wires wires() const { return wires_; }
  Code code() const { return code_; }

 private:
  Result finish();
  Result fail(Outcome error);

  Code code_;
  Wires wires_ = 0;
  Moves moves_{};
  unsigned count_ = 0;
};

std::string_view describe(Decoder::Outcome error);

}  // namespace weft::link
