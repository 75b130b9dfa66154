// A timed thread that issues in a claimed slot leaves the fetch port to the paced thread, and is
// fetched in some later cycle that is free. Which cycle that is depends on other threads, so the
// thread always waits for as long as it should ever take.
module weft_refetch_wait
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic     clk_i,
  input  logic     rst_ni,
  input  holder_t  deferred_i,  // A
  output threads_t waiting_o,
  output logic     busy_o       // until the last of them can run again
);
  // From one issue to the next. It is no multiple of Frame, so that the thread tries another slot.
  localparam int unsigned RefetchCycles = 3 * Frame + 1;

  // A is 5 cycles after the first issue, and the wait must end 3 cycles before the second.
  localparam int unsigned Delay = RefetchCycles - 8;

  holder_t [Delay-1:0] line_q;
  holder_t             released;
  threads_t            waiting_q;
  logic                busy_q;

  assign released  = line_q[Delay-1];
  assign waiting_o = waiting_q;
  assign busy_o    = busy_q;

  always_ff @(posedge clk_i) begin
    line_q    <= rst_ni ? {line_q[Delay-2:0], deferred_i} : '0;
    waiting_q <= (waiting_q & ~thread_bit(released.valid, released.thread)
                  | thread_bit(deferred_i.valid, deferred_i.thread)) & first_threads(Threads);
    busy_q    <= waiting_q != '0;
    if (!rst_ni) {waiting_q, busy_q} <= '0;
  end
endmodule
