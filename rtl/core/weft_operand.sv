// One operand in R: a result that is still in the pipeline, the register file's value, or a
// constant.
module weft_operand
  import weft_core_pkg::*;
#(
  parameter bit HasBypasses = 1'b1
) (
  input  logic        clk_i,
  input  logic        is_read_i,   // D: it is a register

  input  bypass_t     bypass_i,    // R
  input  logic [31:0] x_first_i,
  input  logic [31:0] m_first_i,
  input  logic [31:0] a_first_i,
  input  logic [31:0] w_first_i,
  input  logic [31:0] offered_second_i,
  input  logic [31:0] filed_first_i,
  input  logic [31:0] filed_second_i,
  input  logic        second_is_live_i,
  input  logic        is_forwarded_i,
  input  logic [31:0] forwarded_i,
  input  logic [31:0] constant_i,  // 0 if it is a register

  output logic [31:0] value_o      // X
);
  logic [31:0] value_q;
  logic        is_read_q, from_first, wants_second, from_second;

  assign from_first  = bypass_i.just_filed || (is_read_q && bypass_i == '0 && !second_is_live_i);
  assign wants_second = is_read_q && bypass_i == '0 && second_is_live_i;
  assign from_second  = wants_second && !is_forwarded_i;

  logic [31:0] from_file, other, value_d;

  assign other = constant_i | only_if(wants_second && is_forwarded_i, forwarded_i);
  assign from_file = only_if(from_first, filed_first_i) | only_if(from_second, filed_second_i);

  if (HasBypasses) begin : g_bypasses
    // The adder and the block RAMs are slow, so they come in last.
    (* keep *) logic [31:0] filed, early;

    assign filed = from_file;
    assign early = only_if(bypass_i.m_first, m_first_i) | only_if(bypass_i.a_first, a_first_i)
                   | only_if(bypass_i.w_first, w_first_i)
                   | only_if(bypass_i.second, offered_second_i) | other;
    assign value_d = filed | early | only_if(bypass_i.x_first, x_first_i);
  end else begin : g_no_bypasses
    logic unused;
    assign unused  = ^{x_first_i, m_first_i, a_first_i, w_first_i, offered_second_i};
    assign value_d = from_file | other;
  end

  always_ff @(posedge clk_i) begin
    is_read_q <= is_read_i;
    value_q   <= value_d;
  end

  assign value_o = value_q;
endmodule
