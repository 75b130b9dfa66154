# Whole nodes are slow to compile, so these are as small as they come.
weft_rtl_list(everything ${PROJECT_SOURCE_DIR}/rtl/weft.f)
set(least Threads=2 RamBytes=4096 Locks=0 Timers=0 Clocks=0 Chanends=2 Ports1=0)

weft_verilated(Vparallel_mesh TOP weft_mesh SOURCES ${everything} UNOPTIMISED
               PARAMETERS ${least} Width=3 Height=1 "Nrz=1'b0")
weft_verilated(Vnrz_mesh TOP weft_mesh SOURCES ${everything} UNOPTIMISED
               PARAMETERS ${least} Width=2 Height=2)

weft_tests(mesh_rtl_tests LINKS weft_fabric weft_host Vparallel_mesh Vnrz_mesh)
target_compile_definitions(mesh_rtl_tests PRIVATE RX_TIMEOUT=${WEFT_TEST_RX_TIMEOUT})
target_sources(mesh_rtl_tests PRIVATE ../bench.cpp)
