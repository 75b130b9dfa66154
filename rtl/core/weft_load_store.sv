// The RAM's data port: the access in X, the data in M, and its alignment in A.
// The memory server gets the port in the cycles that have no access, so it delays no thread.
module weft_load_store
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned RamBytes = 65536
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          wanted_i,      // X: the slot may load, store or set a flag
  input  logic          store_i,
  input  logic          set_flag_i,    // to bit 0 of the address
  input  logic          at_base_i,
  input  size_e         size_i,
  input  logic [31:0]   base_i,
  input  logic [31:0]   offset_i,
  input  logic [31:0]   data_i,
  output logic          in_ram_o,
  output logic          aligned_o,
  output logic [3:0]    lanes_o,
  output logic [31:0]   lane_data_o,

  output data_access_t  access_o,
  input  logic [31:0]   ram_data_i,    // M
  input  logic          from_bus_i,
  input  logic [31:0]   bus_data_i,
  output logic [31:0]   word_o,        // A
  output logic [31:0]   loaded_o,

  input  ram_request_t  server_i,
  output ram_response_t server_o
);
  localparam int unsigned LowBits = $clog2(RamBytes);
  typedef logic [31-LowBits:0] page_t;
  localparam page_t RamPage = page_t'(RamBase >> LowBits);

  logic [31:0]        offset;
  logic [LowBits-1:0] low;
  logic               carry;

  assign offset       = at_base_i || !wanted_i ? '0 : offset_i;
  assign {carry, low} = {1'b0, wanted_i ? base_i[LowBits-1:0] : LowBits'({server_i.word, 2'b00})}
                        + {1'b0, offset[LowBits-1:0]};

  // The upper half needs no adder: the sum is RamPage if each bit gets just the carry it needs.
  page_t base_page, offset_page, needed, given;

  assign base_page   = base_i[31:LowBits];
  assign offset_page = offset[31:LowBits];
  assign needed      = base_page ^ offset_page ^ RamPage;
  assign given       = (base_page & offset_page | (base_page | offset_page) & ~RamPage) << 1;
  assign in_ram_o    = needed >> 1 == given >> 1 && needed[0] == carry;

  logic [1:0] lane;
  assign lane = base_i[1:0] ^ offset[1:0] ^ {base_i[0] && offset[0], 1'b0};

  always_comb begin
    unique case (size_i)
      SizeByte: {aligned_o, lanes_o, lane_data_o} = {1'b1, 4'b0001 << lane, {4{data_i[7:0]}}};
      SizeHalf: {aligned_o, lanes_o, lane_data_o} = {!lane[0], 4'b0011 << lane, {2{data_i[15:0]}}};
      default:  {aligned_o, lanes_o, lane_data_o} = {lane == '0, 4'b1111, data_i};
    endcase
  end

  logic [3:0] bytes;
  logic [1:0] flags;

  always_comb begin
    if (!wanted_i) bytes = server_i.valid ? server_i.write_bytes : '0;
    else bytes = store_i && aligned_o && in_ram_o ? lanes_o : '0;
    flags = {bytes[3:2] != '0, bytes[1:0] != '0};
    if (set_flag_i && in_ram_o) flags = 2'b01 << base_i[1];
  end

  assign access_o = '{
    word: $bits(access_o.word)'(low >> 2),
    write_bytes: bytes,
    data: wanted_i ? lane_data_o : server_i.data,
    write_flags: flags,
    flag: set_flag_i && base_i[0]
  };

  logic       served_read;
  size_e      m_size_q, a_size_q;
  logic [1:0] m_lane_q, a_lane_q, server_read_q;

  assign served_read = !wanted_i && server_i.valid && server_i.write_bytes == '0;

  always_ff @(posedge clk_i) begin
    {m_size_q, m_lane_q} <= {size_i, lane};
    {a_size_q, a_lane_q} <= {m_size_q, m_lane_q};
    word_o               <= from_bus_i ? bus_data_i : ram_data_i;
    server_read_q <= rst_ni ? {server_read_q[0], served_read} : '0;
  end

  logic [15:0] half;
  assign half = a_lane_q[1] ? word_o[31:16] : word_o[15:0];

  always_comb begin
    unique case (a_size_q)
      SizeByte: loaded_o = {24'b0, a_lane_q[0] ? half[15:8] : half[7:0]};
      SizeHalf: loaded_o = 32'($signed(half));
      default:  loaded_o = word_o;
    endcase
  end

  assign server_o = '{ready: !wanted_i, read_valid: server_read_q[1], data: word_o};
endmodule
