// Stage I: takes the next instruction of the thread whose slot it is, and unpacks it for D.
module weft_stage_issue
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Threads = 8,
  parameter bit          Burst   = 1'b1
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  threads_t                flush_i,
  input  entry_e [MaxThreads-1:0] entries_i,

  input  thread_t                 thread_i,  // These are the scheduler's.
  input  logic                    timed_i,
  input  logic                    paced_i,
  input  turn_t                   turn_i,
  input  handover_t               handover_i,
  input  logic                    timed_next_i,
  input  holder_t                 paced_next_i,

  input  landing_t                landing_i,
  input  logic                    keep_i,    // The landing must not replace a timed instruction.

  // For the instruction buffer, which says what they are.
  input  threads_t                in_f0_i,
  input  threads_t                prefetching_i,
  input  threads_t                in_f1_i,
  input  pair_prediction_t        prediction_i,
  input  logic                    reissues_i,
  output threads_t                room_o,
  output threads_t                supplied_o,
  output logic                    flag_o,
  output logic                    is_branch_o,
  output logic                    supplied_after_o,

  output in_decode_t              d_o,
  output prediction_t             r_prediction_o
);
  landing_t    landing;
  logic [15:0] h0, h1;
  logic        split;
  pc_t         d_pc;
  in_decode_t  d_q;

  always_comb begin
    landing             = landing_i;
    landing.fetch.valid = landing_i.fetch.valid && !keep_i;
  end

  if (Burst) begin : g_rings
    weft_instruction_buffer #(
      .Threads(Threads)
    ) u_buffer (
      .*,
      .landing_i   (landing),
      .h0_o        (h0),
      .h1_o        (h1),
      .split_o     (split),
      .pc_o        (d_pc),
      .prediction_o(r_prediction_o)
    );
  end else begin : g_one_instruction_each
    logic [31:0] instructions[MaxThreads];
    pc_t         pcs[MaxThreads];
    logic        unused;

    always_ff @(posedge clk_i) begin
      if (landing.fetch.valid) begin
        instructions[landing.fetch.thread] <= {landing.second.bits, landing.first.bits};
        pcs[landing.fetch.thread]          <= landing.fetch.pc;
      end
    end

    assign {h1, h0} = instructions[thread_i];
    assign d_pc     = pcs[d_q.thread];
    assign {room_o, supplied_o, flag_o, is_branch_o, supplied_after_o, split} = '0;
    assign r_prediction_o = '0;
    assign unused = ^{handover_i, timed_next_i, paced_next_i, in_f0_i, prefetching_i, in_f1_i,
                      prediction_i, reissues_i, landing.taken, landing.first.flag,
                      landing.second.flag};
  end

  unpacked_t unpacked;
  entry_e    entry;
  logic [3:0] entry_register;

  weft_unpack u_unpack (
    .h0_i      (h0),
    .h1_i      (h1),
    .unpacked_o(unpacked)
  );

  assign entry = entries_i[thread_i];
  assign entry_register = entry == EntryStart ? RegStartPc[3:0]
                          : entry == EntryBadHandler ? RegBadHandler[3:0] : RegKep[3:0];

  always_ff @(posedge clk_i) begin
    d_q <= '{
      valid: rst_ni && (timed_i || ((paced_i || turn_i.issues) && !flush_i[thread_i])),
      thread: thread_i,
      timed: timed_i || !Burst,
      paced: paced_i,
      flag: flag_o,
      pc: '0,
      unpacked: unpacked,
      entry: entry,
      split: split
    };

    // An entry is a BAU, whose register number D moves up among the special registers.
    if (entry != EntryNone) begin
      d_q.unpacked.short_form   <= 1'b1;
      d_q.unpacked.long_form    <= 1'b0;
      d_q.unpacked.fields.arity <= One;
      d_q.unpacked.bits[15:11]  <= weft_opcode_pkg::Bau[5:1];
      d_q.unpacked.bits[4:0]    <= {weft_opcode_pkg::Bau[0], entry_register};
      d_q.split                 <= 1'b0;
    end
  end

  // The pc is read from the buffer a stage later than the instruction.
  always_comb begin
    d_o    = d_q;
    d_o.pc = d_pc;
  end

  TimedIsNeverFlushed: assert property (@(posedge clk_i) disable iff (!rst_ni)
      timed_i -> !flush_i[thread_i]);
endmodule
