// Stages X, M and A: does an instruction's work, and finds out what follows it.
//
// An instruction `ends` when what was issued behind it must not run: it is timed, mispredicted,
// faults, or always ends a burst. It then kills those from M, and redirects its thread from A.
// RAM is written at the end of X, which is safe because every older `ends` is known by then.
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
  input  ready_t        x_i,
  input  logic [31:0]   operands_i[4],
  output slot_t         m_o,
  output slot_t         a_o,
  output finished_t     w_o,
  output logic [31:0]   x_first_o,
  output logic [31:0]   m_first_o,
  output logic [31:0]   a_first_o,
  output logic [31:0]   a_second_o,

  output threads_t      killed_o,
  output thread_pc_t    redirect_o,
  output training_t     training_o,

  output request_t      request_o,
  output logic          confirm_o,
  input  handler_t      handler_i,

  output data_access_t  access_o,
  input  logic [31:0]   ram_data_i,
  input  ram_request_t  server_i,
  output ram_response_t server_o,
  output bus_access_t   bus_o,  // M; a store to RAM is shown here too, for the trace
  input  bus_answer_t   bus_i,

  input  thread_t       phase_i,
  input  logic [31:0]   boot_config_i,
  output logic [15:0]   vector_base_o,
  output logic          priv_check_o,
  output logic          remote_o,
  output logic          fixed_slots_o,
  output threads_t      dividing_o,
  output threads_t      divided_o
);
  typedef struct packed {
    logic        valid, acts, ends, taken, in_ram, aligned, denied, split;
    ticket_t     ticket;
    control_t    control;
    confidence_t confidence;
    logic [31:0] address;
  } m_t;

  m_t        m_q;
  finished_t a_q;

  // X

  control_t    x;
  logic [31:0] a, b, c, offset, sum, lane_data, word, loaded;
  logic [3:0]  lanes;
  logic        alive, acts, carry, access_in_ram, aligned, taken, mispredicted, denied;

  assign x         = x_i.control;
  assign {a, b, c} = {operands_i[0], operands_i[1], operands_i[2]};
  assign alive     = x_i.valid && !(m_q.ends && m_q.ticket.thread == x_i.ticket.thread);
  assign acts      = alive && !x_i.replay;
  assign taken     = c != '0 ? x.condition.if_set : x.condition.if_clear;
  assign denied    = x_i.unprivileged && (x.system inside {SysSetPs, SysSetKep, SysKret}
                                          || (x.system == SysSetSr && b[SrInk]));

  always_comb begin
    if (!x_i.prediction.confidence[1]) mispredicted = taken;
    else mispredicted = !(taken && x.jump == JumpPredicted && sum == address_of(x_i.prediction.target));
  end

  assign request_o = '{
    valid: x_i.valid && x.system == SysResource,
    op: x.resource,
    thread: x_i.ticket.thread,
    id: a,
    data: b,
    bit_count: x_i.bit_count,
    unprivileged: x_i.unprivileged
  };

  weft_alu u_alu (
    .clk_i,
    .control_i(x),
    .a_i      (a),
    .b_i      (b),
    .c_i      (c),
    .offset_o (offset),
    .sum_o    (sum),
    .quick_o  (x_first_o),
    .result_o (m_first_o),
    .carry_o  (carry)
  );

  weft_load_store #(
    .RamBytes(RamBytes)
  ) u_load_store (
    .clk_i,
    .rst_ni,
    .wanted_i   (x_i.valid && (x.load || x.store || x.system == SysSetPs)),
    .store_i    (acts && x.store),
    .set_flag_i (acts && x.system == SysSetPs && c == 32'(PsFlag) && !x_i.unprivileged),
    .at_base_i  (x.at_base),
    .size_i     (x.size),
    .base_i     (a),
    .offset_i   (offset),
    .data_i     (c),
    .in_ram_o   (access_in_ram),
    .aligned_o  (aligned),
    .lanes_o    (lanes),
    .lane_data_o(lane_data),
    .access_o,
    .ram_data_i,
    .from_bus_i (bus_o.valid),
    .bus_data_i (bus_i.data),
    .word_o     (word),
    .loaded_o   (loaded),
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

  logic [3:0]  lanes_q;
  logic [31:0] lane_data_q;

  always_ff @(posedge clk_i) begin
    m_q <= '{
      valid: rst_ni && alive,
      acts: rst_ni && acts,
      ends: rst_ni && alive && (x_i.ticket.timed || x_i.ends_burst || x_i.replay || mispredicted
                                || ((x.load || x.store) && !(access_in_ram && aligned))),
      taken: taken,
      in_ram: access_in_ram,
      aligned: aligned,
      denied: denied,
      split: x_i.split,
      ticket: x_i.ticket,
      control: x,
      confidence: x_i.prediction.confidence,
      address: x.at_base || x.system == SysResource ? a : sum
    };
    {lanes_q, lane_data_q} <= {lanes, lane_data};
  end

  // M

  control_t   m;
  thread_t    thread;
  logic       accesses, divides, on_bus, waits, jumps, address_in_ram;
  logic [3:0] trap;

  assign m              = m_q.control;
  assign thread         = m_q.ticket.thread;
  assign m_o            = '{valid: m_q.valid, ticket: m_q.ticket};
  assign killed_o       = thread_bit(m_q.ends, thread);
  assign confirm_o      = m_q.acts && m.system == SysResource;
  assign accesses       = m.load || m.store;
  assign divides        = m.system == SysDivide;
  assign on_bus         = Wishbone && accesses && m_q.aligned && m_q.address >= WishboneBase;
  assign jumps          = m_q.taken && m.jump inside {JumpPredicted, JumpComputed};
  assign address_in_ram = in_ram(m_q.address, RamBytes);
  assign waits          = (divides && !divided_o[thread]) || (on_bus && !bus_i.done)
                          || (m.system == SysWait && m_q.taken);

  assign bus_o = '{
    valid: m_q.acts && on_bus,
    thread: thread,
    write: m.store,
    address: m_q.address,
    lanes: lanes_q,
    data: lane_data_q
  };

  weft_divider #(
    .Threads(Threads)
  ) u_divider (
    .clk_i,
    .rst_ni,
    .fixed_slots_i(fixed_slots_o),
    .phase_i,
    .start_i      (acts && x.system == SysDivide),
    .x_thread_i   (x_i.ticket.thread),
    .is_signed_i  (x.is_signed),
    .remainder_i  (x.remainder),
    .high_i       (c),
    .low_i        (a),
    .divisor_i    (b),
    .issued_i     (m_q.acts && divides),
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
    .commit_i  (m_q.acts && !m_q.denied),
    .id_i      (state_id_q),
    .value_i   (m_q.address),
    .value_o   (state_value),
    .illegal_o (state_illegal),
    .vector_base_o,
    .priv_check_o,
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
    if (accesses && (on_bus ? bus_i.fault : !(m_q.in_ram && m_q.aligned))) trap = EtLoadStore;
    if (m_q.denied) trap = EtIllegalInstruction;
    if (waits || !m_q.acts) trap = '0;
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
  logic jumps_loaded_q, takes_q;

  assign target = pc_t'((m_q.address & (RamBytes - 1)) >> 1);

  always_ff @(posedge clk_i) begin
    a_q <= '{
      valid: rst_ni && m_q.valid,
      ticket: m_q.ticket,
      system: m.system,
      resource: m.resource,
      asked: confirm_o,
      again: !m_q.acts || waits,
      sleeps: m_q.acts && waits,
      redirected: rst_ni && m_q.ends,
      is_load: m.first == FirstLoad,
      trap: trap,
      outside: !address_in_ram,
      is_interrupt: 1'b0,
      first: first,
      second: second
    };
    next_q         <= !m_q.acts || waits ? m_q.ticket.pc : jumps ? target : m_q.ticket.next;
    jumps_loaded_q <= m_q.acts && !waits && m.jump == JumpLoaded;
    takes_q        <= confirm_o && m.resource == OpTake;
  end

  // A new conditional branch starts as taken if it goes backwards.
  always_ff @(posedge clk_i) begin
    confidence_t was;
    logic        branch;
    was    = m_q.confidence;
    branch = m.jump == JumpPredicted && !m_q.split;

    training_o.valid <= m_q.valid && !m_q.ticket.timed && !m_q.ticket.is_entry
                        && (m_q.split || (m_q.acts && (was != '0 || (branch && m_q.taken))));
    training_o.pc                <= m_q.split ? m_q.ticket.pc : m_q.ticket.next - 1'b1;
    training_o.prediction.target <= target;
    if (!branch) training_o.prediction.confidence <= '0;
    else if (!m_q.taken) training_o.prediction.confidence <= was - 1'b1;
    else if (was[1] || m.condition == '1) training_o.prediction.confidence <= 2'd3;
    else training_o.prediction.confidence <= was[0] || m.invert ? 2'd2 : 2'd1;
  end

  // A

  logic [31:0] handler;
  logic        bad_return;

  assign handler    = {vector_base_o, handler_i.address & ~16'd1};
  assign bad_return = jumps_loaded_q && a_q.trap == '0 && (!in_ram(word, RamBytes) || word[0]);
  assign a_o        = '{valid: a_q.valid, ticket: a_q.ticket};
  assign a_first_o  = a_q.is_load ? loaded : a_q.first;
  assign a_second_o = a_q.second;

  always_comb begin
    redirect_o = '{valid: a_q.redirected, thread: a_q.ticket.thread, pc: next_q};
    if (jumps_loaded_q) redirect_o.pc = pc_t'((word & (RamBytes - 1)) >> 1);
    if (takes_q) redirect_o.pc = pc_t'((handler & (RamBytes - 1)) >> 1);
  end

  always_ff @(posedge clk_i) begin
    w_o        <= a_q;
    w_o.valid  <= rst_ni && a_q.valid;
    w_o.first  <= a_first_o;
    w_o.second <= a_q.second ^ crc_after_32;
    if (bad_return) {w_o.trap, w_o.second} <= {EtIllegalPc, word};
    if (takes_q)
      {w_o.first, w_o.outside, w_o.is_interrupt} <=
          {handler, !in_ram(handler, RamBytes), handler_i.is_interrupt};
  end
endmodule
