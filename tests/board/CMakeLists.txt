# The ULX3S top module with a fast serial line, so that a boot takes fewer cycles to simulate.
set(clocks_per_bit 10)
set(baud 9500000)

file(GLOB_RECURSE board_rtl CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rtl/* ${PROJECT_SOURCE_DIR}/synth/rtl/*)
set(bench ${CMAKE_CURRENT_SOURCE_DIR}/weft_board_bench.sv)

# weft_boards(NAME VERILATOR_ARGUMENT...): the class Boards, around one form of the bench.
function(weft_boards name)
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_custom_command(
    OUTPUT ${directory}/all.cpp ${directory}/Vboard.h
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${directory}
    COMMAND ${VERILATOR_BIN} --cc --prefix Vboard --top-module weft_board_bench --Mdir ${directory}
            --output-split-cfuncs 500 ${ARGN} ${bench}
    COMMAND sh -c "cat ${name}/Vboard*.cpp > ${name}/all.cpp"
    DEPENDS ${board_rtl} ${bench} ${WEFT_NETLIST}
    COMMENT "Verilating ${name}" VERBATIM)
  add_library(${name}_model STATIC EXCLUDE_FROM_ALL ${directory}/all.cpp)
  target_compile_options(${name}_model PRIVATE -O1)
  target_include_directories(${name}_model SYSTEM PUBLIC ${directory})
  target_link_libraries(${name}_model PUBLIC verilated_runtime)

  add_library(${name} STATIC EXCLUDE_FROM_ALL simulation/boards.cpp)
  target_compile_options(${name} PRIVATE -O1)
  target_compile_definitions(${name} PRIVATE CLOCKS_PER_BIT=${clocks_per_bit})
  target_link_libraries(${name} PUBLIC weft_load PRIVATE ${name}_model)
endfunction()

# A built-in program is read from the working directory, when the simulation starts.
weft_boards(rtl_boards -F ${PROJECT_SOURCE_DIR}/rtl/weft.f -F ${PROJECT_SOURCE_DIR}/synth/rtl/files.f
            ${PROJECT_SOURCE_DIR}/synth/vendor/portable/weft_pll.sv -GBaud=${baud} "-GRamImage=\"ram/\"")

weft_tests(board_tests LINKS rtl_boards)
