#include "tb/harness/report/losses.hpp"

#include <fmt/format.h>

#include "tb/harness/report/inspect.hpp"
#include "tb/harness/report/runtime_view.hpp"
#include "tools/protocol/packet.hpp"

namespace weft::harness {
namespace {

std::optional<unsigned> core_with_id(const Simulation& simulation, uint16_t id) {
  const auto core = std::ranges::find(simulation.cores(), id, &system::CoreLocation::core_id);
  if (core == simulation.cores().end()) return std::nullopt;
  return core - simulation.cores().begin();
}

std::string destination_name(const Simulation& simulation, uint32_t id) {
  if (id == 0) return "an unknown destination";
  const auto address = protocol::Address::from_id(id);
  const std::optional<unsigned> core = core_with_id(simulation, address.core_id);
  const std::string owner = core ? fmt::format("core {}", *core)
                            : address.core_id == simulation.system().host_core_id
                                ? "the host"
                                : "no core of this system";
  const std::string part = address.channel.is_control ? "a control port"
                           : address.channel.value == WEFT_CHANNEL_MEMORY
                               ? "the memory server"
                               : fmt::format("channel end {}", address.channel.value);
  return fmt::format("{:#010x} ({} of {})", id, part, owner);
}

std::string describe_sender(const Simulation& simulation, std::string_view verb,
                            const PacketSender& sender) {
  return fmt::format("  {} {} from channel end {}\n    at {}\n",
                     thread_name(simulation, sender.core, sender.sending.thread), verb,
                     sender.sending.end, simulation.image(sender.core).describe(sender.sending.pc));
}

std::string describe_discard(const Simulation& simulation, const PacketLoss& loss) {
  const auto address = protocol::Address::from_id(loss.destination);
  const unsigned node = simulation.cores()[loss.found_at].node;
  const std::optional<unsigned> core = core_with_id(simulation, address.core_id);
  std::string cause = fmt::format("node {} has no route for it", node);
  const bool is_for_an_end =
      !address.channel.is_control && address.channel.value < WEFT_CHANNEL_MEMORY;
  if (loss.destination != 0 && is_for_an_end && core && simulation.cores()[*core].node == node) {
    cause =
        "that end is not allocated, or cannot be reached; allocate it, call weft_barrier(), "
        "and then send";
  } else if (address.core_id == simulation.system().host_core_id && node == 0) {
    cause = "the host takes only the runtime's messages";
  }
  return fmt::format(
      "weft: a packet for {} was discarded\n{}  {}\n  --allow-discards only counts such packets\n",
      destination_name(simulation, loss.destination),
      loss.sender ? describe_sender(simulation, "sent it", *loss.sender)
                  : "  no thread sent it: it is a reply from a server, a switch or the host\n",
      cause);
}

std::string describe_lost_packet(const Simulation& simulation, const PacketLoss& loss) {
  if (loss.kind == PacketLoss::Kind::kDiscarded) return describe_discard(simulation, loss);
  if (loss.kind == PacketLoss::Kind::kDamaged) {
    return fmt::format(
        "weft: link {} of node {} has lost or damaged a packet\n"
        "  it was reset or disabled while in use, or its ends differ in their code or speed\n"
        "  --allow-discards lets this pass\n",
        loss.link, simulation.cores()[loss.found_at].node);
  }
  const bool overtaken = loss.kind == PacketLoss::Kind::kOvertaken;
  return fmt::format(
      "weft: a packet for {} was {}\n{}{}  {}\n  --allow-reordering lets this pass\n",
      destination_name(simulation, loss.destination),
      overtaken ? "overtaken by a later one, on links side by side"
                : "paused to let a message to the host by, and another may cut in",
      describe_sender(simulation, "sent it", *loss.sender),
      describe_sender(simulation, "sent the other", *loss.other),
      overtaken ? "keep the route open, wait for a reply before the next packet, or use one link"
                : "end the packet before its core prints");
}

std::string describe_lost_text(const Simulation& simulation, unsigned core) {
  const RuntimeView runtime(simulation.engine(), core, simulation.image(core));
  std::string text = fmt::format("weft: text from core {} never reached the host\n", core);
  if (!simulation.system().faults.empty()) return text + "  a fault may have destroyed it\n";
  if (const std::string latest = runtime.latest_text(); !latest.empty()) {
    text += fmt::format("  the last that it tried to send is {:?}\n", latest);
  }
  return text +
         "  a link on its way is held by another core's stream, or by one that is not being read\n";
}

}  // namespace

std::string describe_losses(const Simulation& simulation) {
  const Ending& ending = *simulation.ending();
  std::string text =
      ending.lost_packet ? describe_lost_packet(simulation, *ending.lost_packet) : "";
  for (const unsigned core : ending.lost_text) text += describe_lost_text(simulation, core);
  return text;
}

}  // namespace weft::harness
