// Finds out whether the far end's buffer still holds a closed packet, by PROBE and DRAINED.
// docs/links.md has the rules, under "Links side by side".
module weft_link_prober (
  input  logic clk_i,
  input  logic running_i,
  input  logic matters_i,       // the link runs side by side with another
  input  logic holds_closer_i,  // that has yet to be sent
  output logic backlog_o,

  output logic probe_o,         // PROBE is called for,
  output logic turn_o,          // in this form
  input  logic probed_i,        // pulse: it has started
  output logic is_asking_o,     // and has had no answer
  input  logic overdue_i,
  input  logic drained_i,       // pulse: DRAINED has come,
  input  logic drained_turn_i   // in this form
);
  logic unconfirmed_q;  // a closer has come since the last PROBE
  logic probe_q, is_asking_q, turn_q, answers;

  assign backlog_o   = holds_closer_i || unconfirmed_q || is_asking_q;
  assign probe_o     = probe_q;
  assign turn_o      = turn_q;
  assign is_asking_o = is_asking_q;

  // The turn has moved on since the latest PROBE.
  assign answers = drained_i && drained_turn_i != turn_q;

  // A question that is overdue is taken back, and so asked again.
  always_ff @(posedge clk_i) begin
    unconfirmed_q <= holds_closer_i || is_asking_q && overdue_i || unconfirmed_q && !probed_i;
    probe_q       <= unconfirmed_q && !is_asking_q && !holds_closer_i;
    is_asking_q   <= probed_i || is_asking_q && !answers && !overdue_i;
    turn_q        <= running_i && turn_q != probed_i;
    if (!running_i || !matters_i) {unconfirmed_q, probe_q, is_asking_q} <= '0;
  end
endmodule
