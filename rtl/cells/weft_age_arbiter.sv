// First come, first served: of the candidates, grants the one whose request has been up longest.
//
// Unlike a round robin, this stays fair when the requests compete for different things.
// Contract: candidates are a subset of the requests. A request keeps its place until it falls.
// Paths:    candidate_i -> grant_o is combinational.
module weft_age_arbiter #(
  parameter int unsigned Count = 4
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic [Count-1:0] request_i,
  input  logic [Count-1:0] candidate_i,
  output logic [Count-1:0] grant_o
);
  typedef logic [Count-1:0] set_t;

  // Of those numbered below n, the ones that are ahead of n. The others are behind it.
  set_t ahead[Count];

  function automatic set_t below(int unsigned n);
    return (set_t'(1) << n) - 1'b1;
  endfunction

  always_comb begin
    grant_o = candidate_i;
    if (candidate_i != '0) begin
      for (int unsigned n = 0; n < Count; n++) begin
        if ((candidate_i & ahead[n] & below(n)) != '0) grant_o[n] = 1'b0;
        if (candidate_i[n]) grant_o &= ahead[n] | ~below(n);
      end
    end
  end

  for (genvar n = 0; n < Count; n++) begin : g_row
    set_t row_q;

    assign ahead[n] = row_q;

    always_ff @(posedge clk_i) begin
      row_q <= !rst_ni || !request_i[n] ? below(n) : row_q & request_i & below(n);
    end
  end
endmodule
