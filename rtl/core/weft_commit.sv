// Stage W: hears the resource's answer, and retires, pauses or traps the instruction.
// It is combinational.
module weft_commit
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
(
  input  finished_t  w_i,
  input  committer_t thread_i,
  input  response_t  response_i,
  input  threads_t   busy_i,     // other threads that have read registers and not yet finished
  output verdict_t   verdict_o,
  output logic       stops_o,
  output logic       clashes_o,  // It must wait for the thread that it writes to drain.
  output logic       enters_kernel_o,
  output entry_e     entry_o,    // what the thread issues next
  output logic       rewind_o,
  output result_t    first_o,
  output result_t    second_o
);
  outcome_bits_t outcome;
  logic          done, taken, refused, traps, halts, bad_handler, sleeps, diverted;
  status_t       sr;

  assign outcome     = response_i.outcome;
  assign refused     = outcome.traps;
  assign traps       = w_i.traps || refused;
  assign halts       = traps && !thread_i.kep_in_ram;
  assign sleeps      = w_i.sleeps || outcome.sleeps;
  assign taken       = w_i.takes && !outcome.asks_again;
  assign bad_handler = taken && w_i.outside;
  assign clashes_o   = w_i.writes_other && !refused && busy_i[response_i.target];
  assign done        = w_i.valid && !w_i.again && !w_i.traps && !w_i.takes && !clashes_o
                       && !refused && !outcome.asks_again;

  assign stops_o         = outcome.stops || halts;
  assign enters_kernel_o = traps || (taken && w_i.is_interrupt);
  assign rewind_o        = outcome.asks_again || clashes_o;

  // A handler outside RAM is treated as a bad start, which traps.
  assign entry_o = w_i.trap == EtKcall ? EntryKcall
                   : traps ? EntryTrap
                   : bad_handler ? EntryStart : EntryNone;

  always_comb begin
    sr = thread_i.sr;
    if (enters_kernel_o) begin
      {sr.eeble, sr.ieble, sr.ink} = 3'b001;
      if (w_i.takes) sr.inint = 1'b1;
    end else begin
      sr = thread_i.sr_if_done;
      if (taken || w_i.clears_events) {sr.eeble, sr.inenb} = '0;
      if (w_i.system == SysWait && w_i.sleeps) sr.eeble = 1'b1;
    end
  end

  assign verdict_o = '{
    done: done,
    sleeps: sleeps,
    taken: taken,
    traps: traps,
    trap: !refused ? w_i.trap : outcome.is_link_error ? EtLinkError : EtIllegalResource,
    halts: halts,
    sr: sr
  };

  // A trap, event or interrupt writes ED in place of the second result, and SPC of the first.
  assign diverted = traps || w_i.takes;

  always_comb begin
    first_o.valid  = diverted ? enters_kernel_o || bad_handler : done && w_i.ticket.first.valid;
    first_o.thread = w_i.writes_other && !refused ? response_i.target : w_i.ticket.thread;
    first_o.number = !diverted ? w_i.ticket.first.number
                     : w_i.takes && w_i.outside ? RegStartPc : RegSpc;
    if (diverted && !w_i.ticket.is_entry && !(w_i.takes && w_i.outside))
      first_o.value = address_of(w_i.ticket.pc);
    else if (w_i.asked && !w_i.writes_other && !w_i.takes) first_o.value = response_i.result;
    else first_o.value = w_i.first;

    second_o.valid  = diverted ? traps || taken
                               : w_i.valid && !w_i.again && w_i.ticket.second.valid;
    second_o.thread = w_i.ticket.thread;
    second_o.number = diverted ? RegEdPair | {4'b0, thread_i.ed_bank != enters_kernel_o}
                               : w_i.ticket.second.number;
    second_o.value  = w_i.takes ? response_i.result : w_i.second;
  end
endmodule
