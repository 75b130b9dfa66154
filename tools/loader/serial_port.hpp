// A serial port as a stream of bytes. Failures throw support::Error with "path: cause".
#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace weft::loader {

class Line {
 public:
  Line() = default;
  Line(const Line&) = delete;
  Line& operator=(const Line&) = delete;
  virtual ~Line() = default;

  virtual void write(std::span<const std::uint8_t> bytes) = 0;
  // Whatever has arrived; nothing if the line stays silent for `patience`.
  virtual std::vector<std::uint8_t> read(std::chrono::milliseconds patience) = 0;
  virtual std::string name() const = 0;
};

// 8N1 at the bridge's rate, with no flow control.
class SerialPort final : public Line {
 public:
  explicit SerialPort(std::string path);
  SerialPort(const SerialPort&) = delete;
  SerialPort& operator=(const SerialPort&) = delete;
  ~SerialPort() override;

  void write(std::span<const std::uint8_t> bytes) override;
  std::vector<std::uint8_t> read(std::chrono::milliseconds patience) override;
  std::string name() const override { return path_; }

 private:
  std::string path_;
  int descriptor_;
};

}  // namespace weft::loader
