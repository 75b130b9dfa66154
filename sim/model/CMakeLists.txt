weft_library(weft_model HOT LINKS weft_isa weft_protocol weft_system)
