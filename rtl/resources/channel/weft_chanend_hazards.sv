// Finds the operations just ahead whose changes the one in A could not see.
//
// An end's state has three parts. Its sender is its destination and route, its head is where its
// queue is read, and its tail is where that is written. The pool, the set of free ends, is one more
// part that all ends share. docs/channel-ends.md says which instruction uses which. There are three
// hazards:
//
//   clash        a part that it uses has changed, so it does nothing and is issued again
//   more_tokens  tokens have just been queued, so an input that finds too few tries again
//   more_room    tokens have just been taken, so an output that finds no room tries again
//
// In the last two a pause would be wrong, because the change that should wake it has passed.
//
// State is written at the end of W. A tail is read in M, so an operation misses what the two before
// it wrote there. The other parts are read in X, or follow a cycle late, so it misses three.
module weft_chanend_hazards
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
(
  input  logic            clk_i,
  input  logic            rst_ni,

  // verilator lint_off UNUSEDSIGNAL
  input  selection_t      m_i,  // Each unit reads only some fields of an operation.
  input  operation_t      a_i,
  input  chanend_update_t w_i,
  // verilator lint_on UNUSEDSIGNAL

  output hazards_t        a_hazards_o
);
  // ---- M ----

  // The operation that has just left W.
  chanend_t retired_number_q;
  parts_t   retired_changes_q;

  always_ff @(posedge clk_i) begin
    retired_number_q  <= w_i.number;
    retired_changes_q <= rst_ni ? w_i.changes : '0;
  end

  // The parts that the operation in M uses, apart from a tail: that depends on its route.
  parts_t uses;

  assign uses = '{
    sender: m_i.action.sends || m_i.action.scans || m_i.action.setd || m_i.action.getd
         || m_i.action.setn || m_i.action.getn || m_i.action.testlcl
         || m_i.action.setc || m_i.action.freer,
    head: m_i.action.looks || m_i.action.arms || m_i.action.setc || m_i.action.freer,
    tail: 1'b0,
    pool: m_i.action.getr
  };

  // Those of them that it shares with an operation on the end `number`.
  function automatic parts_t shared_with(chanend_t number);
    return m_i.number == number ? uses : '{pool: uses.pool, default: 1'b0};
  endfunction

  // The changes of the operation in A are not known yet, so they are left for the next cycle.
  parts_t   shared_q;
  logic     same_queue_q, tail_changed_q, same_queue_as_w;
  hazards_t known_q;

  assign same_queue_as_w = m_i.receiver == w_i.receiver;

  always_ff @(posedge clk_i) begin
    shared_q            <= shared_with(a_i.number);
    same_queue_q        <= m_i.receiver == a_i.receiver;
    tail_changed_q      <= same_queue_as_w && w_i.changes.tail;
    known_q.more_tokens <= same_queue_as_w && w_i.queued;
    known_q.more_room   <= same_queue_as_w && w_i.changes.head;
    known_q.clash       <= (shared_with(w_i.number) & w_i.changes) != '0
                        || (shared_with(retired_number_q) & retired_changes_q) != '0;
  end

  // ---- A ----

  logic uses_tail, tail_changed;

  // An output uses its destination's tail only if that end is on this core. The two bytes of the
  // core ID were compared too late for M, which therefore left an answer for either case.
  assign uses_tail    = a_i.core_id_matches == '1 ? a_i.uses_tail_if_own : a_i.uses_tail_if_other;
  assign tail_changed = tail_changed_q || (same_queue_q && w_i.changes.tail);

  assign a_hazards_o = '{
    clash: known_q.clash || (shared_q & w_i.changes) != '0 || (uses_tail && tail_changed),
    more_tokens: known_q.more_tokens || (same_queue_q && w_i.queued),
    more_room: known_q.more_room || (same_queue_q && w_i.changes.head)
  };
endmodule
