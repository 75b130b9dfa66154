// A board's constraints file in Lattice's LPF format, which gives names to the FPGA's pins.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace weft::system {

// Names and values are in upper case, so that case never matters.
struct Constraints {
  struct Pin {
    std::string site;
    std::map<std::string, std::string> buffer;  // such as IO_TYPE and PULLMODE
    std::optional<double> mhz;
  };

  std::map<std::string, Pin> pins;
  std::vector<std::string> statements;  // SYSCONFIG, which sets up the whole FPGA
};

// Throws support::Error with the file and line.
Constraints read_constraints(const std::filesystem::path& file);

}  // namespace weft::system
