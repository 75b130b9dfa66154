// The registers behind GETPS and SETPS. X decodes the number, and M reads or writes.
module weft_processor_state
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter bit Burst = 1'b1
) (
  input  logic         clk_i,
  input  logic         rst_ni,
  input  system_e      x_system_i,
  input  logic [31:0]  x_number_i,

  input  in_memory_t   m_i,            // Its address is the value to write.
  output logic [31:0]  value_o,
  output logic         is_read_o,
  output logic         is_illegal_o,
  output logic         names_flag_o,   // It writes PsFlag, which the RAM's data port carries out.

  input  logic [31:0]  boot_config_i,
  input  frame_slots_t claimed_i,
  input  frame_slots_t own_claims_i,
  input  threads_t     plain_threads_i,
  output claim_t       claim_o,
  output logic [15:0]  vector_base_o,  // a cycle late, because events are taken in A
  output logic         vectors_hit_o,  // It is the RAM's.
  output logic         priv_check_o,   // for the instruction in X, so with this write in it
  output logic         remote_o,
  output logic         fixed_slots_o
);
  // One bit at most is set.
  typedef struct packed {
    logic ram_base, vector_base, boot_config, boot_status, control, flag, pace;
  } named_t;

  named_t named_q;
  logic   exists_q, is_read_q, is_write_q;

  always_ff @(posedge clk_i) begin
    logic [15:0] number;
    logic        exists;

    number = x_number_i[15:0];
    exists = x_number_i[31:16] == '0 && number[7:0] == TypePs
             && (number[15:8] <= PsLastOscillator[15:8]
                 || number[15:8] inside {PsCtrl[15:8], PsFlag[15:8], PsPace[15:8]});
    exists_q   <= exists;
    is_read_q  <= exists && x_system_i == SysGetPs;
    is_write_q <= exists && x_system_i == SysSetPs;
    named_q <= '{
      ram_base: number[15:8] == PsRamBase[15:8],
      vector_base: number[15:8] == PsVectorBase[15:8],
      boot_config: number[15:8] == PsBootConfig[15:8],
      boot_status: number[15:8] == PsBootStatus[15:8],
      control: number[15:8] == PsCtrl[15:8],
      flag: number[15:8] == PsFlag[15:8] && Burst,
      pace: number[15:8] == PsPace[15:8] && Burst
    };
  end

  logic [15:0]             vector_base_q, late_vector_base_q;
  logic [31:0]             boot_status_q, pace;
  logic [CtrlFixedSlots:0] control_q;
  logic                    writes, vectors_hit_q;

  assign pace = 32'(claimed_i) << PaceClaimed | 32'(own_claims_i) << PaceOwn
                | 32'(plain_threads_i) << PacePlainThreads | 32'(1) << PaceAvailable;
  assign value_o = only_if(named_q.ram_base, RamBase)
                   | only_if(named_q.vector_base, {vector_base_q, 16'b0})
                   | only_if(named_q.boot_config, boot_config_i)
                   | only_if(named_q.boot_status, boot_status_q)
                   | only_if(named_q.control, 32'(control_q)) | only_if(named_q.pace, pace);

  assign is_read_o    = is_read_q;
  assign is_illegal_o = !exists_q || (is_write_q && named_q.boot_config);
  assign names_flag_o = is_write_q && named_q.flag;
  assign writes       = is_write_q && m_i.acts && !m_i.denied;

  assign claim_o = '{
    valid: writes && named_q.pace && (m_i.ticket.timed || m_i.ticket.paced),
    thread: m_i.ticket.thread,
    expected: m_i.address[PaceExpected+:Frame],
    request: m_i.address[PaceRequest+:$bits(claim_o.request)]
  };

  always_ff @(posedge clk_i) begin
    if (writes && named_q.vector_base) vector_base_q <= m_i.address[31:16];
    if (writes && named_q.boot_status) boot_status_q <= m_i.address;
    if (writes && named_q.control) control_q <= m_i.address[CtrlFixedSlots:0];
    late_vector_base_q <= vector_base_q;
    vectors_hit_q      <= vector_base_q == RamBase[31:16];
    if (!rst_ni) begin
      vector_base_q <= RamBase[31:16];
      boot_status_q <= '0;
      control_q     <= '0;
    end
  end

  assign vector_base_o = late_vector_base_q;
  assign vectors_hit_o = vectors_hit_q;
  assign priv_check_o  = writes && named_q.control ? m_i.address[CtrlPrivCheck]
                                                   : control_q[CtrlPrivCheck];
  assign remote_o      = control_q[CtrlRemote];
  assign fixed_slots_o = control_q[CtrlFixedSlots];
endmodule
