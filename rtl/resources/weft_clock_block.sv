// One clock block: a divided or external clock, as pulses for its ports.
//
// Contract: edges of one kind are at least 2 cycles apart. Commands are legal.
// Latency:  1 cycle from a source port's level to the pulse, plus the edge's delay.
module weft_clock_block
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_command_pkg::*;
  import weft_io_pkg::*;
(
  input logic clk_i,
  input logic rst_ni,

  input logic         select_i,
  input resource_op_e op_i,
  input setting_e     setting_i,
  input logic [11:0]  data_i,
  input logic         names_port_i,
  input logic [3:0]   port_i,

  input logic        awaited_i,  // a thread is paused in STOPR
  input logic [15:0] port_levels_i,

  output logic   in_use_o,
  output logic   running_o,
  output logic   external_o,
  output logic   core_source_o,
  output logic   divided_o,
  output logic   delayed_o,
  output logic   high_o,
  output clock_t clock_o
);
  typedef logic [8:0] cycles_t;

  logic [7:0] divide_q;
  logic [3:0] source_port_q, ready_port_q;
  logic has_ready_port_q;
  cycles_t rise_delay_q, fall_delay_q;

  cycles_t elapsed_q, until_rise_q, until_fall_q;
  logic turns_q;  // half a period ends with this cycle
  logic source_q, rose_q, fell_q, ready_in_q;
  logic [OutputLatency-2:0] history_q;

  logic resets, starts, stops;

  assign resets = !rst_ni || (select_i && setting_i == SetInuse);
  assign delayed_o = rise_delay_q != '0 || fall_delay_q != '0;
  assign starts = select_i && setting_i == SetStart;
  // A paused STOPR holds the clock low, or it might find it high each time it asks.
  assign stops = !high_o && (awaited_i || (select_i && setting_i == SetStop));
  assign clock_o = '{
    rose: rose_q,
    fell: fell_q,
    ready_in: ready_in_q,
    shown: history_q[OutputLatency-2],
    starts: starts
  };

  always_ff @(posedge clk_i) begin
    if (resets) begin
      in_use_o <= rst_ni && data_i[3];
      {running_o, external_o, core_source_o, divided_o, divide_q} <= '0;
      {has_ready_port_q, rise_delay_q, fall_delay_q} <= '0;
    end else if (select_i) begin
      if (op_i == OpSetd) {divided_o, divide_q} <= {data_i[7:0] != '0, data_i[7:0]};
      if (op_i == OpSetrdy) {has_ready_port_q, ready_port_q} <= {1'b1, port_i};
      if (op_i == OpSetclk) begin
        external_o    <= names_port_i;
        core_source_o <= !names_port_i && data_i == ClockSourceCore[11:0];
        source_port_q <= port_i;
      end
      if (setting_i == SetRiseDelay) rise_delay_q <= data_i[11:3];
      if (setting_i == SetFallDelay) fall_delay_q <= data_i[11:3];
      if (setting_i == SetStart) running_o <= 1'b1;
      if (setting_i == SetStop && !high_o) running_o <= 1'b0;
    end
  end

  always_ff @(posedge clk_i) begin
    ready_in_q <= !has_ready_port_q || port_levels_i[ready_port_q];
    history_q  <= {history_q[OutputLatency-3:0], high_o};

    if (!running_o || starts || turns_q) begin
      elapsed_q <= cycles_t'(2);
      turns_q   <= !divided_o || (core_source_o && divide_q == 8'd1);
    end else begin
      elapsed_q <= elapsed_q + cycles_t'(1);
      turns_q   <= elapsed_q == (core_source_o ? {1'b0, divide_q} : {divide_q, 1'b0});
    end

    if (!running_o || resets || starts) begin
      {rose_q, fell_q, high_o, until_rise_q, until_fall_q} <= '0;
      source_q <= external_o && port_levels_i[source_port_q];
    end else begin : run
      automatic logic source = external_o ? port_levels_i[source_port_q] : source_q ^ turns_q;
      automatic logic source_rises = source && !source_q;
      automatic logic source_falls = !source && source_q;
      automatic logic rises = rise_delay_q == '0 ? source_rises : until_rise_q == cycles_t'(1);
      automatic logic falls = fall_delay_q == '0 ? source_falls : until_fall_q == cycles_t'(1);

      source_q <= source;
      if (source_rises || until_rise_q != '0)
        until_rise_q <= source_rises ? rise_delay_q : until_rise_q - cycles_t'(1);
      if (source_falls || until_fall_q != '0)
        until_fall_q <= source_falls ? fall_delay_q : until_fall_q - cycles_t'(1);
      rose_q <= !stops && rises;
      fell_q <= !stops && falls;
      high_o <= !stops && !falls && (high_o || rises);
    end
  end
endmodule
