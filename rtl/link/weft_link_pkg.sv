// The link codes, and what the parts of a link pass to each other.
package weft_link_pkg;
  import weft_arch_pkg::*;
  import weft_token_pkg::*;

  typedef logic [4:0] wires_t;
  typedef logic [10:0] gap_t;

  // The receiver holds back this many tokens at the start of a packet, and its closer, until they
  // have been checked.
  localparam int unsigned HeadTokens = 3;

  // Which codes a link is built with.
  typedef struct packed {
    logic five_patent;
    logic five;
    logic three;
    logic two_patent;
    logic two;
  } codes_t;

  // XLINK bits 30:28.
  typedef struct packed {
    logic five;
    logic three;
    logic order;
  } code_bits_t;

  // The code in force: one of the first three, and at most one of the patent's options.
  typedef struct packed {
    logic five;
    logic three;
    logic two;
    logic closes_at_once;  // 5 wires: a closer is `e e v s`
    logic flag_first;      // 2 wires: the control flag leads
  } code_t;

  // Some codes send these tokens in a form of their own. A closer's or LRESET's number here is the
  // digit that stands for it on 3 wires.
  typedef enum logic [2:0] {
    FormEnd,      // The closers come first, up to FormEod.
    FormPause,
    FormEop,
    FormEod,
    FormAsk,
    FormLreset,
    FormNeutral,  // credits and HELLO, which leave the wires as they were
    FormPlain
  } form_e;

  function automatic logic has_code(codes_t codes, code_bits_t bits);
    if (bits.five) return bits.order ? codes.five_patent : codes.five;
    if (bits.three) return codes.three;
    return bits.order ? codes.two_patent : codes.two;
  endfunction

  // Always a code of `codes`, so that the logic of the others folds away.
  function automatic code_t code_of(codes_t codes, code_bits_t bits);
    logic  has_two  = codes.two || codes.two_patent;
    logic  has_five = codes.five || codes.five_patent;
    code_t code;
    code.five           = has_five && (bits.five || !has_two && !codes.three);
    code.three          = codes.three && !code.five && (bits.three || !has_two);
    code.two            = has_two && !code.five && !code.three;
    code.closes_at_once = codes.five_patent && code.five && (bits.order || !codes.five);
    code.flag_first     = codes.two_patent && code.two && (bits.order || !codes.two);
    return code;
  endfunction

  function automatic logic is_hardware(token_t token);
    return token.is_ctrl && (token.value & CtFirstHardware) == CtFirstHardware;
  endfunction

  function automatic form_e form_of(token_t token);
    if (!token.is_ctrl) return FormPlain;
    unique case (token.value)
      CtEnd:                                      return FormEnd;
      CtPause:                                    return FormPause;
      CtEop:                                      return FormEop;
      CtEod:                                      return FormEod;
      CtAsk:                                      return FormAsk;
      CtLreset:                                   return FormLreset;
      CtCredit8, CtCredit16, CtCredit64, CtHello: return FormNeutral;
      default:                                    return FormPlain;
    endcase
  endfunction

  // form_of for a token that is known to be a closer, from the two bits in which they differ.
  function automatic form_e closer_form(logic is_eop_or_eod, logic is_odd);
    return is_eop_or_eod ? (is_odd ? FormEod : FormEop) : (is_odd ? FormEnd : FormPause);
  endfunction

  function automatic token_t closer_numbered(logic [1:0] number);
    return ctrl_token(number[1] ? (number[0] ? CtEod : CtEop) : (number[0] ? CtPause : CtEnd));
  endfunction

  function automatic token_t neutral_numbered(logic [1:0] number);
    return ctrl_token(number[1] ? (number[0] ? CtCredit16 : CtHello)
                                : (number[0] ? CtCredit64 : CtCredit8));
  endfunction

  // The inverse of neutral_numbered, from the token's low bits.
  function automatic logic [1:0] neutral_number(logic [2:0] low_bits);
    return {low_bits[2], low_bits[0] || low_bits[2:1] == CtCredit16[2:1]};
  endfunction

  // One bit for each credit token.
  typedef struct packed {
    logic by64;
    logic by16;
    logic by8;
  } grant_t;

  // What a grant, and a token that spends credit, add to a count. Spelt out to spare an adder.
  function automatic logic [6:0] credit_step(grant_t grant, logic spent);
    if (spent) return grant.by64 ? 7'd63 : grant.by16 ? 7'd15 : grant.by8 ? 7'd7 : '1;
    return {grant.by64, 1'b0, grant.by16, grant.by8, 3'b0};
  endfunction

  // What the receive side has made of a token, as pulses.
  typedef struct packed {
    logic   routed;  // and accepted into the buffer
    logic   check;   // either half of one, and right
    grant_t grant;
    logic   drained;
    logic   turn;    // of the two forms of DRAINED, or of PROBE, it is the second
    logic   lreset;
    logic   other;   // anything but LRESET, RTZn and NOP
  } link_arrival_t;

  // The same, for the tokens that ask something of the receive side.
  typedef struct packed {
    logic hold;     // The token that is being buffered is to be held back.
    logic closes;   // That token is a closer.
    logic checked;  // A check has passed, which releases what is held back.
    logic hello;    // or an ASK that stands for one
    logic ask;
    logic probe;
  } link_appeal_t;

  // The 16 check tokens run from EC to FB, so each has another low digit.
  function automatic token_t check_token(logic [3:0] digit);
    return ctrl_token({digit >= CtFirstCheck[3:0] ? CtFirstCheck[7:4] : CtLastCheck[7:4], digit});
  endfunction

  function automatic logic is_check(token_t token);
    return token == check_token(token.value[3:0]);
  endfunction
endpackage
