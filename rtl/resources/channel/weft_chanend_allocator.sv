// Which channel ends are in use.
//
// Latency: allocated_o follows W by 1 cycle, and the other outputs by 2.
module weft_chanend_allocator
  import weft_chanend_event_pkg::*;
#(
  parameter int unsigned Chanends = 32
) (
  input  logic      clk_i,
  input  logic      rst_ni,

  input  chanend_t  w_number_i,
  input  logic      w_changes_i,
  input  logic      w_allocates_i,  // or else the change frees that end

  output chanends_t allocated_o,
  output logic      any_free_o,
  output chanend_t  lowest_free_o
);
  localparam chanends_t Present = chanends_t'(2 ** 64'(Chanends) - 1);
  localparam int        Group   = 4;

  function automatic chanend_t first_of(logic [Group-1:0] ends);
    first_of = chanend_t'(Group - 1);
    for (int n = Group - 2; n >= 0; n--) if (ends[n]) first_of = chanend_t'(n);
  endfunction

  chanends_t allocated_q, free;
  chanend_t  lowest_free_d, lowest_free_q;
  logic      any_free_q;

  assign allocated_o = allocated_q & Present;
  assign free        = ~allocated_q & Present;

  // A search in groups takes less logic than one along all the ends.
  always_comb begin
    lowest_free_d = '0;
    for (int n = MaxChanends - Group; n >= 0; n -= Group) begin
      if (free[n+:Group] != '0) lowest_free_d = chanend_t'(n) | first_of(free[n+:Group]);
    end
  end

  always_ff @(posedge clk_i) begin
    if (w_changes_i) begin
      for (int unsigned n = 0; n < MaxChanends; n++) begin
        if (w_number_i == chanend_t'(n)) allocated_q[n] <= w_allocates_i;
      end
    end
    if (!rst_ni) allocated_q <= '0;
    any_free_q    <= free != '0;
    lowest_free_q <= lowest_free_d;
  end

  assign any_free_o    = any_free_q;
  assign lowest_free_o = lowest_free_q;

  NoEndIsGivenOrFreedTwice: assert property (@(posedge clk_i) disable iff (!rst_ni)
      w_changes_i -> allocated_o[w_number_i] != w_allocates_i);
endmodule
