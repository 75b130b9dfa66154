// First come, first served: of the candidates, grants the one whose request has been up longest.
//
// Unlike a round robin, this stays fair when the requests compete for different things.
// Contract: candidates are a subset of the requests. A request keeps its place until it falls.
// Paths:    candidate_i -> grant_o and index_o are combinational.
module weft_age_arbiter #(
  parameter  int unsigned Count      = 4,
  localparam int unsigned IndexWidth = Count > 1 ? $clog2(Count) : 1
) (
  input  logic                  clk_i,
  input  logic                  rst_ni,
  input  logic [Count-1:0]      request_i,
  input  logic [Count-1:0]      candidate_i,
  output logic [Count-1:0]      grant_o,
  output logic [IndexWidth-1:0] index_o  // of that bit
);
  typedef logic [Count-1:0] requests_t;

  // Bit m of entry n, for m below n, says that m is ahead of n. That orders every pair.
  requests_t lower_ahead[Count];

  for (genvar n = 0; n < Count; n++) begin : g_request
    localparam requests_t Lower = (requests_t'(1) << n) - 1'b1;

    requests_t lower_ahead_q, ahead;

    assign lower_ahead[n] = lower_ahead_q & Lower;
    assign grant_o[n]     = candidate_i[n] && (candidate_i & ahead) == '0;

    for (genvar m = 0; m < Count; m++) begin : g_rival
      assign ahead[m] = m <= n ? lower_ahead[n][m] : !lower_ahead[m][n];
    end

    // Of requests that rise together, the lowest goes first.
    always_ff @(posedge clk_i) begin
      lower_ahead_q <= !rst_ni || !request_i[n] ? '1 : lower_ahead_q & request_i;
    end
  end

  always_comb begin
    index_o = '0;
    for (int unsigned n = 0; n < Count; n++) if (grant_o[n]) index_o |= IndexWidth'(n);
  end

  CandidatesAreRequests: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (candidate_i & ~request_i) == '0);
  GrantsOneCandidate: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones(grant_o) == 32'(candidate_i != '0) && (grant_o & ~candidate_i) == '0);
endmodule
