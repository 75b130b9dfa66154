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
  typedef logic [$clog2(ClocksPerBit)-1:0] timer_t;

  timer_t timer_q;
  logic   tick_q, in_data_q, stops_q;

  always_ff @(posedge clk_i) begin
    tick_q  <= timer_q == timer_t'(ClocksPerBit - 2);
    timer_q <= tick_q ? '0 : timer_q + 1'b1;
    took_o  <= tick_q && in_data_q;
    done_o  <= tick_q && stops_q;
    if (tick_q) begin
      if (in_data_q) begin
        line_o  <= bit_i;
        index_o <= index_o + 1'b1;
        if (index_o == '1) {in_data_q, stops_q} <= 2'b01;
      end else begin
        line_o    <= stops_q || !send_i;
        in_data_q <= !stops_q && send_i;
        stops_q   <= 1'b0;
      end
    end
    if (!rst_ni) begin
      {timer_q, tick_q, in_data_q, stops_q, index_o} <= '0;
      line_o <= 1'b1;
    end
  end
endmodule
