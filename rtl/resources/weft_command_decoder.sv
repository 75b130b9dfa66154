// Carries a request through M and A, and works out which resource it names.
//
// Contract: a command on a port or clock block is judged in M, and needs the one before to
//           have acted. If it directly follows another on the same resource, it is retried.
module weft_command_decoder
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_resource_pkg::*;
  import weft_command_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter int unsigned Syncs   = 7,
  parameter int unsigned Locks   = 4,
  parameter int unsigned Timers  = 10,
  parameter int unsigned Clocks  = 6,
  parameter ports_t      Present = '1
) (
  input logic clk_i,
  input logic rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  input request_t request_i,  // Only channel ends know of privilege.
  // verilator lint_on UNUSEDSIGNAL
  input logic     confirm_i,

  output command_t m_o,
  output operand_t m_operand_o,
  output logic     m_goes_on_o,  // it is in A in the next cycle
  output command_t a_o,
  output logic     a_retry_o
);
  localparam int unsigned Ports = $countones(Present);
  localparam int unsigned FirstClock = event_slots(Ports, Timers);
  localparam thread_t ThreadMask = thread_t'((1 << $clog2(Threads)) - 1);
  localparam int unsigned SlotBits = $bits(resource_slot_t);

  // The resources of one type and width, by number. Tables are shallower than arithmetic.
  typedef struct packed {
    logic [15:0]               exist;
    logic [SlotBits-1:0][15:0] slot_bits;
  } family_t;

  // A number that does not exist gets the slot of one that does, which makes the table simpler.
  function automatic family_t family_of(int unsigned count, int unsigned first_slot);
    family_t family = '0;
    for (int unsigned number = 0; number < 16 && count > 0; number++) begin
      family.exist[number] = number < count;
      for (int unsigned b = 0; b < SlotBits; b++)
        family.slot_bits[b][number] = 1'((first_slot + number % (1 << $clog2(count))) >> b);
    end
    return family;
  endfunction

  function automatic family_t ports_of(int unsigned width);
    int unsigned count = 0, narrower = 0;
    for (int unsigned index = 0; index < MaxPorts; index++) begin
      if (Present[index] && port_width(index) == width) count++;
      if (Present[index] && port_width(index) < width) narrower++;
    end
    return family_of(count, narrower);
  endfunction

  localparam family_t Ports1 = ports_of(1), Ports4 = ports_of(4), Ports8 = ports_of(8);
  localparam family_t Ports16 = ports_of(16), Ports32 = ports_of(32);
  localparam family_t AllTimers = family_of(Timers, Ports);
  localparam family_t AllClocks = family_of(Clocks, FirstClock);

  function automatic logic is_below(int unsigned count, logic [3:0] number);
    logic [15:0] exist = ~('1 << count);
    return exist[number];
  endfunction

  function automatic logic is_port(logic [15:0] width, logic [3:0] number);
    return (width == 16'd1 && Ports1.exist[number]) || (width == 16'd4 && Ports4.exist[number]) ||
        (width == 16'd8 && Ports8.exist[number]) || (width == 16'd16 && Ports16.exist[number]) ||
        (width == 16'd32 && Ports32.exist[number]);
  endfunction

  function automatic unit_t unit_of(logic [31:0] id);
    logic [7:0] of_type = id[7:0];
    logic [3:0] number = id[11:8];

    if (id[15:12] != '0) return '0;
    return '{
      port: of_type == TypePort && is_port(id[31:16], number),
      timer: of_type == TypeTimer && AllTimers.exist[number],
      clock: of_type == TypeClock && AllClocks.exist[number],
      sync: of_type == TypeSync && is_below(Syncs, number),
      thread: of_type == TypeThread && is_below(Threads, number),
      lock: of_type == TypeLock && is_below(Locks, number),
      elsewhere: 1'b0
    };
  endfunction

  // This reads only the bits that tell valid identifiers apart.
  // verilator lint_off UNUSEDSIGNAL
  function automatic target_t target_of(logic [31:0] id);
    // verilator lint_on UNUSEDSIGNAL
    logic [3:0] number = id[11:8];
    logic [5:0] width = id[21:16] & {Ports32.exist[0], Ports16.exist[0], Ports8.exist[0],
                                     Ports4.exist[0], 1'b0, Ports1.exist[0]};
    target_t target;

    target.number   = id[12:8];
    target.last_bit = {width[5], |width[5:4], |width[5:3], |width[5:2], |width[5:1]};
    for (int unsigned b = 0; b < SlotBits; b++) begin
      if (id[0] == TypeTimer[0]) target.slot[b] = AllTimers.slot_bits[b][number];
      else if (id[1] == TypeClock[1]) target.slot[b] = AllClocks.slot_bits[b][number];
      else begin
        target.slot[b] = |(width & {Ports32.slot_bits[b][number], Ports16.slot_bits[b][number],
                                    Ports8.slot_bits[b][number], Ports4.slot_bits[b][number],
                                    1'b0, Ports1.slot_bits[b][number]});
      end
    end
    return target;
  endfunction

  function automatic unit_t unit_of_request();
    logic [7:0] of_type = request_i.id[7:0];
    // GETR's identifier is a type, and one without a pool here gives 0.
    logic has_pool = of_type == TypeThread || (Timers > 0 && of_type == TypeTimer) ||
        (Syncs > 0 && of_type == TypeSync) || (Locks > 0 && of_type == TypeLock);

    if (request_i.op inside {OpTake, OpClre} || of_type == TypeChanend ||
        (request_i.op == OpGetr && !has_pool))
      return '{elsewhere: 1'b1, default: '0};
    return unit_of(request_i.id);
  endfunction

  function automatic operand_t operand_of_request();
    // verilator lint_off UNUSEDSIGNAL
    unit_t unit = unit_of(request_i.data);  // An operand is only ever a port or a clock block.
    target_t target = target_of(request_i.data);
    // verilator lint_on UNUSEDSIGNAL
    logic is_partial = request_i.op inside {OpInpw, OpOutpw};
    logic [5:0] bit_count = is_partial ? request_i.bit_count : request_i.data[5:0];

    return '{
      is_zero: request_i.data == '0,
      is_internal_source: request_i.data inside {32'(ClockSourceRef), 32'(ClockSourceCore)},
      is_clock: unit.clock,
      is_port: unit.port,
      is_one_bit: !target.last_bit[0],
      number: target.number[3:0],
      slot: target.slot,
      is_bit_count: (is_partial || request_i.data[31:6] == '0) && bit_count inside {[1:32]},
      last_bit: bit_count[4:0] - 5'd1
    };
  endfunction

  command_t m_q, a_q;
  operand_t m_operand_q;
  logic follows_q;  // The command in A is for a port or clock block, in the slot that M's names.
  logic clashes, a_retry_q;

  assign clashes = (m_q.unit.port || m_q.unit.clock) && follows_q;

  assign m_o         = m_q;
  assign m_operand_o = m_operand_q;
  assign m_goes_on_o = m_q.valid && confirm_i && !clashes;
  assign a_o         = a_q;
  assign a_retry_o   = a_retry_q;

  always_ff @(posedge clk_i) begin
    if (request_i.valid) begin : decode
      automatic target_t target = target_of(request_i.id);

      m_q.unit    <= unit_of_request();
      m_q.op      <= request_i.op;
      m_q.thread  <= request_i.thread & ThreadMask;
      m_q.caller  <= only(request_i.thread & ThreadMask);
      m_q.target  <= target;
      m_q.data    <= request_i.op == OpGetr ? '0 : request_i.data;
      m_q.setting <= setting_of(request_i.data[15:0]);
      if (request_i.op != OpSetc || request_i.data[31:16] != '0) m_q.setting <= '0;
      m_operand_q <= operand_of_request();

      follows_q <= m_goes_on_o && (m_q.unit.port || m_q.unit.clock) &&
          target.slot == m_q.target.slot;
    end
    m_q.valid <= 1'b1;
    if (!rst_ni || !request_i.valid) {m_q.valid, m_q.unit} <= '0;

    a_q <= m_q;
    if (!rst_ni || !m_goes_on_o) {a_q.valid, a_q.unit} <= '0;
    a_retry_q <= rst_ni && confirm_i && clashes;
  end

  OneUnitIsNamed: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones(m_q.unit) <= 1);
  ThreadsRequestsAreApart: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (m_goes_on_o && a_q.valid) -> m_q.thread != a_q.thread);
endmodule
