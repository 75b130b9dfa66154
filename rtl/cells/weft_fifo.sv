// A short queue in LUT RAM.
//
// Contract: an item moves on an edge where valid and ready are both high. It holds Depth.
// Latency:  1 cycle, 1 item per cycle.
// Paths:    out_data_o is a RAM read from a register; the other outputs are registers.
module weft_fifo #(
  parameter int unsigned Width = 9,
  parameter int unsigned Depth = 16  // a power of two, 2 or more
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             in_valid_i,
  output logic             in_ready_o,
  input  logic [Width-1:0] in_data_i,
  output logic             out_valid_o,
  input  logic             out_ready_i,
  output logic [Width-1:0] out_data_o
);
  typedef logic [$clog2(Depth)-1:0] index_t;

  logic [Width-1:0] items_q[Depth];
  index_t           write_q, read_q;
  logic             push, pop;

  assign push       = in_valid_i && in_ready_o;
  assign pop        = out_valid_o && out_ready_i;
  assign out_data_o = items_q[read_q];

  always_ff @(posedge clk_i) begin
    if (push) items_q[write_q] <= in_data_i;
    if (!rst_ni) begin
      write_q     <= '0;
      read_q      <= '0;
      in_ready_o  <= 1'b1;
      out_valid_o <= 1'b0;
    end else begin
      if (push != pop) begin
        in_ready_o  <= pop || write_q + 1'b1 != read_q;
        out_valid_o <= push || read_q + 1'b1 != write_q;
      end
      if (push) write_q <= write_q + 1'b1;
      if (pop) read_q <= read_q + 1'b1;
    end
  end
endmodule
