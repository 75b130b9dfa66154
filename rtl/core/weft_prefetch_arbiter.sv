// Round robin among the burst threads that want a prefetch.
//
// It can say whether a given thread wins sooner than it can name the winner, which the fetch
// address needs.
module weft_prefetch_arbiter
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
(
  input  threads_t      wants_i,
  input  thread_t       last_i,
  output threads_t      grant_o,
  input  thread_t [1:0] asked_i,
  output logic [1:0]    wins_o    // each of those
);
  function automatic threads_t below(thread_t thread);
    return ~(threads_t'('1) << thread);
  endfunction

  function automatic logic wins(thread_t thread);
    threads_t later = ~threads_t'(1) << last_i;
    threads_t sooner = thread > last_i ? later & below(thread) : later | below(thread);
    return wants_i[thread] && (wants_i & sooner) == '0;
  endfunction

  always_comb begin
    {grant_o, wins_o} = '0;
    if (wants_i != '0) begin
      for (int t = 0; t < MaxThreads; t++) grant_o[t] = wins(thread_t'(t));
      wins_o = {wins(asked_i[1]), wins(asked_i[0])};
    end
  end
endmodule
