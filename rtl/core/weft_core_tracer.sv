// Builds the core's trace. Nothing else reads what is here.
module weft_core_tracer
  import weft_request_pkg::*;
  import weft_core_pkg::*;
  import weft_core_trace_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_ni,
  input  in_decode_t   d_i,
  input  threads_t     runnable_i,
  input  threads_t     burst_i,
  input  bus_access_t  access_i,  // M
  input  ram_request_t served_i,  // X
  input  finishing_t   w_i,
  input  verdict_t     verdict_i,
  input  result_t      second_i,
  input  logic [31:0]  float_i,
  output core_trace_t  trace_o
);
  store_t [1:0]       stores_q;
  ram_request_t [2:0] served_q;
  logic [5:0]         offered_q;  // by stage: a burst thread could run when the slot issued
  slot_e              causes_q[weft_arch_pkg::MaxThreads];
  slot_e              producers_q[weft_arch_pkg::MaxThreads];  // the last cause with a latency
  thread_t            thread;

  assign thread = w_i.ticket.thread;

  // A lost slot is put down to the last thing that its thread did.
  function automatic slot_e cause_after(finishing_t w, slot_e earlier);
    if (w.divides) return SlotDivide;
    if (w.again && !w.sleeps) return earlier;
    if (!(w.system inside {SysNone, SysEcall}) || w.sleeps || w.traps) return SlotResource;
    if (w.ends) return SlotBranch;
    if (w.ticket.latency != '0) return w.is_load ? SlotLoad : SlotMultiply;
    return SlotFetch;
  endfunction

  always_ff @(posedge clk_i) begin
    stores_q  <= {stores_q[0], access_i.write ? access_i.lanes : 4'b0, access_i.address,
                  access_i.data};
    served_q  <= rst_ni ? {served_q[1:0], served_i} : '0;
    offered_q <= {offered_q[4:0], (runnable_i & burst_i) != '0};
    if (!rst_ni) begin
      causes_q    <= '{default: SlotIdle};
      producers_q <= '{default: SlotResource};  // another thread's event can force a replay
    end else if (w_i.valid) begin
      causes_q[thread] <= cause_after(w_i, producers_q[thread]);
      if (!w_i.again && !w_i.asked && w_i.ticket.latency != '0)
        producers_q[thread] <= w_i.is_load ? SlotLoad : SlotMultiply;
    end
  end

  function automatic register_write_t shown(result_t result);
    return {result.valid && !result.number[4], result.thread, result.number[3:0], result.value};
  endfunction

  always_comb begin
    retire_kind_e    kind;
    register_write_t first, second;
    logic            is_late;

    // A resource's answer or a late value is the only result, so it is shown as the first.
    is_late = verdict_i.done && w_i.second_kind == SecondFloat;
    first   = shown({verdict_i.done && w_i.ticket.first.valid, thread, w_i.ticket.first.number,
                     w_i.first});
    second  = shown(second_i);
    if (is_late || (w_i.asked && verdict_i.done)) begin
      first        = second;
      second.valid = 1'b0;
    end

    if (verdict_i.traps) kind = verdict_i.halts ? RetireHalted : RetireTrap;
    else if (verdict_i.taken) kind = w_i.is_interrupt ? RetireInterrupt : RetireEvent;
    else if (verdict_i.done && !w_i.ticket.is_entry) kind = RetireDone;
    else if (verdict_i.sleeps && (w_i.asked || w_i.waits_for_event)) kind = RetirePaused;
    else kind = RetireNone;

    trace_o.issue  = {d_i.valid, d_i.thread, d_i.pc[14:0]};
    trace_o.retire = '{
      kind: kind,
      thread: thread,
      pc: w_i.ticket.is_entry ? w_i.second : address_of(w_i.ticket.pc),
      first: first,
      is_late: is_late,
      second: second,
      store: verdict_i.done ? stores_q[1] : '0,
      sr: word_of_status(verdict_i.sr),
      trap_type: verdict_i.trap,
      ed: second_i.value
    };
    trace_o.late_value = float_i;
    trace_o.server     = served_q[2];
    trace_o.runnable   = runnable_i;

    if (kind == RetireDone) trace_o.slot = SlotUsed;
    else if (w_i.valid && w_i.ticket.is_entry) trace_o.slot = SlotResource;
    else if (w_i.valid) trace_o.slot = cause_after(w_i, producers_q[thread]);
    else if (offered_q[5] || causes_q[thread] == SlotDivide) trace_o.slot = causes_q[thread];
    else trace_o.slot = SlotIdle;
  end
endmodule
