// The state that must be seen for all channel ends at once: which are in use, and which are ready.
//
// Latency: 1 cycle, and 2 to lowest_free_o and any_free_o.
module weft_chanend_allocator
  import weft_chanend_event_pkg::*;
#(
  parameter int unsigned Chanends = 32
) (
  input  logic      clk_i,
  input  logic      rst_ni,

  input  chanend_t  number_i,
  input  logic      allocate_i,
  input  logic      free_i,
  input  logic      set_can_send_i,
  input  logic      can_send_i,

  input  chanend_t  queue_i,
  input  logic      set_has_token_i,
  input  logic      has_token_i,

  output chanends_t allocated_o,
  output logic      any_free_o,
  output chanend_t  lowest_free_o,
  output chanends_t ready_o
);
  localparam chanends_t Present = chanends_t'(2 ** 64'(Chanends) - 1);

  // An end's condition keeps one of these two low.
  chanends_t has_token_q, can_send_q;
  logic      recount_q;

  assign ready_o = has_token_q | can_send_q;

  always_ff @(posedge clk_i) begin
    if (allocate_i || free_i) begin
      for (int n = 0; n < int'(Chanends); n++) begin
        if (number_i == chanend_t'(n)) allocated_o[n] <= allocate_i;
      end
    end
    if (set_can_send_i) begin
      for (int n = 0; n < int'(Chanends); n++) begin
        if (number_i == chanend_t'(n)) can_send_q[n] <= can_send_i;
      end
    end
    if (set_has_token_i) begin
      for (int n = 0; n < int'(Chanends); n++) begin
        if (queue_i == chanend_t'(n)) has_token_q[n] <= has_token_i;
      end
    end

    recount_q <= !rst_ni || allocate_i || free_i;
    if (recount_q) begin
      automatic chanend_t lowest = '0;
      for (int n = Chanends - 1; n >= 0; n--) if (!allocated_o[n]) lowest = chanend_t'(n);
      lowest_free_o <= lowest;
      any_free_o    <= (Present & ~allocated_o) != '0;
    end
    if (!rst_ni) {allocated_o, has_token_q, can_send_q} <= '0;
  end
endmodule
