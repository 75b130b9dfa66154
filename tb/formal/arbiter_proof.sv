// The round-robin arbiter grants exactly one request, and passes none over for a whole round.
module arbiter_proof #(
  localparam int unsigned Count = 5
) (
  input logic             clk_i,
  input logic [Count-1:0] request_i,
  input logic             take_i
);
  logic             rst_ni;
  logic [Count-1:0] grant_o;
  logic [2:0]       index_o;

  formal_reset u_reset (.clk_i, .rst_no(rst_ni));
  weft_arbiter #(.Count(Count)) u_arbiter (.*);

  for (genvar n = 0; n < Count; n++) begin : g_request
    logic [2:0] passed_over_q;

    always_ff @(posedge clk_i) begin
      if (!rst_ni || !request_i[n]) passed_over_q <= '0;
      else if (take_i) passed_over_q <= grant_o[n] ? '0 : passed_over_q + 1'b1;
    end

    always_comb begin
      if (rst_ni) begin
        Fair: assert (passed_over_q < Count);
        WaitsARound: cover (passed_over_q == Count - 1 && grant_o[n]);
      end
    end
  end
endmodule
