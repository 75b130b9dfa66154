// The ports. An instruction is decoded once for all of them, and their answers are merged here.
module weft_ports
  import weft_request_pkg::*;
  import weft_resource_pkg::*;
  import weft_command_pkg::*;
  import weft_event_pkg::*;
  import weft_port_modes_pkg::*;
  import weft_port_pkg::*;
#(
  parameter  ports_t      Present = '1,  // at least one
  parameter  ports_t      Plain   = '0,
  parameter  int unsigned Clocks  = 6,
  parameter  bit          Sleeps  = 1'b0,  // Ports that are off stand still.
  localparam int unsigned Ports   = $countones(Present),
  localparam type         slots_t = logic [Ports-1:0]
) (
  input logic clk_i,
  input logic rst_ni,

  input  logic     x_may_reset_i,  // the request in X is a SETC
  input  command_t m_i,
  input  operand_t m_operand_i,
  input  logic     m_goes_on_i,
  output logic     m_operand_in_use_o,  // the operand is a port, and is on
  input  command_t a_i,
  output reply_t   a_reply_o,
  output slots_t   a_pauses_o,

  input logic          a_fires_i,  // The command takes the event of this source:
  input event_source_t a_source_i,

  input  slots_t armed_i,
  input  slots_t engaged_i,  // The port's waiter is not the thread whose instruction is in A.
  input  slots_t vacant_i,   // The port has no waiter, or this cycle is its waiter's last.
  output slots_t offers_event_o,
  output slots_t serves_o,  // its waiter would not pause
  output logic   has_unsent_o,
  output logic   in_use_o,

  input  clocks_t                clocks_i,
  input  logic                   reference_runs_i,
  output logic [MaxPinPorts-1:0] next_levels_o,

  // verilator lint_off UNUSEDSIGNAL
  input  pins_t pins_i,  // Some belong to ports that are absent.
  // verilator lint_on UNUSEDSIGNAL
  output pins_t pins_o,
  output pins_t pins_oe_o
);
  localparam int unsigned IndexBits = Ports > 1 ? $clog2(Ports) : 1;
  localparam int unsigned PinPorts = $countones(Present[MaxPinPorts-1:0]);
  typedef logic [IndexBits-1:0] index_t;

  function automatic slots_t serialising_slots();
    slots_t slots = '0;
    for (int unsigned index = 0; index < MaxPorts; index++)
      if (Present[index]) slots[port_slot(Present, index)] = !Plain[index];
    return slots;
  endfunction

  function automatic logic [5:0] word_widths();
    logic [5:0] widths = (Present & ~Plain) != '0 ? 6'(4 + 8 + 32) : '0;
    for (int unsigned index = 0; index < MaxPorts; index++)
      if (Present[index]) widths |= 6'(port_width(index));
    return widths;
  endfunction

  localparam slots_t Serialising = serialising_slots();
  localparam int unsigned Widest = port_width($clog2(64'(Present) + 1) - 1);

  // A reply is chosen in two steps: one from each full eight of ports, and then one from those and
  // the ports that are left over. That fills an FPGA's wide multiplexers.
  localparam int unsigned Eights = Ports / 8;
  localparam int unsigned Finalists = Eights + Ports % 8;
  typedef logic [(Finalists > 1 ? $clog2(Finalists) : 1)-1:0] finalist_t;

  function automatic finalist_t finalist_of(logic [4:0] slot);
    return finalist_t'(32'(slot[4:3]) != Eights ? 32'(slot[4:3]) : Eights + 32'(slot[2:0]));
  endfunction

  // verilator lint_off UNUSEDSIGNAL
  function automatic slots_t only_slot(resource_slot_t slot);  // Ports have the lowest slots.
    return slots_t'(1) << index_t'(slot);
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  slots_t turned_on_q;  // in_use_q, a cycle early
  slots_t in_use_q, resets_q, awake_q, m_named, m_selected, fired;
  slots_t ready_outs, unsent;
  logic m_awake, a_awake, m_is_legal_mode, a_acts_q, a_ends_input_q, a_keeps_clock, fires_q;
  index_t source_q;
  finalist_t a_finalist_q;
  port_settings_t m_settings, a_settings;
  port_condition_t m_condition;
  port_command_t m_command;
  port_operands_t a_operands_q;
  logic [31:0] a_condition_data;
  port_reply_t replies[Ports], a_reply;
  port_status_t statuses[Ports];
  logic next_levels[Ports];

  assign m_awake      = m_i.unit.port || !Sleeps;
  assign a_awake      = a_i.unit.port || !Sleeps;
  assign m_named      = only_slot(m_i.target.slot) & {Ports{m_i.unit.port && m_goes_on_i}};
  assign m_selected   = m_named & (turned_on_q | {Ports{m_i.setting.in_use}});
  assign fired        = slots_t'(fires_q) << source_q;
  assign in_use_o     = in_use_q != '0;
  assign has_unsent_o = unsent != '0;

  assign m_operand_in_use_o = m_operand_i.is_port && turned_on_q[index_t'(m_operand_i.slot)];

  always_ff @(posedge clk_i) begin : select
    automatic slots_t resets = m_i.setting.in_use ? m_named : '0;

    resets_q    <= resets;
    in_use_q    <= turned_on_q;
    turned_on_q <= m_i.data[3] ? turned_on_q | resets : turned_on_q & ~resets;
    // A port wakes early, so that its first sample is a true one.
    awake_q     <= x_may_reset_i || (m_i.valid && m_i.setting.in_use) ? '1 : turned_on_q;
    fires_q     <= a_fires_i && 32'(a_source_i) < Ports;
    source_q    <= index_t'(a_source_i);

    a_acts_q       <= m_selected != '0 && m_command.effects.acts;
    a_finalist_q   <= finalist_of(5'(index_t'(m_i.target.slot)));
    a_ends_input_q <= m_command.effects.ends_input;
    a_operands_q <= '{
      gets_level: m_i.op == OpPeek || m_settings.fixed_output,
      is_conditional: m_i.data[5:3] != CondNone,
      last_bit: m_operand_i.last_bit,
      data: m_i.data
    };
    if (!rst_ni) begin
      {turned_on_q, in_use_q} <= '0;
      {resets_q, awake_q} <= '1;
    end
  end

  weft_port_settings #(
    .Ports     (Ports),
    .Clocks    (Clocks),
    .Widest    (Widest),
    .Serialises(Serialising != '0)
  ) u_settings (
    .clk_i,
    .rst_ni,
    .m_awake_i        (m_awake),
    .m_goes_on_i,
    .m_i,
    .m_operand_i,
    .a_i,
    .m_serialises_i   ((~Serialising & only_slot(m_i.target.slot)) == '0 && Serialising != '0),
    .m_settings_o     (m_settings),
    .m_is_legal_mode_o(m_is_legal_mode),
    .m_condition_o    (m_condition),
    .a_acts_i         (a_acts_q && !a_keeps_clock),
    .a_settings_o     (a_settings),
    .a_data_o         (a_condition_data)
  );

  weft_port_decoder u_decoder (
    .m_awake_i         (m_awake),
    .m_i,
    .m_operand_i,
    .m_settings_i      (m_settings),
    .m_is_legal_mode_i (m_is_legal_mode),
    .m_operand_in_use_i(m_operand_in_use_o),
    .m_command_o       (m_command)
  );

  weft_port_result #(.Widths(word_widths())) u_result (
    .clk_i,
    .m_selected_i      (m_i.unit.port && m_goes_on_i),
    .a_awake_i         (a_awake),
    .m_i,
    .m_settings_i      (m_settings),
    .a_reply_i         (a_reply),
    .a_condition_data_i(a_condition_data),
    .a_result_o        (a_reply_o.result)
  );

  assign a_reply_o.illegal = a_i.unit.port && (!a_acts_q || (a_ends_input_q && a_reply.is_output));
  assign a_reply_o.pauses  = a_pauses_o != '0;

  function automatic port_reply_t chosen_reply();
    port_reply_t finalists[Finalists];

    for (int i = 0; i < int'(Finalists); i++) begin
      if (i < int'(Eights)) finalists[i] = replies[index_t'({2'(i), a_i.target.slot[2:0]})];
      else finalists[i] = replies[index_t'(7 * Eights + i)];
    end
    return finalists[a_finalist_q];
  endfunction

  always_comb begin
    {a_reply, a_pauses_o, a_keeps_clock} = '0;
    if (a_awake) begin
      a_reply = chosen_reply();
      a_reply.timestamp = '0;
      for (int unsigned p = 0; p < Ports; p++) begin
        a_pauses_o[p] = replies[p].pauses;
        a_keeps_clock |= replies[p].keeps_clock;
        a_reply.timestamp |= replies[p].timestamp;
      end
    end
  end

  always_comb begin
    {offers_event_o, unsent, ready_outs} = '0;
    serves_o = '1;
    if (in_use_o || !Sleeps) begin
      for (int unsigned p = 0; p < Ports; p++) begin
        offers_event_o[p] = statuses[p].offers_event;
        serves_o[p]       = !statuses[p].holds_waiter;
        unsent[p]         = statuses[p].has_unsent;
        ready_outs[p]     = statuses[p].ready_out;
      end
    end
  end

  always_comb begin
    next_levels_o = '0;
    if (in_use_o || !Sleeps)
      for (int p = 0; p < int'(PinPorts); p++) next_levels_o[p] = next_levels[p] && in_use_q[p];
  end

  for (genvar index = 0; index < MaxPorts; index++) begin : g_ports
    localparam int unsigned Width = port_width(index);
    localparam int unsigned Pin = port_first_pin(index);

    if (Present[index]) begin : g_present
      localparam int unsigned Slot = port_slot(Present, index);

      weft_port #(
        .Width     (Width),
        .Serialises(!Plain[index])
      ) u_port (
        .clk_i,
        .rst_ni,
        .awake_i      (awake_q[Slot] || !Sleeps),
        .resets_i     (resets_q[Slot]),
        .m_selected_i (m_selected[Slot]),
        .m_command_i  (m_command),
        .m_time_i     (m_i.data[15:0]),
        .m_condition_i(m_condition),
        .a_operands_i (a_operands_q),
        .a_settings_i (a_settings),
        .a_reply_o    (replies[Slot]),
        .fired_i      (fired[Slot]),
        .armed_i      (armed_i[Slot]),
        .is_engaged_i (engaged_i[Slot]),
        .is_vacant_i  (vacant_i[Slot]),
        .status_o     (statuses[Slot]),
        .next_level_o (next_levels[Slot]),
        .clocks_i,
        .reference_runs_i,
        .ready_outs_i (32'(ready_outs)),
        .pins_i       (pins_i[Pin+:Width]),
        .pins_o       (pins_o[Pin+:Width]),
        .pins_oe_o    (pins_oe_o[Pin+:Width])
      );
    end else begin : g_absent
      assign pins_o[Pin+:Width]    = '0;
      assign pins_oe_o[Pin+:Width] = '0;
    end
  end

  PortsInUseAreAwake: assert property (@(posedge clk_i) disable iff (!rst_ni)
      ((in_use_q | resets_q) & ~awake_q) == '0);
  OtherPortsWakeOnlyForSetc: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (awake_q & ~in_use_q) != '0 -> ($past(x_may_reset_i || !rst_ni) || $past(x_may_reset_i, 2)));
endmodule
