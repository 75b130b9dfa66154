weft_library(weft_checkers HOT LINKS weft_fabric)
