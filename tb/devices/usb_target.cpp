#include "tb/devices/usb_target.hpp"

#include <cmath>
#include <utility>

namespace weft::devices {
namespace {

constexpr double kBitNs = 1e9 / 1.5e6;
constexpr double kMillisecondNs = 1e6;
constexpr double kJitterNs = 25;           // from one of the host's edges to its next
constexpr double kRateTolerance = 0.0025;  // of a host
constexpr double kGlitchNs = 210;          // of SE0 or SE1, as the lines cross
constexpr double kResetNs = 2500;          // SE0 for longer is a reset
constexpr double kLeastGapBits = 2;
constexpr double kMostGapBits = 7.5;
constexpr unsigned kMostOnes = 6;
constexpr uint8_t kSync = 0x80;
constexpr size_t kMostData = 8;

std::vector<bool> bits_of(const std::vector<uint8_t>& bytes) {
  std::vector<bool> bits;
  for (const uint8_t byte : bytes) {
    for (unsigned bit = 0; bit < 8; ++bit) bits.push_back((byte >> bit & 1) != 0);
  }
  return bits;
}

// The bits with their CRC, which starts as all ones and is sent inverted, top bit first.
std::vector<bool> with_crc(std::vector<bool> bits, unsigned width) {
  const unsigned polynomial = width == 5 ? 0x05 : 0x8005;
  unsigned crc = ~0U;
  for (const bool bit : bits)
    crc = crc << 1 ^ (((crc >> (width - 1) & 1) != 0) != bit ? polynomial : 0);
  for (unsigned bit = width; bit-- > 0;) bits.push_back((crc >> bit & 1) == 0);
  return bits;
}

bool ends_with_its_crc(const std::vector<uint8_t>& bytes, unsigned width) {
  const std::vector<bool> bits = bits_of(bytes);
  return bits == with_crc({bits.begin(), bits.end() - width}, width);
}

std::vector<std::string_view> with_own_keys(std::vector<std::string_view> keys) {
  keys.insert(keys.end(), {"dp", "dm", "ppm", "turnaround_bits", "skew_ns", "attach_us",
                           "detach_us", "damage_every", "miss_every"});
  return keys;
}

}  // namespace

UsbTarget::UsbTarget(const Setup& setup, std::vector<std::string_view> keys)
    : Device(setup, with_own_keys(std::move(keys))),
      dp_(signal("dp")),
      dm_(signal("dm")),
      own_bit_ns_(kBitNs / (1 + settings.number("ppm", -15'000, 15'000, 0) / 1e6)),
      turnaround_bits_(settings.number("turnaround_bits", kLeastGapBits, kMostGapBits, 4)),
      skew_ns_(settings.number("skew_ns", 0, kGlitchNs, 0)),
      attach_ns_(microseconds_as_ns("attach_us", 0)),
      detach_ns_(microseconds_as_ns("detach_us", 1e9)),
      damage_every_(settings.integer("damage_every", 0, INT32_MAX, 0)),
      miss_every_(settings.integer("miss_every", 0, INT32_MAX, 0)) {}

void UsbTarget::step() {
  if (now_ns() < attach_ns_ || now_ns() >= detach_ns_) return drive(Line::kSe0);
  if (!sending_.empty() && now_ns() >= send_at_ns_) return send();
  drive(Line::kJ);
  listen();
}

void UsbTarget::drive(Line line) {
  pins.drive(dp_, static_cast<unsigned>(line));
  pins.drive(dm_, static_cast<unsigned>(line) >> 1);
}

void UsbTarget::rest(std::string_view after, double milliseconds) {
  resting_after_ = fmt::format("the time from {} to a packet", after);
  rest_from_ns_ = now_ns();
  rest_ns_ = milliseconds * kMillisecondNs;
}

// ---- To the host ----

void UsbTarget::answer(Pid pid, const Bytes& data) {
  std::vector<bool> bits = bits_of({kSync, static_cast<uint8_t>(pid)});
  expects_ack_ = pid == Pid::kData0 || pid == Pid::kData1;
  if (expects_ack_) {
    std::vector<bool> body = with_crc(bits_of(data), 16);
    sent_damage_ = damage_every_ != 0 && ++data_packets_sent_ % damage_every_ == 0;
    if (sent_damage_) body[data_packets_sent_ % body.size()].flip();
    bits.insert(bits.end(), body.begin(), body.end());
  }

  Line line = Line::kJ;
  unsigned ones = 0;
  const auto add = [&](bool bit) {
    if (!bit) line = line == Line::kJ ? Line::kK : Line::kJ;
    ones = bit ? ones + 1 : 0;
    sending_.push_back(line);
  };
  for (const bool bit : bits) {
    add(bit);
    if (ones == kMostOnes) add(false);
  }
  sending_.insert(sending_.end(), {Line::kSe0, Line::kSe0, Line::kJ});
  send_at_ns_ = now_ns() + turnaround_bits_ * own_bit_ns_;
}

void UsbTarget::send() {
  if (pins.driven(dp_) != 0 || pins.driven(dm_) != 0) {
    fail("the core drives the lines while the device answers");
  }
  const auto line_at = [&](double ns) {
    const double bit = std::floor((ns - send_at_ns_) / own_bit_ns_);
    return static_cast<unsigned>(bit < 0 || bit >= sending_.size() ? Line::kJ : sending_[bit]);
  };
  // A line falls at once and rises late, so that each crossing passes through SE0.
  drive(static_cast<Line>(line_at(now_ns()) & line_at(now_ns() - skew_ns_)));
  const double end_ns = send_at_ns_ + sending_.size() * own_bit_ns_;
  if (now_ns() < end_ns) return;
  sending_.clear();
  line_since_ns_ = end_ns - own_bit_ns_;
}

// ---- From the host ----

void UsbTarget::listen() {
  const auto raw = static_cast<Line>(pins.level(dp_) | pins.level(dm_) << 1);
  const bool is_single_ended = raw == Line::kSe0 || raw == Line::kSe1;
  if (raw != raw_) {
    const double crossed_ns = raw_ == line_ ? now_ns() : (raw_since_ns_ + now_ns()) / 2;
    raw_ = raw;
    raw_since_ns_ = now_ns();
    if (!is_single_ended && raw != line_) line_changed(raw, crossed_ns);
  } else if (raw != line_ && now_ns() - raw_since_ns_ > kGlitchNs) {
    line_changed(raw, raw_since_ns_);
  }
}

void UsbTarget::line_changed(Line line, double at_ns) {
  const Line before = std::exchange(line_, line);
  const double length_ns = at_ns - std::exchange(line_since_ns_, at_ns);
  if (line == Line::kSe1) fail("both lines are high");
  if (!sending_.empty()) fail("the host did not wait for the device's answer");
  if (before == Line::kSe0) {
    if (line != Line::kJ) fail("SE0 is followed by K, and not by J");
    end_se0(length_ns);
  } else if (packet_start_ns_) {
    add_run(length_ns, at_ns);
  } else {
    gap_ns_ = length_ns;
    if (line == Line::kK) begin_packet(at_ns);
  }
}

void UsbTarget::begin_packet(double at_ns) {
  if (!has_been_reset_) fail("a packet came before any reset");
  require_ns(resting_after_, at_ns - rest_from_ns_, rest_ns_);
  require_ns("the gap before a packet", gap_ns_, kLeastGapBits * kBitNs);
  packet_start_ns_ = at_ns;
  bits_.clear();
  bit_times_ = 0;
  is_stuffed_ = false;
}

// A change is a 0, and each further bit time without one is a 1.
void UsbTarget::add_run(double length_ns, double end_ns) {
  const auto run = static_cast<unsigned>(std::max(1.0, std::round(length_ns / kBitNs)));
  bit_times_ += run;
  const auto is_off = [](double ns, unsigned bits) {
    return std::abs(ns - bits * kBitNs) > kJitterNs + kRateTolerance * ns;
  };
  if (is_off(length_ns, run)) {
    fail("a level lasted {:.0f} ns, which is no whole number of bits of 667 ns", length_ns);
  }
  if (is_off(end_ns - packet_start_ns_.value_or(0), bit_times_)) {
    fail("the host's rate is more than 0.25% from 1.5 Mbit/s");
  }
  if (run > kMostOnes + 1) fail("no 0 was stuffed in after six ones");
  if (!is_stuffed_) bits_.push_back(false);
  bits_.insert(bits_.end(), run - 1, true);
  is_stuffed_ = run > kMostOnes;
}

void UsbTarget::end_se0(double length_ns) {
  const bool ends_a_packet = std::exchange(packet_start_ns_, std::nullopt).has_value();
  if (length_ns > kResetNs && !ends_a_packet) {
    require_ns("a reset", length_ns, 10 * kMillisecondNs);
    if (attach_ns_ > 0) {
      require_ns("the time from plugging in to a reset", now_ns() - length_ns - attach_ns_,
                 100 * kMillisecondNs);
    }
    has_been_reset_ = true;
    expects_data_ = expects_ack_ = false;
    rest("a reset", 10);
    return was_reset();
  }
  if (length_ns < 1250 || length_ns > 1500) {
    fail("the end of a packet is {:.0f} ns of SE0, but must be from 1250 to 1500 ns", length_ns);
  }
  if (has_been_reset_ && gap_ns_ > 3 * kMillisecondNs) {
    fail("the bus was idle for {:.1f} ms, and a device sleeps after 3 ms",
         gap_ns_ / kMillisecondNs);
  }
  if (ends_a_packet) end_packet();
}

void UsbTarget::end_packet() {
  if (is_stuffed_) fail("no 0 was stuffed in after six ones");
  if (bits_.size() % 8 != 0 || bits_.size() < 16) fail("a packet has {} bits", bits_.size());
  Bytes bytes(bits_.size() / 8);
  for (size_t i = 0; i < bits_.size(); ++i) bytes[i / 8] |= (bits_[i] ? 1 : 0) << i % 8;
  if (bytes[0] != kSync) fail("a packet begins with {:#04x}, and not with the sync byte", bytes[0]);
  deliver(static_cast<Pid>(bytes[1]), {bytes.begin() + 2, bytes.end()});
}

void UsbTarget::deliver(Pid pid, const Bytes& body) {
  const bool is_data = pid == Pid::kData0 || pid == Pid::kData1;
  const bool is_token = pid == Pid::kSetup || pid == Pid::kOut || pid == Pid::kIn;
  const bool is_expected = is_data ? expects_data_ : expects_ack_ && !expects_data_;
  const bool is_missed = miss_every_ != 0 && ++packets_heard_ % miss_every_ == 0;
  if (!is_data && !is_token && pid != Pid::kAck) {
    fail("a low-speed host sends no packet with the identifier {:#04x}", static_cast<uint8_t>(pid));
  }
  if (is_data ? body.size() - 2 > kMostData : body.size() != (is_token ? 2 : 0)) {
    fail("a packet with the identifier {:#04x} has {} more bytes", static_cast<uint8_t>(pid),
         body.size());
  }
  if (!body.empty() && !ends_with_its_crc(body, is_data ? 16 : 5)) fail("a packet has a wrong CRC");
  if (!is_token && !is_expected) fail("data or an acknowledgement came out of turn");
  if (!is_token && gap_ns_ > kMostGapBits * kBitNs) {
    fail("the gap within a transaction is {:.1f} bits, but may be 7.5 at most", gap_ns_ / kBitNs);
  }
  if (pid == Pid::kAck && sent_damage_) fail("the host acknowledged a packet with a wrong CRC");

  expects_ack_ = false;
  expects_data_ = is_token && pid != Pid::kIn;
  if (is_missed) return;
  if (is_token) return got_token(pid, body[0] & 0x7F, (body[0] >> 7 | body[1] << 1) & 0xF);
  if (is_data) return got_data(pid, {body.begin(), body.end() - 2});
  got_ack();
}

}  // namespace weft::devices
