// Says whether an output may still hold a packet for a destination, so that the router lets no
// later one overtake it on another output. docs/fabric.md has the rule, under "Order".
//
// While a route is there, its destination is known exactly. After that the packet lingers beyond
// the switch until passed_on_i. A link on wires can hold many such packets, so for those there is
// a bit for each of 16 groups of destinations.
module weft_switch_order
  import weft_switch_pkg::*;
#(
  parameter destination_t Compared  = '1,   // the bits in which its packets' destinations differ
  parameter bit           HoldsMany = 1'b0
) (
  input  logic         clk_i,
  input  logic         rst_ni,
  output logic         idle_o,

  input  destination_t destination_i,  // of the packet that is being routed
  input  logic         claimed_i,      // pulse: that packet has just taken this output
  output logic         holds_o,

  input  logic         owned_i,
  input  logic         open_i,
  input  logic         passed_on_i,    // every closer that left before this cycle has gone further
  output logic         lingers_o
);
  destination_t destination_q;
  logic         lingers_q, closing, is_same;

  assign closing   = owned_i && !open_i;
  assign is_same   = ((destination_i ^ destination_q) & Compared) == '0;
  assign lingers_o = lingers_q;
  assign idle_o    = !(lingers_q && passed_on_i);

  always_ff @(posedge clk_i) begin
    lingers_q <= rst_ni && (closing || lingers_q && !passed_on_i);
    if (claimed_i) destination_q <= destination_i;
  end

  if (HoldsMany) begin : g_many
    function automatic logic [3:0] group_of(logic [15:0] core_id, logic [7:0] channel);
      return core_id[15:12] ^ core_id[11:8] ^ core_id[7:4] ^ core_id[3:0] ^
             channel[7:4] ^ channel[3:0];
    endfunction

    logic [15:0] groups_q;
    logic [3:0]  group, group_q;

    assign group   = group_of(destination_i.core_id, destination_i.channel.value);
    assign holds_o = owned_i && is_same || groups_q[group];

    always_ff @(posedge clk_i) begin
      if (claimed_i) group_q <= group;
      if (!rst_ni || !closing && passed_on_i) groups_q <= '0;
      else if (closing) groups_q <= groups_q | 16'(1) << group_q;
    end
  end else begin : g_one
    assign holds_o = (owned_i || lingers_q) && is_same;
  end
endmodule
