// Serves remote READ and WRITE requests, one packet at a time. docs/fabric.md has their forms.
//
// A request is for a value of 1, 2, 4 or 8 bytes, most significant first, or for a block of any
// length, in rising order. A value is stored only after its END, and a word of it at once. A block
// is stored byte by byte as it comes.
module weft_memory_server
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned RamBytes = 65536
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            allowed_i,  // as the last token of a request's address finds it
  output logic            free_o,     // A new packet may begin.
  output logic            active_o,   // Something changes on this edge, even if no token moves.

  input  logic            valid_i,
  output logic            ready_o,
  input  token_t          token_i,
  input  logic            is_closer_i,

  output word_control_t   word_control_o,
  // verilator lint_off UNUSEDSIGNAL
  input  logic [31:0]     word_i,  // The cursor takes the bits that are not looked at here.
  // verilator lint_on UNUSEDSIGNAL

  output cursor_control_t cursor_control_o,
  input  logic [1:0]      byte_i,  // of the word that the cursor is in
  input  logic            at_limit_i,
  input  logic            fits_i,

  output logic            is_address_o,  // The token that it takes is part of the return address.
  output reply_token_t    reply_o,
  input  logic            reply_ready_i,

  output ram_access_t     ram_o,
  input  ram_response_t   ram_i
);
  localparam int unsigned AddressBits = $clog2(RamBytes);

  typedef enum logic [4:0] {
    // These wait for a token of the request.
    Command,
    Address,
    Return,
    Length,
    Data,
    End,
    Discard,    // after a fault, up to the closer
    // These wait for the replier to take a token.
    Status,
    Send,
    Finish,
    // These wait for the RAM.
    StoreHigh,  // the upper word of 8 bytes
    Store,
    Fetch,
    Await,
    // These take one cycle.
    Measure,    // gives the cursor the length of a block
    Limit,      // which finds where the block ends
    Bound,      // and whether that is in RAM
    Check,
    KeepHigh,   // sets the upper word of 8 bytes aside
    Prepare,    // sets the word to be stored aside
    Advance,    // to the next byte of a block
    Compare,    // finds whether the block has ended
    Proceed
  } state_e;

  state_e     state_d, state_q;
  logic [2:0] left_d, left_q;  // bytes of this field or value after the current one
  logic       steps, takes, is_expected, is_last;

  // ---- The request ----

  logic [2:0] size_q;  // bytes in a value, less one
  logic       writes_q, is_block_q, is_good_q, replies_q, is_command;
  logic [7:0] command;

  assign is_command = token_i.is_ctrl && token_i.value >= CtReadn && token_i.value <= CtWrite8;
  assign command    = {CtReadn[7:4], token_i.value[3:0]};  // as all commands have those upper bits

  always_ff @(posedge clk_i) begin
    if (state_q == Command) begin
      writes_q   <= command >= CtWriten;
      is_block_q <= command inside {CtReadn, CtWriten};
      replies_q  <= 1'b0;
      unique case (command)
        CtRead8, CtWrite8: size_q <= 3'd7;
        CtRead4, CtWrite4: size_q <= 3'd3;
        CtRead2, CtWrite2: size_q <= 3'd1;
        default:           size_q <= 3'd0;
      endcase
    end
    if (state_q == Address) is_good_q <= allowed_i;
    if (state_q == Discard || (takes && !is_expected)) is_good_q <= 1'b0;
    if (is_address_o && is_last) replies_q <= 1'b1;
  end

  // ---- Addresses and data ----

  logic [3:0][7:0] fetched_q;
  logic [1:0]      lane;
  logic            is_placed_q, is_empty, is_legal;

  // Each byte goes straight to its place in the word. A value comes from its highest address down.
  assign lane = left_q[1:0] | (state_q inside {Data, Send} ? byte_i : '0);

  assign word_control_o = '{
    gathers: valid_i && state_q inside {Address, Length, Data},
    lane: lane,
    sets_aside: state_q inside {KeepHigh, Prepare}
  };

  assign cursor_control_o = '{
    restarts: state_q == Address,
    rewinds: 1'b0,
    wants_word: state_q inside {Return, Measure},
    is_address: state_q == Return,
    moves: (state_q == Return && valid_i && is_last) || state_q == Advance,
    sets_limit: state_q == Limit
  };

  always_ff @(posedge clk_i) begin
    if (ram_i.read_valid) fetched_q <= ram_i.data;
    if (state_q == Return) begin
      is_placed_q <= word_i[31:AddressBits] == RamBase[31:AddressBits]
                  && (word_i[2:0] & size_q) == '0;
    end
  end

  // A block of no bytes may start anywhere.
  assign is_empty = is_block_q && at_limit_i;
  assign is_legal = (is_placed_q || is_empty) && fits_i;

  // ---- The sequence ----

  assign ready_o = state_q inside {Command, Address, Return, Length, Data, End, Discard};
  assign takes   = valid_i && ready_o;
  assign is_last = left_q == '0;

  always_comb begin
    unique case (state_q)
      Command: is_expected = is_command;
      End:     is_expected = token_i == ctrl_token(CtEnd);
      Discard: is_expected = 1'b0;
      default: is_expected = !token_i.is_ctrl;
    endcase
  end

  always_comb begin
    if (ready_o) steps = valid_i;
    else if (reply_o.valid) steps = reply_ready_i;
    else if (ram_o.valid) steps = ram_i.ready;
    else steps = state_q != Await || ram_i.read_valid;
  end

  always_comb begin
    state_d = state_q;
    if (takes && !is_expected) begin
      if (!is_closer_i) state_d = Discard;
      else state_d = replies_q && state_q != Command ? Status : Command;
    end else if (steps) begin
      unique case (state_q)
        Command:   state_d = Address;
        Address:   if (is_last) state_d = Return;
        Return:    if (is_last) state_d = is_block_q ? Length : Check;
        Length:    if (is_last) state_d = Measure;
        Measure:   state_d = Limit;
        Limit:     state_d = Bound;
        Bound:     state_d = Check;
        Check: begin
          if (!is_good_q || !is_legal) state_d = Discard;
          else state_d = writes_q && !is_empty ? Data : End;
        end
        Data: begin
          if (is_last) state_d = is_block_q ? Prepare : End;
          else if (left_q[1:0] == '0) state_d = KeepHigh;
        end
        KeepHigh:  state_d = Data;
        End: begin
          if (!writes_q || is_block_q) state_d = Status;
          else state_d = size_q[2] ? StoreHigh : Prepare;
        end
        StoreHigh: state_d = Prepare;
        Prepare:   state_d = Store;
        Store:     state_d = is_block_q ? Advance : Status;
        Status:    state_d = is_good_q && !writes_q && !is_empty ? Fetch : Finish;
        Fetch:     state_d = Await;
        Await:     state_d = Send;
        Send: begin
          if (is_block_q) state_d = Advance;
          else if (left_q[1:0] == '0) state_d = is_last ? Finish : Fetch;
        end
        Advance:   state_d = Compare;
        Compare:   state_d = Proceed;
        Proceed: begin
          if (writes_q) state_d = at_limit_i ? End : Data;
          else if (at_limit_i) state_d = Finish;
          else state_d = byte_i == '0 ? Fetch : Send;
        end
        default:   state_d = Command;
      endcase
    end
  end

  always_comb begin
    left_d = left_q;
    unique case (state_q)
      Command:        left_d = 3'd3;
      Address:        if (valid_i) left_d = is_last ? 3'd2 : left_q - 1'b1;
      Return, Length: if (valid_i) left_d = is_last ? 3'd3 : left_q - 1'b1;
      Check:          left_d = size_q;
      Data:           if (valid_i && !is_last) left_d = left_q - 1'b1;
      Send:           if (reply_ready_i && !is_last) left_d = left_q - 1'b1;
      default: ;
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q <= rst_ni ? state_d : Command;
    left_q  <= left_d;
  end

  // ---- Outputs ----

  logic [3:0] lanes;

  assign free_o       = state_q == Command;
  assign active_o     = !ready_o && !reply_o.valid;
  assign is_address_o = takes && state_q == Return && !token_i.is_ctrl;

  always_comb begin
    reply_o.valid   = state_q inside {Status, Send, Finish};
    reply_o.is_last = state_q == Finish;
    unique case (state_q)
      Status:  reply_o.token = ctrl_token(is_good_q ? CtAck : CtNack);
      Send:    reply_o.token = data_token(fetched_q[lane]);
      default: reply_o.token = ctrl_token(CtEnd);
    endcase
  end

  assign lanes = {{2{size_q[1]}}, size_q[0], 1'b1} << byte_i;

  assign ram_o = '{
    valid: state_q inside {StoreHigh, Store, Fetch},
    write_bytes: writes_q ? lanes : '0,
    is_high: left_q[2] || state_q == StoreHigh
  };

  StaysWithinRam: assert property (@(posedge clk_i) disable iff (!rst_ni)
      ram_o.valid -> (is_good_q && is_placed_q && fits_i && !is_empty));
  CloserFlagIsRight: assert property (@(posedge clk_i) disable iff (!rst_ni)
      valid_i -> is_closer_i == is_closer(token_i));
endmodule
