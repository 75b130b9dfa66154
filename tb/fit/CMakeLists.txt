weft_library(weft_fit LINKS weft_harness)
