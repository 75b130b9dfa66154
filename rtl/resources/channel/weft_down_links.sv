// The way into the processor switch: lets the down links take turns at the channel ends, and at the
// memory server and boot loader.
//
// A link asks for a slot before it knows the fate of its last token, and gives the slot up in M if
// it has nothing to offer by then.
//
// Latency: a link delivers a token every 3 cycles, in slots that no instruction needs.
module weft_down_links
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Chanends     = 32,
  parameter int unsigned Links        = 4,
  parameter bit          MemoryServer = 1'b1
) (
  input  logic         clk_i,
  input  logic         rst_ni,
  output logic         active_o,  // something changes on this edge

  // The system switch
  input  logic         valid_i[Links],
  output logic         ready_o[Links],
  input  token_t       token_i[Links],

  // The channel ends
  output links_t       x_link_o,
  output chanend_t     x_queue_o,
  input  chanend_t     m_queue_i,
  output links_t       m_at_queue_o,  // the links that lead to that queue
  output links_t       opening_o,     // the links with a token that has no route yet
  output arrival_t     m_arrival_o,
  input  delivery_t    w_delivery_i,
  // verilator lint_off UNUSEDSIGNAL
  input  links_t       wake_i,  // It has room for the most links that a core can have.
  // verilator lint_on UNUSEDSIGNAL

  // The memory server and boot loader
  input  logic         booting_i,
  input  logic         server_free_i,  // they can begin a packet
  input  logic         mid_image_i,    // which must go on with the boot image
  output logic         server_opens_o,
  output link_number_t server_link_o,  // This and the next hold until they are free again.
  output logic         for_loader_o,
  output logic         server_valid_o,
  input  logic         server_ready_i,
  output token_t       server_token_o,
  output logic         server_closer_o
);
  localparam int unsigned IndexBits = Links > 1 ? $clog2(Links) : 1;

  typedef logic [IndexBits-1:0] index_t;
  typedef logic [Links-1:0] set_t;

  arrival_t [Links-1:0] arrivals;
  chanend_t [Links-1:0] queues;
  set_t                 offers, at_queue, opening, for_loader, for_server, held, active;
  index_t               served_q;
  logic                 is_vacant, forwards, finishes;

  for (genvar k = 0; k < Links; k++) begin : g_link
    assign offers[k]   = arrivals[k].valid;
    assign at_queue[k] = queues[k] == m_queue_i;

    weft_down_link #(.Chanends(Chanends), .MemoryServer(MemoryServer)) u_link (
      .clk_i,
      .rst_ni,
      .active_o    (active[k]),
      .valid_i     (valid_i[k]),
      .ready_o     (ready_o[k]),
      .token_i     (token_i[k]),
      .arrival_o   (arrivals[k]),
      .queue_o     (queues[k]),
      .opening_o   (opening[k]),
      .delivered_i (w_delivery_i.link[k]),
      .delivery_i  (w_delivery_i),
      .wake_i      (wake_i[k]),
      .booting_i,
      .shut_out_i  (mid_image_i && is_vacant),
      .for_loader_o(for_loader[k]),
      .for_server_o(for_server[k]),
      .held_o      (held[k]),
      .forwarded_i (forwards && served_q == index_t'(k)),
      .finished_i  (finishes && served_q == index_t'(k))
    );
  end

  // ---- To the channel ends ----

  set_t   chosen, x_link_q, m_link_q;
  index_t chosen_index, x_index_q, m_index_q;

  weft_arbiter #(.Count(Links)) u_arbiter (
    .clk_i,
    .rst_ni,
    .request_i(offers & ~x_link_q & ~m_link_q),
    .grant_o  (chosen),
    .index_o  (chosen_index),
    .take_i   (1'b1)
  );

  always_ff @(posedge clk_i) begin
    x_link_q  <= rst_ni ? chosen : '0;
    m_link_q  <= x_link_q;
    x_index_q <= chosen_index;
    m_index_q <= x_index_q;
  end

  assign x_link_o     = links_t'(x_link_q);
  assign x_queue_o    = queues[x_index_q];
  assign m_arrival_o  = arrivals[m_index_q];
  assign m_at_queue_o = links_t'(at_queue);
  assign opening_o    = links_t'(opening);

  // ---- To the memory server and boot loader ----

  // While they are free, the links are looked at in turn, one a cycle.
  set_t   asks;
  index_t next;
  token_t token_q;
  logic   looks, opens, opens_q, serving_q, for_loader_q, valid_q, is_closer_q;

  assign is_vacant = server_free_i && !serving_q && !valid_q;
  assign asks      = (booting_i ? for_loader : '0) | (mid_image_i ? '0 : for_server);
  assign next      = served_q == index_t'(Links - 1) || Links == 1 ? '0 : served_q + 1'b1;
  assign looks     = is_vacant && asks != '0;
  assign opens     = looks && asks[next];
  assign forwards  = serving_q && held[served_q] && !valid_q;
  assign finishes  = serving_q && valid_q && is_closer_q;

  always_ff @(posedge clk_i) begin
    opens_q   <= opens;
    serving_q <= opens || (serving_q && !finishes);
    valid_q   <= forwards || (valid_q && !server_ready_i);
    if (looks) begin
      served_q     <= next;
      for_loader_q <= for_loader[next];
    end
    if (!valid_q) begin
      token_q     <= arrivals[served_q].token;
      is_closer_q <= is_closer(arrivals[served_q].token);
    end
    if (!rst_ni) {served_q, serving_q, valid_q} <= '0;
  end

  assign server_opens_o  = opens_q;
  assign server_link_o   = link_number_t'(served_q);
  assign for_loader_o    = for_loader_q || !MemoryServer;
  assign server_valid_o  = valid_q;
  assign server_token_o  = token_q;
  assign server_closer_o = is_closer_q;
  assign active_o        = active != '0 || looks || forwards || (valid_q && server_ready_i);

  ServesOnlyTheirPackets: assert property (@(posedge clk_i) disable iff (!rst_ni)
      serving_q -> (for_loader[served_q] || for_server[served_q]));
  RestsUnlessActive: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $past(rst_ni && !active_o) -> {served_q, valid_q} == $past({served_q, valid_q}));
endmodule
