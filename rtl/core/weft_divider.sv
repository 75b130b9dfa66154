// The one divider that all threads share, a bit a cycle, first come first served.
//
// A divide issues twice. The first time leaves its operands in a queue and sleeps; the second
// collects the answer from a place of the thread's own. So no thread holds the divider up.
module weft_divider
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        is_fixed_i,  // Every divide is to take its worst-case time.
  input  logic        is_framed_i,

  input  in_execute_t x_i,
  input  logic [31:0] high_i,
  input  logic [31:0] low_i,
  input  logic [31:0] divisor_i,

  input  holder_t     issued_i,    // M: the thread there, and whether it divides
  output quotient_t   quotient_o,

  output threads_t    engaged_o,   // between the two issues
  output threads_t    done_o
);
  typedef struct packed {
    thread_t     thread;
    logic        is_signed, wants_remainder, dividend_is_negative, divisor_is_negative;
    logic [31:0] high, low, divisor;
  } problem_t;

  // ---- The queue ----

  // X writes behind the last entry before M says whether it counts, so there is room to spare.
  typedef logic [$clog2(MaxThreads):0] place_t;

  logic [$bits(problem_t)-1:0] problems[2**$bits(place_t)];
  problem_t                    problem;
  place_t                      head_q, tail_q, tail_d;
  threads_t                    engaged_q, answered_q, delayed;
  logic                        is_queued;

  assign is_queued = issued_i.valid && !engaged_q[issued_i.thread];
  assign tail_d    = tail_q + place_t'(is_queued);
  assign problem   = problems[head_q];

  always_ff @(posedge clk_i) begin
    if (x_i.control.system == SysDivide)
      problems[tail_d] <= {x_i.ticket.thread, x_i.control.is_signed, x_i.control.remainder,
                           x_i.control.is_signed && low_i[31],
                           x_i.control.is_signed && divisor_i[31], high_i, low_i, divisor_i};
  end

  weft_divide_delay #(
    .Threads(Threads)
  ) u_delay (
    .clk_i,
    .rst_ni,
    .is_framed_i,
    .start_i  ({is_queued && is_fixed_i, issued_i.thread}),
    .delayed_o(delayed)
  );

  // ---- Restoring division of the magnitudes ----

  // A step for each quotient bit, and one that finds overflow. The other states take a cycle each.
  localparam int unsigned Steps = DividerOccupancy - 3;

  typedef enum logic [1:0] {
    Idle,
    Load,
    Step,
    Store
  } state_e;

  state_e                   state_q;
  logic [$clog2(Steps)-1:0] steps_left_q;
  logic [31:0]              remainder_q, dividend_q;
  logic [32:0]              quotient_q;
  logic                     next_bit_q;  // of the dividend's magnitude

  // The divisor is only ever added. A negative one then subtracts its magnitude. For a positive one
  // the remainder is kept inverted, because ~r + d is ~(r - d).
  logic is_inverted, signs_differ;

  assign is_inverted  = !problem.divisor_is_negative;
  assign signs_differ = problem.dividend_is_negative != problem.divisor_is_negative;

  logic [31:0] firsts[MaxThreads], inverted_remainders[MaxThreads];
  logic        faults[MaxThreads];

  always_ff @(posedge clk_i) begin
    unique case (state_q)
      Idle: if (head_q != tail_q) state_q <= Load;
      Load: begin
        remainder_q  <= is_inverted ? ~(problem.high >> 1) : '0;
        next_bit_q   <= problem.high[0];
        dividend_q   <= problem.low;
        steps_left_q <= $bits(steps_left_q)'(Steps - 1);
        state_q      <= Step;
      end
      Step: begin
        logic [32:0] shifted;
        logic [33:0] sum;
        logic        fits;

        shifted = {remainder_q, next_bit_q != is_inverted};
        sum     = 34'(shifted) + 34'({problem.divisor_is_negative, problem.divisor});
        fits    = sum[33] != is_inverted;
        remainder_q <= fits ? sum[31:0] : shifted[31:0];
        quotient_q  <= {quotient_q[31:0], fits};

        // Negating a number inverts the bits above its lowest 1.
        next_bit_q   <= dividend_q[31] != (problem.dividend_is_negative && dividend_q[30:0] != '0);
        dividend_q   <= dividend_q << 1;
        steps_left_q <= steps_left_q - 1'b1;
        if (steps_left_q == '0) state_q <= Store;
      end
      Store: begin
        logic [31:0] wanted;
        logic        negates, inverts;

        wanted  = problem.wants_remainder ? remainder_q : quotient_q[31:0];
        negates = problem.wants_remainder ? problem.dividend_is_negative : signs_differ;
        inverts = negates != (problem.wants_remainder && is_inverted);
        firsts[problem.thread] <= (wanted ^ {32{inverts}}) + 32'(negates);
        inverted_remainders[problem.thread] <= remainder_q;
        faults[problem.thread] <= quotient_q[32]
                                  || (problem.is_signed && quotient_q[31] && !signs_differ);
        head_q  <= head_q + 1'b1;
        state_q <= Idle;
      end
    endcase

    tail_q <= tail_d;
    if (!rst_ni) begin
      head_q  <= '0;
      tail_q  <= '0;
      state_q <= Idle;
    end
  end

  // ---- The threads ----

  threads_t issued;

  assign issued    = thread_bit(issued_i.valid, issued_i.thread);
  assign engaged_o = engaged_q;
  assign done_o    = answered_q & ~delayed;
  assign quotient_o = '{
    done: done_o[issued_i.thread],
    fault: faults[issued_i.thread],
    first: firsts[issued_i.thread],
    remainder: ~inverted_remainders[issued_i.thread]  // Only LDIVU uses it, which has no sign.
  };

  always_ff @(posedge clk_i) begin
    engaged_q  <= (engaged_q | issued) & ~(issued & done_o) & first_threads(Threads);
    answered_q <= (answered_q & ~(issued & done_o) | thread_bit(state_q == Store, problem.thread))
                  & first_threads(Threads);
    if (!rst_ni) begin
      engaged_q  <= '0;
      answered_q <= '0;
    end
  end

  QueueHasRoom: assert property (@(posedge clk_i) disable iff (!rst_ni)
      place_t'(tail_q - head_q) <= place_t'(Threads));
  AnswersWereAskedFor: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (answered_q & ~engaged_q) == '0);
endmodule
