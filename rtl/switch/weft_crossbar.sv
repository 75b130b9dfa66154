// Brings each output the tokens of the input whose route it carries.
//
// An output that runs at full rate has a multiplexer of its own. Wires, cores and the control port
// take several cycles over a token, so four such outputs share one, which is called a lane.
module weft_crossbar
  import weft_token_pkg::*;
#(
  parameter  int unsigned      Ports        = 2,
  parameter  logic [Ports-1:0] FullRate     = '0,  // for each output. At least one is slow.
  localparam type              port_index_t = logic [$clog2(Ports)-1:0]
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  output logic                    idle_o,

  input  logic [Ports-1:0]        valid_i,
  input  token_t [Ports-1:0]      token_i,
  output logic [Ports-1:0]        taken_o,

  input  logic [Ports-1:0]        has_room_i,
  input  port_index_t [Ports-1:0] source_i,
  output logic [Ports-1:0]        arrives_o,
  output token_t                  token_o[Ports]
);
  function automatic int unsigned slow_outputs_below(int unsigned port);
    slow_outputs_below = 0;
    for (int unsigned n = 0; n < port; n++) if (!FullRate[n]) slow_outputs_below++;
  endfunction

  localparam int unsigned LaneOutputs = 4;
  localparam int unsigned SlowOutputs = slow_outputs_below(Ports);
  localparam int unsigned Lanes       = (SlowOutputs + LaneOutputs - 1) / LaneOutputs;

  // The slow outputs, numbered without gaps.
  logic [SlowOutputs-1:0]        slow_has_room, slow_arrives;
  port_index_t [SlowOutputs-1:0] slow_source;

  logic [Ports-1:0] lane_takes[Lanes];
  token_t           lane_token[Lanes];
  logic [Lanes-1:0] lane_idle;

  assign idle_o = lane_idle == '1;

  for (genvar n = 0; n < Ports; n++) begin : g_output
    localparam int unsigned Slow = slow_outputs_below(n);

    if (FullRate[n]) begin : g_full_rate
      assign arrives_o[n] = has_room_i[n] && valid_i[source_i[n]];
      assign token_o[n]   = token_i[source_i[n]];
    end else begin : g_slow
      assign slow_has_room[Slow] = has_room_i[n];
      assign slow_source[Slow]   = source_i[n];
      assign arrives_o[n]        = slow_arrives[Slow];
      assign token_o[n]          = lane_token[Slow/LaneOutputs];
    end
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    localparam int unsigned First   = lane * LaneOutputs;
    localparam int unsigned Outputs = lane < Lanes - 1 ? LaneOutputs : SlowOutputs - First;

    weft_switch_lane #(.Inputs(Ports), .Outputs(Outputs)) u_lane (
      .clk_i,
      .rst_ni,
      .idle_o    (lane_idle[lane]),
      .valid_i,
      .token_i,
      .takes_o   (lane_takes[lane]),
      .has_room_i(slow_has_room[First+:Outputs]),
      .source_i  (slow_source[First+:Outputs]),
      .arrives_o (slow_arrives[First+:Outputs]),
      .token_o   (lane_token[lane])
    );
  end

  always_comb begin
    taken_o = '0;
    for (int unsigned lane = 0; lane < Lanes; lane++) taken_o |= lane_takes[lane];
    for (int unsigned n = 0; n < Ports; n++) begin
      if (FullRate[n] && has_room_i[n]) taken_o |= Ports'(1) << source_i[n];
    end
  end
endmodule
