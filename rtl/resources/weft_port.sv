// One port. The numbered steps are those of docs/port-contract.md, and all take place in one cycle.
//
// Words never shift out or load in parallel, since registers cost less than choosing what enters
// one. A word that goes out stays still while a counter picks its groups, and one that comes in
// always enters at the top.
//
// Contract: commands are at least 2 cycles apart. A reset is a command too, and comes with
//           resets_i. awake_i is high while the port is on, and from the cycle before a reset.
//           A clock never falls in two cycles running.
module weft_port
  import weft_command_pkg::*;
  import weft_port_modes_pkg::*;
  import weft_port_pkg::*;
#(
  parameter  int unsigned Width      = 1,
  parameter  bit          Serialises = 1'b1,
  localparam type         group_t    = logic [Width-1:0]
) (
  input logic clk_i,
  input logic rst_ni,    // for the assertions. The reset itself comes as resets_i.
  input logic awake_i,   // While this is low, the port stands still.
  input logic resets_i,

  input  logic            m_selected_i,   // The command in M is for this port, and goes on.
  input  port_command_t   m_command_i,
  input  logic [15:0]     m_time_i,       // that of a SETPT
  // verilator lint_off UNUSEDSIGNAL
  input  port_condition_t m_condition_i,  // A narrow or plain port needs only part of these.
  input  port_operands_t  a_operands_i,
  input  port_settings_t  a_settings_i,   // as the command leaves them
  // verilator lint_on UNUSEDSIGNAL
  output port_reply_t     a_reply_o,

  input  logic         fired_i,       // its event retires
  input  logic         armed_i,
  input  logic         is_engaged_i,  // Its waiter is not the thread whose instruction is in A.
  input  logic         is_vacant_i,   // It has no waiter, or this cycle is its waiter's last.
  output port_status_t status_o,

  output logic       next_level_o,  // of its lowest pin, for the clock blocks
  input clocks_t     clocks_i,
  input logic        reference_runs_i,
  input logic [31:0] ready_outs_i,  // of every port, by slot

  input  group_t pins_i,
  output group_t pins_o,
  output group_t pins_oe_o
);
  localparam int unsigned WidthLog  = $clog2(Width);
  localparam int unsigned WordBits  = Serialises ? 32 : Width;
  localparam int unsigned Groups    = WordBits / Width;
  localparam int unsigned IndexBits = Groups > 1 ? $clog2(Groups) : 1;
  // TRANSITION needs the sample before the last.
  localparam int unsigned InputBits = WordBits > 1 ? WordBits : 2;
  localparam int unsigned Top       = InputBits - 1;

  typedef logic [IndexBits-1:0] index_t;  // of a group in its word
  typedef logic [InputBits-1:0] input_t;

  // The flags of the contract. Its `full` is has_received or has_unsent, by the direction.
  typedef struct packed {
    logic is_output;
    logic driving;
    logic has_unsent;
    logic shifting;  // `left` is above 0
    logic begun;     // `n` is above 0
    logic whole;
    logic ended;
    logic has_received;
    logic held;
    logic timed;
    logic conditional;
    logic ready_in;
    logic ready_out;
  } state_t;

  // Step 1: the next cycle's edges, and what its sample would see.
  typedef struct packed {
    logic falls;
    logic samples;
    logic ready;
    logic level_meets;
    logic is_wanted;  // the port is an unbuffered input, and that sample is the one that it wants
    logic is_word_by_itself;  // and it is taken, on an internal clock, so that this is known early
  } outlook_t;

  // What follows from the state at the start of the cycle.
  typedef struct packed {
    logic       has_word;
    logic       watched;
    logic       at_time;   // the port is timed, and this is the count
    logic       too_late;  // the time is that of the word that it holds
    port_need_t lacks;     // what would make an instruction pause, unless it peeks
  } facts_t;

  // Step 2: what the instruction does.
  typedef struct packed {
    port_need_t waits_for;
    logic       peeks;
    logic       reads;
  } verdict_t;

  // Steps 3 to 5: what the port does by itself.
  typedef struct packed {
    logic stalls;      // a finished word stays in gathered_q
    logic hands_over;  // it leaves
    logic captures;    // and is not lost
    logic is_due;      // a falling edge has the time that was set
    logic advances;    // the next group goes out
    logic drains;      // the word that was going out has no more
    logic loads;       // the next word starts to go out
    logic turns;       // the output becomes an input
    logic receives;    // a sample enters gathered_q
    logic hits;        // and has the time that was set
    logic meets_condition;  // and ends the word by meeting the condition
    logic finishes;    // and is the last of its word
  } moves_t;

  // verilator lint_off UNUSEDSIGNAL
  port_settings_t settings_q;  // Some only decide which instructions are legal.
  // verilator lint_on UNUSEDSIGNAL
  logic uses_ready_in_q, uses_ready_out_q;  // These follow from the settings.
  state_t state_q, state_d;
  outlook_t next;
  facts_t facts;
  verdict_t verdict;
  moves_t moves;

  // The instruction in A, or 0. The port has its own copy, so that nothing below must ask whether
  // the instruction is for this port.
  port_need_t need_q;
  port_effects_t effects_q;
  logic [15:0] read_timestamp_q;  // 0 too, so that all the ports' are merged by an OR
  port_need_t waiter_need_q;  // Its `word` is 0 unless there is a waiter.
  logic finished_q;  // The last cycle finished a word, and set no new length.

  logic falls_q, samples_q, clock_ready_q;
  group_t level_q, next_level;

  logic [15:0] count_q, time_q, stamp_q, timestamp_q;
  logic is_time_q;  // The count equals the time, once this cycle's falling edge has been counted.
  logic [1:0] loaded_q;  // moves.loads, of the last two cycles

  // The groups gathered so far, or those that went out before the one on the pins.
  logic [IndexBits:0] position_q;
  // The last group of the word that comes in, of the next to go out, and of the one going out.
  // Each is all ones for a whole word.
  index_t in_last_q, out_last_q, sending_last_q;
  index_t sending_word_last_q;  // word_last(), as it was when that word began to go out
  logic is_sending_last_q;      // That last group is on the pins. It is right by the next fall.

  logic [WordBits-1:0] to_send_q;
  group_t [Groups-1:0] sending_q;  // the groups after the first
  group_t group_q;
  input_t gathered_q, received_q;

  // The condition is tested a cycle ahead, so it is written a cycle early.
  port_test_t test_q;
  group_t data_q;
  logic level_meets_q, received_meets_q;
  logic is_wanted_q;  // next.is_wanted, of the last cycle
  logic foreseen_q;   // The last cycle took a sample that was wanted.

  // A setting that this port cannot have is a constant, so that it costs nothing.
  function automatic port_settings_t possible(port_settings_t settings);
    if (Width > 1) {settings.drives_clock, settings.drives_ready, settings.inverts} = '0;
    if (!Serialises) {settings.buffered, settings.strobed, settings.handshaken} = '0;
    // A word has 1, 4, 8 or 32 bits, or is a single group, for which these do not count.
    settings.word_last_bit[0] = settings.word_last_bit[1];
    settings.word_last_bit[3] = settings.word_last_bit[4];
    return settings;
  endfunction

  function automatic port_effects_t possible_effects(port_effects_t effects);
    if (!Serialises) effects.ends_input = 1'b0;
    return effects;
  endfunction

  function automatic index_t index_of(last_bit_t last_bit);
    return Groups > 1 ? index_t'(last_bit >> WidthLog) : '0;
  endfunction

  function automatic index_t word_last();
    return index_of(settings_q.word_last_bit);
  endfunction

  function automatic logic meets(group_t value, logic earlier);
    logic is_old = Width == 1 && test_q.only_new && earlier == value[0];

    if (value == data_q) return test_q.equal && !is_old;
    return Width > 1 && value < data_q ? test_q.less : test_q.greater;
  endfunction

  function automatic facts_t facts_of_state();
    facts_t f;

    f.has_word = state_q.has_received && !state_q.timed &&
        (!state_q.conditional || (!settings_q.buffered && received_meets_q));
    f.watched = waiter_need_q.word || armed_i || (settings_q.fixed_input && state_q.conditional);
    f.at_time = state_q.timed && is_time_q;
    f.too_late = state_q.has_received && stamp_q == time_q;
    f.lacks = '{
      word: !f.has_word && !settings_q.fixed_output,
      room: state_q.has_unsent,
      drained: state_q.has_unsent || state_q.shifting,
      on_pins: state_q.has_unsent && !state_q.timed && reference_runs_i
    };
    return f;
  endfunction

  // Step 1: look ahead.
  function automatic outlook_t look_ahead();
    outlook_t o = '0;

    if (settings_q.moves_data) begin
      o.falls   = clocks_i[settings_q.clock].next_falls;
      o.samples = settings_q.samples_late ? o.falls : clocks_i[settings_q.clock].next_rises;
      if (samples_q) o.samples = 1'b0;
    end
    o.ready       = clocks_i[settings_q.clock].next_ready;
    o.level_meets = meets(next_level, gathered_q[Top]);

    o.is_wanted = !state_q.is_output && !settings_q.buffered && !state_q.timed &&
        !effects_q.acts && (!state_q.conditional || o.level_meets);
    o.is_word_by_itself = o.is_wanted && !settings_q.samples_late && !samples_q &&
        clocks_i[settings_q.clock].next_rises_by_itself;
    return o;
  endfunction

  // Step 2: judge the instruction.
  function automatic verdict_t judge();
    verdict_t v;

    v.peeks     = effects_q.may_peek && !state_q.conditional && !state_q.timed &&
        !waiter_need_q.word;
    v.waits_for = need_q & facts.lacks;
    v.reads     = need_q.word && facts.has_word;
    if (v.peeks) {v.waits_for.word, v.reads} = '0;
    return v;
  endfunction

  function automatic port_reply_t reply();
    port_reply_t r = '0;

    r.pauses      = verdict.waits_for != '0;
    r.keeps_clock = verdict.waits_for.on_pins;
    r.timestamp   = read_timestamp_q;
    if (Serialises) begin
      r.is_output     = state_q.is_output;
      r.has_received  = state_q.has_received;
      r.gathered_bits = 6'(position_q) << WidthLog;
    end
    r.word[31-:InputBits] = received_q;
    if (a_operands_i.gets_level || verdict.peeks) r.word[31-:Width] = level_q;
    return r;
  endfunction

  // Step 3: hand over.
  function automatic moves_t after_hand_over();
    moves_t m = '0;
    logic is_finished = state_q.whole || (effects_q.ends_input && state_q.begun);
    // ENDIN always leaves a word to read, even one of no bits.
    logic flushes = effects_q.ends_input && !state_q.has_received && !state_q.is_output;
    logic must_wait = state_q.has_received && !state_q.conditional &&
        (uses_ready_out_q || (!state_q.timed && (state_q.ended || effects_q.ends_input)));
    logic is_frozen = facts.has_word && (facts.watched || state_q.held);

    m.stalls     = is_finished && must_wait;
    m.hands_over = flushes || (is_finished && !must_wait);
    m.captures   = m.hands_over && !is_frozen;
    return m;
  endfunction

  // Step 4: the falling edge.
  function automatic moves_t after_fall(moves_t m);
    logic may_send = state_q.is_output && (state_q.ready_in || !uses_ready_in_q);
    logic has_more = Groups > 1 && state_q.shifting && !is_sending_last_q;
    logic is_free = may_send && !has_more && !state_q.timed;

    m.is_due   = facts.at_time && (state_q.is_output || uses_ready_out_q);
    m.advances = may_send && has_more && !facts.at_time;
    m.drains   = may_send && !has_more;
    m.loads    = state_q.has_unsent && (is_free || (may_send && facts.at_time));
    m.turns = state_q.is_output && !state_q.has_unsent && !settings_q.fixed_output &&
        (facts.at_time || (is_free && waiter_need_q.word));
    return m;
  endfunction

  // An input's ready-out, after a falling edge.
  function automatic logic invites(logic stalls);
    return facts.at_time || (!state_q.timed && !stalls);
  endfunction

  // Step 5: the sampling edge.
  function automatic moves_t after_sample(moves_t m);
    index_t place = index_t'(position_q);
    logic is_first = m.hands_over || m.is_due;
    logic has_one_group = !1'(word_last());  // Any other word has an even number.
    logic is_last = Groups == 1 || (is_first ? in_last_q == '0 || has_one_group :
                                               place >= in_last_q || place >= word_last());
    logic is_timed = state_q.timed && !uses_ready_out_q;  // or else it has just come due
    logic has_room = !m.stalls;

    if (uses_ready_out_q) begin
      has_room &= state_q.ready_out && !state_q.timed;
      if (falls_q) has_room = invites(m.stalls);
    end
    m.receives = !state_q.is_output && has_room && (clock_ready_q || !uses_ready_in_q);
    m.hits     = m.receives && is_timed && facts.at_time;
    m.meets_condition = settings_q.buffered && state_q.conditional && level_meets_q &&
        (m.hits || (m.receives && facts.watched && !is_timed));
    m.finishes = (m.receives && is_last) || m.meets_condition || (m.hits && !state_q.conditional);
    return m;
  endfunction

  // The flags after steps 2 to 5.
  function automatic state_t after_moves();
    state_t s;

    s.is_output  = state_q.is_output && !moves.turns;
    s.driving    = moves.loads || (state_q.driving && !moves.turns);
    s.has_unsent = state_q.has_unsent && !moves.loads;
    s.shifting   = moves.loads || (state_q.shifting && !moves.drains && !moves.is_due);

    s.begun = moves.receives || (state_q.begun && !moves.hands_over && !moves.is_due);
    s.whole = moves.finishes || (moves.stalls && !moves.is_due);
    s.ended = (state_q.ended || effects_q.ends_input) && moves.stalls && !moves.is_due;
    s.has_received = (moves.captures || (state_q.has_received && !verdict.reads)) &&
        !moves.hits && !moves.meets_condition;
    s.held = facts.has_word && (state_q.held || fired_i) && !verdict.reads;

    s.timed       = state_q.timed && !moves.is_due && !moves.hits && !facts.too_late;
    s.conditional = state_q.conditional && !moves.meets_condition;

    s.ready_in  = samples_q ? clock_ready_q : state_q.ready_in;
    s.ready_out = Serialises && state_q.ready_out;
    if (falls_q) begin
      s.ready_out = invites(moves.stalls);
      if (state_q.is_output) s.ready_out = moves.advances || moves.loads || moves.turns;
      s.ready_out &= uses_ready_out_q;
    end
    return s;
  endfunction

  // Step 6: what instructions write.
  function automatic state_t after_instruction(state_t s);
    s.is_output    |= effects_q.writes;
    s.has_unsent   = effects_q.writes || (s.has_unsent && !effects_q.empties);
    s.shifting     &= !effects_q.empties;
    s.begun        &= !effects_q.drops_gathered;
    s.whole        &= !effects_q.drops_gathered;
    s.ended        &= !effects_q.drops_gathered;
    s.has_received &= !effects_q.drops_received;
    s.timed        = effects_q.sets_time || (s.timed && !effects_q.clears_time);
    s.held         &= !effects_q.clears_time && !effects_q.clears_buffer;
    s.ready_out    &= !effects_q.clears_buffer;
    if (effects_q.sets_condition) s.conditional = a_operands_i.is_conditional;
    if (effects_q.clears_buffer) s.is_output = s.driving;
    if (effects_q.fixes_direction) {s.is_output, s.driving} = {2{a_settings_i.fixed_output}};
    return s;
  endfunction

  // An event is offered as soon as its word is foreseen, since the word will be there before the
  // core can ask for it.
  function automatic port_status_t status();
    logic is_ready = state_q.is_output ? !state_q.has_unsent :
        facts.has_word || next.is_word_by_itself || (is_wanted_q && samples_q) || foreseen_q;

    return '{
      offers_event: settings_q.moves_data && armed_i && is_ready,
      holds_waiter: settings_q.moves_data && (waiter_need_q & facts.lacks) != '0,
      has_unsent: state_q.has_unsent,
      ready_out: state_q.ready_out
    };
  endfunction

  always_comb begin
    {facts, next, verdict, moves, state_d, a_reply_o, status_o} = '0;
    if (awake_i) begin
      facts   = facts_of_state();
      next    = look_ahead();
      verdict = judge();
      moves   = after_hand_over();
      if (falls_q) moves = after_fall(moves);
      if (samples_q) moves = after_sample(moves);
      state_d = after_moves();
      state_d = after_instruction(state_d);

      a_reply_o = reply();
      status_o  = status();
    end
  end

  // Each group of registers is listed from the last that a value reaches to the first, which also
  // spares a simulator from copying them.
  always_ff @(posedge clk_i) begin
    if (awake_i) begin : advance
      automatic logic changes_clock = effects_q.sets_clock && !verdict.waits_for.on_pins;
      automatic logic zeroes_count = changes_clock || clocks_i[settings_q.clock].starts;
      automatic logic hopes_for_part = effects_q.limits_if_paused && verdict.waits_for.word &&
          !is_engaged_i && (!state_q.whole || moves.stalls);
      automatic logic will_act = m_selected_i &&
          !(m_command_i.may_need_room && settings_q.moves_data && state_q.has_unsent &&
            !moves.loads);
      // The next cycle's count is one of two numbers, and only that with the time's lowest bit can
      // be the time. So the counter's adder makes that one, unless it has an edge to count.
      automatic logic [15:0] sum = count_q + 16'(falls_q || count_q[0] != time_q[0]);
      automatic logic gathered_meets = meets(gathered_q[Top-:Width], gathered_q[Top-1]);
      automatic logic received_meets = meets(received_q[Top-:Width], received_q[Top-1]);
      automatic port_settings_t settings_d = possible(a_settings_i);
      automatic input_t gathered_d = input_t'({level_q, gathered_q} >> Width);

      // Words that go out.
      if (resets_i) group_q <= '0;
      else if (moves.loads) group_q <= to_send_q[Width-1:0];
      else if (moves.advances) group_q <= sending_q[index_t'(position_q)];
      // A count from 0 first has all the bits of a number when it gets to that number.
      is_sending_last_q <= (sending_last_q & sending_word_last_q & ~index_t'(position_q)) == '0;
      if (moves.loads) {sending_last_q, sending_word_last_q} <= {out_last_q, word_last()};
      // The rest of a load can wait for a cycle, since the next falling edge is two away at least.
      if (loaded_q[0]) sending_q <= WordBits'(64'(to_send_q) >> Width);
      if (effects_q.writes) to_send_q <= a_operands_i.data[WordBits-1:0];
      if (effects_q.limits_output) out_last_q <= index_of(a_operands_i.last_bit);
      else if (effects_q.unlimits_output || verdict.reads || loaded_q[0]) out_last_q <= '1;

      // Words that come in.
      if (moves.captures) received_q <= gathered_q;
      if (resets_i) gathered_q <= '0;
      else if (moves.receives) gathered_q <= gathered_d;
      if (effects_q.unlimits_input || (effects_q.ends_input && !state_q.is_output) ||
          (finished_q && !effects_q.limits_input))
        in_last_q <= '1;
      else if (effects_q.limits_input || hopes_for_part)
        in_last_q <= index_of(a_operands_i.last_bit);
      finished_q <= moves.finishes && !effects_q.limits_input;

      // The place in the word. A sample can be the first of a new one.
      if (effects_q.empties || moves.drains || moves.is_due || moves.hands_over)
        position_q <= (IndexBits + 1)'(moves.receives && !effects_q.empties);
      else if (moves.receives || moves.advances) position_q <= position_q + 1'b1;

      // Time.
      if (resets_i) timestamp_q <= '0;
      else if (verdict.reads || (fired_i && facts.has_word) || loaded_q[1]) timestamp_q <= stamp_q;
      if (zeroes_count) stamp_q <= '0;
      else if (moves.captures || loaded_q[0]) stamp_q <= count_q;
      loaded_q  <= resets_i ? '0 : {loaded_q[0], moves.loads};
      is_time_q <= {sum[15:1], count_q[0] ^ (falls_q || next.falls)} == time_q;
      if (zeroes_count) count_q <= '0;
      else if (falls_q) count_q <= sum;
      // The time is compared a cycle ahead, so it is written a cycle early.
      if (will_act && m_command_i.effects.sets_time) time_q <= m_time_i;

      // The condition.
      received_meets_q <= moves.captures ? gathered_meets : received_meets;
      level_meets_q    <= next.level_meets;
      foreseen_q       <= is_wanted_q && samples_q && !effects_q.acts;
      is_wanted_q      <= next.is_wanted;
      if (m_selected_i) {test_q, data_q} <= {m_condition_i.test, m_condition_i.data[Width-1:0]};

      level_q       <= next_level;
      clock_ready_q <= next.ready;
      falls_q       <= next.falls && !changes_clock;
      samples_q     <= next.samples && !changes_clock;

      state_q <= resets_i ? '0 : state_d;
      if (resets_i) waiter_need_q <= '0;
      else if (is_vacant_i) begin
        waiter_need_q      <= need_q;
        waiter_need_q.word <= verdict.waits_for.word;
      end
      if (resets_i || (effects_q.acts && !verdict.waits_for.on_pins)) begin
        settings_q       <= settings_d;
        uses_ready_in_q  <= settings_d.handshaken || (settings_d.strobed && settings_d.slave);
        uses_ready_out_q <= settings_d.handshaken || (settings_d.strobed && !settings_d.slave);
      end

      // The next instruction. Whether it will pause for room is known now.
      need_q           <= m_selected_i ? m_command_i.need : '0;
      effects_q        <= will_act ? possible_effects(m_command_i.effects) : '0;
      read_timestamp_q <= m_selected_i ? timestamp_q : '0;
    end
  end

  assign next_level_o = next_level[0];

  weft_port_pins #(.Width(Width)) u_pins (
    .clk_i,
    .awake_i,
    .resets_i,
    .settings_i  (settings_q),
    .clocks_i,
    .ready_outs_i,
    .driving_i   (state_q.driving),
    .group_i     (group_q),
    .next_level_o(next_level),
    .pins_i,
    .pins_o,
    .pins_oe_o
  );

  OnlyOutputsSend: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (state_q.driving || state_q.shifting || state_q.has_unsent) -> state_q.is_output);
  OnlyInputsReceive: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (state_q.begun || state_q.whole || state_q.has_received) -> !state_q.is_output);
  UnfinishedWordFits: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (state_q.begun && !state_q.whole) -> 32'(position_q) < Groups);
  CommandsAreApart: assert property (@(posedge clk_i) disable iff (!rst_ni)
      !(m_selected_i && effects_q.acts));
endmodule
