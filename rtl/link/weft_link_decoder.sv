// Turns transitions on asynchronous wires into tokens, and finds its framing again after an error.
//
// Contract: each symbol must fall in a sample of its own. token_o holds until the next token.
// Latency:  valid_o rises on the fifth edge after the last symbol.
module weft_link_decoder
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_fabric_trace_pkg::*;
#(
  parameter int unsigned Timeout = 8192
) (
  input  logic        clk_i,
  input  logic        free_clk_i, // clk_i before any gate
  input  logic        enable_i,   // Low resets it. It starts from the wires as they are.
  input  code_t       code_i,
  input  wires_t      wires_i,
  input  logic        hunt_i,     // pulse: the last token was an error
  input  logic        restart_i,  // pulse: the next transition starts a token
  input  logic        watch_i,    // time the silence even between tokens

  output logic        valid_o,
  output logic        nop_o,
  output token_t      token_o,
  output link_error_e error_o,    // pulse

  output logic        hunting_o,
  output logic        still_o,    // the silence being timed has lasted Timeout
  output logic        low_o,      // the wires of the code are low
  output logic        idle_o,     // between tokens, though the last may not have come out yet
  output logic        moved_o,    // the next edge has a change to take in
  output logic        wake_o      // needs no clock: a wire has moved since it was last read
);
  // First cycle: which wires have moved.
  typedef struct packed {
    logic       any;
    logic       many;
    logic       rose;
    logic       escape;
    logic [1:0] value;
  } symbol_t;

  function automatic symbol_t symbol_of(wires_t moved, wires_t levels);
    logic [1:0] pairs = {moved[3:2] != '0, moved[1:0] != '0};
    return '{any:    moved != '0,
             many:   moved[1:0] == '1 || moved[3:2] == '1 || pairs == '1 || moved[4] && pairs != '0,
             rose:   (moved & levels) != '0,
             escape: moved[4],
             value:  {pairs[1], moved[3] || moved[1]}};
  endfunction

  wires_t  used, sample, level_q;
  symbol_t symbol_q;
  logic    low_q;

  assign used    = {{2{code_i.five}}, !code_i.two, 2'b11};
  assign low_o   = low_q;
  assign moved_o = sample != level_q;
  assign wake_o  = enable_i && (((wires_i ^ level_q) | (sample ^ level_q)) & used) != '0;

  weft_sync #(.Width(5)) u_sync (.clk_i(free_clk_i), .async_i(wires_i), .sync_o(sample));

  always_ff @(posedge clk_i) begin
    level_q  <= sample;
    low_q    <= (sample & used) == '0;
    symbol_q <= symbol_of((sample ^ level_q) & used, sample);
    if (!enable_i) symbol_q.any <= 1'b0;
  end

  // Second cycle: count the symbols of a token, and gather what they say.
  logic [3:0] symbols_q;   // of this token so far
  logic       last_q;      // the next symbol completes it
  logic       partial_q;   // symbols_q is not 0
  logic       complete_q;  // pulse
  logic       hunting_q;
  logic [8:0] values_q;    // the latest at the bottom
  logic [3:0] escapes_q;
  logic [1:0] previous_q;  // the symbol before, on 2 and 3 wires
  logic       flag_q;      // the control flag of a 2-wire token
  logic       odd_q;       // parity of a 2-wire token
  logic       falling, counts, is_faulty, ignores, times_out, is_escape, ends_pair;

  // After `e e v` in the patent's form, wires fall in any order until all are low.
  assign falling   = code_i.closes_at_once && last_q && escapes_q[2:0] == 3'b110;
  assign counts    = symbol_q.any && (!falling || low_q);
  assign is_faulty = symbol_q.any && (falling ? symbol_q.rose : symbol_q.many);
  assign ignores   = hunt_i || restart_i || hunting_q;
  assign times_out = still_o && !symbol_q.any;
  assign is_escape = code_i.three ? previous_q[1] && symbol_q.value[1]
                                  : symbol_q.escape && !falling;
  assign ends_pair = symbols_q[0] != code_i.flag_first && !last_q;

  assign hunting_o = hunting_q;
  assign idle_o    = !(symbol_q.any || partial_q || hunting_q);

  // The restart comes a cycle after the transition.
  weft_countdown #(.Cycles(Timeout - 1)) u_silence (
    .clk_i,
    .restart_i(symbol_q.any || !(partial_q || hunting_q || watch_i)),
    .expired_o(still_o)
  );

  always_ff @(posedge clk_i) begin
    complete_q <= enable_i && counts && last_q && !is_faulty && !ignores;
    if (!enable_i || ignores || times_out) begin
      {symbols_q, last_q, partial_q} <= '0;
    end else if (counts) begin
      symbols_q <= last_q ? '0 : symbols_q + 1'b1;
      last_q    <= symbols_q == (code_i.five ? 4'd2 : code_i.three ? 4'd4 : 4'd8);
      partial_q <= !last_q;
    end
  end

  function automatic logic [2:0] digit_of(logic [1:0] first, logic [1:0] second);
    case ({second, first})
      {2'd0, 2'd1}: return 3'd1;
      {2'd0, 2'd2}: return 3'd2;
      {2'd1, 2'd0}: return 3'd3;
      {2'd1, 2'd1}: return 3'd4;
      {2'd1, 2'd2}: return 3'd5;
      {2'd2, 2'd0}: return 3'd6;
      {2'd2, 2'd1}: return 3'd7;
      default:      return 3'd0;
    endcase
  endfunction

  // The 2-wire code gives its bits in pairs, to share the 5-wire code's shifter.
  always_ff @(posedge clk_i) begin
    if (counts) begin
      odd_q      <= (partial_q && odd_q) ^ symbol_q.value[0];
      previous_q <= symbol_q.value;
      if (code_i.flag_first ? !partial_q : !last_q) flag_q <= symbol_q.value[0];
      if (!code_i.three || symbols_q[0]) escapes_q <= {escapes_q[2:0], is_escape};
      if (code_i.three) begin
        if (symbols_q[0] && !is_escape) begin
          values_q <= {values_q[5:0], digit_of(previous_q, symbol_q.value)};
        end
      end else if (code_i.five ? !is_escape : ends_pair) begin
        values_q <= {values_q[6:0], code_i.five ? symbol_q.value[1] : previous_q[0],
                     symbol_q.value[0]};
      end
    end
  end

  // Third cycle: what the token is.
  typedef struct packed {
    logic   legal;
    logic   nop;
    token_t token;
  } meaning_t;

  localparam meaning_t Illegal = '{legal: 1'b0, nop: 1'b0, token: ctrl_token(CtEnd)};
  localparam meaning_t Nop     = '{legal: 1'b1, nop: 1'b1, token: ctrl_token(CtEnd)};

  function automatic meaning_t means(token_t token);
    return '{legal: 1'b1, nop: 1'b0, token: token};
  endfunction

  // Also for 2 wires, whose byte gathers in the same place, with no escapes.
  function automatic meaning_t five_wire_meaning(logic [3:0] escapes, logic [7:0] values,
                                                 logic closes_at_once);
    meaning_t   result = means(data_token(values));
    logic [1:0] place  = {escapes[3:2] != '0, escapes[3] || escapes[1]};
    if (escapes[3:2] == '1) result.token = closer_numbered(closes_at_once ? values[3:2] : 2'd0);
    else if (escapes[1:0] == '1) result.token = ctrl_token(CtPause);
    else if (escapes[3] && escapes[1]) result.token = neutral_numbered(values[1:0]);
    else if (escapes != '0) result.token = ctrl_token({place, values[5:0]});
    result.nop   = escapes == 4'b1001;
    result.legal = escapes inside {4'b0000, 4'b0001, 4'b0010, 4'b0100, 4'b1000} ||
                   escapes inside {4'b1100, 4'b0011, 4'b1001} ||
                   escapes == 4'b1010 && values[3:2] == values[1:0];
    return result;
  endfunction

  function automatic meaning_t three_wire_meaning(logic [2:0] escapes, logic [8:0] values);
    logic [2:0] first = values[5:3], second = values[2:0];  // when one digit is an escape
    case (escapes)
      3'b000:  return means(values);
      3'b010: begin
        if (!first[2]) return means(closer_numbered(first[1:0]));
        return first[1] ? Illegal : first[0] ? means(ctrl_token(CtLreset)) : Nop;
      end
      3'b100:  return first == second && !first[2] ? means(neutral_numbered(first[1:0])) : Illegal;
      default: return Illegal;
    endcase
  endfunction

  meaning_t    meaning;
  token_t      token_q;
  link_error_e error_d, error_q;
  logic        valid_q, nop_q, is_illegal;

  assign valid_o = valid_q;
  assign nop_o   = nop_q;
  assign token_o = token_q;
  assign error_o = error_q;

  always_comb begin
    if (code_i.three) meaning = three_wire_meaning(escapes_q[2:0], values_q);
    else meaning = five_wire_meaning(escapes_q, values_q[7:0], code_i.closes_at_once);
    if (code_i.two) begin
      meaning.legal         = !odd_q;
      meaning.token.is_ctrl = flag_q;
    end
  end

  assign is_illegal = complete_q && !meaning.legal;

  always_comb begin
    if (is_illegal) error_d = LinkErrorPattern;
    else if (is_faulty && !ignores) error_d = falling ? LinkErrorPattern : LinkErrorCollision;
    else if (times_out && partial_q && !ignores) error_d = LinkErrorTruncated;
    else error_d = LinkErrorNone;
  end

  always_ff @(posedge clk_i) begin
    if (complete_q) token_q <= meaning.token;
    valid_q   <= enable_i && complete_q && meaning.legal && !meaning.nop;
    nop_q     <= enable_i && complete_q && meaning.nop;
    error_q   <= enable_i ? error_d : LinkErrorNone;
    hunting_q <= enable_i && !restart_i &&
                 (hunt_i || is_illegal || is_faulty || hunting_q && !times_out);
  end
endmodule
