// A branch target buffer with 2-bit counters, read beside the RAM for both fetched halfwords.
// Only burst threads use it, and every prediction is checked, so it affects timing alone.
//
// Latency: 1 cycle from the words to the predictions; confidence is 0 where no branch is known.
module weft_predictor
  import weft_core_pkg::*;
(
  input  logic              clk_i,
  input  logic              clearing_i,
  input  clear_index_t      clear_index_i,
  input  word_index_t [1:0] words_i,  // of the even halfword and the odd one
  output prediction_t [1:0] predictions_o,
  input  logic [1:0]        comes_first_i,  // the parity of the first halfword; none for no guess
  output logic [1:0]        taken_o,        // in the order fetched
  input  training_t         training_i
);
  // Block RAM is slow, and leaves time to compare only a short tag. Branches 16 KB apart alias.
  typedef logic [2:0] tag_t;

  typedef struct packed {
    tag_t         tag;
    clear_index_t index;
  } key_t;

  typedef struct packed {
    tag_t        tag;
    prediction_t prediction;
  } entry_t;

  key_t trained;
  assign trained = key_t'(training_i.pc >> 1);

  // Each is one gate behind the RAM, and taken_o one more.
  (* keep *) logic [1:0] tag_begins_well, taken_as_first, taken_as_second;

  assign taken_o = {(tag_begins_well & taken_as_second) != '0,
                    (tag_begins_well & taken_as_first) != '0};

  for (genvar parity = 0; parity < 2; parity++) begin : g_table
    (* no_rw_check *) logic [$bits(entry_t)-1:0] entries[2**$bits(clear_index_t)];
    key_t   key;
    tag_t   tag_q;
    entry_t entry_q;

    assign key = key_t'(words_i[parity]);

    always_ff @(posedge clk_i) begin
      if (clearing_i || (training_i.valid && training_i.pc[0] == 1'(parity)))
        entries[clearing_i ? clear_index_i : trained.index] <=
            {trained.tag, clearing_i ? 2'b00 : training_i.prediction.confidence,
             training_i.prediction.target};
      entry_q <= entries[key.index];
      tag_q   <= key.tag;
    end

    logic ends_well_and_taken;

    assign ends_well_and_taken = entry_q.tag[2] == tag_q[2] && entry_q.prediction.confidence[1];
    assign tag_begins_well[parity] = entry_q.tag[1:0] == tag_q[1:0];
    assign taken_as_first[parity]  = ends_well_and_taken && comes_first_i[parity];
    assign taken_as_second[parity] = ends_well_and_taken && comes_first_i[1-parity];

    assign predictions_o[parity] = '{
      confidence: entry_q.tag == tag_q ? entry_q.prediction.confidence : '0,
      target: entry_q.prediction.target
    };
  end
endmodule
