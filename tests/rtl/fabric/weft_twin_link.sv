// A link with a gated clock and one without, on the same inputs. They must never differ.
module weft_twin_link
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_fabric_trace_pkg::*;
#(
  parameter int unsigned RxTimeout = 64
) (
  input  logic        clk_i, rst_ni, write_i, compat_i, side_by_side_i,
  input  logic        send_valid_i, receive_ready_i,
  input  logic [31:0] strap_xlink_i, value_i,
  input  token_t      send_token_i,
  input  wires_t      wires_i,
  output logic        idle_o, wake_o, enabled_o, recovering_o, backlog_o,
  output logic        send_ready_o, receive_valid_o,
  output logic [31:0] xlink_o,
  output token_t      receive_token_o,
  output wires_t      wires_o,
  output link_trace_t trace_o
);
  logic        idle, wake, enabled, recovering, backlog, send_ready, receive_valid;
  logic [31:0] xlink;
  token_t      receive_token;
  wires_t      wires;
  link_trace_t trace;

  weft_link #(.RxTimeout(RxTimeout)) u_plain (.*);

  weft_link #(.RxTimeout(RxTimeout), .GateClock(1'b1)) u_gated (
    .idle_o(idle), .wake_o(wake), .enabled_o(enabled), .recovering_o(recovering),
    .send_ready_o(send_ready), .receive_valid_o(receive_valid), .receive_token_o(receive_token),
    .backlog_o(backlog), .xlink_o(xlink), .wires_o(wires), .trace_o(trace), .*
  );

  GateChangesNothing: assert property (@(posedge clk_i) !(rst_ni && $past(rst_ni)) ||
      {idle, wake, enabled, recovering, backlog, send_ready, receive_valid, xlink, wires, trace} ==
      {idle_o, wake_o, enabled_o, recovering_o, backlog_o, send_ready_o, receive_valid_o, xlink_o,
       wires_o, trace_o} && (!receive_valid || receive_token == receive_token_o));
endmodule
