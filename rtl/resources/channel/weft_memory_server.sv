// Serves remote READ and WRITE requests, and loads the boot image, one packet at a time.
//
// The two share a data path: a boot image is a return address, a size and words to store, much like
// a WRITEN. Every field and value is gathered in `bytes_q`, each byte straight into its place.
module weft_memory_server
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_request_pkg::*;
#(
  parameter int unsigned RamBytes = 65536
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          boot_link_i,  // read during reset
  input  logic          allowed_i,
  output logic          booting_o,
  output logic          idle_o,

  output logic          free_o,       // for a new packet
  output logic          mid_image_o,  // the last packet closed before its image ended
  input  logic          opens_i,
  input  logic          is_boot_i,
  input  logic          valid_i,
  output logic          ready_o,
  input  token_t        token_i,
  input  logic          closer_i,

  output logic          reply_valid_o,
  input  logic          reply_ready_i,
  output token_t        reply_token_o,
  output logic          reply_last_o,

  output ram_request_t  ram_o,
  input  ram_response_t ram_i
);
  localparam int unsigned AddressBits = $clog2(RamBytes);
  typedef logic [AddressBits:0] offset_t;  // from RamBase, up to the end of RAM inclusive

  // The top bits say what a state waits for.
  typedef enum logic [5:0] {
    Idle = 6'b00_0000,
    Measure,
    Bound,
    Check,
    Sum,
    Advance,
    Compare,
    Proceed,
    Answer,
    Await,
    Store,
    Fetch,
    Drain,
    Command = 6'b01_0000,  // a token
    Address,
    Return,
    Length,
    Data,
    End,
    Discard,
    Header = 6'b10_0000,  // room for a token of the reply
    Status,
    Send,
    Finish
  } state_e;

  state_e     state_q;
  logic [2:0] left_q;     // bytes of this field or value after the current one
  logic [2:0] size_q;     // bytes in a value, less one
  logic       writes_q;
  logic       counted_q;  // READN, WRITEN or an image
  logic       sized_q;    // the image's size is in its CRC
  logic       good_q, replies_q;
  logic       takes, replying, sends;

  assign ready_o  = state_q[4];
  assign replying = state_q[5];
  assign takes    = ready_o && valid_i;
  assign sends    = replying && !reply_valid_o;
  assign free_o   = state_q == Idle || mid_image_o;
  assign idle_o   = !opens_i && (state_q == Idle || (ready_o && !valid_i)
                                 || (reply_valid_o && (replying || state_q == Drain)));

  // The data path.
  logic [7:0]             bytes_q[8];
  logic [31:0]            word, fetched_q;
  logic [23:0]            return_q;
  offset_t                address_q;
  logic [AddressBits+1:0] limit_q;
  logic                   placed_q, fits_q, at_limit_q, skips_crc_q, crc_good;
  logic [2:0]             place;

  // A value comes most significant byte first, and so from its highest address down.
  assign place = left_q | (state_q inside {Data, Send} ? {1'b0, address_q[1:0]} : '0);
  assign word  = {bytes_q[3], bytes_q[2], bytes_q[1], bytes_q[0]};

  assign ram_o = '{
    valid: state_q inside {Store, Fetch},
    write_bytes: state_q == Store ? {{2{size_q[1]}}, size_q[0], 1'b1} << address_q[1:0] : '0,
    word: $bits(ram_o.word)'({address_q[AddressBits-1:3], address_q[2] || left_q[2]}),
    data: left_q[2] ? {bytes_q[7], bytes_q[6], bytes_q[5], bytes_q[4]} : word
  };

  weft_boot_crc u_crc (
    .clk_i,
    .restart_i(state_q == Return),
    .feed_i(state_q == Sum),
    .byte_i(bytes_q[{1'b0, ~left_q[1:0]}]),
    .good_o(crc_good)
  );

  always_ff @(posedge clk_i) begin
    reply_valid_o <= rst_ni && (reply_valid_o ? !reply_ready_i : replying);
    if (state_q != Idle) begin
      automatic logic takes_byte = takes && !token_i.is_ctrl;
      // The fourth byte of an image's return address is only its type.
      automatic logic returns    = state_q == Return && !(is_boot_i && left_q == '0);

      if ((takes_byte && returns) || (sends && state_q == Header)) begin
        return_q <= {return_q[15:0], token_i.value};
      end
      if (takes_byte && state_q != Return) begin
        for (int unsigned i = 0; i < 8; i++) if (place == 3'(i)) bytes_q[i] <= token_i.value;
      end

      if (state_q == Return) begin
        placed_q  <= word[31:AddressBits] == RamBase[31:AddressBits] && (word[2:0] & size_q) == '0;
        address_q <= is_boot_i ? '0 : offset_t'(word[AddressBits-1:0]);
      end
      if (state_q == Advance) address_q <= address_q + (is_boot_i ? offset_t'(4) : offset_t'(1));
      if (state_q == Measure) begin
        automatic offset_t length = is_boot_i ? {word[AddressBits-2:0], 2'b00}
                                  : word[AddressBits:0];
        limit_q <= {1'b0, address_q} + {1'b0, length};
        fits_q  <= word[31:AddressBits+1] == '0 && !(is_boot_i && word[AddressBits-:2] != '0);
      end
      if (state_q == Bound && limit_q > $bits(limit_q)'(RamBytes)) fits_q <= 1'b0;
      at_limit_q  <= address_q == offset_t'(limit_q);
      skips_crc_q <= word == BootCrcSkip;
      if (ram_i.read_valid) fetched_q <= ram_i.data;

      if (sends) begin
        reply_last_o <= state_q == Finish;
        unique case (state_q)
          Header:  reply_token_o <= data_token(return_q[23:16]);
          Status:  reply_token_o <= ctrl_token(good_q ? CtAck : CtNack);
          Send:    reply_token_o <= data_token(fetched_q[8*place[1:0]+:8]);
          default: reply_token_o <= ctrl_token(CtEnd);
        endcase
      end
    end
  end

  // The sequence.
  function automatic state_e next_state();
    logic last  = left_q == '0;
    logic empty = counted_q && at_limit_q;
    logic legal = (placed_q || is_boot_i || empty) && (fits_q || !counted_q);
    unique case (state_q)
      Idle:    return is_boot_i ? Return : Command;
      Command: return Address;
      Address: return last ? Return : Address;
      Return:  return !last ? Return : counted_q ? Length : Check;
      Length:  return last ? Measure : Length;
      Measure: return Bound;
      Bound:   return Check;
      Check: begin
        if (!good_q || !legal) return Discard;
        return is_boot_i ? Sum : writes_q && !empty ? Data : End;
      end
      Data:    return !last ? Data : is_boot_i ? Sum : counted_q ? Store : End;
      Sum:     return !last ? Sum : !sized_q ? Data : at_limit_q ? End : Store;
      End:     return writes_q && !counted_q ? Store : Answer;
      Store:   return left_q[2] ? Store : counted_q ? Advance : Answer;
      Advance: return is_boot_i ? Data : Compare;
      Compare: return Proceed;
      Proceed: begin
        if (writes_q) return at_limit_q ? End : Data;
        return at_limit_q ? Finish : address_q[1:0] == '0 ? Fetch : Send;
      end
      Answer: begin
        if (is_boot_i && !(crc_good || skips_crc_q)) return Idle;
        return return_q[7:0] == ChannelNull ? Drain : Header;
      end
      Header:  return !last ? Header : is_boot_i ? Finish : Status;
      Status:  return good_q && !writes_q && !empty ? Fetch : Finish;
      Fetch:   return Await;
      Await:   return Send;
      Send:    return counted_q ? Advance : last ? Finish : left_q[1:0] == '0 ? Fetch : Send;
      Finish:  return Drain;
      default: return Idle;
    endcase
  endfunction

  function automatic logic may_step();
    if (ready_o) return valid_i;
    if (replying || state_q == Drain) return !reply_valid_o;
    if (ram_o.valid) return ram_i.ready;
    return state_q != Await || ram_i.read_valid;
  endfunction

  always_ff @(posedge clk_i) begin
    if (state_q == Idle) begin
      {writes_q, counted_q, sized_q, replies_q} <= 4'b1100;
      {size_q, left_q} <= {2{3'd3}};
      if (opens_i) state_q <= next_state();
    end else begin
      automatic logic is_end     = token_i == ctrl_token(CtEnd);
      automatic logic is_command = token_i.is_ctrl && token_i.value >= CtReadn
                                && token_i.value <= CtWrite8;
      automatic logic expected   = state_q == Command ? is_command : state_q == End ? is_end
                                 : state_q != Discard && !token_i.is_ctrl;
      automatic logic last       = left_q == '0;

      if (opens_i) mid_image_o <= 1'b0;
      if (takes && is_boot_i && closer_i && !is_end) mid_image_o <= 1'b1;

      if (takes && !expected) begin
        if (!is_boot_i) begin
          good_q  <= 1'b0;
          state_q <= !closer_i ? Discard : replies_q ? Answer : Idle;
        end else if (token_i != ctrl_token(CtPause)) begin
          state_q <= is_end ? Idle : Discard;
        end
      end else if (may_step()) begin
        state_q <= next_state();
        unique case (state_q)
          Command: begin
            automatic logic [7:0] command = {CtReadn[7:4], token_i.value[3:0]};
            writes_q  <= command >= CtWriten;
            counted_q <= command inside {CtReadn, CtWriten};
            size_q    <= command inside {CtRead8, CtWrite8} ? 3'd7
                       : command inside {CtRead4, CtWrite4} ? 3'd3
                       : command inside {CtRead2, CtWrite2} ? 3'd1 : 3'd0;
          end
          Address:        left_q <= last ? 3'd2 : left_q - 1'b1;
          Return, Length: left_q <= last ? 3'd3 : left_q - 1'b1;
          Check:          left_q <= size_q;
          Store:          left_q[2] <= 1'b0;
          Answer:         left_q <= 3'd2;
          Data, Sum, Header, Send: left_q <= last ? size_q : left_q - 1'b1;
          // The core starts once the loader's reply is on its way.
          Drain:          if (is_boot_i) booting_o <= 1'b0;
          default: ;
        endcase
        if (state_q == Return) {good_q, replies_q} <= {allowed_i || is_boot_i, last};
        if (state_q == Data) sized_q <= 1'b1;
      end
    end

    if (!rst_ni) begin
      state_q     <= Idle;
      booting_o   <= boot_link_i;
      mid_image_o <= 1'b0;
    end
  end
endmodule
