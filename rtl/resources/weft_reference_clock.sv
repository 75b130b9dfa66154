// The reference clock, as a tick for each time that it turns over: one in divider_i + 1 cycles.
//
// A new divider takes effect at the next tick, so that no half period is cut short.
module weft_reference_clock (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [15:0] divider_i,
  output logic        ticks_o,
  output logic        rises_o,   // every second tick, which steps the timers
  output logic        is_low_o   // after this cycle, so that the next tick is a rise
);
  logic [15:0] divider_q, elapsed_q;
  logic ticks_q, high_q;

  assign ticks_o  = ticks_q;
  assign rises_o  = ticks_q && !high_q;
  assign is_low_o = ticks_q == high_q;

  always_ff @(posedge clk_i) begin
    if (ticks_q) begin
      high_q    <= !high_q;
      divider_q <= divider_i;
      elapsed_q <= 16'd1;
      ticks_q   <= divider_i == '0;
    end else begin
      elapsed_q <= elapsed_q + 16'd1;
      ticks_q   <= elapsed_q == divider_q;
    end
    if (!rst_ni) {ticks_q, high_q} <= '1;
  end
endmodule
