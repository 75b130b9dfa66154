weft_library(weft_link HOT)
