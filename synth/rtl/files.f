weft_board_pkg.sv
weft_board_support.sv
weft_board_node.sv
weft_board.sv
weft_ulx3s.sv
weft_orangecrab.sv
weft_ulx3s_mesh.sv
