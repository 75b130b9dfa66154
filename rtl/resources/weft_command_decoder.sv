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
  input  logic     clk_i,
  input  logic     rst_ni,
  input  request_t request_i,
  input  logic     confirm_i,
  input  slot_t    a_fired_slot_i,  // what an OpTake in A has chosen

  output command_t   m_o,
  output target_t    m_operand_o,    // the resource that SETCLK or SETRDY names in its data
  output logic [5:0] m_bit_count_o,  // of a port instruction; 0 if it is far too large
  output logic       m_goes_on_o,    // it is in A in the next cycle
  output command_t   a_o,
  output logic       a_retry_o
);
  localparam int unsigned Ports = $countones(Present);

  // The resources of one type and width, by number. Tables are shallower than arithmetic.
  typedef struct packed {
    logic [15:0]                   exist;
    logic [$bits(slot_t)-1:0][15:0] slot_bits;
  } family_t;

  function automatic family_t family_of(int unsigned count, int unsigned first_slot);
    family_t family = '0;
    for (int unsigned number = 0; number < count; number++) begin
      family.exist[number] = 1'b1;
      for (int unsigned b = 0; b < $bits(slot_t); b++)
        family.slot_bits[b][number] = 1'((first_slot + number) >> b);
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
  localparam family_t AllClocks = family_of(Clocks, event_slots(Ports, Timers));

  function automatic logic is_below(int unsigned count, logic [3:0] number);
    logic [15:0] exist = ~('1 << count);
    return exist[number];
  endfunction

  function automatic logic is_port(logic [15:0] width, logic [3:0] number);
    return (width == 16'd1 && Ports1.exist[number]) || (width == 16'd4 && Ports4.exist[number]) ||
        (width == 16'd8 && Ports8.exist[number]) || (width == 16'd16 && Ports16.exist[number]) ||
        (width == 16'd32 && Ports32.exist[number]);
  endfunction

  // If the identifier names nothing, only the kind is meaningful.
  function automatic target_t locate(logic [31:0] id);
    logic [7:0] of_type = id[7:0];
    logic [3:0] number = id[11:8];
    logic [2:0] kind =
        {3{of_type == TypePort && is_port(id[31:16], number)}} & KindPort |
        {3{of_type == TypeTimer && AllTimers.exist[number]}} & KindTimer |
        {3{of_type == TypeClock && AllClocks.exist[number]}} & KindClock |
        {3{of_type == TypeSync && is_below(Syncs, number)}} & KindSync |
        {3{of_type == TypeThread && is_below(Threads, number)}} & KindThread |
        {3{of_type == TypeLock && is_below(Locks, number)}} & KindLock;
    slot_t slot;
    for (int unsigned b = 0; b < $bits(slot_t); b++) begin
      slot[b] = id[0] ? AllTimers.slot_bits[b][number] : id[1] ? AllClocks.slot_bits[b][number] :
          (id[16] && Ports1.slot_bits[b][number]) || (id[18] && Ports4.slot_bits[b][number]) ||
          (id[19] && Ports8.slot_bits[b][number]) || (id[20] && Ports16.slot_bits[b][number]) ||
          (id[21] && Ports32.slot_bits[b][number]);
    end
    return '{
      kind: id[15:12] == '0 ? kind_e'(kind) : KindMissing,
      number: number,
      slot: slot,
      width: id[21:16]
    };
  endfunction

  // GETR's identifier is a type, and one without a pool here gives 0.
  function automatic logic is_elsewhere(resource_op_e op, logic [7:0] of_type);
    logic has_pool = of_type == TypeThread || (Timers > 0 && of_type == TypeTimer) ||
        (Syncs > 0 && of_type == TypeSync) || (Locks > 0 && of_type == TypeLock);
    return op inside {OpTake, OpClre} || of_type == TypeChanend || (op == OpGetr && !has_pool);
  endfunction

  logic confirmed, clashes, same_target_q, same_operand_q, a_takes_q;

  assign confirmed = m_o.valid && confirm_i;
  assign clashes = is_clocked(m_o.target.kind) && a_o.valid &&
      (same_target_q || (same_operand_q && m_operand_o.kind == KindPort) ||
       (a_takes_q && m_o.target.kind == KindPort && m_o.target.slot == a_fired_slot_i));
  assign m_goes_on_o = confirmed && !clashes;

  always_ff @(posedge clk_i) begin
    a_takes_q <= m_o.op == OpTake;
    if (request_i.valid) begin
      automatic target_t target = locate(request_i.id), operand = locate(request_i.data);

      same_target_q  <= is_clocked(m_o.target.kind) && target.slot == m_o.target.slot;
      same_operand_q <= is_clocked(m_o.target.kind) && operand.slot == m_o.target.slot;

      m_o.op        <= request_i.op;
      m_o.setting   <= request_i.op == OpSetc ? setting_of(request_i.data) : SetNothing;
      m_o.thread    <= request_i.thread;
      m_o.target    <= target;
      m_o.data      <= request_i.op == OpGetr ? '0 : request_i.data;
      m_bit_count_o <= request_i.op inside {OpInpw, OpOutpw} ? request_i.bit_count :
          request_i.data[31:6] == '0 ? request_i.data[5:0] : '0;
      if (is_elsewhere(request_i.op, request_i.id[7:0])) m_o.target.kind <= KindElsewhere;
      m_operand_o.kind <= KindMissing;
      if (request_i.op inside {OpSetclk, OpSetrdy}) m_operand_o <= operand;
    end
    m_o.valid <= rst_ni && request_i.valid;
    a_o       <= m_o;
    a_o.valid <= rst_ni && m_goes_on_o;
    a_retry_o <= rst_ni && confirmed && clashes;
  end

  // Only channel ends know of privilege.
  logic unused_privilege;
  assign unused_privilege = request_i.unprivileged;
endmodule
