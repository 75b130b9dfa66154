// A switch never mixes two routes, never gives one channel end two at once, and frees all that a
// route held. Any tokens may come in at any port, control requests included, and the NRZ link may
// be disabled or recover at any time. The assertions in the RTL are proved along with these.
//
// Induction depth: 7
module switch_proof
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
#(
  localparam int unsigned Ports = 4  // an NRZ link, two processor links and the control port
) (
  input logic               clk_i,
  input logic               pick_i,
  input logic [Ports-2:0]   valid_i,
  input token_t [Ports-2:0] token_i,
  input logic [Ports-2:0]   ready_i,
  input logic               enabled_i,
  input logic               recovering_i
);
  localparam int unsigned Watched = 1;  // the output whose tokens are followed

  logic rst_ni;

  formal_reset #(.Cycles(2)) u_reset (.clk_i, .rst_no(rst_ni));

  weft_switch #(.SystemLinks(1), .NrzLinks(1), .Processors(1), .LinksPerCore(2)) dut (
    .clk_i,
    .rst_ni,
    .strap_node_id_i  ('0),
    .strap_dir_i      ('0),
    .strap_slink_i    ('{'0}),
    .strap_enable_i   ('0),
    .in_valid_i       (valid_i),
    .in_token_i       (token_i),
    .out_ready_i      (ready_i),
    .xlink_i          ('{'0}),
    .link_enabled_i   (enabled_i),
    .link_recovering_i(recovering_i),
    .link_backlog_i   ('0),
    .idle_o(), .in_ready_o(), .out_valid_o(), .out_token_o(), .xlink_write_o(), .xlink_value_o(),
    .reference_divider_o(), .side_by_side_o(),
    .compat_o(), .node_id_o(), .processor_stopped_o(), .network_o(), .trace_o(), .port_trace_o()
  );

  // For each output, the input whose route leads to it, once that input knows.
  logic [Ports-1:0] feeders[Ports], is_open;

  for (genvar n = 0; n < Ports; n++) begin : g_port
    localparam bit FullRate = n != 0 && n != Ports - 1;

    logic [2:0]       draining_q;  // cycles in which this output could send, since its closer came
    logic             closed_q;    // this input took a closer
    logic [Ports-1:0] targets;     // the outputs that this input feeds
    logic             accepts, untouched, middle_due, last_due, spare_due, enters;

    assign accepts    = dut.open[n];
    assign untouched  = dut.g_port[n].u_output.untouched_q;
    assign middle_due = dut.g_port[n].u_output.middle_due_q;
    assign last_due   = dut.g_port[n].u_output.last_due_q;
    assign spare_due  = dut.g_port[n].u_output.spare_due_q;
    assign is_open[n] = dut.g_port[n].u_input.state_q.open;
    assign enters     = dut.in_valid[n] && dut.in_ready[n];
    assign feeders[n] = accepts && !dut.claimed[n] ? Ports'(1) << dut.source[n] : '0;

    for (genvar to = 0; to < Ports; to++) begin : g_to
      assign targets[to] = feeders[to][n];
    end

    always_ff @(posedge clk_i) begin
      closed_q <= rst_ni && enters && is_closer(dut.in_token[n]);
      if (!rst_ni || !dut.owned[n] || accepts) draining_q <= '0;
      else if (dut.out_ready[n]) draining_q <= draining_q + 1'b1;
    end

    always_comb begin
      if (rst_ni) begin
        OpenInputHasOneOutput: assert ($countones(targets) == (is_open[n] && !dut.rejected[n]));
        EveryTokenArrives: assert (!(is_open[n] && enters) || (targets & dut.arrives) != '0);
        ArrivesOnlyFromItsInput: assert (!dut.arrives[n] ||
            (feeders[n] & dut.in_valid & dut.in_ready) != '0 &&
            dut.arriving[n] == dut.in_token[dut.source[n]]);
        CloserFreesTheInput: assert (!closed_q || dut.g_port[n].u_input.state_q.between);
        CloserFreesTheOutput: assert (draining_q <= 2);

        // For the induction.
        HeaderComesFirst: assert (!dut.owned[n] || (!middle_due || last_due) &&
                                  (!(last_due || untouched) || accepts && !spare_due) &&
                                  (!last_due || n == 0 && dut.out_valid[n]));
        NoGapBeforeSpare: assert (!spare_due || FullRate && dut.out_valid[n]);
        Drains: assert (!dut.owned[n] || accepts ||
                        dut.out_valid[n] && draining_q + spare_due <= 1);
      end
    end
  end

  // The NRZ link and the control port share a lane.
  logic [1:0] served;

  assign served = dut.u_crossbar.g_lane[0].u_lane.served_q;

  // Order holds only within a network.
  logic one_network_q;

  always_ff @(posedge clk_i) begin
    one_network_q <= !rst_ni || one_network_q && dut.network_o[1] == dut.network_o[2];
  end

  formal_age_order #(.Count(Ports)) u_order (
    .rst_ni,
    .lower_ahead_i(dut.u_router.u_arbiter.lower_ahead)
  );

  always_comb begin
    if (rst_ni) begin
      OneRouteToAChannel: assert (!one_network_q || dut.owned[2:1] != '1 || dut.claimed != '0 ||
                                  dut.g_port[1].g_order.u_order.destination_q.channel.value !=
                                  dut.g_port[2].g_order.u_order.destination_q.channel.value);

      // For the induction.
      LaneKnowsTheSource: assert (served == '0 || dut.u_crossbar.g_lane[0].u_lane.source_q ==
                                                  dut.source[served[0] ? 0 : Ports-1]);
      ServesOnlyAfterTheFirstCycle: assert (!(served[0] && g_port[0].untouched));
    end
  end

  // Behind its one header token, a processor link gives just what its inputs were given.
  logic   in_body_q, enters, leaves;
  token_t entering, spare;

  always_comb begin
    {enters, entering} = '0;
    for (int unsigned n = 0; n < Ports; n++) begin
      if (feeders[Watched][n]) begin
        {enters, entering} = {dut.in_valid[n] && dut.in_ready[n], dut.in_token[n]};
      end
    end
  end

  assign spare  = dut.g_port[Watched].u_output.spare_q;
  assign leaves = dut.out_valid[Watched] && ready_i[Watched];

  always_ff @(posedge clk_i) begin
    if (!rst_ni) in_body_q <= 1'b0;
    else if (leaves) in_body_q <= !(in_body_q && is_closer(dut.out_token[Watched]));
  end

  formal_queue u_queue (
    .push_i   (enters),
    .pushed_i (entering),
    .offered_i(in_body_q && dut.out_valid[Watched]),
    .pop_i    (in_body_q && leaves),
    .popped_i (dut.out_token[Watched]),
    .count_o  (),
    .*
  );

  always_comb begin
    if (rst_ni) begin
      AllOuterRoutesAtOnce: cover (dut.taken[Ports-2:0] == '1);
      ControlPortReplies: cover (feeders[Watched][Ports-1] && enters);
      RouteIsWithdrawn: cover (dut.withdrawn[0]);

      // For the induction.
      InBody: assert (in_body_q == (dut.owned[Watched] && !g_port[Watched].untouched));
      HeaderIsOffered: assert (!dut.owned[Watched] || in_body_q || dut.out_valid[Watched]);
      Holds: assert (u_queue.count_o ==
                     (in_body_q ? dut.out_valid[Watched] + g_port[Watched].spare_due : 0));
      SpareIsNext: assert (u_queue.place_q != 2 || spare == u_queue.item_q);
      OnlyTheLastCloses: assert (!in_body_q ||
          (!g_port[Watched].spare_due || is_closer(spare) == !g_port[Watched].accepts) &&
          (!dut.out_valid[Watched] || is_closer(dut.out_token[Watched]) ==
                                      (!g_port[Watched].accepts && !g_port[Watched].spare_due)));
    end
  end
endmodule
