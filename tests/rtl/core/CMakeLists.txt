weft_rtl_files(sources common cells core)
weft_verilated(Vcore_probe TOP core_probe SOURCES ${sources} ${CMAKE_CURRENT_SOURCE_DIR}/core_probe.sv)
weft_tests(core_tests LINKS weft_toolchain Vcore_probe)
