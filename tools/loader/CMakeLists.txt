weft_constants(rtl/serial/weft_serial_pkg.sv weft/serial.h)

weft_library(weft_loader LINKS weft_host)

file(GLOB boards CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/synth/boards/*.toml)
foreach(board IN LISTS boards)
  cmake_path(GET board FILENAME name)
  configure_file(${board} ${PROJECT_BINARY_DIR}/share/weft/boards/${name} COPYONLY)
endforeach()
