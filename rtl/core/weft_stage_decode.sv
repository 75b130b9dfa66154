// Stage D: decodes an instruction, and names the registers that it reads.
module weft_stage_decode
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned RamBytes = 65536,
  parameter bit          Divider  = 1'b1,
  parameter bit          Crc      = 1'b1,
  parameter bit          Fpu      = 1'b0
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  in_decode_t d_i,
  input  threads_t   flush_i,
  input  threads_t   banks_i,
  output operand_t   sources_o[Operands],
  output latency_t   latency_o,
  output in_read_t   r_o
);
  decoded_t decoded;
  in_read_t r_q;
  logic     is_entry;

  weft_decoder #(
    .Divider(Divider),
    .Crc    (Crc),
    .Fpu    (Fpu)
  ) u_decoder (
    .unpacked_i(d_i.unpacked),
    .bank_i    (banks_i[d_i.thread]),
    .decoded_o (decoded)
  );

  assign is_entry  = d_i.entry != EntryNone;
  assign sources_o = '{decoded.a | operand_t'({is_entry, 4'b0}), decoded.b, decoded.c, decoded.d};
  assign latency_o = decoded.latency;
  assign r_o       = r_q;

  always_ff @(posedge clk_i) begin
    r_q <= '{
      valid: rst_ni && d_i.valid && !flush_i[d_i.thread],
      ticket: '{
        thread: d_i.thread,
        timed: d_i.timed,
        paced: d_i.paced,
        is_entry: is_entry,
        pc: trimmed(d_i.pc, RamBytes),
        next: trimmed(d_i.pc + (d_i.unpacked.is_32_bit ? pc_t'(2) : pc_t'(1)), RamBytes),
        first: decoded.first,
        second: decoded.second,
        latency: decoded.latency,
        second_is_late: decoded.control.second inside {SecondCrc32, SecondLoaded, SecondFloat},
        second_is_float: Fpu && decoded.control.second == SecondFloat
      },
      control: decoded.control,
      constants: decoded.constants,
      is_waited_for: d_i.paced || (d_i.flag && !d_i.timed),
      split: d_i.split
    };

    // The immediate of BAU is 1, and is not used.
    if (d_i.entry == EntryKcall) begin
      r_q.constants.b_is_immediate <= 1'b1;
      r_q.constants.immediate[7:0] <= 8'(KcallOffset);
    end
  end
endmodule
