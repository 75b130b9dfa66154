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
  parameter bit          MemoryServer = 1'b1
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic [15:0]     core_id_i,
  input  logic            boot_link_i,
  input  logic            stopped_i,
  output logic            run_o,
  output logic            idle_o,  // nothing changes until a request comes or a link moves a token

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
  networks_t networks;
  links_t    up_valid, up_ready, down_valid, down_ready;
  token_t    up_token[ProcessorLinks], down_token[ProcessorLinks];

  for (genvar k = 0; k < ProcessorLinks; k++) begin : g_link
    if (k < Links) begin : g_present
      assign networks[k]     = link_network_i[k];
      assign up_valid_o[k]   = up_valid[k];
      assign up_ready[k]     = up_ready_i[k];
      assign up_token_o[k]   = up_token[k];
      assign down_valid[k]   = down_valid_i[k];
      assign down_ready_o[k] = down_ready[k];
      assign down_token[k]   = down_token_i[k];
    end else begin : g_absent
      logic unused;
      assign unused = ^{up_valid[k], up_token[k], down_ready[k]};
      assign {networks[k], up_ready[k], down_valid[k], down_token[k]} = '0;
    end
  end

  requesters_t  wake;
  links_t       down_link, draining, wanted;
  chanend_t     down_queue, up_source;
  arrival_t     arrival;
  down_result_t down_result;
  up_status_t   up_status;
  up_push_t     up_push;
  logic         ends_idle, down_idle, server_idle, up_active, spared;

  logic   booting, server_free, mid_image, server_opens, server_boot;
  logic   server_valid, server_ready, server_closer;
  logic   reply_valid, reply_ready, reply_last, reply_opens, reply_junks;
  link_t  server_link, reply_link;
  token_t server_token, reply_token;

  assign wake_o = wake.threads;
  assign run_o  = !booting;
  assign idle_o = ends_idle && down_idle && server_idle && !up_active;

  weft_chanends #(.Threads(Threads), .Chanends(Chanends), .Links(Links)) u_chanends (
    .clk_i, .rst_ni, .core_id_i, .stopped_i, .networks_i(networks), .idle_o(ends_idle),
    .request_i, .confirm_i, .is_void_i, .response_o, .notice_o, .wake_o(wake), .ready_o,
    .down_link_i(down_link), .down_queue_i(down_queue), .arrival_i(arrival), .down_o(down_result),
    .up_i(up_status), .up_source_o(up_source), .up_draining_i(draining), .up_push_o(up_push),
    .up_spared_o(spared), .up_wanted_o(wanted),
    .trace_o(chanend_trace_o)
  );

  weft_up_links #(.Links(Links)) u_up (
    .clk_i, .rst_ni, .stopped_i, .networks_i(networks), .active_o(up_active),
    .status_o(up_status), .source_i(up_source), .draining_o(draining), .push_i(up_push),
    .spared_i(spared), .wanted_i(wanted),
    .reply_valid_i(reply_valid), .reply_ready_o(reply_ready), .reply_token_i(reply_token),
    .reply_last_i(reply_last), .reply_network_i(networks[server_link]),
    .reply_opens_o(reply_opens), .reply_junks_o(reply_junks), .reply_link_o(reply_link),
    .valid_o(up_valid), .ready_i(up_ready), .token_o(up_token)
  );

  weft_down_links #(.Chanends(Chanends), .Links(Links), .HasServer(MemoryServer)) u_down (
    .clk_i, .rst_ni, .idle_o(down_idle),
    .valid_i(down_valid), .ready_o(down_ready), .token_i(down_token),
    .link_o(down_link), .queue_o(down_queue), .arrival_o(arrival), .result_i(down_result),
    .wake_i(wake.links),
    .booting_i(booting), .server_free_i(server_free), .mid_image_i(mid_image),
    .server_opens_o(server_opens), .server_link_o(server_link), .server_boot_o(server_boot),
    .server_valid_o(server_valid), .server_ready_i(server_ready), .server_token_o(server_token),
    .server_closer_o(server_closer)
  );

  if (MemoryServer) begin : g_server
    weft_memory_server #(.RamBytes(RamBytes)) u_server (
      .clk_i, .rst_ni, .boot_link_i, .allowed_i(remote_allowed_i), .booting_o(booting),
      .idle_o(server_idle), .free_o(server_free), .mid_image_o(mid_image),
      .opens_i(server_opens), .is_boot_i(server_boot), .valid_i(server_valid),
      .ready_o(server_ready), .token_i(server_token), .closer_i(server_closer),
      .reply_valid_o(reply_valid), .reply_ready_i(reply_ready), .reply_token_o(reply_token),
      .reply_last_o(reply_last),
      .ram_o, .ram_i
    );
  end else begin : g_no_server
    logic unused;
    assign unused = ^{boot_link_i, server_boot, server_closer, reply_ready, ram_i};
    assign server_idle = 1'b1;
    assign {booting, server_free, mid_image, server_ready} = '0;
    assign {reply_valid, reply_token, reply_last, ram_o} = '0;
  end

  always_ff @(posedge clk_i) begin
    server_trace_o <= '{
      running: run_o,
      reply_opened: reply_opens,
      reply_junked: reply_junks,
      reply_link: reply_link,
      opened: server_opens,
      link: server_link,
      allowed: remote_allowed_i,
      took: server_valid && server_ready,
      token: server_token
    };
  end
endmodule
