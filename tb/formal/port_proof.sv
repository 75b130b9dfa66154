// A serialising 1-bit port does what docs/port-contract.md says in every cycle, whatever its
// instructions, pins and clock edges are. The proof covers the decoding of instructions, the
// port's settings and the making of results too.
//
// A function that has not yet returned has an unknown value, which would slow the solver.
// Simplify first: opt_expr -mux_undef -keepdc; opt_clean
module port_proof
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_resource_pkg::*;
  import weft_command_pkg::*;
  import weft_port_modes_pkg::*;
  import weft_port_pkg::*;
#(
  parameter  int unsigned Index   = 0,  // the first port of some width
  localparam int unsigned W       = port_width(Index),
  localparam type         group_t = logic [W-1:0]
) (
  input logic         clk_i,
  input logic         asks_i,
  input resource_op_e op_i,
  input logic [31:0]  data_i,
  input logic [5:0]   bit_count_i,
  input logic         confirm_i,
  input logic         fires_i,
  input logic         armed_i,
  input logic         waiter_leaves_i,
  input clock_t [1:0] clocks_i,
  input logic         block_0_runs_i,
  input group_t       pins_i
);
  localparam ports_t Present = ports_t'(1) << Index;
  localparam int unsigned Pin = port_first_pin(Index);
  localparam port_test_t TestMask = '{less: W > 1, default: 1'b1};

  logic rst_ni, m_goes_on, fired_q, is_vacant, is_asleep;
  logic [1:0] fell_q;
  thread_t thread_q;
  request_t request, m_request_q, a_request_q;
  command_t m, a;
  operand_t m_operand;

  // From the RTL, and from the contract.
  reply_t reply;
  pins_t pins, pins_oe;
  logic serves, offers_event;
  logic [31:0] due_result;
  group_t due_pins, due_pins_oe;
  logic must_trap, must_pause, must_serve, must_offer;

  assign request = '{
    valid: asks_i,
    op: op_i,
    thread: thread_q,
    id: {16'(W), 8'd0, TypePort},
    data: data_i,
    bit_count: bit_count_i,
    unprivileged: 1'b0
  };

  always_ff @(posedge clk_i) begin
    thread_q    <= thread_q + 1'b1;
    m_request_q <= request;
    a_request_q <= m_request_q;
    fired_q     <= fires_i;
    fell_q      <= {clocks_i[1].next_falls, clocks_i[0].next_falls};
  end

  formal_reset #(.Cycles(3)) u_reset (.clk_i, .rst_no(rst_ni));

  weft_command_decoder #(.Timers(0), .Clocks(2), .Present(Present)) u_decoder (
    .clk_i,
    .rst_ni,
    .request_i  (request),
    .confirm_i,
    .m_o        (m),
    .m_operand_o(m_operand),
    .m_goes_on_o(m_goes_on),
    .a_o        (a),
    .a_retry_o  ()
  );

  weft_ports #(.Present(Present), .Clocks(2)) u_ports (
    .clk_i,
    .rst_ni,
    .x_may_reset_i     (asks_i && op_i == OpSetc),
    .m_i               (m),
    .m_operand_i       (m_operand),
    .m_goes_on_i       (m_goes_on),
    .m_operand_in_use_o(),
    .a_i               (a),
    .a_reply_o         (reply),
    .a_pauses_o        (),
    .a_fires_i         (fires_i),
    .a_source_i        ('0),
    .armed_i,
    .engaged_i         (!is_vacant),
    .vacant_i          (is_vacant),
    .offers_event_o    (offers_event),
    .serves_o          (serves),
    .has_unsent_o      (),
    .in_use_o          (),
    .clocks_i          (clocks_t'(clocks_i)),
    .reference_runs_i  (block_0_runs_i),
    .next_levels_o     (),
    .pins_i            (pins_t'(pins_i) << Pin),
    .pins_o            (pins),
    .pins_oe_o         (pins_oe)
  );

  formal_port #(.W(W)) u_contract (
    .acts_i        (a.unit.port),
    .op_i          (a_request_q.op),
    .data_i        (a_request_q.data),
    .bit_count_i   (a_request_q.bit_count),
    .traps_o       (must_trap),
    .pauses_o      (must_pause),
    .result_o      (due_result),
    .is_vacant_o   (is_vacant),
    .is_asleep_o   (is_asleep),
    .serves_o      (must_serve),
    .fired_i       (fired_q),
    .offers_event_o(must_offer),
    .pins_o        (due_pins),
    .pins_oe_o     (due_pins_oe),
    .*
  );

  `define PORT u_ports.g_ports[Index].g_present.u_port
  `define DUE u_contract.p_q

  // A limit as the RTL keeps it, in groups.
  function automatic logic [5:0] limit_of(logic [4:0] last, logic [4:0] word_last);
    return 6'(last & word_last) + 6'd1;
  endfunction

  function automatic port_settings_t due_settings(port_test_t test);
    return '{
      word_last_bit: 5'(`DUE.tw - 6'd1),
      moves_data: `DUE.role == 0,
      drives_clock: `DUE.role[0],
      drives_ready: `DUE.role[1],
      buffered: `DUE.buffered,
      strobed: `DUE.handshake[0],
      handshaken: `DUE.handshake[1],
      slave: `DUE.slave,
      fixed_input: `DUE.direction[0],
      fixed_output: `DUE.direction[1],
      floats_zeros: `DUE.drive[0],
      floats_ones: `DUE.drive[1],
      inverts: `DUE.invert,
      samples_late: `DUE.late,
      pin_delay: `DUE.pin_delay,
      clock: 3'(`DUE.clock),
      has_ready_source: `DUE.has_ready_source,
      ready_source: '0,
      test: test
    };
  endfunction

  always_comb begin
    for (int block = 0; block < 2; block++) begin
      assume (!clocks_i[block].next_rises_by_itself || clocks_i[block].next_rises);
      assume (!(clocks_i[block].next_falls && fell_q[block]));
      // STARTR is the one instruction of its cycle, and cancels the block's next edges.
      assume (!clocks_i[block].starts ||
              !(a.unit.port || clocks_i[block].next_rises || clocks_i[block].next_falls));
    end

    if (rst_ni) begin
      Apart: assert (!(m_goes_on && m.unit.port && a.unit.port));
      Traps: assert (reply.illegal == must_trap);
      Pauses: assert (reply.pauses == must_pause);
      Result: assert (!a.unit.port || must_trap || must_pause || reply.result == due_result);
      Wakes: assert (!is_asleep || serves == must_serve);
      Offers: assert (offers_event == must_offer);
      Pins: assert ({pins[Pin+:W], pins_oe[Pin+:W]} == {due_pins, due_pins_oe});

      DrivesAPin: cover (pins[Pin] && pins_oe[Pin]);
      GathersAWord: cover (`DUE.full && !`DUE.is_output && `DUE.tw > W && `DUE.n > 0);
      Serialises: cover (`DUE.left > 1 && `DUE.ready_out);
      WakesAReader: cover (is_asleep && serves && `DUE.condition != 0 && `DUE.waiter_op == OpIn);
    end
  end

  function automatic logic has_legal_settings();
    logic is_width = `DUE.tw == W || (`DUE.tw > W && `DUE.tw inside {4, 8, 32});
    logic suits_width = W == 1 ? `DUE.condition inside {0, 2, 3, 6} :
        `DUE.condition inside {0, [2:5]} && `DUE.role == 0 && !`DUE.invert;

    return `DUE.role < 3 && `DUE.handshake < 3 && `DUE.direction < 3 && `DUE.drive < 3 &&
        `DUE.pin_delay <= 5 && is_width && suits_width &&
        (`DUE.buffered || (`DUE.tw == W && `DUE.handshake == 0));
  endfunction

  function automatic port_need_t need_of(resource_op_e op);
    return '{
      word: u_contract.is_input(op),
      room: u_contract.is_output(op) || op inside {OpSetpsc, OpSetpt},
      drained: op == OpSyncr,
      on_pins: op == OpSetclk
    };
  endfunction

  // For the induction: how the RTL holds each part of the contract's state.
  always_comb begin
    automatic logic [4:0] word_last = 5'((`DUE.tw - 6'd1) >> $clog2(W));
    automatic logic [4:0] in_last = 5'(`PORT.in_last_q);
    automatic logic [7:0] position = 8'(`PORT.position_q);
    automatic port_settings_t stored = u_ports.u_settings.all_settings[0];
    automatic port_test_t test = test_of(`DUE.condition) & TestMask;
    automatic logic has_unsent = `DUE.full && `DUE.is_output;
    automatic logic has_received = `DUE.full && !`DUE.is_output;

    if (rst_ni) begin
      Named: assert ((!m.unit.port || m.target.slot == 0) && (!a.unit.port || a.target.slot == 0));
      IsOn: assert (u_ports.in_use_q == `DUE.on && (a.unit.port || u_ports.turned_on_q == `DUE.on));
      Drives: assert (`PORT.u_pins.drives_q == {`DUE.values[2], `DUE.enables[2], `DUE.values[1],
                                                `DUE.enables[1], `DUE.values[0], `DUE.enables[0]});
      Group: assert (`PORT.group_q == `DUE.group);
      Edges: assert ({`PORT.falls_q, `PORT.samples_q} == {`DUE.falls, `DUE.samples});
      FallsAreApart: assert (!`DUE.falls || (fell_q[`DUE.clock] && !`DUE.loaded1));
      Flags: assert (`PORT.state_q == {
        `DUE.is_output, `DUE.driving, has_unsent, `DUE.left > 0, `DUE.n > 0, `DUE.whole, `DUE.ended,
        has_received, `DUE.held, `DUE.timed, `DUE.condition != 0, `DUE.ready_in, `DUE.ready_out});
      SleeperWaits: assert (!is_asleep || u_contract.awaited_q);
      Reader: assert (`PORT.waiter_need_q.word == u_contract.has_reader());
      Waiter: assert (!is_asleep ||
                      `PORT.waiter_need_q == (`DUE.has_waiter_op ? need_of(`DUE.waiter_op) : '0));
    end
    if (rst_ni && !`DUE.on) begin
      OffIsIdle: assert (`PORT.state_q == '0 && !`DUE.falls && !`DUE.samples && `DUE.group == '0 &&
                         `DUE.foreseen == '0 && !`DUE.has_waiter_op);
      OffIsUnset: assert ({`DUE.role, `DUE.invert, `DUE.pin_delay} == '0 &&
                          `PORT.settings_q[$bits(port_settings_t)-$bits(last_bit_t)-1:0] == '0);
    end
    if (rst_ni && `DUE.on) begin
      Legal: assert (has_legal_settings());
      FixedInput: assert (!`PORT.settings_q.fixed_input || !`DUE.is_output);
      FixedOutput: assert (!`PORT.settings_q.fixed_output || `DUE.driving);
      Stored: assert (stored == due_settings(`DUE.condition != 0 ? test : stored.test) &&
                      u_ports.u_settings.all_data[0] == `DUE.data);
      Settings: assert (`PORT.settings_q == `PORT.possible(due_settings(`PORT.settings_q.test)) &&
                        `PORT.uses_ready_in_q == u_contract.uses_ready_in() &&
                        `PORT.uses_ready_out_q == u_contract.uses_ready_out());
      Condition: assert (a.unit.port || `DUE.condition == 0 ||
                         {`PORT.test_q & TestMask, `PORT.data_q} == {test, `DUE.data});
      Senses: assert (`PORT.u_pins.line_q == `DUE.line &&
                      `PORT.u_pins.synchroniser_q == {u_contract.second_q, u_contract.first_q});
      Count: assert (`PORT.count_q == `DUE.count);
      Time: assert (!`DUE.timed || `PORT.effects_q.sets_time || `PORT.time_q == `DUE.due_time);
      Stamps: assert ({`PORT.stamp_q, `PORT.timestamp_q, `PORT.loaded_q} ==
                      {`DUE.stamp, `DUE.timestamp, `DUE.loaded2, `DUE.loaded1});
      Gathered: assert (`PORT.gathered_q == `DUE.gathered);
      Received: assert (!has_received || `PORT.received_q == `DUE.received);
      Unsent: assert (!has_unsent || `PORT.to_send_q == `DUE.to_send);
      Gathering: assert (`DUE.is_output || (position == `DUE.n && `DUE.n <= 32 / W));
      Finished: assert ((!`DUE.whole || `DUE.n > 0) && (!`DUE.ended || `DUE.whole));
      Left: assert (`DUE.left == 0 || position + `DUE.left ==
                    9'(limit_of(5'(`PORT.sending_last_q), 5'(`PORT.sending_word_last_q))));
      Sending: assert (`DUE.left == 0 || `DUE.loaded1 ||
                       `PORT.sending_q >> (position << $clog2(W)) == `DUE.sending >> W);
      InLimit: assert (`DUE.in_limit == limit_of(`PORT.finished_q ? '1 : in_last, word_last));
      InLimitFits: assert (&`PORT.in_last_q || in_last <= word_last);
      OutLimit: assert (`DUE.out_limit ==
                        limit_of(`DUE.loaded1 ? '1 : 5'(`PORT.out_last_q), word_last));
      WaitsOnBlock0: assert (!is_asleep || !`PORT.waiter_need_q.on_pins || `DUE.clock == 0);
    end
  end

  `undef PORT
  `undef DUE
endmodule
