// Every thread's registers, with four read ports and two write ports: a block RAM for each pair of
// ports, and a table of which write port holds each register's live value.
//
// Contract: a first result is written in A and a second in W, but the table learns of both in W.
//           A read does not see a value that is written in its own cycle.
//           With LateSeconds, the value of a second result may come in the cycle after W. All
//           second results then reach the RAMs a cycle later, so that none is in another's way,
//           and a read in that cycle is given the value as `forwarded`.
// Latency:  1 cycle. The reader makes the last choice, because block RAM is slow.
module weft_register_file
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter bit LateSeconds = 1'b0
) (
  input  logic                clk_i,
  input  thread_t             thread_i,            // D
  input  operand_t            sources_i[Operands],
  output logic [31:0]         firsts_o[Operands],  // R
  output logic [31:0]         seconds_o[Operands],
  output logic [Operands-1:0] second_is_live_o,
  output logic [Operands-1:0] is_forwarded_o,      // It stands in for seconds_o.
  output logic [31:0]         forwarded_o,

  input  result_t             first_i,             // A
  input  operand_t            w_first_i,           // what the instruction in W wrote there
  input  result_t             second_i,            // W
  input  logic                is_late_i,           // Its value is still to come,
  input  logic [31:0]         late_value_i         // in the cycle after W.
);
  localparam int unsigned Size = MaxThreads << $bits(register_t);

  // A bit for each operand register. A special register always uses the same port.
  typedef logic [15:0] live_t;

  function automatic live_t bit_of(operand_t operand);
    return live_t'(operand.valid && operand.number < RegSpcPair) << operand.number[3:0];
  endfunction

  live_t   second_is_live[MaxThreads], read_live, updated;
  thread_t reader_q;

  assign read_live = second_is_live[reader_q];
  assign updated   = second_is_live[second_i.thread] & ~bit_of(w_first_i)
                     | bit_of({second_i.valid, second_i.number});

  always_ff @(posedge clk_i) begin
    second_is_live[second_i.thread] <= updated;
    reader_q                        <= thread_i;
  end

  result_t second;  // as the RAMs get it

  if (LateSeconds) begin : g_late
    result_t     delayed_q;
    logic        is_late_q;
    logic [31:0] written_q;

    always_ff @(posedge clk_i) begin
      delayed_q <= second_i;
      is_late_q <= is_late_i;
      written_q <= second.value;
    end

    always_comb begin
      second = delayed_q;
      if (is_late_q) second.value = late_value_i;
    end

    assign forwarded_o = written_q;
  end else begin : g_on_time
    logic unused;
    assign unused      = ^{is_late_i, late_value_i};
    assign second      = second_i;
    assign forwarded_o = '0;
  end

  for (genvar port = 0; port < Operands; port++) begin : g_read
    (* no_rw_check *) logic [31:0] firsts[Size], seconds[Size];
    logic [31:0] first_q, second_q;
    register_t   number_q;
    logic        is_forwarded_q;

    always_ff @(posedge clk_i) begin
      first_q  <= firsts[{thread_i, sources_i[port].number}];
      second_q <= seconds[{thread_i, sources_i[port].number}];
      number_q <= sources_i[port].number;
      if (first_i.valid) firsts[{first_i.thread, first_i.number}] <= first_i.value;
      if (second.valid) seconds[{second.thread, second.number}] <= second.value;
      is_forwarded_q <= LateSeconds && second.thread == thread_i && second.valid
                        && sources_i[port] == {1'b1, second.number};
    end

    assign firsts_o[port]         = first_q;
    assign seconds_o[port]        = second_q;
    assign is_forwarded_o[port]   = is_forwarded_q;
    assign second_is_live_o[port] = number_q[4] ? number_q[2] : read_live[number_q[3:0]];
  end
endmodule
