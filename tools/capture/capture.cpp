#include "tools/capture/capture.hpp"

#include <fmt/core.h>

#include <numeric>

#include "tools/capture/framing.hpp"
#include "tools/protocol/packet.hpp"
#include "tools/support/error.hpp"
#include "tools/wave/vcd_reader.hpp"

namespace weft::capture {
namespace {

constexpr std::size_t kPayloadShown = 32;

std::vector<Sample> merge_wires(link::Code code, const Capture& capture, const wave::Dump& dump) {
  std::vector<unsigned> shifts(dump.widths.size() + 1);
  std::partial_sum(dump.widths.begin(), dump.widths.end(), shifts.begin() + 1);
  // One vector may be wider than the code, as a 5-wire port is when it carries two.
  if (shifts.back() < wire_count(code) ||
      (shifts.back() > wire_count(code) && dump.widths.size() > 1)) {
    support::fail("{}: --wires names {} wires, but {} has {}", capture.file.string(), shifts.back(),
                  name_of(code), wire_count(code));
  }

  std::vector<Sample> samples{{dump.start_time, 0}};
  for (const wave::Change& change : dump.changes) {
    const unsigned width = std::min(dump.widths[change.signal], wire_count(code));
    const unsigned mask = ((1U << width) - 1) << shifts[change.signal];
    const auto wires = static_cast<link::Wires>((samples.back().wires & ~mask) |
                                                (change.value << shifts[change.signal] & mask));
    if (change.time != samples.back().time) samples.push_back({change.time, wires});
    samples.back().wires = wires;
    if (samples.size() > 1 && samples[samples.size() - 2].wires == wires) samples.pop_back();
  }
  return samples;
}

class Lister {
 public:
  Lister(const Capture& capture, const wave::Dump& dump)
      : header_tokens_(capture.header_tokens),
        tick_nanoseconds_(static_cast<double>(dump.tick_femtoseconds) / 1e6) {}

  void add(const Finding& finding) {
    time_ = finding.time;
    if (!finding.error.empty()) {
      line(fmt::format("ERROR  {}", finding.error));
      ++errors_;
      damaged_ = damaged_ || !packet_.empty();
      return;
    }
    if (is_cleaning(finding.token)) return;
    const std::string text = to_string(finding.token);
    const std::string name = name_of(finding.token);
    line(name == text ? text : fmt::format("{}  {}", text, name));
    ++tokens_;

    if (finding.token.is_routed()) packet_.push_back(finding.token.token());
    if (finding.token.token().is_closer()) end_packet("");
    if (finding.token.is(WEFT_CT_LRESET)) end_packet(", cut by a link reset");
  }

  CaptureListing finish() {
    end_packet(", still open");
    return {std::move(text_),
            fmt::format("tokens: {}, packets: {}, faults: {}\n", tokens_, packets_, errors_)};
  }

 private:
  void line(std::string_view text) {
    text_ += fmt::format("{:15.3f} ns  {}\n", static_cast<double>(time_) * tick_nanoseconds_, text);
  }

  std::optional<protocol::Header> header() const {
    if (header_tokens_ == 0) return protocol::Header{};
    return header_tokens_ == 1 ? protocol::parse_short_header(packet_, 0)
                               : protocol::parse_long_header(packet_);
  }

  void end_packet(std::string_view remark) {
    if (packet_.empty()) return;
    const std::optional<protocol::Header> found = header();
    std::string text = "packet";
    std::size_t first = 0;
    if (found && found->address) {
      text += fmt::format(" to {:#010x}", found->address->id());
      first = found->length;
    } else if (header_tokens_ != 0) {
      text += " without a header";
    }
    text += fmt::format("{}{}:", damaged_ ? ", damaged" : "", remark);

    for (std::size_t i = first; i < packet_.size(); ++i) {
      const protocol::Token token = packet_[i];
      if (i < first + kPayloadShown || i + 1 == packet_.size()) {
        text += token.is_control ? " " + link::name_of(token) : fmt::format(" {:02x}", token.value);
      } else if (i == first + kPayloadShown) {
        text += fmt::format(" ({} more)", packet_.size() - i - 1);
      }
    }
    line(text);
    ++packets_;
    packet_.clear();
    damaged_ = false;
  }

  unsigned header_tokens_;
  double tick_nanoseconds_;
  std::string text_;
  std::uint64_t time_ = 0;
  protocol::Tokens packet_;
  bool damaged_ = false;
  std::size_t tokens_ = 0;
  std::size_t packets_ = 0;
  std::size_t errors_ = 0;
};

}  // namespace

CaptureListing list_capture(link::Code code, const Capture& capture) {
  const wave::Dump dump = wave::read_vcd(capture.file, capture.wires);
  Lister lister(capture, dump);
  for (const Finding& finding : find_tokens(code, merge_wires(code, capture, dump)))
    lister.add(finding);
  return lister.finish();
}

}  // namespace weft::capture
