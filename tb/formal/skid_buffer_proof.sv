// The skid buffer loses nothing, and refuses an item only when it holds two.
module skid_buffer_proof (
  input logic       clk_i,
  input logic       pick_i,
  input logic       in_valid_i,
  input logic [8:0] in_data_i,
  input logic       out_ready_i
);
  logic       rst_ni, in_ready_o, out_valid_o;
  logic [8:0] out_data_o;
  logic [1:0] count;

  formal_reset u_reset (.clk_i, .rst_no(rst_ni));
  weft_skid_buffer u_buffer (.*);

  formal_queue u_queue (
    .push_i   (in_valid_i && in_ready_o),
    .pushed_i (in_data_i),
    .offered_i(out_valid_o),
    .pop_i    (out_valid_o && out_ready_i),
    .popped_i (out_data_o),
    .count_o  (count),
    .*
  );

  always_comb begin
    if (rst_ni) begin
      ReadyUnlessFull: assert (in_ready_o == (count < 2));
      Fills: cover (count == 2);
    end
  end
endmodule
