// A link's encoder and decoder side by side, unconnected, with nothing of the protocol.
module weft_codec_bench
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_fabric_trace_pkg::*;
#(
  parameter int unsigned Timeout = 64
) (
  input  logic        clk_i,
  input  logic        enable_i,
  input  code_bits_t  code_i,
  input  gap_t        symbol_gap_i,
  input  gap_t        token_gap_i,
  input  logic        tidy_i,

  input  logic        send_valid_i,
  output logic        send_ready_o,
  input  token_t      send_token_i,
  output logic        send_idle_o,
  output wires_t      wires_o,

  input  wires_t      wires_i,
  output logic        valid_o,
  output logic        nop_o,
  output token_t      token_o,
  output link_error_e error_o,
  output logic        hunting_o
);
  code_t  code;
  logic   unused_busy, unused_cleans;
  logic   unused_moved, unused_still, unused_low, unused_idle, unused_wake;
  token_t unused_cleaner;

  assign code = code_of('1, code_i);

  weft_link_encoder u_encoder (
    .code_i   (code),
    .compat_i (1'b1),
    .valid_i  (send_valid_i),
    .ready_o  (send_ready_o),
    .token_i  (send_token_i),
    .form_i   (form_of(send_token_i)),
    .busy_o   (unused_busy),
    .idle_o   (send_idle_o),
    .cleans_o (unused_cleans),
    .cleaner_o(unused_cleaner),
    .*
  );

  weft_link_decoder #(.Timeout(Timeout)) u_decoder (
    .code_i    (code),
    .free_clk_i(clk_i),
    .moved_o   (unused_moved),
    .hunt_i    (1'b0),
    .restart_i (1'b0),
    .watch_i   (1'b0),
    .still_o   (unused_still),
    .low_o     (unused_low),
    .idle_o    (unused_idle),
    .wake_o    (unused_wake),
    .*
  );
endmodule
