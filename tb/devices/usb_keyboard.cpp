// A low-speed USB keyboard with the US layout, which types a text once it has been configured.
#include <algorithm>
#include <deque>
#include <utility>

#include "tb/devices/usb_target.hpp"

namespace weft::devices {
namespace {

// The keys from code 4 on, by the keyboard page of the HID usage tables. The one at \1 is not
// there.
constexpr std::string_view kPlainKeys =
    "abcdefghijklmnopqrstuvwxyz1234567890\n\x1B\b\t -=[]\\\1;'`,./";
constexpr std::string_view kShiftedKeys =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()\n\x1B\b\t _+{}|\1:\"~<>?";
constexpr uint8_t kFirstCode = 4;
constexpr uint8_t kLeftShift = 0x02;

class UsbKeyboard final : public UsbTarget {
 public:
  explicit UsbKeyboard(const Setup& setup)
      : UsbTarget(setup, {"text", "key_us", "naks"}),
        report_ns_(microseconds_as_ns("key_us", 0) / 2),
        naks_(settings.integer("naks", 0, INT32_MAX, 1)) {
    for (const char character : settings.text("text", "")) {
      const bool is_shifted = kPlainKeys.find(character) == std::string_view::npos;
      const size_t key = (is_shifted ? kShiftedKeys : kPlainKeys).find(character);
      if (key == std::string_view::npos || character == '\1') {
        settings.fail("text", fmt::format("no key of a US keyboard gives the byte {:#04x}",
                                          static_cast<uint8_t>(character)));
      }
      Bytes report(kPacketBytes);
      report[0] = is_shifted ? kLeftShift : 0;
      report[2] = kFirstCode + key;
      reports_.push_back(report);
      reports_.emplace_back(kPacketBytes);
    }
  }

 private:
  static constexpr size_t kPacketBytes = 8;
  static constexpr unsigned kKeysEndpoint = 1;

  enum class Stage : uint8_t { kNone, kDataIn, kDataOut, kStatusIn };

  struct Request {
    unsigned type_and_code = 0;
    unsigned value = 0;
    size_t length = 0;
  };

  void was_reset() override {
    address_ = configuration_ = 0;
    stage_ = Stage::kNone;
    token_.reset();
  }

  void got_token(Pid pid, unsigned address, unsigned endpoint) override {
    token_.reset();
    if (address != address_) return;
    if (endpoint == 0) {
      token_ = pid;
      if (pid == Pid::kIn) send_control_data();
    } else if (endpoint != kKeysEndpoint || pid != Pid::kIn || configuration_ == 0) {
      fail("a token is for endpoint {}, which the keyboard does not offer now", endpoint);
    } else if (reports_.empty() || now_ns() < next_report_ns_) {
      answer(Pid::kNak);
    } else {
      answer(keys_pid_, reports_.front());
    }
  }

  void got_data(Pid pid, const Bytes& data) override {
    const std::optional<Pid> token = std::exchange(token_, std::nullopt);
    if (token == Pid::kSetup) {
      if (pid != Pid::kData0 || data.size() != kPacketBytes) fail("a setup needs 8 bytes of DATA0");
      begin({static_cast<unsigned>(data[0] << 8 | data[1]),
             static_cast<unsigned>(data[3] << 8 | data[2]),
             static_cast<size_t>(data[7] << 8 | data[6])});
      answer(Pid::kAck);
    } else if (token == Pid::kOut && !is_refusing()) {
      // The only data that it takes is the one byte of its LEDs.
      if (pid != Pid::kData1) fail("this packet of a control transfer must be DATA1");
      if (stage_ == Stage::kDataIn && !data.empty()) fail("the status stage has data");
      if (stage_ == Stage::kDataOut) stage_ = Stage::kStatusIn;
      answer(Pid::kAck);
    }
  }

  void got_ack() override {
    if (!token_) {
      reports_.pop_front();
      keys_pid_ = other(keys_pid_);
      next_report_ns_ = now_ns() + report_ns_;
    } else if (stage_ == Stage::kDataIn) {
      to_send_.erase(to_send_.begin(), to_send_.begin() + std::min(kPacketBytes, to_send_.size()));
      control_pid_ = other(control_pid_);
      naks_left_ = naks_;
    } else if (std::exchange(stage_, Stage::kNone) == Stage::kStatusIn &&
               request_.type_and_code == kSetAddress) {
      address_ = request_.value;
      rest("a new address", 2);
    }
  }

  static Pid other(Pid pid) { return pid == Pid::kData0 ? Pid::kData1 : Pid::kData0; }

  // Answers with STALL or NAK, if either is due.
  bool is_refusing() {
    if (stage_ != Stage::kNone && naks_left_ == 0) return false;
    answer(stage_ == Stage::kNone ? Pid::kStall : Pid::kNak);
    naks_left_ -= naks_left_ > 0;
    return true;
  }

  void send_control_data() {
    if (stage_ == Stage::kDataOut) fail("the host left out the data of its request");
    if (is_refusing()) return;
    answer(control_pid_,
           {to_send_.begin(), to_send_.begin() + std::min(kPacketBytes, to_send_.size())});
  }

  // ---- Requests: the type, and then the code ----

  static constexpr unsigned kGetStatus = 0x8000;
  static constexpr unsigned kSetAddress = 0x0005;
  static constexpr unsigned kGetDescriptor = 0x8006;
  static constexpr unsigned kGetClassDescriptor = 0x8106;
  static constexpr unsigned kGetConfiguration = 0x8008;
  static constexpr unsigned kSetConfiguration = 0x0009;
  static constexpr unsigned kSetReport = 0x2109;
  static constexpr unsigned kSetIdle = 0x210A;
  static constexpr unsigned kSetProtocol = 0x210B;

  void begin(const Request& request) {
    request_ = request;
    const std::optional<Bytes> reply = reply_to(request);
    to_send_ = reply.value_or(Bytes{});
    to_send_.resize(std::min(to_send_.size(), request.length));
    control_pid_ = Pid::kData1;
    naks_left_ = naks_;
    const bool reads = (request.type_and_code & 0x8000) != 0;
    const Stage first = reads ? Stage::kDataIn : Stage::kDataOut;
    stage_ = !reply ? Stage::kNone : request.length == 0 ? Stage::kStatusIn : first;
  }

  // Nothing, for a request that it refuses.
  std::optional<Bytes> reply_to(const Request& request) {
    switch (request.type_and_code) {
      case kGetStatus:
        return Bytes{0, 0};
      case kSetAddress:
        return Bytes{};
      case kGetDescriptor:
      case kGetClassDescriptor:
        return descriptor(request.value >> 8);
      case kGetConfiguration:
        return Bytes{configuration_};
      case kSetConfiguration:
        if (address_ == 0 || request.value > 1) return std::nullopt;
        configuration_ = request.value;
        keys_pid_ = Pid::kData0;
        return Bytes{};
      case kSetReport:
      case kSetIdle:
      case kSetProtocol:
        if (configuration_ == 0) return std::nullopt;
        return Bytes{};
      default:
        return std::nullopt;
    }
  }

  static std::optional<Bytes> descriptor(unsigned type) {
    Bytes report{0x05, 0x01, 0x09, 0x06, 0xA1, 0x01,                          // a keyboard, with:
                 0x05, 0x07, 0x19, 0xE0, 0x29, 0xE7, 0x15, 0x00, 0x25, 0x01,  // the 8 modifiers,
                 0x75, 0x01, 0x95, 0x08, 0x81, 0x02,                          //   a bit for each;
                 0x81, 0x01,                                                  // 8 spare bits;
                 0x05, 0x08, 0x19, 0x01, 0x29, 0x08, 0x91, 0x02,              // 8 LEDs;
                 0x05, 0x07, 0x19, 0x00, 0x29, 0x65, 0x25, 0x65,              // and key codes,
                 0x75, 0x08, 0x95, 0x06, 0x81, 0x00, 0xC0};                   //   6 of a byte each
    const auto report_size = static_cast<uint8_t>(report.size());
    switch (type) {
      case 0x01:  // USB 1.1, with packets of 8 bytes, and the numbers 1209:0001
        return Bytes{18, 1, 0x10, 1, 0, 0, 0, kPacketBytes, 0x09, 0x12, 1, 0, 0, 1, 0, 0, 0, 1};
      case 0x02:
        return Bytes{9, 2,    34,   0, 1, 1, 0,    0x80,        50,  // one interface, 100 mA
                     9, 4,    0,    0, 1, 3, 1,    1,           0,   // a boot keyboard
                     9, 0x21, 0x11, 1, 0, 1, 0x22, report_size, 0,   // HID 1.11
                     7, 5,    0x81, 3, 8, 0, 10};                    // endpoint 1, every 10 ms
      case 0x22:
        return report;
      default:
        return std::nullopt;
    }
  }

  double report_ns_;
  int64_t naks_;
  std::deque<Bytes> reports_;
  double next_report_ns_ = 0;
  Pid keys_pid_ = Pid::kData0;

  unsigned address_ = 0;
  uint8_t configuration_ = 0;
  std::optional<Pid> token_;  // the last, if it was for this device's endpoint 0
  Request request_;
  Stage stage_ = Stage::kNone;
  Bytes to_send_;
  Pid control_pid_ = Pid::kData1;
  int64_t naks_left_ = 0;
};

}  // namespace

std::unique_ptr<Device> make_usb_keyboard(const Setup& setup) {
  return std::make_unique<UsbKeyboard>(setup);
}

}  // namespace weft::devices
