find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(pcap REQUIRED IMPORTED_TARGET libpcap)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

weft_library(weft_devices LINKS weft_verilog weft_verilated_library ${CMAKE_DL_LIBS} weft_wave weft_support
             PNG::PNG ZLIB::ZLIB PkgConfig::pcap PkgConfig::sndfile)

# `weft` compiles these with each `verilog` device.
foreach(file logic.cpp logic_api.hpp)
  configure_file(../logic/${file} ${PROJECT_BINARY_DIR}/share/weft/logic/${file} COPYONLY)
endforeach()
