// Every resource of a core but its channel ends, and the events of them all.
//
// Contract: that of weft_request_pkg. A command is retried only when it directly follows another
//           on the same port or clock block, and OpTake when what it chose has changed.
// Latency:  at most 6 cycles from a pin to event_pending, for a port on the reference clock.
// Paths:    a port's result takes about 5 gates from registers to response_o; all else takes one.
module weft_resources
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_resource_pkg::*;
  import weft_resource_trace_pkg::*;
  import weft_command_pkg::*;
  import weft_io_pkg::*;
#(
  parameter int unsigned Threads  = 8,
  parameter int unsigned Syncs    = 7,
  parameter int unsigned Locks    = 4,
  parameter int unsigned Timers   = 10,
  parameter int unsigned Clocks   = 6,
  parameter int unsigned Chanends = 32,
  parameter int unsigned Ports1   = 16,  // how many ports there are of each width
  parameter int unsigned Ports4   = 6,
  parameter int unsigned Ports8   = 4,
  parameter int unsigned Ports16  = 4,
  parameter int unsigned Ports32  = 2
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
  logic a_retry, takes, fires, pauses, crowded, sending;
  reply_t thread_reply, lock_reply, timer_reply, clock_reply;
  logic port_illegal, port_pauses;
  response_t response_q;
  thread_t target;
  threads_t thread_wake, lock_wake, waiter_wake, thread_may_fire, lock_released;
  logic [Locals-1:0] ready, armed;
  logic [Slots-1:0] serves, awaited;
  logic [31:0] ed, ed_q, port_result, fired_id, now;

  // verilator lint_off UNUSEDSIGNAL
  // These go unused when ports or clock blocks are absent.
  target_t m_operand;
  logic [5:0] m_bit_count;
  logic m_goes_on, m_crowded, m_operand_on, reference_runs, fired_q;
  slot_t fired_slot, fired_slot_q;
  clocks_t clocks;
  logic [15:0] port_levels;
  // verilator lint_on UNUSEDSIGNAL
  logic [ClockNumbers-1:0] clock_high;
  logic timers_in_use, ports_in_use, clocks_counting;

  assign takes          = a.valid && a.op == OpTake;
  assign is_void_o      = takes && !fires;
  assign pauses         = port_pauses || timer_reply.pauses || clock_reply.pauses;
  assign response_o     = response_q | chanend_response_i | {Done, port_result | ed_q, 3'b0};
  assign threads_o.wake = thread_wake | lock_wake | waiter_wake | chanend_wake_i;

  always_ff @(posedge clk_i) begin
    response_q <= '{outcome: a_retry ? Retry : Done, default: '0};
    if (a.valid) begin : answer
      automatic reply_t reply = thread_reply | lock_reply | timer_reply | clock_reply;

      response_q.result <= reply.result;
      response_q.target <= target;
      if (takes) response_q.outcome <= fires ? Done : Retry;
      else if (a.target.kind == KindMissing || reply.illegal || port_illegal ||
               (pauses && crowded))
        response_q.outcome <= IllegalResource;
      else if (pauses || reply.pauses) response_q.outcome <= Pause;
      else if (a.op == OpFreet) response_q.outcome <= Stop;
    end
    {fired_q, fired_slot_q, ed_q} <= {fires, fired_slot, ed};
    idle_o <= awaited == '0 && armed == '0 && !sending;
  end

  weft_command_decoder #(
    .Threads(Threads),
    .Syncs  (Syncs),
    .Locks  (Locks),
    .Timers (Timers),
    .Clocks (Clocks),
    .Present(Present)
  ) decoder (
    .clk_i,
    .rst_ni,
    .request_i,
    .confirm_i,
    .a_fired_slot_i(fired_slot),
    .m_o          (m),
    .m_operand_o  (m_operand),
    .m_bit_count_o(m_bit_count),
    .m_goes_on_o  (m_goes_on),
    .a_o          (a),
    .a_retry_o    (a_retry)
  );

  weft_threads #(
    .Threads(Threads),
    .Syncs  (Syncs)
  ) threads (
    .clk_i,
    .rst_ni,
    .m_i        (m),
    .a_i        (a),
    .fires_i    (fires),
    .reply_o    (thread_reply),
    .target_o   (target),
    .wake_o     (thread_wake),
    .in_use_o   (threads_o.in_use),
    .start_o    (threads_o.start),
    .may_fire_o (thread_may_fire)
  );

  weft_events #(
    .Threads (Threads),
    .Timers  (Timers),
    .Chanends(Chanends),
    .Present (Present)
  ) events (
    .clk_i,
    .rst_ni,
    .x_takes_i   (request_i.valid && request_i.op == OpTake),
    .x_thread_i  (request_i.thread),
    .m_takes_i   (m.valid && m.op == OpTake),
    .a_i         (a),
    .w_stands_i  ((response_q.outcome & IllegalResource) == Done),
    .a_timer_id_i(timer_reply.result[11:0]),
    .w_chanend_i (chanend_notice_i),
    .events_on_i,
    .interrupts_on_i,
    .may_fire_i  (thread_may_fire & ~lock_released),
    .vector_base_i,
    .core_id_i,
    .ready_i     (ready),
    .chanend_ready_i,
    .armed_o     (armed),
    .pending_o   (threads_o.event_pending),
    .handler_o,
    .fires_o     (fires),
    .fired_slot_o(fired_slot),
    .fired_id_o  (fired_id),
    .ed_o        (ed)
  );

  weft_waiters #(
    .Threads(Threads),
    .Slots  (Slots)
  ) waiters (
    .clk_i,
    .rst_ni,
    .m_i        (m),
    .a_i        (a),
    .is_void_i  (is_void_o),
    .pauses_i   (pauses),
    .m_crowded_o(m_crowded),
    .a_crowded_o(crowded),
    .serves_i  (serves),
    .awaited_o (awaited),
    .wake_o    (waiter_wake)
  );

  if (Locks > 0) begin : gen_locks
    weft_locks #(
      .Threads(Threads),
      .Locks  (Locks)
    ) locks (
      .clk_i,
      .rst_ni,
      .a_i       (a),
      .fires_i   (fires),
      .reply_o   (lock_reply),
      .wake_o    (lock_wake),
      .released_o(lock_released)
    );
  end else begin : gen_no_locks
    assign {lock_reply, lock_wake, lock_released} = '0;
  end

  if (Timers > 0) begin : gen_timers
    weft_timers #(.Timers(Timers)) timers (
      .clk_i,
      .rst_ni,
      .m_i    (m),
      .a_i    (a),
      .reply_o(timer_reply),
      .now_o  (now),
      .in_use_o(timers_in_use),
      .ready_o(ready[Ports+:Timers])
    );
    assign serves[Ports+:Timers] = ready[Ports+:Timers];
  end else begin : gen_no_timers
    assign {timer_reply, now, timers_in_use} = '0;
    if (Ports == 0) begin : gen_no_locals
      assign {ready, serves[0]} = '0;
    end
  end

  if (Ports > 0) begin : gen_ports
    weft_ports #(
      .Present(Present),
      .Clocks (Clocks)
    ) ports (
      .clk_i,
      .rst_ni,
      .m_i             (m),
      .m_operand_i     (m_operand),
      .m_bit_count_i   (m_bit_count),
      .m_goes_on_i     (m_goes_on),
      .m_operand_on_o  (m_operand_on),
      .m_crowded_i     (m_crowded),
      .a_i             (a),
      .w_fired_i       (fired_q),
      .w_fired_slot_i  (fired_slot_q),
      .illegal_o       (port_illegal),
      .pauses_o        (port_pauses),
      .w_result_o      (port_result),
      .armed_i         (armed[Ports-1:0]),
      .awaited_i       (awaited[Ports-1:0]),
      .ready_o         (ready[Ports-1:0]),
      .serves_o        (serves[Ports-1:0]),
      .sending_o       (sending),
      .in_use_o        (ports_in_use),
      .clocks_i        (clocks),
      .reference_runs_i(reference_runs),
      .levels_o        (port_levels),
      .pins_i,
      .pins_o,
      .pins_oe_o,
      .trace_o         (trace_o.ports),
      .trace_levels_o  (trace_o.levels),
      .trace_groups_o  (trace_o.groups)
    );
  end else begin : gen_no_ports
    assign {m_operand_on, port_illegal, port_pauses, port_result, sending} = '0;
    assign {ports_in_use, port_levels, pins_o, pins_oe_o} = '0;
    assign {trace_o.ports, trace_o.levels, trace_o.groups} = '0;
  end

  if (Clocks > 0) begin : gen_clocks
    logic [Clocks-1:0] high;

    weft_clocks #(.Clocks(Clocks)) blocks (
      .clk_i,
      .rst_ni,
      .m_i             (m),
      .m_operand_i     (m_operand),
      .a_i             (a),
      .m_goes_on_i     (m_goes_on),
      .m_operand_on_i  (m_operand_on),
      .awaited_i       (awaited[Locals+:Clocks]),
      .port_levels_i   (port_levels),
      .reply_o         (clock_reply),
      .high_o          (high),
      .reference_runs_o(reference_runs),
      .counting_o      (clocks_counting),
      .clocks_o        (clocks)
    );
    assign serves[Locals+:Clocks] = ~high;
    assign clock_high             = ClockNumbers'(high);
  end else begin : gen_no_clocks
    assign {clock_reply, reference_runs, clocks_counting, clocks, clock_high} = '0;
  end

  logic [ClockNumbers-1:0] traced_high_q, traced_rose_q, traced_fell_q;
  logic [31:0] traced_fired_q, traced_now_q;

  always_ff @(posedge clk_i) begin
    {traced_high_q, traced_fired_q, traced_now_q} <= {clock_high, fired_id, now};
    for (int unsigned i = 0; i < ClockNumbers; i++)
      {traced_rose_q[i], traced_fell_q[i]} <= {clocks[i].rose, clocks[i].fell};
  end

  assign {trace_o.clock_high, trace_o.clock_rose, trace_o.clock_fell} =
      {traced_high_q, traced_rose_q, traced_fell_q};
  assign {trace_o.padding, trace_o.fired, trace_o.now} = {22'b0, traced_fired_q, traced_now_q};
  assign trace_o.idle     = idle_o;
  assign trace_o.counting = timers_in_use || ports_in_use || clocks_counting;
endmodule
