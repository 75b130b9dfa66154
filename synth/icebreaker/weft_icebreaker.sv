// A link alone on the iCEBreaker: the three buttons of each board light the LEDs of the other.
//
// Join PMOD 1A of each board to PMOD 1B of the other, or to its own.
module weft_icebreaker
  import weft_arch_pkg::*;
(
  input  logic       oscillator_i,
  input  logic       reset_button_ni,
  input  logic [2:0] buttons_i,
  output logic [2:0] leds_o,
  output logic       error_led_no,
  output logic       credit_led_no,
  input  logic [4:0] link_i,
  output logic [4:0] link_o
);
  logic [2:0] buttons, sent_q;
  logic       released, rst_n, closing_q;
  logic [3:0] since_reset_q = '0;  // The FPGA starts with its registers cleared.

  logic        send_valid, send_ready, heard_valid, heard_control;
  logic [7:0]  heard;
  logic [31:0] xlink;
  logic        unused_idle, unused_wake, unused_last, unused_bits;

  weft_sync #(.Width(4)) u_sync (
    .clk_i  (oscillator_i),
    .async_i({reset_button_ni, buttons_i}),
    .sync_o ({released, buttons})
  );

  assign rst_n         = since_reset_q[3];
  assign send_valid    = closing_q || buttons != sent_q;
  assign error_led_no  = !xlink[XlinkError];
  assign credit_led_no = !xlink[XlinkHasCredit];
  assign unused_bits   = ^{xlink, heard};

  // Each change of the buttons is a packet: one byte and END.
  always_ff @(posedge oscillator_i) begin
    if (!released) since_reset_q <= '0;
    else if (!rst_n) since_reset_q <= since_reset_q + 1'b1;

    if (send_valid && send_ready) begin
      closing_q <= !closing_q;
      if (!closing_q) sent_q <= buttons;
    end
    if (heard_valid && !heard_control) leds_o <= heard[2:0];
    if (!rst_n) {closing_q, sent_q, leds_o} <= '0;
  end

  weft_axis_link u_link (
    .clk_i        (oscillator_i),
    .rst_ni       (rst_n),
    .idle_o       (unused_idle),
    .wake_o       (unused_wake),
    .xlink_write_i(1'b0),
    .xlink_i      ('0),
    .xlink_o      (xlink),
    .s_axis_tvalid(send_valid),
    .s_axis_tready(send_ready),
    .s_axis_tdata (closing_q ? CtEnd : 8'(buttons)),
    .s_axis_tuser (closing_q),
    .m_axis_tvalid(heard_valid),
    .m_axis_tready(1'b1),
    .m_axis_tdata (heard),
    .m_axis_tuser (heard_control),
    .m_axis_tlast (unused_last),
    .wires_i      (link_i),
    .wires_o      (link_o)
  );
endmodule
