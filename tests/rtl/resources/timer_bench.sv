// One timer with the condition AFTER, on a counter that is about to wrap.
module timer_bench
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_command_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        allocate_i,  // Each of these three acts on the second edge.
  input  logic        set_after_i,
  input  logic        set_data_i,
  input  logic [31:0] data_i,
  output logic [31:0] now_o,
  output logic        ready_o
);
  command_t m, a_q;
  logic rises_q;

  always_ff @(posedge clk_i) rises_q <= rst_ni && !rises_q;

  always_comb begin
    m                   = '0;
    m.valid             = allocate_i || set_after_i || set_data_i;
    m.unit.timer        = m.valid;
    m.op                = allocate_i ? OpGetr : set_after_i ? OpSetc : OpSetd;
    m.setting.condition = set_after_i;
    m.data              = set_after_i ? 32'(SetcCondAfter) : data_i;
  end

  always_ff @(posedge clk_i) a_q <= m;

  weft_timers #(
    .Timers   (1),
    .ResetTime(-32'd40)
  ) timers (
    .clk_i,
    .rst_ni,
    .reference_rises_i(rises_q),
    .m_i              (m),
    .m_goes_on_i      (1'b1),
    .a_i              (a_q),
    .a_reply_o        (),
    .a_pauses_o       (),
    .a_allocates_o    (),
    .a_allocated_o    (),
    .now_o,
    .in_use_o         (),
    .ready_o
  );
endmodule
