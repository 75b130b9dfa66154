weft_library(weft_link HOT LINKS weft_protocol)
