# The links and the switch on their own. A short timeout keeps recovery quick to simulate.
set(rx_timeout 64)
set(WEFT_TEST_RX_TIMEOUT ${rx_timeout} PARENT_SCOPE)
add_compile_definitions(RX_TIMEOUT=${rx_timeout})

weft_rtl_files(blocks common cells link switch axis)

weft_verilated(Vcodec TOP weft_codec_bench PARAMETERS Timeout=${rx_timeout}
               SOURCES ${blocks} ${CMAKE_CURRENT_SOURCE_DIR}/weft_codec_bench.sv)
weft_verilated(Vlink TOP weft_twin_link PARAMETERS RxTimeout=${rx_timeout}
               SOURCES ${blocks} ${CMAKE_CURRENT_SOURCE_DIR}/weft_twin_link.sv)
weft_verilated(Vsmall_link TOP weft_link SOURCES ${blocks}
               PARAMETERS RxTimeout=${rx_timeout} RxDepth=16 "Codes=5'b00110")
weft_verilated(Vlut_ram_link TOP weft_link SOURCES ${blocks} PARAMETERS RxTimeout=${rx_timeout} RxDepth=62)
weft_verilated(Vfabric TOP weft_fabric SOURCES ${blocks}
               PARAMETERS RxTimeout=${rx_timeout} Links=2 ParallelLinks=4 Processors=2 LinksPerCore=2
                          "GateClocks=1'b1")
weft_verilated(Vthree_cores TOP weft_fabric SOURCES ${blocks} UNOPTIMISED
               PARAMETERS Links=0 ParallelLinks=1 Processors=3 LinksPerCore=1)

weft_tests(fabric_rtl_tests LINKS weft_link Vcodec Vlink Vsmall_link Vlut_ram_link Vfabric Vthree_cores)
# These run in every cycle. The test cases themselves are slow to optimise.
set_source_files_properties(bench.cpp link_pair.cpp PROPERTIES COMPILE_OPTIONS -O1)

foreach(setting weft_node:Switch=0 weft_axis_link:RxDepth=8 weft_axis_link:Codes=0 weft_axis_switch:Links=17
                weft_axis_switch:Endpoints=17 weft_serial_bridge:ClocksPerBit=4)
  string(REPLACE ":" ";-G" arguments ${setting})
  set(name "fabric_rtl_tests: ${setting} does not elaborate")
  add_test(NAME ${name} COMMAND ${VERILATOR_BIN} --lint-only -F ${PROJECT_SOURCE_DIR}/rtl/weft.f --top-module ${arguments})
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "USERERROR[^\n]*(, but|, which needs)")
endforeach()
