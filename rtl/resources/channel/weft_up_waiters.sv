// Wakes the threads that wait for an up link, and sees that each gets one in the end.
//
// All who wait for a link wake when one is freed. A pointer goes round until it finds such a
// thread, and stays there until that one is served. From the freeing of a link until that thread
// has asked again, nobody else may take one.
module weft_up_waiters
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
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
  input  links_t     a_held_i,  // the link that the operation's end holds
  input  threads_t   waiting_i,
  input  links_t     room_i,
  input  logic       freed_i,     // in the first cycle in which a link is free again

  output threads_t   woken_o,      // if they wait
  output logic       reserved_o,   // a free link is for the thread at the pointer
  output logic       a_is_owed_o,  // and the operation is another thread's
  output logic       active_o      // the pointer moves
);
  typedef struct packed {
    links_t room;     // in the link of its open route
    logic   freeing;  // of a link: any, or the one that has its last packet
    logic   link;     // any
  } need_t;

  need_t    a_need;
  logic     a_goes_up;
  threads_t needs_link;

  assign a_goes_up = a_i.action.sends && a_verdict_i.way.is_up;
  assign a_need = '{
    room: a_goes_up && !a_i.opens ? a_held_i : '0,
    freeing: (a_goes_up && a_i.opens) || a_i.action.freer,
    link: a_goes_up && a_i.opens && a_held_i == '0
  };

  for (genvar t = 0; t < MaxThreads; t++) begin : g_thread
    if (t < Threads) begin : g_present
      need_t need_q;

      always_ff @(posedge clk_i) if (a_i.thread[t]) need_q <= a_need;

      assign needs_link[t] = need_q.link;
      assign woken_o[t]    = (need_q.room & room_i) != '0 || (need_q.freeing && freed_i);
    end else begin : g_absent
      assign {needs_link[t], woken_o[t]} = '0;
    end
  end

  logic [Threads-1:0] favoured_q;
  threads_t           candidates;
  logic               found, found_q, is_due_q, missed_q, a_is_favoured_q;

  assign candidates  = waiting_i & needs_link;
  assign found       = (candidates & threads_t'(favoured_q)) != '0;
  assign active_o    = candidates != '0 && !found;
  assign reserved_o  = found_q && (freed_i || is_due_q);
  assign a_is_owed_o = reserved_o && !a_is_favoured_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) favoured_q <= Threads'(1);
    else if (active_o) favoured_q <= favoured_q << 1 | favoured_q >> (Threads - 1);
    found_q         <= found;
    missed_q        <= a_i.by_thread && a_is_favoured_q && a_verdict_i.outcome.sleeps;
    is_due_q        <= found && (freed_i || (is_due_q && !missed_q));
    a_is_favoured_q <= (m_i.caller & threads_t'(favoured_q)) != '0;
  end

  OneThreadIsFavoured: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones(favoured_q) == 1);
  LinksDisturbNoLocalWait: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $past(a_i.action.looks || (a_i.action.sends && a_verdict_i.way.is_local))
      -> (woken_o & $past(a_i.thread)) == '0);
endmodule
