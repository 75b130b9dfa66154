weft_library(weft_capture LINKS weft_link weft_wave)
