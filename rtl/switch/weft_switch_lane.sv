// One multiplexer of the crossbar, which a few slow outputs use in turn.
//
// It serves an output that has room for one cycle, and moves on. While no input has a token it
// stays where it is, so that an idle switch has nothing to do.
//
// Latency: an output can have a token every 3 cycles, and the lane moves one in every cycle.
module weft_switch_lane
  import weft_token_pkg::*;
#(
  parameter  int unsigned Inputs       = 2,
  parameter  int unsigned Outputs      = 4,
  localparam type         port_index_t = logic [$clog2(Inputs)-1:0]
) (
  input  logic                      clk_i,
  input  logic                      rst_ni,
  output logic                      idle_o,

  input  logic [Inputs-1:0]         valid_i,
  input  token_t [Inputs-1:0]       token_i,
  output logic [Inputs-1:0]         takes_o,

  input  logic [Outputs-1:0]        has_room_i,
  input  port_index_t [Outputs-1:0] source_i,  // the input of each output's route
  output logic [Outputs-1:0]        arrives_o,
  output token_t                    token_o
);
  logic [Outputs-1:0]                             asking, next, served_q;
  logic [(Outputs > 1 ? $clog2(Outputs) : 1)-1:0] next_index;
  port_index_t                                    source_q;
  logic                                           serves_q, moves_on, is_valid;

  assign asking   = has_room_i & ~served_q;
  assign moves_on = !serves_q || valid_i != '0;
  assign idle_o   = serves_q || asking == '0;

  assign takes_o   = serves_q ? Inputs'(1) << source_q : '0;
  assign arrives_o = is_valid ? served_q : '0;

  // An FPGA has a cheap multiplexer of 8 inputs but none of 7, so a missing last input repeats the
  // first.
  localparam int unsigned Choices = Inputs % 4 == 3 ? Inputs + 1 : Inputs;

  logic [$bits(token_t):0] offers[Choices];

  for (genvar n = 0; n < Choices; n++) begin : g_choice
    assign offers[n] = {valid_i[n%Inputs], token_i[n%Inputs]};
  end

  assign {is_valid, token_o} = offers[source_q];

  weft_arbiter #(.Count(Outputs)) u_arbiter (
    .clk_i,
    .rst_ni,
    .request_i(asking),
    .grant_o  (next),
    .index_o  (next_index),
    .take_i   (moves_on)
  );

  always_ff @(posedge clk_i) begin
    if (moves_on) begin
      served_q <= next;
      serves_q <= asking != '0;
      source_q <= source_i[next_index];
    end
    if (!rst_ni) {served_q, serves_q} <= '0;
  end

  ServesOneOutput: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones(served_q) == 32'(serves_q));
  ServedOutputHasRoom: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (served_q & ~has_room_i) == '0);
  IdleExactlyWhenItStays: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $past(rst_ni && valid_i == '0) -> $past(idle_o) == (served_q == $past(served_q)));
endmodule
