// One up link: buffers the words and tokens of a packet, and gives them to the system switch a
// token at a time, after the header.
//
// The buffer is a chain of registers, each of which takes the entry behind it when it is empty.
// That needs no pointers and no multiplexers.
//
// Contract: the link is busy from a packet's first push until the switch has taken its closer.
//           A token moves on an edge where valid and ready are both high, and until then holds.
// Latency:  a token every 2 cycles. room_o is low for a cycle or more after each push.
module weft_up_link
  import weft_token_pkg::*;
  import weft_chanend_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       push_i,
  input  logic       opens_i,       // The push is the first of its packet.
  input  logic       has_header_i,  // Without one, the packet's first tokens are its header.
  input  up_header_t header_i,
  input  up_entry_t  entry_i,

  output logic       busy_o,
  output logic       room_o,
  output logic       gains_room_o,  // on this edge
  output logic       finishes_o,    // likewise
  output logic       active_o,      // something changes on this edge

  output logic       valid_o,
  input  logic       ready_i,
  output token_t     token_o
);
  localparam int unsigned Depth = 4;

  // ---- The buffer. Entry 0 is the oldest. ----

  up_entry_t [Depth-1:0] entries_q;
  logic      [Depth-1:0] full_q, fills;
  logic                  pops;

  assign fills        = {push_i, full_q[Depth-1:1] & ~full_q[Depth-2:0]};
  assign room_o       = !full_q[Depth-1];
  assign gains_room_o = fills[Depth-2];

  always_ff @(posedge clk_i) begin
    for (int unsigned i = 0; i < Depth - 1; i++) if (fills[i]) entries_q[i] <= entries_q[i+1];
    if (push_i) entries_q[Depth-1] <= entry_i;
    full_q <= rst_ni ? fills | (full_q & ~{fills[Depth-2:0], pops}) : '0;
  end

  // ---- The tokens ----

  up_header_t      header_q;
  logic [7:0][7:0] bytes;
  logic [1:0]      left_q, place;  // tokens of the header or word after the next
  logic            in_header_q, busy_q, valid_q, is_closer_q, sends, is_last;
  token_t          token_q;

  assign bytes      = {8'h00, header_q.core_id, header_q.channel.value, entries_q[0].data};
  assign place      = in_header_q || entries_q[0].is_word ? left_q : '0;
  assign is_last    = place == '0;
  assign sends      = !valid_q && (in_header_q || full_q[0]);
  assign pops       = sends && !in_header_q && is_last;
  assign finishes_o = valid_q && ready_i && is_closer_q;
  assign active_o   = fills != '0 || sends || (valid_q && ready_i);

  always_ff @(posedge clk_i) begin
    valid_q <= sends || (valid_q && !ready_i);
    if (sends) begin
      token_q.value   <= bytes[{in_header_q, place}];
      token_q.is_ctrl <= in_header_q ? is_last && header_q.channel.is_ctrl : entries_q[0].is_ctrl;
      is_closer_q     <= !in_header_q && entries_q[0].closes;
      // After a last token this wraps to 3, which is the place of a following word's first byte.
      left_q          <= place - 1'b1;
      if (is_last) in_header_q <= 1'b0;
    end
    if (finishes_o) busy_q <= 1'b0;
    if (push_i && opens_i) begin
      busy_q      <= 1'b1;
      header_q    <= header_i;
      in_header_q <= has_header_i;
      left_q      <= 2'd2;
    end
    if (!rst_ni) {valid_q, busy_q, in_header_q} <= '0;
  end

  assign busy_o  = busy_q;
  assign valid_o = valid_q;
  assign token_o = token_q;

  PushesFindRoom: assert property (@(posedge clk_i) disable iff (!rst_ni) push_i -> room_o);
  OnePacketAtATime: assert property (@(posedge clk_i) disable iff (!rst_ni)
      push_i -> opens_i != busy_q);
  FreeLinkIsEmpty: assert property (@(posedge clk_i) disable iff (!rst_ni)
      busy_q || {full_q, valid_q, in_header_q} == '0);
  ActiveExactlyWhenItChanges: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $past(rst_ni) -> $past(active_o) == ({full_q, valid_q} != $past({full_q, valid_q})));
endmodule
