// The Wishbone B4 master, in classic single cycles.
//
// An access issues twice. The first time starts the cycle and sleeps; the second collects the
// answer. A thread that finds the bus taken sleeps until its turn, which is round robin.
module weft_wishbone
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Timeout = 1024
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  bus_access_t access_i,  // M
  output bus_answer_t answer_o,  // for the thread in M
  output threads_t    engaged_o,
  output threads_t    wake_o,

  output logic        wb_cyc_o,
  output logic        wb_we_o,
  output logic [31:0] wb_adr_o,
  output logic [3:0]  wb_sel_o,
  output logic [31:0] wb_dat_o,
  input  logic [31:0] wb_dat_i,
  input  logic        wb_ack_i,
  input  logic        wb_err_i
);
  typedef enum logic [1:0] {
    Free,
    Reserved,
    Busy,
    Answered
  } state_e;

  state_e                     state_q;
  thread_t                    owner_q, granted;
  threads_t                   grant, issued;
  logic [$clog2(Timeout)-1:0] waited_q;
  logic                       mine, starts, done, fault_q;

  weft_arbiter #(
    .Count(MaxThreads)
  ) u_arbiter (
    .clk_i,
    .rst_ni,
    .request_i(engaged_o),
    .grant_o  (grant),
    .index_o  (granted),
    .take_i   (state_q == Free)
  );

  assign issued   = thread_bit(access_i.valid, access_i.thread);
  assign mine     = access_i.thread == owner_q;
  assign starts   = access_i.valid && (state_q == Free ? grant == '0 : state_q == Reserved && mine);
  assign done     = state_q == Answered && mine;
  assign wake_o   = thread_bit(state_q inside {Reserved, Answered}, owner_q);
  assign wb_cyc_o = state_q == Busy;
  assign answer_o = '{done: done, fault: fault_q, data: wb_dat_o};

  always_ff @(posedge clk_i) begin
    engaged_o <= done ? engaged_o & ~issued : engaged_o | issued;
    waited_q  <= state_q == Busy ? waited_q + 1'b1 : '0;

    if (starts) begin
      {wb_we_o, wb_adr_o, wb_sel_o, wb_dat_o} <=
          {access_i.write, access_i.address & ~32'd3, access_i.lanes, access_i.data};
      {state_q, owner_q}                      <= {Busy, access_i.thread};
    end else if (state_q == Free && grant != '0) begin
      {state_q, owner_q} <= {Reserved, granted};
    end else if (state_q == Busy && (wb_ack_i || wb_err_i || 32'(waited_q) == Timeout - 1)) begin
      state_q  <= Answered;
      fault_q  <= !wb_ack_i;
      wb_dat_o <= wb_dat_i;
    end else if (access_i.valid && done) begin
      state_q <= Free;
    end

    if (!rst_ni) {state_q, engaged_o} <= {Free, threads_t'(0)};
  end
endmodule
