// Looks up what is passing through one port, for SLINK, PLINK and QSTATUS. It has no state.
module weft_route_status
  import weft_switch_pkg::*;
#(
  parameter  int unsigned SystemLinks  = 1,
  parameter  int unsigned Processors   = 1,
  parameter  int unsigned LinksPerCore = 1,
  localparam int unsigned Ports        = SystemLinks + Processors * LinksPerCore + 1,
  localparam type         port_index_t = logic [$clog2(Ports)-1:0]
) (
  input  port_index_t             port_i,
  input  logic [Ports-1:0]        junk_i,    // of each input
  input  logic [Ports-1:0]        owned_i,   // of each output
  input  logic [Ports-1:0]        open_i,
  input  port_index_t [Ports-1:0] source_i,
  output route_status_t           status_o
);
  function automatic port_name_t name_of(int unsigned port);
    if (port < SystemLinks) return '{KindSystemLink, 6'(port)};
    if (port == Ports - 1) return '{KindControlPort, '0};
    return '{KindProcessorLink, plink_number(port - SystemLinks, LinksPerCore)};
  endfunction

  always_comb begin
    status_o           = '0;
    status_o.route_out = owned_i[port_i];
    status_o.junk      = junk_i[port_i];
    for (int unsigned n = 0; n < Ports; n++) begin
      if (open_i[n] && source_i[n] == port_i) begin
        status_o.route_in = 1'b1;
        status_o.target |= name_of(n);
      end
      if (owned_i[port_i] && source_i[port_i] == port_index_t'(n)) status_o.source |= name_of(n);
    end
  end
endmodule
