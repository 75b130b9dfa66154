#include "tools/system/pins.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "tools/support/error.hpp"

namespace weft::system {
namespace {

struct PortFamily {
  unsigned width;
  unsigned first_pin;        // as in weft_resource_pkg
  std::string_view letters;  // in order of port number
  unsigned Hardware::* count;
};

constexpr std::array<PortFamily, 5> kFamilies{{
    {1, 184, "BCADFGEHJKILMNOP", &Hardware::ports_1},
    {4, 160, "ABCDEF", &Hardware::ports_4},
    {8, 128, "ABCD", &Hardware::ports_8},
    {16, 64, "ABCD", &Hardware::ports_16},
    {32, 0, "AB", &Hardware::ports_32},
}};

const PortFamily* family_of(unsigned width) {
  for (const PortFamily& family : kFamilies) {
    if (family.width == width) return &family;
  }
  return nullptr;
}

// Removes a decimal number from the front of `text`.
std::optional<unsigned> take_number(std::string_view& text) {
  unsigned number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{}) return std::nullopt;
  text = {end, text.end()};
  return number;
}

}  // namespace

Signal port_signal(uint32_t id) {
  const unsigned width = id >> 16;
  return {family_of(width)->first_pin + (id >> 8 & 0xFF) * width, width};
}

Signal parse_signal(std::string_view name, const Hardware& hardware) {
  std::string_view rest = name;
  const PortFamily* family = family_of(take_number(rest).value_or(0));
  const size_t number = family == nullptr || rest.empty()
                            ? std::string_view::npos
                            : family->letters.find(std::toupper(static_cast<uint8_t>(rest[0])));
  if (number == std::string_view::npos) {
    support::fail("\"{}\" is no port; the ports are 1A-1P, 4A-4F, 8A-8D, 16A-16D, 32A and 32B",
                  name);
  }
  if (number >= hardware.*family->count) {
    support::fail("this node has no port {}: its ports_{} is {}, and ports come in the order {}",
                  name, family->width, hardware.*family->count, family->letters);
  }
  const Signal port = port_signal(family->width << 16 | number << 8);
  rest.remove_prefix(1);
  if (rest.empty()) return port;

  const bool opens = rest[0] == '[';
  rest.remove_prefix(1);
  const std::optional<unsigned> index = take_number(rest);
  if (!opens || !index || rest != "]" || *index >= port.width) {
    support::fail("\"{}\" is no pin; follow the port with an index from [0] to [{}]", name,
                  port.width - 1);
  }
  return port.bit(*index);
}

unsigned port_index(std::string_view name, const Hardware& hardware) {
  const Signal port = parse_signal(name, hardware);
  if (name.ends_with(']')) support::fail("\"{}\" is one pin; name the whole port", name);
  const PortFamily* family = family_of(port.width);
  unsigned index = (port.first_pin - family->first_pin) / port.width;
  for (const PortFamily* narrower = kFamilies.data(); narrower != family; ++narrower) {
    index += narrower->letters.size();
  }
  return index;
}

bool has_signal(std::string_view name, const Hardware& hardware) try {
  return static_cast<bool>(parse_signal(name, hardware));
} catch (const support::Error&) {
  return false;
}

void provide_pins(Hardware& hardware, Signal pins) {
  const PortFamily& family = *std::ranges::find_if(kFamilies, [&](const PortFamily& candidate) {
    return candidate.first_pin <= pins.first_pin;
  });
  unsigned& count = hardware.*family.count;
  count = std::max(count, (pins.first_pin - family.first_pin) / family.width + 1);
}

std::vector<NamedPort> named_ports(const Hardware& hardware) {
  std::vector<NamedPort> ports;
  for (const PortFamily& family : kFamilies) {
    for (char letter = 'A'; family.letters.find(letter) != std::string_view::npos; ++letter) {
      const size_t number = family.letters.find(letter);
      if (number >= hardware.*family.count) continue;
      ports.push_back({fmt::format("{}{:c}", family.width, std::tolower(letter)),
                       port_signal(family.width << 16 | number << 8)});
    }
  }
  return ports;
}

}  // namespace weft::system
