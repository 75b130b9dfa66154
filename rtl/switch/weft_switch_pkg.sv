// What the parts of the system switch pass to each other.
package weft_switch_pkg;
  import weft_arch_pkg::*;
  import weft_token_pkg::*;

  typedef logic [1:0] network_t;
  typedef logic [3:0] direction_t;

  typedef enum logic [1:0] {
    HeaderLong,
    HeaderShort,   // `channel` is its first token; `core[7:0]` follows a control token there
    HeaderAbsent,  // a static link
    HeaderBad      // with a control token among the core's
  } header_form_e;

  // A header as an input collected it.
  typedef struct packed {
    header_form_e form;
    logic [15:0]  core_id;
    token_t       channel;
  } header_in_t;

  // A header as an output is to send it. One of two tokens is `first` and `last`.
  typedef struct packed {
    logic [1:0] length;
    token_t     first;
    logic [7:0] middle;
    token_t     last;
  } header_out_t;

  // The bits of SLINK and XSTATIC that decide routes.
  typedef struct packed {
    direction_t direction;
    logic       is_static;
    logic [7:0] static_processor;
    logic [7:0] static_channel;
  } link_routing_t;

  typedef enum logic [3:0] {
    CommandWritec,
    CommandReadc,
    CommandWriteid,
    CommandReadid,
    CommandReadty,
    CommandStart,
    CommandStop,
    CommandQstatus,
    CommandUnknown
  } command_e;

  typedef struct packed {
    command_e    command;
    logic [15:0] address;
    logic [31:0] value;
  } control_request_t;

  typedef enum logic [1:0] {
    KindSystemLink,
    KindProcessorLink,
    KindControlPort
  } port_kind_e;

  // A port as software names it.
  typedef struct packed {
    port_kind_e kind;
    logic [5:0] number;
  } port_name_t;

  typedef struct packed {
    logic        granted;  // ACK rather than NACK
    logic [31:0] value;
    port_name_t  source;   // for QSTATUS
  } control_answer_t;

  function automatic logic is_control_channel(token_t token);
    return token.is_ctrl && token.value inside {CtPsctrl, CtSsctrl};
  endfunction
endpackage
