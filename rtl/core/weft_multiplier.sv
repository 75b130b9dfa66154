// a * b + addend: four 17-bit products in X, each one DSP block, and their sum in M.
module weft_multiplier (
  input  logic        clk_i,
  input  logic        accumulate_i,  // R: the addend is c:d, not c + d
  input  logic [31:0] c_i,
  input  logic        start_i,       // X
  input  logic        is_signed_i,
  input  logic [31:0] a_i,
  input  logic [31:0] b_i,
  input  logic [31:0] d_i,
  output logic [63:0] product_o      // M
);
  logic signed [16:0] a_low, a_high, b_low, b_high;
  logic signed [33:0] low_high_q, high_low_q, middle;
  logic [31:0]        c_low_q, c_high_q, low_q, high_q;
  logic [63:0]        addend_q, outer;

  assign a_low  = 17'(a_i[15:0]);
  assign b_low  = 17'(b_i[15:0]);
  assign a_high = {is_signed_i && a_i[31], a_i[31:16]};
  assign b_high = {is_signed_i && b_i[31], b_i[31:16]};

  always_ff @(posedge clk_i) begin
    c_low_q  <= accumulate_i ? '0 : c_i;
    c_high_q <= accumulate_i ? c_i : '0;
    if (start_i) begin
      low_q      <= a_i[15:0] * b_i[15:0];
      low_high_q <= a_low * b_high;
      high_low_q <= a_high * b_low;
      high_q     <= 32'(34'(a_high * b_high));
      addend_q   <= {c_high_q, 32'b0} | {31'b0, 33'(c_low_q) + 33'(d_i)};
    end
  end

  assign middle    = low_high_q + high_low_q;
  assign outer     = {high_q, low_q} + addend_q;
  assign product_o = {outer[63:16] + 48'(middle), outer[15:0]};
endmodule
