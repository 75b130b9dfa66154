// A core with just enough of its resources to start threads and to give thread 1 events, and a way
// to fill its RAM. Every request is served at once, but for SYNCR on the identifiers below.
module core_probe
  import weft_request_pkg::*;
  import weft_core_trace_pkg::*;
#(
  parameter bit HasUnits = 1'b1  // Burst, Divider, Crc and Fpu
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        load_i,
  input  logic [13:0] word_i,
  input  logic [31:0] load_data_i,
  input  logic [1:0]  load_flags_i,
  input  logic        event_i,
  input  logic        wake_i,  // for thread 1
  output logic        idle_o,
  output core_trace_t trace_o
);
  // The first two serve every second time.
  localparam logic [31:0] Pausing = 1, Retrying = 2, Refusing = 3;

  request_t        request, m_q, a_q;
  response_t       response_q;
  thread_signals_t threads_q;
  threads_t        events_on, was_sent_back_q;
  logic [15:0]     handler_q;
  logic            confirm, event_q;

  always_ff @(posedge clk_i) begin
    m_q        <= request;
    a_q        <= m_q;
    a_q.valid  <= rst_ni && confirm;
    response_q <= '{outcome: Done, result: '0, target: a_q.id[10:8]};
    event_q    <= rst_ni && (event_i || event_q) && !(a_q.valid && a_q.op == OpTake);

    threads_q.start            <= '0;
    threads_q.wake[1]          <= wake_i;
    threads_q.event_pending[1] <= (event_i || event_q) && events_on[1];

    if (a_q.valid) begin
      case (a_q.op)
        OpInitPc: threads_q.in_use[a_q.id[10:8]] <= 1'b1;
        OpStart:  threads_q.start[a_q.id[10:8]] <= 1'b1;
        OpSetv:   handler_q <= a_q.data[15:0];
        OpFreet: begin
          response_q.outcome           <= Stop;
          threads_q.in_use[a_q.thread] <= 1'b0;
        end
        OpSyncr:
        if (a_q.id == Refusing) response_q.outcome <= IllegalResource;
        else if (a_q.id inside {Pausing, Retrying}) begin
          if (!was_sent_back_q[a_q.thread]) response_q.outcome <= a_q.id == Pausing ? Pause : Retry;
          was_sent_back_q[a_q.thread] <= !was_sent_back_q[a_q.thread];
        end
        default:  ;
      endcase
    end

    if (!rst_ni) begin
      threads_q       <= '{in_use: threads_t'(1), default: '0};
      was_sent_back_q <= '0;
    end

    if (load_i) begin
      {u_core.u_ram.odd_high[word_i], u_core.u_ram.odd_low[word_i]} <= load_data_i[31:16];
      {u_core.u_ram.even_high[word_i], u_core.u_ram.even_low[word_i]} <= load_data_i[15:0];
      {u_core.u_ram.odd_flag[word_i], u_core.u_ram.even_flag[word_i]} <= load_flags_i;
    end
  end

  // verilator lint_off PINMISSING
  // The ports left out are those of resources that are not here.
  weft_core #(
    .Burst  (HasUnits),
    .Divider(HasUnits),
    .Crc    (HasUnits),
    .Fpu    (HasUnits)
  ) u_core (
    .clk_i,
    .rst_ni,
    .run_i      (1'b1),
    .idle_o,
    .request_o  (request),
    .confirm_o  (confirm),
    .handler_i  ({1'b0, handler_q}),
    .events_on_o(events_on),
    .response_i (response_q),
    .threads_i  (threads_q),
    .server_i   ('0),
    .trace_o
  );
  // verilator lint_on PINMISSING
endmodule
