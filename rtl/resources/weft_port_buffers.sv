// The shift register and transfer registers of one port, and what instructions and clock edges do
// to them. While select_i is high the edges are ignored; weft_port offers them again.
module weft_port_buffers
  import weft_request_pkg::*;
  import weft_command_pkg::*;
  import weft_io_pkg::*;
#(
  parameter int unsigned Width = 1
) (
  input logic clk_i,
  input logic resets_i,

  input port_mode_t mode_i,
  input logic       slave_i,
  input logic       on_reference_i,  // attached to the reference clock block, which runs

  input  logic          select_i,
  // verilator lint_off UNUSEDSIGNAL
  input  port_command_t command_i,  // The operand is for weft_port.
  // verilator lint_on UNUSEDSIGNAL
  input  logic          crowded_i,
  input  logic          fires_i,
  output port_reply_t   reply_o,

  input port_edges_t      edges_i,
  input logic             fall_is_late_i,
  input logic [15:0]      count_i,
  input logic [Width-1:0] sample_i,

  input  logic armed_i,
  input  logic awaited_i,
  output logic has_reader_o,
  output logic ready_o,
  output logic serves_o,
  output logic sending_o,

  output logic [Width-1:0] group_o,
  output logic             driving_o,
  output logic             ready_out_o,
  output logic             steady_ready_out_o  // moves as if every falling edge were late
);
  localparam int unsigned WidthBits = $clog2(Width);

  typedef logic [Width-1:0] group_t;
  typedef logic [5-WidthBits:0] groups_t;

  // The part of the state that both instructions and edges change.
  typedef struct packed {
    logic       is_output;
    logic       driving;
    logic       full;
    logic       timed;
    logic       ready_out;
    condition_e condition;
    groups_t    groups;  // in the shift register
    groups_t    limit;   // in the next transfer
  } flow_t;

  typedef struct packed {
    flow_t flow;
    logic  loads;     // the word to send enters the shift register
    logic  sends;     // its next group moves to the pins
    logic  receives;  // a sample enters it
    logic  captures;  // it becomes the received word, with that sample
    logic  reads;     // an input completes
  } step_t;

  flow_t flow_q;
  // A transfer register for each direction costs less than choosing what enters one.
  logic [31:0] shift_q, to_send_q, received_q;
  logic [15:0] time_q, stamp_q, timestamp_q;
  group_t data_q;
  logic held_q, ready_in_q;
  logic [1:0] last_samples_q;
  logic before_received_q;  // the sample before the received one, for TRANSITION
  need_e need_q;            // of the waiter

  assign has_reader_o = awaited_i && need_q == NeedInput;
  assign driving_o    = flow_q.driving;
  assign ready_out_o  = flow_q.ready_out;

  function automatic logic uses_ready_in();
    return mode_i.handshake == Handshaken || (mode_i.handshake == Strobed && slave_i);
  endfunction

  function automatic logic uses_ready_out();
    return mode_i.handshake == Handshaken || (mode_i.handshake == Strobed && !slave_i);
  endfunction

  function automatic groups_t groups_in(logic [5:0] bit_count);
    return groups_t'(bit_count >> WidthBits);
  endfunction

  function automatic logic meets(group_t value, logic earlier);
    if (Width == 1 && flow_q.condition == CondTransition)
      return value == data_q && earlier != data_q[0];
    if (Width > 1 && flow_q.condition == CondGreater) return value > data_q;
    if (Width > 1 && flow_q.condition == CondLess) return value < data_q;
    return flow_q.condition == CondNone || (value == data_q) == (flow_q.condition == CondEqual);
  endfunction

  function automatic logic has_input(logic timed);
    return !flow_q.is_output && flow_q.full && (!timed || stamp_q == time_q) &&
        (mode_i.buffered ? flow_q.condition == CondNone :
                           meets(received_q[Width-1:0], before_received_q));
  endfunction

  function automatic logic is_ready();
    return mode_i.role == RoleData && (flow_q.is_output ? !flow_q.full : has_input(flow_q.timed));
  endfunction

  function automatic logic input_peeks();
    return mode_i.direction == DirectionOut || (mode_i.direction == DirectionIn &&
        !mode_i.buffered && !flow_q.timed && flow_q.condition == CondNone);
  endfunction

  function automatic logic lacks(need_e need);
    if (mode_i.role != RoleData) return 1'b0;
    unique case (need)
      NeedInput:   return !input_peeks() && !has_input(flow_q.timed);
      NeedRoom:    return flow_q.is_output && flow_q.full;
      NeedDrained: return flow_q.is_output && (flow_q.full || flow_q.groups != '0);
      NeedOnPins:  return flow_q.is_output && flow_q.full && !flow_q.timed && on_reference_i;
      default:     return 1'b0;
    endcase
  endfunction

  // An event counts on the port being frozen, and on no edge turning it round meanwhile.
  function automatic logic can_fire();
    return armed_i && is_ready() && !(flow_q.is_output && edges_i.falls &&
                                      (has_reader_o || (flow_q.timed && count_i == time_q)));
  endfunction

  function automatic logic [31:0] shifted(group_t entering);
    logic [31:0] word = (shift_q & transfer_mask(mode_i.transfer_width)) >> Width;
    for (int unsigned b = WidthBits; b < 6; b++)
      if (mode_i.transfer_width[b]) word |= 32'(entering) << ((1 << b) - Width);
    return word;
  endfunction

  function automatic step_t with_capture(step_t given);
    step_t step = given;
    step.captures    = 1'b1;
    step.flow.full   = 1'b1;
    step.flow.groups = '0;
    step.flow.limit  = groups_in(mode_i.transfer_width);
    return step;
  endfunction

  function automatic step_t after_fall();
    step_t step = '{flow: flow_q, default: '0};
    logic may_turn = mode_i.direction == DirectionAuto && !flow_q.full;
    logic may_send = !uses_ready_in() || ready_in_q;
    logic is_due = flow_q.timed && count_i == time_q && (flow_q.is_output || uses_ready_out());
    logic is_empty = is_due || flow_q.groups >> 1 == '0;  // once the group on the pins has gone

    if (is_due) {step.flow.timed, step.flow.groups} = '0;
    if (is_due && may_turn) {step.flow.is_output, step.flow.driving} = '0;
    if (flow_q.is_output && may_send) begin
      step.sends       = !is_empty;
      step.loads       = is_empty && !step.flow.timed && flow_q.full;
      step.flow.groups = step.loads ? flow_q.limit : is_empty ? '0 : flow_q.groups - groups_t'(1);
      if (step.loads) begin
        {step.flow.driving, step.flow.full} = 2'b10;
        step.flow.limit = groups_in(mode_i.transfer_width);
      end
      if (is_empty && !flow_q.timed && may_turn && has_reader_o)
        {step.flow.is_output, step.flow.driving} = '0;
    end
    // The limit is never 0, so an output that has just turned round has room.
    step.flow.ready_out = uses_ready_out() && (step.flow.is_output ? step.sends || step.loads :
        !step.flow.timed && (is_due || flow_q.is_output || flow_q.groups < flow_q.limit));
    return step;
  endfunction

  function automatic step_t after_sample(step_t given);
    step_t step = given;
    logic has_waiter = has_reader_o || armed_i ||
        (mode_i.direction == DirectionIn && flow_q.condition != CondNone);
    logic is_frozen = has_input(given.flow.timed) && (has_waiter || held_q);
    logic is_hit = given.flow.timed && count_i == time_q;
    logic matches_word = mode_i.buffered && has_waiter && !is_frozen &&
        meets(sample_i, last_samples_q[0]) &&
        (given.flow.timed ? is_hit : flow_q.condition != CondNone);
    // Of an input, a falling edge can only have emptied the shift register.
    logic was_emptied = flow_q.is_output || given.flow.timed != flow_q.timed;
    groups_t groups = was_emptied ? groups_t'(1) : flow_q.groups + groups_t'(1);
    logic is_whole = was_emptied ? flow_q.limit >> 1 == '0 :
        flow_q.groups >= flow_q.limit - groups_t'(1);
    logic stalls = uses_ready_out() && flow_q.full && flow_q.condition == CondNone;

    if (given.flow.is_output || (uses_ready_in() && !edges_i.ready_in) ||
        (uses_ready_out() && (!given.flow.ready_out || given.flow.timed)))
      return given;
    step.receives    = 1'b1;
    step.flow.groups = is_whole && !stalls ? '0 : groups;
    if (is_hit) step.flow.timed = 1'b0;
    if (matches_word) step.flow.condition = CondNone;
    return matches_word || (is_whole && !stalls && !is_frozen) ? with_capture(step) : step;
  endfunction

  function automatic step_t after_edges();
    step_t step = '{flow: flow_q, default: '0};
    if (edges_i.falls) step = after_fall();
    if (edges_i.samples) step = after_sample(step);
    return step;
  endfunction

  function automatic flow_t after_setting();
    flow_t flow = flow_q;
    if (mode_i.direction == DirectionIn && command_i.op inside {OpSetc, OpSetd, OpSetv})
      flow.full = 1'b0;
    if (command_i.setting == SetCondition) flow.condition = condition_e'(command_i.data[5:3]);
    if (command_i.setting == SetDirection && command_i.data[4:3] != DirectionAuto) begin
      {flow.is_output, flow.driving} = {2{command_i.data[4:3] == DirectionOut}};
      {flow.full, flow.groups}       = '0;
    end
    if (command_i.setting == SetClearBuffer) begin
      {flow.full, flow.ready_out, flow.groups} = '0;
      flow.is_output = flow_q.driving;
    end
    return flow;
  endfunction

  function automatic step_t after_command();
    step_t step = '{flow: after_setting(), default: '0};
    logic has_room = !lacks(NeedRoom);
    logic is_data = mode_i.role == RoleData;

    unique case (command_i.op)
      OpIn, OpInshr, OpInpw:
      if (is_data && !input_peeks()) begin
        if (has_input(flow_q.timed)) begin
          {step.reads, step.flow.timed, step.flow.full} = 3'b100;
          if (flow_q.groups >= flow_q.limit) step = with_capture(step);
        end else if (command_i.op == OpInpw && !crowded_i) begin
          step.flow.limit = groups_in(command_i.bit_count);
        end
      end
      OpOut, OpOutshr, OpOutpw:
      if (is_data && has_room) begin
        {step.flow.is_output, step.flow.full} = '1;
        if (!flow_q.is_output) step.flow.groups = '0;
        if (command_i.op == OpOutpw) step.flow.limit = groups_in(command_i.bit_count);
      end
      OpEndin:
      if (is_data && !flow_q.is_output) begin
        if (!flow_q.full) step = with_capture(step);
        else if (flow_q.groups != '0) step.flow.limit = flow_q.groups;
      end
      OpSetpsc: if (has_room) step.flow.limit = groups_in(command_i.bit_count);
      OpSettw:  step.flow.limit = groups_in(command_i.bit_count);
      OpSetpt:  if (has_room) step.flow.timed = 1'b1;
      OpClrpt:  step.flow.timed = 1'b0;
      default:  ;
    endcase
    return step;
  endfunction

  always_comb begin
    reply_o = '0;
    if (select_i) begin
      reply_o.blocked   = lacks(command_i.need);
      reply_o.is_output = flow_q.is_output;
      reply_o.full      = flow_q.full;
      if (command_i.need == NeedInput) reply_o.value = input_peeks() ? 32'(sample_i) : received_q;
      if (command_i.op == OpPeek) reply_o.value |= 32'(sample_i);
      if (command_i.op == OpGetd) reply_o.value |= 32'(data_q);
      if (command_i.op == OpGetts) reply_o.value |= 32'(timestamp_q);
      if (command_i.op == OpEndin) reply_o.value |= 32'(flow_q.groups) << WidthBits;
    end
    if (fires_i) reply_o.blocked = !can_fire();
  end

  always_ff @(posedge clk_i) begin
    if (resets_i) begin
      flow_q <= '{condition: CondNone, limit: groups_t'(1), default: '0};
      {shift_q, group_o, data_q, timestamp_q, last_samples_q, held_q, ready_in_q} <= '0;
      {ready_o, sending_o, steady_ready_out_o} <= '0;
      serves_o <= 1'b1;
      need_q   <= NeedNothing;
    end else if (mode_i.in_use) begin : advance
      automatic step_t step = select_i ? after_command() : after_edges();
      automatic logic [31:0] word = shifted(step.receives ? sample_i : '0);
      automatic logic holds = fires_i && can_fire() && !flow_q.is_output;

      flow_q <= step.flow;
      if (step.loads) shift_q <= to_send_q;
      else if (step.sends || step.receives) shift_q <= word;
      if (step.loads) group_o <= to_send_q[Width-1:0];
      else if (step.sends) group_o <= word[Width-1:0];
      if (step.receives) last_samples_q <= {last_samples_q[0], sample_i[0]};
      if (step.captures) begin
        received_q        <= select_i ? shift_q : word;
        before_received_q <= last_samples_q[select_i];
        stamp_q           <= count_i;
      end
      if (step.loads || step.reads || holds) timestamp_q <= flow_q.is_output ? count_i : stamp_q;
      if (edges_i.samples && !select_i) ready_in_q <= edges_i.ready_in;

      held_q <= holds || (held_q && is_ready() && !step.reads);
      if (select_i) begin
        if (command_i.op == OpClrpt || command_i.setting == SetClearBuffer) held_q <= 1'b0;
        if (command_i.op == OpSetd) data_q <= command_i.data[Width-1:0];
        if (command_i.op == OpSetpt && !lacks(NeedRoom)) time_q <= command_i.data[15:0];
        if (!(flow_q.is_output && flow_q.full)) to_send_q <= command_i.data;
        if (!crowded_i) need_q <= command_i.need;
      end

      ready_o            <= is_ready();
      serves_o           <= !select_i && !lacks(need_q);
      sending_o          <= flow_q.is_output && flow_q.full;
      steady_ready_out_o <= fall_is_late_i ? step.flow.ready_out : flow_q.ready_out;
    end
  end
endmodule
