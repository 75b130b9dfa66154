// One operand in R: a result that is still in the pipeline, the register file's value, or a
// constant.
module weft_operand
  import weft_core_pkg::*;
#(
  parameter bit HasBypasses = 1'b1
) (
  input  logic        clk_i,
  input  logic        is_read_i,  // D: it is a register

  input  bypass_t     bypass_i,   // R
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
  input  logic [31:0] constant_i,

  output logic [31:0] value_o
);
  logic [31:0] other;
  logic        is_read_q, is_filed;

  assign other    = is_forwarded_i ? forwarded_i : constant_i;
  assign is_filed = is_read_q && !(second_is_live_i && is_forwarded_i);

  if (HasBypasses) begin : g_bypasses
    // An FPGA has a multiplexer of eight inputs that is smaller and quicker than gates would be.
    logic [7:0][31:0] values;
    source_e          source;

    always_comb begin
      if (bypass_i.valid) source = bypass_i.source;
      else if (is_filed) source = second_is_live_i ? FiledSecond : FiledFirst;
      else source = Other;
    end

    assign values[FiledFirst]    = filed_first_i;
    assign values[FiledSecond]   = filed_second_i;
    assign values[Other]         = other;
    assign values[OfferedSecond] = offered_second_i;
    assign values[FirstInW]      = w_first_i;
    assign values[FirstInA]      = a_first_i;
    assign values[FirstInM]      = m_first_i;
    assign values[FirstInX]      = x_first_i;
    assign value_o               = values[source];
  end else begin : g_no_bypasses
    logic [31:0] filed;
    logic        unused;

    assign filed   = second_is_live_i ? filed_second_i : filed_first_i;
    assign value_o = is_filed ? filed : other;
    assign unused  = ^{bypass_i, x_first_i, m_first_i, a_first_i, w_first_i, offered_second_i};
  end

  always_ff @(posedge clk_i) is_read_q <= is_read_i;
endmodule
