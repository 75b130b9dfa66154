weft_library(weft_isa HOT)
