// One processor with all that it owns: the core, its resources, and its channel ends with their
// processor switch, memory server and boot loader.
module weft_core_complex
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_resource_pkg::*;
  import weft_core_trace_pkg::*;
  import weft_resource_trace_pkg::*;
  import weft_channel_trace_pkg::*;
#(
  parameter int unsigned RamBytes        = 65536,
  parameter              RamImage        = "",
  parameter int unsigned Threads         = 8,
  parameter bit          Burst           = 1'b1,
  parameter bit          Divider         = 1'b1,
  parameter bit          Crc             = 1'b1,
  parameter bit          Fpu             = 1'b0,
  parameter int unsigned Syncs           = 7,
  parameter int unsigned Locks           = 4,
  parameter int unsigned Timers          = 10,
  parameter int unsigned Clocks          = 6,
  parameter int unsigned Chanends        = 32,
  parameter int unsigned Ports1          = 16,
  parameter int unsigned Ports4          = 6,
  parameter int unsigned Ports8          = 4,
  parameter int unsigned Ports16         = 4,
  parameter int unsigned Ports32         = 2,
  parameter logic [31:0] PlainPorts      = '0,
  parameter bit          GateClocks      = 1'b0,
  parameter int unsigned LinksPerCore    = ProcessorLinks,
  parameter bit          BootLoader      = 1'b1,
  parameter bit          MemoryServer    = 1'b1,
  parameter bit          Wishbone        = 1'b0,
  parameter int unsigned WishboneTimeout = 1024
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic [15:0]     core_id_i,
  input  logic [7:0]      processor_i,
  input  logic [15:0]     reference_divider_i,
  input  logic            boot_link_i,  // wait for an image, instead of running what RAM holds
  input  logic            stopped_i,    // the processor switch opens routes only to control ports
  output logic            idle_o,

  input  logic [1:0]      link_network_i[LinksPerCore],
  output logic            up_valid_o[LinksPerCore],
  input  logic            up_ready_i[LinksPerCore],
  output token_t          up_token_o[LinksPerCore],
  input  logic            down_valid_i[LinksPerCore],
  output logic            down_ready_o[LinksPerCore],
  input  token_t          down_token_i[LinksPerCore],

  input  pins_t           pins_i,
  output pins_t           pins_o,
  output pins_t           pins_oe_o,

  output logic            wb_cyc_o,
  output logic            wb_stb_o,
  output logic            wb_we_o,
  output logic [31:0]     wb_adr_o,
  output logic [3:0]      wb_sel_o,
  output logic [31:0]     wb_dat_o,
  input  logic [31:0]     wb_dat_i,
  input  logic            wb_ack_i,
  input  logic            wb_err_i,

  output core_trace_t     core_trace_o,
  output resource_trace_t resource_trace_o,
  output chanend_trace_t  chanend_trace_o,
  output server_trace_t   server_trace_o
);
  request_t        request;
  handler_t        handler;
  response_t       response, chanend_response;
  thread_signals_t threads;
  threads_t        events_on, interrupts_on, chanend_wake;
  chanends_t       chanend_ready;
  chanend_notice_t chanend_notice;
  ram_request_t    server_request;
  ram_response_t   server_response;
  logic            is_void;
  logic [15:0]     vector_base;
  logic            confirm, run, clearing, remote_allowed, core_idle, resources_idle, channels_idle;

  // A token's event takes this long to reach its thread.
  logic [1:0] channels_were_idle_q;
  always_ff @(posedge clk_i) channels_were_idle_q <= {channels_were_idle_q[0], channels_idle};

  assign idle_o = core_idle && resources_idle && channels_idle && channels_were_idle_q == '1
                  && !clearing;

  weft_core #(
    .Threads        (Threads),
    .RamBytes       (RamBytes),
    .Burst          (Burst),
    .Divider        (Divider),
    .Crc            (Crc),
    .Fpu            (Fpu),
    .Wishbone       (Wishbone),
    .WishboneTimeout(WishboneTimeout),
    .RamImage       (RamImage)
  ) u_core (
    .run_i           (run),
    .boot_config_i   ({8'h00, processor_i, 16'(boot_link_i)}),
    .clearing_o      (clearing),
    .idle_o          (core_idle),
    .request_o       (request),
    .confirm_o       (confirm),
    .handler_i       (handler),
    .response_i      (response),
    .threads_i       (threads),
    .events_on_o     (events_on),
    .interrupts_on_o (interrupts_on),
    .vector_base_o   (vector_base),
    .remote_allowed_o(remote_allowed),
    .server_i        (server_request),
    .server_o        (server_response),
    .trace_o         (core_trace_o),
    .*
  );

  weft_resources #(
    .Threads (Threads),
    .Syncs   (Syncs),
    .Locks   (Locks),
    .Timers  (Timers),
    .Clocks  (Clocks),
    .Chanends(Chanends),
    .Ports1  (Ports1),
    .Ports4  (Ports4),
    .Ports8  (Ports8),
    .Ports16 (Ports16),
    .Ports32 (Ports32),
    .PlainPorts(PlainPorts),
    .GateClocks(GateClocks)
  ) u_resources (
    .idle_o            (resources_idle),
    .request_i         (request),
    .confirm_i         (confirm),
    .handler_o         (handler),
    .response_o        (response),
    .threads_o         (threads),
    .is_void_o         (is_void),
    .events_on_i       (events_on),
    .interrupts_on_i   (interrupts_on),
    .vector_base_i     (vector_base),
    .chanend_response_i(chanend_response),
    .chanend_wake_i    (chanend_wake),
    .chanend_ready_i   (chanend_ready),
    .chanend_notice_i  (chanend_notice),
    .trace_o           (resource_trace_o),
    .*
  );

  weft_channels #(
    .Threads     (Threads),
    .RamBytes    (RamBytes),
    .Chanends    (Chanends),
    .Links       (LinksPerCore),
    .BootLoader  (BootLoader),
    .MemoryServer(MemoryServer),
    .GateClocks  (GateClocks)
  ) u_channels (
    .run_o           (run),
    .idle_o          (channels_idle),
    .request_i       (request),
    .confirm_i       (confirm),
    .is_void_i       (is_void),
    .response_o      (chanend_response),
    .wake_o          (chanend_wake),
    .ready_o         (chanend_ready),
    .notice_o        (chanend_notice),
    .remote_allowed_i(remote_allowed),
    .ram_o           (server_request),
    .ram_i           (server_response),
    .*
  );
endmodule
