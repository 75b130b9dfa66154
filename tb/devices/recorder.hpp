#pragma once

#include "tb/devices/device.hpp"
#include "tools/support/files.hpp"

namespace weft::devices {

// A device that leaves some bytes in the file `output`, if it is given one.
class Recorder : public Device {
 public:
  Recorder(const Setup& setup, const std::vector<std::string_view>& keys)
      : Device(setup, keys), path_(output_path()) {}

  void finish() override {
    if (path_) support::write_file(*path_, recorded);
  }

 protected:
  std::string recorded;

 private:
  std::optional<std::filesystem::path> path_;
};

}  // namespace weft::devices
