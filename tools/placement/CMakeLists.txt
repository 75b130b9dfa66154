weft_library(weft_placement HOT LINKS weft_support)
