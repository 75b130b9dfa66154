// The way out of the processor switch: shares the up links among the channel ends and the replies
// of the memory server and boot loader.
//
// A packet takes the lowest free link of its network. The link remembers whose packet it has, so
// that an end needs no record of its link. Replies use the cycles in which A holds no output.
module weft_up_links
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Links = 4
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            stopped_i,
  input  link_networks_t  networks_i,
  output logic            active_o,  // something changes on this edge

  // The channel ends
  input  chanend_t        m_number_i,
  input  network_number_t m_network_i,
  output logic            m_has_link_o,  // in that network
  output up_status_t      a_status_o,
  output link_number_t    a_link_o,      // that the end holds, or would get
  input  up_output_t      a_output_i,
  output links_t          room_o,
  output logic            freed_o,     // in the first cycle in which a_status_o shows a free link
  output logic            changed_o,   // a link has been taken or freed, or has room again
  output logic            rerouted_o,  // a route that is opened now may go another way
  input  logic            reserved_i,  // a thread is next for a free link

  // Replies, whose first tokens are their header
  input  reply_token_t    reply_i,
  input  logic            reply_opens_i,
  input  network_number_t reply_network_i,
  output logic            reply_ready_o,
  output logic            reply_has_link_o,
  output link_number_t    reply_link_o,

  // The system switch
  output logic            valid_o[Links],
  input  logic            ready_i[Links],
  output token_t          token_o[Links]
);
  function automatic links_t links_in(network_number_t network);
    links_t members = '0;
    for (int unsigned k = 0; k < Links; k++) members[k] = networks_i[k] == network;
    return members;
  endfunction

  // The push that is in W.
  typedef struct packed {
    logic         valid;
    logic         opens;
    logic         from_end;
    link_number_t link;
    chanend_t     source;
    up_header_t   header;
    up_entry_t    entry;
  } push_t;

  push_t  push_d, push_q;
  links_t free, m_held, gains_room, finishes, active;

  for (genvar k = 0; k < ProcessorLinks; k++) begin : g_link
    if (k < Links) begin : g_present
      logic     pushes, busy, from_end_q;
      chanend_t source_q;

      assign pushes    = push_q.valid && push_q.link == link_number_t'(k);
      assign free[k]   = !busy && !pushes;
      assign m_held[k] = busy && from_end_q && source_q == m_number_i;

      always_ff @(posedge clk_i) begin
        if (pushes) {from_end_q, source_q} <= {push_q.from_end, push_q.source};
      end

      weft_up_link u_link (
        .clk_i,
        .rst_ni,
        .push_i      (pushes),
        .opens_i     (push_q.opens),
        .has_header_i(push_q.from_end),
        .header_i    (push_q.header),
        .entry_i     (push_q.entry),
        .busy_o      (busy),
        .room_o      (room_o[k]),
        .gains_room_o(gains_room[k]),
        .finishes_o  (finishes[k]),
        .active_o    (active[k]),
        .valid_o     (valid_o[k]),
        .ready_i     (ready_i[k]),
        .token_o     (token_o[k])
      );
    end else begin : g_absent
      assign {free[k], m_held[k], room_o[k], gains_room[k], finishes[k], active[k]} = '0;
    end
  end

  // ---- The channel ends ----

  links_t m_usable, a_usable_q, a_held_q;
  logic   a_any_free_q, a_holds_link_q, a_has_room_q, just_taken;

  assign m_has_link_o = links_in(m_network_i) != '0;
  assign m_usable     = links_in(m_network_i) & free;

  always_ff @(posedge clk_i) begin
    a_usable_q     <= m_usable;
    a_held_q       <= m_held;
    a_any_free_q   <= m_usable != '0;
    a_holds_link_q <= m_held != '0;
    a_has_room_q   <= (m_held & room_o) != '0;
  end

  assign just_taken = push_q.valid && push_q.opens;
  assign a_link_o   = lowest_link(a_output_i.opens ? a_usable_q : a_held_q);
  assign a_status_o = '{
    any_free: a_any_free_q,
    just_taken: just_taken,
    held: a_held_q,
    holds_link: a_holds_link_q,
    has_room: a_has_room_q
  };

  // ---- Replies ----

  links_t       reply_candidates, reply_usable_q;
  link_number_t reply_link_q;
  logic         reply_has_link_q, reply_was_last_q, reply_may_open, reply_pushes;

  // While threads wait for links too, replies and threads take turns.
  assign reply_candidates = stopped_i ? '0 : links_in(reply_network_i);
  assign reply_may_open   = reply_usable_q != '0 && !just_taken
                         && !(reserved_i && reply_was_last_q);
  assign reply_link_o     = reply_opens_i ? lowest_link(reply_usable_q) : reply_link_q;
  assign reply_has_link_o = reply_has_link_q;
  assign reply_ready_o    = !a_output_i.present
                         && (reply_opens_i ? reply_may_open : room_o[reply_link_q]);
  assign reply_pushes     = reply_i.valid && reply_ready_o;

  always_ff @(posedge clk_i) begin
    reply_has_link_q <= reply_candidates != '0;
    reply_usable_q   <= reply_candidates & free;
    reply_link_q     <= reply_link_o;
    if (just_taken) reply_was_last_q <= !push_q.from_end;
    if (!rst_ni) reply_was_last_q <= 1'b0;
  end

  // ---- Into W ----

  always_comb begin
    push_d = '{
      valid: a_output_i.pushes || reply_pushes,
      opens: a_output_i.opens,
      from_end: a_output_i.present,
      link: a_link_o,
      source: a_output_i.source,
      header: a_output_i.header,
      entry: a_output_i.entry
    };
    if (!a_output_i.present) begin
      push_d.opens           = reply_opens_i;
      push_d.link            = reply_link_o;
      push_d.entry.closes    = reply_i.is_last;
      push_d.entry.is_word   = 1'b0;
      push_d.entry.is_ctrl   = reply_i.token.is_ctrl;
      push_d.entry.data[7:0] = reply_i.token.value;
    end
  end

  logic [$bits(link_networks_t):0] routing, routing_q;
  logic                            finished_q, freed_q, changed_q, rerouted_q;

  assign routing = {stopped_i, networks_i};

  always_ff @(posedge clk_i) begin
    push_q     <= push_d;
    routing_q  <= routing;
    finished_q <= finishes != '0;
    freed_q    <= finished_q;
    changed_q  <= finished_q || gains_room != '0;
    rerouted_q <= routing != routing_q;
  end

  assign freed_o    = freed_q;
  assign changed_o  = changed_q;
  assign rerouted_o = rerouted_q;
  assign active_o   = active != '0 || reply_pushes || routing != routing_q;

  AnEndHoldsOneLink: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones(m_held) <= 1);
  OnlyOutputsPush: assert property (@(posedge clk_i) disable iff (!rst_ni)
      a_output_i.pushes -> a_output_i.present);
  OpenRoutesHoldALink: assert property (@(posedge clk_i) disable iff (!rst_ni)
      a_output_i.pushes -> a_holds_link_q != a_output_i.opens);
  RepliesKeepTheClockRunning: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (push_q.valid && !push_q.from_end) -> $past(active_o));
  ReroutingKeepsTheClockRunning: assert property (@(posedge clk_i) disable iff (!rst_ni)
      rerouted_o -> $past(active_o));
endmodule
