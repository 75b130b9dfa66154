#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/system/board.hpp"
#include "tools/system/constraints.hpp"
#include "tools/system/pins.hpp"
#include "tools/system/reader.hpp"

namespace weft::system {
namespace {

// Those of the ECP5 that nextpnr knows. It crashes on any other.
constexpr std::string_view kIoTypes[] = {
    "BLVDS25",   "BLVDS25E",   "HSUL12",      "HSUL12D",    "LVCMOS12",   "LVCMOS12D", "LVCMOS15",
    "LVCMOS15D", "LVCMOS18",   "LVCMOS18D",   "LVCMOS25",   "LVCMOS25D",  "LVCMOS33",  "LVCMOS33D",
    "LVDS",      "LVDS25E",    "LVPECL33",    "LVPECL33E",  "LVTTL33",    "MLVDS25",   "MLVDS25E",
    "SLVS",      "SSTL135D_I", "SSTL135D_II", "SSTL135_I",  "SSTL135_II", "SSTL15D_I", "SSTL15D_II",
    "SSTL15_I",  "SSTL15_II",  "SSTL18D_I",   "SSTL18D_II", "SSTL18_I",   "SSTL18_II", "SUBLVDS"};

namespace fs = std::filesystem;

constexpr std::size_t kMostBases = 8;

fs::path data_directory(std::string_view name) {
  return support::install_prefix() / "share/weft" / name;
}

// The file that a key names: a built-in board, or a path.
fs::path board_file(const Table& table, std::string_view key) {
  if (const auto builtin = builtin_board_file(table.text(key))) return *builtin;
  fs::path file = table.path(key);
  if (!fs::is_regular_file(file)) {
    table.fail(key, fmt::format("there is no board or file '{}'; the boards are {}",
                                table.text(key), fmt::join(builtin_boards(), ", ")));
  }
  return file;
}

Table root_of_board(const Table& table, std::string_view key) {
  const fs::path file = board_file(table, key);
  Table root = Table::parse(support::read_text(file, kMaxSystemFileBytes), file);
  if (!root.has("board")) table.fail(key, fmt::format("{} has no [board] table", file.string()));
  return root;
}

// A ball such as G2, or the number of a flat package's lead.
bool looks_like_site(std::string_view name) {
  const std::size_t letters = name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  return letters <= 2 && name.size() <= letters + 3 &&
         name.find_first_not_of("0123456789", letters) == std::string_view::npos;
}

class BoardReader {
 public:
  explicit BoardReader(Draft& draft) : system_(draft.system), cores_(system_.cores()) {
    read_bases(draft.root);
    for (const Table& node : draft.node_tables) board_.node_clocks.push_back({node, "mhz"});
  }

  Board read() {
    read_pin_names();
    board_.part = upper_case(owner("part").text("part"));
    board_.part_origin = {owner("part"), "part"};
    board_.programmer = owner("programmer").text("programmer", "");
    read_oscillator();
    read_resets();
    read_serial_line();
    board_.held_high = pads(owner("high"), "high", "'high'", Pull::kNone);
    board_.held_low = pads(owner("low"), "low", "'low'", Pull::kNone);
    read_codes();
    for (const Table& table : owner("link").tables("link")) read_link(table);
    read_ports();
    read_devices();
    return std::move(board_);
  }

 private:
  void read_bases(const Table& root) {
    tables_ = {root.table("board")};
    for (;;) {
      const Table table = tables_.back();
      table.allow_only({"base", "part", "constraints", "programmer", "io_type", "clock",
                        "clock_mhz", "reset", "reset_n", "shared_reset", "serial", "high", "low",
                        "codes", "ports", "link"});
      if (!table.has("base")) return;
      if (tables_.size() == kMostBases) tables_[0].fail("base", "the bases go round in a circle");
      tables_.push_back(root_of_board(table, "base").table("board"));
    }
  }

  // The nearest table that has the key, or else this file's.
  const Table& owner(std::string_view key) const {
    const auto found = std::ranges::find_if(tables_, [&](const Table& t) { return t.has(key); });
    return found != tables_.end() ? *found : tables_.front();
  }

  // A base may have been written for a larger node. What this one lacks is then left out.
  bool is_inherited(std::string_view key) const { return !tables_.front().has(key); }

  void read_pin_names() {
    const Table& table = owner("constraints");
    if (!table.has("constraints")) return;
    const std::string name = table.text("constraints");
    fs::path file = data_directory("constraints") / (lower_case(name) + ".lpf");
    if (!fs::is_regular_file(file)) file = table.path("constraints");
    if (!fs::is_regular_file(file)) {
      table.fail("constraints", fmt::format("there is no file {}", file.string()));
    }
    constraints_ = read_constraints(file);
    constraints_name_ = file.filename();
    board_.statements = constraints_.statements;
  }

  Constraints::Pin look_up(const Origin& origin, const std::string& name) const {
    const std::string upper = upper_case(name);
    if (const auto named = constraints_.pins.find(upper); named != constraints_.pins.end()) {
      return named->second;
    }
    if (looks_like_site(upper)) return {upper, {}, {}};
    origin.fail(
        fmt::format("there is no pin '{}': give a site of the FPGA, such as \"G2\"{}", name,
                    constraints_name_.empty() ? "" : ", or a name in " + constraints_name_));
  }

  // `role_pull` is for a pin whose purpose decides its resistor. Otherwise the constraints do.
  Pad make_pad(const Origin& origin, const std::string& name, const Table& options,
               std::optional<Pull> role_pull) const {
    static const std::map<std::string, Pull> kPulls{
        {"NONE", Pull::kNone}, {"DOWN", Pull::kDown}, {"UP", Pull::kUp}};
    Constraints::Pin pin = look_up(origin, name);
    pin.buffer.try_emplace("IO_TYPE", upper_case(owner("io_type").text("io_type", "LVCMOS33")));
    if (options.has("io_type")) pin.buffer["IO_TYPE"] = upper_case(options.text("io_type"));
    const std::string& type = pin.buffer["IO_TYPE"];
    if (std::ranges::count(kIoTypes, type) == 0) {
      origin.fail(fmt::format("'{}' is no I/O type, such as \"LVCMOS33\"", type));
    }

    Pull pull = Pull::kDown;
    if (const auto given = pin.buffer.extract("PULLMODE");
        given && kPulls.contains(given.mapped())) {
      pull = kPulls.at(given.mapped());
    }
    pull = role_pull.value_or(pull);
    // Only the single-ended standards have resistors.
    if (!type.starts_with("LVCMOS") && !type.starts_with("LVTTL")) pull = Pull::kNone;
    if (options.has("pull")) {
      const auto given = kPulls.find(upper_case(options.text("pull")));
      if (given == kPulls.end()) options.fail("pull", "'pull' is \"up\", \"down\" or \"none\"");
      pull = given->second;
    }
    return {name, pin.site, pin.buffer, pull, false, false, origin};
  }

  // The value of a key is a pin, a list of pins, or a table of `pins` and their options.
  std::vector<Pad> pads(const Table& table, const std::string& key, const std::string& use,
                        std::optional<Pull> role_pull, std::vector<std::string_view> flags = {}) {
    const bool has_options = table.has_table(key);
    const Table options = has_options ? table.table(key) : Table();
    flags.insert(flags.end(), {"pins", "pull", "io_type"});
    options.allow_only(flags);
    if (has_options && !options.has("pins")) table.fail(key, "the key 'pins' is missing");

    std::vector<Pad> all;
    for (const std::string& name : has_options ? options.texts("pins") : table.texts(key)) {
      Pad& pad = all.emplace_back(make_pad({table, key}, name, options, role_pull));
      pad.inverted = options.boolean("inverted", false);
      pad.output_only = options.boolean("output", false);
      if (const auto [other, is_new] = uses_.emplace(pad.site, use); !is_new) {
        table.fail(
            key, fmt::format("pin {} is used twice: for {} and for {}", name, other->second, use));
      }
    }
    return all;
  }

  std::optional<Pad> one_pad(const Table& table, const std::string& key, const std::string& use,
                             Pull pull) {
    const std::vector<Pad> all = pads(table, key, use, pull);
    if (all.size() > 1) table.fail(key, fmt::format("'{}' takes one pin", key));
    return all.empty() ? std::nullopt : std::optional(all.front());
  }

  void read_oscillator() {
    const std::optional<Pad> pad = one_pad(owner("clock"), "clock", "the clock", Pull::kNone);
    if (!pad) owner("clock").fail("clock", "the board needs 'clock', the pin of its oscillator");
    board_.oscillator = *pad;
    board_.oscillator_mhz =
        owner("clock_mhz").number("clock_mhz", 1, 400, look_up(pad->origin, pad->name).mhz);
  }

  void read_resets() {
    for (const Table& table : tables_) {
      const bool is_low = table.has("reset_n");
      if (!is_low && !table.has("reset")) continue;
      if (is_low && table.has("reset")) table.fail("reset", "give 'reset' or 'reset_n', not both");
      board_.reset = one_pad(table, is_low ? "reset_n" : "reset", "the reset",
                             is_low ? Pull::kUp : Pull::kDown);
      if (board_.reset) board_.reset->inverted = is_low;
      break;
    }
    board_.shared_reset =
        one_pad(owner("shared_reset"), "shared_reset", "the shared reset", Pull::kUp);
  }

  void read_serial_line() {
    const Table table = owner("serial").table("serial");
    table.allow_only({"rx", "tx"});
    board_.serial_rx = one_pad(table, "rx", "the serial line's rx", Pull::kUp);
    board_.serial_tx = one_pad(table, "tx", "the serial line's tx", Pull::kNone);
    if (board_.serial_rx.has_value() != board_.serial_tx.has_value()) {
      owner("serial").fail("serial", "the serial line needs both 'rx' and 'tx'");
    }
  }

  void read_codes() {
    const Table& table = owner("codes");
    if (!table.has("codes")) board_.codes = {link::Code::kTwoWire, link::Code::kFiveWire};
    for (const std::string& name : table.texts("codes")) {
      const std::optional<link::Code> code = link::parse_code(lower_case(name));
      if (!code) table.fail("codes", "the codes are 2w, 2w-patent, 3w, 5w and 5w-patent");
      board_.codes.push_back(*code);
    }
  }

  void read_link(const Table& table) {
    table.allow_only({"node", "link", "out", "in"});
    const Port port{static_cast<unsigned>(table.integer("node", 0, kMaxNodes - 1, 0)),
                    static_cast<unsigned>(table.integer("link", 0, kMaxSystemLinks - 1, 0))};
    const std::string name = fmt::format("link {} of node {}", port.link, port.node);
    const bool exists =
        port.node < system_.nodes.size() && port.link < system_.nodes[port.node].hardware.links;
    if (!exists || system_.far_end(port)) {
      if (is_inherited("link")) return;
      table.fail("link", exists ? name + " is already joined to a node on the chip"
                                : "there is no " + name + "; see the node's 'links'");
    }
    if (std::ranges::count(board_.links, port, &LinkPads::port) != 0) {
      table.fail("link", name + " is given twice");
    }
    // A wire with no cable must stay low.
    LinkPads link{port, pads(table, "out", name, Pull::kNone),
                  pads(table, "in", name, Pull::kDown)};
    const std::size_t wires = link.outputs.size();
    if (wires != link.inputs.size() || (wires != 2 && wires != 3 && wires != 5)) {
      table.fail("out", "a link has 2, 3 or 5 pins in 'out', and as many in 'in'");
    }
    board_.links.push_back(std::move(link));
  }

  void read_ports() {
    const Table table = owner("ports").table("ports");
    for (const std::string& key : table.keys()) {
      if (!lower_case(key).starts_with("core")) {
        read_port(table, key, 0);
        continue;
      }
      unsigned core = 0;
      while (core < cores_.size() && lower_case(key) != fmt::format("core{}", core)) ++core;
      if (core == cores_.size()) {
        if (is_inherited("ports")) continue;
        table.fail(key, fmt::format("there is no {}; the last is core{}", key, core - 1));
      }
      for (const std::string& name : table.table(key).keys()) {
        read_port(table.table(key), name, core);
      }
    }
  }

  void read_port(const Table& table, const std::string& name, unsigned core) {
    const CoreLocation& at = cores_[core];
    Signal signal;
    try {
      signal = parse_signal(name, system_.nodes[at.node].hardware);
    } catch (const support::Error& error) {
      if (is_inherited("ports")) return;
      table.fail(name, error.what());
    }
    const std::string use = cores_.size() == 1 ? fmt::format("port {}", name)
                                               : fmt::format("port {} of core {}", name, core);
    const std::vector<Pad> all = pads(table, name, use, std::nullopt, {"inverted", "output"});
    if (all.size() > signal.width) {
      table.fail(name, fmt::format("{} pins are too many for {}, which has {}", all.size(), name,
                                   signal.width));
    }
    for (unsigned bit = 0; bit < all.size(); ++bit) {
      const unsigned pin = signal.first_pin + bit;
      if (!placed_.emplace(core, pin).second) table.fail(name, use + " is given a pin twice");
      board_.ports.push_back({core, pin, all[bit]});
      if (all[bit].rests_high()) system_.pulled_up.push_back({at.node, at.core, pin});
    }
  }

  void read_devices() {
    for (unsigned index = 0; index < system_.devices.size(); ++index) {
      Device& device = system_.devices[index];
      if (device.kind != "verilog") continue;
      const Table table = device.settings.table("pins");
      for (const std::string& port : table.keys()) {
        const std::vector<Pad> all =
            pads(table, port, fmt::format("the signal '{}'", port), std::nullopt, {"inverted"});
        for (unsigned bit = 0; bit < all.size(); ++bit) {
          if (all[bit].rests_high()) device.pulled_up[port].push_back(bit);
        }
        board_.devices.push_back({index, port, all});
      }
    }
  }

  System& system_;
  std::vector<CoreLocation> cores_;
  std::vector<Table> tables_;  // this file's [board], then its base's, and so on
  Constraints constraints_;
  std::string constraints_name_;
  std::map<std::string, std::string> uses_;         // by site
  std::set<std::pair<unsigned, unsigned>> placed_;  // a core, and one of its pins
  Board board_;
};

// Gives a node the resistors and the logic that are on the board which it stands for.
void add_surroundings(System& system, unsigned node, const System& board) {
  for (PulledUpPin pin : board.pulled_up) {
    pin.node = node;
    system.pulled_up.push_back(pin);
  }
  for (Device device : board.devices) {
    device.node = node;
    if (device.kind == "verilog") system.devices.push_back(std::move(device));
  }
}

}  // namespace

std::vector<std::string> builtin_boards() {
  std::set<std::string> names;
  std::error_code none_installed;
  for (const auto& file : fs::directory_iterator(data_directory("boards"), none_installed)) {
    names.insert(file.path().stem());
  }
  return {names.begin(), names.end()};
}

std::optional<fs::path> builtin_board_file(std::string_view name) {
  const std::string lower = lower_case(std::string(name));
  if (std::ranges::count(builtin_boards(), lower) == 0) return std::nullopt;
  return data_directory("boards") / (lower + ".toml");
}

Table node_on_board(const Table& node) {
  Table merged = node;
  Table next = node;
  for (std::size_t depth = 0; next.has("board"); ++depth) {
    if (depth == kMostBases) node.fail("board", "the boards' nodes name each other in a circle");
    const Table root = root_of_board(next, "board");
    const std::vector<Table> nodes = root.tables("node");
    if (nodes.size() != 1 || root.has("grid")) {
      next.fail("board", "a node can stand only for a board that has one [[node]]");
    }
    next = nodes.front().over(root.table("defaults").table("node"));
    merged = merged.over(next.without({"program", "id", "routes"}));
  }
  return merged;
}

void read_board(Draft& draft) {
  if (draft.root.has("board")) {
    draft.system.board = std::make_shared<Board>(BoardReader(draft).read());
    return;
  }
  std::map<fs::path, System> boards;
  for (unsigned node = 0; node < draft.node_tables.size(); ++node) {
    if (!draft.node_tables[node].has("board")) continue;
    const fs::path file = board_file(draft.node_tables[node], "board");
    if (!boards.contains(file)) boards.emplace(file, load(file));
    add_surroundings(draft.system, node, boards.at(file));
  }
}

}  // namespace weft::system
