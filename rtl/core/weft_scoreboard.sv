// Finds the operands that instructions still in the pipeline are yet to write.
//
// D compares register numbers, and R picks the youngest match. Every first result has a bypass from
// the stage in which it is finished. Second results are rare, so they share one, which offers the
// youngest that is wanted. An operand that no bypass has is a hazard. A first result that has left
// W is in the register file.
module weft_scoreboard
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
(
  input  logic       clk_i,
  input  thread_t    thread_i,              // D
  input  logic       paced_i,
  input  logic       paced_next_i,          // The next slot is a paced thread's too.
  input  operand_t   sources_i[Operands],
  input  in_flight_t ahead_i[1:5],          // by distance from D: R, X, M, A and W
  input  logic       x_holds_back_i,        // Its thread's next must wait, whatever that reads.

  output bypass_t    bypasses_o[Operands],  // R
  output offer_t     offer_o,
  output logic       hazard_o,
  output logic       stall_o,               // A paced thread's instruction must issue again,
  output logic       reissues_o             // and does, in this cycle.
);
  // Where each of those is in the next cycle, when the instruction from D is in R.
  localparam int unsigned InX = 1, InM = 2, InA = 3, InW = 4, Written = 5;
  typedef logic [Written:InX] distances_t;

  distances_t is_own, has_first, has_second, first_unfinished, first_unfinished_q;
  logic       a_second_is_late_q, w_is_float_q, written_is_float_q;

  for (genvar distance = InX; distance <= Written; distance++) begin : g_distance
    ticket_t ticket;

    assign ticket                     = ahead_i[distance].ticket;
    assign is_own[distance]           = ahead_i[distance].valid && ticket.thread == thread_i;
    assign has_first[distance]        = is_own[distance] && ticket.first.valid && distance <= InW;
    assign has_second[distance]       = is_own[distance] && ticket.second.valid;
    assign first_unfinished[distance] = 32'(ticket.latency) >= distance;
  end

  always_ff @(posedge clk_i) begin
    first_unfinished_q <= first_unfinished;
    a_second_is_late_q <= ahead_i[InA].ticket.second_is_late;
    w_is_float_q       <= ahead_i[InW].ticket.second_is_float;
    written_is_float_q <= ahead_i[Written].ticket.second_is_float;
  end

  // A bit for each operand.
  logic [Operands-1:0] hazards, wants_m_first, wants_m_second, wants_a_second, wants_w_second;
  distances_t          offered;
  logic                offers_a;

  assign offers_a = wants_a_second != '0 && !a_second_is_late_q;
  assign offer_o = '{
    from_a: offers_a,
    from_w: !offers_a && wants_w_second != '0,
    just_written: !offers_a && wants_w_second == '0
  };
  assign offered = {offer_o.just_written && !written_is_float_q, offer_o.from_w && !w_is_float_q,
                    offer_o.from_a, 2'b00};

  for (genvar i = 0; i < Operands; i++) begin : g_operand
    distances_t first_matches, first_matches_q, second_matches, second_matches_q;
    distances_t first_wins, second_wins;

    for (genvar distance = InX; distance <= Written; distance++) begin : g_distance
      operand_t first, second;

      assign first  = '{valid: 1'b1, number: ahead_i[distance].ticket.first.number};
      assign second = '{valid: 1'b1, number: ahead_i[distance].ticket.second.number};
      assign first_matches[distance]  = has_first[distance] && sources_i[i] == first;
      assign second_matches[distance] = has_second[distance] && sources_i[i] == second;
    end

    always_ff @(posedge clk_i) begin
      first_matches_q  <= first_matches;
      second_matches_q <= second_matches;
    end

    always_comb begin
      logic is_overwritten;
      is_overwritten = 1'b0;
      for (int distance = InX; distance <= Written; distance++) begin
        second_wins[distance] = second_matches_q[distance] && !is_overwritten;
        is_overwritten |= second_matches_q[distance];
        first_wins[distance] = first_matches_q[distance] && !is_overwritten;
        is_overwritten |= first_matches_q[distance];
      end
    end

    // The operand's value does not matter when there is a hazard, so some cases need no test.
    always_comb begin
      bypasses_o[i].valid = first_matches_q != '0 || second_matches_q[Written:InA] != '0;
      if (first_matches_q[InX]) bypasses_o[i].source = FirstInX;
      else if (first_matches_q[InM]) bypasses_o[i].source = FirstInM;
      else if (second_matches_q[InA]) bypasses_o[i].source = OfferedSecond;
      else if (first_matches_q[InA]) bypasses_o[i].source = FirstInA;
      else if (second_matches_q[InW]) bypasses_o[i].source = OfferedSecond;
      else bypasses_o[i].source = first_matches_q[InW] ? FirstInW : OfferedSecond;
    end

    assign hazards[i]        = (first_wins & first_unfinished_q | second_wins & ~offered) != '0;
    assign wants_m_first[i]  = first_matches_q[InM];
    assign wants_m_second[i] = second_matches_q[InM];
    assign wants_a_second[i] = second_matches_q[InA];
    assign wants_w_second[i] = second_matches_q[InW];
  end

  assign hazard_o = hazards != '0;

  // A paced thread's instructions are an even number of slots apart, and every result is on offer
  // at a distance of 4. So only the one in M can make it wait.
  typedef enum logic [1:0] {
    Never,
    ForSecond,
    ForEither,
    Anyway
  } waits_e;

  waits_e waits, stalls_q, reissues_q;

  always_comb begin
    if (!paced_i || !is_own[InM]) waits = Never;
    else if (x_holds_back_i) waits = Anyway;
    else waits = first_unfinished[InM] ? ForEither : ForSecond;
  end

  always_ff @(posedge clk_i) begin
    stalls_q   <= waits;
    reissues_q <= paced_next_i ? waits : Never;
  end

  function automatic logic must_wait(waits_e reason, logic wants_first, logic wants_second);
    return reason == Anyway || (reason == ForEither && wants_first)
        || (reason != Never && wants_second);
  endfunction

  assign stall_o    = must_wait(stalls_q, wants_m_first != '0, wants_m_second != '0);
  assign reissues_o = must_wait(reissues_q, wants_m_first != '0, wants_m_second != '0);
endmodule
