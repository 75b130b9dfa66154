// The way into the processor switch: takes the header of each packet on a down link, and offers the
// rest to the channel ends or to the memory server.
//
// A link holds one token. It asks for a slot before it knows the fate of the token before, and
// gives the slot up in M if it has nothing to offer by then.
//
// Latency: a link delivers a token every 3 cycles, in slots that no instruction needs.
module weft_down_links
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_channel_trace_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Chanends  = 32,
  parameter int unsigned Links     = 4,
  parameter bit          HasServer = 1'b1
) (
  input  logic         clk_i,
  input  logic         rst_ni,
  output logic         idle_o,

  input  links_t       valid_i,
  output links_t       ready_o,
  input  token_t       token_i[ProcessorLinks],

  output links_t       link_o,     // X
  output chanend_t     queue_o,
  output arrival_t     arrival_o,  // M
  input  down_result_t result_i,   // W
  input  links_t       wake_i,

  input  logic         booting_i,
  input  logic         server_free_i,  // it waits for a packet
  input  logic         mid_image_i,    // which must go on with the boot image that it has begun
  output logic         server_opens_o,
  output link_t        server_link_o,  // this and the next hold until the next packet opens
  output logic         server_boot_o,
  output logic         server_valid_o,
  input  logic         server_ready_i,
  output token_t       server_token_o,
  output logic         server_closer_o
);
  localparam links_t Present = links_t'(2 ** Links - 1);

  links_t   held_q, addressed_q, asleep_q, exists_q, to_memory_q, to_boot_q;
  token_t   token_q[ProcessorLinks];
  chanend_t queue_q[ProcessorLinks];
  route_e   route_q[ProcessorLinks];

  // To the channel ends.
  links_t for_ends, asks, chosen, m_link_q;
  link_t  chosen_link, x_index_q, m_index_q;

  assign ready_o  = Present & (~held_q | result_i.taken);
  assign for_ends = Present & addressed_q & ~(asleep_q | to_memory_q | to_boot_q);
  assign asks     = for_ends & held_q & ~(link_o | m_link_q);
  assign queue_o  = queue_q[x_index_q];

  weft_arbiter #(.Count(ProcessorLinks)) u_ends_arbiter (
    .clk_i, .rst_ni, .request_i(asks), .grant_o(chosen), .index_o(chosen_link), .take_i(1'b1)
  );

  assign arrival_o = '{
    valid: (m_link_q & for_ends & held_q) != '0,
    route: route_q[m_index_q],
    exists: exists_q[m_index_q],
    token: token_q[m_index_q]
  };

  // To the server.
  links_t server_asks, server_asks_q, server_chosen, serving_q, forwarded, finished;
  link_t  server_chosen_link;
  logic   server_vacant;

  assign server_vacant = server_free_i && serving_q == '0 && !server_valid_o;
  assign server_asks   = (booting_i ? to_boot_q : '0) | (mid_image_i ? '0 : to_memory_q);
  assign forwarded     = server_valid_o ? '0 : serving_q & held_q;
  assign finished      = server_valid_o && server_closer_o ? serving_q : '0;

  weft_arbiter #(.Count(ProcessorLinks)) u_server_arbiter (
    .clk_i, .rst_ni, .request_i(server_asks_q), .grant_o(server_chosen),
    .index_o(server_chosen_link),
    .take_i(1'b1)
  );

  links_t headers, given_up;

  assign headers  = held_q & ~addressed_q;
  assign given_up = (booting_i ? '0 : to_boot_q)
                  | (mid_image_i && server_vacant ? to_memory_q : '0);
  assign idle_o   = (headers | (for_ends & held_q) | (valid_i & ready_o)) == '0
                 && (forwarded | given_up) == '0
                 && !(server_vacant && server_asks != '0) && !(server_valid_o && server_ready_i);

  always_ff @(posedge clk_i) begin
    link_o         <= chosen;
    m_link_q       <= link_o;
    server_asks_q  <= server_vacant && server_asks_q == '0 ? server_asks : '0;
    server_opens_o <= server_asks_q != '0;
    if ((valid_i | held_q | addressed_q) != '0) begin
      x_index_q <= chosen_link;
      m_index_q <= x_index_q;

      held_q      <= (valid_i & ready_o) | (held_q & ~(headers | result_i.taken | forwarded));
      addressed_q <= (addressed_q | headers) & ~finished
                   & ~(result_i.route == RouteClosed ? result_i.taken : '0);
      asleep_q    <= (asleep_q | result_i.paused) & ~wake_i;
      serving_q   <= (serving_q | server_chosen) & ~finished;
      to_memory_q <= to_memory_q & ~(finished | given_up);
      to_boot_q   <= to_boot_q & ~(finished | given_up);

      for (int unsigned k = 0; k < Links; k++) begin
        if (ready_o[k]) token_q[k] <= token_i[k];
        if (result_i.routed[k]) route_q[k] <= result_i.route;
        if (headers[k]) begin
          queue_q[k]     <= chanend_t'(token_q[k].value);
          exists_q[k]    <= is_chanend(token_q[k].value, Chanends);
          to_memory_q[k] <= HasServer && token_q[k].value == ChannelMemory;
          to_boot_q[k]   <= HasServer && token_q[k].value == ChannelBoot && booting_i;
        end
      end

      if (server_asks_q != '0) begin
        server_link_o <= server_chosen_link;
        server_boot_o <= (server_chosen & to_boot_q) != '0;
      end
      if (!server_valid_o) begin
        server_token_o  <= token_q[server_link_o];
        server_closer_o <= is_closer(token_q[server_link_o]);
      end
    end
    server_valid_o <= server_valid_o ? !server_ready_i : forwarded != '0;

    if (!rst_ni) begin
      {held_q, addressed_q, asleep_q, serving_q, to_memory_q, to_boot_q} <= '0;
      {link_o, m_link_q, server_asks_q, server_valid_o} <= '0;
      for (int unsigned k = 0; k < ProcessorLinks; k++) route_q[k] <= RouteClosed;
    end
  end
endmodule
