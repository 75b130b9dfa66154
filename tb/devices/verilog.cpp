// The user's own Verilog, on the node's clock, joined to pins and to the Wishbone bus.
#include <dlfcn.h>

#include <algorithm>
#include <deque>

#include "tb/devices/device.hpp"
#include "tb/logic/logic_api.hpp"
#include "tb/verilated/elements.hpp"
#include "tb/verilated/library.hpp"
#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/verilog/user_logic.hpp"

namespace weft::devices {
namespace {

namespace fs = std::filesystem;

constexpr unsigned kLogicResetCycles = 4;

Pins::Words words_of(const std::bitset<system::kCorePins>& set) {
  Pins::Words words{};
  for (unsigned pin = 0; pin < set.size(); ++pin) Pins::set(words, {pin, 1}, set[pin] ? 1 : 0);
  return words;
}

// An input that nothing in the system drives stays where its board's resistors hold it, or at 0.
std::string free_nets(const verilog::Wrapper& wrapper, const system::Device& device) {
  std::string text;
  for (const verilog::Port& port : wrapper.free_ports) {
    const std::string net = verilog::free_net(port);
    std::string bits(port.width, '0');
    if (const auto pulled = device.pulled_up.find(port.name); pulled != device.pulled_up.end()) {
      for (const unsigned bit : pulled->second) {
        if (bit < port.width) bits[bit] = '1';
      }
    }
    text += fmt::format("  {};\n", verilog::wire(net, port.width));
    for (unsigned bit = 0; bit < port.width; ++bit) {
      const std::string one = port.width == 1 ? net : fmt::format("{}[{}]", net, bit);
      if (port.direction == verilog::Direction::kInput) {
        text += fmt::format("  assign {} = 1'b{};\n", one, bits[bit]);
      } else if (port.direction == verilog::Direction::kInout) {
        text += fmt::format("  {} ({});\n", bits[bit] == '1' ? "pullup" : "pulldown", one);
      }
    }
    if (port.direction == verilog::Direction::kInput &&
        !device.settings.table("pins").has(port.name)) {
      fmt::print(stderr, "weft: nothing is joined to the input '{}' of {}, so it is 0\n", port.name,
                 device.settings.text("top"));
    }
  }
  return text;
}

fs::path logic_library(const verilog::UserLogic& logic, const verilog::Module& wrapper) {
  const fs::path share = support::install_prefix() / "share/weft";
  verilated::Recipe recipe{"device", logic.code, verilog::verilator_command(logic), "-O1"};
  for (const char* name : {"node/node_api.hpp", "node/public_signals.hpp", "logic/logic_api.hpp"}) {
    recipe.files[name] = support::read_file(share / name);
  }
  recipe.files["node.mk"] = support::read_file(share / "node/node.mk");
  recipe.files["node.cpp"] = support::read_file(share / "logic/logic.cpp");
  recipe.files["weft_logic.v"] = wrapper.text();
  recipe.command.insert(
      recipe.command.end(),
      {"weft_logic.v", "--top-module", "weft_logic", "--assert", "--public-flat-rw", "-CFLAGS",
       "-DVL_USER_FINISH -DVL_USER_STOP -DVL_USER_FATAL -DVL_USER_WARN"});
  try {
    return verilated::library_for(recipe, logic.top);
  } catch (const support::Error& error) {
    logic.settings.fail("sources", verilog::with_original_names(error.what()));
  }
}

class VerilogDevice final : public BusDevice {
 public:
  explicit VerilogDevice(const Setup& setup) : BusDevice(setup, verilog::device_keys()) {
    const verilog::UserLogic logic(setup.description);
    verilog::Wrapper wrapper =
        verilog::wrap(logic, verilog::ports_of_top(logic), setup.bench.hardware, "weft_logic");
    wrapper.module.body.insert(0, free_nets(wrapper, setup.description));
    scope_ = logic.name;
    reads_ = words_of(wrapper.reads);
    drives_ = words_of(wrapper.drives);
    for (unsigned word = 0; word < kPinWords; ++word) {
      if ((setup.bench.driven_by_logic[word] & drives_[word]) != 0) {
        settings.fail("signals", "another device drives the same pin");
      }
      setup.bench.driven_by_logic[word] |= drives_[word];
    }
    open(logic_library(logic, wrapper.module));
    power_up(logic.directory);
  }

  bool is_on_bus() const override { return settings.has("wishbone"); }

  void clock_edge() override {
    replays_ = !ahead_.empty();
    if (replays_) {
      drive(ahead_.front());
      ahead_.pop_front();
    } else if (std::exchange(has_started_, true)) {
      evaluate(true);
      drive(outputs());
    }
  }

  void step() override {
    if (!replays_) {
      sense();
      evaluate(false);
      drive(outputs());
    } else if (!std::ranges::equal(levels(), ports_.levels_in)) {
      run_ahead({});
    }
  }

  WishboneReply step_wishbone(const WishboneRequest& request) override {
    if (request.strobe || ports_.strobe) {
      present(request);
      evaluate(false);
    }
    return {ports_.ack, ports_.error, ports_.data_out};
  }

  // The model wants its answer at once, so the logic is run ahead of the core. Its outputs are
  // played back while the thread pauses, and it gets one more cycle whenever an input changes.
  model::BusReply access(uint64_t /*cycle*/, const model::BusRequest& request) override {
    model::BusReply reply;
    for (uint32_t waited = 0; waited < kMastersPatience; ++waited) {
      run_ahead({true, true, request.write, request.address & ~3U, request.bytes, request.data});
      reply = {ports_.ack, ports_.data_out, 0};
      if (ports_.ack || ports_.error) break;
    }
    run_ahead({});
    reply.cycles = ahead_.size();
    return reply;
  }

  std::vector<TracedSignal> traced_signals() const override {
    struct Listing {
      const std::string& scope;
      std::vector<TracedSignal> signals;
    } listing{scope_, {}};
    const auto visit = [](void* context, const WeftSignal* signal) {
      auto& [scope, signals] = *static_cast<Listing*>(context);
      const std::string_view path = signal->scope;
      const std::string_view inside = path.substr(std::min(path.find('.'), path.size()));
      for (const verilated::Element& element : verilated::elements_of(*signal)) {
        signals.push_back({fmt::format("{}{}.{}", scope, inside, element.name), signal->width,
                           element.bytes.data()});
      }
    };
    api_->list_signals(logic_.get(), visit, &listing);
    return listing.signals;
  }

 private:
  // The library is never closed, since Verilator's runtime keeps state for each thread.
  void open(const fs::path& library) {
    void* const handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* const entry = handle != nullptr ? dlsym(handle, "weft_logic_api") : nullptr;
    if (entry == nullptr) support::fail("weft: {}", dlerror());
    api_ = reinterpret_cast<decltype(&weft_logic_api)>(entry)();
    logic_ = {api_->create(), api_->destroy};
  }

  // Initial blocks run in the first evaluation, and find their files from the working directory.
  void power_up(const fs::path& directory) {
    const fs::path before = fs::current_path();
    fs::current_path(directory);
    const char* const failure = api_->evaluate(logic_.get(), &ports_);
    fs::current_path(before);
    if (failure != nullptr) settings.fail("sources", verilog::with_original_names(failure));
    try {
      for (unsigned half = 0; half < 2 * kLogicResetCycles; ++half) evaluate(half % 2 == 0);
    } catch (const ProtocolError& error) {
      settings.fail("sources", error.what());
    }
    ports_.reset_n = true;
  }

  void evaluate(bool clock) {
    ports_.clock = clock;
    ports_.picoseconds = 1e3 * (now_ns() + (clock ? 0 : cycle_ns() / 2));
    if (const char* failure = api_->evaluate(logic_.get(), &ports_)) {
      fail("{}", verilog::with_original_names(failure));
    }
  }

  Pins::Words levels() const {
    Pins::Words words;
    for (unsigned word = 0; word < kPinWords; ++word) {
      words[word] = pins.level({32 * word, 32}) & reads_[word];
    }
    return words;
  }

  Pins::Words outputs() const { return std::to_array(ports_.levels_out); }
  void sense() { std::ranges::copy(levels(), ports_.levels_in); }

  void drive(const Pins::Words& words) {
    for (unsigned word = 0; word < kPinWords; ++word) {
      pins.in[word] = (pins.in[word] & ~drives_[word]) | (words[word] & drives_[word]);
    }
  }

  void present(const WishboneRequest& request) {
    ports_.strobe = request.strobe;
    ports_.write = request.write;
    ports_.select = request.select;
    ports_.address = request.address;
    ports_.data_in = request.data;
  }

  void run_ahead(const WishboneRequest& request) {
    evaluate(true);
    sense();
    present(request);
    evaluate(false);
    ahead_.push_back(outputs());
  }

  std::string scope_;
  Pins::Words reads_{};
  Pins::Words drives_{};
  const WeftLogicApi* api_ = nullptr;
  std::unique_ptr<void, void (*)(void*)> logic_{nullptr, nullptr};
  WeftLogicPorts ports_{};
  bool has_started_ = false;
  std::deque<Pins::Words> ahead_;  // its outputs in the cycles that the core has yet to reach
  bool replays_ = false;
};

}  // namespace

std::unique_ptr<Device> make_verilog(const Setup& setup) {
  return std::make_unique<VerilogDevice>(setup);
}

}  // namespace weft::devices
