weft_library(weft_host LINKS weft_model weft_toolchain)
