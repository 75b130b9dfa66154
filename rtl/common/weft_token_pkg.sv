// The token, which is all that channel ends, switches and links exchange.
package weft_token_pkg;
  import weft_arch_pkg::*;

  typedef struct packed {
    logic       is_ctrl;
    logic [7:0] value;
  } token_t;

  function automatic token_t data_token(logic [7:0] value);
    return {1'b0, value};
  endfunction

  function automatic token_t ctrl_token(logic [7:0] value);
    return {1'b1, value};
  endfunction

  function automatic logic is_closer(token_t token);
    return token.is_ctrl && token.value inside {CtEnd, CtPause, CtEop, CtEod};
  endfunction
endpackage
