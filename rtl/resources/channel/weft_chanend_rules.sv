// Stage A of the channel ends: whether an operation completes, pauses, traps or must be retried.
//
// Paths: combinational.
module weft_chanend_rules
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_channel_trace_pkg::*;
  import weft_chanend_pkg::*;
(
  input  logic       valid_i,
  input  operation_t operation_i,
  input  window_t    window_i,
  input  logic [7:0] data_i,

  // Operations just ahead changed what this one read.
  input  logic       clash_i,       // a part that it needs
  input  logic       more_tokens_i, // the queue may hold more than `count`
  input  logic       more_room_i,   // or less

  input  up_status_t up_i,
  input  links_t     draining_i,    // up links that hold tokens of this end

  // Of other requesters.
  input  logic       input_paused_i,     // on this end
  input  logic       output_paused_i,
  input  logic       claim_promised_i,   // the queue's next claim is another's
  input  links_t     links_promised_i,

  output verdict_t   verdict_o,
  output logic       has_room_o,    // in the queue, or on an open up link
  output logic [2:0] first_ctrl_o   // counted from 1; 0 if the window has none
);
  operation_t op;
  assign op = operation_i;

  always_comb begin
    logic [WordTokens-1:0] present, ctrl, stops, privileged;
    logic   enough, wrong, refused, stale, blocked, trap, second, defers;
    links_t usable;

    verdict_o    = '0;
    has_room_o   = 1'b0;
    first_ctrl_o = '0;
    {present, ctrl, stops, privileged, usable} = '0;
    {enough, wrong, refused, stale, blocked, trap, second, defers} = '0;

    if (valid_i) begin
      for (int i = WordTokens - 1; i >= 0; i--) begin
        present[i]    = op.count > position_t'(i) && (i == 0 || op.action.is_word);
        ctrl[i]       = present[i] && window_i[i].token.is_ctrl;
        stops[i]      = op.head.raw && op.action.removes ? present[i] && window_i[i].is_end : ctrl[i];
        privileged[i] = present[i] && is_privileged(window_i[i].token);
        if (ctrl[i]) first_ctrl_o = 3'(i + 1);
      end
      enough = op.action.is_word ? present[WordTokens-1] || stops != '0 : present[0];
      if (op.action.is_ctrl) begin
        wrong = present[0] && (!window_i[0].token.is_ctrl || (op.action.checks
                && !(op.data_is_byte && window_i[0].token.value == data_i)));
      end else begin
        wrong = stops != '0;
      end
      refused = op.action.removes && enough && op.unprivileged && privileged != '0;

      usable         = op.candidates & up_i.free;
      verdict_o.link = op.opens ? lowest_link(usable) : op.sender.link;
      unique case (op.route)
        RouteLocal: has_room_o = op.action.is_word ? op.count <= position_t'(ChanendDepth - WordTokens)
                                                   : op.count < position_t'(ChanendDepth);
        RouteUp:    has_room_o = op.opens || (op.candidates & up_i.room) != '0;
        default:    has_room_o = 1'b1;
      endcase

      verdict_o.links = op.candidates;
      if (op.action.looks) begin
        if (!enough) verdict_o.reason = WaitTokens;
        stale  = !enough && more_tokens_i;
        second = input_paused_i;
      end
      if (op.action.freer) begin
        if (draining_i != '0) verdict_o.reason = WaitDrain;
        verdict_o.links = draining_i;
      end
      if (op.action.sends || op.action.scans) begin
        second = output_paused_i && op.requester.threads != '0;
        if (op.route == RouteLocal) begin
          blocked = op.opens && op.tail.claimed;
          defers  = op.opens && !op.tail.claimed && claim_promised_i;
          stale   = !blocked && !has_room_o && more_room_i;
          if (blocked) verdict_o.reason = WaitClaim;
          else if (!has_room_o) verdict_o.reason = WaitRoom;
        end else if (op.route == RouteUp) begin
          // Waiting for the last packet to leave keeps the packets of an end in order.
          blocked = op.opens && (draining_i != '0 || usable == '0);
          defers  = op.opens && (usable & links_promised_i) != '0;
          if (op.opens && draining_i != '0) {verdict_o.reason, verdict_o.links} = {WaitDrain, draining_i};
          else if (blocked) verdict_o.reason = WaitUpLink;
          else if (!has_room_o) verdict_o.reason = WaitUpRoom;
        end
      end

      trap = op.illegal || (op.action.removes && wrong) || (op.action.freer
             && (op.count != '0 || op.tail.claimed || input_paused_i || output_paused_i));
      if (clash_i) verdict_o.outcome = Retry;
      else if (trap) verdict_o.outcome = IllegalResource;
      else if (op.link_error || refused) verdict_o.outcome = LinkError;
      else if (stale || defers) verdict_o.outcome = Retry;
      else if (verdict_o.reason != WaitNone) verdict_o.outcome = second ? IllegalResource : Pause;
      else verdict_o.outcome = Done;

      if (op.action.sends && !(clash_i || op.illegal || op.link_error || blocked || defers)) begin
        verdict_o.moved  = has_room_o;
        verdict_o.opened = op.opens && (has_room_o || !(stale || second));
      end
    end
  end

  logic unused;
  assign unused = ^{op, window_i};
endmodule
