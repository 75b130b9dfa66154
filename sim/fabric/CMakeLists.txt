weft_library(weft_fabric HOT LINKS weft_link weft_system weft_model)
