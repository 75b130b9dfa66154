# The ULX3S top module with a fast serial line, so that a boot takes fewer cycles to simulate.
set(clocks_per_bit 10)
set(baud 9500000)

weft_rtl_list(board_rtl ${PROJECT_SOURCE_DIR}/rtl/weft.f)
weft_rtl_list(board_rtl ${PROJECT_SOURCE_DIR}/synth/rtl/files.f)

# A built-in program is read from the working directory, when the simulation starts.
weft_verilated(Vboard TOP weft_board_bench PARAMETERS Baud=${baud} "RamImage=\"ram/\""
               SOURCES ${board_rtl} ${PROJECT_SOURCE_DIR}/synth/vendor/portable/weft_pll.sv
                       ${CMAKE_CURRENT_SOURCE_DIR}/weft_board_bench.sv)

add_library(rtl_boards STATIC EXCLUDE_FROM_ALL simulation/boards.cpp)
target_compile_options(rtl_boards PRIVATE -O1)
target_compile_definitions(rtl_boards PRIVATE CLOCKS_PER_BIT=${clocks_per_bit})
target_link_libraries(rtl_boards PUBLIC weft_load PRIVATE Vboard)

weft_tests(board_tests LINKS rtl_boards)
