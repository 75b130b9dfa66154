#include "tools/placement/packed_netlist.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <unordered_map>

namespace weft::placement {
namespace {

using Json = nlohmann::json;

Kind kind_of(const std::string& type) {
  static const std::map<std::string, Kind> kKinds{{"TRELLIS_COMB", Kind::kLut},
                                                  {"TRELLIS_FF", Kind::kRegister},
                                                  {"TRELLIS_RAMW", Kind::kWritePort},
                                                  {"DP16KD", Kind::kBlockRam},
                                                  {"MULT18X18D", Kind::kMultiplier}};
  const auto kind = kKinds.find(type);
  return kind == kKinds.end() ? Kind::kOther : kind->second;
}

// The number of a pin's net, or 0 if it has none.
int bit_of(const Json& cell, const std::string& pin) {
  const Json& pins = cell.at("connections");
  const auto bits = pins.find(pin);
  return bits == pins.end() || bits->empty() ? 0 : bits->front().get<int>();
}

std::string parameter(const Json& cell, const std::string& name) {
  return cell.at("parameters").value(name, "");
}

bool is_inverted(const Json& cell, const std::string& pin) {
  const std::string choice = parameter(cell, pin + "MUX");
  return choice == "INV" || choice.starts_with('0');
}

// The words of a line of SDF, without brackets and escapes.
std::vector<std::string> words_of(const std::string& line) {
  std::vector<std::string> words(1);
  for (size_t index = 0; index < line.size(); ++index) {
    if (line[index] == '\\') {
      words.back() += line[++index];
    } else if (line[index] != ' ' && line[index] != '(' && line[index] != ')') {
      words.back() += line[index];
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

// Of "least:typical:most".
float slowest(const std::string& times) { return std::stof(times.substr(times.rfind(':') + 1)); }

}  // namespace

class PackedNetlist::Reader {
 public:
  Reader(const std::string& json, const std::string& sdf)
      : file(Json::parse(json)), top(file.at("modules").front()) {
    for (const auto& [name, cell] : top.at("cells").items()) add_cell(name, cell);
    ties_.resize(design.cells.size());
    for (const auto& [name, cell] : top.at("cells").items()) add_inputs(name, cell);
    find_groups();
    read_delays(sdf);
  }

  Json file;
  Json& top;
  Design design;

 private:
  struct Net {
    int index;
    int driver;
  };

  std::uint16_t set_of(const std::string& description) {
    return sets_.try_emplace(description, sets_.size() + 1).first->second;
  }

  Needs needs_of(Kind kind, const Json& cell) {
    const auto signal = [&](const std::string& pin) {
      return std::to_string(bit_of(cell, pin)) + parameter(cell, pin + "MUX") + " ";
    };
    const auto polarities = [&](const std::string& clock, const std::string& control) {
      return static_cast<std::uint16_t>(1 + is_inverted(cell, clock) +
                                        2 * is_inverted(cell, control));
    };
    Needs needs{.uses_bypass = bit_of(cell, "M") != 0};
    if (kind == Kind::kRegister) {
      const bool is_asynchronous = parameter(cell, "SRMODE") == "ASYNC";
      needs.reset_set = set_of(signal("CLK") + signal("LSR") + (is_asynchronous ? "ASYNC" : ""));
      needs.enable_set = set_of(signal("CE") + parameter(cell, "GSR"));
      needs.polarities = polarities("CLK", "LSR");
    }
    if (parameter(cell, "MODE") == "DPRAM") needs.polarities = polarities("WCK", "WRE");
    return needs;
  }

  void add_cell(const std::string& name, const Json& cell) {
    const int index = design.cells.size();
    indices_[name] = index;
    const Kind kind = kind_of(cell.at("type"));
    Site site;
    const std::string fixed = cell.at("attributes").value("BEL", "");
    if (!fixed.empty()) {  // such as "X29/Y0/PIOA"
      site = {std::stoi(fixed.substr(1)), std::stoi(fixed.substr(fixed.find('Y') + 1))};
    }
    design.cells.push_back({kind, needs_of(kind, cell), site});
    fills_tile_.push_back(parameter(cell, "MODE") == "CCU2" || kind == Kind::kWritePort);

    // A clock's buffer has its place already, and the distance from it does not matter.
    if (kind == Kind::kOther && fixed.empty()) return;
    for (const auto& [pin, direction] : cell.at("port_directions").items()) {
      const int bit = bit_of(cell, pin);
      if (direction != "output" || bit == 0) continue;
      nets_[bit] = {design.nets, index};
      outputs_[{index, pin}] = design.nets++;
    }
  }

  // `to` must lie so many lanes after `from`.
  void tie(int from, int to, int lanes) {
    ties_[from].push_back({to, lanes});
    ties_[to].push_back({from, -lanes});
  }

  // No wire joins some of a LUT RAM's cells, but their names do.
  void tie_lut_ram(const std::string& name) {
    static const std::map<std::string, int> kLaneOfPart{{"$DPRAM_COMB1", 1}, {"$DPRAM_COMB2", 2},
                                                        {"$DPRAM_COMB3", 3}, {"$RAMW_BLOCK0", 4},
                                                        {"$RAMW_BLOCK1", 5}, {"$RAMW_SLICE", 4}};
    for (const auto& [suffix, lane] : kLaneOfPart) {
      if (!name.ends_with(suffix)) continue;
      const std::string first = name.substr(0, name.size() - suffix.size()) + "$DPRAM_COMB0";
      tie(indices_.at(first), indices_.at(name), lane);
    }
  }

  void add_inputs(const std::string& name, const Json& cell) {
    static const std::map<std::string, int> kLanesAfterDriver{
        {"DI", 0}, {"FCI", 1}, {"F1", -1}, {"FXA", -1}, {"FXB", 1}};
    const int sink = indices_.at(name);
    if (design.cells[sink].kind == Kind::kOther && !cell.at("attributes").contains("BEL")) return;
    tie_lut_ram(name);
    for (const auto& [pin, direction] : cell.at("port_directions").items()) {
      const auto net = nets_.find(bit_of(cell, pin));
      if (direction != "input" || net == nets_.end()) continue;
      const int driver = net->second.driver;
      const auto lanes = kLanesAfterDriver.find(pin);
      const bool is_tied = lanes != kLanesAfterDriver.end();
      if (is_tied) tie(driver, sink, lanes->second);
      const bool is_dedicated = is_tied || design.cells[driver].kind == Kind::kWritePort;
      inputs_[{sink, pin}] = design.connections.size();
      design.connections.push_back({net->second.index, driver, sink, is_dedicated});
    }
  }

  void find_groups() {
    std::vector<bool> is_grouped(design.cells.size());
    for (size_t first = 0; first < design.cells.size(); ++first) {
      if (is_grouped[first] || design.cells[first].kind == Kind::kOther) continue;
      is_grouped[first] = true;
      std::vector<Group::Member> members{{static_cast<int>(first), 0}};
      for (size_t next = 0; next < members.size(); ++next) {
        const Group::Member from = members[next];
        for (const Group::Member& tied : ties_[from.cell]) {
          if (!is_grouped[tied.cell]) members.push_back({tied.cell, from.offset + tied.offset});
          is_grouped[tied.cell] = true;
        }
      }
      std::ranges::stable_sort(members, {}, &Group::Member::offset);
      const int start = members.front().offset;
      for (Group::Member& member : members) member.offset -= start;
      const bool starts_tile = std::ranges::any_of(
          members, [&](const Group::Member& member) { return fills_tile_[member.cell]; });
      const int lanes = members.back().offset + 1;
      design.groups.push_back({std::move(members), starts_tile ? kLanes : lanes});
    }
  }

  // IOPATH from to (delay) ...
  void add_delay(int cell, const std::vector<std::string>& words) {
    const auto net = outputs_.find({cell, words.at(2)});
    if (net == outputs_.end()) return;
    const float picoseconds = slowest(words.at(3));
    if (words[1].starts_with("CLK") || words[1] == "WCK") {
      design.launches.push_back({net->second, picoseconds});
    } else if (const auto input = inputs_.find({cell, words[1]}); input != inputs_.end()) {
      design.arcs.push_back({input->second, net->second, picoseconds});
    }
  }

  // SETUPHOLD (edge pin) (edge clock) (setup) (hold)
  void add_setup(int cell, const std::vector<std::string>& words) {
    const auto input = inputs_.find({cell, words.at(2)});
    if (input != inputs_.end()) design.setups.push_back({input->second, slowest(words.at(5))});
  }

  void read_delays(const std::string& sdf) {
    std::istringstream lines(sdf);
    int cell = 0;
    for (std::string line; std::getline(lines, line);) {
      if (line.find("(INTERCONNECT ") != std::string::npos) continue;
      const std::vector<std::string> words = words_of(line);
      if (words[0] == "INSTANCE" && !words.at(1).empty()) cell = indices_.at(words[1]);
      if (words[0] == "IOPATH") add_delay(cell, words);
      if (words[0] == "SETUPHOLD" && words.at(1) == "posedge") add_setup(cell, words);
    }
  }

  using Pin = std::pair<int, std::string>;

  std::unordered_map<std::string, int> indices_;  // of cells
  std::unordered_map<int, Net> nets_;             // by their number in the file
  std::map<Pin, int> outputs_;                    // to nets
  std::map<Pin, int> inputs_;                     // to connections
  std::map<std::string, std::uint16_t> sets_;
  std::vector<std::vector<Group::Member>> ties_;  // of each cell
  std::vector<bool> fills_tile_;
};

PackedNetlist::PackedNetlist(const std::string& json, const std::string& sdf)
    : reader_(std::make_unique<Reader>(json, sdf)) {}

PackedNetlist::~PackedNetlist() = default;

Die PackedNetlist::die() const {
  const Json& settings = reader_->top.at("settings");
  return {settings.at("arch.type").get<std::string>(),
          std::stoi(settings.at("arch.speed").get<std::string>())};
}

bool PackedNetlist::has_one_clock() const {
  std::set<std::pair<int, bool>> edges;
  for (const Json& cell : reader_->top.at("cells")) {
    for (const char* pin : {"CLK", "WCK", "CLKA", "CLKB"}) {
      if (const int bit = bit_of(cell, pin); bit != 0) edges.emplace(bit, is_inverted(cell, pin));
    }
  }
  return edges.size() == 1;
}

const Design& PackedNetlist::design() const { return reader_->design; }

// nextpnr checks the site in a BEL attribute against its own rules. It takes a NEXTPNR_BEL on
// trust, and then lets its router swap the inputs of carry chains and LUT RAM.
std::string PackedNetlist::placed(const std::vector<Site>& sites) {
  const Die fpga = die();
  size_t index = 0;
  for (Json& cell : reader_->top.at("cells")) {
    const Kind kind = design().cells[index].kind;
    if (kind != Kind::kOther) cell["attributes"]["BEL"] = fpga.site_name(kind, sites[index]);
    ++index;
    // nextpnr ties off a block's open pins, but forgets those that it reads as an empty list.
    for (Json& bits : cell.at("connections")) {
      if (bits.empty()) bits.push_back("x");
    }
  }
  // The file's settings would override those of nextpnr's command line.
  Json& settings = reader_->top.at("settings");
  for (const char* name : {"seed", "placer", "router", "target_freq"}) settings.erase(name);
  return reader_->file.dump();
}

}  // namespace weft::placement
