// Stage M of the channel ends: finds an operation's route, the state of its queue, and the traps
// that do not depend on the tokens there.
module weft_chanend_lookup
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_channel_trace_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Chanends = 32
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [15:0] core_id_i,
  input  logic        stopped_i,

  input  selection_t  m_i,
  input  logic        confirm_i,
  input  arrival_t    arrival_i,
  input  head_t       head_i,  // of the operation's queue
  input  tail_t       tail_i,
  input  logic [15:0] dest_core_id_i,
  input  logic        has_link_i,  // the sender's network has an up link

  input  chanends_t   allocated_i,
  input  logic        any_free_i,
  input  chanend_t    lowest_free_i,

  output operation_t  a_o
);
  localparam way_t Local     = '{is_local: 1'b1, is_up: 1'b0};
  localparam way_t Up        = '{is_local: 1'b0, is_up: 1'b1};
  localparam way_t Discarded = '0;

  // ---- The instruction ----

  logic       is_allocated, is_open, has_dest, is_legal, is_bad_token;
  logic       sets_condition, sets_tokens, sets_event_mode;
  dest_kind_e new_dest_kind;

  function automatic logic is_setc_of(logic [15:0] one, logic [15:0] other);
    logic [15:0] value = 16'(m_i.data[7:0]);
    return m_i.action.setc && m_i.data_is_byte && (value == one || value == other);
  endfunction

  assign is_allocated    = allocated_i[m_i.number];
  assign is_open         = m_i.sender.route != RouteClosed;
  assign has_dest        = m_i.sender.dest_kind != DestUnset;
  assign sets_condition  = is_setc_of(SetcCondNone, SetcCondOutrdy);
  assign sets_tokens     = is_setc_of(SetcTokStrict, SetcTokRaw);
  assign sets_event_mode = is_setc_of(SetcIeModeEvent, SetcIeModeInterrupt);

  assign is_legal = (m_i.action.setd && !is_open && m_i.data[7:0] inside {TypeChanend, TypeConfig})
                 || ((m_i.action.setn || m_i.action.freer) && !is_open)
                 || (m_i.action.testlcl && has_dest)
                 || sets_condition || sets_tokens || sets_event_mode
                 || m_i.action.getd || m_i.action.getn || m_i.action.arms
                 || m_i.action.sends || m_i.action.scans || m_i.action.looks;

  assign is_bad_token = m_i.action.is_ctrl
                     && m_i.data[7:0] >= (m_i.unprivileged ? CtFirstPrivileged : CtFirstHardware);

  // Any type but these two traps, so one bit tells them apart.
  always_comb begin
    if ((m_i.data[7:0] & TypeChanend) == '0) begin
      new_dest_kind = m_i.data[15:8] inside {CtPsctrl, CtSsctrl} ? DestControl : DestNoControl;
    end else if (m_i.data[15:8] == ChannelNull) begin
      new_dest_kind = DestNull;
    end else if (m_i.data[15:8] == ChannelMemory) begin
      new_dest_kind = DestMemory;
    end else begin
      new_dest_kind = is_chanend(m_i.data[15:8], Chanends) ? DestChanend : DestOther;
    end
  end

  // ---- The route ----

  logic   by_link, routes, is_word, shares_tail;
  token_t token;
  route_e route;
  way_t   way_to_queue, way_up, way_if_own, way_if_other;

  assign by_link = m_i.link != '0;
  assign routes  = by_link || m_i.action.sends || m_i.action.scans;
  assign is_word = m_i.action.is_word || m_i.action.scans;
  assign token   = by_link ? arrival_i.token : {m_i.action.is_ctrl, m_i.data[7:0]};
  assign route   = by_link ? arrival_i.route : m_i.sender.route;

  assign way_to_queue = allocated_i[m_i.receiver] ? Local : Discarded;
  assign way_up       = has_link_i ? Up : Discarded;

  always_comb begin
    {way_if_own, way_if_other} = {2{Discarded}};
    if (route == RouteLocal) begin
      {way_if_own, way_if_other} = {2{Local}};
    end else if (route == RouteUp) begin
      {way_if_own, way_if_other} = {2{Up}};
    end else if (route == RouteClosed && by_link) begin
      if (arrival_i.exists) {way_if_own, way_if_other} = {2{way_to_queue}};
    end else if (route == RouteClosed && (!stopped_i || m_i.sender.dest_kind == DestControl)) begin
      unique case (m_i.sender.dest_kind)
        DestChanend:             {way_if_own, way_if_other} = {way_to_queue, way_up};
        DestOther:               {way_if_own, way_if_other} = {Discarded, way_up};
        DestMemory, DestControl: {way_if_own, way_if_other} = {2{way_up}};
        default: ;
      endcase
    end
  end

  // These use a tail wherever the destination is.
  assign shares_tail = by_link || m_i.action.freer || m_i.action.setc
                    || (routes && is_allocated && m_i.sender.route == RouteLocal);

  // ---- Into A ----

  operation_t a_d, a_q;
  position_t  count;

  assign count = tail_i.position - head_i.position;

  always_comb begin
    a_d.by_thread = m_i.by_thread && confirm_i;
    a_d.thread    = a_d.by_thread ? m_i.caller : '0;
    a_d.link      = arrival_i.valid ? m_i.link : '0;
    a_d.valid     = a_d.by_thread || a_d.link != '0 || m_i.action.scans;

    a_d.action         = m_i.action;
    a_d.action.setc    = sets_condition || sets_tokens;
    a_d.action.arms    = m_i.action.arms || sets_event_mode;
    a_d.action.sends   = m_i.action.sends || by_link;
    a_d.action.is_word = is_word;
    a_d.action.is_ctrl = token.is_ctrl;

    a_d.number       = m_i.action.getr ? lowest_free_i : m_i.number;
    a_d.receiver     = m_i.action.getr ? lowest_free_i : m_i.receiver;
    a_d.allocates    = m_i.action.getr && any_free_i;
    a_d.illegal      = !(by_link || m_i.action.getr || (is_allocated && is_legal));
    a_d.link_error   = (m_i.action.sends || m_i.action.scans) && (!has_dest || is_bad_token);
    a_d.unprivileged = m_i.unprivileged;
    a_d.data_is_byte = m_i.data_is_byte;
    a_d.data         = {m_i.data[31:8], token.value};

    a_d.core_id_matches    = {dest_core_id_i[15:8] == core_id_i[15:8],
                              dest_core_id_i[7:0] == core_id_i[7:0]};
    a_d.way_if_own         = way_if_own;
    a_d.way_if_other       = way_if_other;
    a_d.uses_tail_if_own   = shares_tail
                          || (routes && is_allocated && m_i.sender.dest_kind == DestChanend);
    a_d.uses_tail_if_other = shares_tail;
    a_d.opens              = routes && route == RouteClosed;
    a_d.closes             = is_closer(token);
    a_d.pauses             = token == ctrl_token(CtPause);

    a_d.sender = m_i.sender;
    a_d.head   = head_i;
    a_d.tail   = tail_i;
    if (!m_i.action.setc) a_d.tail.holder = m_i.requester;
    if (m_i.action.setd) a_d.sender.dest_kind = new_dest_kind;
    if (m_i.action.setd) a_d.sender.channel = chanend_t'(m_i.data[15:8]);
    if (m_i.action.setn) a_d.sender.network = network_number_t'(m_i.data);
    // Of each pair of values for SETC, bit 3 is set in the one that turns the mode on.
    if (sets_condition) {a_d.sender.outrdy, a_d.head.outrdy} = {2{m_i.data[3]}};
    if (sets_tokens) a_d.head.raw = m_i.data[3];

    a_d.count    = count;
    a_d.has_room = count <= position_t'(ChanendDepth - (is_word ? WordTokens : 1));
    a_d.present  = {{(WordTokens - 1){1'b0}}, count != '0};
    if (is_word) begin
      for (int unsigned i = 0; i < WordTokens; i++) begin
        a_d.present[i] = count >= position_t'(WordTokens - i);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    a_q <= a_d;
    if (!rst_ni) {a_q.valid, a_q.by_thread, a_q.thread, a_q.link} <= '0;
  end

  assign a_o = a_q;

  OneRequester: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones({m_i.by_thread, m_i.link, m_i.action.scans}) <= 1);
  LinksNeverSendUp: assert property (@(posedge clk_i) disable iff (!rst_ni)
      a_d.link != '0 -> arrival_i.route != RouteUp);
endmodule
