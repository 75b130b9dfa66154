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
  threads_t                   engaged_q, grant, issued;
  logic [$clog2(Timeout)-1:0] waited_q;
  logic [31:0]                address_q, data_q;  // The answer replaces the data that was written.
  logic [3:0]                 lanes_q;
  logic                       writes_q, fault_q, is_owner, starts, is_done;

  weft_arbiter #(
    .Count(MaxThreads)
  ) u_arbiter (
    .clk_i,
    .rst_ni,
    .request_i(engaged_q),
    .grant_o  (grant),
    .index_o  (granted),
    .take_i   (state_q == Free)
  );

  assign issued   = thread_bit(access_i.valid, access_i.thread);
  assign is_owner = access_i.thread == owner_q;
  assign is_done  = state_q == Answered && is_owner;
  assign starts    = access_i.valid
                     && (state_q == Free ? grant == '0 : state_q == Reserved && is_owner);
  assign engaged_o = engaged_q;
  assign wake_o    = thread_bit(state_q inside {Reserved, Answered}, owner_q);
  assign answer_o  = '{done: is_done, fault: fault_q, data: data_q};

  assign wb_cyc_o = state_q == Busy;
  assign wb_we_o  = writes_q;
  assign wb_adr_o = address_q;
  assign wb_sel_o = lanes_q;
  assign wb_dat_o = data_q;

  always_ff @(posedge clk_i) begin
    engaged_q <= is_done ? engaged_q & ~issued : engaged_q | issued;
    waited_q  <= state_q == Busy ? waited_q + 1'b1 : '0;

    if (starts) begin
      state_q   <= Busy;
      owner_q   <= access_i.thread;
      writes_q  <= access_i.write;
      address_q <= access_i.address & ~32'd3;
      lanes_q   <= access_i.lanes;
      data_q    <= access_i.data;
    end else if (state_q == Free && grant != '0) begin
      state_q <= Reserved;
      owner_q <= granted;
    end else if (state_q == Busy && (wb_ack_i || wb_err_i || 32'(waited_q) == Timeout - 1)) begin
      state_q <= Answered;
      fault_q <= !wb_ack_i;
      data_q  <= wb_dat_i;
    end else if (access_i.valid && is_done) begin
      state_q <= Free;
    end

    if (!rst_ni) begin
      state_q   <= Free;
      engaged_q <= '0;
    end
  end

  OwnerIsEngaged: assert property (@(posedge clk_i) disable iff (!rst_ni)
      state_q != Free -> engaged_q[owner_q]);
endmodule
