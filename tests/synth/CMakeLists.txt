weft_rtl_list(board_rtl ${PROJECT_SOURCE_DIR}/rtl/weft.f)
set(bench ${CMAKE_CURRENT_SOURCE_DIR}/weft_board_bench.sv)
file(GLOB board_files ${PROJECT_SOURCE_DIR}/synth/boards/* ${PROJECT_SOURCE_DIR}/constraints/*)

# Only a change of what `weft synth` writes, and not of `weft`, makes a board be Verilated again.
# A built-in program is read from the working directory, when the simulation starts.
function(simulated_board model system)
  set(written ${CMAKE_CURRENT_BINARY_DIR}/${system}/weft_system.sv ${CMAKE_CURRENT_BINARY_DIR}/${system}/weft_board.sv)
  add_custom_command(
    OUTPUT ${written}
    COMMAND weft synth ${CMAKE_CURRENT_SOURCE_DIR}/${system}.toml --stop-after sources -o ${system}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${system}/weft-work/weft_system.sv
            ${system}/weft-work/weft_board.sv ${system}
    DEPENDS weft ${system}.toml ${board_files}
    COMMENT "Writing the board ${system}" VERBATIM)
  weft_verilated(${model} CLASS Vboard TOP weft_board_bench ${ARGN}
                 SOURCES ${board_rtl} ${PROJECT_SOURCE_DIR}/synth/rtl/weft_board_support.sv ${written} ${bench})
endfunction()

simulated_board(Vboard bench)
simulated_board(Vminimal bench-minimal UNOPTIMISED OPTIONS -DMINIMAL)

# `make synth-netlist` writes the netlist. Lint has nothing to say of what Yosys writes.
weft_verilated(Vnetlist CLASS Vboard TOP weft_board_bench OPTIONS -Wno-lint -Wno-UNOPTFLAT
               SOURCES ${PROJECT_BINARY_DIR}/synth/netlist/weft_board.v ${bench})

foreach(model Vboard Vminimal Vnetlist)
  add_library(${model}_boards STATIC EXCLUDE_FROM_ALL simulation/boards.cpp)
  target_compile_options(${model}_boards PRIVATE -O1)
  target_link_libraries(${model}_boards PUBLIC weft_floor_tests weft_loader PRIVATE ${model})

  add_executable(run_${model} EXCLUDE_FROM_ALL netlist/main.cpp)
  target_link_libraries(run_${model} PRIVATE ${model}_boards)
endforeach()

weft_tests(board_tests LINKS Vboard_boards weft_synthesis)
add_dependencies(board_tests run_Vminimal)
