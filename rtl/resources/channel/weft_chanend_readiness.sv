// Which channel ends are ready for an event.
//
// An end is ready while its queue holds a token. With COND_OUTRDY it is instead ready from a scan
// which finds that it could send a word, until one finds otherwise or its sender changes.
//
// Latency: ready_o follows W by 1 cycle.
module weft_chanend_readiness
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Chanends = 32
) (
  input  logic            clk_i,
  input  logic            rst_ni,

  // verilator lint_off UNUSEDSIGNAL
  input  operation_t      a_i,  // Each unit reads only some fields of an operation.
  input  hazards_t        a_hazards_i,
  input  verdict_t        a_verdict_i,
  input  chanend_update_t w_i,
  // verilator lint_on UNUSEDSIGNAL

  output chanends_t       ready_o
);
  localparam chanends_t Present = chanends_t'(2 ** 64'(Chanends) - 1);

  position_t a_removed;
  logic      w_has_token_q, w_scanned_q, w_can_send_q, tells_tokens, tells_room;
  chanends_t ready_q;

  assign a_removed = !a_i.action.removes ? '0
                   : a_i.action.is_word ? position_t'(WordTokens) : position_t'(1);

  always_ff @(posedge clk_i) begin
    w_has_token_q <= !a_i.action.getr
                  && (a_i.action.sends || a_i.count != a_removed || a_hazards_i.more_tokens);
    w_scanned_q   <= a_i.valid && a_i.action.scans && !a_i.illegal && !a_hazards_i.clash;
    w_can_send_q  <= a_i.action.scans && a_verdict_i.passes;
  end

  assign tells_tokens = !w_i.head.outrdy && (w_i.queued || w_i.changes.head);
  assign tells_room   = w_i.sender.outrdy && (w_scanned_q || w_i.changes.sender);

  // Only a send tells of two ends at once: it makes its receiver ready, and its own end not. So in
  // one cycle at most one end rises, and only the named end falls. The ends are in rows and
  // columns, so that they share the decoding of their numbers.
  localparam int unsigned Columns = 4, Rows = MaxChanends / Columns;

  typedef logic [Columns-1:0] columns_t;
  typedef logic [Rows-1:0] rows_t;

  chanend_t                a_rising;
  logic [$clog2(Rows)-1:0] w_rising_row_q;
  columns_t                rising_column_q, falling_column_q;
  rows_t                   rising_row, falling_row;
  logic                    rises, falls;

  assign a_rising    = a_i.action.sends ? a_i.receiver : a_i.number;
  assign rises       = (tells_tokens && w_has_token_q) || (tells_room && w_can_send_q);
  assign falls       = (tells_tokens && !w_has_token_q) || (tells_room && !w_can_send_q);
  assign rising_row  = rows_t'(rises) << w_rising_row_q;
  assign falling_row = rows_t'(falls) << w_i.number[4:2];

  always_ff @(posedge clk_i) begin
    w_rising_row_q   <= a_rising[4:2];
    rising_column_q  <= columns_t'(1) << a_rising[1:0];
    falling_column_q <= columns_t'(1) << a_i.number[1:0];
    for (int unsigned n = 0; n < MaxChanends; n++) begin
      if (falling_row[n/Columns] && falling_column_q[n%Columns]) ready_q[n] <= 1'b0;
      if (rising_row[n/Columns] && rising_column_q[n%Columns]) ready_q[n] <= 1'b1;
    end
    if (!rst_ni) ready_q <= '0;
  end

  assign ready_o = ready_q & Present;

  AnEndHasOneCondition: assert property (@(posedge clk_i) disable iff (!rst_ni)
      !(tells_tokens && tells_room && w_i.receiver == w_i.number));
  OnlyTheNamedEndFalls: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (tells_tokens && !w_has_token_q) -> w_i.receiver == w_i.number);
endmodule
