// Carries a request through M and A, and works out which resource it names.
//
// Contract: ports and clock blocks judge a command in M, and need a free cycle after each. So one
//           that directly follows another on the same resource is not passed on, but retried.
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

  output command_t   m_o,
  output target_t    m_operand_o,    // the resource that SETCLK or SETRDY names in its data
  output logic [5:0] m_bit_count_o,
  output logic       m_goes_on_o,    // it is in A in the next cycle
  output command_t   a_o,
  output logic       a_retry_o
);
  localparam int unsigned Ports = $countones(Present);
  localparam slot_t FirstClock = slot_t'(event_slots(Ports, Timers));

  function automatic target_t among(kind_e kind, int unsigned count, slot_t first_slot,
                                    logic [7:0] number);
    return '{
      kind: number[7:4] == '0 && (16'((1 << count) - 1) >> number[3:0] & 16'd1) != '0 ?
          kind : KindMissing,
      number: number[3:0],
      slot: first_slot + slot_t'(number[3:0]),
      width: '0
    };
  endfunction

  function automatic target_t locate_port(logic [15:0] width, logic [7:0] number);
    target_t port = '0;
    for (int unsigned index = 0; index < MaxPorts; index++) begin
      if (Present[index] && width[5:0] == 6'(port_width(index)) &&
          number[3:0] == 4'(port_number(index)))
        port |= {KindPort, 4'b0, slot_t'(port_slot(Present, index)), 6'b0};
    end
    if (width[15:6] != '0 || number[7:4] != '0) port.kind = KindMissing;
    port.number = number[3:0];
    port.width  = width[5:0];
    return port;
  endfunction

  function automatic target_t locate(logic [31:0] id);
    unique case (id[7:0])
      TypePort:    return locate_port(id[31:16], id[15:8]);
      TypeTimer:   return among(KindTimer, Timers, slot_t'(Ports), id[15:8]);
      TypeClock:   return among(KindClock, Clocks, FirstClock, id[15:8]);
      TypeSync:    return among(KindSync, Syncs, '0, id[15:8]);
      TypeThread:  return among(KindThread, Threads, '0, id[15:8]);
      TypeLock:    return among(KindLock, Locks, '0, id[15:8]);
      TypeChanend: return '{kind: KindElsewhere, default: '0};
      default:     return '0;
    endcase
  endfunction

  function automatic target_t target_of(resource_op_e op, logic [31:0] id);
    target_t target = locate(id);
    if (op inside {OpTake, OpClre} ||
        (op == OpGetr && target.kind inside {KindMissing, KindPort, KindClock}))
      target.kind = KindElsewhere;
    return target;
  endfunction

  function automatic logic is_clocked(kind_e kind);
    return kind inside {KindPort, KindClock};
  endfunction

  logic confirmed, clashes;

  assign confirmed = m_o.valid && confirm_i;
  assign clashes = a_o.valid && is_clocked(a_o.target.kind) && is_clocked(m_o.target.kind) &&
      (m_o.target.slot == a_o.target.slot ||
       (m_operand_o.kind == KindPort && m_operand_o.slot == a_o.target.slot));
  assign m_goes_on_o = confirmed && !clashes;

  always_ff @(posedge clk_i) begin
    if (request_i.valid) begin
      m_o.op        <= request_i.op;
      m_o.setting   <= request_i.op == OpSetc ? setting_of(request_i.data) : SetNothing;
      m_o.thread    <= request_i.thread;
      m_o.target    <= target_of(request_i.op, request_i.id);
      m_o.data      <= request_i.op == OpGetr ? '0 : request_i.data;
      m_bit_count_o <= request_i.bit_count;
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
