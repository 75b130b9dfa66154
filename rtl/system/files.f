weft_tile.sv
weft_node.sv
