// The enable, mode and owner of each of a group of event sources, as a bit for each source.
module weft_event_sources
  import weft_request_pkg::*;
  import weft_event_pkg::*;
#(
  parameter  int unsigned Threads   = 8,
  parameter  int unsigned Count     = 32,
  localparam int unsigned IndexBits = Count > 1 ? $clog2(Count) : 1,
  localparam type         sources_t = logic [Count-1:0]
) (
  input logic clk_i,
  input logic rst_ni,

  // verilator lint_off UNUSEDSIGNAL
  input event_update_t        w_update_i,   // Its vector and environment are kept elsewhere.
  // verilator lint_on UNUSEDSIGNAL
  input logic                 w_changes_i,  // it applies to this source:
  input logic [IndexBits-1:0] w_index_i,

  input  thread_t  asker_i,
  output sources_t owned_by_asker_o,

  output sources_t                       enabled_o,
  output sources_t                       interrupts_o,  // in interrupt mode
  output sources_t [Threads-1:0]         owned_by_o,
  output sources_t [$bits(thread_t)-1:0] owner_bits_o
);
  sources_t enabled_q, interrupts_q;
  // The owner is kept in two codes, since flip-flops cost less than the logic between them.
  sources_t [Threads-1:0] owned_by_q;
  sources_t [$bits(thread_t)-1:0] owner_bits_q;

  function automatic sources_t owned_by(thread_t thread);
    sources_t owned = '1;
    for (int b = 0; b < $clog2(Threads); b++)
      owned &= ~(owner_bits_q[b] ^ {Count{thread[b]}});
    return owned;
  endfunction

  assign owned_by_asker_o = owned_by(asker_i);
  assign enabled_o        = enabled_q;
  assign interrupts_o     = interrupts_q;
  assign owned_by_o       = owned_by_q;
  assign owner_bits_o     = owner_bits_q;

  always_ff @(posedge clk_i) begin
    if (w_update_i.clears) enabled_q <= enabled_q & (interrupts_q | ~owned_by(w_update_i.thread));
    if (w_changes_i) begin
      for (int unsigned s = 0; s < Count; s++) begin
        if (w_index_i == IndexBits'(s)) begin
          if (w_update_i.sets_enable) enabled_q[s] <= w_update_i.enable;
          if (w_update_i.sets_mode) interrupts_q[s] <= w_update_i.data[3];
          for (int unsigned t = 0; t < Threads; t++) owned_by_q[t][s] <= w_update_i.caller[t];
          for (int unsigned b = 0; b < $bits(thread_t); b++)
            owner_bits_q[b][s] <= w_update_i.thread[b];
        end
      end
    end
    if (!rst_ni) enabled_q <= '0;
  end

  ClearChangesNoOwner: assert property (@(posedge clk_i) disable iff (!rst_ni)
      !(w_update_i.clears && w_changes_i));
endmodule
