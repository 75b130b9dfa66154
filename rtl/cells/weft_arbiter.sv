// Round robin: grants the first request after the one that was last taken.
//
// Contract: a request that stays up is taken within Count grants.
// Paths:    request_i -> grant_o and index_o are combinational.
module weft_arbiter #(
  parameter  int unsigned Count      = 4,
  localparam int unsigned IndexWidth = Count > 1 ? $clog2(Count) : 1
) (
  input  logic                  clk_i,
  input  logic                  rst_ni,
  input  logic [Count-1:0]      request_i,
  output logic [Count-1:0]      grant_o,  // one bit, or none without a request
  output logic [IndexWidth-1:0] index_o,  // of that bit
  input  logic                  take_i    // the grant is used, so the turn moves on
);
  typedef logic [Count-1:0] requests_t;

  // Every bit above the lowest that is set.
  function automatic requests_t after_first(requests_t mask);
    for (int unsigned step = 1; step < Count; step *= 2) mask |= mask << step;
    return requests_t'({mask, 1'b0});
  endfunction

  function automatic logic [IndexWidth-1:0] index_of(requests_t one_hot);
    index_of = '0;
    for (int unsigned i = 0; i < Count; i++) if (one_hot[i]) index_of |= IndexWidth'(i);
  endfunction

  requests_t after_last_q, after_grant, later, first_later, first;

  // Both searches run side by side, and the choice between them comes last.
  assign later       = request_i & after_last_q;
  assign first_later = later & ~after_first(later);
  assign first       = request_i & ~after_first(request_i);

  always_comb begin
    grant_o     = later != '0 ? first_later : first;
    index_o     = later != '0 ? index_of(first_later) : index_of(first);
    after_grant = later != '0 ? after_first(later) : after_first(request_i);
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) after_last_q <= '0;
    else if (take_i && request_i != '0) after_last_q <= after_grant;
  end

  GrantsOneRequest: assert property (@(posedge clk_i) disable iff (!rst_ni)
      grant_o == (request_i != '0 ? requests_t'(1) << index_o : '0) &&
      (grant_o & ~request_i) == '0);
endmodule
