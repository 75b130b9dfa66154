// What the parts of the system switch pass to each other.
package weft_switch_pkg;
  import weft_arch_pkg::*;
  import weft_token_pkg::*;

  typedef logic [1:0] network_t;
  typedef logic [3:0] direction_t;

  typedef struct packed {
    logic [15:0] core_id;
    token_t      channel;  // a control token for a control port
  } destination_t;

  typedef enum logic [1:0] {
    HeaderLong,
    HeaderShort,
    HeaderAbsent,  // on a static link
    HeaderBad      // with a control token in place of the core ID
  } header_form_e;

  // A header as an input collected it. The first token of a short one is in `channel`, and the
  // second, if there is one, in the low byte of `core_id`.
  typedef struct packed {
    header_form_e form;
    destination_t fields;
  } header_in_t;

  // A header as an output is to send it. One of two tokens is `first` and `last`.
  typedef struct packed {
    logic [1:0] length;
    token_t     first;
    logic [7:0] middle;
    token_t     last;
  } header_out_t;

  // The control port that a request is for.
  typedef struct packed {
    logic       is_processor;  // a processor switch's, and not the system switch's
    logic [3:0] processor;
    network_t   network;       // on which the request came, and the reply goes
  } addressee_t;

  // A packet that is being routed.
  typedef struct packed {
    logic         is_bad;
    logic         is_reply;  // from the control port
    network_t     network;
    destination_t destination;
  } routed_packet_t;

  // The bits of SLINK and XSTATIC that decide routes.
  typedef struct packed {
    direction_t direction;
    logic       is_static;
    logic [7:0] static_processor;
    logic [7:0] static_channel;
  } link_routing_t;

  // The registers that decide routes and belong to no one port.
  typedef struct packed {
    logic [15:0] node_id;
    logic [63:0] directions;
    logic        short_headers;
    logic        stopped;
  } node_routing_t;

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
  } control_command_e;

  typedef struct packed {
    control_command_e command;
    logic [15:0]      address;
    logic [31:0]      value;
  } control_request_t;

  // The register that a control request names: at most one of these.
  typedef struct packed {
    logic device_id0;
    logic device_id1;
    logic switch_type;   // for READTY, START and STOP
    logic core_id;       // for READID of a processor switch
    logic core_id_high;  // the one register of a processor switch
    logic node_config;
    logic node_id;
    logic scratch;
    logic pll;
    logic divider;
    logic ref_divider;
    logic dir0;
    logic dir1;
    logic link;          // an SLINK or PLINK
    logic xlink;
    logic xstatic;
  } register_choice_t;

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

  // What is passing through a port. A name is 0 while its route is not there.
  typedef struct packed {
    logic       route_in;
    logic       route_out;
    logic       junk;
    port_name_t target;  // of the route that comes in
    port_name_t source;  // of the route that goes out
  } route_status_t;

  typedef struct packed {
    logic        granted;  // ACK rather than NACK
    logic [31:0] value;
    port_name_t  source;   // for QSTATUS
  } control_answer_t;

  function automatic logic is_control_channel(token_t token);
    return token.is_ctrl && token.value inside {CtPsctrl, CtSsctrl};
  endfunction

  // Processors' PLINK numbers are ProcessorLinks apart, however many links they have.
  function automatic logic [5:0] plink_number(int unsigned inner_link, int unsigned links_per_core);
    return 6'(inner_link / links_per_core * ProcessorLinks + inner_link % links_per_core);
  endfunction
endpackage
