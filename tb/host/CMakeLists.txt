weft_library(weft_host LINKS weft_toolchain)
