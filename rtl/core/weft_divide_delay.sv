// In fixed slots, keeps the answer of a divide back for as long as every other thread could have
// delayed it. All divides wait equally long, so their deadlines form a queue.
module weft_divide_delay
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic     clk_i,
  input  logic     rst_ni,
  input  logic     is_framed_i,  // Slots come round once a Frame, however few the threads.
  input  holder_t  start_i,      // M
  output threads_t delayed_o
);
  localparam int unsigned FixedPeriod = Threads > Period ? Threads : Period;

  // The second issue has the last of the divide's slots. M is 4 cycles after the first, and the
  // deadline must pass 3 cycles before the second.
  localparam int unsigned Overhead = 7;
  localparam int unsigned FixedDelay = (FixedDivideSlots - 1) * FixedPeriod - Overhead;
  localparam int unsigned FramedDelay = PacedDivideCycles - Frame - Overhead;

  if (FixedDelay < Threads * DividerOccupancy) begin : g_check
    $error("FixedDivideSlots does not cover a divide by every thread");
  end

  typedef logic [$clog2(FramedDelay)-1:0] time_t;

  time_t    now_q, deadlines[MaxThreads];
  thread_t  waiters[MaxThreads], head_q, tail_q;
  threads_t delayed_q;
  logic     expires;

  assign expires   = delayed_q != '0 && deadlines[head_q] == now_q;
  assign delayed_o = delayed_q;

  always_ff @(posedge clk_i) begin
    now_q <= now_q + 1'b1;
    if (start_i.valid) begin
      deadlines[tail_q] <= now_q + (is_framed_i ? time_t'(FramedDelay) : time_t'(FixedDelay));
      waiters[tail_q]   <= start_i.thread;
      tail_q            <= tail_q + 1'b1;
    end
    if (expires) head_q <= head_q + 1'b1;
    delayed_q <= (delayed_q & ~thread_bit(expires, waiters[head_q])
                  | thread_bit(start_i.valid, start_i.thread)) & first_threads(Threads);
    if (!rst_ni) {now_q, head_q, tail_q, delayed_q} <= '0;
  end
endmodule
