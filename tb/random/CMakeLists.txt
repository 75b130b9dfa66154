weft_library(weft_random LINKS weft_isa weft_system weft_toolchain)
