#include "sim/fabric/node.hpp"

namespace weft::fabric {

Node::Node(const system::Node& description)
    : hardware_(description.hardware), switch_(description), links_(hardware_.links) {
  for (unsigned index = 0; index < links_.size(); ++index) {
    const system::Straps::Link& straps = description.straps.links[index];
    LinkEnd& end = links_[index];
    end.code_bits = straps.xlink & system::kXlinkCodeBits;
    end.protocol.set_compat(system::has_bit(straps.slink, WEFT_SLINK_COMPAT));
    if (system::has_bit(straps.xlink, WEFT_XLINK_ENABLE)) end.protocol.enable();
    if (system::has_bit(straps.xlink, WEFT_XLINK_HELLO)) end.protocol.request_hello();
  }
  cores_.reserve(hardware_.cores());
  for (unsigned processor = 0; processor < hardware_.cores(); ++processor) {
    cores_.emplace_back(description, processor);
  }
}

ControlAnswer Node::act(const ControlRequest& request) {
  const std::uint16_t old_id = switch_.settings().node_id;
  const std::uint16_t old_divider = switch_.settings().reference_divider;
  const ControlAnswer answer = serve(request, switch_, links_);
  switch_.begin_reply(request.network, request.processor);
  if (const std::uint16_t id = switch_.settings().node_id; id != old_id) {
    for (unsigned processor = 0; processor < cores(); ++processor) {
      core(processor).set_core_id(id | processor);
    }
  }
  if (const std::uint16_t divider = switch_.settings().reference_divider; divider != old_divider) {
    for (AttachedCore& attached : cores_) attached.core().set_reference_divider(divider);
  }
  if (const auto processor = request.processor) {
    core(*processor).set_stopped(switch_.settings().processor_stopped[*processor]);
  }
  return answer;
}

unsigned Node::uplinks(unsigned processor, protocol::Address destination, unsigned network) const {
  const system::Settings& settings = switch_.settings();
  const bool shut_out = destination.channel.is_control || settings.processor_stopped[processor];
  if (shut_out && !destination.is_control_port()) return 0;
  unsigned links = 0;
  for (unsigned link = 0; link < switch_.layout().links_per_core; ++link) {
    const unsigned port = switch_.layout().processor_link(processor, link);
    if (settings.ports[port].network() == network) links |= 1U << link;
  }
  return links;
}

}  // namespace weft::fabric
