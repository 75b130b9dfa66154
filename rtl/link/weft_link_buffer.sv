// A link's receive buffer, in block RAM. The RAM feeds a register directly and the output's ready
// never reaches it, which keeps its slow read off every other path.
//
// Contract: the writer keeps count, and never holds more than Depth + 1 tokens in it.
// Latency:  3 cycles; 1 token in 2 cycles, which is twice what a link can deliver.
module weft_link_buffer
  import weft_token_pkg::*;
#(
  parameter int unsigned Depth = 128
) (
  input  logic   clk_i,
  input  logic   rst_ni,
  input  logic   write_i,
  input  token_t token_i,
  output logic   valid_o,
  input  logic   ready_i,
  output token_t token_o,
  output logic   taken_o  // pulse, the cycle after a token left
);
  localparam int unsigned IndexWidth = $clog2(Depth + 2);

  (* no_rw_check *) token_t tokens_q[2**IndexWidth];  // a slot is never read as it is written
  logic [IndexWidth-1:0] write_q, read_q;
  logic                  fetched_valid_q;
  token_t                fetched_q;

  always_ff @(posedge clk_i) begin
    if (!fetched_valid_q) fetched_q <= tokens_q[read_q];
    if (write_i) tokens_q[write_q] <= token_i;
  end

  always_ff @(posedge clk_i) begin
    if (!valid_o) token_o <= fetched_q;
    taken_o <= rst_ni && valid_o && ready_i;
    if (!rst_ni) begin
      write_q         <= '0;
      read_q          <= '0;
      fetched_valid_q <= 1'b0;
      valid_o         <= 1'b0;
    end else begin
      fetched_valid_q <= fetched_valid_q ? valid_o : write_q != read_q;
      valid_o         <= valid_o ? !ready_i : fetched_valid_q;
      if (fetched_valid_q && !valid_o) read_q <= read_q + 1'b1;
      if (write_i) write_q <= write_q + 1'b1;
    end
  end
endmodule
