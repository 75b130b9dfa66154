// Finds an output for each waiting input, one input a cycle, in four stages:
//
//   pick     the longest-waiting input that has not been tried since an output last became free
//   address  its header, as a full address
//   narrow   the direction, and the outputs of the right kind and network
//   claim    the lowest that is free
//
// An input that finds its candidates busy sleeps until the next output is freed.
module weft_switch_router
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
#(
  parameter  int unsigned SystemLinks   = 1,
  parameter  int unsigned Processors    = 1,
  parameter  int unsigned LinksPerCore  = 1,
  parameter  int unsigned ProcessorBits = 0,
  localparam int unsigned Ports         = SystemLinks + Processors * LinksPerCore + 1,
  localparam int unsigned PortWidth     = $clog2(Ports)
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,
  output logic                   idle_o,

  input  logic                   changing_i,  // the settings may change on this edge
  input  logic [15:0]            node_id_i,
  input  logic [63:0]            directions_i,
  input  logic                   short_headers_i,
  input  logic                   stopped_i,
  input  logic [Processors-1:0]  processor_stopped_i,
  input  network_t               network_i[Ports-1],
  input  link_routing_t          link_i[SystemLinks],
  input  logic [SystemLinks-1:0] link_enabled_i,

  input  logic [Ports-1:0]       waiting_i,
  input  header_in_t             header_i[Ports],
  input  logic [Ports-1:0]       free_i,

  // To the outputs, in the claim stage.
  output logic                   offer_o,
  output logic [Ports-1:0]       claim_o,
  output logic [PortWidth-1:0]   source_o,
  output header_out_t            link_header_o,  // for a system link that is not static
  output token_t                 channel_o,      // the whole header on a processor link

  // To the inputs, a cycle later.
  output logic [Ports-1:0]       routed_o,
  output logic                   unroutable_o,
  output logic [PortWidth-1:0]   target_o,

  // Whether the last route to the control port was for a processor switch, and which.
  output logic                   to_processor_o,
  output logic [3:0]             processor_o
);
  localparam int unsigned ControlPort   = Ports - 1;
  localparam logic [15:0] ProcessorMask = 16'((1 << ProcessorBits) - 1);

  typedef logic [Ports-1:0] ports_t;
  typedef logic [PortWidth-1:0] port_t;

  typedef struct packed {
    logic        bad;
    logic        is_reply;
    network_t    network;
    logic [15:0] core_id;
    token_t      channel;
  } packet_t;

  typedef struct packed {
    logic       is_processor;
    logic [3:0] processor;
    network_t   network;
  } addressee_t;

  addressee_t addressee_q;  // of the request that the control port is serving

  assign to_processor_o = addressee_q.is_processor;
  assign processor_o    = addressee_q.processor;

  function automatic port_t number_of(ports_t one);
    number_of = '0;
    for (int unsigned n = 0; n < Ports; n++) if (one[n]) number_of |= port_t'(n);
  endfunction

  function automatic ports_t lowest(ports_t ports);
    logic passed = 1'b0;
    for (int unsigned n = 0; n < Ports; n++) begin
      lowest[n] = ports[n] && !passed;
      passed |= ports[n];
    end
  endfunction

  function automatic packet_t packet_at(port_t port);
    header_in_t header = header_i[port];
    packet_t    packet;
    packet.bad      = header.form == HeaderBad;
    packet.is_reply = port == port_t'(ControlPort);
    packet.network  = addressee_q.network;
    packet.core_id     = header.core_id;
    packet.channel  = header.channel;
    for (int unsigned n = 0; n < ControlPort; n++) begin
      if (port == port_t'(n)) packet.network = network_i[n];
    end
    if (header.form == HeaderShort) begin
      packet.core_id = {node_id_i[15:3], header.core_id[7:5]};
      if (!header.channel.is_ctrl) begin
        packet.core_id[2:0]          = header.channel.value[7:5];
        packet.channel.value[7:5] = '0;
      end
    end
    for (int unsigned n = 0; n < SystemLinks; n++) begin
      if (header.form == HeaderAbsent && port == port_t'(n)) begin
        packet.bad     = link_i[n].static_processor >= 8'(Processors);
        packet.core_id    = node_id_i | 16'(link_i[n].static_processor) & ProcessorMask;
        packet.channel = data_token(link_i[n].static_channel);
      end
    end
    return packet;
  endfunction

  // The entry for the highest bit that differs, as a tree rather than a chain.
  function automatic direction_t direction_of(logic [15:0] differs);
    logic [3:0] by_nibble;
    logic [3:0] nibble;
    logic [15:0] entries;
    direction_t best[4];
    for (int unsigned n = 0; n < 4; n++) begin
      nibble       = differs[4*n+:4];
      entries      = directions_i[16*n+:16];
      by_nibble[n] = nibble != '0;
      best[n]      = nibble[3:2] != '0 ? (nibble[3] ? entries[15:12] : entries[11:8])
                                       : (nibble[1] ? entries[7:4] : entries[3:0]);
    end
    return by_nibble[3:2] != '0 ? (by_nibble[3] ? best[3] : best[2])
                                : (by_nibble[1:0] > 2'd1 ? best[1] : best[0]);
  endfunction

  // Every rule but a link's direction and whether it is enabled.
  function automatic ports_t eligible_for(packet_t packet, logic [15:0] differs);
    logic [15:0] processor  = packet.core_id & ProcessorMask;
    logic        is_local   = (differs & ~ProcessorMask) == '0;
    logic        to_control = packet.channel.is_ctrl;
    logic        from_system_switch = packet.is_reply && !addressee_q.is_processor;
    logic        let_through = !stopped_i || to_control || from_system_switch;
    logic        fits_header = !short_headers_i ||
                               differs[15:3] == '0 && (to_control || packet.channel.value < 8'd32);
    ports_t      eligible;

    for (int unsigned n = 0; n < SystemLinks; n++) begin
      eligible[n] = !is_local && let_through && fits_header;
    end
    for (int unsigned p = 0; p < Processors; p++) begin
      logic own_reply = packet.is_reply && addressee_q.is_processor &&
                        addressee_q.processor == 4'(p);
      eligible[SystemLinks+p*LinksPerCore+:LinksPerCore] = {LinksPerCore{
          is_local && !to_control && processor == 16'(p) &&
          (own_reply || let_through && !processor_stopped_i[p])}};
    end
    for (int unsigned n = 0; n < ControlPort; n++) eligible[n] &= network_i[n] == packet.network;
    eligible[ControlPort] = is_local && to_control &&
                            (packet.channel.value == CtSsctrl || processor < 16'(Processors));
    return packet.bad || to_control && !is_control_channel(packet.channel) ? '0 : eligible;
  endfunction

  function automatic header_out_t header_for(logic [15:0] core_id, token_t channel);
    header_out_t header = '{2'd3, data_token(core_id[15:8]), core_id[7:0], channel};
    if (short_headers_i) begin
      header.length = channel.is_ctrl ? 2'd2 : 2'd1;
      header.first  = channel;
      header.last   = data_token({core_id[2:0], 5'b0});
      if (!channel.is_ctrl) header.first.value[7:5] = core_id[2:0];
    end
    return header;
  endfunction

  // Each stage holds its input as one bit of a set, and the outputs that were free when it was
  // picked. It may claim only those, or it could overtake an input that had been tried too early.
  ports_t      address_input_q, narrow_input_q, claim_input_q, done_input_q;
  ports_t      pick_free_q, address_free_q, narrow_free_q, claim_free_q;
  port_t       address_port_q, narrow_port_q;
  packet_t     packet_q;
  direction_t  direction_q;
  ports_t      eligible_q;
  addressee_t  claim_addressee_q;

  ports_t tried_q, untried, in_flight, oldest, candidates;
  logic [SystemLinks-1:0] was_enabled_q;
  logic   retry;

  assign untried   = waiting_i & ~tried_q;
  assign in_flight = address_input_q | narrow_input_q | claim_input_q | done_input_q;
  assign retry     = (free_i & ~pick_free_q) != '0 || link_enabled_i != was_enabled_q;
  assign idle_o    = (untried | in_flight) == '0 && !retry;

  weft_age_arbiter #(.Count(Ports)) u_arbiter (
    .clk_i,
    .rst_ni,
    .request_i  (waiting_i),
    .candidate_i(untried),
    .grant_o    (oldest)
  );

  always_comb begin
    candidates = eligible_q;
    claim_o    = '0;
    if (offer_o) begin
      for (int unsigned n = 0; n < SystemLinks; n++) begin
        candidates[n] &= link_enabled_i[n] && link_i[n].direction == direction_q;
      end
      if (!changing_i) claim_o = lowest(candidates & claim_free_q & free_i);
    end
  end

  always_ff @(posedge clk_i) begin
    automatic ports_t pick = oldest & ~in_flight;

    pick_free_q     <= free_i;
    was_enabled_q   <= link_enabled_i;
    tried_q         <= retry ? '0 : (tried_q | pick) & waiting_i;
    address_input_q <= pick;
    narrow_input_q  <= address_input_q;
    claim_input_q   <= narrow_input_q;
    done_input_q    <= claim_input_q;
    offer_o         <= narrow_input_q != '0;
    routed_o        <= '0;

    if (waiting_i != '0) begin
      automatic logic [15:0] differs = packet_q.core_id ^ node_id_i;

      address_port_q <= number_of(oldest);
      address_free_q <= pick_free_q;

      narrow_port_q <= address_port_q;
      narrow_free_q <= address_free_q;
      packet_q      <= packet_at(address_port_q);

      source_o      <= narrow_port_q;
      claim_free_q  <= narrow_free_q;
      direction_q   <= direction_of(differs & ~ProcessorMask);
      eligible_q    <= eligible_for(packet_q, differs);
      link_header_o <= header_for(packet_q.core_id, packet_q.channel);
      channel_o     <= packet_q.channel;

      claim_addressee_q <= '{packet_q.channel.value == CtPsctrl, 4'(packet_q.core_id & ProcessorMask),
                             packet_q.network};

      if (candidates == '0 || (candidates & claim_free_q & free_i) != '0) routed_o <= claim_input_q;
      unroutable_o <= candidates == '0;
      target_o     <= number_of(claim_o);
      if (free_i[ControlPort]) addressee_q <= claim_addressee_q;
    end

    if (!rst_ni || changing_i) begin
      tried_q         <= '0;
      address_input_q <= '0;
      narrow_input_q  <= '0;
      claim_input_q   <= '0;
      done_input_q    <= '0;
      offer_o         <= 1'b0;
      routed_o        <= '0;
    end
  end
endmodule
