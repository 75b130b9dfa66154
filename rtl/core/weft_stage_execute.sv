// Stage X: starts an instruction's arithmetic and its request to a resource. Nothing that software
// can see changes here, because an older instruction of the thread may yet flush it.
module weft_stage_execute
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter bit Crc = 1'b1,
  parameter bit Fpu = 1'b0
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  control_t    r_control_i,
  input  logic [31:0] r_b_i,
  input  logic [31:0] r_c_i,
  input  in_execute_t x_i,
  input  logic [31:0] operands_i[Operands],
  input  threads_t    flush_i,
  input  logic        m_ends_i,      // The instruction in M will flush its thread.
  input  logic        priv_check_i,

  output request_t    request_o,
  output byte_index_t offset_o,      // b, scaled
  output byte_index_t address_o,
  output logic [31:0] x_first_o,     // the first result, if its latency is 0
  output logic        holds_back_o,  // A paced thread's next must wait, whatever it reads.

  output in_memory_t  m_o,
  output logic [31:0] m_first_o,     // the first result, if its latency is 0 or 1
  output logic        m_carry_o,
  output logic [63:0] m_product_o,
  output logic [31:0] m_crc8_o,
  output logic [31:0] a_crc32_o,     // 0 for any other instruction
  output logic [31:0] float_o        // in the cycle after W
);
  control_t    control;
  logic [31:0] a, b, c, d, scaled_b, sum, address, m_shifted;
  logic        is_unprivileged, loads_special, unused;

  assign control         = x_i.control;
  assign {a, b, c, d}    = {operands_i[0], operands_i[1], operands_i[2], operands_i[3]};
  assign address         = control.at_base ? a : sum;
  assign offset_o        = byte_index_t'(scaled_b);
  assign address_o       = byte_index_t'(address);
  assign unused          = ^scaled_b[31:$bits(offset_o)];
  assign is_unprivileged = priv_check_i && !x_i.in_kernel;

  // A fixed cost for loads of the special registers keeps the table of costs simple.
  assign loads_special = control.load
                         && (x_i.ticket.second.valid || x_i.ticket.first.number >= RegSpcPair);
  assign holds_back_o = control.system == SysResource || loads_special;

  assign request_o = '{
    valid: x_i.requests,
    op: control.resource,
    thread: x_i.ticket.thread,
    id: a,
    data: b,
    bit_count: x_i.bit_count,
    unprivileged: is_unprivileged
  };

  weft_alu u_alu (
    .clk_i,
    .control_i (r_control_i),
    .r_b_i,
    .a_i       (a),
    .b_i       (b),
    .c_i       (c),
    .scaled_b_o(scaled_b),
    .sum_o     (sum),
    .result_o  (x_first_o),
    .carry_o   (m_carry_o)
  );

  weft_shifter u_shifter (
    .clk_i,
    .op_i        (r_control_i.first),
    .a_i         (a),
    .b_i         (b),
    .alu_result_i(x_first_o),
    .result_o    (m_shifted)
  );

  weft_multiplier u_multiplier (
    .clk_i,
    .accumulate_i(r_control_i.accumulate),
    .c_i         (r_c_i),
    .start_i     (control.first == FirstProduct),
    .is_signed_i (control.is_signed),
    .a_i         (a),
    .b_i         (b),
    .d_i         (d),
    .product_o   (m_product_o)
  );

  if (Crc) begin : g_crc
    weft_crc u_crc (
      .clk_i,
      .start_i     (control.second inside {SecondCrc8, SecondCrc32}),
      .all_steps_i (control.second == SecondCrc32),
      .value_i     (c),
      .polynomial_i(d),
      .after_8_o   (m_crc8_o),
      .after_32_o  (a_crc32_o)
    );
  end else begin : g_no_crc
    assign {m_crc8_o, a_crc32_o} = '0;
  end

  in_memory_t m_q;
  logic       goes_on, needs_privilege;

  if (Fpu) begin : g_fpu
    logic starts, holds;

    assign starts = x_i.valid
                    && (control.second == SecondFloat || control.first == FirstFloatComparison);

    weft_fpu u_fpu (
      .clk_i,
      .rst_ni,
      .start_i    (starts),
      .operation_i(control.fpu),
      .a_i        (a),
      .b_i        (b),
      .compare_o  (holds),
      .result_o   (float_o)
    );

    // The ALU gives 0 for a comparison.
    assign m_first_o = m_shifted | {31'b0, holds && m_q.control.first == FirstFloatComparison};
  end else begin : g_no_fpu
    assign m_first_o = m_shifted;
    assign float_o   = '0;
  end

  assign goes_on = rst_ni && x_i.valid && !flush_i[x_i.ticket.thread]
                   && !(m_ends_i && m_q.ticket.thread == x_i.ticket.thread);
  assign needs_privilege = control.system inside {SysSetPs, SysSetKep, SysKret}
                           || (control.system == SysSetSr && b[SrInk]);
  assign m_o = m_q;

  always_ff @(posedge clk_i) begin
    m_q <= '{
      valid: goes_on,
      acts: goes_on && !x_i.replay,
      asks: goes_on && !x_i.replay && control.system == SysResource,
      ticket: x_i.ticket,
      control: control,
      ends_anyway: x_i.ticket.timed || x_i.ends_burst || x_i.replay,
      stands_in: x_i.stands_in,
      cut_in: x_i.cut_in,
      taken: c != '0 ? control.condition.if_set : control.condition.if_clear,
      denied: is_unprivileged && needs_privilege,
      prediction: x_i.prediction,
      split: x_i.split,
      address: address
    };
  end
endmodule
