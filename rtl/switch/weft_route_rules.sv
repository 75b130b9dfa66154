// Where a packet may go: the rules of "Routing" in docs/fabric.md, as logic with no state.
module weft_route_rules
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
#(
  parameter  int unsigned SystemLinks   = 1,
  parameter  int unsigned Processors    = 1,
  parameter  int unsigned LinksPerCore  = 1,
  parameter  int unsigned ProcessorBits = 0,
  localparam int unsigned ControlPort   = SystemLinks + Processors * LinksPerCore
) (
  input  routed_packet_t        packet_i,
  input  logic                  replier_is_processor_i,  // These two count only for a reply.
  input  logic [3:0]            replier_i,
  input  node_routing_t         node_i,
  input  logic [Processors-1:0] processor_stopped_i,
  input  network_t              network_i[ControlPort],

  output logic [ControlPort:0]  eligible_o,  // A system link must also be enabled, and have
  output direction_t            direction_o  // this direction.
);
  localparam logic [15:0] ProcessorMask = 16'((1 << ProcessorBits) - 1);

  token_t      channel;
  logic [15:0] differs, processor;
  logic        is_sound, is_local, to_control, passes_stop, fits_header;

  assign channel    = packet_i.destination.channel;
  assign processor  = packet_i.destination.core_id & ProcessorMask;
  assign differs    = (packet_i.destination.core_id ^ node_i.node_id) & ~ProcessorMask;
  assign is_local   = differs == '0;
  assign to_control = channel.is_ctrl;
  assign is_sound   = !packet_i.is_bad && (!to_control || is_control_channel(channel));

  assign passes_stop = !node_i.stopped || to_control ||
                       packet_i.is_reply && !replier_is_processor_i;
  assign fits_header = !node_i.short_headers ||
                       packet_i.destination.core_id[15:3] == node_i.node_id[15:3] &&
                       (to_control || channel.value[7:5] == '0);

  for (genvar n = 0; n < SystemLinks; n++) begin : g_system_link
    assign eligible_o[n] = is_sound && !is_local && passes_stop && fits_header &&
                           network_i[n] == packet_i.network;
  end

  for (genvar n = SystemLinks; n < ControlPort; n++) begin : g_processor_link
    localparam int unsigned Processor = (n - SystemLinks) / LinksPerCore;

    logic is_own_reply;

    assign is_own_reply  = packet_i.is_reply && replier_is_processor_i &&
                           replier_i == 4'(Processor);
    assign eligible_o[n] = is_sound && is_local && !to_control && processor == 16'(Processor) &&
                           (is_own_reply || passes_stop && !processor_stopped_i[Processor]) &&
                           network_i[n] == packet_i.network;
  end

  assign eligible_o[ControlPort] = is_sound && is_local && to_control &&
                                   (channel.value == CtSsctrl || processor < 16'(Processors));

  // The entry for the highest bit that differs. Two choices among four are quicker than one among
  // sixteen. If none of the upper three bits is set, it takes the last entry.
  function automatic direction_t highest(logic [3:1] bits, direction_t [3:0] entries);
    logic [1:0] place = {bits[3] || bits[2], bits[3] || bits[1] && !bits[2]};
    return entries[place];
  endfunction

  direction_t [3:0] by_digit;

  for (genvar digit = 0; digit < 4; digit++) begin : g_digit
    assign by_digit[digit] = highest(differs[4*digit+1+:3], node_i.directions[16*digit+:16]);
  end

  assign direction_o =
      highest({differs[15:12] != '0, differs[11:8] != '0, differs[7:4] != '0}, by_digit);
endmodule
