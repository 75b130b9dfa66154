// Records what the switch did in each cycle, for the checker and waveforms. Nothing in the design
// reads it, so synthesis removes it. weft_fabric_trace_pkg describes the records.
module weft_switch_tracer
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
  import weft_fabric_trace_pkg::*;
#(
  parameter int unsigned Ports = 2
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,

  input  logic [Ports-1:0]       enters_i,
  input  token_t [Ports-1:0]     in_token_i,
  input  logic [Ports-1:0]       leaves_i,
  input  token_t                 out_token_i[Ports],
  input  logic [Ports-1:0]       withdrawn_i,

  input  logic [Ports-1:0]       routed_i,
  input  header_in_t [Ports-1:0] header_i,
  input  logic [Ports-1:0]       claimed_i,
  input  logic                   acts_i,
  input  logic [31:0]            value_i,
  input  port_name_t             source_i,

  output switch_trace_t          trace_o,
  output port_trace_t            port_trace_o[Ports]
);
  switch_trace_t trace_q;

  assign trace_o = trace_q;

  always_ff @(posedge clk_i) begin
    trace_q <= '0;
    if (acts_i) begin
      trace_q.acts          <= 1'b1;
      trace_q.value         <= value_i;
      trace_q.source_kind   <= source_i.kind;
      trace_q.source_number <= source_i.number;
    end
    for (int unsigned n = 0; n < Ports; n++) begin
      if (routed_i[n]) begin
        trace_q.route       <= 1'b1;
        trace_q.route_input <= 8'(n);
        trace_q.junk        <= claimed_i == '0;
        trace_q.short_in    <= header_i[n].form == HeaderShort;
        trace_q.static_in   <= header_i[n].form == HeaderAbsent;
      end
      if (claimed_i[n]) trace_q.route_output <= 8'(n);
    end
    if (!rst_ni) trace_q <= '0;
  end

  for (genvar n = 0; n < Ports; n++) begin : g_port
    port_trace_t port_trace_q;

    assign port_trace_o[n] = port_trace_q;

    always_ff @(posedge clk_i) begin
      port_trace_q <= !rst_ni ? '0 : '{
        withdrawn:     withdrawn_i[n],
        left:          leaves_i[n],
        left_token:    leaves_i[n] ? out_token_i[n] : '0,
        entered:       enters_i[n],
        entered_token: enters_i[n] ? in_token_i[n] : '0
      };
    end
  end
endmodule
