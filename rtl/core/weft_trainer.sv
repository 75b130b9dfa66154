// Turns what a burst thread's instruction did in M into an update of the predictor in A.
// A prediction for something that is no longer a branch is erased.
module weft_trainer
  import weft_core_pkg::*;
(
  input  logic        clk_i,
  input  logic        valid_i,
  input  ticket_t     ticket_i,
  input  control_t    control_i,
  input  logic        split_i,
  input  logic        taken_i,
  input  pc_t         target_i,
  input  confidence_t confidence_i,  // that it was fetched with
  output training_t   training_o
);
  logic        is_branch, is_backward, changes;
  confidence_t confidence;

  assign is_branch   = control_i.jump == JumpPredicted && !split_i;
  assign is_backward = control_i.invert;
  assign changes     = split_i || confidence_i != '0 || (is_branch && taken_i);

  // A new conditional branch starts as taken if it goes backwards.
  always_comb begin
    if (!is_branch) confidence = '0;
    else if (!taken_i) confidence = confidence_i - 1'b1;
    else if (confidence_i[1] || control_i.condition == '1) confidence = 2'd3;
    else confidence = confidence_i[0] || is_backward ? 2'd2 : 2'd1;
  end

  always_ff @(posedge clk_i) begin
    training_o <= '{
      valid: valid_i && changes && !ticket_i.timed && !ticket_i.is_entry,
      pc: split_i ? ticket_i.pc : ticket_i.next - 1'b1,
      prediction: '{confidence: confidence, target: target_i}
    };
  end
endmodule
