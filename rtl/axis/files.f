weft_axis_link.sv
weft_axis_switch.sv
