// Stages D and R: decodes an instruction and gathers its operands.
//
// The pipeline never stalls. An instruction whose operand is not finished is marked for replay,
// and one whose thread has an event ready is replaced by the taking of that event.
module weft_operands
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned RamBytes = 65536
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  issued_t       issued_i,
  input  threads_t      ed_banks_i,
  input  threads_t      event_pending_i,
  input  threads_t      callers_i,   // who has an event to take without issuing
  output logic          cuts_in_o,   // One does, in the slot that is in R.
  output thread_t       x_thread_next_o,
  input  threads_t      flush_i,     // whose instructions here are on a wrong path
  input  slot_t         ahead_i[4],  // X, M, A and W
  input  logic [31:0]   bypasses_i[Bypasses],
  input  logic [31:0]   sum_i,       // X: stands in for its first result, if is_sum_i
  input  logic          is_sum_i,
  input  result_t       first_i,     // W
  input  result_t       second_i,
  output latency_t      latency_o,   // D
  output slot_t         reading_o,   // R
  output control_t      control_o,
  output logic          loads_o,     // It will be a load in X.
  input  kernel_state_t kernel_i,    // of that thread
  output threads_t      ending_o,    // who is known, by X, to be heading for a redirect
  output ready_t        ready_o,     // This and the next are in X.
  output logic [31:0]   operands_o[4]
);
  decoded_t decoded;
  logic     is_entry;
  pc_t      next;

  weft_decoder u_decoder (
    .unpacked_i(issued_i.unpacked),
    .ed_bank_i (ed_banks_i[issued_i.thread]),
    .decoded_o (decoded),
    .latency_o
  );

  register_t numbers[4];

  assign is_entry = issued_i.entry != EntryNone;
  assign next     = issued_i.pc + (issued_i.unpacked.is_32_bit ? pc_t'(2) : pc_t'(1));
  assign numbers  = '{decoded.a | {is_entry, 4'b0}, decoded.b, decoded.c, decoded.d};

  ready_t      r_q, x_q;
  logic        a_is_constant_q, c_is_constant_q;
  constant_e   constant_q;
  logic [19:0] immediate_q;
  logic        b_is_immediate_q, b_is_mask_q;

  always_ff @(posedge clk_i) begin
    r_q <= '{
      valid: rst_ni && issued_i.valid && !flush_i[issued_i.thread],
      ticket: '{
        thread: issued_i.thread,
        timed: issued_i.timed,
        is_entry: is_entry,
        pc: issued_i.pc,
        next: next,
        first: decoded.first,
        second: decoded.second,
        latency: latency_o
      },
      control: decoded.control,
      ends_burst: 1'b0,
      replay: 1'b0,
      bit_count: decoded.immediate[5:0],
      in_kernel: 1'b0,
      prediction: issued_i.prediction,
      split: issued_i.split
    };
    a_is_constant_q  <= decoded.a_is_constant;
    c_is_constant_q  <= decoded.c_is_constant;
    constant_q       <= decoded.constant;
    b_is_immediate_q <= decoded.b_is_immediate || issued_i.entry == EntryKcall;
    b_is_mask_q      <= decoded.b_is_mask;
    immediate_q      <= is_entry ? 20'(KcallOffset) : decoded.immediate;
  end

  assign reading_o = '{valid: r_q.valid, ticket: r_q.ticket};
  assign control_o = r_q.control;
  assign ending_o  = thread_bit(r_q.valid && ends_burst(r_q.control), r_q.ticket.thread)
                     | thread_bit(x_q.valid && (x_q.ends_burst || x_q.replay),
                                  x_q.ticket.thread);

  operand_t ahead[Bypasses];

  weft_scoreboard u_scoreboard (
    .clk_i,
    .thread_i(issued_i.thread),
    .slots_i ('{reading_o, ahead_i[0], ahead_i[1], ahead_i[2], ahead_i[3]}),
    .ahead_o (ahead)
  );

  logic [Bypasses-1:0] unfinished;

  always_comb begin
    unfinished              = '0;
    unfinished[FromXSecond] = 1'b1;
    unfinished[FromXFirst]  = ahead_i[0].ticket.latency != '0;
    unfinished[FromMSecond] = 1'b1;
    unfinished[FromMFirst]  = ahead_i[1].ticket.latency[1];
    unfinished[FromASecond] = ahead_i[2].ticket.latency == '1;
  end

  logic [31:0] constant, constants[4], firsts[4], seconds[4];
  live_t       second_is_live;
  logic [3:0]  hazards;

  always_comb begin
    unique case (constant_q)
      ConstImmediate: constant = 32'(immediate_q[3:0]);
      ConstThreadId:  constant = 32'({r_q.ticket.thread, TypeThread});
      ConstThread:    constant = 32'(r_q.ticket.thread);
      ConstSr:        constant = 32'(word_of_status(kernel_i.sr));
      ConstSsr:       constant = 32'(word_of_status(kernel_i.ssr));
      ConstEt:        constant = 32'(kernel_i.et);
      default:        constant = address_of(r_q.ticket.next);
    endcase
  end

  // An immediate width is 1 to 8, 16, 24 or 32.
  function automatic logic [31:0] mask_of(logic [5:0] width);
    return {{8{width[5]}}, {8{width[5] || width[4:3] == '1}}, {8{width[5:4] != '0}},
            width[5:3] != '0 ? 8'hFF : ~(8'hFF << width[2:0])};
  endfunction

  assign constants = '{a_is_constant_q ? constant : '0,
                       b_is_mask_q ? mask_of(immediate_q[5:0])
                       : b_is_immediate_q ? 32'(immediate_q) : '0,
                       c_is_constant_q ? constant : '0, '0};

  weft_register_file u_registers (
    .clk_i,
    .thread_i        (issued_i.thread),
    .numbers_i       (numbers),
    .firsts_o        (firsts),
    .seconds_o       (seconds),
    .second_is_live_o(second_is_live),
    .first_i,
    .second_i
  );

  for (genvar i = 0; i < 4; i++) begin : g_operand
    weft_operand u_operand (
      .clk_i,
      .source_i        ({decoded.reads[3-i], numbers[i]}),
      .ahead_i         (ahead),
      .bypasses_i,
      .sum_i,
      .is_sum_i,
      .unfinished_i    (unfinished),
      .second_is_live_i(second_is_live),
      .first_i         (firsts[i]),
      .second_i        (seconds[i]),
      .constant_i      (constants[i]),
      .hazard_o        (hazards[i]),
      .value_o         (operands_o[i])
    );
  end

  localparam int unsigned EndBit = $clog2(RamBytes / 2);

  logic stands_in, takes, past_end, replaced;
  pc_t  x_pc;

  weft_event_shortcut u_shortcut (
    .clk_i,
    .rst_ni,
    .callers_i  (callers_i),
    .flush_i,
    .valid_i    (r_q.valid),
    .timed_i    (r_q.ticket.timed),
    .thread_i   (r_q.ticket.thread),
    .pc_i       (r_q.ticket.pc),
    .cuts_in_o,
    .stands_in_o(stands_in),
    .thread_o   (x_thread_next_o),
    .x_thread_i (x_q.ticket.thread),
    .x_pc_i     (x_q.ticket.pc),
    .x_pc_o     (x_pc)
  );

  assign takes = cuts_in_o || (event_pending_i[r_q.ticket.thread] && !r_q.ticket.is_entry);
  assign past_end = (r_q.ticket.pc[EndBit] || (r_q.ticket.next[EndBit] && r_q.ticket.next[0]))
                    && !r_q.ticket.is_entry;
  assign loads_o  = r_q.valid && r_q.control.load;
  assign replaced = takes || past_end || r_q.control.system == SysIllegal;

  always_ff @(posedge clk_i) begin
    x_q               <= r_q;
    x_q.valid         <= rst_ni && (cuts_in_o || (r_q.valid && !flush_i[r_q.ticket.thread]));
    x_q.ticket.thread <= x_thread_next_o;
    x_q.replay        <= !cuts_in_o && (r_q.split || stands_in || (hazards != '0 && !replaced));
    x_q.split         <= r_q.split && !stands_in;
    x_q.ends_burst    <= replaced || ends_burst(r_q.control);
    x_q.in_kernel     <= kernel_i.sr.ink;
    if (r_q.control.system == SysResource) x_q.control.at_base <= 1'b1;  // ED is the identifier
    if (cuts_in_o) {x_q.ticket.timed, x_q.ticket.is_entry} <= 2'b10;
    if (replaced) begin
      {x_q.control.load, x_q.control.store}             <= '0;
      {x_q.ticket.first.valid, x_q.ticket.second.valid} <= '0;
      x_q.control.jump     <= JumpNone;
      x_q.control.system   <= takes ? SysResource : past_end ? SysPastEnd : SysIllegal;
      x_q.control.resource <= OpTake;
    end
  end

  always_comb begin
    ready_o           = x_q;
    ready_o.ticket.pc = x_pc;
  end
endmodule
