// Makes the claim of a queue go round robin: from its last holder, over the threads and then the
// down links.
//
// Nothing is reserved. A sender that finds the claim free is retried while a contender comes before
// it. That contender has been woken, so it will soon take the claim or stop waiting.
module weft_chanend_turns
  import weft_request_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter int unsigned Links   = 4
) (
  input  logic       clk_i,

  input  requester_t m_requester_i,
  input  requester_t m_holder_i,
  // verilator lint_off UNUSEDSIGNAL
  input  threads_t   m_threads_i,  // The contenders, with room for the most that a core can have.
  input  links_t     m_links_i,
  // verilator lint_on UNUSEDSIGNAL

  output logic       a_is_owed_o  // the claim is another's to take
);
  localparam int unsigned Requesters = Threads + Links;

  logic [Requesters-1:0] contenders, after_holder, before_requester, between, ahead_q;

  for (genvar r = 0; r < Requesters; r++) begin : g_requester
    assign after_holder[r]     = r > 0 && m_holder_i <= requester_t'(r - 1);
    assign before_requester[r] = m_requester_i > requester_t'(r);
  end

  // The way from the holder to the requester may wrap round.
  assign between    = m_requester_i > m_holder_i ? after_holder & before_requester
                                                 : after_holder | before_requester;
  assign contenders = {m_links_i[Links-1:0], m_threads_i[Threads-1:0]};

  always_ff @(posedge clk_i) ahead_q <= contenders & between;

  assign a_is_owed_o = ahead_q != '0;
endmodule
