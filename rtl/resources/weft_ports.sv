// The ports. An instruction is judged once, in M, and reaches its port in A if it is legal. The
// shifters of INSHR and OUTSHR are here too, shared by all.
module weft_ports
  import weft_request_pkg::*;
  import weft_resource_pkg::*;
  import weft_resource_trace_pkg::*;
  import weft_command_pkg::*;
  import weft_io_pkg::*;
#(
  parameter  ports_t      Present = '1,  // at least one
  parameter  int unsigned Clocks  = 6,
  localparam int unsigned Ports   = $countones(Present)
) (
  input logic clk_i,
  input logic rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  input  command_t   m_i,  // Each unit reads only some fields of a command.
  input  target_t    m_operand_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic [5:0] m_bit_count_i,
  input  logic       m_goes_on_i,
  output logic       m_operand_on_o,  // the operand is a port that is in use

  input  logic   crowded_i,
  input  logic   fires_i,
  input  slot_t  fired_slot_i,
  output reply_t reply_o,  // for an event, `pauses` means that the port refuses it

  input  logic [Ports-1:0] armed_i,
  input  logic [Ports-1:0] awaited_i,
  output logic [Ports-1:0] ready_o,
  output logic [Ports-1:0] serves_o,
  output logic             sending_o,
  output logic             in_use_o,

  input  clocks_t     clocks_i,
  input  logic        reference_runs_i,
  output logic [15:0] levels_o,  // of the 1-bit ports

  // verilator lint_off UNUSEDSIGNAL
  input  pins_t pins_i,  // Some belong to ports that are absent.
  // verilator lint_on UNUSEDSIGNAL
  output pins_t pins_o,
  output pins_t pins_oe_o,

  output port_trace_t [MaxPorts-1:0] trace_o,
  output pins_t                      trace_levels_o,
  output pins_t                      trace_groups_o
);
  typedef logic [Ports-1:0] slots_t;

  port_mode_t modes[Ports];
  port_reply_t replies[Ports];
  slots_t ready_outs, sending, in_use, fires, select_q;

  // verilator lint_off UNUSEDSIGNAL
  ports_t levels;  // Only 1-bit ports can be clocks.
  // verilator lint_on UNUSEDSIGNAL

  port_command_t command_q;
  logic illegal_q, is_data_q;
  logic [5:0] transfer_width_q;
  logic [31:0] kept_q;  // the bits of the value that the result takes as they are
  logic [31:0] rest_q;  // what INSHR and OUTSHR keep of their register

  function automatic port_mode_t mode_of(logic [4:0] slot);
    port_mode_t mode = '0;
    for (int unsigned s = 0; s < Ports; s++) if (slot == 5'(s)) mode |= modes[s];
    return mode;
  endfunction

  function automatic logic [5:0] bit_count();
    return m_i.op inside {OpInpw, OpOutpw} ? m_bit_count_i : m_i.data[5:0];
  endfunction

  function automatic logic is_legal_setting(logic is_buffered, logic needs_buffers);
    logic is_narrow = m_i.target.width[0];
    unique case (m_i.setting)
      SetCondition:
      return m_i.data[5:3] inside {CondNone, CondEqual, CondNotEqual} ||
          (is_narrow ? m_i.data[5:3] == CondTransition : m_i.data[5:3] inside {CondGreater, CondLess});
      SetEventMode, SetDrive, SetDirection, SetClearBuffer, SetSlave, SetSampleEdge: return 1'b1;
      SetInvert, SetRole: return is_narrow || m_i.data[4:3] == '0;
      SetPinDelay: return m_i.data[5:3] <= 3'(MaxPinDelay);
      SetHandshake: return is_buffered || m_i.data[4:3] == NoReady;
      SetBuffered: return m_i.data[3] || !needs_buffers;
      default: return 1'b0;
    endcase
  endfunction

  // verilator lint_off UNUSEDSIGNAL
  // A port's role makes no instruction illegal.
  function automatic logic is_legal(port_mode_t mode);
    // verilator lint_on UNUSEDSIGNAL
    logic [5:0] count = bit_count();
    logic [5:2] width = m_i.target.width[5:2];
    logic [5:0] below_width = {1'b0, width[5], |width[5:4], |width[5:3], {2{|width}}};
    logic is_whole_groups = count != '0 && (count & below_width) == '0;
    logic fits = mode.buffered && is_whole_groups && count <= mode.transfer_width;
    logic is_small = m_i.data[31:6] == '0;

    if (m_i.setting == SetInuse) return 1'b1;
    if (!mode.in_use) return 1'b0;
    unique case (m_i.op)
      OpSetv, OpSetev, OpEet, OpEef, OpSetd, OpGetd, OpIn, OpInshr, OpPeek, OpSetpt, OpClrpt,
          OpGetts, OpSyncr:
      return 1'b1;
      OpSetc:
      return is_legal_setting(
          mode.buffered, (mode.transfer_width & m_i.target.width) == '0 || mode.handshake != NoReady
      );
      OpOut, OpOutshr: return mode.direction != DirectionIn;
      OpOutpw: return mode.direction != DirectionIn && fits;
      OpInpw: return fits;
      OpSetpsc: return is_small && fits;
      OpEndin: return mode.buffered;
      OpSettw:
      return is_small && (count == m_i.target.width ||
          (mode.buffered && is_whole_groups && count inside {6'd4, 6'd8, 6'd32}));
      OpSetclk: return m_operand_i.kind == KindClock;
      OpSetrdy: return m_i.target.width[0] && m_operand_on_o;
      default: return 1'b0;
    endcase
  endfunction

  function automatic need_e need_of(resource_op_e op);
    unique case (op)
      OpIn, OpInshr, OpInpw:                       return NeedInput;
      OpOut, OpOutshr, OpOutpw, OpSetpsc, OpSetpt: return NeedRoom;
      OpSyncr:                                     return NeedDrained;
      OpSetclk:                                    return NeedOnPins;
      default:                                     return NeedNothing;
    endcase
  endfunction

  function automatic logic [31:0] shifted_down(logic [31:0] word, logic [5:0] width);
    logic [31:0] rest = '0;
    for (int unsigned b = 0; b < 6; b++) if (b != 1 && width[b]) rest |= word >> (1 << b);
    return rest;
  endfunction

  function automatic logic [31:0] at_top(logic [31:0] word, logic [5:0] width);
    logic [31:0] top = '0;
    for (int unsigned b = 0; b < 6; b++) if (b != 1 && width[b]) top |= word << (32 - (1 << b));
    return top;
  endfunction

  assign m_operand_on_o = m_operand_i.kind == KindPort &&
      (in_use & slots_t'(1) << m_operand_i.slot[4:0]) != '0;

  always_ff @(posedge clk_i) begin
    {select_q, illegal_q} <= '0;
    if (m_i.valid && m_i.target.kind == KindPort) begin : judge
      automatic port_mode_t mode = mode_of(m_i.target.slot[4:0]);
      automatic logic is_data = mode.role == RoleData;
      automatic logic [31:0] mask = transfer_mask(mode.transfer_width);

      if (m_goes_on_i && rst_ni) begin
        if (is_legal(mode)) select_q <= slots_t'(1) << m_i.target.slot[4:0];
        else illegal_q <= 1'b1;
      end
      command_q <= '{
        op: m_i.op,
        setting: m_i.setting,
        need: need_of(m_i.op),
        bit_count: bit_count(),
        operand: m_i.op == OpSetclk ? 5'(m_operand_i.number) : m_operand_i.slot[4:0],
        data: m_i.op inside {OpOut, OpOutshr, OpOutpw} ? m_i.data & mask : m_i.data
      };
      is_data_q        <= is_data;
      transfer_width_q <= is_data ? mode.transfer_width : '0;
      if (m_i.op inside {OpPeek, OpGetd, OpGetts}) kept_q <= '1;
      else kept_q <= is_data && m_i.op inside {OpIn, OpInpw} ? mask : '0;
      rest_q <= m_i.op == OpOutshr || (m_i.op == OpInshr && is_data) ?
          shifted_down(m_i.data, mode.transfer_width) : '0;
    end
  end

  assign fires     = fires_i ? slots_t'(1) << fired_slot_i : '0;
  assign sending_o = sending != '0;
  assign in_use_o  = in_use != '0;
  assign levels_o  = levels[15:0];

  always_comb begin
    port_reply_t reply;
    reply   = '0;
    reply_o = '{illegal: illegal_q, default: '0};
    if (select_q != '0 || fires_i) for (int unsigned s = 0; s < Ports; s++) reply |= replies[s];
    reply_o.pauses = reply.blocked;
    if (select_q != '0) begin
      reply_o.result = reply.value & kept_q | rest_q;
      if (command_q.op == OpInshr) reply_o.result |= at_top(reply.value, transfer_width_q);
      if (command_q.op == OpEndin) begin
        reply_o.illegal |= reply.is_output;
        if (is_data_q)
          reply_o.result[6:0] |= 7'(reply.value[5:0]) + (reply.full ? 7'(transfer_width_q) : '0);
      end
    end
  end

  for (genvar index = 0; index < MaxPorts; index++) begin : gen_ports
    localparam int unsigned Width = port_width(index);
    localparam int unsigned Pin = port_first_pin(index);

    if (Present[index]) begin : gen_present
      localparam int unsigned Slot = port_slot(Present, index);

      assign in_use[Slot] = modes[Slot].in_use;

      weft_port #(
        .Width (Width),
        .Clocks(Clocks)
      ) port (
        .clk_i,
        .rst_ni,
        .select_i      (select_q[Slot]),
        .command_i     (command_q),
        .crowded_i,
        .fires_i       (fires[Slot]),
        .reply_o       (replies[Slot]),
        .mode_o        (modes[Slot]),
        .armed_i       (armed_i[Slot]),
        .awaited_i     (awaited_i[Slot]),
        .ready_o       (ready_o[Slot]),
        .serves_o      (serves_o[Slot]),
        .sending_o     (sending[Slot]),
        .clocks_i,
        .reference_runs_i,
        .ready_outs_i  (32'(ready_outs)),
        .ready_out_o   (ready_outs[Slot]),
        .level_o       (levels[index]),
        .pins_i        (pins_i[Pin+:Width]),
        .pins_o        (pins_o[Pin+:Width]),
        .pins_oe_o     (pins_oe_o[Pin+:Width]),
        .trace_o       (trace_o[index]),
        .trace_levels_o(trace_levels_o[Pin+:Width]),
        .trace_group_o (trace_groups_o[Pin+:Width])
      );
    end else begin : gen_absent
      assign pins_o[Pin+:Width]         = '0;
      assign pins_oe_o[Pin+:Width]      = '0;
      assign levels[index]              = 1'b0;
      assign trace_o[index]             = '0;
      assign trace_levels_o[Pin+:Width] = '0;
      assign trace_groups_o[Pin+:Width] = '0;
    end
  end
endmodule
