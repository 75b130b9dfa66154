// A Wishbone slave that makes a CPU the host: it resets the nodes, and exchanges tokens with them
// through a parallel link.
//
// Contract: classic cycles of whole words. No access waits for the nodes, so they cannot hang the
//           CPU's bus. After a reset by the CPU, the nodes wait to be booted.
// Latency:  every access is acknowledged in its second cycle.
// Paths:    every output to the CPU is a register.
module weft_host_wishbone
  import weft_token_pkg::*;
  import weft_host_pkg::*;
#(
  parameter int unsigned Depth      = 16,   // of each queue: a power of two up to 128
  parameter bit          HasProgram = 1'b0  // in the nodes' RAM, to run until the CPU resets them
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        cyc_i,
  input  logic        stb_i,
  input  logic        we_i,
  input  logic [1:0]  adr_i,  // counts words
  input  logic [31:0] dat_i,
  output logic [31:0] dat_o,
  output logic        ack_o,
  output logic        irq_o,  // a level

  output logic        node_rst_no,
  output logic        boot_o,

  output logic        out_valid_o,
  input  logic        out_ready_i,
  output token_t      out_token_o,
  input  logic        in_valid_i,
  output logic        in_ready_o,
  input  token_t      in_token_i
);
  localparam logic [7:0] HostSignature = 8'h57;  // "W"

  localparam int unsigned CountBits = $clog2(Depth) + 1;

  host_control_t        control_q;
  host_status_t         status;
  logic [3:0]           reset_cycles_q;  // so that even the shortest reset is long enough
  logic                 overrun_q, access, sends, receives, has_room, has_token, unused;
  logic [CountBits-1:0] unsent, waiting;
  token_t               token;

  assign access   = cyc_i && stb_i && !ack_o;
  assign sends    = access && we_i && adr_i == HostSend;
  assign receives = access && !we_i && adr_i == HostReceive;
  assign unused   = ^dat_i[31:$bits(token_t)];

  assign status = '{
    signature: HostSignature,
    reserved: '0,
    overrun: overrun_q,
    room: node_rst_no ? 8'(Depth) - 8'(unsent) : '0,
    waiting: 8'(waiting)
  };

  weft_token_queue #(.Depth(Depth)) u_to_nodes (
    .clk_i, .rst_ni(node_rst_no), .count_o(unsent),
    .in_valid_i(sends), .in_ready_o(has_room), .in_token_i(dat_i[$bits(token_t)-1:0]),
    .out_valid_o, .out_ready_i, .out_token_o
  );

  weft_token_queue #(.Depth(Depth)) u_from_nodes (
    .clk_i, .rst_ni(node_rst_no), .count_o(waiting),
    .in_valid_i, .in_ready_o, .in_token_i,
    .out_valid_o(has_token), .out_ready_i(receives), .out_token_o(token)
  );

  always_ff @(posedge clk_i) begin
    ack_o <= rst_ni && access;
    irq_o <= node_rst_no && (control_q.interrupts_on_token && has_token
                             || control_q.interrupts_on_room && 32'(unsent) <= Depth / 2);
    case (adr_i)
      HostStatus:  dat_o <= status;
      HostControl: dat_o <= 32'(control_q);
      HostReceive: dat_o <= has_token ? 32'(token) : '1;
      default:     dat_o <= '0;
    endcase

    if (access && we_i && adr_i == HostControl) control_q <= dat_i[$bits(host_control_t)-1:0];
    if (sends && !(has_room && node_rst_no)) overrun_q <= 1'b1;
    if (reset_cycles_q != '0) reset_cycles_q <= reset_cycles_q - 1'b1;
    node_rst_no <= reset_cycles_q == '0;

    if (control_q.resets) begin
      reset_cycles_q <= '1;
      node_rst_no    <= 1'b0;
      overrun_q      <= 1'b0;
      boot_o         <= 1'b1;
    end
    if (!rst_ni) begin
      control_q      <= '0;
      reset_cycles_q <= '1;
      node_rst_no    <= 1'b0;
      overrun_q      <= 1'b0;
      boot_o         <= !HasProgram;
    end
  end
endmodule
