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

  input logic a_clears_i,  // CLRE

  // verilator lint_off UNUSEDSIGNAL
  input event_update_t        w_update_i,   // Its vector and environment are kept elsewhere.
  // verilator lint_on UNUSEDSIGNAL
  input logic                 w_changes_i,  // it applies to this source:
  input logic [IndexBits-1:0] w_index_i,

  input  thread_t  x_thread_i,
  output sources_t x_enabled_o,  // the sources that it owns and that are enabled

  output sources_t                       enabled_o,
  output sources_t                       interrupts_o,  // in interrupt mode
  output sources_t [Threads-1:0]         owned_by_o,
  output sources_t [$bits(thread_t)-1:0] owner_bits_o
);
  sources_t enabled_q, interrupts_q;
  // The owner is kept in two codes, since flip-flops cost less than the logic between them.
  sources_t [Threads-1:0] owned_by_q;
  sources_t [$bits(thread_t)-1:0] owner_bits_q;

  // CLRE disables the sources that its thread had enabled in X, except those that an instruction
  // has changed since.
  sources_t m_enabled_q, a_enabled_q, w_cleared_q, changed;
  sources_t [1:0] changed_q;  // in the last two cycles

  always_comb begin
    x_enabled_o = enabled_q;
    for (int b = 0; b < $clog2(Threads); b++)
      x_enabled_o &= ~(owner_bits_q[b] ^ {Count{x_thread_i[b]}});
  end

  assign changed          = sources_t'(w_changes_i) << w_index_i;
  assign enabled_o        = enabled_q;
  assign interrupts_o     = interrupts_q;
  assign owned_by_o       = owned_by_q;
  assign owner_bits_o     = owner_bits_q;

  always_ff @(posedge clk_i) begin
    changed_q   <= {changed_q[0], changed};
    m_enabled_q <= x_enabled_o;
    a_enabled_q <= m_enabled_q;
    w_cleared_q <= a_clears_i ? a_enabled_q & ~(changed | changed_q[0] | changed_q[1]) : '0;
    enabled_q   <= enabled_q & (interrupts_q | ~w_cleared_q);
    if (w_changes_i) begin : change
      // The mode is written with the owner, even if it stays, so that one enable serves both.
      automatic logic mode = w_update_i.sets_mode ? w_update_i.data[3] : interrupts_q[w_index_i];

      for (int unsigned s = 0; s < Count; s++) begin
        if (changed[s]) begin
          if (w_update_i.sets_enable) enabled_q[s] <= w_update_i.enable;
          interrupts_q[s] <= mode;
          for (int unsigned t = 0; t < Threads; t++) owned_by_q[t][s] <= w_update_i.caller[t];
          for (int unsigned b = 0; b < $bits(thread_t); b++)
            owner_bits_q[b][s] <= w_update_i.thread[b];
        end
      end
    end
    if (!rst_ni) enabled_q <= '0;
  end

  ClearChangesNoOwner: assert property (@(posedge clk_i) disable iff (!rst_ni)
      !(w_cleared_q != '0 && w_changes_i));
endmodule
