// The registers of weft_host_wishbone; docs/host-cpu.md describes them.
package weft_host_pkg;
  typedef enum logic [1:0] {
    HostStatus,
    HostControl,
    HostSend,
    HostReceive
  } host_register_e;

  typedef struct packed {
    logic [7:0] signature;
    logic [6:0] reserved;
    logic       overrun;  // a token was sent when there was no room for it, and is lost
    logic [7:0] room;     // tokens that can be sent now
    logic [7:0] waiting;  // tokens that can be received now
  } host_status_t;

  typedef struct packed {
    logic interrupts_on_room;
    logic interrupts_on_token;
    logic resets;
  } host_control_t;
endpackage
