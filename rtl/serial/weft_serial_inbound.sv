// Checks the host's frames, and passes on the tokens of each new one.
//
// It holds one frame. A frame that begins while the last is still leaving is answered, but its
// tokens are not taken.
module weft_serial_inbound
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_serial_pkg::*;
#(
  parameter int unsigned ClocksPerBit = 95
) (
  input  logic   clk_i,
  input  logic   rst_ni,
  input  logic   line_i,

  input  logic   replying_i,  // a frame that ends now is ignored
  output logic   frame_o,     // pulse: a good frame, which the next four describe
  output logic   fresh_o,     // it is not the last one again
  output logic   sequence_o,
  output logic   resets_o,
  output logic   taken_o,

  output logic   valid_o,
  input  logic   ready_i,
  output token_t token_o
);
  localparam place_t Full = place_of_token(SerialMaxTokens);

  typedef enum logic [1:0] {Hunt, Tokens, CrcLow, CrcHigh} receive_state_e;

  logic       bit_valid, byte_valid;
  logic [7:0] value;

  weft_uart_receiver #(.ClocksPerBit(ClocksPerBit)) u_uart (
    .clk_i,
    .rst_ni,
    .line_i,
    .bit_valid_o (bit_valid),
    .byte_valid_o(byte_valid),
    .byte_o      (value)
  );

  // A frame is stored only while no tokens are leaving, so no value that is used is being written.
  (* ram_style = "block", no_rw_check *) logic [$bits(token_t)-1:0] tokens_q[2**$bits(place_t)];

  // Take a frame in.
  receive_state_e state_q;
  logic [15:0]    crc_q;
  place_t         write_q;
  logic           escaped_q;  // the last byte was an escape
  logic           storing_q;  // the buffer was free when this frame began
  logic           leaving_q;  // the buffer's tokens are being passed on
  logic           new_sequence_q, new_resets_q;
  logic           is_escape, is_marker, in_body, starts, ends, stores;

  assign is_escape = value == SerialEscape;
  assign is_marker = escaped_q && value >= CtFirstHardware && !is_escape;
  assign in_body   = state_q inside {Hunt, Tokens};
  assign starts    = byte_valid && escaped_q && value == SerialStart;
  assign ends      = state_q == Tokens && value[7:3] == SerialEnd[7:3];
  assign stores    = byte_valid && state_q == Tokens && storing_q &&
                     (escaped_q ? !is_marker : !is_escape);

  always_ff @(posedge clk_i) begin
    if (starts) crc_q <= SerialCrcInitial;
    else if (bit_valid) crc_q <= crc_step(crc_q, value[7]);

    if (byte_valid) begin
      escaped_q <= in_body && is_escape && !escaped_q;
      if (!in_body) state_q <= state_q == CrcLow ? CrcHigh : Hunt;
      else if (is_marker) state_q <= starts ? Tokens : ends ? CrcLow : Hunt;
    end

    // The last byte of the body is the end marker, which has the flags.
    if (byte_valid && in_body) begin
      new_sequence_q <= value[SerialFlagSequence];
      new_resets_q   <= value[SerialFlagReset];
    end

    if (starts) storing_q <= !leaving_q;
    if (starts && !leaving_q) write_q <= '0;
    if (stores) begin
      tokens_q[write_q] <= {escaped_q && !is_escape, value};
      write_q           <= place_after(write_q);
      if (write_q == Full) state_q <= Hunt;  // The frame is too long.
    end

    if (!rst_ni) begin
      state_q   <= Hunt;
      escaped_q <= 1'b0;
    end
  end

  // Judge it.
  logic frame_q, fresh_q, sequence_q, resets_q, taken_q;
  logic accepts, is_fresh;

  assign accepts  = byte_valid && state_q == CrcHigh && crc_q == '0 && !replying_i;
  assign is_fresh = new_resets_q || new_sequence_q != sequence_q;

  assign frame_o    = frame_q;
  assign fresh_o    = fresh_q;
  assign sequence_o = sequence_q;
  assign resets_o   = resets_q;
  assign taken_o    = taken_q;

  always_ff @(posedge clk_i) begin
    frame_q <= accepts;
    if (accepts) fresh_q <= is_fresh;
    if (accepts && is_fresh) begin
      sequence_q <= new_sequence_q;
      resets_q   <= new_resets_q;
      taken_q    <= storing_q && !new_resets_q;
    end
    if (!rst_ni) {frame_q, sequence_q, resets_q, taken_q} <= '0;
  end

  // Pass its tokens on. Each takes a cycle to fetch, and another to reach its register.
  place_t read_q;
  token_t fetched_q, token_q;
  logic   fetching_q, valid_q, has_more;

  assign has_more = read_q != write_q;
  assign valid_o  = valid_q;
  assign token_o  = token_q;

  always_ff @(posedge clk_i) begin
    fetched_q  <= tokens_q[read_q];
    leaving_q  <= accepts && is_fresh && storing_q || leaving_q && has_more;
    fetching_q <= leaving_q && has_more && !valid_q && !fetching_q;
    valid_q    <= fetching_q || valid_q && !ready_i;
    if (fetching_q) token_q <= fetched_q;
    if (!leaving_q) read_q <= '0;
    else if (fetching_q) read_q <= place_after(read_q);
    if (!rst_ni || frame_q && resets_q) {leaving_q, fetching_q, valid_q} <= '0;
  end

  KeepsTheFrameThatIsLeaving: assert property (@(posedge clk_i) disable iff (!rst_ni)
      stores -> !leaving_q);
  FetchesOnlyWithRoom: assert property (@(posedge clk_i) disable iff (!rst_ni)
      fetching_q -> !valid_q);
endmodule
