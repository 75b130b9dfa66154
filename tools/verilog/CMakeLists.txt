weft_library(weft_verilog COLD *.cpp LINKS weft_system)
