// Joins a node's parallel link to a host over a UART, and lets the host reset the node.
//
// Contract: every token crosses once and in order, whatever bytes the line loses or damages. The
//           host sends a frame, and sends it again until it gets the reply.
module weft_serial_bridge
  import weft_token_pkg::*;
#(
  parameter int unsigned ClocksPerBit = 95
) (
  input  logic   clk_i,
  input  logic   rst_ni,
  input  logic   uart_i,
  output logic   uart_o,
  output logic   reset_o,  // the host asks for a reset; it lasts as long as the reply

  output logic   out_valid_o,
  input  logic   out_ready_i,
  output token_t out_token_o,
  input  logic   in_valid_i,
  output logic   in_ready_o,
  input  token_t in_token_i
);
  if (ClocksPerBit < 8) begin : g_clocks_per_bit
    $error("ClocksPerBit is %0d, but must be 8 or more", ClocksPerBit);
  end

  logic frame, fresh, sequence_bit, resets, taken, replying, reset_q;

  assign reset_o = reset_q;

  always_ff @(posedge clk_i) reset_q <= rst_ni && resets && replying;

  weft_serial_inbound #(.ClocksPerBit(ClocksPerBit)) u_inbound (
    .clk_i,
    .rst_ni,
    .line_i    (uart_i),
    .replying_i(replying),
    .frame_o   (frame),
    .fresh_o   (fresh),
    .sequence_o(sequence_bit),
    .resets_o  (resets),
    .taken_o   (taken),
    .valid_o   (out_valid_o),
    .ready_i   (out_ready_i),
    .token_o   (out_token_o)
  );

  weft_serial_outbound #(.ClocksPerBit(ClocksPerBit)) u_outbound (
    .clk_i,
    .rst_ni,
    .valid_i   (in_valid_i),
    .ready_o   (in_ready_o),
    .token_i   (in_token_i),
    .flush_i   (reset_q),
    .frame_i   (frame),
    .fresh_i   (fresh),
    .sequence_i(sequence_bit),
    .resets_i  (resets),
    .taken_i   (taken),
    .replying_o(replying),
    .line_o    (uart_o)
  );
endmodule
