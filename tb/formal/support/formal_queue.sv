// Asserts that what is popped is what was pushed, in order, with nothing lost or made up.
//
// It follows one item, which the solver may choose by pick_i, so it holds for all of them.
module formal_queue #(
  parameter int unsigned Width    = 9,
  parameter int unsigned Capacity = 2,
  parameter int unsigned Patience = 1   // cycles in which an item must be offered
) (
  input  logic                          clk_i,
  input  logic                          rst_ni,
  input  logic                          pick_i,
  input  logic                          push_i,
  input  logic [Width-1:0]              pushed_i,
  input  logic                          offered_i,
  input  logic                          pop_i,
  input  logic [Width-1:0]              popped_i,
  output logic [$clog2(Capacity+2)-1:0] count_o
);
  logic [$clog2(Capacity+2)-1:0] place_q;  // of the item followed, from 1; 0 for none
  logic [$clog2(Patience+2)-1:0] unoffered_q;
  logic [Width-1:0]              item_q;

  always_ff @(posedge clk_i) begin
    count_o     <= count_o + push_i - pop_i;
    unoffered_q <= count_o != '0 && !offered_i ? unoffered_q + 1'b1 : '0;
    if (place_q != '0) begin
      place_q <= place_q - pop_i;
    end else if (pick_i && push_i) begin
      place_q <= count_o + 1'b1 - pop_i;
      item_q  <= pushed_i;
    end
    if (!rst_ni) {count_o, place_q, unoffered_q} <= '0;
  end

  always_comb begin
    if (rst_ni) begin
      NothingMadeUp: assert (!offered_i || count_o != '0);
      NothingLost: assert (unoffered_q < Patience);
      WithinCapacity: assert (count_o <= Capacity);
      FollowsAnItemInIt: assert (place_q <= count_o);
      InOrder: assert (!(offered_i && place_q == 1) || popped_i == item_q);
      ItemPasses: cover (pop_i && place_q == 1 && item_q != '0);
    end
  end
endmodule
