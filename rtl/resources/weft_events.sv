// The event state of every port, timer and channel end, and the choice of what fires.
//
// State changes at the end of W, when it is known whether the instruction trapped. OpTake lists its
// candidates in X, chooses in M, and in A makes sure that the choice still stands.
//
// Latency: 1 cycle from a port's ready_i, or from a thread's EEBLE or IEBLE, to armed_o and to the
//          port's share of pending_o. For timers and channel ends it is 1 or 2: their events and
//          their interrupts are gathered by the same logic, in turns.
module weft_events
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_resource_pkg::*;
  import weft_command_pkg::*;
#(
  parameter  int unsigned Threads  = 8,
  parameter  int unsigned Timers   = 10,
  parameter  int unsigned Chanends = 32,
  parameter  ports_t      Present  = '1,
  localparam int unsigned Ports    = $countones(Present),
  localparam int unsigned Locals   = event_slots(Ports, Timers)
) (
  input logic clk_i,
  input logic rst_ni,

  input logic    x_takes_i,
  input thread_t x_thread_i,
  input logic    m_takes_i,
  // verilator lint_off UNUSEDSIGNAL
  input command_t a_i,  // Each unit reads only some fields of a command.
  // verilator lint_on UNUSEDSIGNAL
  input logic [11:0]     a_timer_id_i,  // what GETR gives
  input logic            w_stands_i,    // it does not trap
  input chanend_notice_t w_chanend_i,

  input threads_t    events_on_i,
  input threads_t    interrupts_on_i,
  input threads_t    may_fire_i,
  input logic [15:0] vector_base_i,
  input logic [15:0] core_id_i,

  input  logic [Locals-1:0] ready_i,  // ports, then timers
  input  chanends_t         chanend_ready_i,
  output logic [Locals-1:0] armed_o,
  output threads_t          pending_o,

  output handler_t    handler_o,
  output logic        fires_o,  // in A
  output slot_t       fired_slot_o,
  output logic [31:0] fired_id_o,
  output logic [31:0] ed_o
);
  // Channel ends start on a bank of LUT RAM, and vectors fill whole words for the simulator's sake.
  localparam int unsigned Bank         = 16;
  localparam int unsigned FirstChanend = (Locals + Bank - 1) / Bank * Bank;
  localparam int unsigned Used         = FirstChanend + Chanends;
  localparam int unsigned Slots        = (Used + 31) / 32 * 32;
  localparam int unsigned Banks        = (Used + Bank - 1) / Bank;
  localparam int unsigned AddressWidth = $clog2(Used);

  typedef logic [Slots-1:0] slots_t;
  typedef logic [AddressWidth-1:0] address_t;
  typedef logic [FirstChanend-1:0][31:0] local_ids_t;

  localparam slots_t AllChanends = ~('1 << Chanends);
  localparam slots_t AllPorts    = ~('1 << Ports);

  // What the instruction in W does to the event state, if it stands.
  typedef struct packed {
    logic        is_local;  // it makes its thread the owner of the port or timer in `slot`
    logic        resets;
    logic        sets_vector;
    logic        sets_environment;
    logic        sets_mode;
    logic        sets_enable;
    logic        enable;
    logic        clears;
    thread_t     thread;
    slot_t       slot;
    logic [15:0] data;
  } update_t;

  typedef struct packed {
    logic  valid;
    slot_t slot;
  } change_t;

  logic [Banks-1:0][15:1] first_vectors;  // of each bank's first candidate
  logic [16:0] environments[Used];  // under a valid bit
  slots_t enabled_q, interrupts_q;
  // The owner is kept in two codes, since flip-flops cost less than the logic between them.
  slots_t [Threads-1:0] owned_by_q;
  slots_t [$bits(thread_t)-1:0] owner_bit_q;

  update_t update_q;
  change_t change;
  change_t [1:0] earlier_q;
  slots_t ready;
  // The candidates, four at a time: whether there is one, and the number of the first.
  logic [Slots/4-1:0] any_of_four_q;
  logic [Slots/4-1:0][1:0] first_of_four_q;
  threads_t event_pending_q, interrupt_pending_q, may_fire_q;
  logic m_interrupt_q, found_q;

  function automatic slots_t owned_by(thread_t thread);
    slots_t owned = '1;
    for (int unsigned b = 0; b < $bits(thread_t); b++)
      owned &= thread[b] ? owner_bit_q[b] : ~owner_bit_q[b];
    return owned;
  endfunction

  function automatic logic [Locals-1:0] owned_by_any(threads_t threads);
    logic [Locals-1:0] owned = '0;
    for (int unsigned t = 0; t < Threads; t++) if (threads[t]) owned |= owned_by_q[t][Locals-1:0];
    return owned;
  endfunction

  function automatic local_ids_t local_ids();
    local_ids_t ids = '0;
    for (int unsigned index = 0; index < MaxPorts; index++) begin
      if (Present[index])
        ids[port_slot(Present, index)] = {16'(port_width(index)), 8'(port_number(index)), TypePort};
    end
    for (int i = 0; i < int'(Timers); i++) ids[Ports+i] = identifier(TypeTimer, 4'(i));
    return ids;
  endfunction

  localparam local_ids_t LocalIds = local_ids();

  function automatic logic [31:0] identifier_of(slot_t slot);
    if (slot[6:4] < 3'(FirstChanend / Bank)) return LocalIds[$clog2(FirstChanend)'(slot)];
    return {core_id_i, 3'b0, slot[4] ^ FirstChanend[4], slot[3:0], TypeChanend};
  endfunction

  function automatic logic [3:0] first_in(int unsigned bank);
    logic [2:0] any = any_of_four_q[4*bank+:3];
    logic [3:0][1:0] firsts = first_of_four_q[4*bank+:4];
    if (any[1:0] != '0) return any[0] ? {2'd0, firsts[0]} : {2'd1, firsts[1]};
    return any[2] ? {2'd2, firsts[2]} : {2'd3, firsts[3]};
  endfunction

  function automatic logic is_untouched_by(change_t recent);
    return !recent.valid || recent.slot != fired_slot_o;
  endfunction

  assign ready = slots_t'(ready_i) | (slots_t'(chanend_ready_i) & AllChanends) << FirstChanend;
  assign pending_o = (event_pending_q | interrupt_pending_q) & may_fire_q;

  always_comb begin
    change.valid = w_chanend_i.allocated || w_chanend_i.freed || w_chanend_i.owned;
    change.slot = slot_t'(w_chanend_i.number[4] ? FirstChanend + Bank : FirstChanend) |
        slot_t'(w_chanend_i.number[3:0]);
    if (update_q.is_local) change = {w_stands_i, update_q.slot};
  end

  always_ff @(posedge clk_i) begin
    {update_q.is_local, update_q.clears} <= '0;
    if (a_i.valid && rst_ni) begin
      update_q <= '{
        is_local: a_i.op == OpGetr ? a_timer_id_i[7:0] == TypeTimer :
            a_i.target.kind inside {KindPort, KindTimer} && a_i.op != OpPeek,
        resets: a_i.op inside {OpGetr, OpFreer} || a_i.setting == SetInuse,
        sets_vector: a_i.op == OpSetv,
        sets_environment: a_i.op == OpSetev,
        sets_mode: a_i.setting == SetEventMode,
        sets_enable: a_i.op inside {OpEet, OpEef},
        enable: (a_i.data != '0) == (a_i.op == OpEet),
        clears: a_i.op == OpClre,
        thread: a_i.thread,
        slot: a_i.op == OpGetr ? slot_t'(Ports) + slot_t'(a_timer_id_i[11:8]) : a_i.target.slot,
        data: a_i.op == OpFreer || a_i.setting == SetInuse ? '0 : a_i.data[15:0]
      };
    end
  end

  always_ff @(posedge clk_i) begin
    if (change.valid && (update_q.resets || update_q.sets_environment))
      environments[address_t'(change.slot)] <= {!update_q.resets, update_q.data};
  end

  // Each bank looks its own first candidate up, while the first bank that has one is found.
  for (genvar b = 0; b < Banks; b++) begin : gen_banks
    logic [15:1] vectors[Bank];

    always_comb begin
      first_vectors[b] = '0;
      if (m_takes_i) first_vectors[b] = vectors[first_in(b)];
    end

    always_ff @(posedge clk_i) begin
      if (change.valid && change.slot[6:4] == 3'(b) && (update_q.resets || update_q.sets_vector))
        vectors[change.slot[3:0]] <= update_q.data[15:1];
    end
  end

  always_ff @(posedge clk_i) begin
    if (update_q.clears) enabled_q <= enabled_q & (interrupts_q | ~owned_by(update_q.thread));
    if (change.valid) begin
      for (int unsigned s = 0; s < Slots; s++) begin
        if (change.slot == slot_t'(s)) begin
          if (update_q.resets || update_q.sets_enable)
            enabled_q[s] <= !update_q.resets && update_q.enable;
          if (update_q.resets || update_q.sets_mode) interrupts_q[s] <= update_q.data[3];
          for (int unsigned t = 0; t < Threads; t++)
            owned_by_q[t][s] <= update_q.thread == thread_t'(t);
          for (int unsigned b = 0; b < $bits(thread_t); b++)
            owner_bit_q[b][s] <= update_q.thread[b];
        end
      end
    end
    earlier_q <= {earlier_q[0], change};
    if (!rst_ni) enabled_q <= '0;
  end

  logic     interrupts_turn_q;
  threads_t last_turn_q;

  always_ff @(posedge clk_i) begin
    may_fire_q        <= may_fire_i;
    interrupts_turn_q <= rst_ni && !interrupts_turn_q;
    {event_pending_q, interrupt_pending_q, last_turn_q} <= '0;
    for (int unsigned t = 0; t < Threads; t++) begin
      if (events_on_i[t] || interrupts_on_i[t]) begin
        automatic slots_t firing = ready & enabled_q & owned_by_q[t];
        automatic logic   this_turn =
            (firing & ~AllPorts & (interrupts_turn_q ? interrupts_q : ~interrupts_q)) != '0;

        last_turn_q[t] <= this_turn;
        event_pending_q[t] <= events_on_i[t] && ((firing & AllPorts & ~interrupts_q) != '0 ||
            (interrupts_turn_q ? last_turn_q[t] : this_turn));
        interrupt_pending_q[t] <= interrupts_on_i[t] && ((firing & AllPorts & interrupts_q) != '0 ||
            (interrupts_turn_q ? this_turn : last_turn_q[t]));
      end
    end
    armed_o <= enabled_q[Locals-1:0] & (interrupts_q[Locals-1:0] & owned_by_any(interrupts_on_i) |
                                        ~interrupts_q[Locals-1:0] & owned_by_any(events_on_i));
  end

  always_ff @(posedge clk_i) begin
    if (x_takes_i) begin
      automatic slots_t candidates = ready & enabled_q & owned_by(x_thread_i) &
          (interrupt_pending_q[x_thread_i] ? interrupts_q : ~interrupts_q);

      m_interrupt_q <= interrupt_pending_q[x_thread_i];
      for (int unsigned i = 0; i < Slots / 4; i++) begin
        any_of_four_q[i]   <= candidates[4*i+:4] != '0;
        first_of_four_q[i] <= 2'(lowest(16'(candidates[4*i+:4])));
      end
    end
    if (m_takes_i) begin
      found_q <= any_of_four_q != '0;
      for (int b = Banks - 1; b >= 0; b--) begin
        if (b == Banks - 1 || any_of_four_q[4*b+:4] != '0) begin
          fired_slot_o <= {3'(b), first_in(b)};
          handler_o    <= {m_interrupt_q, first_vectors[b], 1'b0};
        end
      end
    end
  end

  always_comb begin
    logic [16:0] environment;
    {fires_o, fired_id_o, ed_o, environment} = '0;
    if (a_i.valid && a_i.op == OpTake) begin
      fires_o = found_q && may_fire_i[a_i.thread] &&
          (handler_o.is_interrupt ? interrupts_on_i[a_i.thread] : events_on_i[a_i.thread]) &&
          is_untouched_by(change) && is_untouched_by(earlier_q[0]) && is_untouched_by(earlier_q[1]);
      environment = environments[address_t'(fired_slot_o)];
      fired_id_o  = identifier_of(fired_slot_o);
      ed_o        = environment[16] ? {vector_base_i, environment[15:0]} : fired_id_o;
    end
  end
endmodule
