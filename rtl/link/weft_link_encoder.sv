// Sends tokens as transitions, and the cleaning tokens that bring the wires back to zero.
//
// Contract: a token is taken on an edge where valid and ready are both high; until then the offer
//           may change. The code may change only while the wires are low and busy_o is low.
// Timing:   the first symbol comes 1 cycle after the token is taken, symbols are symbol_gap + 1
//           cycles apart, and tokens are token_gap + 2 apart or more.
module weft_link_encoder
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_link_pkg::*;
(
  input  logic   clk_i,
  input  logic   enable_i,    // Low resets it, and drops the wires at once.
  input  code_t  code_i,
  input  gap_t   symbol_gap_i,
  input  gap_t   token_gap_i,
  input  logic   tidy_i,      // clean whenever there is nothing to send
  input  logic   compat_i,    // and after every closer, since no check follows it

  input  logic   valid_i,
  output logic   ready_o,
  input  token_t token_i,
  input  form_e  form_i,      // form_of(token_i), which the caller can have ready early

  output logic   busy_o,      // a token is partly sent
  output logic   idle_o,      // and no gap is running, nor cleaning due
  output logic   cleans_o,    // a cleaning token starts on this edge
  output token_t cleaner_o,   // that token, if it is RTZn; otherwise 0, for NOP
  output wires_t wires_o
);
  // Where the symbols that are not escapes come from.
  typedef enum logic [1:0] {
    FromByte,
    FromLowBits,  // a 5-wire control token, whose top two bits are the place of its escape
    FromFixed,
    FromLowest    // the lowest wire that is high
  } symbol_source_e;

  // How a token is spelt on 3 or 5 wires. Two wires need no plan.
  typedef struct packed {
    logic [3:0]     escapes;      // first at the top: for each symbol on 5 wires, each digit on 3
    symbol_source_e source;
    logic [2:0]     fixed;
    logic           ends_lowest;  // the last symbol is FromLowest
    logic           ends_low;     // the last symbol lowers whatever is high
  } spelling_t;

  localparam logic [2:0] ThreeWireNop = 3'd4;

  wires_t wires_q;

  function automatic spelling_t fixed(logic [3:0] escapes, logic [2:0] value, logic ends_low);
    return '{escapes, FromFixed, value, 1'b0, ends_low};
  endfunction

  // The spelling of the token on offer, and of the cleaning token that the wires call for.
  spelling_t  offered, cleaning;
  logic [2:0] neutral;
  logic [1:0] lowest_high;
  logic       has_pair;

  assign neutral     = {1'b0, neutral_number(token_i.value[2:0])};
  assign lowest_high = wires_q[0] ? 2'd0 : wires_q[1] ? 2'd1 : wires_q[2] ? 2'd2 : 2'd3;
  assign has_pair    = wires_q[1:0] == '1 || wires_q[3:2] == '1 ||
                       wires_q[1:0] != '0 && wires_q[3:2] != '0;

  always_comb begin
    offered = '{source: FromByte, default: '0};
    if (form_i == FormNeutral) begin
      offered = fixed(code_i.three ? 4'b1000 : 4'b1010, neutral, 1'b0);
    end else if (code_i.three) begin
      if (!(form_i inside {FormPlain, FormAsk})) offered = fixed(4'b0100, form_i, 1'b1);
    end else if (code_i.closes_at_once && form_i <= FormEod) begin
      offered = fixed(4'b1100, form_i, 1'b1);
    end else if (form_i inside {FormEnd, FormPause}) begin
      // These lower two wires if they can. Otherwise they move wire 0 twice.
      offered.escapes = form_i == FormEnd ? 4'b1100 : 4'b0011;
      offered.source  = has_pair ? FromLowest : FromFixed;
    end else if (token_i.is_ctrl) begin
      offered.escapes = 4'b1 << token_i.value[7:6];
      offered.source  = FromLowBits;
    end
  end

  always_comb begin
    if (code_i.three) cleaning = fixed(4'b0100, ThreeWireNop, 1'b1);
    else if (wires_q[4]) cleaning = '{4'b1000, FromFixed, 3'd3, 1'b1, 1'b0};  // RTZn
    else cleaning = '{escapes: 4'b1001, source: FromLowest, default: '0};     // NOP
  end

  // The token that is being sent, and its next symbol in each code.
  spelling_t  spelling_q;
  logic [8:0] bits_q;          // first at the top
  logic [3:0] symbols_left_q;  // after the next
  logic       last_q;          // symbols_left_q is 0
  logic       starts_pair;     // Symbols go in pairs on 2 and 3 wires.
  logic [1:0] five_wire_value;
  logic [3:0] digit;
  wires_t     symbol;

  assign starts_pair = symbols_left_q[0];
  assign digit       = spelling_q.escapes[3] ? 4'd8
                     : {1'b0, spelling_q.source == FromFixed ? spelling_q.fixed : bits_q[8:6]};

  always_comb begin
    unique case (last_q && spelling_q.ends_lowest ? FromLowest : spelling_q.source)
      FromByte:    five_wire_value = bits_q[8:7];
      FromLowBits: five_wire_value = bits_q[6:5];
      FromFixed:   five_wire_value = spelling_q.fixed[1:0];
      FromLowest:  five_wire_value = lowest_high;
    endcase
    if (code_i.five) begin
      symbol = spelling_q.escapes[3] ? 5'b10000 : 5'b1 << five_wire_value;
    end else if (!code_i.three) begin
      symbol = (starts_pair ? bits_q[8] : bits_q[7]) ? 5'b10 : 5'b01;
    end else if (spelling_q.ends_low && symbols_left_q == 4'd1) begin
      symbol = wires_q[2] ? 5'b100 : wires_q[1] ? 5'b010 : 5'b001;
    end else if (starts_pair) begin
      symbol = digit inside {0, 3, 6} ? 5'b001 : digit inside {1, 4, 7} ? 5'b010 : 5'b100;
    end else begin
      symbol = digit inside {0, 1, 2} ? 5'b001 : digit inside {3, 4, 5} ? 5'b010 : 5'b100;
    end
  end

  // When symbols and tokens start.
  gap_t        symbol_gap_q, next_gap;
  logic [11:0] wait_q;  // negative once the gap is over
  logic        busy_q, must_clean_q;
  logic        due, dirty, between, needs_cleaning;

  // An even number of wires is high between tokens, so the escape wire is never alone.
  assign dirty   = wires_q[3:0] != '0;
  assign due     = wait_q[11];
  assign between = !busy_q && due;

  assign needs_cleaning = form_i inside {FormAsk, FormLreset} || compat_i && form_i <= FormEod;
  assign next_gap       = last_q ? token_gap_i : symbol_gap_q;

  assign ready_o   = between && !(must_clean_q && dirty);
  assign busy_o    = busy_q;
  assign idle_o    = between && !must_clean_q;
  assign cleans_o  = between && dirty && (must_clean_q || tidy_i && !valid_i);
  assign cleaner_o = wires_q[4] ? ctrl_token(CtRtz0 | 8'(lowest_high)) : '0;
  assign wires_o   = wires_q;

  always_ff @(posedge clk_i) begin
    if (!between) wait_q <= {1'b0, due ? next_gap : wait_q[10:0]} - 1'b1;
    if (ready_o) must_clean_q <= valid_i && code_i.five && needs_cleaning;
    if (between) begin
      busy_q <= valid_i || cleans_o;
    end else if (due) begin
      busy_q <= !last_q;
      // On 2 wires the parity symbol is whichever wire the other nine leave high.
      wires_q <= last_q && (code_i.two || spelling_q.ends_low) ? '0 : wires_q ^ symbol;
    end
    if (!enable_i) begin
      {wires_q, busy_q, must_clean_q} <= '0;
      wait_q[11]                      <= 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!busy_q) begin
      spelling_q     <= dirty && (must_clean_q || !valid_i) ? cleaning : offered;
      bits_q         <= code_i.three || code_i.flag_first ? token_i
                                                          : {token_i.value, token_i.is_ctrl};
      symbols_left_q <= code_i.five ? 4'd3 : code_i.three ? 4'd5 : 4'd9;
      last_q         <= 1'b0;
      symbol_gap_q   <= symbol_gap_i;
    end else if (due) begin
      symbols_left_q <= symbols_left_q - 1'b1;
      last_q         <= symbols_left_q == 4'd1;
      if (!(code_i.three && starts_pair)) spelling_q.escapes[3:1] <= spelling_q.escapes[2:0];
      // The 2-wire code takes its bits in pairs, to share the 5-wire code's shifter.
      if (code_i.five ? !spelling_q.escapes[3] : !starts_pair) begin
        bits_q[8:2] <= code_i.three ? {bits_q[5:0], bits_q[0]} : bits_q[6:0];
      end
    end
  end
endmodule
