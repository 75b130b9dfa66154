// Carries a request through M and A, and works out which resource it names.
//
// Contract: a command on a port, timer or clock block is judged in M, and needs the one before to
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
  localparam slot_t FirstClock = slot_t'(event_slots(Ports, Timers));
  localparam slot_t SlotMask = ~('1 << $clog2(32'(FirstClock) + Clocks));

  // The resources of one type and width.
  typedef struct packed {
    kind_e       kind;
    logic [15:0] numbers;  // that exist
    slot_t       first_slot;
  } family_t;

  function automatic family_t first_of(kind_e kind, int unsigned count, slot_t first_slot);
    return '{kind: kind, numbers: ~('1 << count), first_slot: first_slot};
  endfunction

  function automatic family_t ports_of(int unsigned width);
    family_t family = '{kind: KindPort, default: '0};
    for (int index = MaxPorts - 1; index >= 0; index--) begin
      if (Present[index] && port_width(index) == width) begin
        family.numbers |= 16'(1 << port_number(index));
        family.first_slot = slot_t'(port_slot(Present, index));
      end
    end
    return family;
  endfunction

  localparam family_t Ports1 = ports_of(1), Ports4 = ports_of(4), Ports8 = ports_of(8);
  localparam family_t Ports16 = ports_of(16), Ports32 = ports_of(32);

  function automatic target_t locate(logic [31:0] id);
    family_t family = '0;
    unique case (id[7:0])
      TypePort:
      unique case (id[31:16])
        16'd1:   family = Ports1;
        16'd4:   family = Ports4;
        16'd8:   family = Ports8;
        16'd16:  family = Ports16;
        16'd32:  family = Ports32;
        default: ;
      endcase
      TypeTimer:  family = first_of(KindTimer, Timers, slot_t'(Ports));
      TypeClock:  family = first_of(KindClock, Clocks, FirstClock);
      TypeSync:   family = first_of(KindSync, Syncs, '0);
      TypeThread: family = first_of(KindThread, Threads, '0);
      TypeLock:   family = first_of(KindLock, Locks, '0);
      default:    ;
    endcase
    return '{
      kind: id[7:0] == TypeChanend ? KindElsewhere :
          id[15:12] == '0 && family.numbers[id[11:8]] ? family.kind : KindMissing,
      number: id[11:8],
      slot: (family.first_slot + slot_t'(id[11:8])) & SlotMask,
      width: id[21:16]
    };
  endfunction

  function automatic target_t target_of(resource_op_e op, logic [31:0] id);
    target_t target = locate(id);
    if (op inside {OpTake, OpClre} ||
        (op == OpGetr && target.kind inside {KindMissing, KindPort, KindClock}))
      target.kind = KindElsewhere;
    return target;
  endfunction

  function automatic logic touches(slot_t slot);
    return m_o.target.slot == slot || (m_operand_o.kind == KindPort && m_operand_o.slot == slot);
  endfunction

  logic confirmed, clashes;

  assign confirmed = m_o.valid && confirm_i;
  assign clashes = has_slot(m_o.target.kind) && a_o.valid &&
      ((has_slot(a_o.target.kind) && touches(a_o.target.slot)) ||
       (a_o.op == OpTake && m_o.target.kind == KindPort && m_o.target.slot == a_fired_slot_i));
  assign m_goes_on_o = confirmed && !clashes;

  always_ff @(posedge clk_i) begin
    if (request_i.valid) begin
      m_o.op        <= request_i.op;
      m_o.setting   <= request_i.op == OpSetc ? setting_of(request_i.data) : SetNothing;
      m_o.thread    <= request_i.thread;
      m_o.target    <= target_of(request_i.op, request_i.id);
      m_o.data      <= request_i.op == OpGetr ? '0 : request_i.data;
      m_bit_count_o <= request_i.op inside {OpInpw, OpOutpw} ? request_i.bit_count :
          request_i.data[31:6] == '0 ? request_i.data[5:0] : '0;
      m_operand_o.kind <= KindMissing;
      if (request_i.op inside {OpSetclk, OpSetrdy}) m_operand_o <= locate(request_i.data);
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
