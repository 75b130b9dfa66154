weft_rtl_files(packages common)
set(resources ${PROJECT_SOURCE_DIR}/rtl/resources)
weft_verilated(Vtimer_bench TOP timer_bench
               SOURCES ${packages} ${resources}/weft_command_pkg.sv ${resources}/weft_timers.sv
                       ${CMAKE_CURRENT_SOURCE_DIR}/timer_bench.sv)

weft_tests(resource_tests LINKS weft_wave Vtimer_bench)
target_compile_definitions(resource_tests PRIVATE PROGRAMS="${CMAKE_CURRENT_SOURCE_DIR}/programs")
