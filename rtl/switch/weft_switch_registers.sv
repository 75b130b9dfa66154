// The registers of the system switch and the processor switches, and what each control request
// does to them. XLINK of an NRZ link lives in that link.
//
// Latency: a request is decoded, its port's state is fetched, its answer is formed, and it acts,
//          a cycle each.
module weft_switch_registers
  import weft_arch_pkg::*;
  import weft_switch_pkg::*;
#(
  parameter  int unsigned SystemLinks   = 1,
  parameter  int unsigned NrzLinks      = 0,
  parameter  int unsigned Processors    = 1,
  parameter  int unsigned LinksPerCore  = 1,
  parameter  int unsigned ProcessorBits = 0,
  localparam int unsigned Ports         = SystemLinks + Processors * LinksPerCore + 1,
  localparam int unsigned PortWidth     = $clog2(Ports)
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,
  input  logic [15:0]            strap_node_id_i,
  input  logic [63:0]            strap_dir_i,
  input  logic [15:0]            strap_slink_i[SystemLinks],
  input  logic [SystemLinks-1:0] strap_enable_i,

  input  logic                   ask_i,
  input  control_request_t       request_i,
  input  logic                   to_processor_i,  // the request is for a processor switch
  input  logic [3:0]             processor_i,
  output logic                   acts_o,  // the answer is ready, and a write happens on this edge
  output control_answer_t        answer_o,

  input  logic [Ports-1:0]       input_open_i,
  input  logic [Ports-1:0]       input_junk_i,
  input  logic [PortWidth-1:0]   input_target_i[Ports],
  input  logic [Ports-1:0]       output_owned_i,
  input  logic [PortWidth-1:0]   output_source_i[Ports],

  output logic [15:0]            node_id_o,
  output logic [15:0]            reference_divider_o,
  output logic [63:0]            directions_o,
  output logic                   short_headers_o,
  output logic                   stopped_o,
  output logic [Processors-1:0]  processor_stopped_o,
  output network_t               network_o[Ports-1],
  output link_routing_t          link_o[SystemLinks],
  output logic [SystemLinks-1:0] compat_o,
  output logic [SystemLinks-1:0] parallel_enabled_o,
  output logic [SystemLinks-1:0] xlink_write_o,
  input  logic [31:0]            xlink_i[SystemLinks]
);
  localparam int unsigned LinkWidth = SystemLinks > 1 ? $clog2(SystemLinks) : 1;
  localparam logic [15:0] NodeMask  = ~16'((1 << ProcessorBits) - 1);

  localparam logic [SystemLinks-1:0] ParallelLinks = SystemLinks'(32'hFFFF << NrzLinks);

  typedef logic [PortWidth-1:0] port_t;

  // What a request names. From RegisterNodeConfig on, they can be written.
  typedef enum logic [4:0] {
    RegisterMissing,
    RegisterDeviceId0,
    RegisterDeviceId1,
    RegisterType,
    RegisterCoreId,
    RegisterCoreIdHigh,
    RegisterNodeConfig,
    RegisterNodeId,
    RegisterScratch,
    RegisterPll,
    RegisterDivider,
    RegisterRefDivider,
    RegisterDir0,
    RegisterDir1,
    RegisterLink,  // SLINK or PLINK
    RegisterXlink,
    RegisterXstatic
  } register_e;

  typedef struct packed {
    register_e kind;
    port_t     port;
  } place_t;

  typedef struct packed {
    logic       open;
    logic       junk;
    port_t      target;
    logic       owned;
    port_t      source;
    network_t   network;
    direction_t direction;
    logic       compat;
  } port_state_t;

  logic [31:0] scratch_q, pll_q, divider_q;  // kept for software alone
  logic        fetch_q, form_q, write_q;
  place_t      place_q;
  port_state_t port_q;

  function automatic port_name_t name_of(port_t port);
    name_of = '{KindControlPort, '0};
    for (int unsigned n = 0; n < SystemLinks; n++) begin
      if (port == port_t'(n)) name_of = '{KindSystemLink, 6'(n)};
    end
    for (int unsigned n = 0; n < Processors * LinksPerCore; n++) begin
      if (port == port_t'(SystemLinks + n)) name_of = '{KindProcessorLink, plink_number(n)};
    end
  endfunction

  // Processors' PLINK numbers are ProcessorLinks apart, however many links they have.
  function automatic logic [5:0] plink_number(int unsigned n);
    return 6'(n / LinksPerCore * ProcessorLinks + n % LinksPerCore);
  endfunction

  function automatic place_t place_at(logic [15:0] address);
    place_t place = '{RegisterMissing, port_t'(address[3:0])};
    case (address)
      SwitchDeviceId0:  place.kind = RegisterDeviceId0;
      SwitchDeviceId1:  place.kind = RegisterDeviceId1;
      SwitchScratch:    place.kind = RegisterScratch;
      SwitchNodeConfig: place.kind = RegisterNodeConfig;
      SwitchNodeId:     place.kind = RegisterNodeId;
      SwitchPll:        place.kind = RegisterPll;
      SwitchDivider:    place.kind = RegisterDivider;
      SwitchRefDivider: place.kind = RegisterRefDivider;
      SwitchDir0:       place.kind = RegisterDir0;
      SwitchDir1:       place.kind = RegisterDir1;
      default:          ;
    endcase
    for (int unsigned n = 0; n < SystemLinks; n++) begin
      if (address == SwitchSlink + 16'(n)) place.kind = RegisterLink;
      if (address == SwitchXlink + 16'(n)) place.kind = RegisterXlink;
      if (address == SwitchXstatic + 16'(n)) place.kind = RegisterXstatic;
    end
    for (int unsigned n = 0; n < Processors * LinksPerCore; n++) begin
      if (address == SwitchPlink + 16'(plink_number(n))) begin
        place = '{RegisterLink, port_t'(SystemLinks + n)};
      end
    end
    return place;
  endfunction

  function automatic place_t place_of(command_e command, logic [15:0] address);
    place_t place        = place_at(address);
    logic   is_own_plink = address[7:2] == {SwitchPlink[7:6], processor_i};
    unique case (command)
      CommandWritec, CommandReadc: begin
        if (to_processor_i) begin
          place.kind = address == SwitchDeviceId0 ? RegisterCoreIdHigh : RegisterMissing;
        end
      end
      CommandQstatus: begin
        if (place.kind != RegisterLink || to_processor_i && !is_own_plink) begin
          place.kind = RegisterMissing;
        end
      end
      CommandWriteid: place.kind = RegisterNodeId;
      CommandReadid:  place.kind = to_processor_i ? RegisterCoreId : RegisterNodeId;
      default:        place.kind = RegisterType;
    endcase
    return place;
  endfunction

  function automatic port_state_t state_of(port_t port);
    state_of = '{open: input_open_i[port], junk: input_junk_i[port], target: input_target_i[port],
                 owned: output_owned_i[port], source: output_source_i[port], default: '0};
    for (int unsigned n = 0; n < Ports - 1; n++) begin
      if (port == port_t'(n)) state_of.network = network_o[n];
    end
    for (int unsigned n = 0; n < SystemLinks; n++) begin
      if (port == port_t'(n)) begin
        state_of.direction = link_o[n].direction;
        state_of.compat    = compat_o[n];
      end
    end
  endfunction

  function automatic logic [31:0] value_of(register_e kind, logic [LinkWidth-1:0] link);
    logic [15:0] core_id   = node_id_o | 16'(processor_i);
    port_name_t  target = port_q.open ? name_of(port_q.target) : '0;
    logic [31:0] value  = '0;
    case (kind)
      RegisterDeviceId1:  value = {8'b0, 8'(SystemLinks), 8'(Processors), 8'(LinksPerCore)};
      RegisterType:       value[0] = to_processor_i;
      RegisterCoreId:       value[15:0] = core_id;
      RegisterCoreIdHigh:   value[31:16] = core_id;
      RegisterNodeConfig: value[0] = short_headers_o;
      RegisterNodeId:     value[15:0] = node_id_o;
      RegisterScratch:    value = scratch_q;
      RegisterPll:        value = pll_q;
      RegisterDivider:    value = divider_q;
      RegisterRefDivider: value[15:0] = reference_divider_o;
      RegisterDir0:       value = directions_o[31:0];
      RegisterDir1:       value = directions_o[63:32];
      RegisterLink: begin
        value[SlinkRouteIn]         = port_q.open;
        value[SlinkRouteOut]        = port_q.owned;
        value[SlinkJunk]            = port_q.junk;
        value[SlinkNetwork+:2]      = port_q.network;
        value[SlinkDirection+:4]    = port_q.direction;
        value[SlinkCompat]          = port_q.compat;
        value[SlinkTargetNumber+:6] = target.number;
        value[SlinkTargetKind+:2]   = target.kind;
      end
      RegisterXlink: begin
        value = xlink_i[link];
        // A parallel link has no credit to run out of.
        if (parallel_enabled_o[link]) begin
          value[XlinkEnable]    = 1'b1;
          value[XlinkIssued]    = 1'b1;
          value[XlinkHasCredit] = 1'b1;
        end
      end
      RegisterXstatic: begin
        value[XstaticEnable]       = link_o[link].is_static;
        value[XstaticProcessor+:8] = link_o[link].static_processor;
        value[XstaticChannel+:8]   = link_o[link].static_channel;
      end
      default: ;
    endcase
    return value;
  endfunction

  always_ff @(posedge clk_i) begin
    fetch_q       <= rst_ni && ask_i;
    form_q        <= rst_ni && fetch_q;
    acts_o        <= rst_ni && form_q;
    write_q       <= 1'b0;
    xlink_write_o <= '0;
    if (ask_i) place_q <= place_of(request_i.command, request_i.address);
    if (fetch_q) port_q <= state_of(place_q.port);
    if (form_q) begin
      automatic logic writes = request_i.command inside {CommandWritec, CommandWriteid};

      write_q          <= writes;
      answer_o.granted <= place_q.kind >= (writes ? RegisterNodeConfig : RegisterDeviceId0);
      answer_o.value   <= value_of(place_q.kind, LinkWidth'(place_q.port));
      answer_o.source  <= port_q.owned ? name_of(port_q.source) : '0;
      if (writes && place_q.kind == RegisterXlink) begin
        xlink_write_o <= SystemLinks'(1) << place_q.port;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      node_id_o           <= strap_node_id_i & NodeMask;
      directions_o        <= strap_dir_i;
      short_headers_o     <= 1'b0;
      stopped_o           <= 1'b0;
      processor_stopped_o <= '0;
      scratch_q           <= '0;
      pll_q               <= '0;
      divider_q           <= '0;
      reference_divider_o <= '0;
      parallel_enabled_o  <= strap_enable_i & ParallelLinks;
      for (int unsigned n = 0; n < SystemLinks; n++) begin
        compat_o[n] <= strap_slink_i[n][SlinkCompat];
      end
    end else if (acts_o) begin
      if (request_i.command inside {CommandStart, CommandStop}) begin
        if (!to_processor_i) stopped_o <= request_i.command == CommandStop;
        for (int unsigned p = 0; p < Processors; p++) begin
          if (to_processor_i && processor_i == 4'(p)) begin
            processor_stopped_o[p] <= request_i.command == CommandStop;
          end
        end
      end
      if (write_q) begin
        case (place_q.kind)
          RegisterNodeConfig: short_headers_o <= request_i.value[0];
          RegisterNodeId:     node_id_o <= request_i.value[15:0] & NodeMask;
          RegisterScratch:    scratch_q <= request_i.value;
          RegisterPll:        pll_q <= request_i.value;
          RegisterDivider:    divider_q <= request_i.value;
          RegisterRefDivider: reference_divider_o <= request_i.value[15:0];
          RegisterDir0:       directions_o[31:0] <= request_i.value;
          RegisterDir1:       directions_o[63:32] <= request_i.value;
          default:            ;
        endcase
        for (int unsigned n = 0; n < SystemLinks; n++) begin
          if (place_q == {RegisterLink, port_t'(n)}) compat_o[n] <= request_i.value[SlinkCompat];
          if (ParallelLinks[n] && xlink_write_o[n]) begin
            parallel_enabled_o[n] <= request_i.value[XlinkEnable];
          end
        end
      end
    end
  end

  for (genvar n = 0; n < Ports - 1; n++) begin : g_network
    network_t network_q;

    assign network_o[n] = network_q;

    always_ff @(posedge clk_i) begin
      if (!rst_ni) begin
        network_q <= n < SystemLinks ? strap_slink_i[n%SystemLinks][SlinkNetwork+:2] : '0;
      end else if (write_q && place_q == {RegisterLink, port_t'(n)}) begin
        network_q <= request_i.value[SlinkNetwork+:2];
      end
    end
  end

  for (genvar n = 0; n < SystemLinks; n++) begin : g_system_link
    link_routing_t link_q;

    assign link_o[n] = link_q;

    always_ff @(posedge clk_i) begin
      if (!rst_ni) begin
        link_q <= '{direction: strap_slink_i[n][SlinkDirection+:4], default: '0};
      end else if (write_q && place_q == {RegisterLink, port_t'(n)}) begin
        link_q.direction <= request_i.value[SlinkDirection+:4];
      end else if (write_q && place_q == {RegisterXstatic, port_t'(n)}) begin
        link_q.is_static        <= request_i.value[XstaticEnable];
        link_q.static_processor <= request_i.value[XstaticProcessor+:8];
        link_q.static_channel   <= request_i.value[XstaticChannel+:8];
      end
    end
  end
endmodule
