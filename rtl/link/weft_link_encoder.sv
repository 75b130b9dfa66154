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
  } source_e;

  typedef struct packed {
    logic [3:0] escapes;      // first at the top: for each symbol on 5 wires, each digit on 3
    source_e    source;
    logic [2:0] fixed;
    logic       ends_lowest;  // the last symbol is FromLowest
    logic       ends_low;     // the last symbol lowers whatever is high
  } plan_t;

  localparam logic [2:0] ThreeWireNop = 3'd4;

  logic [8:0]  bits_q;          // of the token, first at the top
  plan_t       plan_q;
  logic [3:0]  symbols_left_q;  // after the next
  logic        last_q;          // symbols_left_q is 0
  logic        must_clean_q;
  gap_t        symbol_gap_q;
  logic [11:0] wait_q;          // negative once the gap is over
  logic        due, dirty, between, starts_pair;

  function automatic logic [1:0] lowest_of(logic [2:0] wires);
    return wires[0] ? 2'd0 : wires[1] ? 2'd1 : wires[2] ? 2'd2 : 2'd3;
  endfunction

  // END, PAUSE and NOP lower two wires if they can. Otherwise they move wire 0 twice.
  function automatic plan_t lowering(logic [3:0] escapes);
    logic has_pair = wires_o[1:0] == '1 || wires_o[3:2] == '1 ||
                     wires_o[1:0] != '0 && wires_o[3:2] != '0;
    return '{escapes: escapes, source: has_pair ? FromLowest : FromFixed, default: '0};
  endfunction

  function automatic plan_t fixed(logic [3:0] escapes, logic [2:0] value, logic ends_low);
    return '{escapes, FromFixed, value, 1'b0, ends_low};
  endfunction

  // Two wires need no plan.
  function automatic plan_t plan_for(token_t token, form_e form);
    plan_t      plan    = '{source: FromByte, default: '0};
    logic [2:0] neutral = {1'b0, neutral_number(token.value[2:0])};
    if (code_i.three) begin
      if (form == FormNeutral) return fixed(4'b1000, neutral, 1'b0);
      if (!(form inside {FormPlain, FormAsk})) return fixed(4'b0100, form, 1'b1);
    end else begin
      if (form == FormNeutral) return fixed(4'b1010, neutral, 1'b0);
      if (code_i.closes_at_once && form <= FormEod) return fixed(4'b1100, form, 1'b1);
      if (form <= FormPause) return lowering(form == FormEnd ? 4'b1100 : 4'b0011);
      if (token.is_ctrl) {plan.escapes, plan.source} = {4'b1 << token.value[7:6], FromLowBits};
    end
    return plan;
  endfunction

  function automatic plan_t cleaning_plan();
    if (code_i.three) return fixed(4'b0100, ThreeWireNop, 1'b1);
    if (wires_o[4]) return '{4'b1000, FromFixed, 3'd3, 1'b1, 1'b0};
    return '{escapes: 4'b1001, source: FromLowest, default: '0};
  endfunction

  function automatic wires_t five_wire_symbol();
    logic [1:0] value;
    if (plan_q.escapes[3]) return 5'b10000;
    unique case (last_q && plan_q.ends_lowest ? FromLowest : plan_q.source)
      FromByte:    value = bits_q[8:7];
      FromLowBits: value = bits_q[6:5];
      FromFixed:   value = plan_q.fixed[1:0];
      FromLowest:  value = lowest_of(wires_o[2:0]);
    endcase
    return 5'b1 << value;
  endfunction

  function automatic wires_t three_wire_symbol();
    logic [3:0] digit = plan_q.escapes[3] ? 4'd8
                      : {1'b0, plan_q.source == FromFixed ? plan_q.fixed : bits_q[8:6]};
    if (plan_q.ends_low && symbols_left_q == 4'd1) begin
      return wires_o[2] ? 5'b100 : wires_o[1] ? 5'b010 : 5'b001;
    end
    if (starts_pair) begin
      return digit inside {0, 3, 6} ? 5'b001 : digit inside {1, 4, 7} ? 5'b010 : 5'b100;
    end
    return digit inside {0, 1, 2} ? 5'b001 : digit inside {3, 4, 5} ? 5'b010 : 5'b100;
  endfunction

  // An even number of wires is high between tokens, so the escape wire is never alone.
  assign dirty       = wires_o[3:0] != '0;
  assign starts_pair = symbols_left_q[0];
  assign due         = wait_q[11];
  assign between     = !busy_o && due;
  assign ready_o     = between && !(must_clean_q && dirty);
  assign cleans_o    = between && dirty && (must_clean_q || tidy_i && !valid_i);
  assign cleaner_o   = wires_o[4] ? ctrl_token(CtRtz0 | 8'(lowest_of(wires_o[2:0]))) : '0;
  assign idle_o      = between && !must_clean_q;

  always_ff @(posedge clk_i) begin
    if (!enable_i) begin
      wires_o      <= '0;
      busy_o       <= 1'b0;
      must_clean_q <= 1'b0;
      wait_q[11]   <= 1'b1;
    end else begin
      if (busy_o || !due) begin
        wait_q <= {1'b0, !due ? wait_q[10:0] : last_q ? token_gap_i : symbol_gap_q} - 1'b1;
      end
      if (!busy_o) begin
        busy_o <= valid_i && due || cleans_o;
        if (ready_o) must_clean_q <= valid_i && code_i.five && form_i <= FormLreset;
      end else if (due) begin
        automatic wires_t symbol = code_i.five  ? five_wire_symbol()
                                 : code_i.three ? three_wire_symbol()
                                 : (starts_pair ? bits_q[8] : bits_q[7]) ? 5'b10 : 5'b01;

        busy_o <= !last_q;
        // On 2 wires the parity symbol is whichever wire the other nine leave high.
        wires_o <= last_q && (code_i.two || plan_q.ends_low) ? '0 : wires_o ^ symbol;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (!busy_o) begin
      if (enable_i) begin
        plan_q <= dirty && (must_clean_q || !valid_i) ? cleaning_plan() : plan_for(token_i, form_i);
        bits_q <= code_i.three || code_i.flag_first ? token_i : {token_i.value, token_i.is_ctrl};
        symbols_left_q <= code_i.five ? 4'd3 : code_i.three ? 4'd5 : 4'd9;
        last_q         <= 1'b0;
        symbol_gap_q   <= symbol_gap_i;
      end
    end else if (due) begin
      symbols_left_q <= symbols_left_q - 1'b1;
      last_q         <= symbols_left_q == 4'd1;
      if (!(code_i.three && starts_pair)) plan_q.escapes[3:1] <= plan_q.escapes[2:0];
      // The 2-wire code takes its bits in pairs, to share the 5-wire code's shifter.
      if (code_i.five ? !plan_q.escapes[3] : !starts_pair) begin
        bits_q[8:2] <= code_i.three ? {bits_q[5:0], bits_q[0]} : bits_q[6:0];
      end
    end
  end
endmodule
