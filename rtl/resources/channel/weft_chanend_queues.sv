// The tokens in all input queues. Token i of a queue is in bank i mod 4, so that a word goes in or
// out in one cycle wherever it starts.
//
// Latency: a window is registered two edges after its address, and holds every write made on an
//          edge before the first of them.
module weft_chanend_queues
  import weft_arch_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
(
  input  logic        clk_i,

  input  logic        read_i,
  input  chanend_t    read_queue_i,
  input  logic [2:0]  read_place_i,
  output window_t     window_o,

  input  logic        write_i,
  input  chanend_t    write_queue_i,
  input  logic [2:0]  write_place_i,
  input  logic        write_word_i,
  input  queued_t     write_token_i,  // the last token of a word, or the only one
  input  logic [31:8] write_rest_i
);
  typedef logic [$clog2(WordTokens)-1:0] bank_t;

  // A run of four tokens from `place` reaches the banks below its first in the other row.
  function automatic logic row(logic [2:0] place, bank_t bank);
    return place[2] ^ (bank < place[1:0]);
  endfunction

  window_t banked;
  bank_t   first_bank_q;
  logic    reading_q;

  for (genvar b = 0; b < WordTokens; b++) begin : g_bank
    // A token that is read as it is written lies past the tail that the reader sees.
    (* ram_style = "block", no_rw_check *)
    logic [$bits(queued_t)-1:0] tokens_q[MaxChanends*ChanendDepth/WordTokens];
    queued_t read_q;

    assign banked[b] = read_q;

    always_ff @(posedge clk_i) begin
      if (read_i) read_q <= tokens_q[{read_queue_i, row(read_place_i, bank_t'(b))}];
      if (write_i && (write_word_i || write_place_i[1:0] == bank_t'(b))) begin
        automatic bank_t      to_last = write_word_i ? ~(bank_t'(b) - write_place_i[1:0]) : '0;
        automatic logic [31:0] word   = {write_rest_i, write_token_i.token.value};
        automatic logic       write_row = row(write_place_i, bank_t'(b));

        tokens_q[{write_queue_i, write_row}] <=
            {write_token_i.is_end, write_token_i.token.is_ctrl, word[8*to_last+:8]};
      end
    end
  end

  always_ff @(posedge clk_i) begin
    reading_q    <= read_i;
    first_bank_q <= read_place_i[1:0];
    if (reading_q) begin
      for (int unsigned i = 0; i < WordTokens; i++) begin
        window_o[i] <= banked[bank_t'(first_bank_q+bank_t'(i))];
      end
    end
  end
endmodule
