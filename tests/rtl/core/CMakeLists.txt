weft_rtl_files(sources common cells core)
list(APPEND sources ${CMAKE_CURRENT_SOURCE_DIR}/core_probe.sv)
weft_verilated(Vcore_probe TOP core_probe SOURCES ${sources})
weft_verilated(Vbare_core_probe TOP core_probe SOURCES ${sources} PARAMETERS "HasUnits=1'b0" UNOPTIMISED)
weft_tests(core_tests LINKS weft_toolchain Vcore_probe Vbare_core_probe)

foreach(setting Threads=12 Threads=0 RamBytes=49152 Cores=5 RxDepth=100 Chanends=33 Ports4=7 Links=16)
  string(REGEX REPLACE "=.*" "" parameter ${setting})
  set(name "core_tests: a node with ${setting} does not elaborate")
  add_test(NAME ${name} COMMAND ${VERILATOR_BIN} --lint-only -F ${PROJECT_SOURCE_DIR}/rtl/weft.f
                                --top-module weft_node -G${setting})
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "USERERROR[^\n]*${parameter} [^\n]*, but must")
endforeach()
