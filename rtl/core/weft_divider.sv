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
  input  logic        is_fixed_i,   // Every divide is to take its worst-case time.
  input  logic        is_framed_i,  // Some slot is claimed, so that time counts 8 cycles a slot.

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

  localparam int unsigned Depth = Threads > 3 ? Threads : 3;

  problem_t arriving, problem;
  threads_t engaged_q, answered_q, delayed;
  logic     is_queued, has_problem, finishes;

  assign is_queued = issued_i.valid && !engaged_q[issued_i.thread];
  assign arriving = '{
    thread: x_i.ticket.thread,
    is_signed: x_i.control.is_signed,
    wants_remainder: x_i.control.remainder,
    dividend_is_negative: x_i.control.is_signed && low_i[31],
    divisor_is_negative: x_i.control.is_signed && divisor_i[31],
    high: high_i,
    low: low_i,
    divisor: divisor_i
  };

  weft_divide_queue #(
    .Depth(Depth),
    .Width($bits(problem_t))
  ) u_queue (
    .clk_i,
    .rst_ni,
    .entry_i(arriving),
    .push_i (is_queued),
    .valid_o(has_problem),
    .head_o (problem),
    .pop_i  (finishes)
  );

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
  logic [31:0]              high_q;      // what Load puts in the remainder; at other times all ones
  logic [32:0]              quotient_q;
  logic                     next_bit_q;  // of the dividend's magnitude

  // The divisor is only ever added. A negative one then subtracts its magnitude. For a positive one
  // the remainder is kept inverted, because ~r + d is ~(r - d).
  logic is_inverted, signs_differ;

  assign is_inverted  = !problem.divisor_is_negative;
  assign signs_differ = problem.dividend_is_negative != problem.divisor_is_negative;
  assign finishes     = state_q == Store;

  // The first result is the quotient or the remainder, whichever the thread asked for.
  logic [31:0] firsts[MaxThreads], inverted_remainders[MaxThreads];
  logic        faults[MaxThreads];

  always_ff @(posedge clk_i) begin
    // Only LDIVU has a high word, and it is unsigned, so a negative divisor needs none.
    high_q <= state_q == Idle && is_inverted ? problem.high >> 1 : '1;

    // Load shares the gates of Step, with a remainder of 0 that the divisor does not fit.
    if (state_q == Idle) begin
      remainder_q <= '0;
    end else begin
      logic [32:0] shifted;
      logic [33:0] sum;
      logic        fits;

      shifted = {remainder_q, state_q == Step && next_bit_q != is_inverted};
      sum     = 34'(shifted) + 34'({problem.divisor_is_negative, problem.divisor});
      fits    = state_q == Step && sum[33] != is_inverted;
      remainder_q <= (fits ? sum[31:0] : shifted[31:0]) | ~high_q;
      quotient_q  <= {quotient_q[31:0], fits};
    end

    unique case (state_q)
      Idle: if (has_problem) state_q <= Load;
      Load: begin
        next_bit_q   <= problem.high[0];
        dividend_q   <= problem.low;
        steps_left_q <= $bits(steps_left_q)'(Steps - 1);
        state_q      <= Step;
      end
      Step: begin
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
        state_q <= Idle;
      end
    endcase

    if (!rst_ni) state_q <= Idle;
  end

  // ---- The threads ----

  // The queue makes every divide begin Depth - 2 cycles late. Its thread is woken that much before
  // the end, and the answer is there by the time that the second issue reaches M.
  threads_t issued, collected;
  logic     wakes, is_unfinished;

  assign wakes         = state_q == Step && 32'(steps_left_q) == Depth - 3;
  assign is_unfinished = has_problem && problem.thread == issued_i.thread;
  assign issued        = thread_bit(issued_i.valid, issued_i.thread);
  assign collected     = is_unfinished ? '0 : issued & done_o;
  assign engaged_o     = engaged_q;
  assign done_o        = answered_q & ~delayed;
  assign quotient_o = '{
    done: done_o[issued_i.thread] && !is_unfinished,
    fault: faults[issued_i.thread],
    first: firsts[issued_i.thread],
    remainder: ~inverted_remainders[issued_i.thread]  // Only LDIVU uses it, which has no sign.
  };

  always_ff @(posedge clk_i) begin
    engaged_q  <= (engaged_q | issued) & ~collected & first_threads(Threads);
    answered_q <= (answered_q & ~collected | thread_bit(wakes, problem.thread))
                  & first_threads(Threads);
    if (!rst_ni) begin
      engaged_q  <= '0;
      answered_q <= '0;
    end
  end

  AnswersWereAskedFor: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (answered_q & ~engaged_q) == '0);
endmodule
