// The registers of the system switch and the processor switches, and what each control request
// does to them. XLINK of an NRZ link lives in that link.
//
// Latency: a request is decoded, its register is fetched, its answer is formed, and it acts, in a
//          cycle each.
module weft_switch_registers
  import weft_arch_pkg::*;
  import weft_switch_pkg::*;
#(
  parameter  int unsigned SystemLinks   = 1,
  parameter  int unsigned NrzLinks      = 0,
  parameter  int unsigned Processors    = 1,
  parameter  int unsigned LinksPerCore  = 1,
  parameter  int unsigned ProcessorBits = 0,
  localparam int unsigned OuterPorts    = SystemLinks + Processors * LinksPerCore,
  localparam type         port_index_t  = logic [$clog2(OuterPorts+1)-1:0]
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,
  input  logic [15:0]            strap_node_id_i,
  input  logic [63:0]            strap_dir_i,
  input  logic [15:0]            strap_slink_i[SystemLinks],
  input  logic [SystemLinks-1:0] strap_enable_i,

  input  logic                   asks_i,
  input  control_request_t       request_i,
  input  logic                   to_processor_i,  // the request is for a processor switch,
  input  logic [3:0]             processor_i,     // this one
  output logic                   acts_o,  // the answer is ready, and a write happens on this edge
  output control_answer_t        answer_o,

  output port_index_t            port_o,  // that the request names
  input  route_status_t          status_i,

  output node_routing_t          node_o,
  output logic [15:0]            reference_divider_o,
  output logic [Processors-1:0]  processor_stopped_o,
  output network_t               network_o[OuterPorts],
  output link_routing_t          link_o[SystemLinks],
  output logic [SystemLinks-1:0] compat_o,
  output logic [SystemLinks-1:0] parallel_enabled_o,
  output logic [SystemLinks-1:0] xlink_write_o,
  input  logic [31:0]            xlink_i[SystemLinks]
);
  localparam logic [15:0] NodeMask = ~16'((1 << ProcessorBits) - 1);

  localparam register_choice_t ReadOnly = '{
    device_id0: 1'b1, device_id1: 1'b1, switch_type: 1'b1, core_id: 1'b1, core_id_high: 1'b1,
    default: 1'b0
  };

  // Decode.
  register_choice_t choice_d, choice_q;
  port_index_t      port_d, port_q;
  logic             fetches_q, forms_q, acts_q, writes_q, is_write;

  assign is_write = request_i.command inside {CommandWritec, CommandWriteid};
  assign acts_o   = acts_q;
  assign port_o   = port_q;

  weft_register_decoder #(
    .SystemLinks (SystemLinks),
    .Processors  (Processors),
    .LinksPerCore(LinksPerCore)
  ) u_decoder (
    .command_i(request_i.command),
    .address_i(request_i.address),
    .to_processor_i,
    .processor_i,
    .choice_o (choice_d),
    .port_o   (port_d)
  );

  always_ff @(posedge clk_i) begin
    choice_q  <= choice_d;
    port_q    <= port_d;
    fetches_q <= rst_ni && asks_i;
    forms_q   <= rst_ni && fetches_q;
    acts_q    <= rst_ni && forms_q;
    writes_q  <= rst_ni && forms_q && is_write;
  end

  // The registers of the node.
  node_routing_t         node_q;
  logic [15:0]           reference_divider_q;
  logic [31:0]           scratch_q, pll_q, divider_q;  // kept for software alone
  logic [Processors-1:0] processor_stopped_q;

  assign node_o              = node_q;
  assign reference_divider_o = reference_divider_q;
  assign processor_stopped_o = processor_stopped_q;

  always_ff @(posedge clk_i) begin
    if (writes_q) begin
      if (choice_q.node_config) node_q.short_headers <= request_i.value[0];
      if (choice_q.node_id) node_q.node_id <= request_i.value[15:0] & NodeMask;
      if (choice_q.dir0) node_q.directions[31:0] <= request_i.value;
      if (choice_q.dir1) node_q.directions[63:32] <= request_i.value;
      if (choice_q.ref_divider) reference_divider_q <= request_i.value[15:0];
      if (choice_q.scratch) scratch_q <= request_i.value;
      if (choice_q.pll) pll_q <= request_i.value;
      if (choice_q.divider) divider_q <= request_i.value;
    end
    if (acts_q && request_i.command inside {CommandStart, CommandStop}) begin
      if (!to_processor_i) node_q.stopped <= request_i.command == CommandStop;
      for (int unsigned p = 0; p < Processors; p++) begin
        if (to_processor_i && processor_i == 4'(p)) begin
          processor_stopped_q[p] <= request_i.command == CommandStop;
        end
      end
    end
    if (!rst_ni) begin
      node_q <= '{node_id: strap_node_id_i & NodeMask, directions: strap_dir_i, default: '0};
      {reference_divider_q, scratch_q, pll_q, divider_q, processor_stopped_q} <= '0;
    end
  end

  // The registers of each port, and its word for the answer, which is 0 unless the port is named.
  logic [31:0] port_words[OuterPorts];

  for (genvar n = 0; n < OuterPorts; n++) begin : g_port
    network_t    network_q, strap_network;
    logic [31:0] slink, system_link_word;
    logic        is_named;

    assign is_named      = port_q == port_index_t'(n);
    assign network_o[n]  = network_q;
    assign slink         = 32'(network_q) << SlinkNetwork;
    assign port_words[n] = (is_named && choice_q.link ? slink : '0) | system_link_word;

    always_ff @(posedge clk_i) begin
      if (!rst_ni) network_q <= strap_network;
      else if (writes_q && is_named && choice_q.link) network_q <= request_i.value[SlinkNetwork+:2];
    end

    if (n < SystemLinks) begin : g_system_link
      link_routing_t link_q;
      logic          compat_q, parallel_enabled_q, xlink_write_q;
      logic [31:0]   more_slink, xlink, xstatic, xlink_q, xstatic_q;

      assign strap_network         = strap_slink_i[n][SlinkNetwork+:2];
      assign link_o[n]             = link_q;
      assign compat_o[n]           = compat_q;
      assign parallel_enabled_o[n] = n >= NrzLinks && parallel_enabled_q;
      assign xlink_write_o[n]      = xlink_write_q;

      always_ff @(posedge clk_i) begin
        xlink_write_q <= rst_ni && forms_q && is_write && is_named && choice_q.xlink;
        if (xlink_write_q) parallel_enabled_q <= request_i.value[XlinkEnable];
        if (writes_q && is_named && choice_q.link) begin
          link_q.direction <= request_i.value[SlinkDirection+:4];
          compat_q         <= request_i.value[SlinkCompat];
        end
        if (writes_q && is_named && choice_q.xstatic) begin
          link_q.is_static        <= request_i.value[XstaticEnable];
          link_q.static_processor <= request_i.value[XstaticProcessor+:8];
          link_q.static_channel   <= request_i.value[XstaticChannel+:8];
        end
        if (!rst_ni) begin
          link_q             <= '{direction: strap_slink_i[n][SlinkDirection+:4], default: '0};
          compat_q           <= strap_slink_i[n][SlinkCompat];
          parallel_enabled_q <= strap_enable_i[n];
        end
      end

      // A parallel link has no credit to run out of.
      assign xlink = parallel_enabled_o[n]
          ? 32'(1) << XlinkEnable | 32'(1) << XlinkIssued | 32'(1) << XlinkHasCredit : xlink_i[n];
      assign more_slink = 32'(link_q.direction) << SlinkDirection | 32'(compat_q) << SlinkCompat;
      assign xstatic    = 32'(link_q.is_static) << XstaticEnable |
                          32'(link_q.static_processor) << XstaticProcessor |
                          32'(link_q.static_channel) << XstaticChannel;

      always_ff @(posedge clk_i) begin
        xlink_q   <= is_named && choice_q.xlink ? xlink : '0;
        xstatic_q <= is_named && choice_q.xstatic ? xstatic : '0;
      end

      assign system_link_word = xlink_q | xstatic_q | (is_named && choice_q.link ? more_slink : '0);
    end else begin : g_processor_link
      assign strap_network    = '0;
      assign system_link_word = '0;
    end
  end

  // Fetch. Each wide register has a copy that is 0 unless it is named. A flip-flop's reset does
  // that for nothing, and the answer is then an OR, which takes half the LUTs of a multiplexer.
  logic [31:0]   scratch_word_q, pll_word_q, divider_word_q, dir0_word_q, dir1_word_q;
  logic [15:0]   node_id_word_q, core_id_high_word_q, ref_divider_word_q;
  route_status_t status_q;

  always_ff @(posedge clk_i) begin
    scratch_word_q      <= choice_q.scratch ? scratch_q : '0;
    pll_word_q          <= choice_q.pll ? pll_q : '0;
    divider_word_q      <= choice_q.divider ? divider_q : '0;
    dir0_word_q         <= choice_q.dir0 ? node_q.directions[31:0] : '0;
    dir1_word_q         <= choice_q.dir1 ? node_q.directions[63:32] : '0;
    ref_divider_word_q  <= choice_q.ref_divider ? reference_divider_q : '0;
    node_id_word_q      <= choice_q.node_id || choice_q.core_id ? node_q.node_id : '0;
    core_id_high_word_q <= choice_q.core_id_high ? node_q.node_id | 16'(processor_i) : '0;
    status_q            <= choice_q.link ? status_i : '0;
  end

  // Form the answer.
  logic [31:0]     value;
  control_answer_t answer_q;

  assign answer_o = answer_q;

  always_comb begin
    value = scratch_word_q | pll_word_q | divider_word_q | dir0_word_q | dir1_word_q |
            {core_id_high_word_q, node_id_word_q | ref_divider_word_q};
    for (int unsigned n = 0; n < OuterPorts; n++) value |= port_words[n];
    if (choice_q.device_id1) value |= {8'b0, 8'(SystemLinks), 8'(Processors), 8'(LinksPerCore)};
    if (choice_q.core_id) value |= 32'(processor_i);
    if (choice_q.switch_type) value |= 32'(to_processor_i);
    if (choice_q.node_config) value |= 32'(node_q.short_headers);
    value[SlinkRouteIn]         |= status_q.route_in;
    value[SlinkRouteOut]        |= status_q.route_out;
    value[SlinkJunk]            |= status_q.junk;
    value[SlinkTargetNumber+:6] |= status_q.target.number;
    value[SlinkTargetKind+:2]   |= status_q.target.kind;
  end

  always_ff @(posedge clk_i) begin
    if (forms_q) begin
      answer_q <= '{
        granted: (choice_q & ~(is_write ? ReadOnly : '0)) != '0,
        value:   value,
        source:  status_q.source
      };
    end
  end

  NamesOneRegister: assert property (@(posedge clk_i) disable iff (!rst_ni)
      fetches_q -> $countones(choice_q) <= 1);
  OneRequestAtATime: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones({asks_i, fetches_q, forms_q, acts_q}) <= 1);
endmodule
