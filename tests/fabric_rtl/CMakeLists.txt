# The links and the switch on their own. A short timeout keeps recovery quick to simulate.
set(rx_timeout 64)

foreach(part common cells link switch)
  set(list ${PROJECT_SOURCE_DIR}/rtl/${part}/files.f)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list})
  file(STRINGS ${list} files)
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/rtl/${part}/)
  list(APPEND blocks ${files})
endforeach()

weft_verilated(Vcodec TOP weft_codec_bench PARAMETERS Timeout=${rx_timeout}
               SOURCES ${blocks} ${CMAKE_CURRENT_SOURCE_DIR}/weft_codec_bench.sv)
weft_verilated(Vlink TOP weft_link SOURCES ${blocks} PARAMETERS RxTimeout=${rx_timeout})
weft_verilated(Vsmall_link TOP weft_link SOURCES ${blocks}
               PARAMETERS RxTimeout=${rx_timeout} RxDepth=16 "Codes=5'b00110")
weft_verilated(Vfabric TOP weft_fabric SOURCES ${blocks}
               PARAMETERS RxTimeout=${rx_timeout} Links=2 ParallelLinks=4 Processors=2 LinksPerCore=2)

weft_tests(fabric_rtl_tests LINKS weft_link Vcodec Vlink Vsmall_link Vfabric)
target_compile_options(fabric_rtl_tests PRIVATE -O1)
target_compile_definitions(fabric_rtl_tests PRIVATE RX_TIMEOUT=${rx_timeout})
