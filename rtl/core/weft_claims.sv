// Which paced thread claims each slot of the frame: the register PsPace.
//
// Latency: a claim in M shows in next_claimer_o and is_framed_o 2 cycles later, so it holds from
//          the slot 7 cycles after its own. m_claimer_o is in time to fetch for the slot at 10.
module weft_claims
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8
) (
  input  logic         clk_i,
  input  logic         rst_ni,
  input  frame_slot_t  slot_i,       // this cycle's
  input  threads_t     may_claim_i,  // The claims of any other thread lapse as they come round.
  input  claim_t       claim_i,      // M
  output frame_slots_t claimed_o,
  output frame_slots_t own_o,        // the slots that the thread in M claims
  output threads_t     claimers_o,   // the threads that have a claim
  output logic         is_framed_o,  // There is a claim.

  // Who claims the slot that issues in the next cycle, and those that are now in D and in M.
  output holder_t      next_claimer_o,
  output holder_t      d_claimer_o,
  output holder_t      m_claimer_o
);
  // The table is read a cycle ahead. The slot that is in M comes round again 4 cycles later.
  localparam frame_slot_t AheadOfNext = 3'd2, AheadOfM = 3'd5;

  holder_t [Frame-1:0] claims_q;
  holder_t             upcoming, next_q, issuing_q, d_q, m_q;
  threads_t            claimers_q, writer;
  frame_slots_t        wanted;
  frame_slot_t         upcoming_slot, fetching_slot;
  logic                is_granted, lapses, is_framed_q;

  always_comb begin
    unique casez (claim_i.request)
      4'b1???: wanted = 8'b0000_0001 << claim_i.request[2:0];
      4'b01??: wanted = 8'b0001_0001 << claim_i.request[1:0];
      4'b001?: wanted = 8'b0101_0101 << claim_i.request[0];
      default: wanted = '0;
    endcase
  end

  for (genvar slot = 0; slot < Frame; slot++) begin : g_slot
    assign claimed_o[slot] = claims_q[slot].valid;
    assign own_o[slot]     = claims_q[slot].valid && claims_q[slot].thread == claim_i.thread;

    always_ff @(posedge clk_i) begin
      if (lapses && upcoming_slot == frame_slot_t'(slot)) claims_q[slot].valid <= 1'b0;
      if (is_granted && (wanted[slot] || own_o[slot]))
        claims_q[slot] <= '{valid: wanted[slot], thread: claim_i.thread};
      if (!rst_ni) claims_q[slot].valid <= 1'b0;
    end
  end

  assign is_granted = claim_i.valid && claim_i.expected == claimed_o
                      && (wanted & claimed_o & ~own_o) == '0;
  assign writer     = thread_bit(is_granted, claim_i.thread);

  assign upcoming_slot = slot_i + AheadOfNext;
  assign fetching_slot = slot_i + AheadOfM;
  assign upcoming      = claims_q[upcoming_slot];
  assign lapses        = !claimers_q[upcoming.thread];

  always_ff @(posedge clk_i) begin
    claimers_q  <= (wanted != '0 ? claimers_q | writer : claimers_q & ~writer)
                   & may_claim_i & first_threads(Threads);
    is_framed_q <= claimed_o != '0;
    next_q      <= '{valid: upcoming.valid && !lapses, thread: upcoming.thread};
    issuing_q   <= next_q;
    d_q         <= issuing_q;
    m_q         <= claims_q[fetching_slot];
    if (!rst_ni) begin
      claimers_q   <= '0;
      is_framed_q  <= 1'b0;
      next_q.valid <= 1'b0;
      m_q.valid    <= 1'b0;
    end
  end

  assign claimers_o     = claimers_q;
  assign is_framed_o    = is_framed_q;
  assign next_claimer_o = next_q;
  assign d_claimer_o    = d_q;
  assign m_claimer_o    = m_q;
endmodule
