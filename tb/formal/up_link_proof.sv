// An up link sends each packet's header, and then its words and tokens, each once and in order.
module up_link_proof
  import weft_token_pkg::*;
  import weft_chanend_pkg::*;
(
  input logic       clk_i,
  input logic       push_i,
  input logic       has_header_i,
  input up_header_t header_i,
  input up_entry_t  entry_i,
  input logic       ready_i,
  input logic       pick_i,   // follow a token that is pushed now:
  input logic [2:0] picked_i  // the one that has so many after it
);
  localparam int unsigned HeaderTokens = 3;

  typedef logic [4:0] count_t;

  logic   rst_ni, opens_i, busy_o, room_o, valid_o, is_open;
  token_t token_o;

  assign opens_i = !busy_o;

  formal_reset u_reset (.clk_i, .rst_no(rst_ni));
  weft_up_link dut (.gains_room_o(), .finishes_o(), .active_o(), .*);

  function automatic count_t tokens_in(up_entry_t entry);
    return entry.is_word ? WordTokens : 1;
  endfunction

  // These count from the last token.
  function automatic token_t token_of(up_entry_t entry, count_t index);
    return {entry.is_ctrl, entry.data[8*index[1:0]+:8]};
  endfunction

  function automatic token_t header_token(up_header_t header, count_t index);
    return index == 0 ? header.channel : data_token(header.core_id[8*!index[0]+:8]);
  endfunction

  count_t count_q, added, removed;
  count_t place_q;  // of the token followed, from 1; 0 for none
  token_t item_q;

  assign added   = !push_i ? 0 : tokens_in(entry_i) + (opens_i && has_header_i ? HeaderTokens : 0);
  assign removed = valid_o && ready_i;

  always_ff @(posedge clk_i) begin
    count_q <= count_q + added - removed;
    if (place_q != '0) begin
      place_q <= place_q - removed;
    end else if (pick_i && picked_i < added) begin
      place_q <= count_q + added - removed - picked_i;
      if (picked_i < tokens_in(entry_i)) item_q <= token_of(entry_i, picked_i);
      else item_q <= header_token(header_i, picked_i - tokens_in(entry_i));
    end
    if (!rst_ni) {count_q, place_q} <= '0;
  end

  always_comb begin
    WaitsForRoom: assume (!push_i || (room_o && (is_open || !busy_o)));
    WordsAreData: assume (!entry_i.is_word || !entry_i.closes);
    // A packet that brings its own header begins with a token of it.
    BeginsWithHeader: assume (!opens_i || has_header_i || !entry_i.is_word);
    if (rst_ni) begin
      NothingMadeUp: assert (!valid_o || count_q != '0);
      NothingLost: assert (count_q == '0 || valid_o || dut.active_o);
      NothingLeftBehind: assert (busy_o || count_q == '0);
      InOrder: assert (!(valid_o && place_q == 1) || token_o == item_q);
      TokenPasses: cover (removed && place_q == 1 && item_q != '0);
      BufferFills: cover (count_q == 4 * WordTokens + HeaderTokens);
    end
  end

  // ---- For the induction: the tokens that the link holds, oldest first ----

  count_t held, left;
  logic   is_in_place;

  formal_up_link_state u_state (
    .rst_ni,
    .busy_i     (busy_o),
    .full_i     (dut.full_q),
    .entries_i  (dut.entries_q),
    .in_header_i(dut.in_header_q),
    .offers_i   (valid_o),
    .is_closer_i(dut.is_closer_q),
    .is_open_o  (is_open)
  );

  always_comb begin
    held        = valid_o;
    is_in_place = 1'b1;
    left        = dut.left_q + 1;
    if (dut.in_header_q) begin
      if (place_q > held && place_q <= held + left) begin
        is_in_place = header_token(dut.header_q, held + left - place_q) == item_q;
      end
      held += left;
      left = WordTokens;
    end
    for (int unsigned i = 0; i < 4; i++) begin
      if (dut.full_q[i]) begin
        if (!dut.entries_q[i].is_word) left = 1;
        if (place_q > held && place_q <= held + left) begin
          is_in_place = token_of(dut.entries_q[i], held + left - place_q) == item_q;
        end
        held += left;
        left = WordTokens;
      end
    end

    if (rst_ni) begin
      Counted: assert (count_q == held && place_q <= count_q);
      InItsPlace: assert (is_in_place);
      WordsStartAfresh: assert (!busy_o || dut.in_header_q || dut.left_q == '1 || dut.full_q != '0);
      HeaderHasThree: assert (!dut.in_header_q || dut.left_q < HeaderTokens);
    end
  end
endmodule
