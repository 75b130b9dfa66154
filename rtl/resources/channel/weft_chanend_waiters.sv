// Remembers which threads wait at a channel end, and wakes them and the down links.
//
// Contract: a thread waits from its pause until its next request to any resource, unless that is
//           retried or is an OpTake that finds nothing. So it still waits after it has been woken.
// Latency:  a wake-up comes in the W cycle of the operation that causes it. It goes only to those
//           at the same end or queue, so that it disturbs nobody else's timing.
module weft_chanend_waiters
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic       clk_i,
  input  logic       rst_ni,

  // verilator lint_off UNUSEDSIGNAL
  input  selection_t m_i,  // Each unit reads only some fields of an operation.
  input  operation_t a_i,
  input  verdict_t   a_verdict_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic       m_confirm_i,
  input  links_t     m_links_at_queue_i,  // the down links that lead to the operation's queue
  input  logic       a_is_void_i,
  input  threads_t   woken_by_links_i,
  input  logic       rerouted_i,  // a route that is opened now may go another way

  output threads_t   waiting_o,
  output threads_t   m_contenders_o,  // for the claim of the operation's queue
  output logic       a_has_rival_o,
  output threads_t   wake_o,
  output links_t     wake_links_o
);
  // ---- Who waits ----

  threads_t a_caller_q, answered, waiting_q;
  logic     stands, pauses;

  assign stands   = a_is_void_i || (a_i.by_thread && a_verdict_i.retries);
  assign pauses   = a_i.by_thread && a_verdict_i.outcome.sleeps;
  assign answered = stands ? '0 : a_caller_q;

  always_ff @(posedge clk_i) begin
    a_caller_q <= m_confirm_i ? m_i.caller : '0;
    waiting_q  <= rst_ni ? (waiting_q & ~answered) | (pauses ? answered : '0) : '0;
  end

  assign waiting_o = waiting_q;

  // ---- What the operation offers ----

  logic m_is_receiving, m_is_sending;
  logic configures, takes_effect, adds_token, adds_word, frees_token, frees_word, releases;

  assign m_is_receiving = m_i.action.looks || m_i.action.setc || m_i.action.freer;
  assign m_is_sending   = m_i.action.sends || m_i.action.setd || m_i.action.setn
                       || m_i.action.freer;

  assign configures   = a_i.action.setd || a_i.action.setn || a_i.action.setc;
  assign takes_effect = (a_i.action.sends && a_verdict_i.passes) || a_verdict_i.removed
                     || (configures && a_verdict_i.sound);

  // A control token is as good as a word, since an input of a word need not wait beyond it.
  assign adds_token  = a_i.action.sends && a_verdict_i.way.is_local;
  assign adds_word   = a_i.action.is_word || a_i.action.is_ctrl
                    || a_i.count >= position_t'(WordTokens - 1);
  assign frees_token = a_i.action.removes;
  assign frees_word  = a_i.action.is_word
                    || a_i.count <= position_t'(ChanendDepth - WordTokens + 1);
  assign releases    = adds_token && a_i.closes;

  // ---- Each thread ----

  threads_t rivals, wake_d, wake_q;

  for (genvar t = 0; t < MaxThreads; t++) begin : g_thread
    if (t < Threads) begin : g_present
      // Its last instruction on a channel end. These count only while it waits.
      chanend_t number_q, queue_q;
      logic     is_input_q, is_word_q, lacks_claim_q;

      // How that stands to the operation.
      logic m_same_queue, same_queue_q, same_side_q, is_served;

      assign m_same_queue      = queue_q == m_i.receiver;
      assign m_contenders_o[t] = waiting_q[t] && lacks_claim_q && m_same_queue;

      always_ff @(posedge clk_i) begin
        if (m_i.by_thread && m_confirm_i && m_i.caller[t]) begin
          number_q   <= m_i.number;
          queue_q    <= m_i.receiver;
          is_input_q <= m_i.action.looks;
          is_word_q  <= m_i.action.is_word;
        end
        if (a_i.thread[t]) lacks_claim_q <= adds_token && a_i.opens && !a_verdict_i.opened;
        same_queue_q <= m_same_queue;
        same_side_q  <= !m_i.caller[t] && number_q == m_i.number
                     && (is_input_q ? m_is_receiving : m_is_sending);
      end

      always_comb begin
        if (is_input_q) is_served = adds_token && (adds_word || !is_word_q);
        else if (lacks_claim_q) is_served = releases;
        else is_served = frees_token && (frees_word || !is_word_q);
      end

      assign rivals[t] = waiting_q[t] && same_side_q;
      assign wake_d[t] = waiting_q[t]
                      && ((takes_effect && (same_side_q || (same_queue_q && is_served)))
                          || woken_by_links_i[t] || (rerouted_i && !is_input_q));
    end else begin : g_absent
      logic unused;
      assign unused = woken_by_links_i[t];
      assign {m_contenders_o[t], rivals[t], wake_d[t]} = '0;
    end
  end

  links_t links_at_queue_q, wake_links_q;
  logic   serves_links;

  assign serves_links = takes_effect && (frees_token || releases);

  always_ff @(posedge clk_i) begin
    wake_q           <= wake_d;
    links_at_queue_q <= m_links_at_queue_i;
    wake_links_q     <= links_at_queue_q & {ProcessorLinks{serves_links}};
  end

  assign a_has_rival_o = rivals != '0;
  assign wake_o        = wake_q;
  assign wake_links_o  = wake_links_q;

  OneRequestAtATime: assert property (@(posedge clk_i) disable iff (!rst_ni)
      m_confirm_i -> (m_i.caller & a_i.thread) == '0);
  VoidIsNoInstruction: assert property (@(posedge clk_i) disable iff (!rst_ni)
      !(a_is_void_i && a_i.by_thread));
endmodule
