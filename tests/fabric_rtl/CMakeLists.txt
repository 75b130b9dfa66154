# The links and the switch on their own. A short timeout keeps recovery quick to simulate.
set(rx_timeout 64)
add_compile_definitions(RX_TIMEOUT=${rx_timeout})

# The files that a list in rtl/ names, in order.
function(rtl_sources result list)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list})
  cmake_path(GET list PARENT_PATH directory)
  file(STRINGS ${list} lines)
  foreach(line IN LISTS lines)
    if(line MATCHES "^-F (.*)")
      rtl_sources(${result} ${directory}/${CMAKE_MATCH_1})
    else()
      list(APPEND ${result} ${directory}/${line})
    endif()
  endforeach()
  set(${result} ${${result}} PARENT_SCOPE)
endfunction()

foreach(part common cells link switch axis)
  rtl_sources(blocks ${PROJECT_SOURCE_DIR}/rtl/${part}/files.f)
endforeach()

weft_verilated(Vcodec TOP weft_codec_bench PARAMETERS Timeout=${rx_timeout}
               SOURCES ${blocks} ${CMAKE_CURRENT_SOURCE_DIR}/weft_codec_bench.sv)
weft_verilated(Vlink TOP weft_twin_link PARAMETERS RxTimeout=${rx_timeout}
               SOURCES ${blocks} ${CMAKE_CURRENT_SOURCE_DIR}/weft_twin_link.sv)
weft_verilated(Vsmall_link TOP weft_link SOURCES ${blocks}
               PARAMETERS RxTimeout=${rx_timeout} RxDepth=16 "Codes=5'b00110")
weft_verilated(Vfabric TOP weft_fabric SOURCES ${blocks}
               PARAMETERS RxTimeout=${rx_timeout} Links=2 ParallelLinks=4 Processors=2 LinksPerCore=2
                          "GateClocks=1'b1")

weft_tests(fabric_rtl_tests LINKS weft_link Vcodec Vlink Vsmall_link Vfabric)
target_compile_options(fabric_rtl_tests PRIVATE -O1)

add_subdirectory(mesh)
