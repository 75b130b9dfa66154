// Sends tokens as transitions, and the cleaning tokens that bring the wires back to zero.
//
// Contract: a token is taken on an edge where valid and ready are both high; until then the offer
//           may change. The code may change only while the wires are low and busy_o is low.
// Timing:   the first symbol comes 1 cycle after the token is taken, symbols are symbol_gap + 1
//           cycles apart, and the next token's first is token_gap + 2 after the last at the soonest.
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
  // A token as a queue of values, from the top, with escapes between them.
  typedef struct packed {
    logic [8:0] values;   // 1, 3 or 2 bits each, on 2, 3 or 5 wires
    logic [3:0] escapes;  // for each symbol on 5 wires, or each digit on 3
    logic       to_zero;  // the last symbol lowers whatever is high
  } plan_t;

  plan_t       plan_q;
  logic [3:0]  symbols_left_q;  // after the next
  logic        last_q;          // symbols_left_q is 0
  logic        must_clean_q;
  gap_t        symbol_gap_q;
  logic [11:0] wait_q;          // negative once the gap is over
  logic        due, dirty, between;

  function automatic logic [1:0] lowest_of(logic [2:0] wires);
    return wires[0] ? 2'd0 : wires[1] ? 2'd1 : wires[2] ? 2'd2 : 2'd3;
  endfunction

  // The two lowest high wires, or wire 0 twice.
  function automatic logic [3:0] lowering_pair(logic [3:0] wires);
    casez (wires)
      4'b??11: return {2'd0, 2'd1};
      4'b?101: return {2'd0, 2'd2};
      4'b1001: return {2'd0, 2'd3};
      4'b?110: return {2'd1, 2'd2};
      4'b1010: return {2'd1, 2'd3};
      4'b1100: return {2'd2, 2'd3};
      default: return '0;
    endcase
  endfunction

  function automatic plan_t plan_five(token_t token, form_e form);
    plan_t plan = '{{token.value, 1'b0}, '0, 1'b0};
    if (token.is_ctrl) plan = '{{token.value[5:0], 3'b0}, 4'b1 << token.value[7:6], 1'b0};
    if (form == FormNeutral) begin
      plan.values[8:5] = {2{neutral_number(token.value[2:0])}};
      plan.escapes     = 4'b1010;
    end else if (code_i.closes_at_once && form <= FormEod) begin
      plan.values[8:7] = form[1:0];
      plan.escapes     = 4'b1100;
      plan.to_zero     = 1'b1;
    end else if (form <= FormPause) begin
      plan.values[8:5] = lowering_pair(wires_o[3:0]);
      plan.escapes     = form == FormEnd ? 4'b1100 : 4'b0011;
    end
    return plan;
  endfunction

  function automatic plan_t plan_three(token_t token, form_e form);
    if (form == FormNeutral) begin
      return '{{{2{1'b0, neutral_number(token.value[2:0])}}, 3'b0}, 4'b1000, 1'b0};
    end
    if (form inside {FormPlain, FormAsk}) return '{token, '0, 1'b0};
    return '{{form, token[5:0]}, 4'b0100, 1'b1};
  endfunction

  function automatic plan_t plan_for(token_t token, form_e form);
    if (code_i.five) return plan_five(token, form);
    if (code_i.three) return plan_three(token, form);
    // The parity symbol is whichever wire the other nine leave high.
    return '{code_i.flag_first ? token : {token.value, token.is_ctrl}, '0, 1'b1};
  endfunction

  function automatic plan_t cleaning_plan();
    if (code_i.three) return '{{3'd4, 6'b0}, 4'b0100, 1'b1};
    if (wires_o[4]) return '{{cleaner_o.value[5:0], 3'b0}, 4'b1000, 1'b0};
    return '{{lowering_pair(wires_o[3:0]), 5'b0}, 4'b1001, 1'b0};
  endfunction

  function automatic wires_t three_wire_symbol();
    logic       is_first = symbols_left_q[0];
    logic [3:0] digit    = plan_q.escapes[3] ? 4'd8 : 4'(plan_q.values[8:6]);
    if (plan_q.to_zero && symbols_left_q == 4'd1) begin
      return wires_o[2] ? 5'b100 : wires_o[1] ? 5'b010 : 5'b001;
    end
    if (is_first) return digit inside {0, 3, 6} ? 5'b001 : digit inside {1, 4, 7} ? 5'b010 : 5'b100;
    return digit inside {0, 1, 2} ? 5'b001 : digit inside {3, 4, 5} ? 5'b010 : 5'b100;
  endfunction

  // An even number of wires is high between tokens, so the escape wire is never alone.
  assign dirty     = wires_o[3:0] != '0;
  assign due       = wait_q[11];
  assign between   = !busy_o && due;
  assign ready_o   = between && !(must_clean_q && dirty);
  assign cleans_o  = between && dirty && (must_clean_q || tidy_i && !valid_i);
  assign cleaner_o = wires_o[4] ? ctrl_token(CtRtz0 | 8'(lowest_of(wires_o[2:0]))) : '0;
  assign idle_o    = between && !must_clean_q;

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
        if (valid_i || dirty) begin
          plan_q <= dirty && (must_clean_q || !valid_i) ? cleaning_plan() : plan_for(token_i, form_i);
          symbols_left_q <= code_i.five ? 4'd3 : code_i.three ? 4'd5 : 4'd9;
          last_q         <= 1'b0;
          symbol_gap_q   <= symbol_gap_i;
        end
        busy_o <= valid_i && due || cleans_o;
        if (ready_o) must_clean_q <= valid_i && code_i.five && form_i <= FormLreset;
      end else if (due) begin
        symbols_left_q <= symbols_left_q - 1'b1;
        last_q         <= symbols_left_q == 4'd1;
        busy_o         <= !last_q;
        if (code_i.five) begin
          wires_o        <= wires_o ^ (plan_q.escapes[3] ? 5'b10000 : 5'b1 << plan_q.values[8:7]);
          plan_q.escapes <= plan_q.escapes << 1;
          if (!plan_q.escapes[3]) plan_q.values <= plan_q.values << 2;
        end else if (code_i.three) begin
          wires_o <= wires_o ^ three_wire_symbol();
          if (!symbols_left_q[0]) begin
            plan_q.escapes <= plan_q.escapes << 1;
            if (!plan_q.escapes[3]) plan_q.values <= plan_q.values << 3;
          end
        end else if (code_i.two) begin
          wires_o       <= wires_o ^ (plan_q.values[8] ? 5'b10 : 5'b01);
          plan_q.values <= plan_q.values << 1;
        end
        if (last_q && plan_q.to_zero) wires_o <= '0;
      end
    end
  end
endmodule
