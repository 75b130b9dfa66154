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

  function automatic bits_t response_of(bits_t polynomial);
    response_of = bits_t'(1);
    for (int i = 0; i < Steps; i++) response_of ^= response_of[i] ? polynomial << (i + 1) : '0;
  endfunction

  // Both sums take two terms at a time, which is what fits a gate of four inputs.
  function automatic logic [31:0] advance(logic [31:0] value, logic [31:0] polynomial,
                                          bits_t response, int unsigned steps);
    bits_t feedback = '0;
    for (int i = 0; i < Steps; i += 2)
      feedback ^= ((value[i] ? response : '0) ^ (value[i+1] ? response << 1 : '0)) << i;

    advance = value >> steps;
    for (int unsigned i = 0; i < Steps; i += 2) begin
      logic [31:0] pair = (feedback[i] ? polynomial >> 1 : '0) ^ (feedback[i+1] ? polynomial : '0);
      if (i < steps) advance ^= pair >> (steps - 2 - i);
    end
  endfunction

  logic        in_m_q, in_a_q;
  logic [31:0] after_8_q, after_20_q, m_polynomial_q, a_polynomial_q;
  bits_t       m_response_q, a_response_q;

  always_ff @(posedge clk_i) begin
    in_m_q <= start_i && all_steps_i;
    in_a_q <= in_m_q;
    if (start_i) begin
      after_8_q <= advance(value_i, polynomial_i, response_of(bits_t'(polynomial_i)), FirstSteps);
      m_polynomial_q <= polynomial_i;
      m_response_q   <= response_of(bits_t'(polynomial_i));
    end
    if (in_m_q) begin
      after_20_q     <= advance(after_8_q, m_polynomial_q, m_response_q, Steps);
      a_polynomial_q <= m_polynomial_q;
      a_response_q   <= m_response_q;
    end
  end

  assign after_8_o = after_8_q;

  always_comb begin
    after_32_o = '0;
    if (in_a_q) after_32_o = advance(after_20_q, a_polynomial_q, a_response_q, Steps);
  end
endmodule
