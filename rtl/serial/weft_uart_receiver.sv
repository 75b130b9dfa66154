// Receives 8N1 bytes, sampling each bit in its middle.
module weft_uart_receiver #(
  parameter int unsigned ClocksPerBit = 95  // 8 or more
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       line_i,       // asynchronous
  output logic       bit_valid_o,  // pulse: byte_o[7] is a new data bit
  output logic       byte_valid_o, // pulse, in the stop bit
  output logic [7:0] byte_o
);
  typedef logic [$clog2(ClocksPerBit)-1:0] timer_t;
  localparam logic [3:0] StopBit = 4'd9;

  logic       line, busy_q;
  timer_t     timer_q;
  logic [3:0] bit_q;

  weft_sync u_sync (.clk_i, .async_i(line_i), .sync_o(line));

  always_ff @(posedge clk_i) begin
    {bit_valid_o, byte_valid_o} <= '0;
    if (!busy_q) begin
      busy_q  <= !line;
      timer_q <= '0;
      bit_q   <= '0;
    end else begin
      timer_q <= timer_q == timer_t'(ClocksPerBit - 1) ? '0 : timer_q + 1'b1;
      if (timer_q == timer_t'(ClocksPerBit / 2 - 1)) begin
        bit_q <= bit_q + 1'b1;
        if (bit_q == '0) busy_q <= !line;  // A glitch is no start bit.
        else if (bit_q == StopBit) {busy_q, byte_valid_o} <= 2'b01;
        else {bit_valid_o, byte_o} <= {1'b1, line, byte_o[7:1]};
      end
    end
    if (!rst_ni) busy_q <= 1'b0;
  end
endmodule
