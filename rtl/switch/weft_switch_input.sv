// One input of the switch: collects a header, waits for the router, and follows the route to its
// closer. The tokens behind the header go straight to the output.
//
// Paths: output_ready_i -> ready_o is combinational.
module weft_switch_input
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
#(
  parameter  int unsigned Ports      = 2,
  // A packet is not routed until the one before has left its output. Otherwise it could take the
  // next processor link, and reach a channel end first.
  parameter  bit          KeepsOrder = 1'b1,
  localparam int unsigned PortWidth  = $clog2(Ports)
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 short_headers_i,
  input  logic                 is_static_i,

  input  logic                 valid_i,
  output logic                 ready_o,
  input  token_t               token_i,

  output logic                 waiting_o,
  output header_in_t           header_o,
  input  logic                 routed_i,     // pulse, with the next two
  input  logic                 unroutable_i,
  input  logic [PortWidth-1:0] target_i,

  input  logic [Ports-1:0]     output_ready_i,
  input  logic [Ports-1:0]     output_owned_i,

  output logic                 open_o,
  output logic                 junk_o,
  output logic [PortWidth-1:0] target_o
);
  // With open_o and junk_o, exactly one of these is set.
  logic between_q, wants_core_q, wants_channel_q, waiting_q;
  logic holds_output_q;

  assign waiting_o = waiting_q && !(KeepsOrder && holds_output_q);
  assign ready_o   = open_o ? output_ready_i[target_o] : !waiting_q && !(between_q && is_static_i);

  always_ff @(posedge clk_i) begin
    if (valid_i || waiting_q || open_o) begin
      automatic logic closer    = valid_i && is_closer(token_i);
      automatic logic goes_on   = valid_i && !closer;
      automatic logic starts    = between_q && !is_static_i;
      automatic logic is_short  = header_o.form == HeaderShort;
      automatic logic has_core  = !short_headers_i || is_control_channel(token_i);
      automatic logic withdrawn = open_o && !output_owned_i[target_o];
      automatic logic is_last   = starts ? !has_core : wants_core_q ? is_short : wants_channel_q;
      automatic logic complete  = between_q && is_static_i || goes_on && is_last;

      between_q       <= closer && ready_o;
      wants_core_q    <= goes_on && starts && has_core;
      wants_channel_q <= goes_on && wants_core_q && !is_short;
      waiting_q       <= complete || withdrawn || waiting_q && !routed_i;
      open_o          <= routed_i && !unroutable_i || open_o && !withdrawn && !(closer && ready_o);
      junk_o          <= routed_i && unroutable_i || junk_o && !closer;

      if (between_q) begin
        header_o.core_id[15:8] <= token_i.value;
        header_o.form       <= is_static_i     ? HeaderAbsent
                             : short_headers_i ? HeaderShort
                             : token_i.is_ctrl ? HeaderBad : HeaderLong;
      end
      if (wants_core_q) begin
        header_o.core_id[7:0] <= token_i.value;
        if (token_i.is_ctrl) header_o.form <= HeaderBad;
      end
      if (between_q || wants_channel_q) header_o.channel <= token_i;
      if (routed_i) target_o <= target_i;
    end
    if (open_o || holds_output_q) holds_output_q <= output_owned_i[target_o];
    if (!rst_ni) begin
      between_q <= 1'b1;
      {wants_core_q, wants_channel_q, waiting_q, open_o, junk_o, holds_output_q} <= '0;
    end
  end
endmodule
