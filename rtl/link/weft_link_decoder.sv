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
  typedef struct packed {
    logic       any;
    logic       many;
    logic       rose;
    logic       escape;
    logic [1:0] value;
  } symbol_t;

  typedef struct packed {
    logic   legal;
    logic   nop;
    token_t token;
  } meaning_t;

  localparam meaning_t Illegal = '{legal: 1'b0, nop: 1'b0, token: ctrl_token(CtEnd)};
  localparam meaning_t Nop     = '{legal: 1'b1, nop: 1'b1, token: ctrl_token(CtEnd)};

  wires_t     used, sample, level_q;
  symbol_t    symbol_q;
  logic [3:0] symbols_q;    // of this token so far
  logic       last_q;       // the next symbol completes it
  logic       partial_q;    // symbols_q is not 0
  logic       complete_q;
  logic [8:0] values_q;     // the latest at the bottom
  logic [3:0] escapes_q;
  logic [1:0] previous_q;   // the symbol before, on 2 and 3 wires
  logic       flag_q;       // the control flag of a 2-wire token
  logic       odd_q;        // parity of a 2-wire token

  function automatic meaning_t token(token_t value);
    return '{legal: 1'b1, nop: 1'b0, token: value};
  endfunction

  // Also for 2 wires, whose byte gathers in the same place, with no escapes.
  function automatic meaning_t five_wire_meaning();
    meaning_t   meaning = token(data_token(values_q[7:0]));
    logic [1:0] place   = {escapes_q[3:2] != '0, escapes_q[3] || escapes_q[1]};
    if (escapes_q != '0) meaning.token = ctrl_token({place, values_q[5:0]});
    if (escapes_q[3:2] == '1) begin
      meaning.token = closer_numbered(code_i.closes_at_once ? values_q[3:2] : 2'd0);
    end else if (escapes_q[1:0] == '1) begin
      meaning.token = ctrl_token(CtPause);
    end else if (escapes_q[3] && escapes_q[1]) begin
      meaning.token = neutral_numbered(values_q[1:0]);
    end
    meaning.nop   = escapes_q == 4'b1001;
    meaning.legal = escapes_q inside {4'b0000, 4'b0001, 4'b0010, 4'b0100, 4'b1000} ||
                    escapes_q inside {4'b1100, 4'b0011, 4'b1001} ||
                    escapes_q == 4'b1010 && values_q[3:2] == values_q[1:0];
    return meaning;
  endfunction

  function automatic meaning_t three_wire_meaning();
    logic [2:0] first = values_q[5:3], second = values_q[2:0];  // when one digit is an escape
    case (escapes_q[2:0])
      3'b000:  return token(values_q);
      3'b010: begin
        if (!first[2]) return token(closer_numbered(first[1:0]));
        return first[1] ? Illegal : first[0] ? token(ctrl_token(CtLreset)) : Nop;
      end
      3'b100:  return first == second && !first[2] ? token(neutral_numbered(first[1:0])) : Illegal;
      default: return Illegal;
    endcase
  endfunction

  function automatic meaning_t meaning_of_symbols();
    meaning_t meaning = code_i.three ? three_wire_meaning() : five_wire_meaning();
    if (code_i.two) begin
      meaning.legal         = !odd_q;
      meaning.token.is_ctrl = flag_q;
    end
    return meaning;
  endfunction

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

  function automatic symbol_t symbol_of(wires_t moved);
    logic [1:0] pairs = {moved[3:2] != '0, moved[1:0] != '0};
    return '{any:    moved != '0,
             many:   moved[1:0] == '1 || moved[3:2] == '1 || pairs == '1 || moved[4] && pairs != '0,
             rose:   (moved & sample) != '0,
             escape: moved[4],
             value:  {pairs[1], moved[3] || moved[1]}};
  endfunction

  assign used    = {{2{code_i.five}}, !code_i.two, 2'b11};
  assign moved_o = sample != level_q;
  assign wake_o  = enable_i && (((wires_i ^ level_q) | (sample ^ level_q)) & used) != '0;
  assign idle_o  = !(symbol_q.any || partial_q || hunting_o);

  weft_sync #(.Width(5)) u_sync (.clk_i(free_clk_i), .async_i(wires_i), .sync_o(sample));

  weft_countdown #(.MaxCycles(Timeout)) u_silence (
    .clk_i,
    .restart_i(symbol_q.any || !(partial_q || hunting_o || watch_i)),
    .cycles_i (($clog2(Timeout) + 1)'(Timeout - 1)),  // the restart comes a cycle late
    .expired_o(still_o)
  );

  always_ff @(posedge clk_i) begin
    level_q    <= sample;
    complete_q <= 1'b0;
    valid_o    <= 1'b0;
    nop_o      <= 1'b0;
    error_o    <= LinkErrorNone;
    if (!enable_i) begin
      symbol_q.any <= 1'b0;
      symbols_q    <= '0;
      last_q       <= 1'b0;
      partial_q    <= 1'b0;
      hunting_o    <= 1'b0;
    end else begin
      automatic logic abandon = hunt_i || restart_i || hunting_o;

      symbol_q <= symbol_of((sample ^ level_q) & used);
      low_o    <= (sample & used) == '0;

      if (symbol_q.any) begin
        // After `e e v` in the patent's form, wires fall in any order until all are low.
        automatic logic falling = code_i.closes_at_once && last_q && escapes_q[2:0] == 3'b110;
        automatic logic fault   = falling ? symbol_q.rose : symbol_q.many;

        if (!falling || low_o) begin
          symbols_q  <= last_q ? '0 : symbols_q + 1'b1;
          last_q     <= symbols_q == (code_i.five ? 4'd2 : code_i.three ? 4'd4 : 4'd8);
          partial_q  <= !last_q;
          complete_q <= last_q && !fault && !abandon;
          odd_q      <= (partial_q && odd_q) ^ symbol_q.value[0];
          previous_q <= symbol_q.value;
          if (code_i.flag_first ? !partial_q : !last_q) flag_q <= symbol_q.value[0];
          if (code_i.three) begin
            automatic logic escape = previous_q[1] && symbol_q.value[1];

            if (symbols_q[0]) begin
              escapes_q <= {escapes_q[2:0], escape};
              if (!escape) values_q <= {values_q[5:0], digit_of(previous_q, symbol_q.value)};
            end
          end else begin
            // The 2-wire code gives its bits in pairs, to share the 5-wire code's shifter.
            automatic logic escape    = symbol_q.escape && !falling;
            automatic logic ends_pair = symbols_q[0] != code_i.flag_first && !last_q;

            escapes_q <= {escapes_q[2:0], escape};
            if (code_i.five ? !escape : ends_pair) begin
              values_q <= {values_q[6:0], code_i.five ? symbol_q.value[1] : previous_q[0],
                           symbol_q.value[0]};
            end
          end
        end
        if (fault && !abandon) begin
          error_o   <= falling ? LinkErrorPattern : LinkErrorCollision;
          hunting_o <= 1'b1;
        end
      end else if (still_o) begin
        if (partial_q && !abandon) error_o <= LinkErrorTruncated;
        hunting_o <= 1'b0;
        abandon = 1'b1;
      end

      if (complete_q) begin
        automatic meaning_t meaning = meaning_of_symbols();

        token_o <= meaning.token;
        valid_o <= meaning.legal && !meaning.nop;
        nop_o   <= meaning.nop;
        if (!meaning.legal) begin
          error_o   <= LinkErrorPattern;
          hunting_o <= 1'b1;
        end
      end

      if (hunt_i) hunting_o <= 1'b1;
      if (restart_i) hunting_o <= 1'b0;
      if (abandon) begin
        symbols_q <= '0;
        last_q    <= 1'b0;
        partial_q <= 1'b0;
      end
    end
  end
endmodule
