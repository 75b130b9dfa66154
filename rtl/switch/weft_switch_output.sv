// One output of the switch: sends the header that the router gives it, and then the tokens that the
// crossbar brings, up to a closer.
//
// Latency: 1 cycle. With FullRate it has a spare register, and passes a token in every cycle.
// Paths:   every output comes from registers.
module weft_switch_output
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
#(
  parameter int unsigned LongestHeader = 3,  // 0, 1 or 3 tokens
  parameter bit          FullRate      = 1'b1
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        offer_i,      // header_i may claim an output in this cycle,
  input  logic        claim_i,      // and claims this one
  input  header_out_t header_i,
  output logic        owned_o,      // until the closer has left
  output logic        open_o,       // until the closer has come in
  input  logic        withdraw_i,   // give the route up if nothing of it has left
  output logic        withdrawn_o,  // pulse

  output logic        has_room_o,   // stays high until a token arrives
  input  logic        arrives_i,
  input  token_t      token_i,

  output logic        valid_o,
  input  logic        ready_i,
  output token_t      token_o
);
  token_t     token_q, last_q, spare_q;
  logic [7:0] middle_q;
  logic       valid_q, middle_due_q, last_due_q, spare_due_q;
  logic       owned_q, open_q, withdrawn_q;
  logic       untouched_q;  // the first token of the header has not left
  logic       advances, withdraws;

  assign owned_o     = owned_q;
  assign open_o      = open_q;
  assign withdrawn_o = withdrawn_q;
  assign valid_o     = valid_q;
  assign token_o     = token_q;
  assign has_room_o  = open_q &&
                       (FullRate ? !(untouched_q || last_due_q || spare_due_q) : !valid_q);

  assign advances  = !valid_q || ready_i;
  assign withdraws = withdraw_i && untouched_q && !advances;

  always_ff @(posedge clk_i) begin
    if (!owned_q) begin
      owned_q      <= claim_i;
      open_q       <= claim_i;
      valid_q      <= claim_i && header_i.length != '0;
      middle_due_q <= LongestHeader > 1 && header_i.length == 2'd3;
      last_due_q   <= LongestHeader > 1 && header_i.length >= 2'd2;
      untouched_q  <= 1'b1;
    end else if (withdraws) begin
      owned_q <= 1'b0;
      open_q  <= 1'b0;
      valid_q <= 1'b0;
    end else begin
      if (arrives_i && is_closer(token_i)) open_q <= 1'b0;
      if (advances) begin
        owned_q      <= open_q || spare_due_q;
        valid_q      <= last_due_q || spare_due_q || arrives_i;
        middle_due_q <= 1'b0;
        last_due_q   <= middle_due_q;
        untouched_q  <= 1'b0;
      end
    end
    spare_due_q <= FullRate && !advances && (spare_due_q || arrives_i);
    withdrawn_q <= withdraws;
    if (!rst_ni) {owned_q, open_q, valid_q, spare_due_q, withdrawn_q} <= '0;
  end

  // Every free output takes the header, which keeps the late claim_i away from the data.
  always_ff @(posedge clk_i) begin
    if (offer_i && !owned_q) begin
      middle_q <= header_i.middle;
      last_q   <= header_i.last;
    end
    if (!spare_due_q) spare_q <= token_i;
    if (advances) begin
      if (LongestHeader > 0 && !owned_q) token_q <= header_i.first;
      else if (middle_due_q) token_q <= data_token(middle_q);
      else if (last_due_q) token_q <= last_q;
      else token_q <= spare_due_q ? spare_q : token_i;
    end
  end

  ClaimedOnlyWhileFree: assert property (@(posedge clk_i) disable iff (!rst_ni)
      claim_i -> (offer_i && !owned_q));
  ArrivalHasRoom: assert property (@(posedge clk_i) disable iff (!rst_ni) arrives_i -> has_room_o);
  SendsOnlyOnARoute: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (valid_q || open_q) -> owned_q);
  StallHolds: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $past(rst_ni && !advances && !withdraws) -> (valid_q && token_q == $past(token_q)));
endmodule
