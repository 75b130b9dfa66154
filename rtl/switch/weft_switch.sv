// The system switch: a wormhole crossbar between system links, processor links and a control port.
//
// Ports:    system links first (NRZ, then parallel), then each processor's links in turn. A packet
//           enters from a processor with a 3-token header, and leaves for one with the last alone.
// Contract: a token moves on an edge where valid and ready are both high. An output holds still
//           while stalled, except that one to a disabled NRZ link may take back an unsent header.
// Latency:  1 cycle and 1 token per cycle on every open route; 7 cycles from the first header token
//           in to the first out.
// Paths:    in_ready_o is logic on registers; the token outputs are registers.
module weft_switch
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
  import weft_fabric_trace_pkg::*;
#(
  parameter  int unsigned SystemLinks   = 3,  // 1 to 16
  parameter  int unsigned NrzLinks      = 2,  // how many of them hold their own XLINK
  parameter  int unsigned Processors    = 1,  // 1 to 16
  parameter  int unsigned LinksPerCore  = 4,  // 1 to 4
  parameter  int unsigned ProcessorBits = $clog2(Processors),
  parameter  bit          GateClock     = 1'b0,
  localparam int unsigned OuterPorts    = SystemLinks + Processors * LinksPerCore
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
  input  logic [31:0]             xlink_i[SystemLinks],
  input  logic [SystemLinks-1:0]  link_enabled_i,
  input  logic [SystemLinks-1:0]  link_recovering_i,

  // To the processor switches.
  output logic [15:0]             node_id_o,
  output logic [15:0]             reference_divider_o,
  output logic [Processors-1:0]   processor_stopped_o,
  output network_t                network_o[OuterPorts],

  output switch_trace_t           trace_o,
  output port_trace_t             port_trace_o[OuterPorts+1]
);
  localparam int unsigned Ports       = OuterPorts + 1;
  localparam int unsigned ControlPort = OuterPorts;

  typedef logic [Ports-1:0] ports_t;
  typedef logic [$clog2(Ports)-1:0] port_t;

  localparam ports_t IsNrz = ~({Ports{1'b1}} << NrzLinks);

  token_t [Ports-1:0] in_token;

  logic       clk, was_busy_q;
  ports_t     in_valid, in_ready, out_valid, out_ready;
  token_t     out_token[Ports];
  header_in_t header[Ports];
  port_t      target[Ports], source[Ports];
  ports_t     waiting, open, junk, owned, source_ready, withdrawn, busy;

  logic        offer, unroutable, router_idle;
  ports_t      claim, routed;
  port_t       claim_source, routed_target;
  header_out_t link_header;
  token_t      channel;

  logic                   short_headers, stopped;
  logic [63:0]            directions;
  link_routing_t          link[SystemLinks];
  logic [SystemLinks-1:0] parallel_enabled;

  logic             ask, acts;
  control_request_t request;
  control_answer_t  answer;
  logic             to_processor;
  logic [3:0]       processor;

  assign busy          = owned | {!out_ready[ControlPort], OuterPorts'(link_recovering_i)};
  assign xlink_value_o = request.value;
  assign idle_o        = router_idle && out_ready[ControlPort] &&
                         (in_valid | out_valid | withdrawn) == '0;

  assign in_valid[OuterPorts-1:0]  = in_valid_i;
  assign in_token[OuterPorts-1:0]  = in_token_i;
  assign out_ready[OuterPorts-1:0] = out_ready_i;
  assign in_ready_o                = in_ready[OuterPorts-1:0];
  assign out_valid_o               = out_valid[OuterPorts-1:0];

  // One more edge lets the last pulses fall.
  always_ff @(posedge clk_i) was_busy_q <= !idle_o || !rst_ni;

  weft_clock_gate #(.Gates(GateClock)) u_gate (
    .clk_i,
    .run_i(!idle_o || was_busy_q || !rst_ni),
    .clk_o(clk)
  );

  for (genvar n = 0; n < Ports; n++) begin : g_port
    logic        short_here, static_here, withdraw;
    header_out_t header_out;

    if (n < SystemLinks) begin : g_system
      assign short_here  = short_headers;
      assign static_here = link[n].is_static;
      assign withdraw    = IsNrz[n] && !link_enabled_i[n];
      assign header_out  = '{static_here ? 2'd0 : link_header.length, link_header.first,
                             link_header.middle, link_header.last};
    end else begin : g_inner
      assign short_here  = 1'b0;
      assign static_here = 1'b0;
      assign withdraw    = 1'b0;
      assign header_out  = n == ControlPort ? '0 : '{length: 2'd1, first: channel, default: '0};
    end

    if (n < OuterPorts) begin : g_outer
      assign out_token_o[n] = out_token[n];
    end

    weft_switch_input #(.Ports(Ports), .KeepsOrder(n < SystemLinks)) u_input (
      .clk_i          (clk),
      .rst_ni,
      .short_headers_i(short_here),
      .is_static_i    (static_here),
      .valid_i        (in_valid[n]),
      .ready_o        (in_ready[n]),
      .token_i        (in_token[n]),
      .waiting_o      (waiting[n]),
      .header_o       (header[n]),
      .routed_i       (routed[n]),
      .unroutable_i   (unroutable),
      .target_i       (routed_target),
      .output_ready_i (source_ready),
      .output_owned_i (n < SystemLinks ? owned : owned | ~IsNrz),
      .open_o         (open[n]),
      .junk_o         (junk[n]),
      .target_o       (target[n])
    );

    // An NRZ link takes 5 cycles a token at best, and the control port is in no hurry.
    weft_switch_output #(
      .Ports        (Ports),
      .LongestHeader(n < SystemLinks ? 3 : n < ControlPort ? 1 : 0),
      .FullRate     (!IsNrz[n] && n != ControlPort)
    ) u_output (
      .clk_i         (clk),
      .rst_ni,
      .offer_i       (offer),
      .claim_i       (claim[n]),
      .source_i      (claim_source),
      .header_i      (header_out),
      .owned_o       (owned[n]),
      .source_o      (source[n]),
      .withdraw_i    (withdraw),
      .withdrawn_o   (withdrawn[n]),
      .inputs_valid_i(in_valid),
      .inputs_token_i(in_token),
      .source_ready_o(source_ready[n]),
      .valid_o       (out_valid[n]),
      .ready_i       (out_ready[n]),
      .token_o       (out_token[n])
    );

    always_ff @(posedge clk) begin
      automatic port_trace_t trace = '0;

      trace.withdrawn = withdrawn[n];
      if (out_valid[n] && out_ready[n]) {trace.left, trace.left_token} = {1'b1, out_token[n]};
      if (in_valid[n] && in_ready[n]) {trace.entered, trace.entered_token} = {1'b1, in_token[n]};
      port_trace_o[n] <= rst_ni ? trace : '0;
    end
  end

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
    .node_id_i          (node_id_o),
    .directions_i       (directions),
    .short_headers_i    (short_headers),
    .stopped_i          (stopped),
    .processor_stopped_i(processor_stopped_o),
    .network_i          (network_o),
    .link_i             (link),
    .link_enabled_i     (link_enabled_i | parallel_enabled),
    .waiting_i          (waiting),
    .header_i           (header),
    .free_i             (~busy),
    .offer_o            (offer),
    .claim_o            (claim),
    .source_o           (claim_source),
    .link_header_o      (link_header),
    .channel_o          (channel),
    .routed_o           (routed),
    .unroutable_o       (unroutable),
    .target_o           (routed_target),
    .to_processor_o     (to_processor),
    .processor_o        (processor)
  );

  weft_control_port u_control_port (
    .clk_i          (clk),
    .rst_ni,
    .request_valid_i(out_valid[ControlPort]),
    .request_ready_o(out_ready[ControlPort]),
    .request_token_i(out_token[ControlPort]),
    .ask_o          (ask),
    .request_o      (request),
    .answered_i     (acts),
    .answer_i       (answer),
    .reply_valid_o  (in_valid[ControlPort]),
    .reply_ready_i  (in_ready[ControlPort]),
    .reply_token_o  (in_token[ControlPort])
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
    .ask_i             (ask),
    .request_i         (request),
    .to_processor_i    (to_processor),
    .processor_i       (processor),
    .acts_o            (acts),
    .answer_o          (answer),
    .input_open_i      (open),
    .input_junk_i      (junk),
    .input_target_i    (target),
    .output_owned_i    (owned),
    .output_source_i   (source),
    .node_id_o,
    .reference_divider_o,
    .directions_o      (directions),
    .short_headers_o   (short_headers),
    .stopped_o         (stopped),
    .processor_stopped_o,
    .network_o,
    .link_o            (link),
    .compat_o,
    .parallel_enabled_o(parallel_enabled),
    .xlink_write_o,
    .xlink_i
  );

  always_ff @(posedge clk) begin
    trace_o <= '0;
    if (rst_ni && acts) begin
      trace_o.acts          <= 1'b1;
      trace_o.value         <= answer.value;
      trace_o.source_kind   <= answer.source.kind;
      trace_o.source_number <= answer.source.number;
    end
    if (rst_ni && routed != '0) begin
      trace_o.route        <= 1'b1;
      trace_o.junk         <= unroutable;
      trace_o.route_output <= 8'(routed_target);
      for (int unsigned n = 0; n < Ports; n++) begin
        if (routed[n]) begin
          trace_o.route_input <= 8'(n);
          trace_o.short_in    <= header[n].form == HeaderShort;
          trace_o.static_in   <= header[n].form == HeaderAbsent;
        end
      end
    end
  end
endmodule
