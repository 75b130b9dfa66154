// Stage A of the channel ends: whether an operation completes, pauses, traps or must be retried.
//
// Each effect has a condition of its own, as decoding them from the outcome would be too slow.
//
// Paths: combinational.
module weft_chanend_rules
  import weft_request_pkg::*;
  import weft_chanend_pkg::*;
(
  // verilator lint_off UNUSEDSIGNAL
  input  operation_t a_i,  // Each unit reads only some fields of an operation.
  input  up_status_t up_i,
  // verilator lint_on UNUSEDSIGNAL
  input  window_t    window_i,
  input  hazards_t   hazards_i,
  input  logic       has_rival_i,      // another thread waits on this side of the end
  input  logic       claim_is_owed_i,  // another requester is next for the queue's claim
  input  logic       link_is_owed_i,   // another thread is next for an up link

  output verdict_t   verdict_o
);
  // ---- Inputs and tests ----

  logic [WordTokens-1:0] is_ctrl, stops, privileged;
  logic [2:0]            first_ctrl;
  logic                  has_tokens, is_expected, is_starved, is_wrong, is_refused;

  // A token that stops a word may not be read as data.
  for (genvar i = 0; i < WordTokens; i++) begin : g_token
    assign is_ctrl[i]    = a_i.present[i] && window_i[i].token.is_ctrl;
    assign stops[i]      = a_i.head.raw && a_i.action.removes ? a_i.present[i] && window_i[i].is_end
                                                              : is_ctrl[i];
    assign privileged[i] = a_i.present[i] && is_privileged(window_i[i].token);
  end

  always_comb begin
    first_ctrl = '0;
    for (int unsigned i = 0; i < WordTokens; i++) if (is_ctrl[i]) first_ctrl = 3'(WordTokens - i);
  end

  assign has_tokens  = a_i.present[0];
  assign is_expected = is_ctrl[0] && (!a_i.action.checks
                    || (a_i.data_is_byte && window_i[0].token.value == a_i.data[7:0]));
  assign is_starved  = a_i.action.looks && !has_tokens && stops == '0;
  assign is_wrong    = a_i.action.removes
                    && (a_i.action.is_ctrl ? has_tokens && !is_expected : stops != '0);
  assign is_refused  = a_i.action.removes && a_i.unprivileged && has_tokens && privileged != '0;

  // ---- Sends and scans ----

  way_t way;
  logic own_core, claims, connects, is_blocked, defers, has_room, is_full;

  assign own_core = a_i.core_id_matches == '1;
  assign way      = own_core ? a_i.way_if_own : a_i.way_if_other;
  assign claims   = a_i.opens && way.is_local;
  assign connects = a_i.opens && way.is_up;

  // Waiting for the last packet to leave its link keeps the packets of an end in order.
  assign is_blocked = (claims && a_i.tail.claimed)
                   || (connects && (up_i.holds_link || !up_i.any_free));
  assign defers     = a_i.action.sends
                   && ((claims && claim_is_owed_i)
                       || (connects && (link_is_owed_i || up_i.just_taken)));
  assign has_room   = way.is_local ? a_i.has_room : !way.is_up || a_i.opens || up_i.has_room;
  assign is_full    = a_i.action.sends && !has_room;

  // ---- FREER ----

  logic is_unused, is_in_use, drains;

  assign is_unused = a_i.action.freer && !has_tokens && !a_i.tail.claimed;
  assign is_in_use = a_i.action.freer && (!is_unused || has_rival_i);
  assign drains    = is_unused && up_i.holds_link;

  // ---- The verdict ----

  outcome_bits_t outcome;
  logic          is_sound, may_route, missed_room, tries_again, waits;

  assign is_sound  = a_i.valid && !hazards_i.clash && !a_i.illegal && !a_i.link_error;
  assign may_route = is_sound && !is_blocked && !defers;

  // What an operation just ahead has given came too early to wake this one, so it must not wait.
  assign missed_room = way.is_local && hazards_i.more_room;
  assign tries_again = (is_starved && hazards_i.more_tokens)
                    || (!is_blocked && (defers || (is_full && missed_room)));
  assign waits       = (is_starved && !hazards_i.more_tokens)
                    || is_blocked || (!defers && is_full && !missed_room) || drains;

  assign outcome = '{
    traps: (!hazards_i.clash && (a_i.illegal || a_i.link_error))
        || (is_sound && (is_wrong || is_refused || is_in_use || (waits && has_rival_i))),
    is_link_error: !hazards_i.clash && !a_i.illegal
                && (a_i.link_error || (is_refused && !is_wrong)),
    asks_again: hazards_i.clash || (is_sound && (tries_again || (waits && !has_rival_i))),
    sleeps: is_sound && waits && !has_rival_i,
    stops: 1'b0
  };

  assign verdict_o = '{
    outcome: outcome,
    retries: hazards_i.clash || (is_sound && tries_again),
    sound: is_sound,
    passes: may_route && has_room,
    opened: may_route && a_i.action.sends && a_i.opens
         && (has_room || !(hazards_i.more_room || has_rival_i)),
    removed: is_sound && a_i.action.removes && has_tokens && !is_wrong && !is_refused,
    freed: is_sound && is_unused && !has_rival_i && !up_i.holds_link,
    owns: is_sound && (a_i.action.looks || a_i.action.setc || a_i.action.arms)
       && !is_wrong && !is_refused && !(is_starved && (hazards_i.more_tokens || has_rival_i)),
    own_core: own_core,
    way: way,
    has_room: has_room,
    first_ctrl: first_ctrl
  };
endmodule
