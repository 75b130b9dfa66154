// Every thread's registers, with four read ports and two write ports: a block RAM for each pair of
// ports, and a table of which write port holds each register's live value.
//
// Contract: a read does not see a write of its own cycle. Both writes are for one thread, and the
//           second wins.
// Latency:  1 cycle. The reader makes the last choice, because block RAM is slow.
module weft_register_file
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
(
  input  logic        clk_i,
  input  thread_t     thread_i,
  input  register_t   numbers_i[4],
  output logic [31:0] firsts_o[4],
  output logic [31:0] seconds_o[4],
  output live_t       second_is_live_o,  // by register number
  input  result_t     first_i,
  input  result_t     second_i
);
  localparam int unsigned Size = MaxThreads << $bits(register_t);

  for (genvar port = 0; port < 4; port++) begin : g_read
    (* no_rw_check *) logic [31:0] firsts[Size], seconds[Size];

    always_ff @(posedge clk_i) begin
      firsts_o[port]  <= firsts[{thread_i, numbers_i[port]}];
      seconds_o[port] <= seconds[{thread_i, numbers_i[port]}];
      if (first_i.valid) firsts[{first_i.thread, first_i.number}] <= first_i.value;
      if (second_i.valid) seconds[{second_i.thread, second_i.number}] <= second_i.value;
    end
  end

  // The table follows a cycle behind, because W knows late whether it writes.
  live_t    second_is_live[MaxThreads], updated;
  thread_t  written_thread_q;
  operand_t first_q, second_q;

  assign updated = second_is_live[written_thread_q] & ~(live_t'(first_q.valid) << first_q.number)
                   | live_t'(second_q.valid) << second_q.number;

  always_ff @(posedge clk_i) begin
    written_thread_q    <= first_i.thread;
    {first_q, second_q} <= {first_i.valid, first_i.number, second_i.valid, second_i.number};
    second_is_live[written_thread_q] <= updated;
    second_is_live_o <= thread_i == written_thread_q ? updated : second_is_live[thread_i];
  end
endmodule
