// The receiving half of a link's protocol: judges each decoded token, buffers the routed ones, and
// works out what credit to grant.
module weft_link_inbound
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_fabric_trace_pkg::*;
#(
  parameter int unsigned Depth   = 128,
  parameter int unsigned Timeout = 8192
) (
  input  logic        clk_i,
  input  logic        free_clk_i,    // clk_i before any gate
  input  logic        rst_ni,
  input  logic        enable_i,
  input  logic        running_i,     // enabled, and not recovering or about to
  input  logic        compat_i,

  input  logic        valid_i,       // from the decoder; token_i holds for a cycle more
  input  token_t      token_i,
  input  logic [6:3]  credit_i,      // this end's, to see that a grant fits
  output link_error_e error_o,       // this and the next pulse the cycle after valid_i
  output arrival_t    arrival_o,
  output logic        end_added_o,

  output grant_t      grant_o,       // the credit tokens called for; right 3 cycles after a grant
  input  grant_t      granted_i,     // pulse: that one has started
  output logic        has_issued_o,

  output logic        out_valid_o,
  input  logic        out_ready_i,
  output token_t      out_token_o,
  output logic        timing_o       // the clock must not stop
);
  localparam int unsigned LargestCount = Depth > MaxLinkCredit ? Depth : MaxLinkCredit;
  localparam int unsigned SpaceWidth   = $clog2(LargestCount + 1) + 1;
  localparam int unsigned GrantCycles  = 4 * Timeout;

  typedef logic [SpaceWidth-1:0] space_t;  // negative when its top bit is set

  space_t     space_q;        // -1 after an END is added to a full buffer
  space_t     room_q;         // space that has not been promised
  logic [6:0] issued_q;
  logic       hello_q;        // pulse: HELLO has come, or an ASK that stands for one
  logic       ask_q;          // pulse
  logic       heard_q;
  logic       full_q;
  logic       route_open_q;   // the last token buffered was not a closer
  logic       asked_q;        // since the last grant
  logic       write, taken, granted, grant_is_old;

  function automatic logic is(logic [7:0] value);
    return token_i == ctrl_token(value);
  endfunction

  function automatic logic has_room(int unsigned log2_tokens);
    return !room_q[SpaceWidth-1] && room_q >> log2_tokens != '0;
  endfunction

  assign write   = arrival_o.routed || end_added_o;
  assign granted = granted_i != '0;

  // A node that sleeps stops this count, so after an ASK it stays awake to finish it.
  assign timing_o = asked_q && !grant_is_old;

  weft_countdown #(.MaxCycles(GrantCycles)) u_since_grant (
    .clk_i    (free_clk_i),
    .restart_i(granted || !heard_q),
    .cycles_i (($clog2(GrantCycles) + 1)'(GrantCycles)),
    .expired_o(grant_is_old)
  );

  weft_link_buffer #(.Depth(Depth)) u_buffer (
    .clk_i,
    .rst_ni,
    .write_i(write),
    .token_i(end_added_o ? ctrl_token(CtEnd) : token_i),
    .valid_o(out_valid_o),
    .ready_i(out_ready_i),
    .token_o(out_token_o),
    .taken_o(taken)
  );

  always_ff @(posedge clk_i) begin
    arrival_o <= '0;
    hello_q   <= 1'b0;
    ask_q     <= 1'b0;
    error_o   <= LinkErrorNone;
    if (valid_i && enable_i) begin
      arrival_o.lreset <= is(CtLreset) && !compat_i;
      arrival_o.other  <= !is(CtLreset) && token_i[8:2] != {1'b1, CtRtz0[7:2]};
      if (running_i) begin
        if (!is_hardware(token_i)) begin
          if (full_q) error_o <= LinkErrorOverflow;
          else if (!has_issued_o && !compat_i) error_o <= LinkErrorOutOfStep;
          else arrival_o.routed <= 1'b1;
        end else if (is(CtCredit8) || is(CtCredit16) || is(CtCredit64)) begin
          automatic logic fits = is(CtCredit64) ? !credit_i[6]
                               : is(CtCredit16) ? credit_i[6:4] != '1 : credit_i != '1;

          if (fits) arrival_o.grant <= '{is(CtCredit64), is(CtCredit16), is(CtCredit8)};
          else error_o <= LinkErrorOverflow;
        end else if (is(CtHello)) begin
          if (heard_q && !compat_i) error_o <= LinkErrorOutOfStep;
          else hello_q <= 1'b1;
        end else if (is(CtAsk) && !compat_i) begin
          if (has_issued_o && grant_is_old) error_o <= LinkErrorOutOfStep;
          hello_q <= !heard_q;
          ask_q   <= 1'b1;
        end
      end
    end
  end

  // The buffer outlives a teardown, and even ENABLE.
  always_ff @(posedge clk_i) begin
    end_added_o <= rst_ni && !running_i && route_open_q && !write;
    if (!rst_ni) begin
      space_q      <= space_t'(Depth);
      route_open_q <= 1'b0;
    end else begin
      if (write != taken) space_q <= space_q + (write ? '1 : space_t'(1));
      if (write) route_open_q <= !end_added_o && !is_closer(token_i);
    end
  end

  always_ff @(posedge clk_i) begin
    if (!running_i) begin
      issued_q     <= '0;
      heard_q      <= 1'b0;
      asked_q      <= 1'b0;
      has_issued_o <= 1'b0;
      grant_o      <= '0;
    end else begin
      if (hello_q) begin
        issued_q <= '0;
        heard_q  <= 1'b1;
      end else begin
        issued_q <= issued_q + credit_step(granted_i, arrival_o.routed && has_issued_o);
      end
      asked_q      <= ask_q || asked_q && !granted;
      has_issued_o <= issued_q != '0;
      full_q       <= space_q[SpaceWidth-1] || space_q == '0;
      room_q       <= space_q - space_t'(issued_q);
      if (heard_q) begin
        grant_o <= '{by64: has_room(6) && issued_q < 7'd64, by16: has_room(4) && issued_q < 7'd32,
                     by8: has_room(3) && issued_q < 7'd8};
      end
    end
  end
endmodule
