// Receives 8N1 bytes, sampling each bit in its middle.
module weft_uart_receiver #(
  parameter int unsigned ClocksPerBit = 95
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       line_i,        // asynchronous
  output logic       bit_valid_o,   // pulse: byte_o[7] is a new data bit
  output logic       byte_valid_o,  // pulse, in the stop bit
  output logic [7:0] byte_o
);
  localparam logic [3:0] StartBit = 4'd0, StopBit = 4'd9;

  typedef logic [$clog2(ClocksPerBit)-1:0] bit_time_t;

  bit_time_t  time_q;  // since this bit began
  logic [3:0] bit_q;
  logic [7:0] byte_q;
  logic       busy_q, bit_valid_q, byte_valid_q;
  logic       line, samples, takes_bit;

  weft_sync u_sync (.clk_i, .async_i(line_i), .sync_o(line));

  assign samples   = busy_q && time_q == bit_time_t'(ClocksPerBit / 2 - 1);
  assign takes_bit = samples && !(bit_q inside {StartBit, StopBit});

  assign bit_valid_o  = bit_valid_q;
  assign byte_valid_o = byte_valid_q;
  assign byte_o       = byte_q;

  always_ff @(posedge clk_i) begin
    time_q       <= !busy_q || time_q == bit_time_t'(ClocksPerBit - 1) ? '0 : time_q + 1'b1;
    bit_valid_q  <= takes_bit;
    byte_valid_q <= samples && bit_q == StopBit;
    if (takes_bit) byte_q <= {line, byte_q[7:1]};
    if (!busy_q) bit_q <= StartBit;
    else if (samples) bit_q <= bit_q + 1'b1;

    // A line that is high again in the middle of the start bit has only had a glitch.
    if (!rst_ni || samples && bit_q == StopBit) busy_q <= 1'b0;
    else if (!busy_q || samples && bit_q == StartBit) busy_q <= !line;
  end
endmodule
