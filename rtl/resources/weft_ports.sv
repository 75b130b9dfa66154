// The ports. An instruction is decoded once for all of them, and their answers are merged here.
module weft_ports
  import weft_resource_pkg::*;
  import weft_command_pkg::*;
  import weft_event_pkg::*;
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
  input  slots_t   a_crowded_i,         // another thread waits on the port
  output reply_t   a_reply_o,
  output slots_t   a_pauses_o,

  input logic          a_fires_i,  // The command takes the event of this source:
  input event_source_t a_source_i,

  input  slots_t armed_i,
  input  slots_t awaited_i,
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

  // verilator lint_off UNUSEDSIGNAL
  function automatic slots_t only_slot(resource_slot_t slot);  // Ports have the lowest slots.
    return slots_t'(1) << index_t'(slot);
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  slots_t in_use_q, resets_q, awake_q, m_selected, a_selected_q, in_use_d, fired;
  slots_t ready_outs, unsent;
  logic m_awake, a_awake, m_legal, a_keeps_clock, fires_q;
  index_t source_q;
  port_settings_t m_settings, a_settings;
  port_preview_t m_preview;
  port_command_t a_command;
  port_reply_t replies[Ports], a_reply;
  port_status_t statuses[Ports];
  logic next_levels[Ports];

  assign m_awake      = m_i.unit.port || !Sleeps;
  assign a_awake      = a_i.unit.port || !Sleeps;
  assign m_selected   = only_slot(m_i.target.slot) & {Ports{m_i.unit.port && m_goes_on_i}};
  assign in_use_d     = in_use_q & ~resets_q | (a_i.data[3] ? resets_q & a_selected_q : '0);
  assign fired        = slots_t'(fires_q) << source_q;
  assign in_use_o     = in_use_q != '0;
  assign has_unsent_o = unsent != '0;

  assign m_operand_in_use_o = m_operand_i.is_port && in_use_d[index_t'(m_operand_i.slot)];

  always_ff @(posedge clk_i) begin : select
    automatic slots_t resets = m_i.setting.in_use ? m_selected : '0;

    resets_q     <= resets;
    a_selected_q <= m_legal ? m_selected & in_use_q | resets : '0;
    in_use_q     <= in_use_d;
    fires_q      <= a_fires_i && 32'(a_source_i) < Ports;
    source_q     <= index_t'(a_source_i);
    // A port wakes early, so that its first sample is a true one.
    awake_q      <= x_may_reset_i || (m_i.valid && m_i.setting.in_use) ? '1 : in_use_d;
    if (!rst_ni) begin
      {a_selected_q, in_use_q} <= '0;
      {resets_q, awake_q} <= '1;
    end
  end

  weft_port_settings #(
    .Ports     (Ports),
    .Clocks    (Clocks),
    .Serialises(Serialising != '0)
  ) u_settings (
    .clk_i,
    .m_awake_i   (m_awake),
    .a_awake_i   (a_awake),
    .m_i,
    .a_i,
    .a_command_i (a_command),
    .m_settings_o(m_settings),
    .a_acts_i    (a_selected_q != '0 && !a_keeps_clock),
    .a_settings_o(a_settings)
  );

  weft_port_decoder u_decoder (
    .clk_i,
    .m_awake_i         (m_awake),
    .m_i,
    .m_operand_i,
    .m_settings_i      (m_settings),
    .m_serialises_i    ((~Serialising & only_slot(m_i.target.slot)) == '0 && Serialising != '0),
    .m_operand_in_use_i(m_operand_in_use_o),
    .m_legal_o         (m_legal),
    .m_preview_o       (m_preview),
    .a_command_o       (a_command)
  );

  weft_port_result #(.Widths(word_widths())) u_result (
    .clk_i,
    .m_selected_i(m_i.unit.port && m_goes_on_i),
    .a_awake_i   (a_awake),
    .m_i,
    .m_settings_i(m_settings),
    .a_reply_i   (a_reply),
    .a_data_i    (a_i.data),
    .a_result_o  (a_reply_o.result)
  );

  assign a_reply_o.illegal = a_i.unit.port && (a_selected_q == '0 || a_command.lacks_operand ||
      (a_command.ends_input && a_reply.is_output));
  assign a_reply_o.pauses  = a_pauses_o != '0;

  always_comb begin
    {a_reply, a_pauses_o, a_keeps_clock} = '0;
    if (a_awake) begin
      a_reply = replies[index_t'(a_i.target.slot)];
      for (int unsigned p = 0; p < Ports; p++) begin
        a_pauses_o[p] = replies[p].pauses;
        a_keeps_clock |= replies[p].keeps_clock;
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
        .awake_i     (awake_q[Slot] || !Sleeps),
        .resets_i    (resets_q[Slot]),
        .m_selected_i(m_selected[Slot]),
        .m_preview_i (m_preview),
        .a_selected_i(a_selected_q[Slot]),
        .a_command_i (a_command),
        .a_settings_i(a_settings),
        .a_crowded_i (a_crowded_i[Slot]),
        .a_reply_o   (replies[Slot]),
        .fired_i     (fired[Slot]),
        .armed_i     (armed_i[Slot]),
        .awaited_i   (awaited_i[Slot]),
        .status_o    (statuses[Slot]),
        .next_level_o(next_levels[Slot]),
        .clocks_i,
        .reference_runs_i,
        .ready_outs_i(32'(ready_outs)),
        .pins_i      (pins_i[Pin+:Width]),
        .pins_o      (pins_o[Pin+:Width]),
        .pins_oe_o   (pins_oe_o[Pin+:Width])
      );
    end else begin : g_absent
      assign pins_o[Pin+:Width]    = '0;
      assign pins_oe_o[Pin+:Width] = '0;
    end
  end

  OnePortActs: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones(a_selected_q) <= 1);
  PortsInUseAreAwake: assert property (@(posedge clk_i) disable iff (!rst_ni)
      ((in_use_q | resets_q) & ~awake_q) == '0);
endmodule
