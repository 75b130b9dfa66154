// Remembers what each paused thread and down link waits for, wakes it, and keeps contests fair.
//
// A wake goes only to those at the end that an operation concerns, so that it disturbs nobody
// else's timing. A woken requester asks again, and counts as waiting until then.
//
// When a claim ends, all who wait for it wake, and the next after its holder is promised it. The
// others are retried until that one has asked again, or has taken an event instead. A free up link
// is promised in the same way, to a thread that a rotating pointer has found waiting.
module weft_chanend_waiters
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_channel_trace_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter int unsigned Links   = 4
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  up_status_t  up_i,
  input  logic        rerouted_i,  // a route that is opened now may go another way
  output logic        idle_o,

  input  lookup_t     lookup_i,  // M

  // A
  input  threads_t    asking_i,
  input  logic        valid_i,
  input  operation_t  operation_i,
  input  verdict_t    verdict_i,
  output logic        rival_o,
  output logic        claim_promised_o,
  output links_t      links_promised_o,
  output links_t      links_wanted_o,  // the same, whoever asks

  output requesters_t wake_o  // W
);
  localparam int unsigned Count = $bits(requesters_t);
  typedef logic [Count-1:0] set_t;

  localparam set_t Present    = {links_t'(2 ** Links - 1), threads_t'(2 ** Threads - 1)};
  localparam set_t AllThreads = set_t'(2 ** MaxThreads - 1);

  operation_t op;
  assign op = operation_i;

  // Every operation leaves its particulars here. They count only while its requester is waiting.
  set_t     waiting_q, promised_q;
  set_t     for_tokens_q, for_room_q, for_claim_q, for_word_q;
  threads_t for_up_room_q, for_up_link_q, for_drain_q, favoured_q;
  chanend_t number_q[MaxThreads], queue_q[Count];
  links_t   links_q[MaxThreads];
  logic     released_q, altered_q;

  // M: who else was last at this end, and at this queue.
  set_t same_number_q, same_queue_q;

  always_ff @(posedge clk_i) begin
    if (lookup_i.valid) begin
      automatic set_t self = lookup_i.requester & Present;
      same_number_q <= '0;
      for (int unsigned r = 0; r < Count; r++) begin
        same_queue_q[r] <= Present[r] && !self[r] && queue_q[r] == lookup_i.receiver;
        if (self[r] && (lookup_i.confirmed || !AllThreads[r])) queue_q[r] <= lookup_i.receiver;
      end
      for (int unsigned t = 0; t < Threads; t++) begin
        same_number_q[t] <= lookup_i.requester.threads != '0 && !self[t]
                         && number_q[t] == lookup_i.number;
        if (self[t] && lookup_i.confirmed) number_q[t] <= lookup_i.number;
      end
    end
  end

  // A.
  set_t sides;

  assign sides            = op.action.freer ? '1 : op.action.looks ? for_tokens_q : ~for_tokens_q;
  assign rival_o          = (same_number_q & waiting_q & sides) != '0;
  assign claim_promised_o = (same_queue_q & promised_q) != '0;
  assign links_promised_o = (op.requester.threads & favoured_q) != '0 ? '0 : links_wanted_o;
  assign idle_o           = wake_o == '0 && !released_q && !altered_q
                         && (links_wanted_o != '0 || (threads_t'(waiting_q) & for_up_link_q) == '0);

  // These two set the latency of a local channel, so they do not wait for the verdict.
  function automatic set_t woken_by_tokens();
    logic word_there = op.action.is_word || op.action.is_ctrl
                    || op.count >= position_t'(WordTokens - 1);
    logic word_fits  = op.action.is_word || op.count <= position_t'(ChanendDepth - WordTokens + 1);
    set_t woken      = '0;
    if (op.action.sends && op.route == RouteLocal) begin
      woken |= for_tokens_q & (word_there ? '1 : ~for_word_q);
    end
    if (op.action.removes) woken |= for_room_q & (word_fits ? '1 : ~for_word_q);
    return woken & same_queue_q;
  endfunction

  function automatic threads_t woken_by_links();
    threads_t woken = '0;
    for (int unsigned t = 0; t < Threads; t++) begin
      woken[t] = (for_up_room_q[t] && (links_q[t] & up_i.room) != '0)
              || ((for_up_link_q[t] || for_drain_q[t]) && (links_q[t] & up_i.free) != '0);
    end
    return woken;
  endfunction

  function automatic set_t after_first(set_t members);
    after_first = '0;
    for (int unsigned r = 1; r < Count; r++) after_first[r] = after_first[r-1] || members[r-1];
  endfunction

  // The first of `waiting` that is also `later`, or else the first of all.
  function automatic set_t next_in_turn(set_t later, set_t waiting);
    set_t pool = (waiting & later) != '0 ? waiting & later : waiting;
    return pool & ~after_first(pool);
  endfunction

  // W: a claim has ended, or a thread has changed an end that others wait on.
  set_t later_q, contenders_q, sharers_q, chosen_q;

  always_ff @(posedge clk_i) begin
    {wake_o, chosen_q, released_q, altered_q} <= '0;
    if (valid_i || waiting_q != '0) begin
      // A retried request leaves its wait standing.
      automatic set_t self  = valid_i ? op.requester & Present : '0;
      automatic set_t ended = (set_t'(asking_i) & ~self) | (verdict_i.outcome == Retry ? '0 : self);
      automatic set_t woken = set_t'(woken_by_links());
      if (valid_i) woken |= woken_by_tokens();
      if (released_q) woken |= contenders_q;
      if (altered_q) woken |= sharers_q;
      if (rerouted_i) woken |= AllThreads & ~for_tokens_q;

      waiting_q  <= (waiting_q & ~ended) | (verdict_i.outcome == Pause ? self : '0);
      promised_q <= (promised_q | chosen_q) & waiting_q & ~ended;
      wake_o     <= woken & waiting_q & ~set_t'(asking_i) & ~self;
      if (released_q) chosen_q <= next_in_turn(later_q, contenders_q);
    end

    if (valid_i) begin
      released_q   <= op.action.sends && verdict_i.passes && op.route == RouteLocal && op.closes;
      altered_q    <= op.action.sends ? verdict_i.passes
                    : verdict_i.sound && (op.action.setd || op.action.setn || op.action.setc);
      later_q      <= after_first(op.requester);
      contenders_q <= same_queue_q & waiting_q & for_claim_q;
      sharers_q    <= same_number_q & (op.action.setc ? for_tokens_q : ~for_tokens_q);
      for (int unsigned r = 0; r < Count; r++) begin
        if (Present[r] && op.requester[r]) begin
          for_tokens_q[r] <= AllThreads[r] && verdict_i.wants.tokens;
          for_word_q[r]   <= AllThreads[r] && verdict_i.wants.word;
          for_room_q[r]   <= verdict_i.wants.room;
          for_claim_q[r]  <= verdict_i.wants.claim;
        end
      end
      for (int unsigned t = 0; t < Threads; t++) begin
        if (op.requester.threads[t]) begin
          for_up_room_q[t] <= verdict_i.wants.up_room;
          for_up_link_q[t] <= verdict_i.wants.up_link;
          for_drain_q[t]   <= verdict_i.wants.drain;
          links_q[t]       <= verdict_i.wants.links;
        end
      end
    end

    links_wanted_o <= '0;
    if ((threads_t'(waiting_q) & for_up_link_q) != '0) begin
      automatic threads_t found  = favoured_q & threads_t'(waiting_q) & for_up_link_q;
      automatic links_t   wanted = '0;
      for (int unsigned t = 0; t < Threads; t++) if (found[t]) wanted |= links_q[t];
      links_wanted_o <= wanted;
      if (found == '0) favoured_q <= {favoured_q[MaxThreads-2:0], favoured_q[MaxThreads-1]};
    end

    if (!rst_ni) begin
      {waiting_q, promised_q} <= '0;
      favoured_q <= threads_t'(1);
    end
  end

  logic unused;
  assign unused = ^{lookup_i, op, verdict_i};
endmodule
