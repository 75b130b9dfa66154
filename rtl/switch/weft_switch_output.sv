// One output of the switch: sends the header that the router gives it, then the tokens of the
// input that claimed it, up to a closer.
//
// Latency: 1 cycle, 1 token per cycle.
// Paths:   every output is a register.
module weft_switch_output
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
#(
  parameter  int unsigned Ports     = 2,
  localparam int unsigned PortWidth = $clog2(Ports)
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,

  input  logic                 offer_i,      // source_i and header_i are about to claim some output
  input  logic                 claim_i,      // this one
  input  logic [PortWidth-1:0] source_i,
  input  header_out_t          header_i,
  output logic                 owned_o,
  output logic [PortWidth-1:0] source_o,
  input  logic                 withdraw_i,   // give up the route if nothing of it has left
  output logic                 withdrawn_o,

  input  logic                 inputs_valid_i[Ports],
  input  token_t               inputs_token_i[Ports],
  output logic                 source_ready_o,

  output logic                 valid_o,
  input  logic                 ready_i,
  output token_t               token_o
);
  logic [1:0] header_left_q;  // 3 while middle_q is next, 2 while last_q is
  logic [7:0] middle_q;
  token_t     last_q;
  logic       untouched_q;    // the first header token has not left
  logic       open_q;         // the closer has not come in
  logic       spare_valid_q;
  token_t     spare_q;

  always_ff @(posedge clk_i) begin
    withdrawn_o <= 1'b0;
    if (owned_o) begin
      automatic token_t token   = inputs_token_i[source_o];
      automatic logic   arrives = source_ready_o && inputs_valid_i[source_o];
      automatic logic   open    = open_q && !(arrives && is_closer(token));

      open_q <= open;
      if (source_ready_o) spare_q <= token;
      if (!valid_o || ready_i) begin
        if (header_left_q[1]) token_o <= header_left_q[0] ? data_token(middle_q) : last_q;
        else token_o <= spare_valid_q ? spare_q : token;
        valid_o        <= header_left_q[1] || spare_valid_q || arrives;
        source_ready_o <= open && header_left_q != 2'd3;
        owned_o        <= open_q || spare_valid_q;
        header_left_q  <= header_left_q == 2'd3 ? 2'd2 : 2'd0;
        untouched_q    <= 1'b0;
        spare_valid_q  <= 1'b0;
      end else if (arrives) begin
        spare_valid_q  <= 1'b1;
        source_ready_o <= 1'b0;
      end else if (withdraw_i && untouched_q) begin
        withdrawn_o <= 1'b1;
        owned_o     <= 1'b0;
        valid_o     <= 1'b0;
      end
    end else if (offer_i) begin
      // Every free output takes the header, which keeps the late claim_i off the data.
      owned_o       <= claim_i;
      valid_o       <= claim_i && header_i.length != '0;
      source_o      <= source_i;
      header_left_q <= header_i.length;
      token_o       <= header_i.first;
      middle_q      <= header_i.middle;
      last_q        <= header_i.last;
      untouched_q   <= 1'b1;
      open_q        <= 1'b1;
      spare_valid_q <= 1'b0;
    end
    if (!rst_ni) begin
      owned_o        <= 1'b0;
      valid_o        <= 1'b0;
      source_ready_o <= 1'b0;
    end
  end
endmodule
