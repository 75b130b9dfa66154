// Stops a clock that has nothing to do. Without Gates it is a wire, as an FPGA needs.
//
// Contract: clk_o has the rising edges of clk_i before which run_i was high.
module weft_clock_gate #(
  parameter bit Gates = 1'b1
) (
  input  logic clk_i,
  input  logic run_i,
  output logic clk_o
);
  if (Gates) begin : g_gate
    logic run_q;

    always_latch if (!clk_i) run_q = run_i;

    assign clk_o = clk_i && run_q;
  end else begin : g_wire
    logic unused_run;

    assign unused_run = run_i;
    assign clk_o      = clk_i;
  end
endmodule
