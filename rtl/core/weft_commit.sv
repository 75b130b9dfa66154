// Stage W: hears the resource's answer, and retires, pauses or traps the instruction.
// It is combinational.
module weft_commit
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
(
  input  finished_t  w_i,
  input  response_t  response_i,
  input  status_t    sr_i,           // This and the next three are the thread's.
  input  status_t    ssr_i,
  input  logic       ed_bank_i,
  input  logic       kep_in_ram_i,
  input  logic       target_busy_i,  // the thread that the response names has read its registers
  output verdict_t   verdict_o,
  output logic       stops_o,
  output logic       clashes_o,      // It must wait for that thread to drain.
  output logic       enters_kernel_o,
  output entry_e     entry_o,        // what the thread issues next
  output thread_pc_t rewind_o,
  output result_t    first_o,
  output result_t    second_o
);
  outcome_e  outcome;
  logic      writes_other, takes, served, done, taken, traps, halts, bad_handler;
  logic [3:0] trap;
  thread_t   thread;
  status_t   sr;
  register_t ed;

  assign outcome      = w_i.asked ? response_i.outcome : Done;
  assign takes        = w_i.asked && w_i.resource == OpTake;
  assign writes_other = w_i.asked
                        && w_i.resource inside {OpInitPc, OpInitReg, OpSetReg, OpSetMasterReg};
  assign clashes_o    = writes_other && outcome == Done && target_busy_i;
  assign served       = w_i.valid && !w_i.again && w_i.trap == '0 && !clashes_o
                        && outcome inside {Done, Stop};
  assign done         = served && !takes;
  assign taken        = served && takes;
  assign trap         = outcome == IllegalResource ? EtIllegalResource
                        : outcome == LinkError ? EtLinkError : w_i.trap;
  assign traps        = trap != '0;
  assign halts        = traps && !kep_in_ram_i;
  assign bad_handler  = taken && w_i.outside;

  assign verdict_o = '{
    done: done,
    sleeps: w_i.sleeps || outcome == Pause,
    taken: taken,
    trap: trap,
    halts: halts,
    sr: sr
  };

  assign stops_o         = outcome == Stop || halts;
  assign enters_kernel_o = traps || (taken && w_i.is_interrupt);

  assign rewind_o = '{
    valid: outcome inside {Pause, Retry} || clashes_o,
    thread: w_i.ticket.thread,
    pc: w_i.ticket.pc
  };

  // A handler outside RAM is treated as a bad start, which traps.
  assign entry_o = w_i.trap == EtKcall ? EntryKcall : traps ? EntryTrap
                   : bad_handler ? EntryStart : EntryNone;

  always_comb begin
    sr = sr_i;
    if (enters_kernel_o) begin
      {sr.eeble, sr.ieble, sr.ink} = 3'b001;
      if (takes) sr.inint = 1'b1;
    end else if (taken || (served && w_i.asked && w_i.resource == OpClre)) begin
      {sr.eeble, sr.inenb} = '0;
    end else if (w_i.system == SysWait) begin
      sr.eeble = sr_i.eeble || w_i.sleeps;
    end else if (w_i.valid && !w_i.again) begin
      if (w_i.system == SysSetSr) sr = sr_i | status_of_word(w_i.first);
      if (w_i.system == SysClearSr) sr = sr_i & ~status_of_word(w_i.first);
      if (w_i.system == SysKret) sr = ssr_i;
    end
  end

  assign thread = writes_other ? response_i.target : w_i.ticket.thread;
  assign ed     = RegEdPair | {4'b0, ed_bank_i != enters_kernel_o};

  always_comb begin
    first_o  = {done && w_i.ticket.first.valid, thread, w_i.ticket.first.number, w_i.first};
    second_o = {done && w_i.ticket.second.valid, thread, w_i.ticket.second.number,
                takes ? response_i.result : w_i.second};
    if (w_i.asked && !writes_other && !takes) first_o.value = response_i.result;

    if (traps || taken) begin
      {first_o.thread, second_o.thread} = {2{w_i.ticket.thread}};
      {second_o.valid, second_o.number} = {1'b1, ed};
      if (bad_handler) begin
        {first_o.valid, first_o.number} = {1'b1, RegStartPc};
      end else begin
        {first_o.valid, first_o.number} = {enters_kernel_o, RegSpc};
        if (!w_i.ticket.is_entry) first_o.value = address_of(w_i.ticket.pc);  // else its target
      end
    end
  end
endmodule
