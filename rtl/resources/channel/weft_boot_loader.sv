// Takes a boot image, stores it from the start of RAM, replies, and lets the core run.
//
// An image is words, most significant byte first, and then END: the sender's identifier, the size,
// the program, and a CRC. It may come in several packets.
//
// Latency: after each word it takes no token for about 20 cycles, most of them for the CRC.
module weft_boot_loader
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned RamBytes = 65536
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          boot_link_i,  // Read during reset. Without it the core runs at once.
  output logic          booting_o,
  output logic          mid_image_o,
  output logic          active_o,  // Something changes on this edge, even if no token moves.

  input  logic          valid_i,
  output logic          ready_o,  // A new packet may begin only while this is high.
  input  token_t        token_i,

  output word_control_t word_control_o,
  input  logic [31:0]   word_i,

  output logic          is_address_o,  // The token that it takes is part of the return address.
  output reply_token_t  reply_o,
  input  logic          reply_ready_i,
  input  logic          reply_gone_i,

  output ram_request_t  ram_o,
  input  logic          ram_ready_i
);
  localparam int unsigned RamWords = RamBytes / 4;
  localparam int unsigned StepBits = 2;  // of a word that enter the CRC in one cycle

  typedef logic [$clog2(RamWords):0] words_t;

  typedef enum logic [3:0] {
    // These wait for a token.
    Sender,
    Word,
    End,
    Discard,  // after a fault, up to END
    // These do not.
    Sum,
    Decide,
    Store,
    Reply,
    Start
  } state_e;

  state_e      state_d, state_q;
  logic [31:0] crc_d, crc_q;
  logic [1:0]  bytes_q;  // of the word, so far
  logic [$clog2(32/StepBits)-1:0] step_q;
  words_t      size_q, stored_q;
  logic        booting_q, has_size_q, takes, takes_byte, is_whole, is_good, is_complete_q;

  assign ready_o    = state_q inside {Sender, Word, End, Discard};
  assign takes      = valid_i && ready_o;
  assign takes_byte = takes && !token_i.is_ctrl;
  assign is_whole   = bytes_q == '1;

  // The CRC starts at all ones, and is all ones again once a good image and its CRC have gone in.
  assign is_good = crc_q == '1 || word_i == BootCrcSkip;

  always_comb begin
    crc_d = crc_q;
    for (int unsigned i = 0; i < StepBits; i++) begin
      crc_d = {word_i[StepBits*step_q+i], crc_d[31:1]} ^ (crc_d[0] ? BootCrcPolynomial : '0);
    end
  end

  always_comb begin
    state_d = state_q;
    if (takes && token_i.is_ctrl) begin
      if (token_i.value == CtEnd) state_d = state_q == End ? Reply : Sender;
      else if (token_i.value != CtPause) state_d = Discard;
    end else begin
      unique case (state_q)
        Sender: if (takes && is_whole) state_d = Word;
        Word:   if (takes && is_whole) state_d = Sum;
        Sum:    if (step_q == '1) state_d = Decide;
        Decide: begin
          if (!has_size_q) state_d = word_i <= RamWords ? Word : Discard;
          else if (!is_complete_q) state_d = Store;
          else state_d = is_good ? End : Discard;
        end
        Store:  if (ram_ready_i) state_d = Word;
        End:    if (takes) state_d = Discard;
        Reply:  if (reply_ready_i) state_d = Start;
        Start:  if (reply_gone_i) state_d = Sender;
        default: ;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    state_q <= rst_ni ? state_d : Sender;
    if (state_q == Start && reply_gone_i) booting_q <= 1'b0;
    if (!rst_ni) booting_q <= boot_link_i;

    if (takes_byte) bytes_q <= bytes_q + 1'b1;
    if (!rst_ni || (takes && token_i == ctrl_token(CtEnd))) bytes_q <= '0;

    step_q        <= state_q == Sum ? step_q + 1'b1 : '0;
    is_complete_q <= stored_q == size_q;
    if (state_q == Sum) crc_q <= crc_d;
    if (state_q == Decide) has_size_q <= 1'b1;
    if (!has_size_q) size_q <= words_t'(word_i);
    if (state_q == Store && ram_ready_i) stored_q <= stored_q + 1'b1;
    if (state_q == Sender) begin
      crc_q      <= '1;
      has_size_q <= 1'b0;
      stored_q   <= '0;
    end
  end

  assign booting_o   = booting_q;
  assign mid_image_o = state_q != Sender || bytes_q != '0;
  assign active_o    = state_q inside {Sum, Decide, Store} || (state_q == Start && reply_gone_i);

  // The identifier's fourth byte is only its type.
  assign is_address_o = takes_byte && state_q == Sender && !is_whole;
  assign reply_o      = '{valid: state_q == Reply, is_last: 1'b1, token: ctrl_token(CtEnd)};

  assign word_control_o = '{gathers: takes_byte, lane: ~bytes_q, sets_aside: state_q == Decide};

  assign ram_o = '{
    valid: state_q == Store,
    write_bytes: '1,
    word: $bits(ram_o.word)'(stored_q[$clog2(RamWords)-1:0]),
    data: '0  // It is the word that was set aside.
  };

  StoresWithinRam: assert property (@(posedge clk_i) disable iff (!rst_ni)
      ram_o.valid -> stored_q < words_t'(RamWords));
endmodule
