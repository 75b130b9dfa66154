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
  logic [Count-1:0] after_last_q, after_grant;

  always_comb begin
    logic [Count-1:0] pool;
    pool        = (request_i & after_last_q) != '0 ? request_i & after_last_q : request_i;
    grant_o     = '0;
    index_o     = '0;
    after_grant = '0;
    if (request_i != '0) begin
      for (int unsigned i = 1; i < Count; i++) after_grant[i] = after_grant[i-1] || pool[i-1];
      grant_o = pool & ~after_grant;
      for (int unsigned i = 0; i < Count; i++) if (grant_o[i]) index_o |= IndexWidth'(i);
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) after_last_q <= '0;
    else if (take_i && request_i != '0) after_last_q <= after_grant;
  end
endmodule
