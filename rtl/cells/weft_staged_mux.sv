// A multiplexer behind a register, for half the LUTs of a plain one.
//
// Each input has a register of its own, which is 0 unless that input was chosen. A flip-flop's
// reset does that for nothing, and the output is then an OR. It costs flip-flops and wires, so it
// pays only where there are many inputs.
//
// Contract: at most one input is chosen. With none, the output is 0.
// Latency:  1 cycle.
module weft_staged_mux #(
  parameter int unsigned Count = 4,
  parameter int unsigned Width = 8
) (
  input  logic                        clk_i,
  input  logic [Count-1:0]            chosen_i,
  input  logic [Count-1:0][Width-1:0] values_i,
  output logic [Width-1:0]            value_o
);
  logic [Width-1:0] staged[Count];

  for (genvar n = 0; n < Count; n++) begin : g_input
    logic [Width-1:0] value_q;

    always_ff @(posedge clk_i) value_q <= chosen_i[n] ? values_i[n] : '0;

    assign staged[n] = value_q;
  end

  always_comb begin
    value_o = '0;
    for (int unsigned n = 0; n < Count; n++) value_o |= staged[n];
  end
endmodule
