// A link's receive buffer, in block RAM. The RAM feeds a register directly and the output's ready
// never reaches it, which keeps its slow read off every other path.
//
// Contract: the writer keeps count, and never holds more than Depth + 1 tokens in it. From the
//           cycle after a token to hold back is written, holding_i is high until all such tokens
//           are to be released, or have been taken back. A closer that is taken back still counts
//           for has_closer_o, until its slot is read or another closer is written.
// Latency:  4 cycles; 1 token in 2 cycles, which is twice what a link can deliver.
module weft_link_buffer
  import weft_token_pkg::*;
#(
  parameter int unsigned Depth = 128
) (
  input  logic   clk_i,
  input  logic   rst_ni,
  input  logic   write_i,
  input  token_t token_i,
  input  logic   is_closer_i,
  input  logic   holding_i,
  input  logic   takes_back_i,  // the last token written
  output logic   valid_o,
  input  logic   ready_i,
  output token_t token_o,
  output logic   taken_o,       // pulse, the cycle after a token left
  output logic   has_closer_o
);
  typedef logic [$clog2(Depth+2)-1:0] token_slot_t;

  // A slot that is read as it is written has not been released, so the value is not used.
  (* no_rw_check *) token_t tokens_q[2**$bits(token_slot_t)];

  token_slot_t write_q, released_q, read_q, last_closer_q;
  token_t      fetched_q, token_q;
  logic        fetched_valid_q, valid_q, taken_q, closer_in_ram_q;
  logic        advances, writes_closer;

  assign valid_o      = valid_q;
  assign token_o      = token_q;
  assign taken_o      = taken_q;
  assign has_closer_o = closer_in_ram_q || valid_q && is_closer(token_q);

  assign advances      = fetched_valid_q && !valid_q;
  assign writes_closer = write_i && is_closer_i;

  always_ff @(posedge clk_i) begin
    if (!fetched_valid_q) fetched_q <= tokens_q[read_q];
    if (write_i) tokens_q[write_q] <= token_i;
  end

  always_ff @(posedge clk_i) begin
    if (!valid_q) token_q <= fetched_q;
    if (write_i || takes_back_i) write_q <= write_q + (write_i ? token_slot_t'(1) : '1);
    if (!holding_i) released_q <= write_q;
    if (advances) read_q <= read_q + 1'b1;
    if (writes_closer) last_closer_q <= write_q;
    closer_in_ram_q <= writes_closer || closer_in_ram_q && !(advances && read_q == last_closer_q);
    fetched_valid_q <= fetched_valid_q ? valid_q : released_q != read_q;
    valid_q         <= valid_q ? !ready_i : fetched_valid_q;
    taken_q         <= valid_q && ready_i;
    if (!rst_ni) {write_q, released_q, read_q} <= '0;
    if (!rst_ni) {closer_in_ram_q, fetched_valid_q, valid_q, taken_q} <= '0;
  end

  HasRoom: assert property (@(posedge clk_i) disable iff (!rst_ni)
      write_i -> 32'(token_slot_t'(write_q - read_q)) + 32'(valid_q) <= Depth);
  CloserFlagIsRight: assert property (@(posedge clk_i) disable iff (!rst_ni)
      write_i -> is_closer_i == is_closer(token_i));
  FetchesOnlyTokens: assert property (@(posedge clk_i) disable iff (!rst_ni)
      fetched_valid_q -> released_q != read_q);
  TakesBackOnlyWhatIsHeld: assert property (@(posedge clk_i) disable iff (!rst_ni)
      takes_back_i -> (holding_i && !write_i && write_q != released_q));
endmodule
