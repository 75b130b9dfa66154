// Makes the result of a port instruction. The shifters are here, once for all ports.
//
// A port gives its word at the top of 32 bits. Most instructions bring it down to the bottom.
// INSHR leaves it there, above its own register shifted down, and OUTSHR gives only the latter.
module weft_port_result
  import weft_request_pkg::*;
  import weft_command_pkg::*;
  import weft_port_modes_pkg::*;
  import weft_port_pkg::*;
#(
  parameter logic [5:0] Widths = '1  // the sum of the widths that a word can have on this core
) (
  input logic clk_i,
  input logic m_selected_i,  // the command in M names a port, and goes on
  input logic a_awake_i,     // high at least while the one in A names a port
  // verilator lint_off UNUSEDSIGNAL
  input command_t       m_i,  // Each unit reads only some fields of these.
  input port_settings_t m_settings_i,
  input port_reply_t    a_reply_i,
  // verilator lint_on UNUSEDSIGNAL

  input  logic [31:0] a_condition_data_i,  // 0, but for GETD
  output logic [31:0] a_result_o
);
  // Each width is a power of two, so it has one bit set. It is 0 if that part is not wanted.
  typedef struct packed {
    logic [4:0]  word_down;
    logic [5:0]  counted_word;  // ENDIN counts this too, if the port is full
    logic [31:0] word_kept;     // a mask of the bits that stay at the top
    logic        gets_timestamp;
  } plan_t;

  plan_t plan_q;
  // The instruction's data, shifted down by each width, or else 0. A flip-flop's own reset does
  // that for nothing.
  logic [31:0] shifted_data_q[5];

  function automatic logic [5:0] width_of(last_bit_t last_bit);
    return {last_bit, 1'b1} & ~{1'b0, last_bit} & Widths;
  endfunction

  // The last bit of what an input or PEEK reads. A fixed output reads its pins.
  function automatic last_bit_t last_read();
    if (m_i.op == OpPeek || m_settings_i.fixed_output) return m_i.target.last_bit;
    return m_settings_i.word_last_bit;
  endfunction

  function automatic logic [5:0] data_down();
    if (m_i.op == OpOutshr) return width_of(m_settings_i.word_last_bit);
    return m_i.op == OpInshr && m_settings_i.moves_data ? width_of(last_read()) : '0;
  endfunction

  function automatic plan_t plan();
    logic [5:0] read = width_of(last_read());
    logic is_data = m_settings_i.moves_data;
    plan_t next = '0;

    if (m_i.op == OpPeek || (is_data && m_i.op inside {OpIn, OpInpw}))
      {next.word_kept, next.word_down} = {{32{read[5]}}, read[4:0]};
    if (is_data && m_i.op == OpInshr) next.word_kept = {<<{low_bits(last_read())}};
    if (is_data && m_i.op == OpEndin && m_settings_i.buffered)
      next.counted_word = width_of(m_settings_i.word_last_bit);
    next.gets_timestamp = m_i.op == OpGetts;
    return next;
  endfunction

  // A sum, of which one term is a power of two. This is quicker than the carry chain.
  function automatic logic [6:0] unread_bits();
    logic [6:0] gathered = 7'(a_reply_i.gathered_bits);
    logic [6:0] carries = a_reply_i.has_received ? 7'(plan_q.counted_word) : '0;

    for (int unsigned b = 0; b < 6; b++) carries[b+1] |= carries[b] && gathered[b];
    return gathered ^ carries;
  endfunction

  always_ff @(posedge clk_i) begin
    if (m_selected_i || a_awake_i) begin : prepare
      automatic logic [4:0] down = m_selected_i ? 5'(data_down()) : '0;

      plan_q <= m_selected_i ? plan() : '0;
      for (int unsigned b = 0; b < 5; b++) shifted_data_q[b] <= down[b] ? m_i.data >> 2 ** b : '0;
    end
  end

  always_comb begin
    a_result_o = '0;
    if (a_awake_i) begin
      a_result_o = plan_q.word_kept & a_reply_i.word | a_condition_data_i;
      for (int unsigned b = 0; b < 5; b++) begin
        if (plan_q.word_down[b]) a_result_o |= a_reply_i.word >> (32 - 2 ** b);
        a_result_o |= shifted_data_q[b];
      end
      if (plan_q.gets_timestamp) a_result_o |= 32'(a_reply_i.timestamp);
      if (plan_q.counted_word != '0) a_result_o |= 32'(unread_bits());
    end
  end
endmodule
