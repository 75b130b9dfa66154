// Takes a boot image, stores it from the start of RAM, replies, and lets the core run.
//
// An image is words, most significant byte first, and then END: the sender's identifier, the size,
// the program, and a CRC. It may come in several packets.
//
// Latency: after each word it takes no token for about 20 cycles, most of them for the CRC.
module weft_boot_loader
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_chanend_pkg::*;
(
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            boot_link_i,  // Read during reset. Without it the core runs at once.
  output logic            booting_o,
  output logic            mid_image_o,
  output logic            active_o,  // Something changes on this edge, even if no token moves.

  input  logic            valid_i,
  output logic            ready_o,  // A new packet may begin only while this is high.
  input  token_t          token_i,

  output word_control_t   word_control_o,
  input  logic [31:0]     word_i,

  output cursor_control_t cursor_control_o,
  input  logic            at_limit_i,
  input  logic            fits_i,

  output logic            is_address_o,  // The token that it takes is part of the return address.
  output reply_token_t    reply_o,
  input  logic            reply_ready_i,
  input  logic            reply_gone_i,

  output ram_access_t     ram_o,
  input  logic            ram_ready_i
);
  localparam int unsigned StepBits = 2;  // of a word that enter the CRC in one cycle

  function automatic logic [31:0] crc_with(logic [31:0] crc, logic next_bit);
    return crc >> 1 ^ (crc[0] != next_bit ? BootCrcPolynomial : '0);
  endfunction

  // The CRC covers four zero bytes before the size.
  function automatic logic [31:0] first_crc();
    first_crc = '1;
    for (int unsigned i = 0; i < 32; i++) first_crc = crc_with(first_crc, 1'b0);
  endfunction

  localparam logic [31:0] FirstCrc = first_crc();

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

  state_e     state_d, state_q;
  logic [1:0] bytes_q;  // of the word, so far
  logic       booting_q, has_size_q, takes, takes_byte, is_whole;

  assign ready_o    = state_q inside {Sender, Word, End, Discard};
  assign takes      = valid_i && ready_o;
  assign takes_byte = takes && !token_i.is_ctrl;
  assign is_whole   = bytes_q == '1;

  // ---- The CRC ----

  // The image's last word is the CRC inverted. So it goes in inverted again, and is right if it
  // only ever shifts out bits that are the same as its own.
  logic [$clog2(32/StepBits)-1:0] step_q;
  logic [StepBits-1:0]            bits, summed;
  logic [31:0]                    crc_d, crc_q;
  logic                           is_crc, matches_q, skips_q;

  assign is_crc = has_size_q && at_limit_i;
  assign bits   = word_i[StepBits*step_q+:StepBits];
  assign summed = is_crc ? ~bits : bits;

  always_comb begin
    crc_d = crc_q;
    for (int unsigned i = 0; i < StepBits; i++) crc_d = crc_with(crc_d, summed[i]);
  end

  always_ff @(posedge clk_i) begin
    step_q    <= state_q == Sum ? step_q + 1'b1 : '0;
    matches_q <= state_q != Sum || (matches_q && summed == crc_q[StepBits-1:0]);
    skips_q   <= state_q != Sum || (skips_q && bits == BootCrcSkip[StepBits*step_q+:StepBits]);
    if (state_q == Sum) crc_q <= crc_d;
    if (state_q == Sender) crc_q <= FirstCrc;
  end

  // ---- The sequence ----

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
          if (!has_size_q) state_d = fits_i ? Word : Discard;
          else if (!is_crc) state_d = Store;
          else state_d = matches_q || skips_q ? End : Discard;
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

    if (state_q == Decide) has_size_q <= 1'b1;
    if (state_q == Sender) has_size_q <= 1'b0;
  end

  // The size is in words, so it is added four times to find the limit, while its bits are summed.
  logic adds_size;

  assign adds_size = !has_size_q && step_q inside {1, 3, 5, 7};

  assign cursor_control_o = '{
    restarts: state_q == Sender,
    rewinds: state_q == Decide && !has_size_q,
    wants_word: !has_size_q,
    is_address: 1'b0,
    moves: adds_size || (state_q == Store && ram_ready_i),
    sets_limit: adds_size
  };

  assign booting_o   = booting_q;
  assign mid_image_o = state_q != Sender || bytes_q != '0;
  assign active_o    = state_q inside {Sum, Decide, Store} || (state_q == Start && reply_gone_i);

  // The identifier's fourth byte is only its type.
  assign is_address_o = takes_byte && state_q == Sender && !is_whole;
  assign reply_o      = '{valid: state_q == Reply, is_last: 1'b1, token: ctrl_token(CtEnd)};

  assign word_control_o = '{gathers: takes_byte, lane: ~bytes_q, sets_aside: state_q == Decide};

  assign ram_o = '{valid: state_q == Store, write_bytes: '1, is_high: 1'b0};

  StoresWithinRam: assert property (@(posedge clk_i) disable iff (!rst_ni)
      ram_o.valid -> (fits_i && !at_limit_i));
  StepsByItselfOnlyWhileActive: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (state_d != state_q && !valid_i && !reply_o.valid) -> active_o);
endmodule
