// Finds the register that a control request names. It has no state.
module weft_register_decoder
  import weft_arch_pkg::*;
  import weft_switch_pkg::*;
#(
  parameter  int unsigned SystemLinks  = 1,
  parameter  int unsigned Processors   = 1,
  parameter  int unsigned LinksPerCore = 1,
  localparam int unsigned OuterPorts   = SystemLinks + Processors * LinksPerCore,
  localparam type         port_index_t = logic [$clog2(OuterPorts+1)-1:0]
) (
  input  control_command_e command_i,
  input  logic [15:0]      address_i,
  input  logic             to_processor_i,  // the request is for a processor switch,
  input  logic [3:0]       processor_i,     // this one
  output register_choice_t choice_o,
  output port_index_t      port_o           // whose SLINK, PLINK, XLINK or XSTATIC it is
);
  logic is_slink, is_plink, is_xlink, is_xstatic, is_own_plink;
  logic by_number, by_system_number;

  always_comb begin
    {is_slink, is_plink, is_xlink, is_xstatic} = '0;
    port_o = port_index_t'(address_i[3:0]);
    for (int unsigned n = 0; n < SystemLinks; n++) begin
      is_slink   |= address_i == SwitchSlink + 16'(n);
      is_xlink   |= address_i == SwitchXlink + 16'(n);
      is_xstatic |= address_i == SwitchXstatic + 16'(n);
    end
    for (int unsigned n = 0; n < Processors * LinksPerCore; n++) begin
      if (address_i[7:0] == SwitchPlink[7:0] + 8'(plink_number(n, LinksPerCore))) begin
        is_plink = address_i[15:8] == SwitchPlink[15:8];
        port_o   = port_index_t'(SystemLinks + n);
      end
    end
  end

  assign is_own_plink     = is_plink && address_i[5:2] == processor_i;
  assign by_number        = command_i inside {CommandWritec, CommandReadc};
  assign by_system_number = by_number && !to_processor_i;

  assign choice_o = '{
    device_id0:   by_system_number && address_i == SwitchDeviceId0,
    device_id1:   by_system_number && address_i == SwitchDeviceId1,
    switch_type:  command_i inside {CommandReadty, CommandStart, CommandStop},
    core_id:      command_i == CommandReadid && to_processor_i,
    core_id_high: by_number && to_processor_i && address_i == SwitchDeviceId0,
    node_config:  by_system_number && address_i == SwitchNodeConfig,
    node_id:      by_system_number && address_i == SwitchNodeId || command_i == CommandWriteid ||
                  command_i == CommandReadid && !to_processor_i,
    scratch:      by_system_number && address_i == SwitchScratch,
    pll:          by_system_number && address_i == SwitchPll,
    divider:      by_system_number && address_i == SwitchDivider,
    ref_divider:  by_system_number && address_i == SwitchRefDivider,
    dir0:         by_system_number && address_i == SwitchDir0,
    dir1:         by_system_number && address_i == SwitchDir1,
    link:         by_system_number && (is_slink || is_plink) || command_i == CommandQstatus &&
                  (to_processor_i ? is_own_plink : is_slink || is_plink),
    xlink:        by_system_number && is_xlink,
    xstatic:      by_system_number && is_xstatic
  };
endmodule
