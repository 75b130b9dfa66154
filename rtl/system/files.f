weft_core_complex.sv
weft_node_limits.sv
weft_node.sv
weft_mesh.sv
