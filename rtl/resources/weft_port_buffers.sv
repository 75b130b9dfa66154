// The shift register and transfer registers of one port, and what instructions and clock edges do
// to them. A cycle has an instruction or edges, never both; a falling edge comes before a sample.
//
// Every comparison with the time or the data is made a cycle ahead. So that it is right straight
// after SETPT, SETD and SETC, those write their value on the edge that brings them to A.
//
// No module of a port calls a function: Verilator would then compile each port separately.
module weft_port_buffers
  import weft_command_pkg::*;
  import weft_io_pkg::*;
#(
  parameter int unsigned Width = 1
) (
  input logic clk_i,
  input logic resets_i,

  // verilator lint_off UNUSEDSIGNAL
  input port_mode_t    mode_i,  // Some fields of these are for weft_port.
  input port_preset_t  preset_i,
  input port_command_t command_i,
  // verilator lint_on UNUSEDSIGNAL
  input logic          uses_ready_in_i,
  input logic          uses_ready_out_i,
  input logic          on_reference_i,  // attached to the reference clock block, which runs

  input  logic        next_i,  // preset_i is for this port
  input  logic        select_i,
  input  logic        fired_i,
  output port_reply_t reply_o,
  output logic [31:0] word_o,  // in W: the received word or the timestamp, or else 0

  input port_edges_t      edges_i,
  input logic             fall_is_late_i,
  input logic [15:0]      count_i,
  input logic [15:0]      next_count_i,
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
  localparam logic [31:0] Group = ~('1 << Width);
  localparam accepts_t Acceptable = '{only_new: Width == 1, default: 1'b1};

  typedef logic [Width-1:0] group_t;
  typedef logic [5-WidthBits:0] groups_t;

  // Registers cost less than choosing what enters one. So each direction has its own, and a word
  // reaches received_q, as an output's time reaches timestamp_q, a cycle late by the only way in.
  logic [31:0] shift_q, to_send_q, received_q;
  groups_t unsent_q, gathered_q, limit_q;

  logic is_output_q, full_q, timed_q, held_q, ready_in_q, conditional_q, peeks_q;
  logic [15:0] time_q, stamp_q, timestamp_q;
  logic at_time_q, stamped_on_time_q, received_meets_q;
  accepts_t accepts_q;
  group_t data_q, received_group_q;
  logic captured_q, loaded_q, shows_received_q, shows_timestamp_q;
  logic [1:0] last_samples_q;
  logic before_received_q;  // the sample before the received one, for TRANSITION
  need_t need_q;            // of the waiter

  logic has_word, has_input;
  need_t lacking;

  always_comb begin
    {has_word, has_input, lacking, reply_o, word_o, ready_o} = '0;
    if (mode_i.in_use) begin
      has_word = !is_output_q && full_q &&
          (!conditional_q || (!mode_i.buffered && received_meets_q));
      has_input = has_word && (!timed_q || stamped_on_time_q);
      lacking = '{
        word: !peeks_q && !has_input,
        room: is_output_q && full_q,
        drained: is_output_q && (full_q || unsent_q != '0),
        on_pins: is_output_q && full_q && !timed_q && on_reference_i
      };
      // Until it is armed it is not frozen, and might cease to be ready before it fires.
      ready_o = armed_i && mode_i.role == RoleData && (is_output_q ? !full_q : has_input);
      if (select_i) begin
        reply_o = '{
          blocked: (command_i.need & lacking) != '0,
          is_output: is_output_q,
          full: full_q,
          gathered: 6'(gathered_q) << WidthBits,
          group: command_i.gets_data ? 32'(data_q) : '0
        };
        if (command_i.peeks || (command_i.reads && peeks_q)) reply_o.group |= 32'(sample_i);
      end
      if (shows_received_q) word_o = received_q;
      if (shows_timestamp_q) word_o |= 32'(timestamp_q);
    end
  end

  always_ff @(posedge clk_i) begin
    if (mode_i.in_use || resets_i) begin : advance
      automatic logic is_hit = timed_q && at_time_q;
      automatic logic is_whole = gathered_q >= limit_q;
      // gathered_q + 1 == limit_q, without waiting for a carry.
      automatic logic lacks_one = (gathered_q ^ limit_q) ==
          ((gathered_q & ~limit_q) << 1 | groups_t'(1));
      automatic logic is_spent = unsent_q >> 1 == '0;  // once the group on the pins has gone

      // The falling edge.
      automatic logic is_due = edges_i.falls && is_hit && (is_output_q || uses_ready_out_i);
      automatic logic may_send = edges_i.falls && is_output_q && (!uses_ready_in_i || ready_in_q);
      automatic logic sends = may_send && !is_spent && !is_hit;
      automatic logic loads = may_send && full_q && (is_hit || (is_spent && !timed_q));
      automatic logic turns = is_output_q && !full_q && mode_i.direction == DirectionAuto &&
          ((edges_i.falls && is_hit) || (may_send && is_spent && !timed_q && has_reader_o));
      automatic logic invites = is_hit || (!timed_q && !is_whole);
      automatic logic ready_out = !edges_i.falls ? ready_out_o :
          uses_ready_out_i && (is_output_q ? sends || loads || turns : invites);

      // The sampling edge.
      automatic logic receives = edges_i.samples && (!uses_ready_in_i || edges_i.ready_in) &&
          (is_output_q ? turns :
           !uses_ready_out_i || (edges_i.falls ? invites : ready_out_o && !timed_q));
      automatic logic is_timed = timed_q && !is_due;
      automatic logic has_waiter = has_reader_o || armed_i ||
          (mode_i.direction == DirectionIn && conditional_q);
      automatic logic is_frozen = has_word && (!is_timed || stamped_on_time_q) &&
          (has_waiter || held_q);
      automatic logic sample_meets = sample_i == data_q ?
          accepts_q.equal && !(accepts_q.only_new && last_samples_q[0] == data_q[0]) :
          Width > 1 && sample_i < data_q ? accepts_q.less : accepts_q.greater;
      automatic logic ends_word = mode_i.buffered && has_waiter && (conditional_q ?
          sample_meets && (!is_timed || at_time_q) : is_timed && at_time_q && !is_frozen);
      automatic logic fills_word = !(uses_ready_out_i && full_q && !conditional_q) &&
          (is_due || is_output_q ? limit_q >> 1 == '0 : is_whole || lacks_one);
      automatic logic completes = receives && (ends_word || (fills_word && !is_frozen));
      automatic group_t entering = sends ? '0 : sample_i;
      // The bits of the group at the top of a transfer, for each width that it may have.
      automatic logic [31:0] top = (mode_i.transfer_width[WidthBits] ? Group : '0) |
          (Width < 4 && mode_i.transfer_width[2] ? Group << (4 - Width) : '0) |
          (Width < 8 && mode_i.transfer_width[3] ? Group << (8 - Width) : '0) |
          (mode_i.transfer_width[5] ? Group << (32 - Width) : '0);
      automatic logic [31:0] word = shift_q >> Width & ~top | {32 / Width{entering}} & top;

      // The instruction.
      automatic logic has_room = !(command_i.need.room && is_output_q && full_q);
      automatic logic reads = select_i && command_i.reads && !peeks_q && has_input;
      automatic logic writes = select_i && command_i.writes && has_room;
      automatic logic ends = select_i && command_i.ends_input && !is_output_q;
      automatic logic empties = select_i && (command_i.clears_buffer || command_i.fixes_direction);
      automatic logic flushes = (reads && is_whole) || (ends && !full_q);
      automatic logic sets_limit = select_i && ((command_i.sets_limit && has_room) ||
          (command_i.hopes_for_part && !peeks_q && !has_input));

      automatic logic captures = completes || flushes;
      automatic logic timed = select_i ?
          (command_i.sets_time && has_room) || (timed_q && !reads && !command_i.clears_time) :
          is_timed && !(receives && at_time_q);
      automatic logic holds = fired_i && has_input;

      if (resets_i) shift_q <= '0;
      else if (loads || sends || receives) shift_q <= loads ? to_send_q : word;
      if (resets_i) group_o <= '0;
      else if (loads || sends) group_o <= loads ? to_send_q[Width-1:0] : word[Width-1:0];
      if (resets_i) timestamp_q <= '0;
      else if (loaded_q || reads || holds) timestamp_q <= stamp_q;
      if (captures || loads) stamp_q <= count_i;
      if (writes) to_send_q <= command_i.data;
      if (captured_q) received_q <= shift_q;
      if (captures) begin
        received_group_q  <= select_i ? shift_q[Width-1:0] : sample_i;
        before_received_q <= last_samples_q[select_i];
      end
      captured_q        <= captures;
      loaded_q          <= loads && !resets_i;
      shows_received_q  <= select_i && command_i.reads && !peeks_q;
      shows_timestamp_q <= select_i && command_i.gets_timestamp;

      if (resets_i || empties || (is_due && !loads)) unsent_q <= '0;
      else if (loads || (may_send && unsent_q != '0))
        unsent_q <= is_spent && full_q && !timed_q || is_hit ? limit_q : unsent_q - groups_t'(1);
      if (resets_i || empties || writes || flushes || (receives ? ends_word || fills_word : is_due))
        gathered_q <= '0;
      else if (receives) gathered_q <= is_due ? groups_t'(1) : gathered_q + groups_t'(1);
      if (resets_i) limit_q <= groups_t'(1);
      else if (captures || loads || sets_limit || (ends && gathered_q != '0))
        limit_q <= sets_limit ? groups_t'(command_i.bit_count >> WidthBits) :
            select_i && command_i.ends_input && full_q ? gathered_q :
            groups_t'(mode_i.transfer_width >> WidthBits);

      if (next_i && preset_i.sets_condition) accepts_q <= preset_i.accepts & Acceptable;
      if (next_i && preset_i.sets_time &&
          !(mode_i.role == RoleData && is_output_q && full_q && !loads))
        time_q <= preset_i.data[15:0];
      if (resets_i) data_q <= '0;
      else if (next_i && preset_i.sets_data) data_q <= preset_i.data[Width-1:0];
      at_time_q         <= next_count_i == time_q;
      stamped_on_time_q <= captures ? at_time_q : stamp_q == time_q;
      if (completes) received_meets_q <= sample_meets;
      else if (received_group_q == data_q)
        received_meets_q <= accepts_q.equal && !(accepts_q.only_new && before_received_q == data_q[0]);
      else
        received_meets_q <= Width > 1 && received_group_q < data_q ? accepts_q.less : accepts_q.greater;

      if (resets_i) begin
        {is_output_q, driving_o, full_q, timed_q, held_q, conditional_q, peeks_q, need_q} <= '0;
        {ready_in_q, ready_out_o, steady_ready_out_o, last_samples_q, has_reader_o} <= '0;
        {serves_o, sending_o} <= 2'b10;
      end else begin
        if (select_i && command_i.fixes_direction) begin
          {is_output_q, driving_o} <= {2{command_i.data[4:3] == DirectionOut}};
        end else begin
          is_output_q <= writes || (!turns && (empties ? driving_o : is_output_q));
          driving_o   <= loads || (!turns && driving_o);
        end
        full_q <= captures || writes ||
            (full_q && !loads && !reads && !empties && !(select_i && command_i.drops_word));
        timed_q <= timed;
        held_q <= holds || (held_q && has_input && !reads &&
                            !(select_i && (command_i.clears_time || command_i.clears_buffer)));
        if (select_i && command_i.setting == SetCondition)
          conditional_q <= command_i.data[5:3] != CondNone;
        else if (receives && ends_word) conditional_q <= 1'b0;
        peeks_q <= mode_i.direction == DirectionOut ||
            (mode_i.direction == DirectionIn && !mode_i.buffered && !conditional_q && !timed);

        if (edges_i.samples) ready_in_q <= edges_i.ready_in;
        if (receives) last_samples_q <= {last_samples_q[0], sample_i[0]};
        ready_out_o        <= ready_out && !(select_i && command_i.clears_buffer);
        steady_ready_out_o <= fall_is_late_i ? ready_out : ready_out_o;

        if (select_i && !command_i.crowded) need_q <= command_i.need;
        has_reader_o <= awaited_i && need_q.word;
        serves_o     <= !select_i && (mode_i.role != RoleData || (need_q & lacking) == '0);
        sending_o    <= is_output_q && full_q;
      end
    end
  end
endmodule
