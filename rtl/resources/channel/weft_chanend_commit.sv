// From stage A to stage W of the channel ends: turns the verdict into the answer and the new state.
//
// The new state is worked out as it would be if written. The verdict, which comes late, decides
// only whether it is.
module weft_chanend_commit
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_channel_trace_pkg::*;
  import weft_chanend_pkg::*;
(
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic [15:0]     core_id_i,

  // verilator lint_off UNUSEDSIGNAL
  input  operation_t      a_i,  // Each unit reads only some fields of an operation.
  input  verdict_t        a_verdict_i,
  // verilator lint_on UNUSEDSIGNAL
  input  window_t         a_window_i,
  input  link_number_t    a_up_link_i,  // that an output would use
  output up_output_t      a_up_o,

  output response_t       w_response_o,
  output chanend_notice_t w_notice_o,
  output chanend_update_t w_update_o,
  output delivery_t       w_delivery_o,
  output chanend_trace_t  w_trace_o
);
  logic      is_config, allocates, rewrites, moves, routes, ends_packet;
  route_e    route, route_after;
  position_t tokens;

  assign is_config   = a_i.sender.dest_kind inside {DestControl, DestNoControl};
  assign allocates   = a_verdict_i.sound && a_i.allocates;
  assign rewrites    = allocates || a_verdict_i.freed || (a_verdict_i.sound && a_i.action.setc);
  assign moves       = a_i.action.sends && a_verdict_i.passes;
  assign routes      = moves || a_verdict_i.opened;
  assign ends_packet = a_i.closes && a_verdict_i.has_room;
  assign route       = a_verdict_i.way.is_local ? RouteLocal
                     : a_verdict_i.way.is_up ? RouteUp : RouteJunk;
  assign route_after = ends_packet ? RouteClosed : route;
  assign tokens      = a_i.action.is_word ? position_t'(WordTokens) : position_t'(1);

  // ---- The answer ----

  outcome_e        outcome;
  logic [31:0]     window, result;
  response_t       response_q;
  chanend_notice_t notice_d, notice_q;

  assign outcome = outcome_e'(a_verdict_i.outcome);

  // For GETD and for an output, the window holds the destination.
  assign window = word_of(a_window_i);

  always_comb begin
    result = '0;
    if (a_i.allocates) result |= {core_id_i, 8'(a_i.number), TypeChanend};
    if (a_i.action.getd && a_i.sender.dest_kind != DestUnset) result |= window;
    if (a_i.action.getn) result |= 32'(a_i.sender.network);
    if (a_i.action.testlcl) result |= 32'(a_verdict_i.own_core && !is_config);
    if (a_i.action.removes) result |= a_i.action.is_word ? window : 32'(window[7:0]);
    if (a_i.action.looks && !a_i.action.removes) begin
      result |= a_i.action.is_word ? 32'(a_verdict_i.first_ctrl) : 32'(a_window_i[0].token.is_ctrl);
    end
  end

  assign notice_d = '{
    number: a_i.number,
    allocated: allocates,
    freed: a_verdict_i.freed,
    owned: a_verdict_i.owns
  };

  // ---- The new state ----

  chanend_update_t update_d, update_q;
  delivery_t       delivery_d, delivery_q;

  always_comb begin
    update_d.changes = '{
      sender: rewrites || (routes && a_i.by_thread)
           || (a_verdict_i.sound && (a_i.action.setd || a_i.action.setn)),
      head: rewrites || a_verdict_i.removed,
      tail: rewrites || (routes && a_verdict_i.way.is_local),
      pool: allocates || a_verdict_i.freed
    };
    update_d.queued   = moves && a_verdict_i.way.is_local && !a_i.pauses;
    update_d.number   = a_i.number;
    update_d.receiver = a_i.receiver;
    update_d.sender   = a_i.sender;
    update_d.head     = a_i.head;
    update_d.tail     = a_i.tail;
    if (a_i.action.removes) update_d.head.position = a_i.head.position + tokens;
    if (a_i.action.sends) begin
      update_d.sender.route = route_after;
      update_d.tail.claimed = !(a_i.closes && a_i.has_room);
      if (a_i.has_room && !a_i.pauses) update_d.tail.position = a_i.tail.position + tokens;
    end
    if (a_i.action.getr) {update_d.sender, update_d.head, update_d.tail} = '0;
  end

  assign delivery_d = '{
    link: a_i.link,
    taken: moves,
    paused: a_verdict_i.outcome.sleeps,
    routed: routes,
    route: route_after
  };

  assign a_up_o = '{
    present: a_i.by_thread && a_i.action.sends,
    pushes: moves && a_verdict_i.way.is_up,
    opens: a_i.opens,
    source: a_i.number,
    header: '{core_id: window[31:16], channel: {is_config, window[15:8]}},
    entry: '{
      closes: a_i.closes,
      is_word: a_i.action.is_word,
      is_ctrl: a_i.action.is_ctrl,
      data: a_i.data
    }
  };

  // ---- W ----

  chanend_trace_t trace_d, trace_q;

  assign trace_d = '{
    padding: '0,
    channel: a_i.receiver,
    link: a_i.by_thread ? a_up_link_i : lowest_link(a_i.link),
    from_link: a_i.link != '0,
    route: routes ? route : RouteClosed,
    opened: a_verdict_i.opened,
    moved: moves,
    is_word: a_i.action.is_word,
    data: a_i.action.is_word ? a_i.data : 32'({a_i.action.is_ctrl, a_i.data[7:0]})
  };

  always_ff @(posedge clk_i) begin
    response_q <= '0;
    if (a_i.by_thread) response_q <= '{outcome: outcome, result: result, target: '0};
    notice_q   <= notice_d;
    update_q   <= update_d;
    delivery_q <= delivery_d;
    trace_q    <= trace_d;
  end

  assign w_response_o = response_q;
  assign w_notice_o   = notice_q;
  assign w_update_o   = update_q;
  assign w_delivery_o = delivery_q;
  assign w_trace_o    = trace_q;

  OutputsMoveWhenDone: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (a_i.valid && a_i.action.sends) -> moves == (outcome == Done));
  InputsRemoveWhenDone: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (a_i.valid && a_i.action.removes) -> a_verdict_i.removed == (outcome == Done));
  RetriesAndTrapsChangeNothing: assert property (@(posedge clk_i) disable iff (!rst_ni)
      !(outcome inside {Done, Pause}) -> (update_d.changes == '0 && !notice_d.owned));
  OutcomeHasAName: assert property (@(posedge clk_i) disable iff (!rst_ni)
      a_i.valid -> outcome inside {Done, Retry, Pause, IllegalResource, LinkError});
  QueuesNeverOverflow: assert property (@(posedge clk_i) disable iff (!rst_ni)
      update_d.queued -> a_i.count + tokens <= position_t'(ChanendDepth));
  OpenRoutesHoldTheirClaim: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (update_d.queued && !a_i.opens) -> a_i.tail.claimed);
endmodule
