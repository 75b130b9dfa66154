// Names the ends to try for COND_OUTRDY, which depends on other ends' queues and claims.
//
// It sweeps the smallest range that holds every end that has had the condition since reset, and
// rests once it has been all the way round with nothing changing.
module weft_chanend_scanner
  import weft_chanend_event_pkg::*;
(
  input  logic     clk_i,
  input  logic     rst_ni,
  input  logic     include_i,
  input  chanend_t include_number_i,
  input  logic     changed_i,

  output logic     scan_o,
  output chanend_t number_o,
  input  logic     slot_i
);
  chanend_t first_q, last_q;
  logic     used_q;
  logic [$clog2(MaxChanends):0] quiet_q;  // ends tried since the last change

  assign scan_o = used_q && quiet_q < $bits(quiet_q)'(MaxChanends);

  always_ff @(posedge clk_i) begin
    if (scan_o && slot_i) begin
      number_o <= number_o == last_q ? first_q : number_o + 1'b1;
      quiet_q  <= quiet_q + 1'b1;
    end
    if (changed_i) quiet_q <= '0;
    if (include_i) begin
      used_q <= 1'b1;
      if (!used_q || include_number_i < first_q) first_q <= include_number_i;
      if (!used_q || include_number_i > last_q) last_q <= include_number_i;
    end
    if (!rst_ni) {used_q, number_o, quiet_q} <= '0;
  end
endmodule
