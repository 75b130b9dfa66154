// The RAM's data port. A load reads at the end of X, and is aligned in A.
//
// A store waits here until M has checked it and no load wants the port; a load takes from it the
// bytes that they share. One place is enough, because the next store leaves the port free in its X.
// The memory server gets the cycles that are left, so it delays no thread.
module weft_load_store
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned RamBytes = 65536
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          load_next_i,  // R
  input  logic [1:0]    scale_next_i,
  input  logic          store_i,      // X
  input  logic          set_flag_i,   // to bit 0 of the address, if commit_i says so
  input  size_e         size_i,
  input  byte_index_t   base_i,
  input  byte_index_t   index_i,
  input  byte_index_t   address_i,    // of a store: the ALU's sum of those
  input  logic [31:0]   data_i,

  input  logic          commit_i,     // M: the store or flag stands
  output logic          aligned_o,
  output logic [3:0]    lanes_o,
  output logic [31:0]   lane_data_o,
  input  logic          from_bus_i,
  input  logic [31:0]   bus_data_i,

  output logic [31:0]   word_o,       // A
  output logic [31:0]   loaded_o,

  output data_access_t  access_o,
  input  logic [31:0]   ram_data_i,
  input  ram_request_t  server_i,
  output ram_response_t server_o
);
  logic [3:0]   lanes;
  logic [1:0]   lane;
  logic         aligned, in_m_q, waiting_q, held, stands;
  data_access_t store_q;
  word_index_t  word, m_word_q;
  logic         load_q;
  logic [2:0]   scale_q;

  assign lane = address_i[1:0];

  always_comb begin
    unique case (size_i)
      SizeByte: {aligned, lanes} = {1'b1, 4'b0001 << lane};
      SizeHalf: {aligned, lanes} = {!lane[0], lane[1] ? 4'b1100 : 4'b0011};
      default:  {aligned, lanes} = {lane == '0, 4'b1111};
    endcase
  end

  function automatic logic [1:0] halfwords_of(logic [3:0] bytes);
    return {bytes[3:2] != '0, bytes[1:0] != '0};
  endfunction

  assign held        = in_m_q || waiting_q;
  assign stands      = waiting_q || (in_m_q && commit_i);
  assign lane_data_o = store_q.data;

  always_ff @(posedge clk_i) begin
    if (store_i || set_flag_i) begin
      store_q <= '{
        word: word_index_t'((address_i & byte_index_t'(RamBytes - 1)) >> 2),
        write_bytes: store_i ? lanes : '0,
        data: size_i == SizeByte ? {4{data_i[7:0]}}
              : size_i == SizeHalf ? {2{data_i[15:0]}} : data_i,
        write_flags: store_i ? halfwords_of(lanes) : 2'b01 << lane[1],
        flag: set_flag_i && lane[0]
      };
    end
    in_m_q    <= rst_ni && (store_i || set_flag_i);
    waiting_q <= rst_ni && stands && load_q;
    {aligned_o, lanes_o, m_word_q} <= {aligned, lanes, word};
  end

  // The address has an adder of its own, with every choice ahead of it: the RAMs are far away.
  byte_index_t base, offset;

  always_ff @(posedge clk_i) begin
    load_q  <= load_next_i;
    scale_q <= 3'(load_next_i) << scale_next_i;
  end

  assign base = load_q ? base_i : {held ? store_q.word : server_i.word, 2'b00};
  assign offset = (scale_q[0] ? index_i : '0) | (scale_q[1] ? index_i << 1 : '0)
                  | (scale_q[2] ? index_i << 2 : '0);
  assign word = word_index_t'(((base + offset) & byte_index_t'(RamBytes - 1)) >> 2);

  logic serves;
  assign serves = rst_ni && server_i.valid && server_o.ready;

  always_comb begin
    access_o = held ? store_q : {server_i.word, 4'b0, server_i.data, 3'b0};
    access_o.word = word;
    if (load_q || !stands || !rst_ni) {access_o.write_bytes, access_o.write_flags} = '0;
    if (serves)
      {access_o.write_bytes, access_o.write_flags} =
          {server_i.write_bytes, halfwords_of(server_i.write_bytes)};
  end

  size_e      m_size_q, a_size_q;
  logic [1:0] m_lane_q, a_lane_q, server_read_q;

  always_ff @(posedge clk_i) begin
    {m_size_q, m_lane_q} <= {size_i, lane};
    {a_size_q, a_lane_q} <= {m_size_q, m_lane_q};
    word_o <= ram_data_i;
    if (waiting_q && store_q.word == m_word_q)
      for (int i = 0; i < 4; i++)
        if (store_q.write_bytes[i]) word_o[8*i+:8] <= store_q.data[8*i+:8];
    if (from_bus_i) word_o <= bus_data_i;
    server_read_q <= rst_ni ? {server_read_q[0], serves && server_i.write_bytes == '0} : '0;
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

  assign server_o.ready      = !(load_q || store_i || set_flag_i || held);
  assign server_o.read_valid = server_read_q[1];
  assign server_o.data       = word_o;
endmodule
