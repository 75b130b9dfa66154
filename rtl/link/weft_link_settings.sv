// The bits of XLINK that software writes. A new code waits here until it is safe to use.
module weft_link_settings
  import weft_arch_pkg::*;
  import weft_link_pkg::*;
#(
  parameter logic [4:0] Codes = '1  // a codes_t
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [31:0] strap_i,         // written as reset ends
  input  logic        write_i,
  input  logic [31:0] value_i,

  output logic        enabled_o,
  output gap_t        symbol_gap_o,
  output gap_t        token_gap_o,
  output logic        hello_o,         // These three pulse after a write of their bit.
  output logic        clears_error_o,  // This one does after reset too.
  output logic        lreset_o,

  output code_bits_t  code_bits_o,     // the code in force, as XLINK shows it
  output code_t       code_o,
  output logic        code_pending_o,
  input  logic        is_quiet_i,      // all wires are low, and no token is under way
  input  logic        offers_i,        // a token is about to be
  output logic        at_rest_o,       // time the silence:
  input  logic        is_still_i       // it has lasted RxTimeout
);
  gap_t        symbol_gap_q, token_gap_q;
  logic        strapping_q, enabled_q, hello_q, reset_q, lreset_q;
  logic        writes;
  logic [31:0] value;

  assign writes = write_i || strapping_q;
  assign value  = strapping_q ? strap_i : value_i;

  assign enabled_o      = enabled_q;
  assign symbol_gap_o   = symbol_gap_q;
  assign token_gap_o    = token_gap_q;
  assign hello_o        = hello_q;
  assign clears_error_o = reset_q;
  assign lreset_o       = lreset_q;

  always_ff @(posedge clk_i) begin
    strapping_q <= !rst_ni;
    hello_q     <= writes && value[XlinkHello];
    reset_q     <= strapping_q || write_i && value_i[XlinkReset];
    lreset_q    <= writes && value[XlinkLreset];
    if (writes) enabled_q <= value[XlinkEnable];
    if (!rst_ni) enabled_q <= 1'b0;

    // With a constant strap, this is a flip-flop's own set or reset.
    if (strapping_q) begin
      symbol_gap_q <= strap_i[XlinkSymbolGap+:11];
      token_gap_q  <= strap_i[XlinkTokenGap+:11];
    end else if (write_i) begin
      symbol_gap_q <= value_i[XlinkSymbolGap+:11];
      token_gap_q  <= value_i[XlinkTokenGap+:11];
    end
  end

  code_bits_t wanted_d, wanted_q, code_bits_q;
  code_t      code_q;
  logic       pending_q, at_rest_q, changes;

  assign code_bits_o    = code_bits_q;
  assign code_o         = code_q;
  assign code_pending_o = pending_q;
  assign at_rest_o      = at_rest_q;

  // A write of a code that is not built leaves the code as it was.
  assign wanted_d = strapping_q || write_i && has_code(Codes, value[XlinkOrder+:3])
                  ? value[XlinkOrder+:3] : wanted_q;
  assign changes  = enabled_q ? at_rest_q && is_still_i && !offers_i && !write_i
                              : writes || pending_q;

  always_ff @(posedge clk_i) begin
    wanted_q  <= wanted_d;
    pending_q <= code_bits_q != wanted_q;
    at_rest_q <= pending_q && is_quiet_i && !offers_i && !write_i;
    if (changes) begin
      code_bits_q <= wanted_d;
      code_q      <= code_of(Codes, wanted_d);
    end
  end
endmodule
