// Stage M: checks addresses and the prediction, commits stores and requests, and finds traps.
//
// An instruction `ends` when what its thread issued behind it must not run: it is timed,
// mispredicted, faults, or always ends a burst. A then flushes the thread and redirects it. Every
// older instruction of the thread has been judged by now, so this is the first stage to change
// state.
module weft_stage_memory
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned RamBytes = 65536,
  parameter bit          Burst    = 1'b1,
  parameter bit          Divider  = 1'b1,
  parameter bit          Crc      = 1'b1,
  parameter bit          Wishbone = 1'b0
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        clearing_i,
  input  in_memory_t  m_i,
  input  pc_t         saved_pc_i,         // of its thread

  // What the units that started in X have for it.
  input  logic [31:0] alu_result_i,
  input  logic        carry_i,
  input  logic [63:0] product_i,
  input  logic [31:0] crc8_i,
  input  quotient_t   quotient_i,
  input  logic [31:0] state_value_i,
  input  logic        state_is_read_i,
  input  logic        state_is_illegal_i,
  input  logic        names_flag_i,
  input  logic        is_aligned_i,
  input  bus_answer_t bus_i,

  output logic        stores_o,           // The store or flag stands.
  output logic        uses_bus_o,
  output logic        divides_o,

  input  logic        slot_is_claimed_i,  // by a paced thread,
  input  logic        port_is_claimed_i,  // which wants the fetch port in the next cycle
  input  threads_t    restart_i,          // W
  output logic        ends_o,
  output logic        redirects_o,        // It ends, and will have the fetch port.
  output threads_t    flush_o,            // A, or the cycle after W
  output training_t   training_o,
  output finishing_t  a_o
);
  control_t   control;
  thread_t    thread;
  logic       accesses, is_divide, is_on_bus, is_in_ram, misses_ram, waits, jumps, mispredicted;
  logic       again, is_deferred;
  logic [3:0] trap;
  pc_t        target;

  assign control    = m_i.control;
  assign thread     = m_i.ticket.thread;
  assign accesses   = control.load || control.store;
  assign is_divide  = Divider && control.system == SysDivide;
  assign is_on_bus  = Wishbone && accesses && is_aligned_i && m_i.address >= WishboneBase;
  assign is_in_ram  = in_ram(m_i.address, RamBytes);
  assign misses_ram = accesses && !(is_in_ram && is_aligned_i);
  assign jumps      = m_i.taken && control.jump inside {JumpPredicted, JumpComputed};
  assign target     = pc_of(m_i.address, RamBytes);
  assign waits      = (is_divide && !quotient_i.done) || (is_on_bus && !bus_i.done)
                      || (control.system == SysWait && m_i.taken);
  assign again      = !m_i.acts || waits;

  assign stores_o   = m_i.acts && is_in_ram
                      && (control.store ? is_aligned_i : names_flag_i && !m_i.denied);
  assign uses_bus_o = m_i.acts && is_on_bus;
  assign divides_o  = m_i.acts && is_divide;

  always_comb begin
    if (m_i.prediction.confidence[1])
      mispredicted = !(jumps && m_i.address == address_of(m_i.prediction.target));
    else mispredicted = m_i.taken;
  end

  // A stand-in does not know the pc to go back to, so it too leaves that to W. A timed thread gives
  // way even if the port is not wanted, so that its timing does not depend on that.
  assign ends_o      = m_i.valid && (m_i.ends_anyway || mispredicted || misses_ram);
  assign is_deferred = m_i.stands_in
                       || (!m_i.ticket.paced && (m_i.ticket.timed ? slot_is_claimed_i
                                                                  : port_is_claimed_i));
  assign redirects_o = ends_o && !is_deferred;

  always_comb begin
    unique case (control.system)
      SysIllegal:         trap = EtIllegalInstruction;
      SysPastEnd:         trap = EtIllegalPc;
      SysEcall:           trap = m_i.taken ? EtEcall : '0;
      SysKcall:           trap = EtKcall;
      SysDivide:          trap = quotient_i.fault ? EtArithmetic : '0;
      SysGetPs, SysSetPs: trap = state_is_illegal_i ? EtIllegalPs : '0;
      default:            trap = '0;
    endcase
    if (jumps && (!is_in_ram || m_i.address[0])) trap = EtIllegalPc;
    if (is_on_bus ? bus_i.fault : misses_ram) trap = EtLoadStore;
    if (m_i.denied) trap = EtIllegalInstruction;
    if (again) trap = '0;
  end

  // Each source of a result has a register that is 0 unless it is wanted, and A ORs them. Clearing
  // wants none, and so writes both results as 0.
  logic [31:0] alu_result_q, product_low_q, quotient_q, state_value_q;
  logic [31:0] address_q, product_high_q, remainder_q, crc8_q;
  logic        gives_second, is_product, is_crc8, is_past_end_q, carry_q;

  assign is_product = control.first == FirstProduct;
  assign is_crc8    = Crc && control.second == SecondCrc8;

  // The second result is one of the words below, unless it is a carry, or the ED of a trap that
  // has no address.
  assign gives_second = !(control.second == SecondCarry || m_i.denied || clearing_i
                          || control.system inside {SysIllegal, SysPastEnd}
                          || (is_divide && quotient_i.fault));

  always_ff @(posedge clk_i) begin
    alu_result_q  <= !clearing_i && !is_divide && !state_is_read_i ? alu_result_i : '0;
    product_low_q <= !clearing_i && is_product ? product_i[31:0] : '0;
    quotient_q    <= !clearing_i && is_divide ? quotient_i.first : '0;
    state_value_q <= !clearing_i && state_is_read_i ? state_value_i : '0;

    address_q <= gives_second && !is_divide && !is_crc8 && control.second != SecondProduct
                 ? m_i.address : '0;
    product_high_q <= gives_second && control.second == SecondProduct ? product_i[63:32] : '0;
    remainder_q    <= gives_second && is_divide ? quotient_i.remainder : '0;
    crc8_q         <= gives_second && is_crc8 ? crc8_i ^ (m_i.address << 24) : '0;
    is_past_end_q  <= !clearing_i && control.system == SysPastEnd;
    carry_q        <= !clearing_i && control.second == SecondCarry && carry_i;
  end

  finishing_t a_q;
  threads_t   flush_q;

  always_comb begin
    a_o        = a_q;
    a_o.first  = alu_result_q | product_low_q | quotient_q | state_value_q;
    a_o.second = address_q | product_high_q | remainder_q | crc8_q
                 | only_if(is_past_end_q, RamBase + RamBytes) | 32'(carry_q);
  end

  assign flush_o = flush_q;

  always_ff @(posedge clk_i) begin
    a_q <= '{
      valid: rst_ni && m_i.valid,
      ticket: m_i.ticket,
      system: again ? SysNone : control.system,
      second_kind: m_i.acts ? control.second : SecondAddress,
      asked: rst_ni && m_i.asks,
      takes: m_i.asks && control.resource == OpTake,
      clears_events: m_i.asks && control.resource == OpClre,
      again: again,
      sleeps: m_i.acts && waits,
      waits_for_event: m_i.acts && control.system == SysWait && m_i.taken,
      divides: is_divide,
      ends: ends_o,
      redirects: rst_ni && redirects_o,
      is_load: control.load && control.first != FirstC && !clearing_i,
      jumps_loaded: !again && control.jump == JumpLoaded,
      traps: trap != '0,
      trap: trap,
      outside: !is_in_ram,
      is_interrupt: 1'b0,
      successor: again ? m_i.ticket.pc : jumps ? target : m_i.ticket.next,
      first: '0,
      second: '0
    };
    if (m_i.cut_in) a_q.ticket.pc <= saved_pc_i;
    flush_q <= thread_bit(rst_ni && ends_o, thread) | (rst_ni ? restart_i : '0);
  end

  if (Burst) begin : g_trainer
    weft_trainer u_trainer (
      .clk_i,
      .m_i,
      .target_i(target),
      .training_o
    );
  end else begin : g_no_trainer
    assign training_o = '0;
  end

  // W flushes a thread in the cycle after it hears a resource, and can stop nothing that has left
  // X.
  NothingIsCloseBehindARequest: assert property (@(posedge clk_i) disable iff (!rst_ni)
      m_i.valid -> !(flush_q[thread] || restart_i[thread]
                     || (a_q.asked && a_q.ticket.thread == thread)));
endmodule
