// A switch never mixes two routes, and frees all that a route held. Any tokens may come in at any
// port, control requests included, and the NRZ link may be disabled or recover at any time.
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
    .idle_o(), .in_ready_o(), .out_valid_o(), .out_token_o(), .xlink_write_o(), .xlink_value_o(),
    .reference_divider_o(),
    .compat_o(), .node_id_o(), .processor_stopped_o(), .network_o(), .trace_o(), .port_trace_o()
  );

  // For each output, the inputs whose route leads to it.
  logic [Ports-1:0] feeders[Ports];

  for (genvar n = 0; n < Ports; n++) begin : g_port
    logic [2:0] draining_q;  // cycles in which this output could send, since its closer came in
    logic       closed_q;    // this input took a closer

    localparam bit FullRate = n != 0 && n != Ports - 1;

    logic accepts, untouched, middle_due, last_due, spare_due;

    assign accepts    = dut.owned[n] && dut.g_port[n].u_output.open_q;
    assign untouched  = dut.g_port[n].u_output.untouched_q;
    assign middle_due = n == 0 && dut.g_port[n].u_output.middle_due_q;
    assign last_due   = n == 0 && dut.g_port[n].u_output.last_due_q;
    assign spare_due  = FullRate && dut.g_port[n].u_output.spare_due_q;

    for (genvar from = 0; from < Ports; from++) begin : g_from
      assign feeders[n][from] = dut.open[from] && dut.target[from] == n;
    end

    always_ff @(posedge clk_i) begin
      closed_q <= rst_ni && dut.in_valid[n] && dut.in_ready[n] && is_closer(dut.in_token[n]);
      if (!rst_ni || !dut.owned[n] || accepts) draining_q <= '0;
      else if (dut.out_ready[n]) draining_q <= draining_q + 1'b1;
    end

    always_comb begin
      if (rst_ni) begin
        OneInputAnOutput: assert ($countones(feeders[n]) <= 1);
        TakesOnlyFromItsInput: assert (!dut.source_ready[n] || feeders[n][dut.source[n]]);
        SendsOnlyOnARoute: assert (!dut.out_valid[n] || dut.owned[n]);
        CloserFreesTheInput: assert (!closed_q || !(dut.open[n] || dut.junk[n] || dut.waiting[n]));
        CloserFreesTheOutput: assert (draining_q <= 2);

        // For the induction.
        OneState: assert ($countones({dut.open[n], dut.junk[n], dut.g_port[n].u_input.between_q,
                                      dut.g_port[n].u_input.wants_core_q,
                                      dut.g_port[n].u_input.wants_channel_q,
                                      dut.g_port[n].u_input.waiting_q}) == 1);
        InputKnowsItsOutput: assert (feeders[n] == '0 || dut.withdrawn[n] ||
                                     accepts && feeders[n][dut.source[n]]);
        OutputKnowsItsInput: assert (!accepts || feeders[n][dut.source[n]] ||
                                     dut.routed[dut.source[n]]);
        ReadyOnlyWhenOpen: assert (!dut.source_ready[n] || accepts && !untouched && !spare_due &&
                                   !last_due && (FullRate || !dut.out_valid[n]));
        HeaderComesFirst: assert (!dut.owned[n] || (!middle_due || last_due) &&
                                  (!(last_due || untouched) || accepts && !spare_due));
        NoGapBeforeSpare: assert (!dut.owned[n] || !spare_due || dut.out_valid[n]);
        Drains: assert (!dut.owned[n] || accepts ||
                        dut.out_valid[n] && draining_q + spare_due <= 1);
      end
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
      AllOuterRoutesAtOnce: cover (dut.open[Ports-2:0] == '1 && dut.source_ready[Ports-2:0] == '1);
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
