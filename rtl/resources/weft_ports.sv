// The ports. An instruction is decoded once for all of them, and their answers are merged here.
module weft_ports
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
  input  command_t   a_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic [5:0] m_bit_count_i,
  input  logic       m_goes_on_i,
  input  logic       m_crowded_i,
  output logic       m_operand_on_o,  // the operand is a port that is in use

  output logic        illegal_o,
  output logic        pauses_o,
  output logic [31:0] w_result_o,

  input logic  w_fired_i,
  input slot_t w_fired_slot_i,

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

  // A bank holds the ports of one width.
  localparam int unsigned Banks = 5;
  localparam int unsigned FirstIndex[Banks+1] = '{0, 16, 22, 26, 30, MaxPorts};

  port_reply_t replies[Banks];
  logic [31:0] words[Banks];
  slots_t ready_outs, sending, in_use, named, next, select_q, fired;

  port_mode_t mode;
  port_settings_t settings;
  port_limit_t limit;
  port_preset_t preset;
  port_command_t command;
  port_reply_t reply;
  logic a_selected, legal, legal_q, is_data;
  logic [5:0] transfer_width;
  logic [31:0] word;

  function automatic logic [4:0] one_slot(logic [4:0] slot);
    return slot & 5'((1 << $clog2(Ports)) - 1);
  endfunction

  assign a_selected     = a_i.valid && a_i.target.kind == KindPort;
  assign fired          = w_fired_i ? slots_t'(1) << w_fired_slot_i : '0;
  assign m_operand_on_o = m_operand_i.kind == KindPort &&
      1'(in_use >> one_slot(m_operand_i.slot[4:0]));
  assign sending_o      = sending != '0;
  assign in_use_o       = in_use != '0;
  assign named          = m_i.valid && m_i.target.kind == KindPort ?
      slots_t'(1) << one_slot(m_i.target.slot[4:0]) : '0;
  assign next           = m_goes_on_i ? named : '0;

  always_ff @(posedge clk_i) {legal_q, select_q} <= {legal, next & {Ports{rst_ni && legal}}};

  weft_port_settings #(.Ports(Ports)) all_settings (
    .clk_i,
    .m_i,
    .a_i,
    .command_i   (command),
    .m_mode_o    (mode),
    .a_acts_i    (a_selected && legal_q && !reply.blocked),
    .a_settings_o(settings)
  );

  weft_port_decoder decoder (
    .clk_i,
    .m_i,
    .operand_i       (m_operand_i),
    .operand_on_i    (m_operand_on_o),
    .bit_count_i     (m_bit_count_i),
    .crowded_i       (m_crowded_i),
    .in_use_i        (1'(in_use >> one_slot(m_i.target.slot[4:0]))),
    .mode_i          (mode),
    .preset_o        (preset),
    .command_o       (command),
    .legal_o         (legal),
    .transfer_width_o(transfer_width),
    .is_data_o       (is_data)
  );

  always_comb begin
    reply = '0;
    for (int unsigned b = 0; b < Banks; b++) reply |= replies[b];
  end

  always_comb begin
    word = '0;
    for (int unsigned b = 0; b < Banks; b++) word |= words[b];
  end

  assign illegal_o = a_selected && (!legal_q || (command.ends_input && reply.is_output));
  assign pauses_o  = reply.blocked;

  assign limit = '{
    bit_count: command.ends_input ? reply.gathered : command.bit_count,
    is_single: command.ends_input ? reply.gathered == a_i.target.width : command.bits_but_one == '0,
    whole: reply.gathered >= command.bit_count,
    nearly_whole: reply.gathered >= command.bits_but_one
  };

  weft_port_result result (
    .clk_i,
    .a_valid_i         (a_selected),
    .a_op_i            (a_i.op),
    .a_data_i          (a_i.data),
    .a_transfer_width_i(transfer_width),
    .a_is_data_i       (is_data),
    .a_group_i         (reply.group),
    .a_bits_left_i     (7'(reply.gathered) + (reply.full ? 7'(transfer_width) : '0)),
    .w_word_i          (word),
    .w_result_o
  );

  for (genvar b = 0; b < Banks; b++) begin : gen_banks
    localparam int unsigned Index = FirstIndex[b];
    localparam int unsigned Most = FirstIndex[b+1] - Index;
    localparam int unsigned Width = port_width(Index);
    localparam int unsigned Pin = port_first_pin(Index);
    localparam int unsigned Slot = port_slot(Present, Index);
    localparam int unsigned Count = $countones(Present[Index+:Most]);

    if (Count > 0) begin : gen_present
      // verilator lint_off UNUSEDSIGNAL
      logic [Count-1:0] levels;  // Only 1-bit ports can be clocks.
      // verilator lint_on UNUSEDSIGNAL

      weft_port_bank #(
        .Width (Width),
        .Count (Count),
        .Clocks(Clocks)
      ) bank (
        .clk_i,
        .rst_ni,
        .next_i        (next[Slot+:Count]),
        .preset_i      (preset),
        .select_i      (select_q[Slot+:Count]),
        .command_i     (command),
        .settings_i    (settings),
        .limit_i       (limit),
        .fired_i       (fired[Slot+:Count]),
        .reply_o       (replies[b]),
        .word_o        (words[b]),
        .armed_i       (armed_i[Slot+:Count]),
        .awaited_i     (awaited_i[Slot+:Count]),
        .in_use_o      (in_use[Slot+:Count]),
        .ready_o       (ready_o[Slot+:Count]),
        .serves_o      (serves_o[Slot+:Count]),
        .sending_o     (sending[Slot+:Count]),
        .clocks_i,
        .reference_runs_i,
        .ready_outs_i  (32'(ready_outs)),
        .ready_outs_o  (ready_outs[Slot+:Count]),
        .levels_o      (levels),
        .pins_i        (pins_i[Pin+:Count*Width]),
        .pins_o        (pins_o[Pin+:Count*Width]),
        .pins_oe_o     (pins_oe_o[Pin+:Count*Width]),
        .trace_o       (trace_o[Index+:Count]),
        .trace_levels_o(trace_levels_o[Pin+:Count*Width]),
        .trace_groups_o(trace_groups_o[Pin+:Count*Width])
      );
      if (Width == 1) begin : gen_levels
        assign levels_o = 16'(levels);
      end
    end else begin : gen_none
      assign {replies[b], words[b]} = '0;
      if (Width == 1) begin : gen_levels
        assign levels_o = '0;
      end
    end

    if (Count < Most) begin : gen_absent
      localparam int unsigned First = Pin + Count * Width;
      localparam int unsigned Pins = (Most - Count) * Width;

      assign {pins_o[First+:Pins], pins_oe_o[First+:Pins]} = '0;
      assign {trace_levels_o[First+:Pins], trace_groups_o[First+:Pins]} = '0;
      assign trace_o[Index+Count+:Most-Count] = '0;
    end
  end
endmodule
