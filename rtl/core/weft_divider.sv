// The one divider that all threads share, a bit a cycle.
//
// A divide issues twice. The first time leaves its operands here and sleeps; the second collects
// the result. Both wait in a slot of the thread's own, so no thread holds the divider up. With
// fixed slots a result is kept back for as long as every other thread could have delayed it.
module weft_divider
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        fixed_slots_i,
  input  thread_t     phase_i,      // visits every thread in turn

  input  logic        start_i,      // X
  input  thread_t     x_thread_i,
  input  logic        is_signed_i,
  input  logic        remainder_i,  // is wanted in place of the quotient
  input  logic [31:0] high_i,
  input  logic [31:0] low_i,
  input  logic [31:0] divisor_i,

  input  logic        issued_i,     // M
  input  thread_t     m_thread_i,
  output logic        fault_o,      // These three count if the thread is done.
  output logic [31:0] first_o,
  output logic [31:0] remainder_o,

  output threads_t    engaged_o,    // between the two issues
  output threads_t    done_o
);
  typedef struct packed {
    logic        is_signed, remainder, negative_dividend, negative_divisor;
    logic [31:0] high, low, divisor;
  } problem_t;

  typedef struct packed {
    logic        fault;
    logic [31:0] first, remainder;
  } answer_t;

  // A step for each quotient bit, and one that finds overflow. The other states take a cycle each.
  localparam int unsigned Steps = DividerOccupancy - 3;
  // The two issues and the wake between them take the other slots.
  localparam int unsigned WorstTurns = FixedDivideSlots - 3;
  localparam int unsigned Slots = Threads > Period ? Threads : Period;

  if (WorstTurns * Slots <= Threads * DividerOccupancy) begin : g_check
    $error("FixedDivideSlots does not cover a divide by every thread");
  end

  typedef enum logic [1:0] {
    Idle,
    Load,
    Step,
    Store
  } state_e;

  logic [$bits(problem_t)-1:0]     problems[MaxThreads];
  logic [$bits(answer_t)-1:0]      answers[MaxThreads];
  logic [$clog2(WorstTurns+1)-1:0] turns[MaxThreads];
  threads_t                        queued_q, answered_q, ripe_q, issued, grant;
  thread_t                         granted, thread_q;
  state_e                          state_q;
  logic [$clog2(Steps)-1:0]        steps_left_q;
  logic [31:0]                     remainder_q;
  logic [32:0]                     quotient_q;  // The dividend leaves at the top as this enters.
  problem_t                        problem;

  weft_arbiter #(
    .Count(MaxThreads)
  ) u_arbiter (
    .clk_i,
    .rst_ni,
    .request_i(queued_q),
    .grant_o  (grant),
    .index_o  (granted),
    .take_i   (state_q == Idle)
  );

  assign issued  = thread_bit(issued_i, m_thread_i);
  assign done_o  = fixed_slots_i ? answered_q & ripe_q : answered_q;
  assign problem = problems[thread_q];
  assign {fault_o, first_o, remainder_o} = answers[m_thread_i];

  function automatic logic [31:0] negated_if(logic negative, logic [31:0] value);
    return (negative ? ~value : value) + 32'(negative);
  endfunction

  always_ff @(posedge clk_i) begin
    if (start_i)
      problems[x_thread_i] <= {is_signed_i, remainder_i, is_signed_i && low_i[31],
                               is_signed_i && divisor_i[31], high_i, low_i, divisor_i};

    unique case (state_q)
      Idle: begin
        thread_q <= granted;
        if (queued_q != '0) state_q <= Load;
      end
      Load: begin
        {remainder_q, quotient_q} <= 65'({problem.high,
                                          negated_if(problem.negative_dividend, problem.low)});
        steps_left_q <= $bits(steps_left_q)'(Steps - 1);
        state_q      <= Step;
      end
      Step: begin
        logic [33:0] shifted, difference;
        shifted    = 34'({remainder_q, quotient_q[32]});
        difference = shifted + {2'b11, problem.divisor ^ {32{!problem.negative_divisor}}}
                     + 34'(!problem.negative_divisor);
        remainder_q  <= 32'(difference[33] ? shifted : difference);
        quotient_q   <= {quotient_q[31:0], !difference[33]};
        steps_left_q <= steps_left_q - 1'b1;
        if (steps_left_q == '0) state_q <= Store;
      end
      Store: begin
        logic signs_differ;
        signs_differ = problem.negative_dividend != problem.negative_divisor;
        answers[thread_q] <= {
          quotient_q[32] || (problem.is_signed && quotient_q[31] && !signs_differ),
          negated_if(problem.remainder ? problem.negative_dividend : signs_differ,
                     problem.remainder ? remainder_q : quotient_q[31:0]),
          remainder_q
        };
        state_q <= Idle;
      end
    endcase

    engaged_o  <= engaged_o & ~(issued & done_o) | issued & ~engaged_o;
    queued_q   <= queued_q & ~(state_q == Idle ? grant : '0) | issued & ~engaged_o;
    answered_q <= answered_q & ~(issued & done_o) | thread_bit(state_q == Store, thread_q);

    turns[phase_i] <= engaged_o[phase_i] ? turns[phase_i] + 1'b1 : '0;
    ripe_q         <= engaged_o & (ripe_q | thread_bit(32'(turns[phase_i]) == WorstTurns, phase_i));

    if (!rst_ni) begin
      {engaged_o, queued_q, answered_q} <= '0;
      state_q <= Idle;
    end
  end
endmodule
