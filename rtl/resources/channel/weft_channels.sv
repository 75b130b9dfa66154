// Everything between a core and its processor links: the channel ends, the processor switch, the
// memory server and the boot loader.
//
// A packet going up has a three-token header: core, core, channel. One coming down has only the
// channel. Packets for a control port, or for this core's own server, go up like any other.
module weft_channels
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_channel_trace_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Threads      = 8,
  parameter int unsigned RamBytes     = 65536,
  parameter int unsigned Chanends     = 32,
  parameter int unsigned Links        = 4,
  parameter bit          BootLoader   = 1'b1,
  parameter bit          MemoryServer = 1'b1,
  parameter bit          GateClocks   = 1'b0   // while idle; not for FPGAs
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic [15:0]     core_id_i,
  input  logic            boot_link_i,
  input  logic            stopped_i,  // routes open only to control ports
  output logic            run_o,
  output logic            idle_o,     // nothing changes until an input does

  input  request_t        request_i,
  input  logic            confirm_i,
  input  logic            is_void_i,
  output response_t       response_o,
  output threads_t        wake_o,
  output chanends_t       ready_o,
  output chanend_notice_t notice_o,

  input  logic            remote_allowed_i,
  output ram_request_t    ram_o,
  input  ram_response_t   ram_i,

  input  logic [1:0]      link_network_i[Links],
  output logic            up_valid_o[Links],
  input  logic            up_ready_i[Links],
  output token_t          up_token_o[Links],
  input  logic            down_valid_i[Links],
  output logic            down_ready_o[Links],
  input  token_t          down_token_i[Links],

  output chanend_trace_t  chanend_trace_o,
  output server_trace_t   server_trace_o
);
  if (Threads < 1 || Threads > MaxThreads) begin : g_threads
    $error("Threads is %0d, but must be 1 to 8", Threads);
  end
  if (Chanends > MaxChanends) begin : g_chanends
    $error("Chanends is %0d, but must be 0 to 32", Chanends);
  end
  if (Links < 1 || Links > ProcessorLinks) begin : g_links
    $error("Links is %0d, but must be 1 to 4", Links);
  end
  if (RamBytes < 16 || RamBytes > MaxRamBytes || RamBytes != 2 ** $clog2(RamBytes)) begin : g_ram
    $error("RamBytes is %0d, but must be a power of two from 16 to 65536", RamBytes);
  end

  // ---- Idleness ----

  // After the cycle in which it starts, an operation leaves traces in the pipeline for this long.
  localparam int unsigned SettlingCycles = 5;

  logic                      clk, ends_active, up_active, down_active, servers_active, active;
  logic [SettlingCycles-1:0] was_active_q;

  assign active = !rst_ni || ends_active || up_active || down_active || servers_active;
  assign idle_o = !active && was_active_q == '0;

  always_ff @(posedge clk_i) was_active_q <= {was_active_q[SettlingCycles-2:0], active};

  weft_clock_gate #(.Gates(GateClocks)) u_gate (.clk_i, .run_i(!idle_o), .clk_o(clk));

  // ---- The channel ends ----

  links_t          x_link, m_links_at_queue, links_opening, wake_links, up_room;
  chanend_t        x_link_queue, m_queue, m_number;
  arrival_t        m_arrival;
  delivery_t       w_delivery;
  network_number_t m_network;
  up_status_t      a_up_status;
  link_number_t    a_up_link;
  up_output_t      a_up;
  logic            m_has_link, up_freed, up_changed, rerouted, up_reserved;

  weft_chanends #(.Threads(Threads), .Chanends(Chanends), .Links(Links)) u_chanends (
    .clk_i             (clk),
    .rst_ni,
    .core_id_i,
    .stopped_i,
    .active_o          (ends_active),
    .request_i,
    .confirm_i,
    .is_void_i,
    .response_o,
    .notice_o,
    .wake_o,
    .ready_o,
    .x_link_i          (x_link),
    .x_link_queue_i    (x_link_queue),
    .m_queue_o         (m_queue),
    .m_links_at_queue_i(m_links_at_queue),
    .links_opening_i   (links_opening),
    .m_arrival_i       (m_arrival),
    .w_delivery_o      (w_delivery),
    .wake_links_o      (wake_links),
    .m_number_o        (m_number),
    .m_network_o       (m_network),
    .m_has_link_i      (m_has_link),
    .a_up_status_i     (a_up_status),
    .a_up_link_i       (a_up_link),
    .a_up_o            (a_up),
    .up_room_i         (up_room),
    .up_freed_i        (up_freed),
    .up_changed_i      (up_changed),
    .rerouted_i        (rerouted),
    .up_reserved_o     (up_reserved),
    .trace_o           (chanend_trace_o)
  );

  // ---- The processor links ----

  link_networks_t networks;
  link_number_t   server_link, reply_link;
  token_t         server_token;
  reply_token_t   reply;
  logic           booting, mid_image, server_free, server_opens, for_loader;
  logic           server_valid, server_ready, server_closer;
  logic           reply_opens, reply_ready, reply_has_link, reply_discards;

  always_comb begin
    networks = '0;
    for (int unsigned k = 0; k < Links; k++) networks[k] = link_network_i[k];
  end

  weft_up_links #(.Links(Links)) u_up (
    .clk_i           (clk),
    .rst_ni,
    .stopped_i,
    .networks_i      (networks),
    .active_o        (up_active),
    .m_number_i      (m_number),
    .m_network_i     (m_network),
    .m_has_link_o    (m_has_link),
    .a_status_o      (a_up_status),
    .a_link_o        (a_up_link),
    .a_output_i      (a_up),
    .room_o          (up_room),
    .freed_o         (up_freed),
    .changed_o       (up_changed),
    .rerouted_o      (rerouted),
    .reserved_i      (up_reserved),
    .reply_i         (reply),
    .reply_opens_i   (reply_opens),
    .reply_network_i (networks[server_link]),
    .reply_ready_o   (reply_ready),
    .reply_has_link_o(reply_has_link),
    .reply_link_o    (reply_link),
    .valid_o         (up_valid_o),
    .ready_i         (up_ready_i),
    .token_o         (up_token_o)
  );

  weft_down_links #(.Chanends(Chanends), .Links(Links), .MemoryServer(MemoryServer)) u_down (
    .clk_i          (clk),
    .rst_ni,
    .active_o       (down_active),
    .valid_i        (down_valid_i),
    .ready_o        (down_ready_o),
    .token_i        (down_token_i),
    .x_link_o       (x_link),
    .x_queue_o      (x_link_queue),
    .m_queue_i      (m_queue),
    .m_at_queue_o   (m_links_at_queue),
    .opening_o      (links_opening),
    .m_arrival_o    (m_arrival),
    .w_delivery_i   (w_delivery),
    .wake_i         (wake_links),
    .booting_i      (booting),
    .server_free_i  (server_free),
    .mid_image_i    (mid_image),
    .server_opens_o (server_opens),
    .server_link_o  (server_link),
    .for_loader_o   (for_loader),
    .server_valid_o (server_valid),
    .server_ready_i (server_ready),
    .server_token_o (server_token),
    .server_closer_o(server_closer)
  );

  // ---- The memory server and boot loader ----

  weft_ram_servers #(
    .RamBytes    (RamBytes),
    .BootLoader  (BootLoader),
    .MemoryServer(MemoryServer)
  ) u_servers (
    .clk_i           (clk),
    .rst_ni,
    .boot_link_i,
    .allowed_i       (remote_allowed_i),
    .for_loader_i    (for_loader),
    .valid_i         (server_valid),
    .ready_o         (server_ready),
    .token_i         (server_token),
    .is_closer_i     (server_closer),
    .ram_o,
    .ram_i,
    .booting_o       (booting),
    .mid_image_o     (mid_image),
    .free_o          (server_free),
    .active_o        (servers_active),
    .reply_o         (reply),
    .reply_opens_o   (reply_opens),
    .reply_ready_i   (reply_ready),
    .reply_has_link_i(reply_has_link),
    .reply_discards_o(reply_discards)
  );

  assign run_o = !booting;

  server_trace_t server_trace_q;

  always_ff @(posedge clk) begin
    server_trace_q <= '{
      running: run_o,
      reply_opened: reply_opens && reply_ready,
      reply_junked: reply_discards,
      reply_link: reply_link,
      opened: server_opens,
      link: server_link,
      allowed: remote_allowed_i,
      took: server_valid && server_ready,
      token: server_token
    };
  end

  assign server_trace_o = server_trace_q;
endmodule
