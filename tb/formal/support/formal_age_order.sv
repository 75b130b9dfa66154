// Asserts that an age arbiter's pairs make one order, with no three requests ahead of each other in
// a circle. An induction over the arbiter needs that.
module formal_age_order #(
  parameter int unsigned Count = 3
) (
  input logic             rst_ni,
  input logic [Count-1:0] lower_ahead_i[Count]
);
  for (genvar high = 2; high < Count; high++) begin : g_high
    for (genvar middle = 1; middle < high; middle++) begin : g_middle
      for (genvar low = 0; low < middle; low++) begin : g_low
        always_comb begin
          if (rst_ni && lower_ahead_i[middle][low] == lower_ahead_i[high][middle]) begin
            NoCircle: assert (lower_ahead_i[high][low] == lower_ahead_i[middle][low]);
          end
        end
      end
    end
  end
endmodule
