// Gives an instruction the last value written to each register that it reads, or says that it
// cannot: the register file, the bypasses around it and the interlock. tb/formal proves that.
//
// Contract: a first result is on the input of each stage from the one in which its latency has
//           passed. A second is there from A, or from W or later if its ticket says so.
// Latency:  sources in D, the verdict and the values in R, and the values again in X.
module weft_operands
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter bit Burst = 1'b1,
  parameter bit Fpu   = 1'b0
) (
  input  logic        clk_i,

  input  thread_t     thread_i,               // D
  input  logic        paced_i,
  input  logic        paced_next_i,           // The next slot is a paced thread's too.
  input  operand_t    sources_i[Operands],
  input  in_flight_t  ahead_i[1:5],           // by distance from D: R, X, M, A and W
  input  logic        x_holds_back_i,         // Its thread's next must wait, whatever that reads.

  input  logic [31:0] constants_i[Operands],  // R: for those that are no registers
  output logic        hazard_o,               // Some operand is not to be had yet.
  output logic        stall_o,                // A paced thread's instruction must issue again,
  output logic        reissues_o,             // and does, in this cycle.

  output logic [31:0] r_values_o[Operands],
  output logic [31:0] values_o[Operands],     // X

  input  logic [31:0] x_first_i,              // Results on their way.
  input  logic [31:0] m_first_i,
  input  logic [31:0] a_first_i,
  input  logic [31:0] a_second_i,
  input  logic [31:0] w_first_i,

  input  result_t     first_i,                // These are weft_register_file's.
  input  operand_t    w_first_register_i,
  input  result_t     second_i,
  input  logic        is_late_i,
  input  logic [31:0] late_value_i
);
  logic [31:0]         filed_firsts[Operands], filed_seconds[Operands], forwarded, offered_second;
  logic [Operands-1:0] second_is_live, is_forwarded;
  bypass_t             bypasses[Operands];

  weft_register_file #(
    .LateSeconds(Fpu)
  ) u_registers (
    .clk_i,
    .thread_i,
    .sources_i,
    .firsts_o        (filed_firsts),
    .seconds_o       (filed_seconds),
    .second_is_live_o(second_is_live),
    .is_forwarded_o  (is_forwarded),
    .forwarded_o     (forwarded),
    .first_i,
    .w_first_i       (w_first_register_i),
    .second_i,
    .is_late_i,
    .late_value_i
  );

  // A timed thread has written its results before it next reads.
  if (Burst) begin : g_scoreboard
    offer_t      offer;
    logic [31:0] written_second_q;

    weft_scoreboard u_scoreboard (
      .*,
      .bypasses_o(bypasses),
      .offer_o   (offer)
    );

    always_ff @(posedge clk_i) written_second_q <= second_i.value;

    assign offered_second = only_if(offer.from_a, a_second_i)
                            | only_if(offer.from_w, second_i.value)
                            | only_if(offer.just_written, written_second_q);
  end else begin : g_no_scoreboard
    logic unused;
    assign unused = ^{paced_i, paced_next_i, ahead_i[1], ahead_i[2], ahead_i[3], ahead_i[4],
                      ahead_i[5], x_holds_back_i, a_second_i};
    assign bypasses = '{Operands{bypass_t'('0)}};
    assign {offered_second, hazard_o, stall_o, reissues_o} = '0;
  end

  for (genvar i = 0; i < Operands; i++) begin : g_operand
    weft_operand #(
      .HasBypasses(Burst)
    ) u_operand (
      .clk_i,
      .is_read_i       (sources_i[i].valid),
      .bypass_i        (bypasses[i]),
      .x_first_i,
      .m_first_i,
      .a_first_i,
      .w_first_i,
      .offered_second_i(offered_second),
      .filed_first_i   (filed_firsts[i]),
      .filed_second_i  (filed_seconds[i]),
      .second_is_live_i(second_is_live[i]),
      .is_forwarded_i  (is_forwarded[i]),
      .forwarded_i     (forwarded),
      .constant_i      (constants_i[i]),
      .value_o         (r_values_o[i])
    );

    logic [31:0] value_q;

    always_ff @(posedge clk_i) value_q <= r_values_o[i];
    assign values_o[i] = value_q;
  end
endmodule
