// The receiving half of a link's protocol: buffers the routed tokens, works out what credit to
// grant, and knows when a PROBE can be answered.
module weft_link_inbound
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_fabric_trace_pkg::*;
#(
  parameter int unsigned Depth   = 128,
  parameter int unsigned Timeout = 8192
) (
  input  logic          clk_i,
  input  logic          free_clk_i,     // clk_i before any gate
  input  logic          rst_ni,
  input  logic          enable_i,
  input  logic          running_i,      // enabled, and not recovering or about to
  input  logic          compat_i,

  input  logic          valid_i,        // from the decoder; token_i holds for a cycle more
  input  token_t        token_i,
  input  logic [6:3]    credit_i,       // this end's, to see that a grant fits
  output link_error_e   error_o,        // this and the next pulse the cycle after valid_i
  output link_arrival_t arrival_o,
  output logic          end_added_o,
  output logic          takes_back_o,   // a token that was held back

  output grant_t        grant_o,        // the credits called for; right 3 cycles after a grant
  input  grant_t        granted_i,      // pulse: that one has started
  output logic          has_issued_o,

  output logic          answer_o,       // DRAINED is called for,
  output logic          answer_turn_o,  // in this form
  input  logic          answered_i,     // pulse: it has started

  output logic          out_valid_o,
  input  logic          out_ready_i,
  output token_t        out_token_o,
  output logic          timing_o        // the clock must not stop
);
  localparam int unsigned LargestCount = Depth > MaxLinkCredit ? Depth : MaxLinkCredit;

  typedef logic signed [$clog2(LargestCount+1):0] space_t;

  link_appeal_t appeal;

  // The buffer outlives a teardown, and even ENABLE. A teardown takes back the held tokens, one by
  // one. Then a route that is still open gets an END, even if the buffer is full.
  localparam int unsigned MostHeld = HeadTokens + 1;

  space_t            space_q;       // -1 after such an END
  logic [MostHeld:1] held_q;        // bit n is set while n tokens or more are held back
  logic              route_open_q;  // the last token released was not a closer
  logic              mid_packet_q;  // nor was the last one written
  logic              closing_q, end_added_q, is_full_q;
  logic              write, closes, holding, releases, takes_back, must_close, taken, has_closer;
  token_t            written;

  assign write       = arrival_o.routed || end_added_q;
  assign written     = end_added_q ? ctrl_token(CtEnd) : token_i;
  assign closes      = end_added_q || appeal.closes;
  assign holding     = held_q[1];
  assign releases    = holding && appeal.checked;
  // Not while a token leaves, because space_q moves by only one in a cycle.
  assign takes_back  = holding && closing_q && !taken;
  assign must_close  = closing_q && (holding || route_open_q);

  assign end_added_o  = end_added_q;
  assign takes_back_o = takes_back;

  weft_link_buffer #(.Depth(Depth)) u_buffer (
    .clk_i,
    .rst_ni,
    .write_i     (write),
    .token_i     (written),
    .is_closer_i (closes),
    .holding_i   (holding),
    .takes_back_i(takes_back),
    .valid_o     (out_valid_o),
    .ready_i     (out_ready_i),
    .token_o     (out_token_o),
    .taken_o     (taken),
    .has_closer_o(has_closer)
  );

  always_ff @(posedge clk_i) begin
    // Once COMPAT is set no check will come, so what is held back is dropped.
    closing_q   <= !running_i || must_close || holding && compat_i;
    end_added_q <= must_close && !holding && !write;
    is_full_q   <= space_q[$left(space_q)] || space_q == '0;
    if (write != (taken || takes_back)) space_q <= space_q + (write ? space_t'(-1) : space_t'(1));
    if (appeal.hold) held_q <= {held_q[MostHeld-1:1], 1'b1};
    else if (takes_back) held_q <= held_q >> 1;
    if (write) mid_packet_q <= !closes;
    if (releases) route_open_q <= mid_packet_q;
    else if (write && !appeal.hold) route_open_q <= !closes;
    if (!rst_ni || releases) held_q <= '0;
    if (!rst_ni) begin
      space_q                     <= space_t'(Depth);
      {route_open_q, end_added_q} <= '0;
    end
  end

  // Credit.
  space_t     room_q;    // space that has not been promised
  logic [6:0] issued_q;  // promised, and not yet used
  grant_t     grant_q;
  logic       has_issued_q, heard_q;
  logic       asked_q;   // since the last grant
  logic       granted, grant_is_old;

  function automatic logic is_at_least(space_t room, int unsigned log2_tokens);
    return !room[$left(room)] && room >> log2_tokens != '0;
  endfunction

  assign granted      = granted_i != '0;
  assign grant_o      = grant_q;
  assign has_issued_o = has_issued_q;

  // A node that sleeps stops this count, so after an ASK it stays awake to finish it.
  assign timing_o = asked_q && !grant_is_old || must_close;

  weft_countdown #(.Cycles(4 * Timeout)) u_since_grant (
    .clk_i    (free_clk_i),
    .restart_i(granted || !heard_q),
    .expired_o(grant_is_old)
  );

  always_ff @(posedge clk_i) begin
    issued_q     <= issued_q + credit_step(granted_i, arrival_o.routed && has_issued_q);
    has_issued_q <= issued_q != '0;
    heard_q      <= heard_q || appeal.hello;
    asked_q      <= appeal.ask || asked_q && !granted;
    room_q       <= space_q - space_t'(issued_q);
    grant_q      <= '{
      by64: heard_q && is_at_least(room_q, 6) && issued_q < 7'd64,
      by16: heard_q && is_at_least(room_q, 4) && issued_q < 7'd32,
      by8:  heard_q && is_at_least(room_q, 3) && issued_q < 7'd8
    };
    if (!running_i || appeal.hello) issued_q <= '0;
    if (!running_i) {has_issued_q, heard_q, asked_q, grant_q} <= '0;
  end

  // The answer to PROBE.
  logic probed_q, answer_q, answer_turn_q;

  assign answer_o      = answer_q;
  assign answer_turn_o = answer_turn_q;

  always_ff @(posedge clk_i) begin
    probed_q <= running_i && (appeal.probe || probed_q && !answered_i);
    answer_q <= running_i && probed_q && !has_closer;
    if (appeal.probe) answer_turn_q <= arrival_o.turn;
  end

  weft_link_judge u_judge (
    .clk_i,
    .enable_i,
    .running_i,
    .compat_i,
    .valid_i,
    .token_i,
    .is_full_i     (is_full_q),
    .has_issued_i  (has_issued_q),
    .grant_is_old_i(grant_is_old),
    .heard_i       (heard_q),
    .credit_i,
    .arrival_o,
    .appeal_o      (appeal),
    .error_o
  );

  GrantsOneAmount: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones(granted_i) <= 1);
  AddedEndOverwritesNothing: assert property (@(posedge clk_i) disable iff (!rst_ni)
      !(end_added_q && arrival_o.routed));
endmodule
