#include "tb/harness/rtl/verilated_node.hpp"

#include <dlfcn.h>

#include <algorithm>

#include "tools/support/error.hpp"

namespace weft::harness {
namespace {

// The library stays loaded: Verilator's runtime has thread-local objects to destroy.
const WeftNodeApi* open_library(const std::filesystem::path& library) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = handle != nullptr ? dlsym(handle, "weft_node_api") : nullptr;
  if (entry == nullptr) support::fail("{}; delete that file to have it built again", dlerror());
  return reinterpret_cast<decltype(&weft_node_api)>(entry)();
}

template <typename Element>
std::span<Element> find_signal(const std::vector<WeftSignal>& signals, std::string_view scope_start,
                               std::string_view name) {
  for (const WeftSignal& signal : signals) {
    const std::string_view scope = signal.scope;
    if (name != signal.name || !scope.starts_with(scope_start)) continue;
    if (scope.empty() != scope_start.empty()) continue;
    if (signal.bytes % sizeof(Element) != 0) {
      support::fail("the RTL's {} does not have the layout that this `weft` was built for", name);
    }
    return {static_cast<Element*>(signal.data), signal.bytes / sizeof(Element)};
  }
  support::fail("the Verilated node has no signal {} under \"{}\"", name, scope_start);
}

}  // namespace

VerilatedNode::VerilatedNode(const std::filesystem::path& library, const system::Hardware& hardware,
                             int power_up_seed)
    : api_(open_library(library)), handle_(api_->create(power_up_seed)) {
  const std::vector<WeftSignal> all = signals();
#define PORT(member, type, name) ports_.member = find_signal<type>(all, "", #name);
#include "tb/node/ports.def"
#undef PORT

  for (unsigned core = 0; core < hardware.cores(); ++core) {
    const std::string core_id = fmt::format("g_core[{}].u_complex.", core);
    const auto lane = [&](std::string_view name) {
      // Verilator 5.006 gives an array of single bits the size of one element.
      const std::span words(find_signal<uint8_t>(all, core_id + "u_core.u_ram", name).data(),
                            hardware.ram_bytes[core] / 4);
      std::ranges::fill(words, 0);  // as an FPGA's block RAM starts
      return words;
    };
    cores_.push_back(
        {{lane("even_low"), lane("even_high"), lane("odd_low"), lane("odd_high")},
         {lane("even_flag"), lane("odd_flag")},
         hardware.timers == 0
             ? std::span<uint64_t>()
             : find_signal<uint64_t>(all, core_id + "u_resources.gen_timers", "next_q")});
  }

  // Inputs power up at random too.
  for (const auto input : {ports_.link_in, ports_.parallel_in_valid, ports_.parallel_out_ready,
                           ports_.bus_ack, ports_.bus_error}) {
    std::ranges::fill(input, 0);
  }
  std::ranges::fill(ports_.pins_in, Pins{});
}

VerilatedNode::~VerilatedNode() { api_->destroy(handle_); }

std::vector<WeftSignal> VerilatedNode::signals() const {
  std::vector<WeftSignal> all;
  const auto collect = [](void* list, const WeftSignal* signal) {
    static_cast<std::vector<WeftSignal>*>(list)->push_back(*signal);
  };
  api_->list_signals(handle_, collect, &all);
  return all;
}

void VerilatedNode::strap(const system::Straps& straps) {
  ports_.strap_node_id[0] = straps.node_id;
  ports_.strap_directions[0] = straps.directions;
  ports_.strap_boot_link[0] = straps.boot_from_link;
  for (size_t link = 0; link < straps.links.size(); ++link) {
    ports_.strap_slink[link] = straps.links[link].slink;
    ports_.strap_xlink[link] = straps.links[link].xlink;
  }
}

void VerilatedNode::load(unsigned core, const toolchain::Image& image) {
  const AttachedCore& attached = cores_[core];
  write(core, WEFT_RAM_BASE, image.bytes);
  for (size_t halfword = 0; halfword < image.flags.size(); ++halfword) {
    attached.flag_lanes[halfword % 2][halfword / 2] = image.flags[halfword];
  }
}

bool VerilatedNode::write(unsigned core, uint32_t address, std::span<const uint8_t> bytes) {
  const auto& lanes = cores_[core].byte_lanes;
  size_t offset = address - WEFT_RAM_BASE;
  if (offset + bytes.size() > 4 * lanes[0].size()) return false;
  for (const uint8_t byte : bytes) {
    lanes[offset % 4][offset / 4] = byte;
    ++offset;
  }
  return true;
}

bool VerilatedNode::read(unsigned core, uint32_t address, std::span<uint8_t> bytes) const {
  const auto& lanes = cores_[core].byte_lanes;
  size_t offset = address - WEFT_RAM_BASE;
  if (offset + bytes.size() > 4 * lanes[0].size()) return false;
  for (uint8_t& byte : bytes) {
    byte = lanes[offset % 4][offset / 4];
    ++offset;
  }
  return true;
}

// The last quantum is simulated, so that all that derives from the time is fresh again.
void VerilatedNode::pass_idle_cycles(uint64_t cycles) {
  for (const AttachedCore& attached : cores_) {
    for (uint64_t& time : attached.next_time) time += (cycles - kSkipQuantum) / 2;
  }
  for (unsigned cycle = 0; cycle < kSkipQuantum; ++cycle) tick();
}

}  // namespace weft::harness
