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
  typedef logic [$clog2(SerialMaxTokens):0] count_t;
  typedef enum logic [1:0] {Hunt, Tokens, CrcLow, CrcHigh} state_e;

  logic       bit_valid, byte_valid;
  logic [7:0] value;

  weft_uart_receiver #(.ClocksPerBit(ClocksPerBit)) u_uart (
    .clk_i, .rst_ni, .line_i, .bit_valid_o(bit_valid), .byte_valid_o(byte_valid), .byte_o(value)
  );

  (* ram_style = "block", no_rw_check *) logic [$bits(token_t)-1:0] tokens_q[SerialMaxTokens];

  state_e      state_q;
  logic [15:0] crc_q;
  count_t      count_q, read_q;
  token_t      fetched_q;
  logic        escaped_q, storing_q, leaving_q, fetching_q, new_sequence_q, new_resets_q;
  logic        is_escape, is_marker, starts, ends, stores, accepts, fresh;

  assign is_escape = value == SerialEscape;
  assign is_marker = escaped_q && value >= CtFirstHardware && !is_escape;
  assign starts    = byte_valid && escaped_q && value == SerialStart;
  assign ends      = is_marker && value[7:3] == SerialEnd[7:3];
  assign stores    = byte_valid && state_q == Tokens && storing_q
                  && (escaped_q ? !is_marker : !is_escape);
  assign accepts   = byte_valid && state_q == CrcHigh && crc_q == '0 && !replying_i;
  assign fresh     = new_resets_q || new_sequence_q != sequence_o;

  always_ff @(posedge clk_i) begin
    if (starts) crc_q <= SerialCrcInitial;
    else if (bit_valid) crc_q <= crc_step(crc_q, value[7]);

    if (byte_valid) begin
      escaped_q <= is_escape && !escaped_q && state_q inside {Hunt, Tokens};
      unique case (state_q)
        Hunt, Tokens: begin
          if (is_marker) state_q <= starts ? Tokens : ends && state_q == Tokens ? CrcLow : Hunt;
          {new_sequence_q, new_resets_q} <= {value[SerialFlagSequence], value[SerialFlagReset]};
        end
        CrcLow:  state_q <= CrcHigh;
        default: state_q <= Hunt;
      endcase
    end
    if (starts) storing_q <= !leaving_q;
    if (starts && !leaving_q) count_q <= '0;
    if (stores) begin
      tokens_q[count_q[$bits(count_t)-2:0]] <= {escaped_q && !is_escape, value};
      count_q <= count_q + 1'b1;
      if (count_q == count_t'(SerialMaxTokens)) state_q <= Hunt;
    end

    // A token takes a cycle to fetch, and another to reach its register.
    if (!leaving_q) read_q <= '0;
    else if (fetching_q) read_q <= read_q + 1'b1;
    fetched_q  <= tokens_q[read_q[$bits(count_t)-2:0]];
    fetching_q <= leaving_q && !valid_o && !fetching_q && read_q != count_q;
    valid_o    <= fetching_q || (valid_o && !ready_i);
    if (fetching_q) token_o <= fetched_q;
    if (read_q == count_q) leaving_q <= 1'b0;

    frame_o <= accepts;
    if (accepts) fresh_o <= fresh;
    if (accepts && fresh) begin
      {sequence_o, resets_o, taken_o} <= {new_sequence_q, new_resets_q, storing_q && !new_resets_q};
      if (storing_q) leaving_q <= 1'b1;
    end
    if (!rst_ni || (frame_o && resets_o)) {leaving_q, fetching_q, valid_o} <= '0;
    if (!rst_ni) {state_q, escaped_q, frame_o, sequence_o, resets_o, taken_o} <= '0;
  end
endmodule
