weft_library(weft_vcd LINKS weft_support)
