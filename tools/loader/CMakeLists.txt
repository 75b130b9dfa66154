weft_constants(rtl/serial/weft_serial_pkg.sv weft/serial.h)

weft_library(weft_loader LINKS weft_host)
