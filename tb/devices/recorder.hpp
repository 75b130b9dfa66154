#pragma once

#include "tb/devices/device.hpp"

namespace weft::devices {

// A device that leaves some bytes in the file `output`, if it is given one.
class Recorder : public Device {
 public:
  Recorder(const Setup& setup, const std::vector<std::string_view>& keys)
      : Device(setup, keys), output_(output_file()) {}

  void finish() override {
    if (!output_) return;
    output_->write(recorded);
    output_->commit();
  }

 protected:
  std::string recorded;

 private:
  std::unique_ptr<support::OutputFile> output_;
};

}  // namespace weft::devices
