// Turns what a burst thread's instruction did in M into an update of the predictor in A.
// A prediction for something that is no longer a branch is erased.
module weft_trainer
  import weft_core_pkg::*;
(
  input  logic       clk_i,
  input  in_memory_t m_i,
  input  pc_t        target_i,
  output training_t  training_o
);
  logic        is_burst, is_branch, is_backward, changes;
  confidence_t fetched_with, confidence;
  training_t   training_q;

  assign fetched_with = m_i.prediction.confidence;
  assign is_burst     = !m_i.ticket.timed && !m_i.ticket.paced && !m_i.ticket.is_entry;
  assign is_branch    = m_i.control.jump == JumpPredicted && !m_i.split;
  assign is_backward  = m_i.control.invert;
  assign changes      = m_i.split ? m_i.valid
                                  : m_i.acts && (fetched_with != '0 || (is_branch && m_i.taken));

  // A new conditional branch starts as taken if it goes backwards.
  always_comb begin
    if (!is_branch) confidence = '0;
    else if (!m_i.taken) confidence = fetched_with - 1'b1;
    else if (fetched_with[1] || m_i.control.condition == '1) confidence = 2'd3;
    else confidence = fetched_with[0] || is_backward ? 2'd2 : 2'd1;
  end

  always_ff @(posedge clk_i) begin
    training_q <= '{
      valid: is_burst && changes,
      pc: m_i.ticket.next + (m_i.split ? -pc_t'(2) : -pc_t'(1)),
      prediction: '{confidence: confidence, target: target_i}
    };
  end

  assign training_o = training_q;
endmodule
