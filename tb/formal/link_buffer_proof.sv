// A link's receive buffer loses nothing, even with an END added when it is full, and never says
// that it has no closer while it has one. Nothing is held back here: the link's tests cover that.
//
// Induction depth: 6
module link_buffer_proof
  import weft_token_pkg::*;
(
  input logic   clk_i,
  input logic   pick_i,
  input logic   write_i,
  input token_t token_i,
  input logic   ready_i
);
  localparam int unsigned Depth = 16;

  logic       rst_ni, valid_o, taken_o, has_closer_o;
  token_t     token_o;
  logic [4:0] count, to_last_closer;

  assign to_last_closer = u_buffer.last_closer_q - u_buffer.read_q;

  formal_reset u_reset (.clk_i, .rst_no(rst_ni));
  weft_link_buffer #(.Depth(Depth)) u_buffer (
    .is_closer_i (is_closer(token_i)),
    .holding_i   (1'b0),
    .takes_back_i(1'b0),
    .*
  );

  formal_queue #(.Capacity(Depth + 1), .Patience(4)) u_queue (
    .push_i   (write_i),
    .pushed_i (token_i),
    .offered_i(valid_o),
    .pop_i    (valid_o && ready_i),
    .popped_i (token_o),
    .count_o  (count),
    .*
  );

  always_comb begin
    WriterKeepsCount: assume (!write_i || count <= Depth);
    if (rst_ni) begin
      KnowsOfEveryCloser: assert (u_queue.place_q == 0 || !is_closer(u_queue.item_q) ||
                                  has_closer_o);
      Overfills: cover (count == Depth + 1);

      // For the induction.
      Counted: assert (count == 5'(u_buffer.write_q - u_buffer.read_q + valid_o));
      ReleasesAtOnce: assert (5'(u_buffer.write_q - u_buffer.released_q) <= 1 &&
                              5'(u_buffer.released_q - u_buffer.read_q) <= count - valid_o);
      LastCloserIsInIt: assert (!u_buffer.closer_in_ram_q || to_last_closer < count - valid_o);
      if (u_queue.place_q > valid_o) begin
        automatic logic [4:0] behind = u_queue.place_q - valid_o - 1'b1;

        InItsSlot: assert (u_buffer.tokens_q[u_buffer.read_q+behind] == u_queue.item_q);
        NoCloserBehindTheLast: assert (!is_closer(u_queue.item_q) ||
                                       u_buffer.closer_in_ram_q && behind <= to_last_closer);
        Fetched: assert (!u_buffer.fetched_valid_q || behind != 0 ||
                         u_buffer.fetched_q == u_queue.item_q);
      end
    end
  end
endmodule
