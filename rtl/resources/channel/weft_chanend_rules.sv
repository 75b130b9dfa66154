// Stage A of the channel ends: whether an operation completes, pauses, traps or must be retried.
//
// Each effect has a condition of its own, as decoding them from the outcome would be too slow.
//
// Paths: combinational.
module weft_chanend_rules
  import weft_request_pkg::*;
  import weft_channel_trace_pkg::*;
  import weft_chanend_pkg::*;
(
  input  logic       valid_i,
  input  operation_t operation_i,
  input  window_t    window_i,
  input  logic [7:0] data_i,

  // Operations just ahead changed what this one read.
  input  logic       clash_i,        // a part that it needs
  input  logic       more_tokens_i,  // the queue may hold more than `count`
  input  logic       more_room_i,    // or less

  input  up_status_t up_i,
  input  links_t     draining_i,     // up links that hold tokens of this end

  input  logic       rival_i,           // another thread is paused on this side of the end
  input  logic       claim_promised_i,  // the queue's next claim is another's
  input  links_t     links_promised_i,

  output verdict_t   verdict_o
);
  operation_t op;
  assign op = operation_i;

  typedef struct packed {
    logic       enough;
    logic       wrong;    // kind or value of token
    logic       refused;  // a privileged one
    logic [2:0] first_ctrl;
  } tokens_t;

  function automatic tokens_t examine();
    tokens_t tokens = '0;
    logic    stopped = 1'b0, privileged = 1'b0;
    logic    raw      = op.head.raw && op.action.removes;
    logic    matching = !op.action.checks || (op.data_is_byte && window_i[0].token.value == data_i);
    for (int i = WordTokens - 1; i >= 0; i--) begin
      if (op.present[i]) begin
        stopped    |= raw ? window_i[i].is_end : window_i[i].token.is_ctrl;
        privileged |= is_privileged(window_i[i].token);
        if (window_i[i].token.is_ctrl) tokens.first_ctrl = 3'(i + 1);
      end
    end
    tokens.enough  = op.has_tokens || stopped;
    tokens.wrong   = !op.action.is_ctrl ? stopped
                   : op.has_tokens && !(window_i[0].token.is_ctrl && matching);
    tokens.refused = op.unprivileged && op.has_tokens && privileged;
    return tokens;
  endfunction

  function automatic verdict_t decide();
    verdict_t verdict;
    tokens_t  tokens = examine();
    links_t   usable = op.candidates & up_i.free;
    logic     routes = op.action.sends || op.action.scans;
    logic     sound  = !clash_i && !op.illegal && !op.link_error;

    // Waiting for the last packet to leave keeps the packets of an end in order.
    logic claims   = routes && op.opens && op.route == RouteLocal;
    logic connects = routes && op.opens && op.route == RouteUp;
    logic drains   = (connects || op.action.freer) && draining_i != '0;
    logic blocked  = (claims && op.tail.claimed) || (connects && usable == '0) || drains;
    logic defers   = (claims && claim_promised_i)
                  || (connects && (usable & links_promised_i) != '0);
    logic has_room = op.route == RouteLocal ? op.has_room
                   : op.route != RouteUp || op.opens || (op.candidates & up_i.room) != '0;

    logic starved = op.action.looks && !tokens.enough;
    logic full    = routes && !has_room;
    logic stale   = (starved && more_tokens_i) || (full && op.route == RouteLocal && more_room_i);
    logic waits   = blocked || starved || full;
    logic retries = !blocked && (stale || defers);
    logic in_use  = op.present[0] || op.tail.claimed || rival_i;
    logic misused = (op.action.removes && tokens.wrong) || (op.action.freer && in_use);
    logic refused = op.action.removes && tokens.refused;

    if (clash_i) verdict.outcome = Retry;
    else if (op.illegal || misused) verdict.outcome = IllegalResource;
    else if (op.link_error || refused) verdict.outcome = LinkError;
    else if (retries) verdict.outcome = Retry;
    else if (waits) verdict.outcome = rival_i ? IllegalResource : Pause;
    else verdict.outcome = Done;

    verdict.sound   = sound;
    verdict.passes  = sound && !blocked && !defers && has_room;
    verdict.opened  = op.action.sends && op.opens && sound && !blocked && !defers
                   && (has_room || !(more_room_i || rival_i));
    verdict.removed = op.action.removes && sound && op.has_tokens
                   && !tokens.wrong && !tokens.refused;
    verdict.freed   = op.action.freer && sound && !in_use && !drains;

    verdict.has_room   = has_room;
    verdict.first_ctrl = tokens.first_ctrl;
    verdict.link       = op.opens ? lowest_link(usable) : op.sender.link;

    // What it waits for, should it pause.
    verdict.wants.tokens  = op.action.looks;
    verdict.wants.claim   = claims && (op.tail.claimed || claim_promised_i);
    verdict.wants.room    = op.action.sends && op.route == RouteLocal && !verdict.wants.claim;
    verdict.wants.up_room = op.action.sends && op.route == RouteUp && !op.opens;
    verdict.wants.up_link = connects && !drains;
    verdict.wants.drain   = drains;
    verdict.wants.word    = op.action.is_word;
    verdict.wants.links   = drains ? draining_i : op.candidates;
    return verdict;
  endfunction

  always_comb begin
    verdict_o = '0;
    if (valid_i) verdict_o = decide();
  end

  logic unused;
  assign unused = ^{op, window_i};
endmodule
