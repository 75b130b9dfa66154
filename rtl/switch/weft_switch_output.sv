// One output of the switch: sends the header that the router gives it, then the tokens of the
// input that claimed it, up to a closer.
//
// Latency: 1 cycle; 1 token per cycle, or per 2 cycles without FullRate.
// Paths:   every output is a register.
module weft_switch_output
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
#(
  parameter  int unsigned Ports         = 2,
  parameter  int unsigned LongestHeader = 3,     // 0, 1 or 3 tokens
  parameter  bit          FullRate      = 1'b1,  // at the cost of a spare register
  localparam int unsigned PortWidth     = $clog2(Ports)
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

  input  logic [Ports-1:0]     inputs_valid_i,
  input  token_t [Ports-1:0]   inputs_token_i,
  output logic                 source_ready_o,

  output logic                 valid_o,
  input  logic                 ready_i,
  output token_t               token_o
);
  logic [7:0] middle_q;
  token_t     last_q, spare_q;
  logic       middle_due_q, last_due_q, spare_due_q;
  logic       untouched_q;  // the first header token has not left
  logic       open_q;       // the closer has not come in

  always_ff @(posedge clk_i) begin
    withdrawn_o <= 1'b0;
    if (owned_o) begin
      automatic token_t token      = inputs_token_i[source_o];
      automatic logic   arrives    = source_ready_o && inputs_valid_i[source_o];
      automatic logic   open       = open_q && !(arrives && is_closer(token));
      automatic logic   middle_due = LongestHeader > 1 && middle_due_q;
      automatic logic   last_due   = LongestHeader > 1 && last_due_q;
      automatic logic   spare_due  = FullRate && spare_due_q;

      open_q <= open;
      if (source_ready_o) spare_q <= token;
      if (!valid_o || ready_i) begin
        token_o        <= middle_due ? data_token(middle_q)
                        : last_due   ? last_q
                        : spare_due  ? spare_q : token;
        valid_o        <= last_due || spare_due || arrives;
        source_ready_o <= FullRate ? open && !middle_due : open_q && !last_due && !arrives;
        owned_o        <= open_q || spare_due;
        middle_due_q   <= 1'b0;
        last_due_q     <= middle_due;
        spare_due_q    <= 1'b0;
        untouched_q    <= 1'b0;
      end else if (FullRate && arrives) begin
        spare_due_q    <= 1'b1;
        source_ready_o <= 1'b0;
      end else if (withdraw_i && untouched_q) begin
        withdrawn_o <= 1'b1;
        owned_o     <= 1'b0;
        valid_o     <= 1'b0;
      end
    end else if (offer_i) begin
      // Every free output takes the header, which keeps the late claim_i off the data.
      owned_o      <= claim_i;
      valid_o      <= claim_i && header_i.length != '0;
      source_o     <= source_i;
      middle_q     <= header_i.middle;
      last_q       <= header_i.last;
      middle_due_q <= header_i.length == 2'd3;
      last_due_q   <= header_i.length >= 2'd2;
      spare_due_q  <= 1'b0;
      untouched_q  <= 1'b1;
      open_q       <= 1'b1;
      if (LongestHeader > 0) token_o <= header_i.first;
    end
    if (!rst_ni) begin
      owned_o        <= 1'b0;
      valid_o        <= 1'b0;
      source_ready_o <= 1'b0;
    end
  end
endmodule
