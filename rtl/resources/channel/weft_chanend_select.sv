// Stage X of the channel ends: gives the slot to an operation, and starts to read its state.
//
// An instruction on a channel end always has its slot. A down link gets one that no such
// instruction uses. The scanner gets one in which there is no request to any resource and no link.
module weft_chanend_select
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Threads  = 8,
  parameter int unsigned Chanends = 32
) (
  input  logic       clk_i,
  input  logic       rst_ni,

  // verilator lint_off UNUSEDSIGNAL
  input  request_t   request_i,  // Its bit count and the core ID in its identifier are ignored.
  // verilator lint_on UNUSEDSIGNAL
  input  links_t     link_i,     // the down link that asks for the slot, if any
  input  chanend_t   link_queue_i,
  input  logic       scan_i,
  input  chanend_t   scan_number_i,
  output logic       by_thread_o,
  output logic       scans_o,

  output chanend_t   number_o,
  output logic       reads_queue_o,  // the operation needs that end's tokens, not its destination
  input  sender_t    sender_i,       // of that end

  output selection_t m_o
);
  localparam chanend_t NumberMask = chanend_t'(number_mask(Chanends));
  localparam threads_t AllThreads = threads_t'(2 ** Threads - 1);

  function automatic action_t action_of(resource_op_e op);
    action_t action = '0;
    action.getr    = op == OpGetr;
    action.freer   = op == OpFreer;
    action.setd    = op == OpSetd;
    action.getd    = op == OpGetd;
    action.setn    = op == OpSetn;
    action.getn    = op == OpGetn;
    action.testlcl = op == OpTestlcl;
    action.setc    = op == OpSetc;
    action.arms    = op inside {OpSetv, OpSetev, OpEet, OpEef};
    action.sends   = op inside {OpOut, OpOutt, OpOutct};
    action.removes = op inside {OpIn, OpInt, OpInct, OpChkct};
    action.looks   = action.removes || op inside {OpTestct, OpTestwct};
    action.checks  = op == OpChkct;
    action.is_word = op inside {OpOut, OpIn, OpTestwct};
    action.is_ctrl = op inside {OpOutct, OpInct, OpChkct};
    return action;
  endfunction

  action_t    decoded;
  logic       exists;
  selection_t m_d, m_q;

  assign decoded = action_of(request_i.op);
  assign exists  = is_chanend(request_i.id[15:8], Chanends) || (Chanends == 0 && decoded.getr);

  assign by_thread_o   = request_i.valid && request_i.op != OpTake
                      && request_i.id[7:0] == TypeChanend;
  assign scans_o       = scan_i && !request_i.valid && link_i == '0;
  assign number_o      = NumberMask
                       & (request_i.valid ? chanend_t'(request_i.id[15:8]) : scan_number_i);
  assign reads_queue_o = request_i.valid && decoded.looks;

  always_comb begin
    m_d.caller       = request_i.valid ? AllThreads & threads_t'(1) << request_i.thread : '0;
    m_d.by_thread    = by_thread_o;
    m_d.link         = by_thread_o ? '0 : link_i;
    m_d.requester    = by_thread_o ? requester_t'(request_i.thread)
                                   : requester_t'(Threads) + requester_t'(lowest_link(link_i));
    m_d.action       = by_thread_o && exists ? decoded : '0;
    m_d.action.scans = scans_o;
    m_d.number       = number_o;
    m_d.sender       = sender_i;
    m_d.unprivileged = request_i.unprivileged;
    m_d.data_is_byte = request_i.data[31:8] == '0;
    m_d.data         = request_i.data;

    if (by_thread_o) m_d.receiver = decoded.sends ? sender_i.channel : number_o;
    else m_d.receiver = link_i != '0 ? link_queue_i & NumberMask : sender_i.channel;
  end

  always_ff @(posedge clk_i) begin
    m_q <= m_d;
    if (!rst_ni) {m_q.caller, m_q.by_thread, m_q.link, m_q.action.scans} <= '0;
  end

  assign m_o = m_q;

  OneLinkAsks: assert property (@(posedge clk_i) disable iff (!rst_ni) $countones(link_i) <= 1);
  CallerExists: assert property (@(posedge clk_i) disable iff (!rst_ni)
      request_i.valid -> AllThreads[request_i.thread]);
endmodule
