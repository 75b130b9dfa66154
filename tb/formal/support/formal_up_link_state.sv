// Asserts what makes a proof with a weft_up_link inductive: nothing follows a closer in the link.
module formal_up_link_state
  import weft_chanend_pkg::*;
(
  input  logic            rst_ni,
  input  logic            busy_i,
  input  logic      [3:0] full_i,
  input  up_entry_t [3:0] entries_i,
  input  logic            in_header_i,
  input  logic            offers_i,
  input  logic            is_closer_i,  // of the token that it offers
  output logic            is_open_o     // its packet has no closer yet
);
  logic       offers_closer;
  logic [3:0] closers;

  assign offers_closer = offers_i && is_closer_i;
  assign is_open_o     = busy_i && !offers_closer && closers == '0;

  for (genvar i = 0; i < 4; i++) begin : g_entry
    assign closers[i] = full_i[i] && entries_i[i].closes;

    always_comb begin
      if (rst_ni && closers[i]) CloserIsLast: assert (full_i >> i == 1 && !entries_i[i].is_word);
    end
  end

  always_comb begin
    if (rst_ni && offers_closer) CloserLeavesLast: assert (full_i == '0 && !in_header_i);
  end
endmodule
