// Every resource of a core but its channel ends, and the events of them all.
//
// Contract: that of weft_request_pkg. A command is retried only when it directly follows another
//           on the same port or clock block, and OpTake when what it chose has changed.
// Latency:  docs/resources.md has the cycles of every wake-up and event.
// Paths:    from registers, response_o takes one gate, and event_pending and wake three.
module weft_resources
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_resource_pkg::*;
  import weft_resource_trace_pkg::*;
  import weft_command_pkg::*;
  import weft_event_pkg::*;
  import weft_port_pkg::*;
#(
  parameter int unsigned Threads    = 8,
  parameter int unsigned Syncs      = 7,
  parameter int unsigned Locks      = 4,
  parameter int unsigned Timers     = 10,
  parameter int unsigned Clocks     = 6,
  parameter int unsigned Chanends   = 32,
  parameter int unsigned Ports1     = 16,  // how many ports there are of each width
  parameter int unsigned Ports4     = 6,
  parameter int unsigned Ports8     = 4,
  parameter int unsigned Ports16    = 4,
  parameter int unsigned Ports32    = 2,
  parameter ports_t      PlainPorts = '0,  // those that cannot serialise
  // Whatever has nothing to do stands still, which changes no behaviour. That saves time in a
  // simulator and power on a chip, but on an FPGA it only costs logic.
  parameter bit          GateClocks = 1'b0
) (
  input  logic clk_i,
  input  logic rst_ni,
  output logic idle_o,  // no timer, port or clock block can wake a thread, or has a word to send

  input  request_t        request_i,
  input  logic            confirm_i,
  output handler_t        handler_o,
  output response_t       response_o,
  output thread_signals_t threads_o,
  output logic            is_void_o,  // A: an OpTake finds nothing, so its thread waits on
  input  threads_t        events_on_i,
  input  threads_t        interrupts_on_i,
  input  logic [15:0]     vector_base_i,
  input  logic [15:0]     core_id_i,
  input  logic [15:0]     reference_divider_i,

  input response_t       chanend_response_i,
  input threads_t        chanend_wake_i,
  input chanends_t       chanend_ready_i,
  input chanend_notice_t chanend_notice_i,

  // verilator lint_off UNUSEDSIGNAL
  input  pins_t pins_i,  // asynchronous; unused when there are no ports
  // verilator lint_on UNUSEDSIGNAL
  output pins_t pins_o,
  output pins_t pins_oe_o,

  output resource_trace_t trace_o
);
  localparam ports_t Present = present_ports(Ports1, Ports4, Ports8, Ports16, Ports32);
  localparam int unsigned Ports = $countones(Present);
  localparam int unsigned Locals = event_slots(Ports, Timers);
  localparam int unsigned Slots = Locals + Clocks;

  command_t m, a;
  reply_t thread_reply, lock_reply, timer_reply, clock_reply, port_reply;
  logic m_goes_on, a_retry, a_takes, a_fires, a_allocates_timer, a_is_engaged, a_is_released;
  logic [3:0] a_allocated_timer;
  thread_t a_target;
  logic [31:0] a_ed, a_fired_id;
  response_t response_q;
  logic [31:0] ed_q;

  threads_t thread_wake, waiter_wake, running, released, a_heir;
  logic [Locals-1:0] ready, armed;
  logic [Slots-1:0] a_pauses, serves, awaited;

  // verilator lint_off UNUSEDSIGNAL
  // These go unused when ports, timers or clock blocks are absent.
  operand_t m_operand;
  logic [Slots-1:0] engaged, vacant;
  event_source_t a_source;
  logic m_operand_in_use, reference_runs;
  logic reference_ticks, reference_next_ticks, reference_rises, reference_is_low;
  clocks_t clocks;
  logic [MaxPinPorts-1:0] next_levels;
  // verilator lint_on UNUSEDSIGNAL

  logic has_unsent, timers_in_use, ports_in_use, clocks_counting, idle_q;
  logic [MaxPinPorts-1:0] clock_pins;
  logic [31:0] now;

  assign idle_o         = idle_q;
  assign is_void_o      = a_takes && !a_fires;
  assign response_o     = response_q | chanend_response_i | {Done, ed_q, thread_t'(0)};
  assign threads_o.wake = thread_wake | waiter_wake | chanend_wake_i;

  always_ff @(posedge clk_i) begin : respond
    automatic reply_t reply = thread_reply | lock_reply | timer_reply | clock_reply | port_reply;
    automatic logic can_wait_here = a.unit.port || a.unit.timer || a.unit.clock;
    automatic logic is_engaged = can_wait_here && a_is_engaged;
    // What traps for another reason does not pause.
    automatic outcome_bits_t outcome = '{
      traps: reply.illegal || (a.valid && a.unit == '0) || (reply.pauses && is_engaged),
      is_link_error: 1'b0,
      asks_again: a_retry || is_void_o || (reply.pauses && !is_engaged),
      sleeps: reply.pauses && !is_engaged,
      stops: a.unit.thread && a.op == OpFreet && !thread_reply.illegal
    };

    response_q <= '{outcome: outcome_e'(outcome), result: reply.result, target: a_target};
    ed_q       <= a_ed;
    idle_q     <= awaited == '0 && armed == '0 && !has_unsent;
  end

  weft_command_decoder #(
    .Threads(Threads),
    .Syncs  (Syncs),
    .Locks  (Locks),
    .Timers (Timers),
    .Clocks (Clocks),
    .Present(Present)
  ) u_decoder (
    .clk_i,
    .rst_ni,
    .request_i,
    .confirm_i,
    .m_o        (m),
    .m_operand_o(m_operand),
    .m_goes_on_o(m_goes_on),
    .a_o        (a),
    .a_retry_o  (a_retry)
  );

  weft_threads #(
    .Threads(Threads),
    .Syncs  (Syncs),
    .Sleeps (GateClocks)
  ) u_threads (
    .clk_i,
    .rst_ni,
    .m_i            (m),
    .a_i            (a),
    .m_goes_on_i    (m_goes_on),
    .a_fires_i      (a_fires),
    .a_heir_i       (a_heir),
    .a_is_released_o(a_is_released),
    .a_reply_o      (thread_reply),
    .a_target_o     (a_target),
    .in_use_o       (threads_o.in_use),
    .start_o        (threads_o.start),
    .wake_o         (thread_wake),
    .running_o      (running),
    .released_o     (released)
  );

  weft_events #(
    .Threads (Threads),
    .Timers  (Timers),
    .Chanends(Chanends),
    .Present (Present),
    .Sleeps  (GateClocks)
  ) u_events (
    .clk_i,
    .rst_ni,
    .x_takes_i          (request_i.valid && request_i.op == OpTake),
    .x_thread_i         (request_i.thread),
    .m_i                (m),
    .m_data_is_zero_i   (m_operand.is_zero),
    .a_i                (a),
    .chanend_ready_i,
    .w_chanend_i        (chanend_notice_i),
    .events_on_i,
    .interrupts_on_i,
    .a_allocates_timer_i(a_allocates_timer),
    .a_allocated_timer_i(a_allocated_timer),
    .a_is_released_i    (a_is_released),
    .w_traps_i          ((response_q.outcome & IllegalResource) != Done),
    .running_i          (running),
    .released_i         (released),
    .vector_base_i,
    .core_id_i,
    .ready_i            (ready),
    .armed_o            (armed),
    .pending_o          (threads_o.event_pending),
    .a_takes_o          (a_takes),
    .a_fires_o          (a_fires),
    .a_source_o         (a_source),
    .a_handler_o        (handler_o),
    .a_id_o             (a_fired_id),
    .a_ed_o             (a_ed)
  );

  weft_waiters #(
    .Slots (Slots),
    .Sleeps(GateClocks)
  ) u_waiters (
    .clk_i,
    .rst_ni,
    .m_i           (m),
    .a_i           (a),
    .a_is_void_i   (is_void_o),
    .a_pauses_i    (a_pauses),
    .a_is_engaged_o(a_is_engaged),
    .engaged_o     (engaged),
    .vacant_o      (vacant),
    .serves_i      (serves),
    .awaited_o     (awaited),
    .wake_o        (waiter_wake)
  );

  weft_reference_clock u_reference_clock (
    .clk_i,
    .rst_ni,
    .divider_i   (reference_divider_i),
    .ticks_o     (reference_ticks),
    .next_ticks_o(reference_next_ticks),
    .rises_o     (reference_rises),
    .is_low_o    (reference_is_low)
  );

  if (Locks > 0) begin : g_locks
    weft_locks #(
      .Threads(Threads),
      .Locks  (Locks)
    ) u_locks (
      .clk_i,
      .rst_ni,
      .m_i            (m),
      .m_goes_on_i    (m_goes_on),
      .a_i            (a),
      .a_fires_i      (a_fires),
      .a_is_released_i(a_is_released),
      .a_reply_o      (lock_reply),
      .a_heir_o       (a_heir)
    );
  end else begin : g_no_locks
    assign {lock_reply, a_heir} = '0;
  end

  if (Timers > 0) begin : gen_timers
    weft_timers #(
      .Timers(Timers),
      .Sleeps(GateClocks)
    ) u_timers (
      .clk_i,
      .rst_ni,
      .reference_rises_i(reference_rises),
      .m_i              (m),
      .m_goes_on_i      (m_goes_on),
      .a_i              (a),
      .a_reply_o        (timer_reply),
      .a_pauses_o       (a_pauses[Ports+:Timers]),
      .a_allocates_o    (a_allocates_timer),
      .a_allocated_o    (a_allocated_timer),
      .now_o            (now),
      .in_use_o         (timers_in_use),
      .ready_o          (ready[Ports+:Timers])
    );
    assign serves[Ports+:Timers] = ready[Ports+:Timers];
  end else begin : g_no_timers
    assign {timer_reply, a_allocates_timer, a_allocated_timer, now, timers_in_use} = '0;
    if (Ports == 0) begin : g_no_locals
      assign {ready, serves[0], a_pauses[0]} = '0;
    end
  end

  if (Ports > 0) begin : g_ports
    weft_ports #(
      .Present(Present),
      .Plain  (PlainPorts),
      .Clocks (Clocks),
      .Sleeps (GateClocks)
    ) u_ports (
      .clk_i,
      .rst_ni,
      .x_may_reset_i     (request_i.valid && request_i.op == OpSetc),
      .m_i               (m),
      .m_operand_i       (m_operand),
      .m_goes_on_i       (m_goes_on),
      .m_operand_in_use_o(m_operand_in_use),
      .a_i               (a),
      .a_reply_o         (port_reply),
      .a_pauses_o        (a_pauses[Ports-1:0]),
      .a_fires_i         (a_fires),
      .a_source_i        (a_source),
      .armed_i           (armed[Ports-1:0]),
      .engaged_i         (engaged[Ports-1:0]),
      .vacant_i          (vacant[Ports-1:0]),
      .offers_event_o    (ready[Ports-1:0]),
      .serves_o          (serves[Ports-1:0]),
      .has_unsent_o      (has_unsent),
      .in_use_o          (ports_in_use),
      .clocks_i          (clocks),
      .reference_runs_i  (reference_runs),
      .next_levels_o     (next_levels),
      .pins_i,
      .pins_o,
      .pins_oe_o
    );
  end else begin : g_no_ports
    assign {m_operand_in_use, port_reply, has_unsent, ports_in_use, next_levels} = '0;
    assign {pins_o, pins_oe_o} = '0;
  end

  if (Clocks > 0) begin : g_clocks
    weft_clocks #(
      .Clocks(Clocks),
      .Sleeps(GateClocks)
    ) u_clocks (
      .clk_i,
      .rst_ni,
      .m_i                   (m),
      .m_operand_i           (m_operand),
      .m_goes_on_i           (m_goes_on),
      .m_operand_in_use_i    (m_operand_in_use),
      .a_reply_o             (clock_reply),
      .a_pauses_o            (a_pauses[Locals+:Clocks]),
      .awaited_i             (awaited[Locals+:Clocks]),
      .serves_o              (serves[Locals+:Clocks]),
      .reference_ticks_i     (reference_ticks),
      .reference_next_ticks_i(reference_next_ticks),
      .reference_is_low_i    (reference_is_low),
      .next_levels_i         (next_levels),
      .clocks_o              (clocks),
      .reference_runs_o      (reference_runs),
      .counting_o            (clocks_counting),
      .clock_pins_o          (clock_pins)
    );
  end else begin : g_no_clocks
    assign {clock_reply, reference_runs, clocks_counting, clocks, clock_pins} = '0;
  end

  resource_trace_t trace_q;
  logic [MaxClocks-1:0] rises_q, falls_q;

  always_comb begin
    trace_o      = trace_q;
    trace_o.idle = idle_q;
  end

  always_ff @(posedge clk_i) begin
    for (int unsigned i = 0; i < MaxClocks; i++)
      {rises_q[i], falls_q[i]} <= {clocks[i].next_rises, clocks[i].next_falls};
    trace_q <= '{
      idle: 1'b0,
      counting: timers_in_use || ports_in_use || clocks_counting || reference_divider_i != '0,
      reference_ticked: reference_ticks,
      clock_pins: clock_pins,
      clock_rose: rises_q,
      clock_fell: falls_q,
      fired: a_fired_id,
      now: now
    };
  end
endmodule
