// Where divides wait. Each moves one place a cycle until it meets the one ahead, so the queue is
// only flip-flops, with no multiplexer and no RAM.
//
// Contract: an entry comes a cycle before push_i says whether it counts, and only if there is room.
// Latency:  Depth - 1 cycles from push_i to the head of an empty queue.
module weft_divide_queue #(
  parameter int unsigned Depth = 8,
  parameter int unsigned Width = 1
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic [Width-1:0] entry_i,
  input  logic             push_i,
  output logic             valid_o,
  output logic [Width-1:0] head_o,
  input  logic             pop_i
);
  logic [Depth-1:0] held_q, held, moves;

  assign held    = held_q | Depth'(push_i);
  assign valid_o = held_q[Depth-1];
  assign head_o  = g_place[Depth-1].entry_q;

  for (genvar place = 0; place < Depth; place++) begin : g_place
    logic [Width-1:0] entry_q;

    assign moves[place] = pop_i || held[Depth-1:place] != '1;

    if (place == 0) begin : g_tail
      always_ff @(posedge clk_i) if (moves[place]) entry_q <= entry_i;
    end else begin : g_further
      always_ff @(posedge clk_i)
        if (moves[place] && held[place-1]) entry_q <= g_place[place-1].entry_q;
    end
  end

  always_ff @(posedge clk_i) held_q <= rst_ni ? ((held << 1) & moves) | (held & ~moves) : '0;

  QueueHasRoom: assert property (@(posedge clk_i) disable iff (!rst_ni) push_i -> !held_q[0]);
endmodule
