// The system switch: a wormhole crossbar between system links, processor links and a control port.
//
//   in --> inputs --------> crossbar --------> outputs --> out
//            | headers                          ^   |
//            +-----------> router --------------+   +--> order
//                           ^  ^-------------------------+
//     control port <--> registers
//
// Ports:    system links first (NRZ, then parallel), then each processor's links in turn. A packet
//           enters from a processor with a 3-token header, and leaves for one with the last alone.
// Contract: a token moves on an edge where valid and ready are both high. An output holds still
//           while stalled, except that one to a disabled NRZ link may take back an unsent header.
//           A processor with several links raises ready after a closer once it has passed that on,
//           and does not wait for valid.
// Latency:  7 cycles from the first header token in to the first out, and then 1 cycle. An output
//           at full rate passes a token in every cycle, and any other one in 3.
// Paths:    in_ready_o is logic on registers; the token outputs are registers.
module weft_switch
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
  import weft_fabric_trace_pkg::*;
#(
  parameter  int unsigned SystemLinks    = 3,
  parameter  int unsigned NrzLinks       = 2,  // how many of them hold their own XLINK
  parameter  int unsigned Processors     = 1,
  parameter  int unsigned LinksPerCore   = 4,
  parameter  int unsigned ProcessorBits  = $clog2(Processors),
  parameter  bit          FastProcessors = 1'b1,  // they can take a token in every cycle
  parameter  bit          GateClock      = 1'b0,
  localparam int unsigned OuterPorts     = SystemLinks + Processors * LinksPerCore
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  output logic                    idle_o,  // no token is waiting at any port

  // Register values taken during reset.
  input  logic [15:0]             strap_node_id_i,
  input  logic [63:0]             strap_dir_i,
  input  logic [15:0]             strap_slink_i[SystemLinks],
  input  logic [SystemLinks-1:0]  strap_enable_i,  // of parallel links

  input  logic [OuterPorts-1:0]   in_valid_i,
  output logic [OuterPorts-1:0]   in_ready_o,
  input  token_t [OuterPorts-1:0] in_token_i,
  output logic [OuterPorts-1:0]   out_valid_o,
  input  logic [OuterPorts-1:0]   out_ready_i,
  output token_t                  out_token_o[OuterPorts],

  // To and from the NRZ links. The inputs are 0 for the others.
  output logic [SystemLinks-1:0]  xlink_write_o,
  output logic [31:0]             xlink_value_o,
  output logic [SystemLinks-1:0]  compat_o,
  output logic [SystemLinks-1:0]  side_by_side_o,  // its latest packet had another candidate
  input  logic [31:0]             xlink_i[SystemLinks],
  input  logic [SystemLinks-1:0]  link_enabled_i,
  input  logic [SystemLinks-1:0]  link_recovering_i,
  input  logic [SystemLinks-1:0]  link_backlog_i,  // such a packet may be in the far end's buffer

  // To the processor switches.
  output logic [15:0]             node_id_o,
  output logic [15:0]             reference_divider_o,
  output logic [Processors-1:0]   processor_stopped_o,
  output network_t                network_o[OuterPorts],

  output switch_trace_t           trace_o,
  output port_trace_t             port_trace_o[OuterPorts+1]
);
  if (SystemLinks < 1 || SystemLinks > 16 || NrzLinks > SystemLinks) begin : g_system_links
    $error("a switch has %0d system links, but must have 1 to 16, NRZ links included", SystemLinks);
  end
  if (Processors < 1 || Processors > 16) begin : g_processors
    $error("a switch has %0d processors or endpoints, but must have 1 to 16", Processors);
  end
  if (LinksPerCore < 1 || LinksPerCore > ProcessorLinks) begin : g_links_per_core
    $error("LinksPerCore is %0d, but must be 1 to 4", LinksPerCore);
  end
  if (ProcessorBits < $clog2(Processors) || ProcessorBits > 8) begin : g_processor_bits
    $error("ProcessorBits is %0d, but must be enough to number the cores, and at most 8",
           ProcessorBits);
  end

  localparam int unsigned Ports       = OuterPorts + 1;
  localparam int unsigned ControlPort = OuterPorts;

  typedef logic [Ports-1:0] port_set_t;
  typedef logic [$clog2(Ports)-1:0] port_index_t;

  // An output runs at full rate only if both it and some other port can.
  function automatic port_set_t full_rate_ports();
    full_rate_ports = '0;
    for (int unsigned n = NrzLinks; n < OuterPorts; n++) begin
      full_rate_ports[n] = FastProcessors || n < SystemLinks && SystemLinks - NrzLinks > 1;
    end
  endfunction

  localparam port_set_t FullRate = full_rate_ports();

  // The ports, with the control port last.
  port_set_t          in_valid, in_ready, out_valid, out_ready;
  token_t [Ports-1:0] in_token;
  token_t             out_token[Ports];

  assign in_valid[OuterPorts-1:0]  = in_valid_i;
  assign in_token[OuterPorts-1:0]  = in_token_i;
  assign out_ready[OuterPorts-1:0] = out_ready_i;
  assign in_ready_o                = in_ready[OuterPorts-1:0];
  assign out_valid_o               = out_valid[OuterPorts-1:0];

  // Of each input.
  port_set_t              waiting, junk, taken, routed, rejected;
  header_in_t [Ports-1:0] header;

  // Of each output.
  port_set_t               owned, open, has_room, arrives, withdrawn, claim, claimed;
  port_set_t               holds, lingers, order_idle;
  port_index_t [Ports-1:0] source;
  token_t                  arriving[Ports];

  // Of the packet that is being routed.
  logic         offer, had_choice;
  port_index_t  claim_source;
  destination_t destination;
  header_out_t  link_header;

  node_routing_t          node;
  link_routing_t          link[SystemLinks];
  logic [SystemLinks-1:0] parallel_enabled;

  logic             asks, acts, to_processor;
  logic [3:0]       processor;
  control_request_t request;
  control_answer_t  answer;
  port_index_t      named_port;
  route_status_t    status;

  assign node_id_o     = node.node_id;
  assign xlink_value_o = request.value;

  // The clock runs for one more edge after the switch falls idle, to let the last pulses fall.
  logic clk, was_busy_q, router_idle, crossbar_idle;

  assign idle_o = router_idle && crossbar_idle && order_idle == '1 && out_ready[ControlPort] &&
                  (in_valid | out_valid | withdrawn) == '0;

  always_ff @(posedge clk_i) was_busy_q <= !idle_o || !rst_ni;

  weft_clock_gate #(.Gates(GateClock)) u_gate (
    .clk_i,
    .run_i(!idle_o || was_busy_q || !rst_ni),
    .clk_o(clk)
  );

  always_comb begin
    link_header = '{2'd3, data_token(destination.core_id[15:8]), destination.core_id[7:0],
                    destination.channel};
    if (node.short_headers) begin
      link_header.length = destination.channel.is_ctrl ? 2'd2 : 2'd1;
      link_header.first  = destination.channel;
      link_header.last   = data_token({destination.core_id[2:0], 5'b0});
      if (!destination.channel.is_ctrl) link_header.first.value[7:5] = destination.core_id[2:0];
    end
  end

  always_comb begin
    rejected = '0;
    for (int unsigned n = 0; n < SystemLinks; n++) begin
      if (withdrawn[n]) rejected |= port_set_t'(1) << source[n];
    end
  end

  for (genvar n = 0; n < Ports; n++) begin : g_port
    logic        is_static, withdraw, passed_on;
    header_out_t header_out;
    port_index_t source_q;

    assign source[n] = source_q;

    always_ff @(posedge clk) if (offer && !owned[n]) source_q <= claim_source;

    if (n < SystemLinks) begin : g_system_link
      logic side_by_side_q;

      assign is_static         = link[n].is_static;
      assign withdraw          = n < NrzLinks && !link_enabled_i[n];
      assign passed_on         = !link_backlog_i[n];
      assign side_by_side_o[n] = side_by_side_q;
      assign header_out        = '{is_static ? 2'd0 : link_header.length, link_header.first,
                                   link_header.middle, link_header.last};

      always_ff @(posedge clk) if (claimed[n]) side_by_side_q <= had_choice;
    end else begin : g_inner
      assign is_static  = 1'b0;
      assign withdraw   = 1'b0;
      assign passed_on  = out_ready[n];
      assign header_out = '{length: 2'(n != ControlPort), first: destination.channel, default: '0};
    end

    weft_switch_input u_input (
      .clk_i          (clk),
      .rst_ni,
      .short_headers_i(n < SystemLinks && node.short_headers),
      .is_static_i    (is_static),
      .valid_i        (in_valid[n]),
      .ready_o        (in_ready[n]),
      .token_i        (in_token[n]),
      .waiting_o      (waiting[n]),
      .header_o       (header[n]),
      .routed_i       (routed[n]),
      .unroutable_i   (claimed == '0),
      .withdrawn_i    (rejected[n]),
      .taken_i        (taken[n]),
      .junk_o         (junk[n])
    );

    weft_switch_output #(
      .LongestHeader(n < SystemLinks ? 3 : n < ControlPort ? 1 : 0),
      .FullRate     (FullRate[n])
    ) u_output (
      .clk_i      (clk),
      .rst_ni,
      .offer_i    (offer),
      .claim_i    (claim[n]),
      .header_i   (header_out),
      .owned_o    (owned[n]),
      .open_o     (open[n]),
      .withdraw_i (withdraw),
      .withdrawn_o(withdrawn[n]),
      .has_room_o (has_room[n]),
      .arrives_i  (arrives[n]),
      .token_i    (arriving[n]),
      .valid_o    (out_valid[n]),
      .ready_i    (out_ready[n]),
      .token_o    (out_token[n])
    );

    // Only an output that can have a rival needs to keep order.
    if (n < SystemLinks ? SystemLinks > 1 : n < ControlPort && LinksPerCore > 1) begin : g_order
      localparam destination_t Channel = '{core_id: '0, channel: data_token('1)};

      logic holds_any;

      assign holds[n] = holds_any && !is_static;

      weft_switch_order #(
        .Compared (n < SystemLinks ? '1 : Channel),
        .HoldsMany(n < NrzLinks)
      ) u_order (
        .clk_i        (clk),
        .rst_ni,
        .idle_o       (order_idle[n]),
        .destination_i(destination),
        .claimed_i    (claimed[n]),
        .holds_o      (holds_any),
        .owned_i      (owned[n]),
        .open_i       (open[n]),
        .passed_on_i  (passed_on),
        .lingers_o    (lingers[n])
      );
    end else begin : g_no_rival
      logic unused_passed_on;

      assign unused_passed_on = passed_on;
      assign holds[n]         = 1'b0;
      assign lingers[n]       = 1'b0;
      assign order_idle[n]    = 1'b1;
    end

    if (n < OuterPorts) begin : g_outer
      assign out_token_o[n] = out_token[n];
    end
  end

  weft_crossbar #(.Ports(Ports), .FullRate(FullRate)) u_crossbar (
    .clk_i     (clk),
    .rst_ni,
    .idle_o    (crossbar_idle),
    .valid_i   (in_valid),
    .token_i   (in_token),
    .taken_o   (taken),
    .has_room_i(has_room),
    .source_i  (source),
    .arrives_o (arrives),
    .token_o   (arriving)
  );

  weft_switch_router #(
    .SystemLinks  (SystemLinks),
    .Processors   (Processors),
    .LinksPerCore (LinksPerCore),
    .ProcessorBits(ProcessorBits)
  ) u_router (
    .clk_i              (clk),
    .rst_ni,
    .idle_o             (router_idle),
    .changing_i         (acts),
    .node_i             (node),
    .processor_stopped_i(processor_stopped_o),
    .network_i          (network_o),
    .link_i             (link),
    .link_enabled_i     (link_enabled_i | parallel_enabled),
    .waiting_i          (waiting),
    .header_i           (header),
    .free_i             (~owned & {out_ready[ControlPort], ~OuterPorts'(link_recovering_i)}),
    .holds_i            (holds),
    .lingers_i          (lingers),
    .source_o           (claim_source),
    .destination_o      (destination),
    .offer_o            (offer),
    .claim_o            (claim),
    .routed_o           (routed),
    .claimed_o          (claimed),
    .had_choice_o       (had_choice),
    .to_processor_o     (to_processor),
    .processor_o        (processor)
  );

  weft_control_port u_control_port (
    .clk_i          (clk),
    .rst_ni,
    .request_valid_i(out_valid[ControlPort]),
    .request_ready_o(out_ready[ControlPort]),
    .request_token_i(out_token[ControlPort]),
    .asks_o         (asks),
    .request_o      (request),
    .answered_i     (acts),
    .answer_i       (answer),
    .reply_valid_o  (in_valid[ControlPort]),
    .reply_ready_i  (in_ready[ControlPort]),
    .reply_token_o  (in_token[ControlPort])
  );

  weft_route_status #(
    .SystemLinks (SystemLinks),
    .Processors  (Processors),
    .LinksPerCore(LinksPerCore)
  ) u_status (
    .port_i  (named_port),
    .junk_i  (junk),
    .owned_i (owned),
    .open_i  (open),
    .source_i(source),
    .status_o(status)
  );

  weft_switch_registers #(
    .SystemLinks  (SystemLinks),
    .NrzLinks     (NrzLinks),
    .Processors   (Processors),
    .LinksPerCore (LinksPerCore),
    .ProcessorBits(ProcessorBits)
  ) u_registers (
    .clk_i             (clk),
    .rst_ni,
    .strap_node_id_i,
    .strap_dir_i,
    .strap_slink_i,
    .strap_enable_i,
    .asks_i            (asks),
    .request_i         (request),
    .to_processor_i    (to_processor),
    .processor_i       (processor),
    .acts_o            (acts),
    .answer_o          (answer),
    .port_o            (named_port),
    .status_i          (status),
    .node_o            (node),
    .reference_divider_o,
    .processor_stopped_o,
    .network_o,
    .link_o            (link),
    .compat_o,
    .parallel_enabled_o(parallel_enabled),
    .xlink_write_o,
    .xlink_i
  );

  weft_switch_tracer #(.Ports(Ports)) u_tracer (
    .clk_i      (clk),
    .rst_ni,
    .enters_i   (in_valid & in_ready),
    .in_token_i (in_token),
    .leaves_i   (out_valid & out_ready),
    .out_token_i(out_token),
    .withdrawn_i(withdrawn),
    .routed_i   (routed),
    .header_i   (header),
    .claimed_i  (claimed),
    .acts_i     (acts),
    .value_i    (answer.value),
    .source_i   (answer.source),
    .trace_o,
    .port_trace_o
  );
endmodule
