// Stages X, M and A: does an instruction's work, and finds out what follows it.
//
// An instruction `ends` when what was issued behind it must not run: it is timed, mispredicted,
// faults, or always ends a burst. M finds that out, and A flushes the thread and redirects it.
// Nothing is changed before M, by when every older instruction of the thread has been judged.
module weft_execute
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads  = 8,
  parameter int unsigned RamBytes = 65536,
  parameter bit          Wishbone = 1'b0
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  control_t      r_control_i,
  input  logic          r_loads_i,
  input  ready_t        x_i,
  input  logic [31:0]   operands_i[4],
  output slot_t         m_o,
  output slot_t         a_o,
  output system_e       a_system_o,
  output status_t       a_mask_o,
  output finished_t     w_o,
  output logic [31:0]   x_sum_o,
  output logic          x_is_sum_o,  // Its first result is that, or else the next.
  output logic [31:0]   x_first_o,
  output logic [31:0]   m_first_o,
  output logic [31:0]   a_first_o,
  output logic [31:0]   a_second_o,

  output threads_t      ending_o,  // who must not issue two cycles from now
  output threads_t      flush_o,
  output thread_pc_t    redirect_o,
  output training_t     training_o,

  output request_t      request_o,
  output logic          confirm_o,
  input  handler_t      handler_i,

  output data_access_t  access_o,
  input  logic [31:0]   ram_data_i,
  input  ram_request_t  server_i,
  output ram_response_t server_o,
  output bus_access_t   bus_o,     // M; a store to RAM is shown here too, for the trace
  input  bus_answer_t   bus_i,

  input  thread_t       phase_i,
  input  logic [31:0]   boot_config_i,
  output logic [15:0]   vector_base_o,
  output logic          remote_o,
  output logic          fixed_slots_o,
  output threads_t      dividing_o,
  output threads_t      divided_o
);
  typedef struct packed {
    logic        valid, ends_anyway, taken, denied, split, names_flag;
    ticket_t     ticket;
    control_t    control;
    prediction_t prediction;
    logic [31:0] address;
  } m_t;

  m_t        m_q;
  finished_t a_q;

  // X

  control_t    x;
  logic [31:0] a, b, c, address, lane_data, word, loaded;
  logic [3:0]  lanes;
  logic        x_alive, behind_m, carry, aligned, stores, priv_check, unprivileged;

  assign x = x_i.control;
  assign {a, b, c} = {operands_i[0], operands_i[1], operands_i[2]};
  assign x_alive  = x_i.valid && !flush_o[x_i.ticket.thread];
  assign behind_m = x_i.ticket.thread == m_q.ticket.thread;
  assign address  = x.at_base ? a : x_sum_o;
  assign unprivileged = priv_check && !x_i.in_kernel;

  assign request_o = '{
    valid: x_i.valid && x.system == SysResource,
    op: x.resource,
    thread: x_i.ticket.thread,
    id: a,
    data: b,
    bit_count: x_i.bit_count,
    unprivileged: unprivileged
  };

  weft_alu u_alu (
    .clk_i,
    .control_i(r_control_i),
    .a_i      (a),
    .b_i      (b),
    .c_i      (c),
    .sum_o    (x_sum_o),
    .is_sum_o (x_is_sum_o),
    .quick_o  (x_first_o),
    .result_o (m_first_o),
    .carry_o  (carry)
  );

  weft_load_store #(
    .RamBytes(RamBytes)
  ) u_load_store (
    .clk_i,
    .rst_ni,
    .load_next_i (r_loads_i),
    .scale_next_i(r_control_i.scale),
    .store_i     (x_i.valid && x.store),
    .set_flag_i  (x_i.valid && x.system == SysSetPs),
    .size_i      (x.size),
    .base_i      (byte_index_t'(a)),
    .index_i     (byte_index_t'(b)),
    .address_i   (byte_index_t'(address)),
    .data_i      (c),
    .commit_i    (stores),
    .aligned_o   (aligned),
    .lanes_o     (lanes),
    .lane_data_o (lane_data),
    .access_o,
    .ram_data_i,
    .from_bus_i  (bus_o.valid),
    .bus_data_i  (bus_i.data),
    .word_o      (word),
    .loaded_o    (loaded),
    .server_i,
    .server_o
  );

  logic [63:0] product;
  logic [31:0] crc_after_8, crc_after_32, quotient, remainder, state_value;
  logic        divide_fault, state_illegal;

  weft_multiplier u_multiplier (
    .clk_i,
    .start_i     (x.first == FirstProduct),
    .is_signed_i (x.is_signed),
    .accumulate_i(x.accumulate),
    .a_i         (a),
    .b_i         (b),
    .c_i         (c),
    .d_i         (operands_i[3]),
    .product_o   (product)
  );

  weft_crc u_crc (
    .clk_i,
    .start_i     (x_i.ticket.second.valid && x.second inside {SecondCrc8, SecondCrc32}),
    .all_steps_i (x.second == SecondCrc32),
    .value_i     (c),
    .polynomial_i(b),
    .after_8_o   (crc_after_8),
    .after_32_o  (crc_after_32)
  );

  logic ends, goes_on, alive, acts;

  assign goes_on = rst_ni && x_alive && !(ends && behind_m);

  always_ff @(posedge clk_i) begin
    m_q <= '{
      valid: rst_ni && x_alive,
      ends_anyway: x_i.ticket.timed || x_i.ends_burst || x_i.replay,
      taken: c != '0 ? x.condition.if_set : x.condition.if_clear,
      denied: unprivileged && (x.system inside {SysSetPs, SysSetKep, SysKret}
                               || (x.system == SysSetSr && b[SrInk])),
      split: x_i.split,
      names_flag: c == 32'(PsFlag) && !unprivileged,
      ticket: x_i.ticket,
      control: x,
      prediction: x_i.prediction,
      address: address
    };
    alive     <= goes_on;
    acts      <= goes_on && !x_i.replay;
    confirm_o <= goes_on && !x_i.replay && x.system == SysResource;
  end

  // M

  control_t   m;
  thread_t    thread;
  logic       accesses, divides, on_bus, waits, jumps, address_in_ram;
  logic       mispredicted, misses_ram, divide_starts, undecided;
  logic [3:0] trap;

  assign m              = m_q.control;
  assign thread         = m_q.ticket.thread;
  assign m_o            = '{valid: m_q.valid, ticket: m_q.ticket};
  assign accesses       = m.load || m.store;
  assign divides        = m.system == SysDivide;
  assign on_bus         = Wishbone && accesses && aligned && m_q.address >= WishboneBase;
  assign jumps          = m_q.taken && m.jump inside {JumpPredicted, JumpComputed};
  assign address_in_ram = in_ram(m_q.address, RamBytes);
  assign stores         = acts && address_in_ram && (m.store ? aligned : m_q.names_flag);
  assign waits          = (divides && !divided_o[thread]) || (on_bus && !bus_i.done)
                          || (m.system == SysWait && m_q.taken);

  assign mispredicted = !m_q.prediction.confidence[1] ? m_q.taken
                        : !(jumps && m_q.address == address_of(m_q.prediction.target));
  assign misses_ram = accesses && !(address_in_ram && aligned);
  assign ends       = alive && (m_q.ends_anyway || mispredicted || misses_ram);

  assign bus_o = '{
    valid: acts && on_bus,
    thread: thread,
    write: m.store,
    address: m_q.address,
    lanes: lanes,
    data: lane_data
  };

  // A second divide on the wrong path must not replace the operands of the first.
  assign divide_starts = x_alive && x.system == SysDivide && !x_i.replay
                         && !(m_q.valid && behind_m && divides);

  weft_divider #(
    .Threads(Threads)
  ) u_divider (
    .clk_i,
    .rst_ni,
    .fixed_slots_i(fixed_slots_o),
    .phase_i,
    .start_i      (divide_starts),
    .x_thread_i   (x_i.ticket.thread),
    .is_signed_i  (x.is_signed),
    .remainder_i  (x.remainder),
    .high_i       (c),
    .low_i        (a),
    .divisor_i    (b),
    .issued_i     (acts && divides),
    .m_thread_i   (thread),
    .fault_o      (divide_fault),
    .first_o      (quotient),
    .remainder_o  (remainder),
    .engaged_o    (dividing_o),
    .done_o       (divided_o)
  );

  logic [31:0] state_id_q;
  always_ff @(posedge clk_i) state_id_q <= c;

  weft_processor_state u_state (
    .clk_i,
    .rst_ni,
    .boot_config_i,
    .is_write_i(m.system == SysSetPs),
    .commit_i  (acts && !m_q.denied),
    .id_i      (state_id_q),
    .value_i   (m_q.address),
    .value_o   (state_value),
    .illegal_o (state_illegal),
    .vector_base_o,
    .priv_check_o(priv_check),
    .remote_o,
    .fixed_slots_o
  );

  always_comb begin
    unique case (m.system)
      SysIllegal:         trap = EtIllegalInstruction;
      SysPastEnd:         trap = EtIllegalPc;
      SysEcall:           trap = m_q.taken ? EtEcall : '0;
      SysKcall:           trap = EtKcall;
      SysDivide:          trap = divide_fault ? EtArithmetic : '0;
      SysGetPs, SysSetPs: trap = state_illegal ? EtIllegalPs : '0;
      default:            trap = '0;
    endcase
    if (jumps && (!address_in_ram || m_q.address[0])) trap = EtIllegalPc;
    if (on_bus ? bus_i.fault : misses_ram) trap = EtLoadStore;
    if (m_q.denied) trap = EtIllegalInstruction;
    if (waits || !acts) trap = '0;
  end

  logic [31:0] first, second;

  always_comb begin
    if (m.first == FirstProduct) first = product[31:0];
    else if (divides) first = quotient;
    else if (m.system == SysGetPs) first = state_value;
    else first = m_first_o;

    // ED, if the instruction traps.
    if (m_q.denied || m.system == SysIllegal || (divides && divide_fault)) second = '0;
    else if (m.system == SysPastEnd) second = RamBase + RamBytes;
    else if (m.system inside {SysGetPs, SysSetPs}) second = state_id_q;
    else if (divides) second = remainder;
    else if (m.second == SecondProduct) second = product[63:32];
    else if (m.second == SecondCarry) second = 32'(carry);
    else if (m.second == SecondCrc8) second = crc_after_8 ^ (m_q.address << 24);
    else second = m_q.address;
  end

  pc_t  target, next_q;
  logic jumps_loaded_q;

  assign target = pc_t'((m_q.address & (RamBytes - 1)) >> 1);

  always_ff @(posedge clk_i) begin
    a_q <= '{
      valid: rst_ni && alive,
      ticket: m_q.ticket,
      system: m.system,
      asked: confirm_o,
      takes: confirm_o && m.resource == OpTake,
      clears_events: confirm_o && m.resource == OpClre,
      writes_other: confirm_o && m.resource inside {OpInitPc, OpInitReg, OpSetReg, OpSetMasterReg},
      again: !acts || waits,
      sleeps: acts && waits,
      redirected: rst_ni && ends,
      is_load: m.first == FirstLoad,
      traps: trap != '0,
      trap: trap,
      outside: !address_in_ram,
      is_interrupt: 1'b0,
      first: first,
      second: second
    };
    next_q         <= !acts || waits ? m_q.ticket.pc : jumps ? target : m_q.ticket.next;
    jumps_loaded_q <= acts && !waits && m.jump == JumpLoaded;
    flush_o        <= thread_bit(rst_ni && ends, thread);
  end

  weft_trainer u_trainer (
    .clk_i,
    .valid_i     (acts || (alive && m_q.split)),
    .ticket_i    (m_q.ticket),
    .control_i   (m),
    .split_i     (m_q.split),
    .taken_i     (m_q.taken),
    .target_i    (target),
    .confidence_i(m_q.prediction.confidence),
    .training_o
  );

  // A

  logic [31:0] handler;
  logic        bad_return;

  assign handler    = {vector_base_o, handler_i.address & ~16'd1};
  assign bad_return = jumps_loaded_q && !a_q.traps && (!in_ram(word, RamBytes) || word[0]);
  assign a_o        = '{valid: a_q.valid, ticket: a_q.ticket};
  assign a_system_o = a_q.again ? SysNone : a_q.system;
  assign a_mask_o   = status_of_word(a_q.first);
  assign a_first_o  = a_q.is_load ? loaded : a_q.first;
  assign a_second_o = a_q.second;

  // Whatever W may yet turn into a pause or a trap keeps its thread back for a cycle more.
  assign undecided = a_q.system != SysNone || a_q.sleeps || a_q.traps || bad_return;
  assign ending_o  = thread_bit(ends, thread) | (undecided ? flush_o : '0);

  always_comb begin
    redirect_o = '{valid: a_q.redirected, thread: a_q.ticket.thread, pc: next_q};
    if (jumps_loaded_q) redirect_o.pc = pc_t'((word & (RamBytes - 1)) >> 1);
    if (a_q.takes) redirect_o.pc = pc_t'((handler & (RamBytes - 1)) >> 1);
  end

  always_ff @(posedge clk_i) begin
    w_o        <= a_q;
    w_o.valid  <= rst_ni && a_q.valid;
    w_o.first  <= a_first_o;
    w_o.second <= a_q.second ^ crc_after_32;
    if (bad_return) {w_o.traps, w_o.trap, w_o.second} <= {1'b1, EtIllegalPc, word};
    if (a_q.takes)
      {w_o.first, w_o.outside, w_o.is_interrupt} <=
          {handler, !in_ram(handler, RamBytes), handler_i.is_interrupt};
  end
endmodule
