// One operand in R: the youngest result still in the pipeline, else the register file's value.
//
// Paths: the ALU's result and the block RAMs come late, so they enter last.
module weft_operand
  import weft_core_pkg::*;
(
  input  logic                clk_i,
  input  operand_t            source_i,              // D
  input  operand_t            ahead_i[Bypasses],     // D: what each bypass will hold of this thread
  input  logic [31:0]         bypasses_i[Bypasses],  // This and the rest are in R.
  input  logic [Bypasses-1:0] unfinished_i,
  input  live_t               second_is_live_i,
  input  logic [31:0]         first_i,
  input  logic [31:0]         second_i,
  input  logic [31:0]         constant_i,            // 0 if a register is read
  output logic                hazard_o,
  output logic [31:0]         value_o                // X
);
  operand_t            source_q;
  logic [Bypasses-1:0] matches_q, youngest;
  logic                from_file;
  logic [31:0]         early;

  always_ff @(posedge clk_i) begin
    source_q <= source_i;
    for (int i = 0; i < Bypasses; i++) matches_q[i] <= source_i.valid && source_i == ahead_i[i];
  end

  always_comb begin
    logic younger;
    younger  = 1'b0;
    youngest = '0;
    early    = constant_i;
    if (matches_q != '0) begin
      for (int i = 0; i < Bypasses; i++) begin
        youngest[i] = matches_q[i] && !younger;
        younger |= matches_q[i];
        if (youngest[i] && i > int'(FromXFirst)) early |= bypasses_i[i];
      end
    end
  end

  assign hazard_o  = (youngest & unfinished_i) != '0;
  assign from_file = source_q.valid && matches_q == '0;

  always_ff @(posedge clk_i) begin
    if (youngest[FromXFirst]) value_o <= bypasses_i[FromXFirst];
    else if (from_file) value_o <= second_is_live_i[source_q.number] ? second_i : first_i;
    else value_o <= early;
  end
endmodule
