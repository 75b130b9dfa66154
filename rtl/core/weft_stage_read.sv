// Stage R: supplies an instruction's constants, and decides whether it goes on to X.
//
// The pipeline never stops. A burst thread's instruction whose operand is not finished is marked
// for replay. A paced thread's is dropped, and `stalls`: stage I, which has the same thread, issues
// it again. An instruction whose thread has an event ready is replaced by the taking of that event.
module weft_stage_read
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned RamBytes = 65536,
  parameter bit          Burst    = 1'b1
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  in_read_t      r_i,
  input  prediction_t   prediction_i,     // with which it was fetched
  input  kernel_state_t kernel_i,         // of its thread
  input  threads_t      flush_i,

  output logic [31:0]   constants_o[Operands],
  input  logic          hazard_i,         // These are weft_operands's.
  input  logic          stall_i,
  input  logic          reissues_i,

  input  threads_t      event_pending_i,
  input  threads_t      callers_i,        // who has an event to take without issuing
  input  logic          d_is_claimed_i,   // The slot that is in D is a paced thread's.
  output holder_t       timed_cutter_o,   // the timed thread that takes this slot for that

  output threads_t      ending_o,         // who is known, by X, to be heading for a flush
  output in_execute_t   x_o
);
  // ---- Constants ----

  logic [31:0] constant, immediate;
  constants_t  wanted;

  assign wanted = r_i.constants;

  always_comb begin
    unique case (wanted.kind)
      ConstImmediate: constant = 32'(wanted.immediate[3:0]);
      ConstThreadId:  constant = 32'({r_i.ticket.thread, TypeThread});
      ConstThread:    constant = 32'(r_i.ticket.thread);
      ConstSr:        constant = 32'(word_of_status(kernel_i.sr));
      ConstSsr:       constant = 32'(word_of_status(kernel_i.ssr));
      ConstEt:        constant = 32'(kernel_i.et);
      ConstNext:      constant = address_of(r_i.ticket.next);
      ConstZero:      constant = '0;
    endcase
  end

  // An immediate width is 1 to 8, 16, 24 or 32.
  function automatic logic [31:0] mask_of(logic [5:0] width);
    return {{8{width[5]}}, {8{width[5] || width[4:3] == '1}}, {8{width[5:4] != '0}},
            width[5:3] != '0 ? 8'hFF : ~(8'hFF << width[2:0])};
  endfunction

  always_comb begin
    if (wanted.b_is_mask) immediate = mask_of(wanted.immediate[5:0]);
    else immediate = only_if(wanted.b_is_immediate, 32'(wanted.immediate));
  end

  assign constants_o = '{constant, immediate, constant, '0};

  // ---- Events ----

  holder_t cutter;
  logic    is_claimed_q, is_displaced, stands_in;

  always_ff @(posedge clk_i) is_claimed_q <= d_is_claimed_i;

  weft_event_shortcut u_shortcut (
    .clk_i,
    .rst_ni,
    .callers_i,
    .is_claimed_i(is_claimed_q),
    .flush_i,
    .r_i,
    .is_lost_i   (r_i.valid && stall_i && !reissues_i),
    .cutter_o    (cutter),
    .stands_in_o (is_displaced)
  );

  assign stands_in      = Burst && is_displaced;
  assign timed_cutter_o = '{valid: cutter.valid && !is_claimed_q, thread: cutter.thread};

  // ---- What goes on to X ----

  localparam int unsigned EndBit = $clog2(RamBytes / 2);

  in_execute_t x_q;
  ticket_t     ticket;
  logic        goes_on, takes, past_end, is_replaced, may_fire, streams, ends;

  assign ticket      = r_i.ticket;
  assign goes_on     = r_i.valid && !flush_i[ticket.thread] && !stall_i;
  assign takes       = cutter.valid || (event_pending_i[ticket.thread] && !ticket.is_entry);
  assign past_end    = (ticket.pc[EndBit] || (ticket.next[EndBit] && ticket.next[0]))
                       && !ticket.is_entry;
  assign is_replaced = takes || past_end || r_i.control.system == SysIllegal;

  // An event that is enabled while EEBLE is set must come before the next instruction. A stall is
  // too short for that, or for a paced thread's floating-point result.
  assign may_fire = kernel_i.sr.eeble && r_i.control.resource inside {OpEet, OpEef};
  assign streams  = is_transfer(r_i.control) && r_i.is_waited_for && !may_fire;
  assign ends     = (ends_burst(r_i.control) && !streams)
                    || (ticket.paced && ticket.second_is_float);

  assign x_o      = x_q;
  assign ending_o = thread_bit(r_i.valid && ends && !stall_i, ticket.thread)
                    | thread_bit(x_q.valid && (x_q.ends_burst || x_q.replay), x_q.ticket.thread);

  always_ff @(posedge clk_i) begin
    x_q <= '{
      valid: goes_on,
      requests: goes_on && (takes || (r_i.control.system == SysResource && !past_end)),
      ticket: ticket,
      control: r_i.control,
      ends_burst: ends,
      replay: r_i.split || stands_in || (hazard_i && !is_replaced),
      stands_in: stands_in,
      cut_in: cutter.valid,
      bit_count: wanted.immediate[5:0],
      in_kernel: kernel_i.sr.ink,
      prediction: prediction_i,
      split: r_i.split && !stands_in
    };

    // A resource that refuses leaves its identifier in ED.
    if (r_i.control.system == SysResource) x_q.control.at_base <= 1'b1;

    if (is_replaced) begin
      x_q.ends_burst          <= 1'b1;
      x_q.ticket.first.valid  <= 1'b0;
      x_q.ticket.second.valid <= 1'b0;
      x_q.control.load        <= 1'b0;
      x_q.control.store       <= 1'b0;
      x_q.control.jump        <= JumpNone;
      x_q.control.second      <= SecondAddress;
      x_q.control.system      <= takes ? SysResource : past_end ? SysPastEnd : SysIllegal;
      x_q.control.resource    <= OpTake;
    end

    if (cutter.valid) begin
      x_q.valid           <= 1'b1;
      x_q.requests        <= 1'b1;
      x_q.replay          <= 1'b0;
      x_q.stands_in       <= 1'b0;
      x_q.ticket.thread   <= cutter.thread;
      x_q.ticket.timed    <= !is_claimed_q;
      x_q.ticket.paced    <= is_claimed_q;
      x_q.ticket.is_entry <= 1'b0;
    end

    if (!rst_ni) {x_q.valid, x_q.requests} <= '0;
  end

  OnlyBurstsReplay: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (r_i.valid && hazard_i && !stall_i) -> !(ticket.timed || ticket.paced));
endmodule
