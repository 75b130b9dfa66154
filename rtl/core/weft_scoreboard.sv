// Which register of the thread in D each bypass will hold in the next cycle.
//
// A result that a younger one overwrites is left out. Finding those here, once, lets every operand
// choose among the bypasses with no priority.
module weft_scoreboard
  import weft_request_pkg::*;
  import weft_core_pkg::*;
(
  input  logic     clk_i,
  input  thread_t  thread_i,
  input  slot_t    slots_i[Bypasses/2],  // R to W
  output operand_t ahead_o[Bypasses]
);
  logic [Bypasses-1:0] overwritten;
  logic [Bypasses-1:2] overwritten_q;

  for (genvar i = 0; i < Bypasses; i++) begin : g_result
    slot_t    slot, youngest;
    operand_t result;

    assign {slot, youngest} = {slots_i[i/2], slots_i[0]};
    assign result = i % 2 == 0 ? slot.ticket.second : slot.ticket.first;

    if (i < 2) begin : g_youngest
      assign overwritten[i] = i == 1 && result == youngest.ticket.second;
    end else begin : g_older
      assign overwritten[i] = overwritten_q[i]
                              || (youngest.valid && youngest.ticket.thread == slot.ticket.thread
                                  && (result == youngest.ticket.first
                                      || result == youngest.ticket.second));
    end

    assign ahead_o[i] = '{
      valid: slot.valid && slot.ticket.thread == thread_i && result.valid && !overwritten[i],
      number: result.number
    };
  end

  always_ff @(posedge clk_i) overwritten_q <= overwritten[Bypasses-3:0];
endmodule
