// Says when a number of cycles have passed.
//
// Contract: expired_o rises on the `cycles_i`th edge after the last one with restart_i, and stays.
//           cycles_i is 1 to MaxCycles, and should be a choice of constants. Restart it in reset.
module weft_countdown #(
  parameter  int unsigned MaxCycles = 16,
  localparam int unsigned Width     = $clog2(MaxCycles) + 1
) (
  input  logic             clk_i,
  input  logic             restart_i,
  input  logic [Width-1:0] cycles_i,
  output logic             expired_o
);
  logic [Width-1:0] left_q;  // expired once it is negative

  assign expired_o = left_q[Width-1];

  always_ff @(posedge clk_i) begin
    if (restart_i) left_q <= cycles_i - 1'b1;
    else if (!expired_o) left_q <= left_q - 1'b1;
  end
endmodule
