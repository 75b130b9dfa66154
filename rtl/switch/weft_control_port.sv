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

  output logic             ask_o,            // pulse; request_o holds until the reply is done
  output control_request_t request_o,
  input  logic             answered_i,       // pulse; answer_i holds until the next request
  input  control_answer_t  answer_i,

  output logic             reply_valid_o,
  input  logic             reply_ready_i,
  output token_t           reply_token_o
);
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

  localparam int unsigned ReturnTokens = 3, AddressTokens = 2, ValueTokens = 4;
  localparam int unsigned MostTokens = ReturnTokens + AddressTokens + ValueTokens;

  logic        in_request_q;  // the command has come
  logic        malformed_q;
  logic [23:0] return_q;
  reply_part_e next_q;        // the part that follows reply_token_o

  // Bit n is set once n tokens have followed the command.
  logic [MostTokens+1:1] fields_q;

  function automatic command_e command_of(token_t token);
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

  function automatic logic has_fields(int unsigned count);
    return fields_q[count] && !fields_q[count+1];
  endfunction

  function automatic logic is_complete(command_e command);
    unique case (command)
      CommandUnknown:               return 1'b0;
      CommandWritec:                return has_fields(MostTokens);
      CommandWriteid:               return has_fields(ReturnTokens + ValueTokens);
      CommandReadc, CommandQstatus: return has_fields(ReturnTokens + AddressTokens);
      default:                      return has_fields(ReturnTokens);
    endcase
  endfunction

  function automatic token_t reply_token(reply_part_e part);
    unique case (part)
      ReplyCoreIdHigh: return data_token(return_q[23:16]);
      ReplyCoreIdLow:  return data_token(return_q[15:8]);
      ReplyChannel:  return data_token(return_q[7:0]);
      ReplyVerdict:  return ctrl_token(answer_i.granted ? CtAck : CtNack);
      ReplyValue3:   return data_token(answer_i.value[31:24]);
      ReplyValue2:   return data_token(answer_i.value[23:16]);
      ReplyValue1:   return data_token(answer_i.value[15:8]);
      ReplyValue0:   return data_token(answer_i.value[7:0]);
      ReplyKind:     return data_token(8'(answer_i.source.kind));
      ReplyNumber:   return data_token(8'(answer_i.source.number));
      default:       return ctrl_token(CtEnd);
    endcase
  endfunction

  function automatic reply_part_e part_after(reply_part_e part);
    logic has_value = answer_i.granted &&
        request_o.command inside {CommandReadc, CommandReadid, CommandReadty, CommandQstatus};
    unique case (part)
      ReplyVerdict:        return has_value ? ReplyValue3 : ReplyEnd;
      ReplyValue0:         return request_o.command == CommandQstatus ? ReplyKind : ReplyEnd;
      ReplyEnd, ReplyNone: return ReplyNone;
      default:             return reply_part_e'(part + 1'b1);
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    ask_o <= 1'b0;
    if (!request_ready_o) begin
      if (answered_i) begin
        if (return_q[7:0] == ChannelNull) request_ready_o <= 1'b1;
        else next_q <= ReplyCoreIdHigh;
      end else if (!reply_valid_o || reply_ready_i) begin
        reply_valid_o   <= next_q != ReplyNone;
        reply_token_o   <= reply_token(next_q);
        next_q          <= part_after(next_q);
        request_ready_o <= reply_valid_o && next_q == ReplyNone;
      end
    end else if (request_valid_i) begin
      automatic logic acts = in_request_q && !malformed_q && is_complete(request_o.command) &&
                             request_token_i == ctrl_token(CtEnd);

      in_request_q    <= !is_closer(request_token_i);
      ask_o           <= acts;
      request_ready_o <= !acts;
      if (!in_request_q) begin
        request_o.command <= command_of(request_token_i);
        malformed_q       <= 1'b0;
        fields_q          <= '0;
      end else if (request_token_i.is_ctrl) begin
        malformed_q <= 1'b1;
      end else begin
        fields_q        <= {fields_q[MostTokens:1], 1'b1};
        request_o.value <= {request_o.value[23:0], request_token_i.value};
        if (!fields_q[ReturnTokens]) return_q <= {return_q[15:0], request_token_i.value};
        if (!fields_q[ReturnTokens+AddressTokens]) begin
          request_o.address <= {request_o.address[7:0], request_token_i.value};
        end
      end
    end
    if (!rst_ni) begin
      request_ready_o <= 1'b1;
      in_request_q    <= 1'b0;
      ask_o           <= 1'b0;
      reply_valid_o   <= 1'b0;
      next_q          <= ReplyNone;
    end
  end
endmodule
