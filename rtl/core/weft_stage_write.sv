// Stage W: hears the resource's answer, retires, pauses or traps the instruction, and writes its
// second result. It is combinational.
module weft_stage_write
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
(
  input  logic       clearing_i,
  input  logic [7:0] clear_index_i,  // a thread and a register
  input  finishing_t w_i,
  input  committer_t thread_i,
  input  response_t  response_i,
  input  logic       is_busy_i,      // The answer's target has an instruction under way.
  output verdict_t   verdict_o,
  output operand_t   first_o,        // the register that A wrote, if that was no spare
  output result_t    second_o
);
  outcome_bits_t outcome;
  logic          is_refused, traps, is_taken, enters_kernel;
  logic          writes_other, clashes, rewinds, is_done;

  assign outcome       = response_i.outcome;
  assign is_refused    = outcome.traps;
  assign traps         = w_i.traps || is_refused;
  assign is_taken      = w_i.takes && !outcome.asks_again;
  assign enters_kernel = traps || (is_taken && w_i.is_interrupt);
  assign writes_other  = w_i.asked && w_i.second_kind == SecondC && !is_refused;
  assign clashes       = writes_other && is_busy_i;
  assign rewinds       = outcome.asks_again || clashes;
  assign is_done       = w_i.valid && !w_i.again && !traps && !w_i.takes && !rewinds;

  status_t sr;
  entry_e  entry;

  always_comb begin
    sr = thread_i.sr;
    if (enters_kernel) begin
      sr.eeble = 1'b0;
      sr.ieble = 1'b0;
      sr.ink   = 1'b1;
      if (w_i.takes) sr.inint = 1'b1;
    end else begin
      sr = thread_i.sr_if_done;
      if (is_taken || w_i.clears_events) {sr.eeble, sr.inenb} = '0;
      if (w_i.waits_for_event) sr.eeble = 1'b1;
    end

    // A handler outside RAM is jumped to all the same, so that the jump traps.
    if (traps) entry = w_i.trap == EtKcall ? EntryKcall : EntryTrap;
    else entry = is_taken && w_i.outside ? EntryBadHandler : EntryNone;
  end

  // A timed thread's instruction is still in its buffer, so it can run again without a restart.
  assign verdict_o = '{
    done: is_done,
    sleeps: w_i.sleeps || outcome.sleeps,
    taken: is_taken,
    traps: traps,
    trap: !is_refused ? w_i.trap : outcome.is_link_error ? EtLinkError : EtIllegalResource,
    halts: traps && !thread_i.kep_in_ram,
    stops: outcome.stops || (traps && !thread_i.kep_in_ram),
    enters_kernel: enters_kernel,
    clashes: clashes,
    rewinds: rewinds,
    restarts: (w_i.ends && !w_i.redirects) || (!w_i.ticket.timed && (rewinds || is_refused)),
    entry: entry,
    sr: sr
  };

  assign first_o = '{
    valid: w_i.valid && !w_i.again && !w_i.traps && w_i.ticket.first.valid,
    number: w_i.ticket.first.number
  };

  // A trap, event or interrupt writes ED in place of the second result.
  logic is_diverted, from_first;

  assign is_diverted = traps || w_i.takes;
  assign from_first  = traps ? w_i.trap == EtIllegalPs : w_i.second_kind == SecondC;

  always_comb begin
    second_o = '{
      valid: traps || is_taken || (is_done && w_i.ticket.second.valid),
      thread: writes_other ? response_i.target : w_i.ticket.thread,
      number: w_i.ticket.second.number,
      value: from_first ? w_i.first : w_i.asked && !is_refused ? response_i.result : w_i.second
    };
    if (is_diverted) second_o.number = of_pair(RegEdPair, thread_i.bank != enters_kernel);

    // Every register starts at 0, but for the address at which thread 0 starts.
    if (clearing_i) begin
      {second_o.valid, second_o.thread, second_o.number} = {1'b1, clear_index_i};
      if (clear_index_i == 8'(RegStartPc)) second_o.value |= RamBase;
    end
  end
endmodule
