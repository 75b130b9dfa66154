// An SD or MMC card in SPI mode, with single-block reads and writes. Its contents start as
// the file `input`, which is never changed, and end in `output`.
#include <algorithm>
#include <deque>
#include <utility>

#include "tb/devices/spi_target.hpp"

namespace weft::devices {
namespace {

// Top bit first, from zero, as the card's CRC-7 and CRC-16 both are.
unsigned card_crc(std::string_view bytes, unsigned width, unsigned polynomial) {
  unsigned crc = 0;
  for (const uint8_t byte : bytes) {
    for (int bit = 7; bit >= 0; --bit) {
      crc = crc << 1 ^ (((crc >> (width - 1) ^ byte >> bit) & 1) != 0 ? polynomial : 0);
    }
  }
  return crc & ((1U << width) - 1);
}

class SdCard final : public SpiTarget {
 public:
  explicit SdCard(const Setup& setup)
      : SpiTarget(setup, {"sclk", "mosi", "miso", "cs", "type", "blocks", "input", "output"}, 0),
        type_(read_type()) {
    recorded = input_bytes();
    const int64_t least = std::max<int64_t>(1, (recorded.size() + kBlock - 1) / kBlock);
    recorded.resize(kBlock * settings.integer("blocks", least, 1 << 19, least));
  }

 private:
  enum class Type : uint8_t { kMmc, kSd1, kSd2, kHighCapacity };

  static constexpr size_t kBlock = 512;
  static constexpr size_t kCommandBytes = 6;
  static constexpr uint8_t kIdle = 0x01;
  static constexpr uint8_t kIllegalCommand = 0x04;
  static constexpr uint8_t kCrcError = 0x08;
  static constexpr uint8_t kAddressError = 0x20;
  static constexpr uint8_t kParameterError = 0x40;
  static constexpr uint8_t kStartBlock = 0xFE;
  static constexpr uint8_t kDataAccepted = 0xE5;
  static constexpr uint8_t kDataCrcError = 0xEB;

  Type read_type() const {
    const std::string type = settings.text("type", "sdhc");
    if (type == "sdhc") return Type::kHighCapacity;
    if (type == "sd2") return Type::kSd2;
    if (type == "sd1") return Type::kSd1;
    if (type == "mmc") return Type::kMmc;
    settings.fail("type", "type must be sdhc, sd2, sd1 or mmc");
  }

  uint8_t next_answer() const override { return answers_.empty() ? 0xFF : answers_.front(); }
  double answer_delay_ns() const override { return 14; }

  double max_hertz() const override {
    if (polls_left_ > 0) return 400e3;
    return type_ == Type::kMmc ? 20e6 : 25e6;
  }

  void deselected() override {
    if (block_to_write_) fail("cs rose in the middle of a write");
    answers_.clear();
    incoming_.clear();
  }

  void exchanged(uint8_t byte) override {
    if (!answers_.empty()) {
      if (byte != 0xFF) fail("mosi must stay high while the card answers");
      answers_.pop_front();
    } else if (byte != 0xFF || !incoming_.empty()) {
      incoming_ += static_cast<char>(byte);
      if (block_to_write_) {
        if (incoming_.size() == 1 && byte != kStartBlock) fail("{:#04x} starts no block", byte);
        if (incoming_.size() == 1 + kBlock + 2) write_block(std::exchange(incoming_, {}));
      } else if (incoming_.size() == kCommandBytes) {
        run_command(std::exchange(incoming_, {}));
      }
    }
  }

  void answer(uint8_t flags, std::initializer_list<uint8_t> more = {}) {
    answers_ = {0xFF, static_cast<uint8_t>(flags | (polls_left_ > 0 ? kIdle : 0))};
    answers_.insert(answers_.end(), more);
  }

  void run_command(const std::string& command) {
    const auto byte = [&](size_t index) -> uint8_t { return command[index]; };
    if (byte(0) >> 6 != 1) fail("{:#04x} starts no command", byte(0));
    const unsigned index = byte(0) & 0x3F;
    const uint32_t argument = uint32_t{byte(1)} << 24 | byte(2) << 16 | byte(3) << 8 | byte(4);
    const bool is_application_command = std::exchange(expects_application_command_, false);

    if (!in_spi_mode_) {
      if (idle_clocks() < 74) fail("it had {} clocks to power up, but needs 74", idle_clocks());
      if (index != 0) fail("the first command is CMD{}, not CMD0", index);
    }
    const bool is_too_new =
        (index == 8 && type_ < Type::kSd2) || (index == 55 && type_ == Type::kMmc);
    if (is_too_new) return answer(kIllegalCommand);
    if ((checks_crc_ || index == 0 || index == 8) &&
        byte(5) != (card_crc(command.substr(0, 5), 7, 0x09) << 1 | 1)) {
      return answer(kCrcError);
    }
    if (index == 1 || (is_application_command && index == 41)) {
      // A high-capacity card stays busy for a host that does not say it knows of them.
      const bool is_known =
          type_ != Type::kHighCapacity || (saw_voltage_ && (argument >> 30 & 1) != 0);
      if (is_known && polls_left_ > 0) --polls_left_;
      return answer(0);
    }
    switch (index) {
      case 0:
        in_spi_mode_ = true;
        saw_voltage_ = checks_crc_ = false;
        polls_left_ = 2;
        return answer(0);
      case 8:
        saw_voltage_ = true;
        return answer(0, {0, 0, static_cast<uint8_t>(byte(3) & 1), byte(4)});
      case 16:
        // A high-capacity card moves whole blocks, whatever it is told.
        if (argument < kBlock && type_ != Type::kHighCapacity)
          fail("this model has no partial blocks");
        return answer(argument <= kBlock ? 0 : kParameterError);
      case 17:
      case 24:
        return start_transfer(index == 24, argument);
      case 55:
        expects_application_command_ = true;
        return answer(0);
      case 58:
        return answer(0, {top_of_ocr(), 0xFF, 0x80, 0x00});
      case 59:
        checks_crc_ = (argument & 1) != 0;
        return answer(0);
      default:
        return answer(kIllegalCommand);
    }
  }

  // Whether it is ready, and whether it counts in blocks.
  uint8_t top_of_ocr() const {
    if (polls_left_ > 0) return 0;
    return type_ == Type::kHighCapacity ? 0xC0 : 0x80;
  }

  void start_transfer(bool writes, uint32_t address) {
    if (polls_left_ > 0) return answer(kIllegalCommand);
    const size_t unit = type_ == Type::kHighCapacity ? 1 : kBlock;
    if (address % unit != 0) return answer(kAddressError);
    const size_t block = address / unit;
    if (block >= recorded.size() / kBlock) return answer(kParameterError);
    if (writes) {
      block_to_write_ = block;
      return answer(0);
    }
    answer(0, {0xFF, 0xFF, kStartBlock});
    const std::string data = recorded.substr(block * kBlock, kBlock);
    const unsigned crc = card_crc(data, 16, 0x1021);
    answers_.insert(answers_.end(), data.begin(), data.end());
    answers_.insert(answers_.end(), {static_cast<uint8_t>(crc >> 8), static_cast<uint8_t>(crc)});
  }

  void write_block(const std::string& packet) {
    const size_t block = *std::exchange(block_to_write_, std::nullopt);
    if (checks_crc_ && card_crc(packet.substr(1), 16, 0x1021) != 0) {
      answers_ = {kDataCrcError};
      return;
    }
    recorded.replace(block * kBlock, kBlock, packet, 1, kBlock);
    answers_ = {kDataAccepted, 0, 0, 0};  // busy for a while
  }

  Type type_;
  std::deque<uint8_t> answers_;
  std::string incoming_;
  std::optional<size_t> block_to_write_;
  unsigned polls_left_ = 2;  // of CMD1 or ACMD41, until it is ready
  bool in_spi_mode_ = false;
  bool saw_voltage_ = false;
  bool checks_crc_ = false;
  bool expects_application_command_ = false;
};

}  // namespace

std::unique_ptr<Device> make_sd_card(const Setup& setup) { return std::make_unique<SdCard>(setup); }

}  // namespace weft::devices
