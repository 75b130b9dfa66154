// An instruction always reads the last value written: the real register file, bypasses and
// interlock, with and without late results, for any one register of thread 5. The design treats
// all threads alike, and to leave the thread open too takes the solver minutes.
//
// The stages around them are replaced by what their contract allows. Any instruction of any thread
// may be in D in every cycle, and a result is any value at all until it is finished.
//
// Induction depth: 10
// Simplify first: opt -fast; opt_mem
module operands_proof
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  // Every bit of a word takes the same way, so one stands for all, and opt_mem drops the rest.
  localparam type word_t = logic,
  localparam type instruction_t = struct packed {
    logic                    valid;
    thread_t                 thread;
    operand_t [Operands-1:0] sources;
    operand_t                first, second;
    latency_t                latency;
    logic                    second_is_late, second_is_float;
    word_t                   first_value, second_value;
    logic                    is_void;  // It writes nothing, and ends.
    logic                    ends;     // What its thread has behind it is void.
    logic                    diverts;  // It ends, and W writes `target_i` and not its second.
  }
) (
  input logic         clk_i,
  input register_t    watched_number_i,
  input instruction_t d_i,
  input logic [1:0]   paced_i,
  input logic         holds_back_i,
  input thread_t      target_thread_i,
  input register_t    target_number_i,
  input word_t [7:0]  noise_i
);
  localparam int D = 0, R = 1, X = 2, M = 3, A = 4, W = 5, AfterW = 6;
  localparam thread_t Thread = 3'd5;

  logic      rst_ni = 1'b0;
  register_t number;

  always_ff @(posedge clk_i) begin
    rst_ni <= 1'b1;
    if (!rst_ni) number <= watched_number_i;
  end

  // A special register is written either as a first result or as a second.
  function automatic logic is_only_first(register_t which);
    return which >= RegSpcPair && !which[2];
  endfunction

  function automatic logic is_only_second(register_t which);
    return which >= RegSpcPair && which[2];
  endfunction

  always_comb begin
    assume (!is_only_second(d_i.first.number) && !is_only_first(d_i.second.number));
    assume (!is_only_first(target_number_i));
    assume (!d_i.first.valid || d_i.latency <= latency_t'(LatencyLoad));
    assume (!d_i.second_is_float || (d_i.second_is_late && !d_i.diverts));
  end

  for (genvar fpu = 0; fpu < 2; fpu++) begin : g_core
    instruction_t [AfterW:D] at;
    instruction_t [AfterW:R] at_q;
    in_flight_t              ahead[R:W];
    operand_t                sources[Operands];
    logic [31:0]             values[Operands], constants[Operands];
    logic [W:D]              counts;  // The instruction there is valid, and not void.
    logic                    hazard, stall;
    result_t                 first, second;

    // ---- The pipeline ----

    always_comb begin
      at                    = {at_q, d_i};
      at[D].second_is_float = d_i.second_is_float && fpu == 1;
      at[R].valid           = at_q[R].valid && !stall;
      at[R].is_void         = at_q[R].is_void || hazard;
      for (int stage = R; stage <= W; stage++) begin
        if (at[stage].valid && at[stage].thread == d_i.thread)
          at[D].is_void |= at[stage].is_void || at[stage].ends || at[stage].diverts;
      end
      // Nothing of its own thread follows a stalled instruction before that issues again.
      if (at_q[R].valid && stall && at_q[R].thread == d_i.thread) at[D].is_void = 1'b1;
      for (int stage = D; stage <= W; stage++)
        counts[stage] = at[stage].valid && !at[stage].is_void;
    end

    always_ff @(posedge clk_i) at_q <= rst_ni ? at[W:D] : '0;

    for (genvar stage = R; stage <= W; stage++) begin : g_ahead
      always_comb begin
        ahead[stage]                        = '0;
        ahead[stage].valid                  = at_q[stage].valid;
        ahead[stage].ticket.thread          = at_q[stage].thread;
        ahead[stage].ticket.first           = at_q[stage].first;
        ahead[stage].ticket.second          = at_q[stage].second;
        ahead[stage].ticket.latency         = at_q[stage].latency;
        ahead[stage].ticket.second_is_late  = at_q[stage].second_is_late;
        ahead[stage].ticket.second_is_float = at_q[stage].second_is_float;
      end
    end

    // The first result as each stage shows it.
    word_t [W:X] firsts;

    for (genvar stage = X; stage <= W; stage++) begin : g_first
      assign firsts[stage] = counts[stage] && int'(at[stage].latency) <= stage - X
                             ? at[stage].first_value : noise_i[stage];
    end

    // The core sends a diverted write back while its target has an instruction under way.
    logic target_is_busy;

    always_comb begin
      target_is_busy = 1'b0;
      for (int stage = D; stage < W; stage++)
        target_is_busy |= counts[stage] && at[stage].thread == target_thread_i;
    end

    assign first = '{
      valid: counts[A] && at[A].first.valid,
      thread: at[A].thread,
      number: at[A].first.number,
      value: 32'(firsts[A])
    };
    assign second = '{
      valid: counts[W] && (at[W].diverts ? !target_is_busy : at[W].second.valid),
      thread: at[W].diverts ? target_thread_i : at[W].thread,
      number: at[W].diverts ? target_number_i : at[W].second.number,
      value: 32'(at[W].second_is_float ? noise_i[0] : at[W].second_value)
    };

    // Only an instruction with no first result writes for another thread.
    always_comb assume (!(counts[W] && at[W].first.valid) || second.thread == at[W].thread);

    for (genvar i = 0; i < Operands; i++) begin : g_port
      assign sources[i]   = d_i.sources[i];
      assign constants[i] = 32'(noise_i[1]);
    end

    weft_operands #(
      .Fpu(fpu == 1)
    ) dut (
      .clk_i,
      .thread_i          (d_i.thread),
      .paced_i           (paced_i[0]),
      .paced_next_i      (paced_i[1]),
      .sources_i         (sources),
      .ahead_i           (ahead),
      .x_holds_back_i    (holds_back_i),
      .constants_i       (constants),
      .hazard_o          (hazard),
      .stall_o           (stall),
      .reissues_o        (),
      .r_values_o        (),
      .values_o          (values),
      .x_first_i         (32'(firsts[X])),
      .m_first_i         (32'(firsts[M])),
      .a_first_i         (32'(firsts[A])),
      .a_second_i        (32'(at[A].second_is_late ? noise_i[6] : at[A].second_value)),
      .w_first_i         (32'(firsts[W])),
      .first_i           (first),
      .w_first_register_i({counts[W] && at[W].first.valid, at[W].first.number}),
      .second_i          (second),
      .is_late_i         (at[W].second_is_float),
      .late_value_i      (32'(at[AfterW].second_is_float ? at[AfterW].second_value : noise_i[7]))
    );

    // ---- The register as a program sees it: each instruction writes at once, in R ----

    operand_t      watched;
    logic [W:R]    writes_first, writes_second;
    logic          is_diverted_here, was_written_q, is_known_q, x_is_known_q;
    word_t         value_q, x_expected_q;

    assign watched          = '{valid: 1'b1, number: number};
    assign is_diverted_here = at[W].diverts && second.valid && second.thread == Thread
                              && second.number == number;

    for (genvar stage = R; stage <= W; stage++) begin : g_writes
      logic is_own;
      assign is_own               = counts[stage] && at[stage].thread == Thread;
      assign writes_first[stage]  = is_own && at[stage].first == watched;
      assign writes_second[stage] = is_own && at[stage].second == watched && !at[stage].diverts;
    end

    always_ff @(posedge clk_i) begin
      if (writes_first[R]) {is_known_q, value_q} <= {1'b1, at[R].first_value};
      if (writes_second[R]) {is_known_q, value_q} <= {1'b1, at[R].second_value};
      if (is_diverted_here) {is_known_q, value_q} <= {1'b1, at[W].second_value};
      if (!rst_ni) is_known_q <= 1'b0;
      was_written_q                <= writes_second[W] || is_diverted_here;
      {x_is_known_q, x_expected_q} <= {is_known_q, value_q};
    end

    // ---- What is proved ----

    logic is_settled, is_alone;

    assign is_settled = writes_first[W:X] == '0 && writes_second[W:X] == '0
                        && !(was_written_q && fpu == 1);

    always_comb begin
      is_alone = 1'b1;
      for (int stage = X; stage <= AfterW; stage++)
        if (at[stage].valid && at[stage].thread == at[R].thread) is_alone = 1'b0;
    end

    for (genvar i = 0; i < Operands; i++) begin : g_check
      logic  reads, second_is_live;
      word_t filed;

      assign reads = x_is_known_q && counts[X] && at[X].thread == Thread
                     && at[X].sources[i] == watched;
      assign second_is_live = number >= RegSpcPair
                              ? is_only_second(number)
                              : dut.u_registers.second_is_live[Thread][number[3:0]];
      assign filed = second_is_live ? dut.u_registers.g_read[i].seconds[{Thread, number}][0]
                                    : dut.u_registers.g_read[i].firsts[{Thread, number}][0];

      always_comb begin
        if (rst_ni) begin
          ReadsTheLastValueWritten : assert (!reads || values[i][0] == x_expected_q);
          FileHoldsItOnceSettled : assert (!(is_known_q && is_settled) || filed == value_q);
        end
      end
    end

    // An interlock that always said no would pass the rest.
    NoHazardWithoutAnOlderInstruction : assert property (@(posedge clk_i) disable iff (!rst_ni)
        (at_q[R].valid && is_alone) -> !(hazard || stall));
    ReadsBackToBack : cover property (@(posedge clk_i) disable iff (!rst_ni)
        g_check[0].reads && writes_first[M]);
    ReadsASecondResult : cover property (@(posedge clk_i) disable iff (!rst_ni)
        g_check[3].reads && writes_second[W]);
  end
endmodule
