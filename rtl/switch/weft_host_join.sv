// Stands in for the system switch of a node with one core and no links: it joins the core's one
// processor link straight to the host's port.
//
// Contract: packets go up as they are. One that comes down loses the core ID, its first two tokens.
// Paths:    both directions are combinational.
module weft_host_join
  import weft_token_pkg::*;
  import weft_fabric_trace_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,
  output logic        idle_o,

  input  logic        host_valid_i,
  output logic        host_ready_o,
  input  token_t      host_token_i,
  output logic        host_valid_o,
  input  logic        host_ready_i,
  output token_t      host_token_o,

  input  logic        up_valid_i,
  output logic        up_ready_o,
  input  token_t      up_token_i,
  output logic        down_valid_o,
  input  logic        down_ready_i,
  output token_t      down_token_o,

  output port_trace_t host_trace_o,
  output port_trace_t core_trace_o
);
  // Bit n is set once token n of the header has come. The channel goes down with the rest.
  logic [2:0] header_q;
  logic       passes, comes_down, goes_up;

  // A closer in place of the channel is dropped too, or the core would take it for one.
  assign passes = header_q[2] || header_q[1] && !is_closer(host_token_i);

  assign host_valid_o = up_valid_i;
  assign host_token_o = up_token_i;
  assign up_ready_o   = host_ready_i;
  assign down_valid_o = host_valid_i && passes;
  assign down_token_o = host_token_i;
  assign host_ready_o = down_ready_i || !header_q[1];
  assign idle_o       = !host_valid_i && !up_valid_i;

  assign comes_down = host_valid_i && host_ready_o;
  assign goes_up    = up_valid_i && host_ready_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || comes_down && is_closer(host_token_i)) header_q <= '0;
    else if (comes_down) header_q <= {header_q[1:0], 1'b1};
  end

  port_trace_t host_trace_q, core_trace_q;

  assign host_trace_o = host_trace_q;
  assign core_trace_o = core_trace_q;

  always_ff @(posedge clk_i) begin
    host_trace_q <= '0;
    core_trace_q <= '0;
    if (rst_ni && comes_down) begin
      {host_trace_q.entered, host_trace_q.entered_token} <= {1'b1, host_token_i};
      if (passes) {core_trace_q.left, core_trace_q.left_token} <= {1'b1, host_token_i};
    end
    if (rst_ni && goes_up) begin
      {core_trace_q.entered, core_trace_q.entered_token} <= {1'b1, up_token_i};
      {host_trace_q.left, host_trace_q.left_token}       <= {1'b1, up_token_i};
    end
  end

  HeaderComesInOrder: assert property (@(posedge clk_i) disable iff (!rst_ni)
      header_q inside {3'b000, 3'b001, 3'b011, 3'b111});
endmodule
