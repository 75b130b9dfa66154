// Stages X and M of the channel ends: picks an operation, and gathers the state it needs.
//
// An instruction always gets its slot. A down link gets one that no instruction on a channel end
// uses, and the scanner one that is left over.
module weft_chanend_lookup
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_channel_trace_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Chanends = 32,
  parameter int unsigned Links    = 4
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [15:0] core_id_i,
  input  logic        stopped_i,
  input  networks_t   networks_i,
  input  chanends_t   allocated_i,
  input  chanend_t    lowest_free_i,

  // X
  input  request_t    request_i,
  input  links_t      down_link_i,  // one bit, or none
  input  chanend_t    down_queue_i,
  input  logic        scan_i,
  input  chanend_t    scan_number_i,
  output logic        scan_slot_o,
  output logic        reads_o,
  output logic [2:0]  read_place_o,

  // M
  input  logic        confirm_i,
  input  arrival_t    arrival_i,
  output lookup_t     lookup_o,

  // A
  output logic        valid_o,
  output operation_t  operation_o,
  output dest_t       dest_o,
  output logic [31:0] data_o,
  output threads_t    asking_o,  // the thread with a request, for whatever resource

  // W
  input  parts_t      write_i,
  input  logic        write_dest_i,
  input  chanend_t    write_number_i,
  input  chanend_t    write_queue_i,
  input  dest_t       new_dest_i,
  input  sender_t     new_sender_i,
  input  head_t       new_head_i,
  input  tail_t       new_tail_i
);
  localparam int unsigned IndexBits = Chanends > 2 ? $clog2(Chanends) : 1;
  typedef logic [IndexBits-1:0] index_t;

  // Nothing here is read before GETR has written it.
  logic [$bits(dest_t)-1:0]   dests_q  [2**IndexBits];
  logic [$bits(sender_t)-1:0] senders_q[2**IndexBits];
  logic [$bits(head_t)-1:0]   heads_q  [2**IndexBits];
  logic [$bits(tail_t)-1:0]   tails_q  [2**IndexBits];

  always_ff @(posedge clk_i) begin
    if (write_dest_i) dests_q[index_t'(write_number_i)] <= new_dest_i;
    if (write_i.sender) senders_q[index_t'(write_number_i)] <= new_sender_i;
    if (write_i.head) heads_q[index_t'(write_queue_i)] <= new_head_i;
    if (write_i.tail) tails_q[index_t'(write_queue_i)] <= new_tail_i;
  end

  // X.
  logic        mine;
  index_t      named;
  logic        m_valid_q, m_request_q, m_mine_q, m_scans_q, m_exists_q, m_unprivileged_q;
  threads_t    m_thread_q;
  links_t      m_link_q;
  action_t     m_action_q;
  index_t      m_number_q, m_queue_q;
  dest_t       m_dest_q;
  sender_t     m_sender_q;
  logic [31:0] m_data_q;

  assign mine  = request_i.valid && request_i.op != OpTake && request_i.id[7:0] == TypeChanend;
  assign named = request_i.id[8+:IndexBits];

  assign scan_slot_o  = !request_i.valid && down_link_i == '0;
  assign reads_o      = request_i.valid;
  assign read_place_o = heads_q[named][2:0];

  always_ff @(posedge clk_i) begin
    m_valid_q   <= rst_ni && (mine || down_link_i != '0 || (scan_slot_o && scan_i));
    m_request_q <= rst_ni && request_i.valid;
    m_mine_q    <= rst_ni && mine;
    m_link_q    <= rst_ni && !mine ? down_link_i : '0;
    m_scans_q   <= rst_ni && scan_slot_o && scan_i;
    if (request_i.valid || down_link_i != '0 || scan_i) begin
      automatic index_t  number = request_i.valid ? named : index_t'(scan_number_i);
      automatic dest_t   dest   = dests_q[number];
      automatic action_t action = action_of(request_i.op);
      m_thread_q       <= threads_t'(1) << request_i.thread;
      m_unprivileged_q <= request_i.unprivileged;
      m_data_q         <= request_i.data;
      m_exists_q       <= is_chanend(request_i.id[15:8], Chanends);
      m_action_q       <= mine ? action : '0;
      m_dest_q         <= dest;
      m_sender_q       <= senders_q[number];
      m_number_q       <= mine && action.getr ? index_t'(lowest_free_i) : number;
      if (mine && !action.sends) m_queue_q <= action.getr ? index_t'(lowest_free_i) : named;
      else if (!mine && down_link_i != '0) m_queue_q <= index_t'(down_queue_i);
      else m_queue_q <= index_t'(dest.channel);
    end
  end

  // M.
  logic from_link, resets, needs_head, own_core_id, may_be_local;

  assign from_link    = m_link_q != '0;
  assign resets       = m_action_q.getr || m_action_q.freer || m_action_q.setc;
  assign needs_head   = resets || m_action_q.looks || m_action_q.arms;
  assign own_core_id     = m_dest_q.core_id == core_id_i;
  assign may_be_local = m_sender_q.route == RouteLocal || (m_sender_q.route != RouteUp && own_core_id);

  assign lookup_o = '{
    valid: m_valid_q,
    confirmed: confirm_i,
    sends: m_mine_q && m_action_q.sends,
    allocates: m_action_q.getr,
    needs: '{
      sender: resets || !(from_link || needs_head),
      head: needs_head,
      tail: resets || from_link || ((m_action_q.sends || m_scans_q) && may_be_local)
    },
    requester: {m_link_q, m_mine_q ? m_thread_q : '0},
    number: chanend_t'(m_number_q),
    receiver: chanend_t'(m_queue_q)
  };

  function automatic logic is_setc(logic [15:0] value);
    return m_action_q.setc && m_data_q == 32'(value);
  endfunction

  function automatic route_e new_route(logic has_link);
    logic queue_in_use = allocated_i[lookup_o.receiver];
    if (from_link) return arrival_i.exists && queue_in_use ? RouteLocal : RouteJunk;
    if (m_dest_q.is_config) begin
      return has_link && m_dest_q.channel inside {CtPsctrl, CtSsctrl} ? RouteUp : RouteJunk;
    end
    if (stopped_i || m_dest_q.channel == ChannelNull) return RouteJunk;
    if (!own_core_id || m_dest_q.channel == ChannelMemory) return has_link ? RouteUp : RouteJunk;
    return is_chanend(m_dest_q.channel, Chanends) && queue_in_use ? RouteLocal : RouteJunk;
  endfunction

  function automatic logic is_illegal(logic known_setc);
    logic open = m_sender_q.route != RouteClosed;
    if (from_link || m_action_q.getr) return 1'b0;
    if (!allocated_i[lookup_o.number] || !(m_exists_q || m_scans_q)) return 1'b1;
    if (m_action_q.setd) return open || !(m_data_q[7:0] inside {TypeChanend, TypeConfig});
    if (m_action_q.setn || m_action_q.freer) return open;
    if (m_action_q.testlcl) return !m_sender_q.has_dest;
    return !(known_setc || m_scans_q || m_action_q.getd || m_action_q.getn || m_action_q.sends
             || m_action_q.looks);
  endfunction

  function automatic operation_t look_up();
    operation_t op;
    token_t     own_token, token;
    route_e     route;
    links_t     members;
    logic       sets_condition, sets_tokens;

    own_token      = {m_action_q.is_ctrl, m_data_q[7:0]};
    token          = from_link ? arrival_i.token : own_token;
    route          = from_link ? arrival_i.route : m_sender_q.route;
    members        = links_in(networks_i, m_sender_q.network, Links);
    sets_condition = is_setc(SetcCondNone) || is_setc(SetcCondOutrdy);
    sets_tokens    = is_setc(SetcTokStrict) || is_setc(SetcTokRaw);

    op.action         = m_action_q;
    op.action.sends   = m_action_q.sends || from_link;
    op.action.scans   = m_scans_q;
    op.action.is_word = m_action_q.is_word || m_scans_q;
    op.action.is_ctrl = token.is_ctrl;
    op.action.setc    = sets_condition || sets_tokens;
    op.action.arms    = m_action_q.arms || is_setc(SetcIeModeEvent) || is_setc(SetcIeModeInterrupt);

    op.requester    = lookup_o.requester;
    op.number       = lookup_o.number;
    op.receiver        = lookup_o.receiver;
    op.unprivileged = m_unprivileged_q;
    op.data_is_byte = m_data_q[31:8] == '0;
    op.illegal      = is_illegal(op.action.setc || op.action.arms);
    op.link_error   = (m_action_q.sends || m_scans_q) && (!m_sender_q.has_dest
        || (own_token.is_ctrl && own_token.value >= CtFirstHardware)
        || (m_unprivileged_q && is_privileged(own_token)));

    op.own_core_id   = own_core_id;
    op.opens      = route == RouteClosed;
    op.route      = op.opens ? new_route(members != '0) : route;
    op.candidates = op.opens ? members : links_t'(1) << m_sender_q.link;
    op.closes     = is_closer(token);
    op.pauses     = token == ctrl_token(CtPause);

    op.sender = m_sender_q;
    op.head   = heads_q[m_queue_q];
    op.tail   = tails_q[m_queue_q];
    op.count  = op.tail.position - op.head.position;
    for (int unsigned i = 0; i < WordTokens; i++) begin
      op.present[i] = op.count > position_t'(i) && (i == 0 || op.action.is_word);
    end
    op.has_tokens = op.action.is_word ? op.present[WordTokens-1] : op.present[0];
    op.has_room   = op.count <= position_t'(ChanendDepth - (op.action.is_word ? WordTokens : 1));

    if (m_action_q.setd) op.sender.has_dest = 1'b1;
    if (m_action_q.setn) op.sender.network = m_data_q[1:0];
    // Of each pair of legal values, bit 3 is set in the one that turns the mode on.
    if (sets_condition) {op.sender.outrdy, op.head.outrdy} = {2{m_data_q[3]}};
    if (sets_tokens) op.head.raw = m_data_q[3];
    return op;
  endfunction

  always_ff @(posedge clk_i) begin
    valid_o  <= rst_ni && ((m_mine_q && confirm_i) || (from_link && arrival_i.valid) || m_scans_q);
    asking_o <= m_request_q && confirm_i ? m_thread_q : '0;
    if (m_valid_q) begin
      operation_o <= look_up();
      dest_o      <= m_dest_q;
      data_o      <= {m_data_q[31:8], from_link ? arrival_i.token.value : m_data_q[7:0]};
    end
  end

  logic unused;
  assign unused = ^{request_i.id[31:16], request_i.bit_count, lowest_free_i, down_queue_i,
                    scan_number_i, write_number_i, write_queue_i};
endmodule
