// The steps of CRC8 and CRC32 for any polynomial, in one slot. The data never reaches the feedback
// within 32 steps, so the caller XORs it in afterwards.
//
// A step shifts the value right, and adds the polynomial if its `feedback`, the bit that left, is
// set. X finds the feedback of the first 12 steps, and M that of the other 20. Each step then has a
// register for its term, which is the polynomial or 0, and the next stage only adds those up.
//
// To keep the logic shallow, feedback comes from the `response`: the feedback that a lone 1 causes.
// That of any value is a sum of shifts of it.
module weft_crc (
  input  logic        clk_i,
  input  logic        start_i,    // X
  input  logic        all_steps_i,
  input  logic [31:0] value_i,
  input  logic [31:0] polynomial_i,
  output logic [31:0] after_8_o,  // M
  output logic [31:0] after_32_o  // A; 0 for any other instruction
);
  localparam int unsigned EarlySteps = 12, LateSteps = 32 - EarlySteps;
  typedef logic [LateSteps-1:0] steps_t;  // a bit for each

  // Takes a response that is right for some steps, and gives one that is right for twice as many.
  // Over GF(2) the response r is 1 / series, and r * r * series is Newton's step for that. Squaring
  // moves bit i to bit 2i.
  function automatic steps_t doubled(steps_t response, logic [31:0] polynomial);
    steps_t series = steps_t'({polynomial, 1'b1});
    doubled = '0;
    for (int i = 0; i < LateSteps / 2; i++) doubled ^= response[i] ? series << (2 * i) : '0;
  endfunction

  function automatic steps_t first_steps(steps_t bits, int unsigned count);
    return bits & ~(steps_t'('1) << count);
  endfunction

  function automatic steps_t feedback_of(steps_t value, steps_t response);
    feedback_of = '0;
    for (int i = 0; i < LateSteps; i += 2)
      feedback_of ^= ((value[i] ? response : '0) ^ (value[i+1] ? response << 1 : '0)) << i;
  endfunction

  logic [31:0] early_terms_q[EarlySteps], late_terms_q[LateSteps];
  logic [31:0] value_q, polynomial_q, after_early, after_early_q;
  steps_t      response, response_q, early_feedback, late_feedback;
  logic        started_q, goes_on_q;

  // ---- X ----

  // The 'x saves gates. It reaches early_terms_q and response_q, which M reads only if started_q.
  // The late terms are still 0 for other instructions, because polynomial_q is.
  always_comb begin
    {response, early_feedback} = 'x;
    if (start_i) begin
      response = steps_t'(1);
      for (int known = 2; known < 2 * EarlySteps; known *= 2)
        response = first_steps(doubled(response, polynomial_i), known);
      early_feedback = feedback_of(steps_t'(value_i), response);
    end
  end

  always_ff @(posedge clk_i) begin
    for (int step = 0; step < EarlySteps; step++)
      early_terms_q[step] <= early_feedback[step] ? polynomial_i : '0;
    value_q      <= value_i;
    polynomial_q <= start_i && all_steps_i ? polynomial_i : '0;
    response_q   <= first_steps(response, LateSteps / 2);
    started_q    <= start_i;
    goes_on_q    <= start_i && all_steps_i;
  end

  // ---- M ----

  always_comb begin
    {after_8_o, after_early, late_feedback} = 'x;
    if (started_q) begin
      after_8_o = value_q;
      for (int step = 0; step < 8; step++) after_8_o = after_8_o >> 1 ^ early_terms_q[step];

      after_early = after_8_o;
      for (int step = 8; step < EarlySteps; step++)
        after_early = after_early >> 1 ^ early_terms_q[step];

      late_feedback = feedback_of(steps_t'(after_early), doubled(response_q, polynomial_q));
    end
  end

  always_ff @(posedge clk_i) begin
    for (int step = 0; step < LateSteps; step++)
      late_terms_q[step] <= late_feedback[step] ? polynomial_q : '0;
    after_early_q <= goes_on_q ? after_early : '0;
  end

  // ---- A ----

  always_comb begin
    after_32_o = after_early_q;
    for (int step = 0; step < LateSteps; step++) after_32_o = after_32_o >> 1 ^ late_terms_q[step];
  end
endmodule
