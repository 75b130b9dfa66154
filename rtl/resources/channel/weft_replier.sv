// Makes a packet of a reply from the memory server or boot loader: keeps the request's return
// address, and sends it as the header. A reply to the null channel, or with no link, is dropped.
//
// Contract: on both sides a token moves on an edge where valid and ready are both high.
// Latency:  valid is low for a cycle after each token, in which the link's room shows that token.
module weft_replier
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_chanend_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_ni,
  output logic         free_o,    // The last reply has gone.
  output logic         active_o,  // Something changes on this edge, even if no token moves.

  input  logic         is_address_i,  // byte_i is the next of a return address's three
  input  logic [7:0]   byte_i,
  input  reply_token_t reply_i,
  output logic         ready_o,

  output reply_token_t packet_o,
  output logic         opens_o,     // That token is the first.
  input  logic         ready_i,
  input  logic         has_link_i,  // in the reply's network
  output logic         discards_o   // for lack of one
);
  // Each state but the last is named after the token that it sends next.
  typedef enum logic [2:0] {
    CoreHigh,
    CoreLow,
    Channel,
    Body,
    Dropping
  } state_e;

  state_e       state_d, state_q;
  logic [23:0]  address_q;
  reply_token_t packet_q;
  logic         steps, is_null, in_header;

  assign steps      = reply_i.valid && !packet_q.valid;
  assign is_null    = address_q[7:0] == ChannelNull;
  assign in_header  = state_q inside {CoreHigh, CoreLow, Channel};
  assign ready_o    = !in_header && !packet_q.valid;
  assign opens_o    = state_q == CoreLow && packet_q.valid;
  assign discards_o = opens_o && !has_link_i;

  always_comb begin
    state_d = state_q;
    if (discards_o) begin
      state_d = Dropping;
    end else if (steps) begin
      unique case (state_q)
        CoreHigh: state_d = is_null ? Dropping : CoreLow;
        CoreLow:  state_d = Channel;
        Channel:  state_d = Body;
        default:  if (reply_i.is_last) state_d = CoreHigh;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    state_q <= rst_ni ? state_d : CoreHigh;
    if (is_address_i || (steps && in_header)) address_q <= {address_q[15:0], byte_i};
    if (steps) begin
      packet_q.token   <= in_header ? data_token(address_q[23:16]) : reply_i.token;
      packet_q.is_last <= !in_header && reply_i.is_last;
    end
    if (!rst_ni || discards_o) packet_q.valid <= 1'b0;
    else if (packet_q.valid) packet_q.valid <= !ready_i;
    else packet_q.valid <= steps && state_q != Dropping && state_d != Dropping;
  end

  assign packet_o = packet_q;
  assign free_o   = state_q == CoreHigh && !packet_q.valid;
  assign active_o = steps || discards_o;

  AddressComesBetweenReplies: assert property (@(posedge clk_i) disable iff (!rst_ni)
      is_address_i -> free_o);
  RepliesEndWithEnd: assert property (@(posedge clk_i) disable iff (!rst_ni)
      reply_i.valid -> reply_i.is_last == is_closer(reply_i.token));
  StepsOnlyWhileActive: assert property (@(posedge clk_i) disable iff (!rst_ni)
      state_d != state_q -> active_o);
endmodule
