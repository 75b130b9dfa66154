// One operand in R: the youngest result still in the pipeline, else the register file's value.
module weft_operand
  import weft_core_pkg::*;
(
  input  logic                clk_i,
  input  operand_t            source_i,              // D
  input  operand_t            ahead_i[Bypasses],     // D: what each bypass will hold of this thread
  input  logic [31:0]         bypasses_i[Bypasses],  // This and the rest are in R.
  input  logic [31:0]         sum_i,
  input  logic                is_sum_i,
  input  logic [Bypasses-1:0] unfinished_i,
  input  live_t               second_is_live_i,
  input  logic [31:0]         first_i,
  input  logic [31:0]         second_i,
  input  logic [31:0]         constant_i,            // 0 if a register is read
  output logic                hazard_o,
  output logic [31:0]         value_o                // X
);
  operand_t            source_q;
  logic [Bypasses-1:0] matches_q;  // one at most
  logic                from_file, from_second;

  always_ff @(posedge clk_i) begin
    source_q <= source_i;
    for (int i = 0; i < Bypasses; i++) matches_q[i] <= source_i.valid && source_i == ahead_i[i];
  end

  function automatic logic [31:0] bypassed();
    bypassed = '0;
    for (int i = 0; i < Bypasses; i++) bypassed |= bypasses_i[i] & {32{matches_q[i]}};
  endfunction

  assign hazard_o    = (matches_q & unfinished_i) != '0;
  assign from_file   = source_q.valid && matches_q == '0;
  assign from_second = second_is_live_i[source_q.number];

  // The adder and the block RAMs are slow, so they come in last.
  (* keep *) logic [31:0] filed, others;
  (* keep *) logic        from_sum;

  assign filed    = first_i & {32{from_file && !from_second}}
                    | second_i & {32{from_file && from_second}};
  assign others   = bypassed() | constant_i;
  assign from_sum = matches_q[FromXFirst] && is_sum_i;

  always_ff @(posedge clk_i) value_o <= filed | others | sum_i & {32{from_sum}};
endmodule
