// nextpnr's files: the netlist and the SDF that it writes after packing. Multiplexers may join up
// to four LUTs, which is the most that Weft's mapping uses.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/placement/design.hpp"

namespace weft::placement {

class PackedNetlist {
 public:
  PackedNetlist(const std::string& json, const std::string& sdf);
  ~PackedNetlist();

  Die die() const;
  const Design& design() const;

  // Whether the same edge of the same clock serves every cell, as the placer's timing assumes.
  bool has_one_clock() const;

  // The netlist with each cell tied to its site, for `nextpnr --no-pack`.
  std::string placed(const std::vector<Site>& sites);

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace weft::placement
