// Records what a link did in each cycle, for the checker and waveforms. Nothing in the design reads
// it, so synthesis removes it. weft_fabric_trace_pkg describes the record.
module weft_link_tracer
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_fabric_trace_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,
  input  code_bits_t  code_bits_i,
  input  logic        enabled_i,
  input  logic        recovering_i,
  input  logic        teardown_i,

  input  logic        hunting_i,
  input  logic        received_i,
  input  logic        received_nop_i,
  input  token_t      received_token_i,
  input  link_error_e code_error_i,
  input  link_error_e protocol_error_i,  // This and the next two come a cycle after those.
  input  logic        buffered_i,
  input  logic        received_check_i,
  input  logic        end_added_i,
  input  logic        takes_back_i,

  input  logic        sends_i,
  input  token_t      token_i,
  input  logic        is_check_i,
  input  logic        cleans_i,
  input  token_t      cleaner_i,         // RTZn, or 0 for NOP
  input  logic        discarded_i,

  output link_trace_t trace_o
);
  link_trace_t trace_d, trace_q;

  // The decoder's news waits a cycle here, to line up with what was made of it.
  logic        received_q, received_nop_q;
  link_error_e code_error_q;

  assign trace_o = trace_q;

  always_comb begin
    trace_d = '{
      code:       code_bits_i,
      enabled:    enabled_i,
      end_added:  end_added_i,
      taken_back: takes_back_i,
      discarded:  discarded_i,
      error:      LinkErrorNone,
      default:    '0
    };
    if (enabled_i) begin
      trace_d.recovering = recovering_i;
      trace_d.hunting    = hunting_i;
      trace_d.sent       = cleans_i ? cleaner_i.is_ctrl : sends_i;
      trace_d.sent_nop   = cleans_i && !cleaner_i.is_ctrl;
      trace_d.sent_check = sends_i && is_check_i;
      if (cleans_i || sends_i) trace_d.sent_token = cleans_i ? cleaner_i : token_i;
    end
    if (enabled_i || trace_q.enabled) begin
      trace_d.teardown = teardown_i || !enabled_i;
      trace_d.buffered = buffered_i;
    end
    if (trace_q.enabled) begin
      trace_d.received       = received_q;
      trace_d.received_nop   = received_nop_q;
      trace_d.received_check = received_check_i;
      trace_d.error          = protocol_error_i != LinkErrorNone ? protocol_error_i : code_error_q;
      if (received_q) trace_d.received_token = received_token_i;
    end
  end

  always_ff @(posedge clk_i) begin
    trace_q        <= rst_ni ? trace_d : '0;
    received_q     <= received_i;
    received_nop_q <= received_nop_i;
    code_error_q   <= code_error_i;
  end
endmodule
