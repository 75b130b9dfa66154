// The shift and transfer registers of a bank of ports, and what instructions and clock edges do to
// them. A port has an instruction or edges in a cycle, never both; a fall comes before a sample.
//
// Every comparison with the limit, the time or the data is made a cycle ahead. So that it is right
// straight after SETPT, SETD and SETC, those write their value on the edge that brings them to A.
//
// A 32-bit port's word is one group, so shifts by a group rightly leave nothing.
// slang lint_off shift-count-overflow
module weft_port_buffers
  import weft_command_pkg::*;
  import weft_io_pkg::*;
#(
  parameter  int unsigned Width   = 1,
  parameter  int unsigned Count   = 16,
  localparam type         group_t = logic [Width-1:0],
  localparam type         bank_t  = logic [Count-1:0]
) (
  input logic  clk_i,
  input bank_t resets_i,
  input bank_t in_use_i,

  // verilator lint_off UNUSEDSIGNAL
  input port_mode_t    [Count-1:0] modes_i,  // Some fields of these are for the rest of the port.
  input port_options_t [Count-1:0] options_i,
  input port_preset_t              preset_i,
  input port_command_t             command_i,
  // verilator lint_on UNUSEDSIGNAL
  input port_limit_t               limit_i,
  input logic                      reference_runs_i,

  input  bank_t       next_i,
  input  bank_t       select_i,
  input  bank_t       fired_i,
  output bank_t       detaches_o,  // it has an instruction, other than a SETCLK that pauses
  output port_reply_t reply_o,
  output logic [31:0] word_o,  // in W: the received word or the timestamp, or else 0

  input port_edges_t [Count-1:0] edges_i,
  input bank_t                   fall_is_late_i,
  input logic [Count-1:0][15:0]  count_i,
  input logic [Count-1:0][15:0]  next_count_i,
  input group_t [Count-1:0]      sample_i,
  input group_t [Count-1:0]      next_sample_i,

  input  bank_t armed_i,
  input  bank_t awaited_i,
  output bank_t has_reader_o,
  output bank_t ready_o,
  output bank_t serves_o,
  output bank_t sending_o,

  output group_t [Count-1:0] group_o,
  output bank_t              driving_o,
  output bank_t              ready_out_o,
  output bank_t              steady_ready_out_o  // moves as if every falling edge were late
);
  localparam int unsigned WidthBits = $clog2(Width);

  typedef logic [5-WidthBits:0] groups_t;
  typedef logic [(Count > 1 ? $clog2(Count) : 1)-1:0] port_t;

  // Registers cost less than choosing what enters one. So each direction has its own, and a word
  // reaches received_q, as an output's time reaches timestamp_q, a cycle late by the only way in.
  logic [Count-1:0][31:0] shift_q, to_send_q, received_q;
  groups_t [Count-1:0] unsent_q, gathered_q, limit_q;
  bank_t shifting_q, spent_q;       // some group is unsent; none is but the one on the pins
  bank_t single_q;                 // the limit is one group
  bank_t whole_q, nearly_whole_q;  // the limit is gathered; it will be with one more group
  logic [Count-1:0][15:0] time_q, stamp_q, timestamp_q;
  bank_t captured_q, loaded_q, shows_received_q, shows_timestamp_q;

  bank_t is_output_q, full_q, timed_q, held_q, ready_in_q, peeks_q, at_time_q, stamped_on_time_q;
  need_t [Count-1:0] need_q;  // of the waiter

  accepts_t [Count-1:0] accepts_q;
  group_t [Count-1:0] data_q, received_group_q;
  bank_t conditional_q, received_meets_q, sample_meets_q;
  bank_t last_sample_q, earlier_sample_q, before_received_q;  // for TRANSITION

  bank_t awake, shows;

  assign awake     = in_use_i | resets_i;
  assign shows     = shows_received_q | shows_timestamp_q;
  assign sending_o = is_output_q & full_q;

  function automatic groups_t groups_in(logic [5:0] bit_count);
    return groups_t'(bit_count >> WidthBits);
  endfunction

  function automatic logic is_two(groups_t groups);
    return 6'(groups) == 6'd2;
  endfunction

  // low + 1 == high, without waiting for a carry.
  function automatic logic is_one_below(groups_t low, groups_t high);
    return (low ^ high) == ((low & ~high) << 1 | groups_t'(1));
  endfunction

  function automatic logic meets(port_t p, group_t value, logic earlier);
    if (value != data_q[p])
      return Width > 1 && value < data_q[p] ? accepts_q[p].less : accepts_q[p].greater;
    return accepts_q[p].equal && !(Width == 1 && accepts_q[p].only_new && earlier == value[0]);
  endfunction

  function automatic logic has_input(port_t p, logic is_timed);
    return !is_output_q[p] && full_q[p] && (!is_timed || stamped_on_time_q[p]) &&
        (!conditional_q[p] || (!modes_i[p].buffered && received_meets_q[p]));
  endfunction

  function automatic need_t lacking(port_t p);
    return '{
      word: !peeks_q[p] && !has_input(p, timed_q[p]),
      room: sending_o[p],
      drained: sending_o[p] || shifting_q[p],
      on_pins: sending_o[p] && !timed_q[p] && !options_i[p].leaves_reference && reference_runs_i
    };
  endfunction

  function automatic logic [31:0] shifted(port_t p, group_t entering);
    logic [31:0] word = shift_q[p] >> Width;
    for (int unsigned b = WidthBits; b < 6; b++)
      if (modes_i[p].transfer_width[b]) word[(1<<b)-Width+:Width] = entering;
    return word;
  endfunction

  // Until a port is armed it is not frozen, and might cease to be ready before it fires.
  always_comb begin
    ready_o = '0;
    for (int unsigned p = 0; p < Count && armed_i >> p != '0; p++) begin
      ready_o[p] = armed_i[p] && modes_i[p].role == RoleData &&
          (is_output_q[p] ? !full_q[p] : has_input(port_t'(p), timed_q[p]));
    end
  end

  always_comb begin
    need_t lacks;
    {lacks, detaches_o, reply_o} = '0;
    for (int unsigned p = 0; p < Count && select_i >> p != '0; p++) begin
      if (select_i[p]) begin
        lacks         = command_i.need & lacking(port_t'(p));
        detaches_o[p] = !lacks.on_pins;
        reply_o |= {lacks != '0, is_output_q[p], full_q[p], 6'(gathered_q[p]) << WidthBits, 32'b0};
        if (command_i.gets_data) reply_o.group |= 32'(data_q[p]);
        if (command_i.peeks || (command_i.reads && peeks_q[p])) reply_o.group |= 32'(sample_i[p]);
      end
    end
  end

  always_comb begin
    word_o = '0;
    for (int unsigned p = 0; p < Count && shows >> p != '0; p++)
      word_o |= received_q[p] & {32{shows_received_q[p]}} |
          32'(timestamp_q[p]) & {32{shows_timestamp_q[p]}};
  end

  always_ff @(posedge clk_i) begin
    shows_received_q  <= command_i.reads ? select_i & ~peeks_q : '0;
    shows_timestamp_q <= command_i.gets_timestamp ? select_i : '0;

    for (int unsigned index = 0; index < Count && awake >> index != '0; index++) begin
      if (awake[index]) begin : advance
        automatic port_t p = port_t'(index);
        automatic direction_e direction = modes_i[p].direction;
        automatic logic buffered = modes_i[p].buffered;
        automatic logic [5:0] transfer_width = modes_i[p].transfer_width;
        automatic logic resets = resets_i[p], selected = select_i[p];
        automatic logic is_output = is_output_q[p], full = full_q[p], timed = timed_q[p];
        automatic logic at_time = at_time_q[p], conditional = conditional_q[p];
        automatic groups_t unsent = unsent_q[p], gathered = gathered_q[p], limit = limit_q[p];
        automatic logic uses_ready_in = options_i[p].uses_ready_in;
        automatic logic uses_ready_out = options_i[p].uses_ready_out;

        automatic logic is_hit = timed && at_time;
        automatic logic is_whole = whole_q[p], is_spent = spent_q[p];
        automatic logic is_single = single_q[p];
        automatic logic is_ready = has_input(p, timed);

        // The falling edge.
        automatic logic falls = edges_i[p].falls;
        automatic logic is_due = falls && is_hit && (is_output || uses_ready_out);
        automatic logic may_send = falls && is_output && (!uses_ready_in || ready_in_q[p]);
        automatic logic sends = may_send && !is_spent && !is_hit;
        automatic logic loads = may_send && full && (is_hit || (is_spent && !timed));
        automatic logic turns = is_output && !full && direction == DirectionAuto &&
            ((falls && is_hit) || (may_send && is_spent && !timed && has_reader_o[p]));
        automatic logic invites = is_hit || (!timed && !is_whole);
        automatic logic ready_out = !falls ? ready_out_o[p] :
            uses_ready_out && (is_output ? sends || loads || turns : invites);

        // The sampling edge.
        automatic logic receives = edges_i[p].samples && (!uses_ready_in || edges_i[p].ready_in) &&
            (is_output ? turns : !uses_ready_out || (falls ? invites : ready_out_o[p] && !timed));
        automatic logic still_timed = timed && !is_due;
        automatic logic has_waiter = has_reader_o[p] || armed_i[p] ||
            (direction == DirectionIn && conditional);
        automatic logic is_frozen = has_input(p, still_timed) && (has_waiter || held_q[p]);
        automatic logic sample_meets =
            Width > 1 ? sample_meets_q[p] : meets(p, sample_i[p], last_sample_q[p]);
        automatic logic ends_word = buffered && has_waiter && (conditional ?
            sample_meets && (!still_timed || at_time) :
            still_timed && at_time && !has_input(p, 1'b1));
        automatic logic is_last = is_single || (nearly_whole_q[p] && !is_due);
        automatic logic fills_word = is_last && !(uses_ready_out && full && !conditional);
        automatic logic completes = receives && (ends_word || (fills_word && !is_frozen));
        automatic logic [31:0] word = shifted(p, sends ? '0 : sample_i[p]);

        // The instruction.
        automatic logic has_room = !(command_i.need.room && is_output && full);
        automatic logic reads = selected && command_i.reads && !peeks_q[p] && is_ready;
        automatic logic writes = selected && command_i.writes && has_room;
        automatic logic ends = selected && command_i.ends_input && !is_output;
        automatic logic clears = selected && command_i.clears_buffer;
        automatic logic fixes = selected && command_i.fixes_direction;
        automatic logic flushes = (reads && is_whole) || (ends && !full);
        automatic logic sets_limit = selected && ((command_i.sets_limit && has_room) ||
            (command_i.hopes_for_part && !peeks_q[p] && !is_ready));

        automatic logic captures = completes || flushes;
        automatic logic holds = fired_i[p] && is_ready;
        automatic logic next_timed = selected ?
            (command_i.sets_time && has_room) || (timed && !reads && !command_i.clears_time) :
            still_timed && !(receives && at_time);

        if (resets) shift_q[p] <= '0;
        else if (loads || sends || receives) shift_q[p] <= loads ? to_send_q[p] : word;
        if (resets) group_o[p] <= '0;
        else if (loads || sends) group_o[p] <= loads ? to_send_q[p][Width-1:0] : word[Width-1:0];
        if (resets) timestamp_q[p] <= '0;
        else if (loaded_q[p] || reads || holds) timestamp_q[p] <= stamp_q[p];
        if (captures || loads) stamp_q[p] <= count_i[p];
        if (writes) to_send_q[p] <= command_i.data;
        if (captured_q[p]) received_q[p] <= shift_q[p];
        if (captures) begin
          received_group_q[p]  <= selected ? shift_q[p][Width-1:0] : sample_i[p];
          before_received_q[p] <= selected ? earlier_sample_q[p] : last_sample_q[p];
        end
        {captured_q[p], loaded_q[p]} <= {captures, loads && !resets};

        if (loads || sends) unsent_q[p] <= is_spent || is_hit ? limit : unsent - groups_t'(1);
        if (resets || clears || fixes || (is_due && !loads)) {shifting_q[p], spent_q[p]} <= 2'b01;
        else if (loads) {shifting_q[p], spent_q[p]} <= {1'b1, is_single};
        else if (may_send) {shifting_q[p], spent_q[p]} <= {!is_spent, is_spent || is_two(unsent)};

        // An output gathers nothing, and its limit may change before it turns round.
        if (resets || clears || fixes || writes || flushes ||
            (receives ? ends_word || fills_word : is_due || is_output)) begin
          {gathered_q[p], whole_q[p], nearly_whole_q[p]} <= '0;
        end else if (receives) begin
          // It stops at 32 bits: a stalled port samples on if no fall comes to lower ready-out.
          gathered_q[p] <= is_due ? groups_t'(1) : gathered + groups_t'(!gathered[5-WidthBits]);
          whole_q[p] <= is_last;
          nearly_whole_q[p] <= is_last || (is_due ? is_two(limit) :
              gathered[0] == limit[0] && is_one_below(gathered >> 1, limit >> 1));
        end else if (sets_limit) begin
          {whole_q[p], nearly_whole_q[p]} <= {limit_i.whole, limit_i.nearly_whole};
        end else if (ends && gathered != '0) begin
          {whole_q[p], nearly_whole_q[p]} <= '1;
        end
        if (resets) {limit_q[p], single_q[p]} <= {groups_t'(1), 1'b1};
        else if (captures || loads || sets_limit || (ends && gathered != '0))
          {limit_q[p], single_q[p]} <= sets_limit || (selected && command_i.ends_input && full) ?
              {groups_in(limit_i.bit_count), limit_i.is_single} :
              {groups_in(transfer_width), transfer_width[WidthBits]};

        if (next_i[p] && preset_i.sets_condition) accepts_q[p] <= preset_i.accepts;
        if (next_i[p] && preset_i.sets_time &&
            !(modes_i[p].role == RoleData && is_output && full && !loads))
          time_q[p] <= preset_i.data[15:0];
        if (resets) data_q[p] <= '0;
        else if (next_i[p] && preset_i.sets_data) data_q[p] <= preset_i.data[Width-1:0];
        at_time_q[p]         <= next_count_i[p] == time_q[p];
        stamped_on_time_q[p] <= captures ? at_time : stamp_q[p] == time_q[p];
        sample_meets_q[p]    <= meets(p, next_sample_i[p], 1'b0);
        received_meets_q[p] <= completes ? sample_meets :
            meets(p, received_group_q[p], before_received_q[p]);

        if (resets) begin
          {is_output_q[p], driving_o[p], full_q[p], timed_q[p], held_q[p], conditional_q[p]} <= '0;
          {peeks_q[p], need_q[p], has_reader_o[p], last_sample_q[p], earlier_sample_q[p]} <= '0;
          {ready_in_q[p], ready_out_o[p], steady_ready_out_o[p]} <= '0;
          serves_o[p] <= 1'b1;
        end else begin
          if (fixes) begin
            {is_output_q[p], driving_o[p]} <= {2{command_i.data[4:3] == DirectionOut}};
          end else begin
            is_output_q[p] <= writes || (!turns && (clears ? driving_o[p] : is_output));
            driving_o[p]   <= loads || (!turns && driving_o[p]);
          end
          full_q[p] <= captures || writes || (full && !loads && !reads && !clears && !fixes &&
                                              !(selected && command_i.drops_word));
          timed_q[p] <= next_timed;
          held_q[p] <= holds ||
              (held_q[p] && is_ready && !reads && !clears && !(selected && command_i.clears_time));
          if (selected && command_i.setting == SetCondition)
            conditional_q[p] <= command_i.data[5:3] != CondNone;
          else if (receives && ends_word) conditional_q[p] <= 1'b0;
          peeks_q[p] <= direction == DirectionOut ||
              (direction == DirectionIn && !buffered && !conditional && !next_timed);

          if (edges_i[p].samples) ready_in_q[p] <= edges_i[p].ready_in;
          if (receives)
            {earlier_sample_q[p], last_sample_q[p]} <= {last_sample_q[p], sample_i[p][0]};
          ready_out_o[p]        <= ready_out && !clears;
          steady_ready_out_o[p] <= fall_is_late_i[p] ? ready_out : ready_out_o[p];

          if (selected && !command_i.crowded) need_q[p] <= command_i.need;
          has_reader_o[p] <= awaited_i[p] && need_q[p].word;
          serves_o[p] <= !selected &&
              (modes_i[p].role != RoleData || (need_q[p] & lacking(p)) == '0);
        end
      end
    end
  end
endmodule
