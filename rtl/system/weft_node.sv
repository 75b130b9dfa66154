// One chip: 1 to 4 cores, the system switch, NRZ links and parallel links.
//
// System links are numbered NRZ first, then parallel. An array for a count of 0 has one unused
// entry. Reset is synchronous; hold it for 4 cycles.
module weft_node
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_link_pkg::*;
  import weft_switch_pkg::*;
  import weft_resource_pkg::*;
  import weft_core_trace_pkg::*;
  import weft_resource_trace_pkg::resource_trace_t;
  import weft_channel_trace_pkg::*;
  import weft_fabric_trace_pkg::*;
#(
  parameter  int unsigned Cores           = 1,
  parameter  int unsigned ProcessorBits   = $clog2(Cores),
  parameter  int unsigned LinksPerCore    = ProcessorLinks,
  parameter  int unsigned Links           = 8,
  parameter  int unsigned ParallelLinks   = 1,
  parameter  bit          Switch          = 1'b1,  // 0 joins one core straight to the host's port
  parameter  logic [4:0]  Codes           = '1,  // a codes_t
  parameter  int unsigned RxDepth         = 128,
  parameter  int unsigned RxTimeout       = 8192,
  parameter  bit          GateClocks      = 1'b0,  // of idle links, switch and ports; not for FPGAs

  // For the cores. Only their RAM may differ.
  parameter  int unsigned RamBytes        = 65536,
  parameter  int unsigned RamBytes1       = RamBytes,
  parameter  int unsigned RamBytes2       = RamBytes,
  parameter  int unsigned RamBytes3       = RamBytes,
  parameter               RamImage        = "",  // These four must be equally long.
  parameter               RamImage1       = RamImage,
  parameter               RamImage2       = RamImage,
  parameter               RamImage3       = RamImage,
  parameter  int unsigned Threads         = 8,
  parameter  bit          Burst           = 1'b1,  // burst and paced threads
  parameter  bit          Divider         = 1'b1,
  parameter  bit          Crc             = 1'b1,
  parameter  bit          Fpu             = 1'b0,
  parameter  int unsigned Syncs           = 7,
  parameter  int unsigned Locks           = 4,
  parameter  int unsigned Timers          = 10,
  parameter  int unsigned Clocks          = 6,
  parameter  int unsigned Chanends        = 32,
  parameter  int unsigned Ports1          = 16,
  parameter  int unsigned Ports4          = 6,
  parameter  int unsigned Ports8          = 4,
  parameter  int unsigned Ports16         = 4,
  parameter  int unsigned Ports32         = 2,
  parameter  logic [31:0] PlainPorts      = '0,  // a ports_t of those that cannot serialise
  parameter  bit          BootLoader      = 1'b1,  // without it, a core runs what its RAM holds
  parameter  bit          MemoryServer    = 1'b1,
  parameter  bit          Wishbone        = 1'b0,
  parameter  int unsigned WishboneTimeout = 1024,

  localparam int unsigned LinkSlots       = Links > 0 ? Links : 1,
  localparam int unsigned ParallelSlots   = ParallelLinks > 0 ? ParallelLinks : 1,
  localparam int unsigned SystemLinks     = Links + ParallelLinks,
  localparam int unsigned InnerLinks      = Cores * LinksPerCore
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  output logic            idle_o,  // nothing happens until wake_o, a parallel link or a pin moves
  output logic            wake_o,  // needs no clock: a link's wire has moved

  // Register values taken in reset, laid out as the registers are.
  input  logic [15:0]     strap_node_id_i,
  input  logic [63:0]     strap_dir_i,
  input  logic [15:0]     strap_slink_i[SystemLinks],
  input  logic [31:0]     strap_xlink_i[SystemLinks],  // with HELLO set, the link sends it
  input  logic            strap_boot_link_i,           // every core waits for an image

  input  wires_t          link_i[LinkSlots],
  output wires_t          link_o[LinkSlots],

  input  logic            parallel_in_valid_i[ParallelSlots],
  output logic            parallel_in_ready_o[ParallelSlots],
  input  token_t          parallel_in_token_i[ParallelSlots],
  output logic            parallel_out_valid_o[ParallelSlots],
  input  logic            parallel_out_ready_i[ParallelSlots],
  output token_t          parallel_out_token_o[ParallelSlots],

  input  pins_t           pins_i[Cores],
  output pins_t           pins_o[Cores],
  output pins_t           pins_oe_o[Cores],

  output logic            wb_cyc_o[Cores],
  output logic            wb_stb_o[Cores],
  output logic            wb_we_o[Cores],
  output logic [31:0]     wb_adr_o[Cores],
  output logic [3:0]      wb_sel_o[Cores],
  output logic [31:0]     wb_dat_o[Cores],
  input  logic [31:0]     wb_dat_i[Cores],
  input  logic            wb_ack_i[Cores],
  input  logic            wb_err_i[Cores],

  output core_trace_t     core_trace_o[Cores],
  output resource_trace_t resource_trace_o[Cores],
  output chanend_trace_t  chanend_trace_o[Cores],
  output server_trace_t   server_trace_o[Cores],
  output switch_trace_t   switch_trace_o,
  output weft_fabric_trace_pkg::port_trace_t port_trace_o[SystemLinks+InnerLinks+1],
  output link_trace_t     link_trace_o[LinkSlots]
);
  logic             up_valid[InnerLinks], up_ready[InnerLinks];
  logic             down_valid[InnerLinks], down_ready[InnerLinks];
  token_t           up_token[InnerLinks], down_token[InnerLinks];
  network_t         network[InnerLinks];
  logic [15:0]      node_id, reference_divider;
  logic [Cores-1:0] stopped, core_idle;
  logic             fabric_idle;

  assign idle_o = core_idle == '1 && fabric_idle;

  weft_node_limits #(
    .Cores(Cores), .ProcessorBits(ProcessorBits), .LinksPerCore(LinksPerCore), .Links(Links),
    .ParallelLinks(ParallelLinks), .Switch(Switch), .RxDepth(RxDepth), .RxTimeout(RxTimeout),
    .RamBytes(RamBytes), .RamBytes1(RamBytes1), .RamBytes2(RamBytes2), .RamBytes3(RamBytes3),
    .Threads(Threads), .Syncs(Syncs), .Locks(Locks), .Timers(Timers), .Clocks(Clocks),
    .Chanends(Chanends), .Ports1(Ports1), .Ports4(Ports4), .Ports8(Ports8), .Ports16(Ports16),
    .Ports32(Ports32), .WishboneTimeout(WishboneTimeout)
  ) u_limits ();

  if (Switch) begin : g_switch
    weft_fabric #(
      .Processors   (Cores),
      .ProcessorBits(ProcessorBits),
      .LinksPerCore (LinksPerCore),
      .Links        (Links),
      .ParallelLinks(ParallelLinks),
      .Codes        (Codes),
      .RxDepth      (RxDepth),
      .RxTimeout    (RxTimeout),
      .FastCores    (1'b0),
      .GateClocks   (GateClocks)
    ) u_fabric (
      .idle_o             (fabric_idle),
      .up_valid_i         (up_valid),
      .up_ready_o         (up_ready),
      .up_token_i         (up_token),
      .down_valid_o       (down_valid),
      .down_ready_i       (down_ready),
      .down_token_o       (down_token),
      .network_o          (network),
      .node_id_o          (node_id),
      .reference_divider_o(reference_divider),
      .processor_stopped_o(stopped),
      .*
    );
  end else begin : g_no_switch
    logic unused;

    assign unused            = ^{strap_dir_i, strap_slink_i[0], strap_xlink_i[0], link_i[0]};
    assign node_id           = strap_node_id_i;
    assign reference_divider = '0;
    assign stopped           = '0;
    assign network[0]        = '0;
    assign wake_o            = 1'b0;
    assign link_o[0]         = '0;
    assign link_trace_o[0]   = '0;
    assign switch_trace_o    = '0;
    assign port_trace_o[2]   = '0;

    weft_host_join u_join (
      .clk_i,
      .rst_ni,
      .idle_o      (fabric_idle),
      .host_valid_i(parallel_in_valid_i[0]),
      .host_ready_o(parallel_in_ready_o[0]),
      .host_token_i(parallel_in_token_i[0]),
      .host_valid_o(parallel_out_valid_o[0]),
      .host_ready_i(parallel_out_ready_i[0]),
      .host_token_o(parallel_out_token_o[0]),
      .up_valid_i  (up_valid[0]),
      .up_ready_o  (up_ready[0]),
      .up_token_i  (up_token[0]),
      .down_valid_o(down_valid[0]),
      .down_ready_i(down_ready[0]),
      .down_token_o(down_token[0]),
      .host_trace_o(port_trace_o[0]),
      .core_trace_o(port_trace_o[1])
    );
  end

  for (genvar p = 0; p < Cores; p++) begin : g_core
    logic     core_up_valid[LinksPerCore], core_up_ready[LinksPerCore];
    logic     core_down_valid[LinksPerCore], core_down_ready[LinksPerCore];
    token_t   core_up_token[LinksPerCore], core_down_token[LinksPerCore];
    network_t core_network[LinksPerCore];

    for (genvar k = 0; k < LinksPerCore; k++) begin : g_link
      localparam int unsigned Link = p * LinksPerCore + k;

      assign up_valid[Link]     = core_up_valid[k];
      assign up_token[Link]     = core_up_token[k];
      assign down_ready[Link]   = core_down_ready[k];
      assign core_up_ready[k]   = up_ready[Link];
      assign core_down_valid[k] = down_valid[Link];
      assign core_down_token[k] = down_token[Link];
      assign core_network[k]    = network[Link];
    end

    weft_core_complex #(
      .RamBytes       (p == 0 ? RamBytes : p == 1 ? RamBytes1 : p == 2 ? RamBytes2 : RamBytes3),
      .RamImage       (p == 0 ? RamImage : p == 1 ? RamImage1 : p == 2 ? RamImage2 : RamImage3),
      .Threads        (Threads),
      .Burst          (Burst),
      .Divider        (Divider),
      .Crc            (Crc),
      .Fpu            (Fpu),
      .Syncs          (Syncs),
      .Locks          (Locks),
      .Timers         (Timers),
      .Clocks         (Clocks),
      .Chanends       (Chanends),
      .Ports1         (Ports1),
      .Ports4         (Ports4),
      .Ports8         (Ports8),
      .Ports16        (Ports16),
      .Ports32        (Ports32),
      .PlainPorts     (PlainPorts),
      .GateClocks     (GateClocks),
      .LinksPerCore   (LinksPerCore),
      .BootLoader     (BootLoader),
      .MemoryServer   (MemoryServer),
      .Wishbone       (Wishbone),
      .WishboneTimeout(WishboneTimeout)
    ) u_complex (
      .clk_i,
      .rst_ni,
      .core_id_i       (node_id | 16'(p)),
      .processor_i     (8'(p)),
      .reference_divider_i(reference_divider),
      .boot_link_i     (strap_boot_link_i),
      .stopped_i       (stopped[p]),
      .idle_o          (core_idle[p]),
      .link_network_i  (core_network),
      .up_valid_o      (core_up_valid),
      .up_ready_i      (core_up_ready),
      .up_token_o      (core_up_token),
      .down_valid_i    (core_down_valid),
      .down_ready_o    (core_down_ready),
      .down_token_i    (core_down_token),
      .pins_i          (pins_i[p]),
      .pins_o          (pins_o[p]),
      .pins_oe_o       (pins_oe_o[p]),
      .wb_cyc_o        (wb_cyc_o[p]),
      .wb_stb_o        (wb_stb_o[p]),
      .wb_we_o         (wb_we_o[p]),
      .wb_adr_o        (wb_adr_o[p]),
      .wb_sel_o        (wb_sel_o[p]),
      .wb_dat_o        (wb_dat_o[p]),
      .wb_dat_i        (wb_dat_i[p]),
      .wb_ack_i        (wb_ack_i[p]),
      .wb_err_i        (wb_err_i[p]),
      .core_trace_o    (core_trace_o[p]),
      .resource_trace_o(resource_trace_o[p]),
      .chanend_trace_o (chanend_trace_o[p]),
      .server_trace_o  (server_trace_o[p])
    );
  end
endmodule
