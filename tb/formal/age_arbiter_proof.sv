// The age arbiter grants exactly one candidate, and never one that came after another candidate.
module age_arbiter_proof #(
  localparam int unsigned Count = 5
) (
  input logic             clk_i,
  input logic [Count-1:0] request_i,
  input logic [Count-1:0] candidate_i
);
  logic             rst_ni;
  logic [Count-1:0] grant_o;
  logic [2:0]       index_o;

  formal_reset u_reset (.clk_i, .rst_no(rst_ni));
  weft_age_arbiter #(.Count(Count)) u_arbiter (.*);

  always_comb CandidatesRequest: assume ((candidate_i & ~request_i) == '0);

  for (genvar n = 0; n < Count; n++) begin : g_request
    logic [Count-1:0] earlier_q;  // the requests that were up before this one, and still are

    always_ff @(posedge clk_i) begin
      earlier_q <= !rst_ni ? '0 : request_i[n] ? earlier_q & request_i : request_i;
    end

    always_comb begin
      if (rst_ni) begin
        FirstComeFirstServed: assert (!grant_o[n] || (earlier_q & candidate_i) == '0);
        IndexNamesTheGrant: assert (!grant_o[n] || index_o == n);
        WinsAmongAll: cover (grant_o[n] && candidate_i == '1);
      end
    end
  end
endmodule
