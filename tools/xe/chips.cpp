#include "tools/xe/chips.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <pugixml.hpp>
#include <set>

#include "tools/support/error.hpp"
#include "tools/system/routes.hpp"

namespace weft::xe {
namespace {

// JTAG identifiers.
constexpr unsigned kXs1G = 0x2731;
constexpr unsigned kXs1L = 0x2633;
constexpr unsigned kXs2 = 0x5633;
constexpr unsigned kXs3 = 0x6633;

constexpr double kUsualProcessorMhz = 400;
constexpr double kUsualReferenceMhz = 100;
constexpr double kFastestProcessorMhz = 1000;
constexpr system::Picoseconds kCableDelay = 2000;

void require_xs1(const pugi::xml_node& chip) {
  if (std::string_view(chip.name()) != "Node") {
    support::fail("it needs a <{}>, such as a USB or analogue node, which Weft does not have",
                  chip.name());
  }
  const unsigned id = chip.attribute("jtagId").as_uint();
  if (id == kXs2 || id == kXs3) {
    support::fail("it is for {}, and Weft runs only XS1 programs", id == kXs2 ? "XS2" : "XS3");
  }
  if (id != kXs1G && id != kXs1L) {
    support::fail("it is for a chip with the JTAG identifier {:#x}, which is no XS1-G or XS1-L",
                  id);
  }
}

system::Hardware read_hardware(const pugi::xml_node& chip) {
  system::Hardware hardware;
  const auto read_count = [&](const char* name, unsigned& count) {
    const unsigned given = chip.child("Processor").attribute(name).as_uint(count);
    if (given == 0 || given > count) support::fail("{} is {}, but XS1 has {}", name, given, count);
    count = given;
  };
  read_count("numThreads", hardware.threads);
  read_count("numChanEnds", hardware.chanends);
  read_count("numTimers", hardware.timers);
  read_count("numSyncs", hardware.synchronisers);
  read_count("numLocks", hardware.locks);
  read_count("numClkBlks", hardware.clock_blocks);

  hardware.ram_bytes.clear();
  for (const pugi::xml_node& processor : chip.children("Processor")) {
    const pugi::xml_node ram = processor.child("MemoryController").child("Ram");
    const unsigned base = ram.attribute("base").as_uint(WEFT_RAM_BASE);
    const unsigned size = ram.attribute("size").as_uint(WEFT_MAX_RAM_BYTES);
    if (base != WEFT_RAM_BASE || size > WEFT_MAX_RAM_BYTES || size < 4096 ||
        !std::has_single_bit(size)) {
      support::fail("it needs {} bytes of RAM at {:#x}, but XS1 has {} at {:#x}", size, base,
                    WEFT_MAX_RAM_BYTES, WEFT_RAM_BASE);
    }
    hardware.ram_bytes.push_back(size);
  }
  if (hardware.cores() == 0 || hardware.cores() > system::kMaxCores) {
    support::fail("a node has {} cores, but XS1 has 1 to {}", hardware.cores(), system::kMaxCores);
  }
  return hardware;
}

// An XS1 thread runs at most once in 4 cycles, and a timed thread of Weft once in 7. So the core
// gets twice the chip's clock, which also gives the divider the value that it has on the chip.
void add_node(Chips& chips, const pugi::xml_node& chip) {
  const double processor_mhz = chip.attribute("processorMhz").as_double(kUsualProcessorMhz);
  const double reference_mhz = chip.attribute("referenceMhz").as_double(kUsualReferenceMhz);
  if (!(reference_mhz >= 1 && reference_mhz <= processor_mhz &&
        processor_mhz <= kFastestProcessorMhz)) {
    support::fail("no XS1 has a clock of {} MHz and a reference clock of {} MHz", processor_mhz,
                  reference_mhz);
  }
  const auto ratio = static_cast<unsigned>(std::ceil(processor_mhz / reference_mhz));
  chips.reference_dividers.push_back(ratio - 1);

  system::Node node;
  node.hardware = read_hardware(chip);
  node.period = std::llround(1e6 / (2 * ratio * reference_mhz));
  node.straps.node_id = chip.attribute("number").as_uint();
  chips.system.nodes.push_back(std::move(node));
}

// `text` is a node's number, a comma and a link's number.
system::Port read_link_end(system::System& system, const char* text) {
  unsigned id = 0;
  unsigned link = 0;
  const bool parses = std::sscanf(text, "%u,%u", &id, &link) == 2;
  const auto node = std::ranges::find(system.nodes, id,
                                      [](const system::Node& each) { return each.straps.node_id; });
  if (!parses || node == system.nodes.end() || link + 1 >= system::kMaxSystemLinks) {
    support::fail("a cable ends at \"{}\", which is no link of any node", text);
  }
  node->hardware.links = std::max(node->hardware.links, link + 1);
  const system::Port port{static_cast<unsigned>(node - system.nodes.begin()), link};
  if (system.far_end(port)) support::fail("two cables end at \"{}\"", text);
  return port;
}

}  // namespace

Chips read_chips(std::string_view xml) {
  pugi::xml_document document;
  if (const auto parsed = document.load_buffer(xml.data(), xml.size()); !parsed) {
    support::fail("the file is damaged: its system's XML has this fault: {}", parsed.description());
  }
  const pugi::xml_node root = document.document_element().child("System");
  const pugi::xml_node nodes = root.child("Nodes");
  const auto all = nodes.children();
  std::for_each(all.begin(), all.end(), require_xs1);

  Chips chips;
  std::set<unsigned> chained;
  for (const pugi::xml_node& place : root.child("JtagChain").children("Node")) {
    const unsigned id = place.attribute("id").as_uint();
    const pugi::xml_node chip = nodes.find_child(
        [&](const pugi::xml_node& each) { return each.attribute("number").as_uint() == id; });
    if (!chip || id > UINT16_MAX || !chained.insert(id).second) {
      support::fail("the file is damaged: its JTAG chain has a wrong node {}", id);
    }
    if (chained.size() > system::kMaxNodes)
      support::fail("it has over {} nodes", system::kMaxNodes);
    add_node(chips, chip);
  }
  if (chained.empty() || std::ssize(chained) != std::distance(all.begin(), all.end())) {
    support::fail("the file is damaged: its JTAG chain does not list its nodes");
  }

  // No packet is for the host, but reports must not take a node for it.
  const auto host_id =
      system::find_host_id({chained.begin(), chained.end()}, std::bit_width(system::kMaxCores - 1));
  chips.system.host_core_id = host_id.value_or(UINT16_MAX);

  for (const pugi::xml_node& cable : root.child("Connections").children("SLink")) {
    if (nodes.find_child(
            [](const auto& each) { return each.attribute("jtagId").as_uint() == kXs1G; })) {
      support::fail("it links XS1-G chips, whose switch has other registers than Weft's");
    }
    // The cable has all five wires, and the program chooses how many to use.
    chips.system.links.push_back(
        {.ends = {read_link_end(chips.system, cable.attribute("end1").value()),
                  read_link_end(chips.system, cable.attribute("end2").value())},
         .code = link::Code::kFiveWire,
         .delay = kCableDelay});
  }
  for (system::Node& node : chips.system.nodes)
    node.straps.links.resize(node.hardware.system_links());
  return chips;
}

}  // namespace weft::xe
