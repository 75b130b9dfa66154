// The way out of the processor switch: turns words and tokens into packets on the up links.
//
// Each link buffers four entries, each a word or a token, in one RAM that the links read in turn.
// A link belongs to its packet from the header until the system switch has taken the closer.
//
// Latency: a header starts 3 cycles after W. A link sends a token every 3 cycles.
module weft_up_links
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Links = 4
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       stopped_i,
  input  networks_t  networks_i,
  output logic       active_o,  // something will change even if no link is ready

  output up_status_t status_o,
  input  chanend_t   source_i,
  output links_t     draining_o,  // the links that hold tokens of the last cycle's source_i
  input  up_push_t   push_i,
  input  logic       spared_i,    // the channel ends take no link and push nothing just now
  input  links_t     wanted_i,    // a thread is next for these

  // The memory server's packets bring their own header.
  input  logic       reply_valid_i,
  output logic       reply_ready_o,
  input  token_t     reply_token_i,
  input  logic       reply_last_i,
  input  network_t   reply_network_i,
  output logic       reply_opens_o,
  output logic       reply_junks_o,
  output link_t      reply_link_o,

  output links_t     valid_o,
  input  links_t     ready_i,
  output token_t     token_o[ProcessorLinks]
);
  localparam int unsigned Depth = 4;
  localparam links_t Present = links_t'(2 ** Links - 1);

  typedef logic [$clog2(Depth)-1:0] slot_t;
  typedef logic [$clog2(Depth):0] place_t;  // a slot, and the parity of the lap

  typedef struct packed {
    logic        closes;
    logic        is_word;
    logic        is_ctrl;
    logic [31:0] data;
  } entry_t;

  logic [$bits(entry_t)-1:0] entries_q[ProcessorLinks*Depth];
  (* ram_style = "distributed" *)
  logic [$bits(dest_t)-1:0] headers_q[ProcessorLinks];

  links_t     busy_q, from_end_q, in_header_q, last_q, holding_q;
  links_t     room_q, waiting_q;  // a cycle late; pushes, and reads, are further apart than that
  place_t     write_q[ProcessorLinks], read_q[ProcessorLinks];
  logic [1:0] step_q[ProcessorLinks];  // tokens sent of the header or word
  chanend_t   source_q[ProcessorLinks];

  assign status_o.room = room_q;
  assign status_o.free = Present & ~busy_q & ~push_i.opens;
  assign draining_o    = holding_q & busy_q;

  // The server's route.
  links_t reply_candidates_q, reply_usable;
  link_t  reply_link_q;
  logic   reply_asks_q, reply_open_q, reply_junk_q, reply_waits, reply_pushes;

  assign reply_usable  = reply_candidates_q & ~busy_q;
  assign reply_link_o  = lowest_link(reply_usable);
  assign reply_waits   = reply_asks_q && reply_candidates_q != '0 && reply_usable == '0;
  assign reply_junks_o = reply_asks_q && reply_candidates_q == '0;
  assign reply_opens_o = reply_asks_q && spared_i && reply_usable != '0
                      && (reply_usable & wanted_i) == '0;
  assign reply_ready_o = reply_junk_q || (reply_open_q && spared_i && room_q[reply_link_q]);
  assign reply_pushes  = reply_valid_i && reply_ready_o && reply_open_q;

  always_ff @(posedge clk_i) begin
    reply_asks_q <= 1'b0;
    if (reply_valid_i) begin
      reply_candidates_q <= stopped_i ? '0 : links_in(networks_i, reply_network_i, Links);
      reply_asks_q       <= !(reply_open_q || reply_junk_q || reply_opens_o || reply_junks_o);
      if (reply_asks_q) begin
        {reply_open_q, reply_junk_q, reply_link_q} <= {reply_opens_o, reply_junks_o, reply_link_o};
      end
      if (reply_ready_o && reply_last_i) {reply_open_q, reply_junk_q} <= '0;
    end
    if (!rst_ni) {reply_open_q, reply_junk_q} <= '0;
  end

  // Choose a link in one cycle, and read its next token in the following one.
  links_t     asks, chosen, reading_q;
  link_t      chosen_link, reading_link_q;
  slot_t      reading_slot_q;
  logic [1:0] reading_step_q;
  logic       reading_header_q, pushed_q;

  assign asks     = waiting_q & ~valid_o & ~reading_q;
  assign active_o = asks != '0 || reading_q != '0 || push_i.valid || pushed_q || reply_pushes
                 || reply_junk_q || (reply_valid_i && !reply_open_q && !reply_waits);

  weft_arbiter #(.Count(ProcessorLinks)) u_arbiter (
    .clk_i, .rst_ni, .request_i(asks), .grant_o(chosen), .index_o(chosen_link), .take_i(1'b1)
  );

  always_ff @(posedge clk_i) begin
    if (push_i.valid || reply_pushes) begin
      automatic link_t  link  = push_i.valid ? push_i.link : reply_link_q;
      automatic entry_t entry = {push_i.closes, push_i.is_word, push_i.is_ctrl, push_i.data};
      if (!push_i.valid) begin
        {entry.closes, entry.is_word} = {reply_last_i, 1'b0};
        {entry.is_ctrl, entry.data[7:0]} = reply_token_i;
      end
      entries_q[{link, slot_t'(write_q[link])}] <= entry;
      for (int unsigned k = 0; k < Links; k++) begin
        if (link == link_t'(k)) write_q[k] <= write_q[k] + 1'b1;
      end
    end
    if (push_i.opens != '0) headers_q[push_i.link] <= push_i.dest;

    pushed_q  <= push_i.valid || reply_pushes;
    reading_q <= chosen;
    if (asks != '0) begin
      reading_link_q   <= chosen_link;
      reading_slot_q   <= slot_t'(read_q[chosen_link]);
      reading_step_q   <= step_q[chosen_link];
      reading_header_q <= in_header_q[chosen_link];
    end

    valid_o <= valid_o & ~ready_i | reading_q;
    busy_q  <= busy_q & ~(valid_o & ready_i & last_q);
    if (reading_q != '0) begin
      automatic entry_t      entry = entries_q[{reading_link_q, reading_slot_q}];
      automatic dest_t       dest  = headers_q[reading_link_q];
      automatic logic [23:0] header = {dest.core_id, dest.channel};
      automatic logic [1:0]  to_last = entry.is_word ? ~reading_step_q : '0;
      automatic logic        ends_header = reading_step_q[1];
      automatic logic        finished = reading_header_q ? ends_header : to_last == '0;
      automatic token_t      token = {entry.is_ctrl, entry.data[8*to_last+:8]};
      if (reading_header_q) begin
        token = ends_header ? {dest.is_config, header[7:0]}
                            : data_token(reading_step_q[0] ? header[15:8] : header[23:16]);
      end
      for (int unsigned k = 0; k < Links; k++) begin
        if (reading_q[k]) begin
          token_o[k] <= token;
          last_q[k]  <= entry.closes && !reading_header_q;
          step_q[k]  <= finished ? '0 : reading_step_q + 1'b1;
          if (finished) in_header_q[k] <= 1'b0;
          if (finished && !reading_header_q) read_q[k] <= read_q[k] + 1'b1;
        end
      end
    end

    holding_q <= '0;
    if (busy_q != '0) begin
      for (int unsigned k = 0; k < Links; k++) begin
        holding_q[k] <= busy_q[k] && from_end_q[k] && source_q[k] == source_i;
        room_q[k]    <= write_q[k] != (read_q[k] ^ place_t'(Depth));
        waiting_q[k] <= write_q[k] != read_q[k];
      end
    end
    if (push_i.opens != '0 || reply_opens_o) begin
      for (int unsigned k = 0; k < Links; k++) begin
        if (push_i.opens[k] || (reply_opens_o && reply_link_o == link_t'(k))) begin
          busy_q[k]      <= 1'b1;
          from_end_q[k]  <= push_i.opens[k];
          in_header_q[k] <= push_i.opens[k];
          source_q[k]    <= push_i.source;
        end
      end
    end

    if (!rst_ni) begin
      {busy_q, valid_o, reading_q, waiting_q} <= '0;
      room_q <= Present;
      for (int unsigned k = 0; k < ProcessorLinks; k++) {write_q[k], read_q[k], step_q[k]} <= '0;
    end
  end
endmodule
