// A system switch: where each packet may go, and the routes that are open. Its user decides when a
// waiting packet gets an output, and moves tokens in and out.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "sim/fabric/token_buffer.hpp"
#include "tools/system/switch_settings.hpp"

namespace weft::fabric {

using protocol::Token;

using PortSet = std::uint64_t;

enum class HeaderForm : std::uint8_t { kLong, kShort, kNone };

class Switch {
 public:
  struct Input {
    TokenBuffer tokens;              // A header stays here until its packet is routed.
    std::optional<unsigned> output;  // of the packet that is passing
    bool junking = false;

    bool busy() const { return output || junking; }
  };

  // An output belongs to a route until the closer has been taken from it.
  struct Route {
    unsigned input = 0;
    protocol::Address destination;
    unsigned network = 0;
    std::array<Token, protocol::kLongHeaderTokens> received_header{};
    unsigned received_header_length = 0;
    unsigned sent_header_length = 0;
  };

  struct Output {
    TokenBuffer tokens;
    std::optional<Route> route;
  };

  explicit Switch(const system::Node& description);

  const system::Layout& layout() const { return layout_; }
  const system::Settings& settings() const { return settings_; }
  system::Settings& settings() { return settings_; }
  const Input& input(unsigned port) const { return inputs_[port]; }
  const Output& output(unsigned port) const { return outputs_[port]; }
  PortSet held_outputs() const { return held_outputs_; }  // those that have a route
  bool has_carried_a_packet(unsigned port) const { return system::has_bit(used_ports_, port); }

  void enter(unsigned port, Token token) {
    inputs_[port].tokens.push_back(token);
    stirred_ |= PortSet{1} << port;
  }
  void enter(unsigned port, std::span<const Token> tokens) {
    inputs_[port].tokens.append(tokens);
    stirred_ |= PortSet{1} << port;
  }
  Token take(unsigned port) {
    const Token token = outputs_[port].tokens.front();
    take(port, 1);
    return token;
  }
  void take(unsigned port, std::size_t count) {
    Output& output = outputs_[port];
    if (output.route) stirred_ |= PortSet{1} << output.route->input;
    if (output.tokens.all()[count - 1].is_closer()) release(port);
    output.tokens.drop(count);
  }

  // The inputs that have had tokens, or room at their output, since they were last calmed.
  PortSet stirred() const { return stirred_; }
  void calm(unsigned port) { stirred_ &= ~(PortSet{1} << port); }

  // Says who sends the next reply of the control port: a processor switch, or else this one.
  void begin_reply(unsigned network, std::optional<unsigned> processor);

  // The header that waits at an input, if it is complete.
  HeaderForm form_of(unsigned port) const;
  std::optional<protocol::Header> waiting(unsigned port, HeaderForm form) const;

  // The outputs that the packet may take, busy or not. With none it is unroutable.
  PortSet candidates(unsigned port, const protocol::Header& header) const;

  // Those of them whose open route has that destination. A static link keeps no order.
  PortSet open_to(protocol::Address destination, PortSet outputs) const;

  // With no output the packet is discarded.
  void open(unsigned port, const protocol::Header& header, std::optional<unsigned> output);

  // For tokens that leave an input without resting in its output. `join` opens a route with the
  // header as it came, of which some must then pass.
  Route& join(unsigned port, protocol::Address destination, unsigned output);
  void pass(unsigned port, std::size_t count) {
    Input& input = inputs_[port];
    if (input.tokens.all()[count - 1].is_closer()) release(*std::exchange(input.output, {}));
    input.tokens.drop(count);
    stirred_ |= PortSet{1} << port;
  }

  // Undoes the route of an output from which nothing has been taken.
  void withdraw(unsigned port);

  // Moves tokens along an input's route while its output holds fewer than `capacity`, and drops
  // headers that a closer cuts short. Returns whether any token moved.
  bool forward(unsigned port, std::size_t capacity);

  // The read-only bits of SLINK or PLINK.
  std::uint32_t status(unsigned port) const;

 private:
  void release(unsigned output) {
    outputs_[output].route.reset();
    held_outputs_ &= ~(PortSet{1} << output);
  }
  void drop_cut_headers(unsigned port);
  bool passes_stop(unsigned port, protocol::Address address) const;
  PortSet local_candidates(unsigned port, protocol::Address address) const;
  void add_header(unsigned output, protocol::Address address);

  bool is_there_;  // If not, its two ports are simply joined.
  system::Layout layout_;
  system::Settings settings_;
  std::vector<Input> inputs_;
  std::vector<Output> outputs_;
  std::optional<unsigned> replying_processor_;
  PortSet stirred_ = 0;
  PortSet held_outputs_ = 0;
  PortSet used_ports_ = 0;
};

}  // namespace weft::fabric
