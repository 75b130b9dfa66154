// The place in RAM at which the memory server or boot loader works, and the end of its block.
//
// One adder does it all. What it adds is a register, which holds a step unless it is told to hold
// the word, so that choosing between them takes no logic.
//
// Latency: the word may be added in the cycle after it is asked for. The two flags follow the
//          address and the limit by a cycle.
module weft_ram_cursor
  import weft_chanend_pkg::*;
#(
  parameter  int unsigned RamBytes    = 65536,
  localparam int unsigned AddressBits = $clog2(RamBytes)
) (
  input  logic                   clk_i,
  input  cursor_control_t        control_i,
  input  logic                   by_words_i,  // a step is 4 bytes, and not 1
  input  logic [31:0]            word_i,

  output logic [AddressBits-1:0] address_o,   // from the start of RAM
  output logic                   at_limit_o,
  output logic                   fits_o       // no limit since the restart has been beyond the RAM
);
  typedef logic [AddressBits:0] offset_t;  // up to the end of RAM inclusive
  typedef logic [AddressBits+1:0] sum_t;

  offset_t addend_q, address_q;
  sum_t    sum, limit_q;
  logic    at_limit_q, fits_q, is_too_long;

  assign sum         = sum_t'(address_q) + sum_t'(addend_q);
  assign is_too_long = control_i.sets_limit && word_i[31:AddressBits+1] != '0;

  always_ff @(posedge clk_i) begin
    if (control_i.wants_word) addend_q <= offset_t'(word_i);
    else addend_q <= by_words_i ? offset_t'(4) : offset_t'(1);
    if (control_i.is_address) addend_q[AddressBits] <= 1'b0;

    if (control_i.restarts || control_i.rewinds) address_q <= '0;
    else if (control_i.moves) address_q <= offset_t'(sum);

    if (control_i.restarts) limit_q <= '0;
    else if (control_i.sets_limit) limit_q <= sum;

    at_limit_q <= address_q == offset_t'(limit_q);
    fits_q     <= control_i.restarts || fits_q && !is_too_long && limit_q <= sum_t'(RamBytes);
  end

  assign address_o  = address_q[AddressBits-1:0];
  assign at_limit_o = at_limit_q;
  assign fits_o     = fits_q;
endmodule
