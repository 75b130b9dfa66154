// Gathers tokens for the host, and sends them in the reply to each of its frames.
//
// One half of the buffer fills while the other is kept for the reply. A fresh frame shows that the
// host has the last reply, so the halves change places; any other gets that reply again.
module weft_serial_outbound
  import weft_token_pkg::*;
  import weft_serial_pkg::*;
#(
  parameter int unsigned ClocksPerBit = 95
) (
  input  logic   clk_i,
  input  logic   rst_ni,

  input  logic   valid_i,
  output logic   ready_o,
  input  token_t token_i,
  input  logic   flush_i,  // forget what has been gathered

  input  logic   frame_i,
  input  logic   fresh_i,
  input  logic   sequence_i,
  input  logic   resets_i,
  input  logic   taken_i,
  output logic   replying_o,
  output logic   line_o
);
  localparam place_t Full = place_of_token(SerialMaxTokens);

  typedef enum logic [2:0] {Quiet, Start, Tokens, End, CrcLow, CrcHigh} reply_state_e;

  // One half is written while the other is read.
  (* ram_style = "block", no_rw_check *) logic [$bits(token_t)-1:0] tokens_q[2<<$bits(place_t)];

  // Gather tokens.
  place_t gathered_q, kept_q;  // the place after the last token of each half
  logic   half_q;              // that is filling
  logic   swaps;

  assign swaps   = frame_i && fresh_i;
  assign ready_o = gathered_q != Full && !frame_i;

  always_ff @(posedge clk_i) begin
    if (valid_i && ready_o) begin
      tokens_q[{half_q, gathered_q}] <= token_i;
      gathered_q                     <= place_after(gathered_q);
    end
    if (swaps) begin
      half_q <= !half_q;
      kept_q <= resets_i ? '0 : gathered_q;
    end
    if (swaps || flush_i) gathered_q <= '0;
    if (!rst_ni) {half_q, gathered_q, kept_q} <= '0;
  end

  // Work out the reply's next byte. The stop and start bits leave time for all this to settle.
  reply_state_e state_q;
  place_t       read_q;
  token_t       fetched_q, token_q;
  logic [7:0]   byte_q, flags;
  logic         escapes_q;  // this byte is an escape
  logic         escaped_q;  // the last was
  logic         in_crc;

  assign in_crc = state_q inside {CrcLow, CrcHigh};
  assign flags  = 8'(sequence_i) << SerialFlagSequence | 8'(resets_i) << SerialFlagReset |
                  8'(taken_i) << SerialFlagTaken;

  always_ff @(posedge clk_i) begin
    fetched_q <= tokens_q[{!half_q, read_q}];
    token_q   <= fetched_q;
    escapes_q <= !escaped_q && !in_crc &&
                 (state_q != Tokens || token_q.is_ctrl || token_q.value == SerialEscape);
    if (escapes_q) byte_q <= SerialEscape;
    else if (state_q == Tokens) byte_q <= token_q.value;
    else byte_q <= state_q == Start ? SerialStart : SerialEnd | flags;
  end

  // Send it.
  logic [15:0] crc_q;
  logic [2:0]  index;
  logic        took, done;

  assign replying_o = state_q != Quiet;

  weft_uart_transmitter #(.ClocksPerBit(ClocksPerBit)) u_uart (
    .clk_i,
    .rst_ni,
    .send_i (replying_o),
    .index_o(index),
    .bit_i  (in_crc ? crc_q[0] : byte_q[index]),
    .took_o (took),
    .done_o (done),
    .line_o
  );

  always_ff @(posedge clk_i) begin
    // Feeding the CRC its own low bit just shifts it out.
    if (state_q == Start) crc_q <= SerialCrcInitial;
    else if (took) crc_q <= crc_step(crc_q, line_o);

    if (state_q == Quiet) begin
      {read_q, escaped_q} <= '0;
      if (frame_i) state_q <= Start;
    end else if (done) begin
      escaped_q <= escapes_q;
      if (!escapes_q) begin
        unique case (state_q)
          Start, Tokens: state_q <= Tokens;
          End:           state_q <= CrcLow;
          CrcLow:        state_q <= CrcHigh;
          default:       state_q <= Quiet;
        endcase
        if (state_q == Tokens) read_q <= place_after(read_q);
      end
    end else if (state_q == Tokens && read_q == kept_q) begin
      state_q <= End;
    end
    if (!rst_ni) state_q <= Quiet;
  end

  FramesComeBetweenReplies: assert property (@(posedge clk_i) disable iff (!rst_ni)
      frame_i -> !replying_o);
  SendsOnlyWhatWasKept: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (state_q == Tokens && done) -> read_q != kept_q);
endmodule
