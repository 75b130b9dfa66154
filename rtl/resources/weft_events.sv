// The events and interrupts of every port, timer and channel end: who has one, and which fires.
//
// State changes at the end of W, when it is known whether the instruction trapped.
//
// Latency: 1 cycle from a thread's EEBLE or IEBLE to armed_o, and from a port's offer to pending_o.
//          For timers and channel ends it is 1 or 2: their events and their interrupts are
//          gathered by the same logic, in turns.
// Paths:   pending_o takes two gates from registers.
module weft_events
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_resource_pkg::*;
  import weft_command_pkg::*;
  import weft_event_pkg::*;
#(
  parameter  int unsigned Threads  = 8,
  parameter  int unsigned Timers   = 10,
  parameter  int unsigned Chanends = 32,
  parameter  ports_t      Present  = '1,
  parameter  bit          Sleeps   = 1'b0,  // What has nothing to do stands still.
  localparam int unsigned Ports    = $countones(Present),
  localparam int unsigned Locals   = event_slots(Ports, Timers),  // ports, then timers
  localparam type         locals_t = logic [Locals-1:0]
) (
  input logic clk_i,
  input logic rst_ni,

  input logic    x_takes_i,
  input thread_t x_thread_i,
  // verilator lint_off UNUSEDSIGNAL
  input command_t m_i,  // Each unit reads only some fields of a command.
  input command_t a_i,
  input chanends_t chanend_ready_i,  // This and the next have room for every channel end.
  input chanend_notice_t w_chanend_i,
  input threads_t events_on_i,  // This and the next have room for every thread.
  input threads_t interrupts_on_i,
  // verilator lint_on UNUSEDSIGNAL
  input logic       m_data_is_zero_i,
  input logic       a_allocates_timer_i,
  input logic [3:0] a_allocated_timer_i,
  input logic       a_is_released_i,  // the command's thread
  input logic       w_traps_i,

  input threads_t    running_i,
  input threads_t    released_i,  // by a lock or barrier, so that it must finish its instruction
  input logic [15:0] vector_base_i,
  input logic [15:0] core_id_i,

  input  locals_t  ready_i,  // A port's is high only while it is armed.
  output locals_t  armed_o,
  output threads_t pending_o,

  output logic          a_takes_o,  // the command is an OpTake
  output logic          a_fires_o,  // and finds something:
  output event_source_t a_source_o,
  output handler_t      a_handler_o,
  output logic [31:0]   a_id_o,
  output logic [31:0]   a_ed_o
);
  // Channel ends start at a round number, so that little is needed to add theirs to it.
  localparam int unsigned Round = Chanends > 16 ? 16 : 2 ** $clog2(Chanends);
  localparam int unsigned FirstChanend = (Locals + Round - 1) / Round * Round;
  localparam int unsigned Sources = FirstChanend + Chanends;
  localparam int unsigned LocalBits = Locals > 1 ? $clog2(Locals) : 1;
  localparam int unsigned EndBits = Chanends > 1 ? $clog2(Chanends) : 1;
  localparam locals_t AllPorts = ~('1 << Ports);

  typedef logic [Chanends-1:0] ends_t;

  // What the instruction in W changes.

  event_update_t update_q;
  logic is_local_q, m_takes, a_takes_q, a_clears, a_data_is_zero_q, changes_local, changes_end;
  // The source that it names, or the timer that it allocates. Only the channel ends know which of
  // them it allocates.
  event_source_t source_q;

  function automatic event_source_t source_of_end(logic [EndBits-1:0] number);
    return event_source_t'(32'(number) % Round) |
        event_source_t'(32'(number) < Round ? FirstChanend : FirstChanend + Round);
  endfunction

  assign m_takes       = m_i.valid && m_i.op == OpTake;
  assign a_clears      = a_i.valid && a_i.op == OpClre;
  assign changes_local = is_local_q && !w_traps_i;
  assign changes_end   = w_chanend_i.allocated || w_chanend_i.freed || w_chanend_i.owned;

  always_ff @(posedge clk_i) begin
    if (a_i.valid) begin : decode
      automatic logic resets = a_i.op inside {OpGetr, OpFreer} || a_i.setting.in_use;

      update_q <= '{
        sets_vector: resets || a_i.op == OpSetv,
        sets_environment: resets || a_i.op == OpSetev,
        has_environment: !resets,
        sets_mode: resets || a_i.setting.event_mode,
        sets_enable: resets || a_i.op inside {OpEet, OpEef},
        enable: !resets && a_data_is_zero_q == (a_i.op == OpEef),
        thread: a_i.thread,
        caller: a_i.caller,
        data: resets ? '0 : a_i.data[15:0]
      };
      if (a_allocates_timer_i) source_q <= event_source_t'(Ports + 32'(a_allocated_timer_i));
      else if (a_i.unit.elsewhere) source_q <= source_of_end(EndBits'(a_i.target.number));
      else source_q <= event_source_t'(LocalBits'(a_i.target.slot));
    end
    is_local_q <= a_allocates_timer_i || (a_i.unit.port && a_i.op != OpPeek) ||
        (a_i.unit.timer && a_i.op != OpGetr);
    a_takes_q        <= m_takes;
    a_data_is_zero_q <= m_data_is_zero_i;
  end

  locals_t local_enabled, local_interrupts, local_enabled_in_x;
  locals_t [Threads-1:0] local_owned_by;
  locals_t [$bits(thread_t)-1:0] local_owner_bits;
  ends_t end_enabled, end_interrupts, end_enabled_in_x;
  ends_t [Threads-1:0] end_owned_by;
  ends_t [$bits(thread_t)-1:0] unused_end_owner_bits;

  weft_event_sources #(
    .Threads(Threads),
    .Count  (Locals)
  ) u_locals (
    .clk_i,
    .rst_ni,
    .a_clears_i      (a_clears),
    .w_update_i      (update_q),
    .w_changes_i     (changes_local),
    .w_index_i       (LocalBits'(source_q)),
    .x_thread_i,
    .x_enabled_o     (local_enabled_in_x),
    .enabled_o       (local_enabled),
    .interrupts_o    (local_interrupts),
    .owned_by_o      (local_owned_by),
    .owner_bits_o    (local_owner_bits)
  );

  weft_event_sources #(
    .Threads(Threads),
    .Count  (Chanends)
  ) u_chanends (
    .clk_i,
    .rst_ni,
    .a_clears_i      (a_clears),
    .w_update_i      (update_q),
    .w_changes_i     (changes_end),
    .w_index_i       (EndBits'(w_chanend_i.number)),
    .x_thread_i,
    .x_enabled_o     (end_enabled_in_x),
    .enabled_o       (end_enabled),
    .interrupts_o    (end_interrupts),
    .owned_by_o      (end_owned_by),
    .owner_bits_o    (unused_end_owner_bits)
  );

  // Which threads have an event or an interrupt.

  locals_t armed_q, offers_q, local_ready;
  ends_t end_ready;
  // The owner of each port in offers_q, or 0. The flip-flops' own reset does this for nothing.
  logic [Locals-1:0][Threads-1:0] called_q;
  logic interrupts_turn_q;
  threads_t last_turn_q, interrupt_pending_q, pending_q, may_fire_q;

  assign armed_o     = armed_q;
  assign local_ready = offers_q | ready_i & ~AllPorts;
  assign end_ready   = ends_t'(chanend_ready_i);

  function automatic logic is_armed(logic [LocalBits-1:0] slot);
    thread_t owner;
    for (int unsigned b = 0; b < $bits(thread_t); b++) owner[b] = local_owner_bits[b][slot];
    if (!local_enabled[slot]) return 1'b0;
    return local_interrupts[slot] ? interrupts_on_i[owner] : events_on_i[owner];
  endfunction

  // The owners of the timers and channel ends that are ready, in the mode whose turn it is.
  function automatic threads_t called_in_this_turn();
    locals_t timers =
        local_ready & ~AllPorts & local_enabled & ~(local_interrupts ^ {Locals{interrupts_turn_q}});
    ends_t ends = end_ready & end_enabled & ~(end_interrupts ^ {Chanends{interrupts_turn_q}});
    threads_t called = '0;

    if (Sleeps && timers == '0 && ends == '0) return '0;
    for (int unsigned t = 0; t < Threads; t++)
      called[t] = (timers & local_owned_by[t]) != '0 || (ends & end_owned_by[t]) != '0;
    return called;
  endfunction

  always_ff @(posedge clk_i) begin : gather
    automatic threads_t this_turn = called_in_this_turn();
    automatic threads_t events = events_on_i & (interrupts_turn_q ? last_turn_q : this_turn);
    automatic threads_t interrupts =
        interrupts_on_i & (interrupts_turn_q ? this_turn : last_turn_q);

    interrupts_turn_q   <= rst_ni && !interrupts_turn_q;
    last_turn_q         <= this_turn;
    interrupt_pending_q <= interrupts;
    pending_q           <= events | interrupts;
    may_fire_q          <= running_i & ~released_i & (events_on_i | interrupts_on_i);

    armed_q <= '0;
    if (!Sleeps || local_enabled != '0)
      for (int unsigned s = 0; s < Locals; s++) armed_q[s] <= is_armed(LocalBits'(s));

    offers_q <= ready_i & AllPorts;
    if (!Sleeps || (ready_i & AllPorts | offers_q) != '0) begin
      for (int unsigned s = 0; s < Locals; s++) begin
        for (int unsigned t = 0; t < Threads; t++)
          called_q[s][t] <= ready_i[s] && AllPorts[s] ? local_owned_by[t][s] : 1'b0;
      end
    end
  end

  // The ports' share has no register of its own, which brings a pin's edge to the core sooner.
  always_comb begin
    pending_o = pending_q;
    if (!Sleeps || offers_q != '0)
      for (int unsigned s = 0; s < Locals; s++) pending_o |= threads_t'(called_q[s]);
    pending_o &= may_fire_q;
  end

  // OpTake. A thread's interrupts come before its events.

  logic x_is_interrupt, m_is_interrupt, a_found;
  logic [Sources-1:0] x_candidates;

  // A port's interrupt comes before all else, so only the other ports need give way to it.
  always_comb begin
    locals_t own_locals, own_ports;
    logic is_others_interrupt;

    {own_locals, own_ports, is_others_interrupt, x_is_interrupt, x_candidates} = '0;
    if (!Sleeps || x_takes_i) begin
      own_locals          = local_ready & local_enabled_in_x;
      own_ports           = own_locals & AllPorts;
      is_others_interrupt = interrupt_pending_q[x_thread_i];
      x_is_interrupt      = is_others_interrupt || (own_ports & local_interrupts) != '0;

      x_candidates[Locals-1:0] = own_ports & ~(local_interrupts ^ {Locals{x_is_interrupt}}) |
          own_locals & ~AllPorts & ~(local_interrupts ^ {Locals{is_others_interrupt}});
      x_candidates[FirstChanend+:Chanends] =
          end_ready & end_enabled_in_x & ~(end_interrupts ^ {Chanends{is_others_interrupt}});
    end
  end

  weft_event_chooser #(
    .Present     (Present),
    .Timers      (Timers),
    .FirstChanend(FirstChanend),
    .Sources     (Sources)
  ) u_chooser (
    .clk_i,
    .x_takes_i,
    .x_is_interrupt_i(x_is_interrupt),
    .x_candidates_i  (x_candidates),
    .m_takes_i       (m_takes || !Sleeps),
    .m_is_interrupt_o(m_is_interrupt),
    .m_listens_i     (m_is_interrupt ? interrupts_on_i[m_i.thread] : events_on_i[m_i.thread]),
    .a_takes_i       (a_takes_o),
    .a_found_o       (a_found),
    .a_source_o,
    .a_handler_o,
    .a_id_o,
    .a_ed_o,
    .w_update_i      (update_q),
    .w_changes_i     (changes_local || changes_end),
    .w_source_i      (is_local_q ? source_q : source_of_end(EndBits'(w_chanend_i.number))),
    .w_uses_i        (is_local_q || w_chanend_i.freed || w_chanend_i.owned),
    .w_used_i        (source_q),
    .vector_base_i,
    .core_id_i
  );

  assign a_takes_o = a_i.valid && a_takes_q;
  assign a_fires_o = a_found && !a_is_released_i;

  OneSourceChanges: assert property (@(posedge clk_i) disable iff (!rst_ni)
      !(is_local_q && changes_end));
  OnlyRunningThreadsTake: assert property (@(posedge clk_i) disable iff (!rst_ni)
      a_takes_o -> (a_i.caller & running_i) != '0);
  TakersStillListen: assert property (@(posedge clk_i) disable iff (!rst_ni)
      a_fires_o -> (a_i.caller & (a_handler_o.is_interrupt ? interrupts_on_i : events_on_i)) != '0);
  NoticesAreForTheNamedEnd: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (w_chanend_i.freed || w_chanend_i.owned) ->
      source_q == source_of_end(EndBits'(w_chanend_i.number)));
  PortsOfferWhenArmed: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (ready_i & AllPorts & ~armed_q) == '0);
endmodule
