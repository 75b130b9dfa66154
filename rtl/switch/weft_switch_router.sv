// Finds an output for each waiting input. An attempt serves one input, in four cycles:
//
//   pick     the input that has waited longest, of those that are not asleep
//   address  its header, as a full destination
//   narrow   the outputs that the rules allow, and those that may hold an earlier packet
//   claim    the lowest that is free, and overtakes nothing
//
// An input whose attempt fails sleeps until an output or a setting changes. All sleepers then wake,
// and the attempt under way is abandoned, so that a younger input never gets ahead of an older.
//
// A packet lingers on an output when it has left the switch, but may still be in the buffer beyond.
// An output stops holding a packet only when its route ends or that lingering does, so those are
// the changes that the sleepers need.
module weft_switch_router
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
#(
  parameter  int unsigned SystemLinks   = 1,
  parameter  int unsigned Processors    = 1,
  parameter  int unsigned LinksPerCore  = 1,
  parameter  int unsigned ProcessorBits = 0,
  localparam int unsigned ControlPort   = SystemLinks + Processors * LinksPerCore,
  localparam int unsigned Ports         = ControlPort + 1,
  localparam type         port_set_t    = logic [Ports-1:0],
  localparam type         port_index_t  = logic [$clog2(Ports)-1:0]
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,
  output logic                   idle_o,

  input  logic                   changing_i,  // the settings may change on this edge
  input  node_routing_t          node_i,
  input  logic [Processors-1:0]  processor_stopped_i,
  input  network_t               network_i[ControlPort],
  input  link_routing_t          link_i[SystemLinks],
  input  logic [SystemLinks-1:0] link_enabled_i,

  input  port_set_t              waiting_i,
  input  header_in_t [Ports-1:0] header_i,
  input  port_set_t              free_i,
  input  port_set_t              holds_i,     // may hold a packet for destination_o
  input  port_set_t              lingers_i,   // a packet lingers on the output

  // These two hold from the narrow cycle until the cycle after the claim.
  output port_index_t            source_o,
  output destination_t           destination_o,

  output logic                   offer_o,     // the claim cycle
  output port_set_t              claim_o,

  // In the cycle after that.
  output port_set_t              routed_o,    // the input
  output port_set_t              claimed_o,   // its output, or none if it is unroutable
  output logic                   had_choice_o,  // more than one system link was a candidate

  // Whether the request that the control port is serving is for a processor switch, and which.
  output logic                   to_processor_o,
  output logic [3:0]             processor_o
);
  localparam logic [15:0] ProcessorMask = 16'((1 << ProcessorBits) - 1);

  logic addresses_q, narrows_q, claims_q;  // the cycle of the attempt
  logic is_busy, abandons;

  // Pick.
  port_set_t   asleep_q, awake, oldest, picked_q;
  port_index_t oldest_number, source_q;
  logic        routed_q;

  assign is_busy  = addresses_q || narrows_q || claims_q;
  assign routed_o = routed_q ? picked_q : '0;
  assign awake    = waiting_i & ~asleep_q & ~routed_o;
  assign source_o = source_q;

  weft_age_arbiter #(.Count(Ports)) u_arbiter (
    .clk_i,
    .rst_ni,
    .request_i  (waiting_i),
    .candidate_i(awake),
    .grant_o    (oldest),
    .index_o    (oldest_number)
  );

  always_ff @(posedge clk_i) begin
    if (!is_busy) begin
      picked_q <= oldest;
      source_q <= oldest_number;
    end
    addresses_q <= rst_ni && !abandons && !is_busy && awake != '0;
    narrows_q   <= rst_ni && !abandons && addresses_q;
    claims_q    <= rst_ni && !abandons && narrows_q;
  end

  // Address.
  typedef struct packed {
    header_in_t header;
    network_t   network;
    logic [7:0] static_processor;  // These two are a system link's.
    logic [7:0] static_channel;
  } origin_t;

  origin_t [Ports-1:0] origins;
  origin_t             origin;
  header_in_t          header;
  routed_packet_t      packet_d, packet_q;
  addressee_t          addressee_q;

  always_comb begin
    origins = '0;
    for (int unsigned n = 0; n < Ports; n++) origins[n].header = header_i[n];
    for (int unsigned n = 0; n < ControlPort; n++) origins[n].network = network_i[n];
    for (int unsigned n = 0; n < SystemLinks; n++) begin
      origins[n].static_processor = link_i[n].static_processor;
      origins[n].static_channel   = link_i[n].static_channel;
    end
    origins[ControlPort].network = addressee_q.network;
  end

  weft_staged_mux #(.Count(Ports), .Width($bits(origin_t))) u_origin (
    .clk_i,
    .chosen_i(oldest),
    .values_i(origins),
    .value_o (origin)
  );

  assign header         = origin.header;
  assign destination_o  = packet_q.destination;
  assign to_processor_o = addressee_q.is_processor;
  assign processor_o    = addressee_q.processor;

  always_comb begin
    packet_d = '{
      is_bad:      header.form == HeaderBad,
      is_reply:    picked_q[ControlPort],
      network:     origin.network,
      destination: header.fields
    };
    // A short header is one byte: the low 3 bits of the core ID, above 5 bits of channel. The rest
    // of the ID is this node's. For a control port that byte follows the control token, so the
    // input has put it in core_id, and otherwise in channel.
    if (header.form inside {HeaderShort, HeaderAbsent}) begin
      packet_d.destination.core_id = node_i.node_id;
    end
    if (header.form == HeaderShort && header.fields.channel.is_ctrl) begin
      packet_d.destination.core_id[2:0] = header.fields.core_id[7:5];
    end else if (header.form == HeaderShort) begin
      packet_d.destination.core_id[2:0]       = header.fields.channel.value[7:5];
      packet_d.destination.channel.value[7:5] = '0;
    end
    // A static link has no headers: its settings name a core of this node, and a channel.
    if (header.form == HeaderAbsent) begin
      packet_d.is_bad               = origin.static_processor >= 8'(Processors);
      packet_d.destination.core_id |= 16'(origin.static_processor) & ProcessorMask;
      packet_d.destination.channel  = data_token(origin.static_channel);
    end
  end

  always_ff @(posedge clk_i) if (addresses_q) packet_q <= packet_d;

  // Narrow.
  port_set_t  eligible_d, eligible_q, holds_q;
  direction_t direction_d, direction_q;

  weft_route_rules #(
    .SystemLinks  (SystemLinks),
    .Processors   (Processors),
    .LinksPerCore (LinksPerCore),
    .ProcessorBits(ProcessorBits)
  ) u_rules (
    .packet_i              (packet_q),
    .replier_is_processor_i(addressee_q.is_processor),
    .replier_i             (addressee_q.processor),
    .node_i,
    .processor_stopped_i,
    .network_i,
    .eligible_o            (eligible_d),
    .direction_o           (direction_d)
  );

  always_ff @(posedge clk_i) begin
    eligible_q  <= eligible_d;
    direction_q <= direction_d;
    holds_q     <= holds_i;
  end

  // Claim. An output must have been free for a cycle, so that the sleepers know of it.
  port_set_t              candidates, usable, choice, was_free_q, claimed_q;
  logic [SystemLinks-1:0] was_enabled_q;
  logic                   succeeds, had_choice_q;

  // The system links, or the links of one processor, or the control port. A packet's candidates
  // are all of one such kind.
  function automatic port_set_t same_kind_as(int unsigned port);
    if (port < SystemLinks) return ~({Ports{1'b1}} << SystemLinks);
    if (port == ControlPort) return port_set_t'(1) << ControlPort;
    return ~({Ports{1'b1}} << LinksPerCore) << (port - (port - SystemLinks) % LinksPerCore);
  endfunction

  for (genvar n = 0; n < Ports; n++) begin : g_output
    localparam port_set_t Rivals      = same_kind_as(n) & ~(port_set_t'(1) << n);
    localparam port_set_t LowerRivals = Rivals & ~({Ports{1'b1}} << n);

    if (n < SystemLinks) begin : g_system_link
      assign candidates[n] = eligible_q[n] && was_enabled_q[n] &&
                             link_i[n].direction == direction_q;
    end else begin : g_inner
      assign candidates[n] = eligible_q[n];
    end

    assign usable[n] = candidates[n] && was_free_q[n] && free_i[n] &&
                       (candidates & holds_q & Rivals) == '0;
    assign choice[n] = usable[n] && (usable & LowerRivals) == '0;
  end

  // An attempt that finds no candidate succeeds too: the packet is unroutable, and is discarded.
  assign succeeds     = candidates == '0 || usable != '0;
  assign offer_o      = claims_q;
  assign claim_o      = claims_q && !abandons ? choice : '0;
  assign claimed_o    = claimed_q;
  assign had_choice_o = had_choice_q;

  always_ff @(posedge clk_i) begin
    routed_q     <= rst_ni && claims_q && !abandons && succeeds;
    claimed_q    <= claim_o;
    had_choice_q <= (candidates & ~choice & same_kind_as(0)) != '0;
    // The control port needs to know which switch its request is for, and its reply takes the same
    // network. Every attempt writes this while the port is free, so the one that claims the port is
    // the last to write, and the enable need not wait for the choice.
    if (claims_q && free_i[ControlPort]) begin
      addressee_q <= '{
        is_processor: packet_q.destination.channel.value == CtPsctrl,
        processor:    4'(packet_q.destination.core_id & ProcessorMask),
        network:      packet_q.network
      };
    end
  end

  // Sleep. The claim sees the outputs as they were a cycle before, and changed_q is as late.
  port_set_t lingered_q;
  logic      changes, changed_q;

  assign changes  = (free_i & ~was_free_q | lingered_q & ~lingers_i) != '0 ||
                    link_enabled_i != was_enabled_q;
  assign abandons = changing_i || changed_q && asleep_q != '0;
  assign idle_o   = !is_busy && !routed_q && awake == '0 && !changes && !changed_q;

  always_ff @(posedge clk_i) begin
    was_free_q    <= free_i;
    lingered_q    <= lingers_i;
    was_enabled_q <= link_enabled_i;
    changed_q     <= changes;
    if (!rst_ni || changing_i || changed_q) asleep_q <= '0;
    else if (claims_q && !succeeds) asleep_q <= asleep_q | picked_q;
  end

  OneAttempt: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones({addresses_q, narrows_q, claims_q, routed_q}) <= 1);
  AttemptIsForAWaitingInput: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (is_busy || routed_q) -> (picked_q == port_set_t'(1) << source_q && waiting_i[source_q]));
  OnlyWaitingInputsSleep: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (asleep_q & ~waiting_i) == '0 && ((is_busy || routed_q) -> (asleep_q & picked_q) == '0));
  ClaimsOneOutput: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones(claim_o) <= 1);
  RestsWhileIdle: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $past(rst_ni && idle_o) -> {addresses_q, narrows_q, claims_q, routed_q, changed_q}
                                 == $past({addresses_q, narrows_q, claims_q, routed_q, changed_q}));
  NoClaimGetsAheadOfAnOlderInput: assert property (@(posedge clk_i) disable iff (!rst_ni)
      claim_o != '0 -> oldest == picked_q);
  ChoiceNeedsTwoCandidates: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (claimed_o != '0 && had_choice_o) -> $countones($past(candidates)) > 1);
endmodule
