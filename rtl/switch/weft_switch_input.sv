// One input of the switch: collects a header, waits for the router, and follows the route to its
// closer. The tokens behind the header go straight to the output.
//
// Paths: output_ready_i -> ready_o is combinational.
module weft_switch_input
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
#(
  parameter  int unsigned Ports      = 2,
  // A packet is not routed until the one before has left its output. Otherwise it could take the
  // next processor link, and reach a channel end first.
  parameter  bit          KeepsOrder = 1'b1,
  localparam int unsigned PortWidth  = $clog2(Ports)
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 short_headers_i,
  input  logic                 is_static_i,

  input  logic                 valid_i,
  output logic                 ready_o,
  input  token_t               token_i,

  output logic                 waiting_o,
  output header_in_t           header_o,
  input  logic                 routed_i,     // pulse, with the next two
  input  logic                 unroutable_i,
  input  logic [PortWidth-1:0] target_i,

  input  logic [Ports-1:0]     output_ready_i,
  input  logic [Ports-1:0]     output_owned_i,

  output logic                 open_o,
  output logic                 junk_o,
  output logic [PortWidth-1:0] target_o
);
  // One state bit is set at a time, or none between packets.
  typedef struct packed {
    logic wants_tile;     // the second token of a header
    logic wants_channel;  // the third
    logic waiting;
    logic open;
    logic junk;
  } state_t;

  localparam state_t Between      = '0;
  localparam state_t WantsTile    = '{wants_tile: 1'b1, default: 1'b0};
  localparam state_t WantsChannel = '{wants_channel: 1'b1, default: 1'b0};
  localparam state_t Waiting      = '{waiting: 1'b1, default: 1'b0};
  localparam state_t Open         = '{open: 1'b1, default: 1'b0};
  localparam state_t Junk         = '{junk: 1'b1, default: 1'b0};

  state_t state_q;
  logic   holds_output_q;

  assign waiting_o = state_q.waiting && !(KeepsOrder && holds_output_q);
  assign open_o    = state_q.open;
  assign junk_o    = state_q.junk;
  assign ready_o   = state_q == Between ? !is_static_i
                   : state_q.open       ? output_ready_i[target_o] : !state_q.waiting;

  always_ff @(posedge clk_i) begin
    if (state_q == Between) begin
      if (valid_i) begin
        header_o.tile[15:8] <= token_i.value;
        header_o.channel    <= token_i;
        if (is_static_i) begin
          header_o.form <= HeaderAbsent;
          state_q       <= Waiting;
        end else if (short_headers_i) begin
          header_o.form <= HeaderShort;
          if (!is_closer(token_i)) state_q <= is_control_channel(token_i) ? WantsTile : Waiting;
        end else begin
          header_o.form <= token_i.is_ctrl ? HeaderBad : HeaderLong;
          if (!is_closer(token_i)) state_q <= WantsTile;
        end
      end
    end else if (state_q.waiting) begin
      if (routed_i) begin
        target_o <= target_i;
        state_q  <= unroutable_i ? Junk : Open;
      end
    end else if (state_q.open && !output_owned_i[target_o]) begin
      state_q <= Waiting;  // The output has withdrawn.
    end else if (valid_i) begin
      if (state_q.wants_tile) begin
        header_o.tile[7:0] <= token_i.value;
        if (token_i.is_ctrl) header_o.form <= HeaderBad;
        state_q <= header_o.form == HeaderShort ? Waiting : WantsChannel;
      end
      if (state_q.wants_channel) begin
        header_o.channel <= token_i;
        state_q          <= Waiting;
      end
      if (ready_o && is_closer(token_i)) state_q <= Between;
    end
    if (state_q.open || holds_output_q) holds_output_q <= output_owned_i[target_o];
    if (!rst_ni) begin
      state_q        <= Between;
      holds_output_q <= 1'b0;
    end
  end
endmodule
