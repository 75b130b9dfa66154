// What every board has around its system: the reset, and the serial bridge to a host.
//
// After configuration the cores run what their RAM holds. The button resets the bridge and the
// nodes, and the host resets only the nodes, which then wait to be booted. Either pulls the shared
// reset wire low, so that other boards wait to be booted too.
module weft_board_support
  import weft_token_pkg::*;
#(
  parameter int unsigned ClocksPerBit = 80  // 0 for no serial line: the host's tokens are discarded
) (
  input  logic   clk_i,
  input  logic   locked_i,  // the clock is steady
  input  logic   button_i,
  input  logic   shared_reset_ni,
  output logic   pull_shared_reset_o,
  input  logic   uart_i,
  output logic   uart_o,

  output logic   rst_no,
  output logic   boot_o,

  output logic   host_valid_o,
  input  logic   host_ready_i,
  output token_t host_token_o,
  input  logic   node_valid_i,
  output logic   node_ready_o,
  input  token_t node_token_i
);
  logic steady, button, shared_reset_n, host_resets;

  // Configuration gives these their first values, which is where every other reset comes from.
  logic [3:0] settling_q = '0;
  logic       powered_q = 1'b0, has_run_q = 1'b0, bridge_rst_nq = 1'b0, rst_nq = 1'b0;

  weft_sync #(.Width(3)) u_sync (
    .clk_i,
    .async_i({locked_i, button_i, shared_reset_ni}),
    .sync_o({steady, button, shared_reset_n})
  );

  if (ClocksPerBit > 0) begin : g_bridge
    weft_serial_bridge #(.ClocksPerBit(ClocksPerBit)) u_bridge (
      .clk_i, .rst_ni(bridge_rst_nq), .uart_i, .uart_o, .reset_o(host_resets),
      .out_valid_o(host_valid_o), .out_ready_i(host_ready_i), .out_token_o(host_token_o),
      .in_valid_i(node_valid_i), .in_ready_o(node_ready_o), .in_token_i(node_token_i)
    );
  end else begin : g_no_bridge
    logic unused;

    assign unused       = ^{bridge_rst_nq, uart_i, host_ready_i, node_valid_i, node_token_i};
    assign uart_o       = 1'b1;
    assign host_resets  = 1'b0;
    assign host_valid_o = 1'b0;
    assign host_token_o = '0;
    assign node_ready_o = 1'b1;
  end

  assign rst_no = rst_nq;

  always @(posedge clk_i) begin
    // However short its cause, a reset lasts for the whole count.
    if (!steady || button || !shared_reset_n || (powered_q && host_resets)) settling_q <= '0;
    else if (settling_q != '1) settling_q <= settling_q + 1'b1;
    powered_q     <= powered_q || settling_q == '1;
    rst_nq        <= settling_q == '1;
    bridge_rst_nq <= powered_q && !button;

    // A program that has run has changed its data, so it cannot simply start again.
    has_run_q           <= has_run_q || rst_nq;
    boot_o              <= has_run_q && (boot_o || settling_q != '1);
    pull_shared_reset_o <= powered_q && (host_resets || button);
  end
endmodule
