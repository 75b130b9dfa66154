// The sender, head and tail of every channel end, in small RAMs.
//
// Contract: there is no reset. An end's state means nothing until GETR has written it.
// Paths:    reads are combinational. A write shows from the cycle after W.
module weft_chanend_state
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Chanends   = 32,
  parameter int unsigned Requesters = 12
) (
  input  logic            clk_i,

  // verilator lint_off UNUSEDSIGNAL
  input  chanend_t        x_number_i,  // Numbers have room for the most ends that a core can have.
  input  chanend_t        x_named_i,   // by a request
  input  chanend_t        m_queue_i,
  input  chanend_update_t w_i,
  // verilator lint_on UNUSEDSIGNAL

  output sender_t         x_sender_o,
  output head_t           x_head_o,
  output head_t           m_head_o,
  output tail_t           m_tail_o
);
  localparam int unsigned IndexBits = Chanends > 2 ? $clog2(Chanends) : 1;
  typedef logic [IndexBits-1:0] index_t;

  logic [$bits(sender_t)-1:0] senders_q[2**IndexBits];
  logic [$bits(head_t)-1:0]   heads_q  [2**IndexBits];
  logic [$bits(tail_t)-1:0]   tails_q  [2**IndexBits];

  always_ff @(posedge clk_i) begin
    if (w_i.changes.sender) senders_q[index_t'(w_i.number)] <= w_i.sender;
    if (w_i.changes.head) heads_q[index_t'(w_i.receiver)] <= w_i.head;
    if (w_i.changes.tail) tails_q[index_t'(w_i.receiver)] <= w_i.tail;
  end

  always_comb begin
    x_sender_o = senders_q[index_t'(x_number_i)];
    x_sender_o.channel &= chanend_t'(number_mask(Chanends));
  end

  assign x_head_o = heads_q[index_t'(x_named_i)];
  assign m_head_o = heads_q[index_t'(m_queue_i)];

  always_comb begin
    m_tail_o = tails_q[index_t'(m_queue_i)];
    m_tail_o.holder &= requester_t'(number_mask(Requesters));
  end
endmodule
