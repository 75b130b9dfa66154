// The reference clock. It is not a clock signal here, but a tick: a pulse of one cycle each time
// that the clock toggles, which is once in divider_i + 1 cycles.
//
// A new divider takes effect at the next tick, so that no half period is cut short.
module weft_reference_clock (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [15:0] divider_i,
  output logic        ticks_o,
  output logic        next_ticks_o,  // the next cycle is a tick
  output logic        rises_o,       // every second tick, which steps the timers
  output logic        is_low_o       // it is low after this cycle, so the next tick is a rise
);
  // The divider as it was at the last tick, and the cycles since that tick.
  logic [15:0] divider_q, elapsed_q;
  // Whether this cycle is a tick, and the clock's level before any toggle in this cycle.
  logic ticks_q, high_q;

  assign ticks_o      = ticks_q;
  assign next_ticks_o = ticks_q ? divider_i == '0 : elapsed_q == divider_q;
  assign rises_o      = ticks_q && !high_q;
  // The clock ends this cycle low if it is high and toggles (both are 1), or if it is low and does
  // not (both are 0).
  assign is_low_o     = ticks_q == high_q;

  always_ff @(posedge clk_i) begin
    ticks_q <= next_ticks_o;
    if (ticks_q) begin
      high_q    <= !high_q;
      divider_q <= divider_i;
      // The next cycle is already 1 after this tick. The count then equals the divider one cycle
      // before the next tick is due, which is in time to set ticks_q.
      elapsed_q <= 16'd1;
    end else begin
      elapsed_q <= elapsed_q + 16'd1;
    end
    // Reset holds a tick, and a tick loads divider_q and elapsed_q, so they need no reset of their
    // own. It holds the clock high, so that this tick is a fall and does not step the timers.
    if (!rst_ni) {ticks_q, high_q} <= '1;
  end
endmodule
