// A branch target buffer with 2-bit counters, read beside the RAM for both fetched halfwords.
// Only burst threads use it, and every prediction is checked, so it affects timing alone.
//
// Latency: 1 cycle from pc_i to the predictions; confidence is 0 where no branch is known.
module weft_predictor
  import weft_core_pkg::*;
#(
  parameter int unsigned RamBytes = 65536,
  parameter int unsigned Entries  = 512     // for each parity
) (
  input  logic                       clk_i,
  input  logic                       clearing_i,
  input  logic [$clog2(Entries)-1:0] clear_index_i,
  input  pc_t                        pc_i,
  output prediction_t [1:0]          predictions_o,  // for the even halfword and the odd one
  input  training_t                  training_i
);
  localparam int unsigned IndexBits = $clog2(Entries);
  localparam int unsigned TagBits = RamBytes > 8 * Entries ? $clog2(RamBytes / 4 / Entries) : 1;

  typedef struct packed {
    logic [TagBits-1:0]   tag;
    logic [IndexBits-1:0] index;
  } word_t;

  typedef struct packed {
    logic [TagBits-1:0] tag;
    prediction_t        prediction;
  } entry_t;

  word_t trained;
  assign trained = word_t'(training_i.pc >> 1);

  for (genvar parity = 0; parity < 2; parity++) begin : g_table
    (* no_rw_check *) logic [$bits(entry_t)-1:0] entries[Entries];
    word_t              word;
    logic [TagBits-1:0] tag_q;
    entry_t             entry_q;

    assign word = word_t'(pc_i >> 1) + word_t'(parity == 0 && pc_i[0]);

    always_ff @(posedge clk_i) begin
      if (clearing_i || (training_i.valid && training_i.pc[0] == 1'(parity)))
        entries[clearing_i ? clear_index_i : trained.index] <=
            clearing_i ? '0 : {trained.tag, training_i.prediction};
      entry_q <= entries[word.index];
      tag_q   <= word.tag;
    end

    assign predictions_o[parity] = '{
      confidence: entry_q.tag == tag_q ? entry_q.prediction.confidence : '0,
      target: entry_q.prediction.target
    };
  end
endmodule
