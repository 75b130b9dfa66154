// Stage A: takes a load's aligned value, writes the first result, and redirects the thread if its
// instruction ends. A resource acts in this stage.
module weft_stage_align
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned RamBytes = 65536
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        clearing_i,
  input  logic [7:0]  clear_index_i,  // a thread and a register
  input  finishing_t  a_i,
  input  logic        bank_i,         // of its thread
  input  logic [31:0] word_i,         // what it loaded
  input  logic [31:0] loaded_i,       // the same, aligned and extended
  input  logic [31:0] crc32_i,
  input  handler_t    handler_i,
  input  logic [15:0] vector_base_i,
  input  logic        vectors_hit_i,  // That is the RAM's.

  output logic [31:0] first_value_o,  // for the bypass
  output result_t     first_o,
  output fetch_t      redirect_o,
  output threads_t    undecided_o,    // who has ended, and may yet pause or trap in W
  output finishing_t  w_o
);
  logic [31:0] handler;
  logic        is_bad_return, is_bad_handler, traps;

  assign handler        = {vector_base_i, handler_i.address & ~16'd1};
  assign is_bad_handler = a_i.takes && !(vectors_hit_i && 32'(handler_i.address) < RamBytes);
  assign is_bad_return  = a_i.jumps_loaded && !a_i.traps
                          && (!in_ram(word_i, RamBytes) || word_i[0]);
  assign traps          = a_i.traps || is_bad_return;
  assign first_value_o  = a_i.is_load ? loaded_i : a_i.first;

  assign undecided_o = thread_bit(a_i.ends && (a_i.system != SysNone || a_i.sleeps || traps),
                                  a_i.ticket.thread);

  always_comb begin
    redirect_o = '{valid: a_i.redirects, thread: a_i.ticket.thread, pc: a_i.successor};
    if (a_i.jumps_loaded) redirect_o.pc = pc_of(word_i, RamBytes);
    if (a_i.takes) redirect_o.pc = pc_of(handler, RamBytes);
  end

  // Whatever traps, or may yet, has no first result. It writes its address to the spare SPC in
  // case. For an entry, that is the address that it failed to jump to.
  logic        saves_pc, is_replaced;
  logic [31:0] replacement;

  assign saves_pc    = traps || a_i.asked;
  assign is_replaced = saves_pc && !a_i.ticket.is_entry;
  assign replacement = is_bad_handler ? handler : address_of(a_i.ticket.pc);

  always_comb begin
    first_o = '{
      valid: a_i.valid && !a_i.again && (a_i.ticket.first.valid || saves_pc),
      thread: a_i.ticket.thread,
      number: a_i.ticket.first.number,
      value: is_replaced ? replacement : first_value_o
    };
    if (saves_pc) first_o.number = of_pair(RegSpcPair, !bank_i);
    if (is_bad_handler) first_o.number = RegBadHandler;
    if (clearing_i) {first_o.valid, first_o.thread, first_o.number} = {1'b1, clear_index_i};
  end

  finishing_t w_q;
  assign w_o = w_q;

  always_ff @(posedge clk_i) begin
    w_q              <= a_i;
    w_q.valid        <= rst_ni && a_i.valid;
    w_q.traps        <= traps;
    w_q.is_interrupt <= handler_i.is_interrupt;
    w_q.successor    <= redirect_o.pc;
    w_q.first        <= first_value_o;
    w_q.second       <= is_bad_return || (a_i.second_kind == SecondLoaded && !a_i.traps)
                        ? word_i : a_i.second ^ crc32_i;
    if (is_bad_return) w_q.trap <= EtIllegalPc;
    if (a_i.takes) w_q.outside <= is_bad_handler;
  end
endmodule
