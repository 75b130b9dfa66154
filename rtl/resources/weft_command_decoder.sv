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

  function automatic target_t among(kind_e kind, int unsigned count, slot_t first_slot,
                                    logic [7:0] number);
    target_t target = '0;
    for (int i = 0; i < int'(count); i++)
      if (number[3:0] == 4'(i)) target |= {kind, 4'b0, first_slot + slot_t'(i), 6'b0};
    if (number[7:4] != '0) target.kind = KindMissing;
    return target;
  endfunction

  function automatic target_t locate_port(logic [15:0] width, logic [7:0] number);
    target_t port = '0;
    for (int unsigned index = 0; index < MaxPorts; index++) begin
      if (Present[index] && width[5:0] == 6'(port_width(index)) &&
          number[3:0] == 4'(port_number(index)))
        port |= {KindPort, 4'b0, slot_t'(port_slot(Present, index)), 6'b0};
    end
    if (width[15:6] != '0 || number[7:4] != '0) port.kind = KindMissing;
    return port;
  endfunction

  function automatic target_t locate(logic [31:0] id);
    target_t target;
    unique case (id[7:0])
      TypePort:    target = locate_port(id[31:16], id[15:8]);
      TypeTimer:   target = among(KindTimer, Timers, slot_t'(Ports), id[15:8]);
      TypeClock:   target = among(KindClock, Clocks, FirstClock, id[15:8]);
      TypeSync:    target = among(KindSync, Syncs, '0, id[15:8]);
      TypeThread:  target = among(KindThread, Threads, '0, id[15:8]);
      TypeLock:    target = among(KindLock, Locks, '0, id[15:8]);
      TypeChanend: target = '{kind: KindElsewhere, default: '0};
      default:     target = '0;
    endcase
    target.number = id[11:8];
    target.width  = id[21:16];
    return target;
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
      m_operand_o   <= locate(request_i.data);
      if (!(request_i.op inside {OpSetclk, OpSetrdy})) m_operand_o.kind <= KindMissing;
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
