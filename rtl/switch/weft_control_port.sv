// Takes a control request apart and sends its reply. It serves the system switch and every
// processor switch, one request at a time.
//
// Paths: every output comes from registers.
module weft_control_port
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
(
  input  logic             clk_i,
  input  logic             rst_ni,

  input  logic             request_valid_i,  // packets without their headers
  output logic             request_ready_o,  // low from a request's END to its reply's
  input  token_t           request_token_i,

  output logic             asks_o,           // pulse; request_o holds until the reply is done
  output control_request_t request_o,
  input  logic             answered_i,       // pulse; answer_i holds until the next request
  input  control_answer_t  answer_i,

  output logic             reply_valid_o,
  input  logic             reply_ready_i,
  output token_t           reply_token_o
);
  localparam int unsigned ReturnTokens = 3, AddressTokens = 2, ValueTokens = 4;
  localparam int unsigned MostTokens = ReturnTokens + AddressTokens + ValueTokens;

  // The request.
  control_request_t      request_q;
  logic [23:0]           return_q;
  logic [MostTokens+1:1] fields_q;      // bit n is set once n tokens have followed the command
  logic                  in_request_q;  // the command has come
  logic                  malformed_q, asks_q, serving_q;
  logic                  takes, asks, is_done;

  function automatic control_command_e command_of(token_t token);
    unique case (token)
      ctrl_token(CtWritec):  return CommandWritec;
      ctrl_token(CtReadc):   return CommandReadc;
      ctrl_token(CtWriteid): return CommandWriteid;
      ctrl_token(CtReadid):  return CommandReadid;
      ctrl_token(CtReadty):  return CommandReadty;
      ctrl_token(CtStart):   return CommandStart;
      ctrl_token(CtStop):    return CommandStop;
      ctrl_token(CtQstatus): return CommandQstatus;
      default:               return CommandUnknown;
    endcase
  endfunction

  function automatic logic is_complete(control_command_e command, logic [MostTokens+1:1] fields);
    logic [MostTokens:1] exactly = fields[MostTokens:1] & ~fields[MostTokens+1:2];
    unique case (command)
      CommandUnknown:               return 1'b0;
      CommandWritec:                return exactly[MostTokens];
      CommandWriteid:               return exactly[ReturnTokens+ValueTokens];
      CommandReadc, CommandQstatus: return exactly[ReturnTokens+AddressTokens];
      default:                      return exactly[ReturnTokens];
    endcase
  endfunction

  assign request_ready_o = !serving_q;
  assign request_o       = request_q;
  assign asks_o          = asks_q;

  assign takes = request_valid_i && !serving_q;
  assign asks  = takes && in_request_q && !malformed_q && request_token_i == ctrl_token(CtEnd) &&
                 is_complete(request_q.command, fields_q);

  always_ff @(posedge clk_i) begin
    asks_q    <= rst_ni && asks;
    serving_q <= rst_ni && (asks || serving_q && !is_done);
    if (takes) in_request_q <= !is_closer(request_token_i);
    if (!rst_ni) in_request_q <= 1'b0;
  end

  // Each field is a shift register that stops when its last token is in.
  always_ff @(posedge clk_i) begin
    if (takes && !in_request_q) begin
      request_q.command <= command_of(request_token_i);
      malformed_q       <= 1'b0;
      fields_q          <= '0;
    end else if (takes && request_token_i.is_ctrl) begin
      malformed_q <= 1'b1;
    end else if (takes) begin
      fields_q        <= {fields_q[MostTokens:1], 1'b1};
      request_q.value <= {request_q.value[23:0], request_token_i.value};
      if (!fields_q[ReturnTokens]) return_q <= {return_q[15:0], request_token_i.value};
      if (!fields_q[ReturnTokens+AddressTokens]) begin
        request_q.address <= {request_q.address[7:0], request_token_i.value};
      end
    end
  end

  // The reply. Its parts are in the order in which they are sent.
  typedef enum logic [3:0] {
    ReplyNone,
    ReplyCoreIdHigh,
    ReplyCoreIdLow,
    ReplyChannel,
    ReplyVerdict,
    ReplyValue3,
    ReplyValue2,
    ReplyValue1,
    ReplyValue0,
    ReplyKind,
    ReplyNumber,
    ReplyEnd
  } reply_part_e;

  reply_part_e part_q, next_part;  // part_q follows the token in reply_q
  token_t      reply_d, reply_q;
  logic        reply_valid_q, wants_reply, has_value;

  assign reply_valid_o = reply_valid_q;
  assign reply_token_o = reply_q;

  assign wants_reply = return_q[7:0] != ChannelNull;
  assign is_done     = answered_i && !wants_reply ||
                       reply_valid_q && reply_ready_i && part_q == ReplyNone;
  assign has_value   = answer_i.granted && request_q.command inside
                       {CommandReadc, CommandReadid, CommandReadty, CommandQstatus};

  always_comb begin
    unique case (part_q)
      ReplyCoreIdHigh: reply_d = data_token(return_q[23:16]);
      ReplyCoreIdLow:  reply_d = data_token(return_q[15:8]);
      ReplyChannel:    reply_d = data_token(return_q[7:0]);
      ReplyVerdict:    reply_d = ctrl_token(answer_i.granted ? CtAck : CtNack);
      ReplyValue3:     reply_d = data_token(answer_i.value[31:24]);
      ReplyValue2:     reply_d = data_token(answer_i.value[23:16]);
      ReplyValue1:     reply_d = data_token(answer_i.value[15:8]);
      ReplyValue0:     reply_d = data_token(answer_i.value[7:0]);
      ReplyKind:       reply_d = data_token(8'(answer_i.source.kind));
      ReplyNumber:     reply_d = data_token(8'(answer_i.source.number));
      default:         reply_d = ctrl_token(CtEnd);
    endcase
    unique case (part_q)
      ReplyNone:    next_part = answered_i && wants_reply ? ReplyCoreIdHigh : ReplyNone;
      ReplyVerdict: next_part = has_value ? ReplyValue3 : ReplyEnd;
      ReplyValue0:  next_part = request_q.command == CommandQstatus ? ReplyKind : ReplyEnd;
      ReplyEnd:     next_part = ReplyNone;
      default:      next_part = reply_part_e'(part_q + 1'b1);
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (!reply_valid_q || reply_ready_i) begin
      reply_valid_q <= part_q != ReplyNone;
      reply_q       <= reply_d;
      part_q        <= next_part;
    end
    if (!rst_ni) begin
      reply_valid_q <= 1'b0;
      part_q        <= ReplyNone;
    end
  end

  AnswerComesBeforeTheReply: assert property (@(posedge clk_i) disable iff (!rst_ni)
      answered_i -> (serving_q && !reply_valid_q && part_q == ReplyNone));
  RepliesOnlyWhileServing: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (reply_valid_q || part_q != ReplyNone) -> serving_q);
endmodule
