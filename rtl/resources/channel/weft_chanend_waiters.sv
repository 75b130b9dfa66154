// Remembers what each paused thread and down link waits for, wakes it, and keeps contests fair.
//
// A wake goes only to those whom an operation concerns, so that it disturbs nobody else's timing.
// A woken requester asks again, and counts as waiting until then.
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

  // A
  input  threads_t    asking_i,
  input  logic        valid_i,
  input  operation_t  operation_i,
  input  verdict_t    verdict_i,
  output logic        input_paused_o,
  output logic        output_paused_o,
  output logic        claim_promised_o,
  output links_t      links_promised_o,
  output links_t      links_wanted_o,  // the same, whoever asks

  // W
  output requesters_t wake_o
);
  localparam int unsigned Count = $bits(requesters_t);
  typedef logic [Count-1:0] set_t;

  localparam set_t Present = {links_t'(2 ** Links - 1), threads_t'(2 ** Threads - 1)};

  operation_t op;
  assign op = operation_i;

  // A set for each reason to wait, and the particulars of each requester.
  set_t     for_tokens_q, for_room_q, for_claim_q, for_up_room_q, for_up_link_q, for_drain_q;
  set_t     wants_word_q, promised_q;
  chanend_t number_q[MaxThreads];
  links_t   links_q [MaxThreads];
  chanend_t queue_q [Count];

  set_t     self, sending, same_number, same_queue;
  threads_t favoured_q;

  assign self    = op.requester & Present;
  assign sending = for_room_q | for_claim_q | for_up_room_q | for_up_link_q | for_drain_q;

  always_comb begin
    same_number = '0;
    same_queue  = '0;
    if (valid_i) begin
      for (int unsigned t = 0; t < Threads; t++) same_number[t] = number_q[t] == op.number;
      for (int unsigned r = 0; r < Count; r++) same_queue[r] = queue_q[r] == op.receiver;
      same_number &= ~self;
      same_queue  &= ~self;
    end
  end

  assign input_paused_o   = (same_number & for_tokens_q) != '0;
  assign output_paused_o  = (same_number & sending) != '0;
  assign claim_promised_o = (same_queue & promised_q) != '0;
  assign links_promised_o = (op.requester.threads & favoured_q) != '0 ? '0 : links_wanted_o;

  function automatic set_t woken_by_operation();
    logic done       = verdict_i.outcome == Done;
    logic delivered  = verdict_i.moved && op.route == RouteLocal;
    logic word_there = op.action.is_word || op.action.is_ctrl || op.count >= position_t'(WordTokens - 1);
    logic word_fits  = op.action.is_word || op.count <= position_t'(ChanendDepth - WordTokens + 1);
    set_t woken      = '0;
    if (delivered && !op.pauses) woken |= same_queue & for_tokens_q & (word_there ? '1 : ~wants_word_q);
    if (delivered && op.closes) woken |= same_queue & for_claim_q;
    if (done && op.action.removes) woken |= same_queue & for_room_q & (word_fits ? '1 : ~wants_word_q);
    // Another thread has changed the end that they wait on.
    if (done && op.action.setc) woken |= same_number & for_tokens_q;
    if (op.action.setd || op.action.setn || (op.action.sends && op.requester.links == '0)) begin
      if (done) woken |= same_number & sending;
    end
    return woken;
  endfunction

  function automatic set_t woken_by_links();
    set_t woken = rerouted_i ? sending : '0;
    for (int unsigned t = 0; t < Threads; t++) begin
      if (for_up_room_q[t] && (links_q[t] & up_i.room) != '0) woken[t] = 1'b1;
      if ((for_up_link_q[t] || for_drain_q[t]) && (links_q[t] & up_i.free) != '0) woken[t] = 1'b1;
    end
    return woken;
  endfunction

  // The first of `waiting` after `holder`, going round.
  function automatic set_t next_after(set_t holder, set_t waiting);
    set_t later = '0, pool, first;
    logic found = 1'b0;
    for (int unsigned r = 1; r < Count; r++) later[r] = later[r-1] || holder[r-1];
    pool = (waiting & later) != '0 ? waiting & later : waiting;
    for (int unsigned r = 0; r < Count; r++) begin
      first[r] = pool[r] && !found;
      found |= pool[r];
    end
    return first;
  endfunction

  set_t holder_q, contenders_q;
  logic released_q;

  always_ff @(posedge clk_i) begin
    wake_o     <= '0;
    released_q <= 1'b0;
    if (valid_i || asking_i != '0 || released_q || sending != '0) begin
      // A retried request leaves its wait standing.
      automatic set_t own     = valid_i ? self : '0;
      automatic set_t ended   = verdict_i.outcome == Retry ? set_t'(asking_i) & ~own : set_t'(asking_i) | own;
      automatic set_t paused  = verdict_i.outcome == Pause ? own : '0;
      automatic set_t thread  = paused & set_t'({MaxThreads{1'b1}});
      automatic set_t granted = released_q ? next_after(holder_q, contenders_q) & for_claim_q : '0;
      for_tokens_q  <= for_tokens_q & ~ended | (verdict_i.reason == WaitTokens ? thread : '0);
      for_room_q    <= for_room_q & ~ended | (verdict_i.reason == WaitRoom ? paused : '0);
      for_claim_q   <= for_claim_q & ~ended | (verdict_i.reason == WaitClaim ? paused : '0);
      for_up_room_q <= for_up_room_q & ~ended | (verdict_i.reason == WaitUpRoom ? thread : '0);
      for_up_link_q <= for_up_link_q & ~ended | (verdict_i.reason == WaitUpLink ? thread : '0);
      for_drain_q   <= for_drain_q & ~ended | (verdict_i.reason == WaitDrain ? thread : '0);
      promised_q    <= (promised_q | granted) & ~ended;
      wake_o        <= (woken_by_operation() | woken_by_links()) & ~set_t'(asking_i) & ~own;
    end

    if (valid_i) begin
      released_q   <= verdict_i.moved && op.route == RouteLocal && op.closes;
      holder_q     <= self;
      contenders_q <= same_queue & for_claim_q;
      for (int unsigned r = 0; r < Count; r++) begin
        if (self[r]) {queue_q[r], wants_word_q[r]} <= {op.receiver, r < MaxThreads && op.action.is_word};
      end
      for (int unsigned t = 0; t < Threads; t++) begin
        if (self[t]) {number_q[t], links_q[t]} <= {op.number, verdict_i.links};
      end
    end

    links_wanted_o <= '0;
    if (for_up_link_q != '0) begin
      automatic links_t wanted = '0;
      for (int unsigned t = 0; t < Threads; t++) begin
        if (favoured_q[t] && for_up_link_q[t]) wanted |= links_q[t];
      end
      links_wanted_o <= wanted;
      if ((favoured_q & threads_t'(for_up_link_q)) == '0) begin
        favoured_q <= {favoured_q[MaxThreads-2:0], favoured_q[MaxThreads-1]};
      end
    end

    if (!rst_ni) begin
      {for_tokens_q, for_room_q, for_claim_q, for_up_room_q, for_up_link_q, for_drain_q} <= '0;
      promised_q <= '0;
      favoured_q <= threads_t'(1);
    end
  end

  logic unused;
  assign unused = ^{op, verdict_i};
endmodule
