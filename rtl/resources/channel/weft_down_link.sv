// One down link: takes the header of each packet, and then holds one token at a time for whoever
// the header names.
//
// Contract: ready_o does not depend on valid_i. It is high only when the last token has been taken.
module weft_down_link
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_channel_trace_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Chanends     = 32,
  parameter bit          MemoryServer = 1'b1
) (
  input  logic      clk_i,
  input  logic      rst_ni,
  output logic      active_o,  // something changes on this edge, even if the token is not taken

  // The system switch
  input  logic      valid_i,
  output logic      ready_o,
  input  token_t    token_i,

  // The channel ends
  output arrival_t  arrival_o,
  output chanend_t  queue_o,
  output logic      opening_o,    // it has a token for that queue, and no route yet
  input  logic      delivered_i,  // its token is in W, with this result:
  // verilator lint_off UNUSEDSIGNAL
  input  delivery_t delivery_i,  // It also says which link that is.
  // verilator lint_on UNUSEDSIGNAL
  input  logic      wake_i,

  // The memory server and boot loader
  input  logic      booting_i,
  input  logic      shut_out_i,  // packets for the memory server are discarded just now
  output logic      for_loader_o,
  output logic      for_server_o,
  output logic      held_o,
  input  logic      forwarded_i,  // they take the token
  input  logic      finished_i    // the one that they took last was the closer
);
  token_t   token_q;
  chanend_t queue_q;
  route_e   route_q;
  logic     held_q, addressed_q, for_loader_q, for_server_q, exists_q, asleep_q;
  logic     has_header, for_ends, taken, ends_packet, is_turned_away;

  // The channel ends also discard what nobody takes.
  assign has_header     = held_q && !addressed_q;
  assign for_ends       = addressed_q && !for_loader_q && !for_server_q;
  assign taken          = delivered_i && delivery_i.taken;
  assign ends_packet    = finished_i || (taken && delivery_i.route == RouteClosed);
  assign is_turned_away = (for_loader_q && !booting_i) || (for_server_q && shut_out_i);
  assign ready_o        = !held_q || taken;

  always_ff @(posedge clk_i) begin
    held_q      <= ready_o ? valid_i : !(has_header || forwarded_i);
    addressed_q <= has_header || (addressed_q && !ends_packet);
    asleep_q    <= (asleep_q || (delivered_i && delivery_i.paused)) && !wake_i;
    if (ready_o) token_q <= token_i;
    if (delivered_i && delivery_i.routed) route_q <= delivery_i.route;
    if (finished_i || !booting_i) for_loader_q <= 1'b0;
    if (finished_i || shut_out_i) for_server_q <= 1'b0;
    if (has_header) begin
      queue_q      <= chanend_t'(token_q.value) & chanend_t'(number_mask(Chanends));
      exists_q     <= is_chanend(token_q.value, Chanends);
      for_loader_q <= booting_i && token_q.value == ChannelBoot;
      for_server_q <= MemoryServer && token_q.value == ChannelMemory;
    end
    if (!rst_ni) begin
      {held_q, addressed_q, for_loader_q, for_server_q, asleep_q} <= '0;
      route_q <= RouteClosed;
    end
  end

  assign arrival_o = '{
    valid: held_q && for_ends && !asleep_q,
    route: route_q,
    exists: exists_q,
    token: token_q
  };

  assign queue_o      = queue_q;
  assign opening_o    = held_q && for_ends && route_q == RouteClosed && exists_q;
  assign for_loader_o = for_loader_q;
  assign for_server_o = for_server_q;
  assign held_o       = held_q;
  assign active_o     = (valid_i && ready_o) || has_header || is_turned_away || arrival_o.valid;

  DeliversOnlyItsOffer: assert property (@(posedge clk_i) disable iff (!rst_ni)
      delivered_i -> arrival_o.valid);
  ForwardsOnlyToServers: assert property (@(posedge clk_i) disable iff (!rst_ni)
      forwarded_i -> (held_q && (for_loader_q || for_server_q)));
  RoutesEndWithTheirPacket: assert property (@(posedge clk_i) disable iff (!rst_ni)
      for_ends || route_q == RouteClosed);
  RestsUnlessActive: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $past(rst_ni && !active_o && !forwarded_i && !finished_i)
      -> {held_q, addressed_q, for_loader_q, for_server_q}
         == $past({held_q, addressed_q, for_loader_q, for_server_q}));
endmodule
