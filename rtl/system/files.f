weft_core_complex.sv
weft_node.sv
weft_mesh.sv
