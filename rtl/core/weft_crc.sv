// The steps of CRC8 and CRC32 for any polynomial, in one slot: 8 in X, and 12 each in M and A.
// The data never reaches the feedback within 32 steps, so the caller XORs it in afterwards.
//
// A step feeds back one bit, which depends on all the earlier ones. To keep the logic shallow, X
// also finds the feedback that a lone 1 causes; the feedback of any value is a sum of shifts of it.
module weft_crc (
  input  logic        clk_i,
  input  logic        start_i,    // X
  input  logic        all_steps_i,
  input  logic [31:0] value_i,
  input  logic [31:0] polynomial_i,
  output logic [31:0] after_8_o,  // M
  output logic [31:0] after_32_o  // A; 0 for any other instruction
);
  localparam int unsigned FirstSteps = 8, Steps = 12;
  typedef logic [Steps-1:0] bits_t;

  function automatic bits_t feedback_by_steps(bits_t value, bits_t polynomial);
    for (int i = 0; i < Steps; i++) if (value[i]) value ^= polynomial << (i + 1);
    return value;
  endfunction

  function automatic bits_t feedback_by_sum(bits_t value, bits_t response);
    feedback_by_sum = '0;
    for (int i = 0; i < Steps; i++) feedback_by_sum ^= value[i] ? response << i : '0;
  endfunction

  function automatic logic [31:0] advance(logic [31:0] value, logic [31:0] polynomial,
                                          bits_t feedback, int unsigned steps);
    advance = value >> steps;
    for (int unsigned i = 0; i < Steps; i++)
      if (i < steps) advance ^= feedback[i] ? polynomial >> (steps - 1 - i) : '0;
  endfunction

  logic        in_m_q, in_a_q;
  logic [31:0] after_8_q, after_20_q, m_polynomial_q, a_polynomial_q;
  bits_t       m_response_q, a_response_q;

  always_ff @(posedge clk_i) begin
    in_m_q <= start_i && all_steps_i;
    in_a_q <= in_m_q;
    if (start_i) begin
      after_8_q <= advance(value_i, polynomial_i,
                           feedback_by_steps(bits_t'(value_i), bits_t'(polynomial_i)), FirstSteps);
      m_polynomial_q <= polynomial_i;
      m_response_q   <= feedback_by_steps(bits_t'(1), bits_t'(polynomial_i));
    end
    if (in_m_q) begin
      after_20_q <= advance(after_8_q, m_polynomial_q,
                            feedback_by_sum(bits_t'(after_8_q), m_response_q), Steps);
      a_polynomial_q <= m_polynomial_q;
      a_response_q   <= m_response_q;
    end
  end

  assign after_8_o = after_8_q;

  always_comb begin
    after_32_o = '0;
    if (in_a_q)
      after_32_o = advance(after_20_q, a_polynomial_q,
                           feedback_by_sum(bits_t'(after_20_q), a_response_q), Steps);
  end
endmodule
