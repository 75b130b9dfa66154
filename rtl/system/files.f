weft_tile.sv
weft_node.sv
weft_mesh.sv
