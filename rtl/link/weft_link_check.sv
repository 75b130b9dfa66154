// Follows the tokens that go one way on a link, and knows what check they call for. The sender and
// the receiver each have one. docs/links.md has the rules, under "Check tokens".
module weft_link_check
  import weft_token_pkg::*;
  import weft_link_pkg::*;
(
  input  logic   clk_i,
  input  logic   enable_i,       // Low resets it.

  input  token_t token_i,        // the next routed token
  input  logic   is_closer_i,
  output logic   is_held_o,      // The receiver will hold it back.
  output logic   must_wait_o,    // A check must come before it.
  input  logic   routed_i,       // pulse: it has passed

  output logic   unchecked_o,    // The receiver holds tokens back.
  output token_t half_o,         // the check token, and then the check byte
  output logic   wants_byte_o,
  input  logic   half_passed_i   // pulse
);
  typedef logic [11:0] crc_t;

  function automatic crc_t crc_with(crc_t crc, token_t token);
    localparam crc_t Polynomial = 12'h00B;
    crc_with = crc ^ {token, 3'b0};
    for (int unsigned n = 0; n < $bits(token_t); n++) begin
      crc_with = crc_with << 1 ^ (crc_with[11] ? Polynomial : '0);
    end
  endfunction

  crc_t                crc_q;
  logic [HeadTokens:1] passed_q;  // bit n is set once n tokens of this packet have passed
  logic                unchecked_q, wants_byte_q;

  // A check must come before a new packet, and before the first token that is not held back.
  assign is_held_o    = is_closer_i || !passed_q[HeadTokens];
  assign must_wait_o  = unchecked_q && !(passed_q[1] && is_held_o);
  assign unchecked_o  = unchecked_q;
  assign half_o       = wants_byte_q ? data_token(crc_q[7:0]) : check_token(crc_q[11:8]);
  assign wants_byte_o = wants_byte_q;

  always_ff @(posedge clk_i) begin
    if (routed_i) begin
      crc_q       <= crc_with(crc_q, token_i);
      passed_q    <= {passed_q[HeadTokens-1:1], 1'b1};
      unchecked_q <= is_held_o;
    end
    if (half_passed_i) wants_byte_q <= !wants_byte_q;
    if (half_passed_i && wants_byte_q) unchecked_q <= 1'b0;
    if (!enable_i || routed_i && is_closer_i) passed_q <= '0;
    if (!enable_i) begin
      crc_q                       <= '1;
      {unchecked_q, wants_byte_q} <= '0;
    end
  end
endmodule
