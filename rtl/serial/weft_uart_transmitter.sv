// Sends 8N1 bytes. It asks for each data bit as it needs it, so it holds no byte itself.
module weft_uart_transmitter #(
  parameter int unsigned ClocksPerBit = 95
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       send_i,   // level: there is a byte to send
  output logic [2:0] index_o,  // of the bit wanted next
  input  logic       bit_i,
  output logic       took_o,   // pulse: that bit is on the line
  output logic       done_o,   // pulse: the stop bit has begun, and send_i may change
  output logic       line_o
);
  typedef logic [$clog2(ClocksPerBit)-1:0] bit_time_t;

  bit_time_t  time_q;
  logic [2:0] index_q;
  logic       ticks_q;                        // the next bit begins on this edge
  logic       next_is_data_q, next_is_stop_q;  // otherwise it is a start bit, or the line rests
  logic       line_q, took_q, done_q, starts;

  assign starts = !next_is_data_q && !next_is_stop_q && send_i;

  assign index_o = index_q;
  assign took_o  = took_q;
  assign done_o  = done_q;
  assign line_o  = line_q;

  always_ff @(posedge clk_i) begin
    ticks_q <= time_q == bit_time_t'(ClocksPerBit - 2);
    time_q  <= ticks_q ? '0 : time_q + 1'b1;
    took_q  <= ticks_q && next_is_data_q;
    done_q  <= ticks_q && next_is_stop_q;
    if (ticks_q) begin
      line_q         <= next_is_data_q ? bit_i : !starts;
      next_is_data_q <= next_is_data_q ? index_q != '1 : starts;
      next_is_stop_q <= next_is_data_q && index_q == '1;
      if (next_is_data_q) index_q <= index_q + 1'b1;
    end
    if (!rst_ni) begin
      {time_q, ticks_q, next_is_data_q, next_is_stop_q, index_q} <= '0;
      line_q <= 1'b1;
    end
  end
endmodule
