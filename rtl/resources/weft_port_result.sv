// Makes the result of a port instruction. The shifters of INSHR and OUTSHR are here, once for all
// ports. A port's wide registers are read only in W, which gives them a cycle longer to be written.
module weft_port_result
  import weft_request_pkg::*;
(
  input logic clk_i,

  input logic         a_valid_i,
  input resource_op_e a_op_i,
  input logic [31:0]  a_data_i,
  input logic [5:0]   a_transfer_width_i,
  input logic         a_is_data_i,  // not a clock or ready port
  input logic [31:0]  a_group_i,
  input logic [6:0]   a_bits_left_i,

  input  logic [31:0] w_word_i,
  output logic [31:0] w_result_o
);
  logic [31:0] group_q;
  logic [31:0] rest_q;     // what INSHR and OUTSHR keep of their register, or ENDIN's count
  logic [5:0]  kept_q;     // the value is kept below each of these powers of two
  logic [4:0]  on_top_q;   // the transfer width, if INSHR moves the value up

  function automatic logic [31:0] shifted_down();
    logic [31:0] rest = '0;
    for (int unsigned b = 0; b < 5; b++)
      if (b != 1 && a_transfer_width_i[b]) rest |= a_data_i >> (1 << b);
    return rest;
  endfunction

  always_ff @(posedge clk_i) begin
    {group_q, rest_q, kept_q, on_top_q} <= '0;
    if (a_valid_i) begin
      group_q <= a_group_i;
      if (a_op_i == OpOutshr || (a_op_i == OpInshr && a_is_data_i)) rest_q <= shifted_down();
      if (a_op_i == OpEndin && a_is_data_i) rest_q <= 32'(a_bits_left_i);
      if (a_op_i == OpInshr && !a_transfer_width_i[5]) begin
        on_top_q <= a_transfer_width_i[4:0];
      end else begin
        kept_q[0] <= 1'b1;
        for (int unsigned b = 1; b < 6; b++)
          kept_q[b] <= !(a_op_i inside {OpIn, OpInpw}) || a_transfer_width_i >> b != '0;
      end
    end
  end

  always_comb begin
    logic [31:0] value;
    value = w_word_i | group_q;
    w_result_o = rest_q | value &
        {{16{kept_q[5]}}, {8{kept_q[4]}}, {4{kept_q[3]}}, {2{kept_q[2]}}, kept_q[1:0]};
    for (int unsigned b = 0; b < 5; b++)
      if (b != 1 && on_top_q[b]) w_result_o |= value << (32 - (1 << b));
  end
endmodule
