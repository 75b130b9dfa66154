// docs/port-contract.md for one serialising port, step by step and in that page's words. It is
// written to be read beside the page, and would make poor hardware.
module formal_port
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_port_pkg::clock_t;
#(
  parameter  int unsigned W       = 1,
  localparam type         group_t = logic [W-1:0]
) (
  input logic clk_i,
  input logic rst_ni,

  input  logic         acts_i,
  input  resource_op_e op_i,
  input  logic [31:0]  data_i,
  input  logic [5:0]   bit_count_i,
  output logic         traps_o,
  output logic         pauses_o,
  output logic [31:0]  result_o,

  input  logic waiter_leaves_i,  // If there is a waiter, it acts again or takes an event.
  output logic is_vacant_o,
  output logic is_asleep_o,      // There is a waiter, which has not been served yet.
  output logic serves_o,
  input  logic armed_i,
  input  logic fired_i,
  output logic offers_event_o,

  input clock_t [1:0] clocks_i,
  input logic         block_0_runs_i,

  input  group_t pins_i,
  output group_t pins_o,
  output group_t pins_oe_o
);
  typedef logic [5:0] length_t;  // in bits or groups

  // Settings with several values hold bits 5:3 of the SETC that chose them.
  localparam logic [2:0] Strobed = SetcRdyStrobed[5:3], Handshake = SetcRdyHandshake[5:3];
  localparam logic [2:0] In = SetcDirIn[5:3], Out = SetcDirOut[5:3];
  localparam logic [2:0] Data = SetcPortDataport[5:3], Clock = SetcPortClockport[5:3];
  localparam logic [2:0] Zeros = SetcDrivePullUp[5:3], Ones = SetcDrivePullDown[5:3];
  localparam logic [2:0] None = 3'd0;

  // All that a reset clears.
  typedef struct packed {
    logic        on;
    logic        clock;
    length_t     tw;
    logic        buffered, slave, late, invert;
    logic [2:0]  handshake, direction, role, drive, pin_delay, condition;
    logic        has_ready_source;  // which can only be the port itself
    group_t      data;

    logic        is_output, driving;
    group_t      group;
    logic [15:0] count, due_time, stamp, timestamp;
    logic        timed, full;
    logic [31:0] to_send, sending, gathered, received;
    length_t     out_limit, left, n, in_limit;
    logic        whole, ended, loaded1, loaded2, held, ready_in, ready_out;

    logic         falls, samples;
    group_t [5:1] line;
    group_t [2:0] values, enables;  // on their way to the pins
    logic [1:0]   foreseen;         // in the last cycle, and in the one before
    logic         has_waiter_op;
    resource_op_e waiter_op;
  } port_t;

  port_t p_q, p;
  group_t first_q, second_q, level_q, pin_wire, next_level;
  logic [15:0] last_timestamp_q;
  logic clock_ready_q, awaited_q, asleep_q;

  function automatic length_t groups_in(length_t bits);
    return bits >> $clog2(W);
  endfunction

  function automatic logic uses_ready_in();
    return p_q.handshake == Handshake || (p_q.handshake == Strobed && p_q.slave);
  endfunction

  function automatic logic uses_ready_out();
    return p_q.handshake == Handshake || (p_q.handshake == Strobed && !p_q.slave);
  endfunction

  function automatic logic meets(logic [31:0] register);
    case (p_q.condition)
      SetcCondEq[5:3]:  return register[31-:W] == p_q.data;
      SetcCondNeq[5:3]: return register[31-:W] != p_q.data;
      SetcCondGr[5:3]:  return register[31-:W] > p_q.data;
      SetcCondLs[5:3]:  return register[31-:W] < p_q.data;
      default:          return register[31] == p_q.data[0] && register[30] != p_q.data[0];
    endcase
  endfunction

  function automatic logic [31:0] with_sample(group_t sample);
    return 32'({sample, p_q.gathered} >> W);
  endfunction

  function automatic logic has_word();
    return p_q.full && !p_q.is_output && !p_q.timed &&
        (p_q.condition == None || (!p_q.buffered && meets(p_q.received)));
  endfunction

  function automatic logic is_input(resource_op_e op);
    return op inside {OpIn, OpInshr, OpInpw};
  endfunction

  function automatic logic is_output(resource_op_e op);
    return op inside {OpOut, OpOutshr, OpOutpw};
  endfunction

  function automatic logic has_reader();
    return awaited_q && p_q.has_waiter_op && is_input(p_q.waiter_op);
  endfunction

  function automatic logic is_watched();
    return has_reader() || armed_i || (p_q.direction == In && p_q.condition != None);
  endfunction

  function automatic logic peeks();
    return p_q.direction == Out || (p_q.direction == In && !p_q.buffered &&
        p_q.condition == None && !p_q.timed && !has_reader());
  endfunction

  function automatic logic would_pause(resource_op_e op);
    logic is_full_output = p_q.full && p_q.is_output;

    if (p_q.role != Data) return 1'b0;
    if (is_input(op)) return !peeks() && !has_word();
    if (is_output(op) || op inside {OpSetpsc, OpSetpt}) return is_full_output;
    if (op == OpSyncr) return p_q.is_output && (p_q.full || p_q.left > 0);
    return op == OpSetclk && is_full_output && !p_q.timed && p_q.clock == 0 && block_0_runs_i;
  endfunction

  function automatic logic is_legal_mode();
    case (data_i)
      SetcCondNone, SetcCondEq, SetcCondNeq, SetcIeModeEvent, SetcIeModeInterrupt, SetcDriveDrive,
          SetcDrivePullDown, SetcDrivePullUp, SetcDirAuto, SetcDirIn, SetcDirOut, SetcRunClrbuf,
          SetcMsMaster, SetcMsSlave, SetcBufBuffers, SetcRdyNoready, SetcSdelayNosdelay,
          SetcSdelaySdelay, SetcPortDataport, SetcInvNoinvert:
      return 1'b1;
      SetcInvInvert, SetcPortClockport, SetcPortReadyport, SetcCondTransition: return W == 1;
      SetcCondGr, SetcCondLs:           return W > 1;
      SetcRdyStrobed, SetcRdyHandshake: return p_q.buffered;
      SetcBufNobuffers:                 return p_q.tw == W && p_q.handshake == None;
      default: return (data_i & ~32'h38) == SetcPinDelay && data_i[5:3] <= 5;
    endcase
  endfunction

  function automatic logic is_part(logic [31:0] bits);
    return p_q.buffered && bits != 0 && bits <= p_q.tw && (bits & (W - 1)) == 0;
  endfunction

  function automatic logic is_reset();
    return op_i == OpSetc && data_i inside {SetcInuseOff, SetcInuseOn};
  endfunction

  function automatic logic is_legal();
    if (is_reset()) return 1'b1;
    if (!p_q.on) return 1'b0;
    case (op_i)
      OpSetv, OpSetev, OpEet, OpEef, OpSetd, OpGetd, OpIn, OpInshr, OpPeek, OpSetpt, OpClrpt,
          OpGetts, OpSyncr:
      return 1'b1;
      OpSetc:          return is_legal_mode();
      OpOut, OpOutshr: return p_q.direction != In;
      OpOutpw:         return p_q.direction != In && is_part(32'(bit_count_i));
      OpInpw:          return is_part(32'(bit_count_i));
      OpSetpsc:        return is_part(data_i);
      OpEndin:         return p_q.buffered && !(p_q.is_output && p_q.role == Data);
      OpSettw:  return data_i == W || (p_q.buffered && data_i > W && data_i inside {4, 8, 32});
      OpSetclk: return data_i[7:0] == TypeClock && data_i[15:8] < 2;
      OpSetrdy: return W == 1 && data_i == {16'd1, 8'd0, TypePort};
      default:  return 1'b0;
    endcase
  endfunction

  function automatic logic [31:0] result();
    length_t bits = peeks() ? length_t'(W) : p_q.tw;
    logic [31:0] word = peeks() ? 32'(level_q) : p_q.received >> (32 - bits);

    if (p_q.role != Data && (is_input(op_i) || op_i == OpEndin)) return '0;
    case (op_i)
      OpIn, OpInpw: return word;
      OpInshr:      return data_i >> bits | word << (32 - bits);
      OpOutshr:     return data_i >> p_q.tw;
      OpPeek:       return 32'(level_q);
      OpGetd:       return 32'(p_q.data);
      OpGetts:      return 32'(last_timestamp_q);
      OpEndin:      return (32'(p_q.n) << $clog2(W)) + (p_q.full ? p_q.tw : 0);
      default:      return '0;
    endcase
  endfunction

  function automatic port_t turned_round(port_t s);
    if (s.direction == None) {s.is_output, s.driving} = '0;
    return s;
  endfunction

  function automatic port_t after_fall(port_t s);
    logic is_ready = s.ready_in || !uses_ready_in();

    s.count++;
    if (s.timed && s.count == s.due_time && (s.is_output || uses_ready_out())) begin
      {s.timed, s.left, s.n, s.whole, s.ended} = '0;
      if (s.is_output && !s.full) s = turned_round(s);
    end
    if (s.is_output && is_ready) begin
      if (s.left > 0) s.left--;
      if (s.left > 0) begin
        s.sending >>= W;
        s.group = s.sending[W-1:0];
      end else if (!s.timed && s.full) begin
        {s.sending, s.group} = {s.to_send, s.to_send[W-1:0]};
        {s.left, s.out_limit} = {s.out_limit, groups_in(s.tw)};
        {s.full, s.driving, s.loaded1} = 3'b011;
      end else if (!s.timed && has_reader()) begin
        s = turned_round(s);
      end
    end
    s.ready_out = uses_ready_out() && (s.is_output ? s.left > 0 && is_ready : !s.timed && !s.whole);
    return s;
  endfunction

  function automatic port_t after_sample(port_t s);
    logic hit, is_match;

    s.ready_in = clock_ready_q;
    if (p_q.is_output || s.whole || (uses_ready_in() && !s.ready_in) ||
        (uses_ready_out() && (s.timed || !s.ready_out)))
      return s;
    s.gathered = with_sample(level_q);
    s.n++;
    hit = s.timed && s.count == s.due_time;
    is_match = s.buffered && s.condition != None && meets(s.gathered) &&
        (hit || (is_watched() && !s.timed));
    if (is_match) s.condition = None;
    if (hit) s.timed = 1'b0;
    if (hit || is_match) s.full = 1'b0;
    if (s.n >= s.in_limit || is_match || (hit && s.condition == None))
      {s.whole, s.in_limit} = {1'b1, groups_in(s.tw)};
    return s;
  endfunction

  function automatic port_t after_mode(port_t s);
    logic [2:0] value = data_i[5:3];

    case (data_i[15:0] & ~16'h38)
      SetcCondNone:       s.condition = value;
      SetcDriveDrive:     s.drive = value;
      SetcDirAuto:        s.direction = value;
      SetcMsMaster:       s.slave = value[0];
      SetcBufNobuffers:   s.buffered = value[0];
      SetcRdyNoready:     s.handshake = value;
      SetcSdelayNosdelay: s.late = value[0];
      SetcPortDataport:   s.role = value;
      SetcInvNoinvert:    s.invert = value[0];
      SetcPinDelay:       s.pin_delay = value;
      default:            ;
    endcase
    if (data_i inside {SetcRunClrbuf, SetcDirIn, SetcDirOut})
      {s.full, s.whole, s.ended, s.n, s.left} = '0;
    if (data_i inside {SetcDirIn, SetcDirOut}) {s.is_output, s.driving} = {2{value == Out}};
    if (data_i == SetcRunClrbuf)
      {s.held, s.ready_out, s.out_limit, s.is_output} = {2'b00, groups_in(s.tw), s.driving};
    return s;
  endfunction

  function automatic port_t after_reset(logic on);
    return '{on: on, tw: length_t'(W), in_limit: 6'd1, out_limit: 6'd1, waiter_op: OpIn,
             default: '0};
  endfunction

  function automatic port_t after_instruction(port_t s);
    length_t groups = groups_in(data_i[5:0]);

    if (is_reset()) return after_reset(data_i[3]);
    if (is_output(op_i) && s.role == Data) begin
      if (!s.is_output) {s.n, s.whole, s.ended} = '0;
      {s.is_output, s.full, s.to_send, s.in_limit} = {2'b11, data_i, groups_in(s.tw)};
      if (op_i == OpOutpw) s.out_limit = groups_in(bit_count_i);
    end
    case (op_i)
      OpEndin:  if (s.role == Data) s.in_limit = groups_in(s.tw);
      OpSetpsc: {s.in_limit, s.out_limit} = {2{groups}};
      OpSettw:  {s.tw, s.in_limit, s.out_limit} = {data_i[5:0], groups, groups};
      OpSetpt:  {s.due_time, s.timed} = {data_i[15:0], 1'b1};
      OpClrpt:  {s.timed, s.held} = '0;
      OpSetclk: {s.clock, s.count, s.stamp, s.falls, s.samples} = {data_i[8], 34'b0};
      OpSetrdy: s.has_ready_source = 1'b1;
      OpSetd:   s.data = data_i[W-1:0];
      OpSetc:   s = after_mode(s);
      default:  ;
    endcase
    if (op_i inside {OpSetc, OpSetd, OpSetv} && p_q.direction == In) s.full = 1'b0;
    return s;
  endfunction

  // The pins of three cycles later, from the state that the last cycle left.
  function automatic logic [2*W-1:0] drive();
    group_t value = p_q.group;
    group_t enable = '1;

    if (p_q.role == Clock) value = group_t'(clocks_i[p_q.clock].was_high);
    else if (p_q.role != Data) value = group_t'(p_q.has_ready_source && p_q.ready_out);
    value ^= group_t'(p_q.invert);
    if (p_q.drive == Zeros) enable = ~value;
    if (p_q.drive == Ones) enable = value;
    if (!p_q.on || (p_q.role == Data && !p_q.driving)) enable = '0;
    return {value, enable};
  endfunction

  assign pins_o      = p_q.values[2];
  assign pins_oe_o   = p_q.enables[2];
  assign pin_wire    = pins_oe_o & pins_o | ~pins_oe_o & pins_i;
  assign next_level  = p_q.on ? second_q ^ group_t'(p_q.invert) : '0;
  assign traps_o     = acts_i && !is_legal();
  assign pauses_o    = acts_i && is_legal() && would_pause(op_i);
  assign result_o    = result();
  assign is_vacant_o = !awaited_q || waiter_leaves_i;
  assign is_asleep_o = asleep_q;
  assign serves_o    = !p_q.has_waiter_op || !would_pause(p_q.waiter_op);

  always_comb begin
    automatic clock_t block = clocks_i[p_q.clock];
    automatic logic is_data = p_q.on && p_q.role == Data;
    automatic logic goes_on = acts_i && !traps_o && !pauses_o;
    automatic logic ends = goes_on && op_i == OpEndin && is_data;
    automatic logic waits = p_q.full && p_q.condition == None &&
        (uses_ready_out() || (!p_q.timed && (p_q.ended || ends)));
    automatic logic frozen = has_word() && (is_watched() || p_q.held);
    automatic logic too_late = p_q.full && !p_q.is_output && p_q.timed && p_q.stamp == p_q.due_time;
    automatic logic foresees, word_moved_on = 1'b0;

    // Steps 1 and 7.
    p         = p_q;
    p.line    = {p_q.line[4:1], pin_wire};
    p.falls   = is_data && block.next_falls;
    p.samples = is_data && !p_q.samples && (p_q.late ? block.next_falls : block.next_rises);
    {p.values[2:1], p.enables[2:1]} = {p_q.values[1:0], p_q.enables[1:0]};
    {p.values[0], p.enables[0]} = drive();

    foresees = p.samples && !p_q.is_output && !p_q.buffered && !p_q.timed &&
        !(acts_i && !traps_o) && (p_q.condition == None || meets(with_sample(next_level)));
    offers_event_o = armed_i && is_data && (p_q.is_output ? !p_q.full : has_word() ||
        p_q.foreseen != '0 || (foresees && !p_q.late && block.next_rises_by_itself));
    p.foreseen = acts_i && !traps_o ? '0 : {p_q.foreseen[0], foresees};

    // Step 2.
    if (!has_word()) p.held = 1'b0;
    else if (fired_i) {p.held, p.timestamp} = {1'b1, p.stamp};
    if (p.loaded2) p.timestamp = p.stamp;
    if (p.loaded1) p.stamp = p.count;
    {p.loaded2, p.loaded1} = {p.loaded1, 1'b0};
    if (goes_on && is_input(op_i) && is_data && !peeks())
      {p.timestamp, p.full, p.held, p.out_limit} = {p.stamp, 2'b00, groups_in(p.tw)};
    if (ends && !(p.full && p.n == 0)) {p.whole, p.ended} = '1;

    // Step 3.
    if (p.whole && !waits) begin
      if (!frozen) {p.received, p.full, p.stamp, word_moved_on} = {p.gathered, 1'b1, p.count, 1'b1};
      {p.whole, p.ended, p.n} = '0;
    end

    // Steps 4 and 5.
    if (p_q.falls) p = after_fall(p);
    if (p_q.samples) begin
      automatic logic was_whole = p.whole;

      p = after_sample(p);
      word_moved_on |= p.whole && !was_whole;
    end

    // Step 6.
    if (too_late) p.timed = 1'b0;
    if (goes_on) p = after_instruction(p);
    if (pauses_o && is_vacant_o) begin
      {p.has_waiter_op, p.waiter_op} = {1'b1, op_i};
      if (op_i == OpInpw && !word_moved_on) p.in_limit = groups_in(bit_count_i);
    end
    if (block.starts) {p.count, p.stamp} = '0;
  end

  always_ff @(posedge clk_i) begin
    p_q           <= rst_ni ? p : after_reset(1'b0);
    first_q       <= p_q.pin_delay == 0 ? pin_wire : p_q.line[p_q.pin_delay];
    second_q      <= first_q;
    level_q       <= next_level;
    clock_ready_q <= clocks_i[p_q.clock].next_ready;
    awaited_q     <= rst_ni && (pauses_o || !is_vacant_o);
    asleep_q      <= rst_ni && (is_vacant_o ? pauses_o : asleep_q && !serves_o);

    last_timestamp_q <= p_q.timestamp;
  end
endmodule
