// The boot loader and the memory server, which answer packets for a core's RAM. Either may be left
// out. They take one packet at a time between them, so they share the register in which a word is
// gathered, the cursor, the way to the RAM, and the way back.
module weft_ram_servers
  import weft_token_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned RamBytes     = 65536,
  parameter bit          BootLoader   = 1'b1,
  parameter bit          MemoryServer = 1'b1
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  input  logic          boot_link_i,  // Each of these is unused if its server is left out.
  input  logic          allowed_i,
  input  logic          for_loader_i,
  input  logic          is_closer_i,
  input  logic          valid_i,
  input  ram_response_t ram_i,
  input  token_t        token_i,
  // verilator lint_on UNUSEDSIGNAL
  output logic          ready_o,
  output ram_request_t  ram_o,

  output logic          booting_o,
  output logic          mid_image_o,
  output logic          free_o,    // A new packet may begin.
  output logic          active_o,  // Something changes on this edge, even if no token moves.

  output reply_token_t  reply_o,
  output logic          reply_opens_o,
  input  logic          reply_ready_i,
  input  logic          reply_has_link_i,
  output logic          reply_discards_o
);
  // What each of the two puts out.
  typedef struct packed {
    logic            active;
    logic            ready;
    word_control_t   word;
    cursor_control_t cursor;
    logic            is_address;
    reply_token_t    reply;
    ram_access_t     ram;
  } outputs_t;

  outputs_t        loader, server, chosen;
  logic [3:0][7:0] word_q, set_aside_q;
  ram_request_t    ram_q;
  logic            free_q, ram_takes, server_free, replier_free, replier_active;

  // verilator lint_off UNUSEDSIGNAL
  // What is left out does not read these.
  logic                        replier_ready, at_limit, fits;
  logic [$clog2(RamBytes)-1:0] address;
  // verilator lint_on UNUSEDSIGNAL

  weft_ram_cursor #(.RamBytes(RamBytes)) u_cursor (
    .clk_i,
    .control_i (chosen.cursor),
    .by_words_i(for_loader_i),
    .word_i    (word_q),
    .address_o (address),
    .at_limit_o(at_limit),
    .fits_o    (fits)
  );

  if (BootLoader) begin : g_loader
    weft_boot_loader u_loader (
      .clk_i,
      .rst_ni,
      .boot_link_i,
      .booting_o,
      .mid_image_o,
      .active_o        (loader.active),
      .valid_i         (valid_i && for_loader_i),
      .ready_o         (loader.ready),
      .token_i,
      .word_control_o  (loader.word),
      .word_i          (word_q),
      .cursor_control_o(loader.cursor),
      .at_limit_i      (at_limit),
      .fits_i          (fits),
      .is_address_o    (loader.is_address),
      .reply_o         (loader.reply),
      .reply_ready_i   (replier_ready),
      .reply_gone_i    (replier_free),
      .ram_o           (loader.ram),
      .ram_ready_i     (ram_takes)
    );
  end else begin : g_no_loader
    assign loader = '{ready: 1'b1, default: '0};
    assign {booting_o, mid_image_o} = '0;
  end

  if (MemoryServer) begin : g_server
    weft_memory_server #(.RamBytes(RamBytes)) u_server (
      .clk_i,
      .rst_ni,
      .allowed_i,
      .free_o          (server_free),
      .active_o        (server.active),
      .valid_i         (valid_i && !for_loader_i),
      .ready_o         (server.ready),
      .token_i,
      .is_closer_i,
      .word_control_o  (server.word),
      .word_i          (word_q),
      .cursor_control_o(server.cursor),
      .byte_i          (address[1:0]),
      .at_limit_i      (at_limit),
      .fits_i          (fits),
      .is_address_o    (server.is_address),
      .reply_o         (server.reply),
      .reply_ready_i   (replier_ready),
      .ram_o           (server.ram),
      .ram_i           ('{ready: ram_takes, read_valid: ram_i.read_valid, data: ram_i.data})
    );
  end else begin : g_no_server
    assign server      = '0;
    assign server_free = 1'b1;
  end

  assign chosen   = BootLoader && for_loader_i ? loader : server;
  assign ready_o  = chosen.ready;
  assign free_o   = free_q;
  assign active_o = chosen.active || replier_active;

  always_ff @(posedge clk_i) begin
    for (int unsigned i = 0; i < 4; i++) begin
      if (chosen.word.gathers && chosen.word.lane == 2'(i)) word_q[i] <= token_i.value;
    end
    if (chosen.word.sets_aside) set_aside_q <= word_q;
    // Only a token can make them busy, so this may be a cycle old.
    free_q <= loader.ready && server_free && replier_free && !valid_i;
  end

  // The core has no time for logic ahead of the RAM's address, so the request has a register.
  assign ram_takes = ram_q.valid && ram_i.ready;

  always_ff @(posedge clk_i) begin
    ram_q <= '{
      valid: rst_ni && chosen.ram.valid && !ram_takes,
      write_bytes: chosen.ram.write_bytes,
      word: $bits(ram_q.word)'({address[$left(address):3], address[2] || chosen.ram.is_high}),
      data: '0
    };
  end

  always_comb begin
    ram_o      = ram_q;
    ram_o.data = set_aside_q;
  end

  weft_replier u_replier (
    .clk_i,
    .rst_ni,
    .free_o      (replier_free),
    .active_o    (replier_active),
    .is_address_i(chosen.is_address),
    .byte_i      (token_i.value),
    .reply_i     (chosen.reply),
    .ready_o     (replier_ready),
    .packet_o    (reply_o),
    .opens_o     (reply_opens_o),
    .ready_i     (reply_ready_i),
    .has_link_i  (reply_has_link_i),
    .discards_o  (reply_discards_o)
  );

  OneWorksAtATime: assert property (@(posedge clk_i) disable iff (!rst_ni)
      for_loader_i ? server_free : loader.ready);
  FreeIsNeverStale: assert property (@(posedge clk_i) disable iff (!rst_ni)
      free_o -> (loader.ready && server_free && replier_free));
endmodule
