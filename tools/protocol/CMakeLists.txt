weft_library(weft_protocol HOT)
