// What the rest of a core needs to know of the resources: the numbering of ports and pins.
package weft_resource_pkg;
  localparam int unsigned MaxPorts = 32;
  localparam int unsigned MaxPins  = 200;

  // A port's index is its place in the order of event priority: by width, then by the number in
  // its identifier. Every port has its own pins.
  //
  //   width       1         4        8        16      32
  //   index       0-15      16-21    22-25    26-29   30-31
  //   first pin   184       160      128      64      0
  typedef logic [MaxPorts-1:0] ports_t;
  typedef logic [MaxPins-1:0] pins_t;

  function automatic int unsigned port_width(int unsigned index);
    return index < 16 ? 1 : index < 22 ? 4 : index < 26 ? 8 : index < 30 ? 16 : 32;
  endfunction

  function automatic int unsigned port_number(int unsigned index);
    return index - (index < 16 ? 0 : index < 22 ? 16 : index < 26 ? 22 : index < 30 ? 26 : 30);
  endfunction

  function automatic int unsigned port_first_pin(int unsigned index);
    return port_number(index) * port_width(index) +
        (index < 16 ? 184 : index < 22 ? 160 : index < 26 ? 128 : index < 30 ? 64 : 0);
  endfunction

  // The lowest-numbered ports of each width.
  function automatic ports_t present_ports(int unsigned of_1, int unsigned of_4, int unsigned of_8,
                                           int unsigned of_16, int unsigned of_32);
    return {2'((1 << of_32) - 1), 4'((1 << of_16) - 1), 4'((1 << of_8) - 1), 6'((1 << of_4) - 1),
            16'((1 << of_1) - 1)};
  endfunction

  // A port's place among those that are present.
  function automatic int unsigned port_slot(ports_t present, int unsigned index);
    return $countones(present & ~('1 << index));
  endfunction
endpackage
