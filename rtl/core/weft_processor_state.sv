// The registers behind GETPS and SETPS, read and written in M.
module weft_processor_state
  import weft_arch_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [31:0] boot_config_i,
  input  logic        is_write_i,
  input  logic        commit_i,
  input  logic [31:0] id_i,
  input  logic [31:0] value_i,
  output logic [31:0] value_o,
  output logic        illegal_o,
  output logic [15:0] vector_base_o,  // a cycle late, because events are taken in A
  output logic        priv_check_o,   // for the instruction in X, so with this write in it
  output logic        remote_o,
  output logic        fixed_slots_o
);
  logic [15:0]             vector_base_q;
  logic [31:0]             boot_status_q;
  logic [CtrlFixedSlots:0] control_q;
  logic [15:0]             id;
  logic                    exists, sets_control;

  assign id = id_i[15:0];
  assign exists = id_i[31:16] == '0 && id[7:0] == TypePs
                  && (id[15:8] <= PsLastOscillator[15:8] || id inside {PsCtrl, PsFlag});

  assign illegal_o = !exists || (is_write_i && id[15:8] == PsBootConfig[15:8]);

  always_comb begin
    case (id[15:8])
      PsRamBase[15:8]:    value_o = RamBase;
      PsVectorBase[15:8]: value_o = {vector_base_q, 16'b0};
      PsBootConfig[15:8]: value_o = boot_config_i;
      PsBootStatus[15:8]: value_o = boot_status_q;
      PsCtrl[15:8]:       value_o = 32'(control_q);
      default:            value_o = '0;
    endcase
  end

  assign sets_control = commit_i && is_write_i && id_i == 32'(PsCtrl);

  always_ff @(posedge clk_i) begin
    if (commit_i && is_write_i) begin
      if (id_i == 32'(PsVectorBase)) vector_base_q <= value_i[31:16];
      if (id_i == 32'(PsBootStatus)) boot_status_q <= value_i;
    end
    if (sets_control) control_q <= value_i[CtrlFixedSlots:0];
    vector_base_o <= vector_base_q;
    if (!rst_ni) {vector_base_q, boot_status_q, control_q} <= {RamBase[31:16], 35'b0};
  end

  assign priv_check_o  = sets_control ? value_i[CtrlPrivCheck] : control_q[CtrlPrivCheck];
  assign remote_o      = control_q[CtrlRemote];
  assign fixed_slots_o = control_q[CtrlFixedSlots];
endmodule
