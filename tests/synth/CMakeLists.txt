weft_rtl_list(board_rtl ${PROJECT_SOURCE_DIR}/rtl/weft.f)
set(bench ${CMAKE_CURRENT_SOURCE_DIR}/weft_board_bench.sv)

# Only a change of what `weft synth` writes, and not of `weft`, makes the board be Verilated again.
set(written ${CMAKE_CURRENT_BINARY_DIR}/weft_system.sv ${CMAKE_CURRENT_BINARY_DIR}/weft_board.sv)
file(GLOB board_files ${PROJECT_SOURCE_DIR}/synth/boards/* ${PROJECT_SOURCE_DIR}/constraints/*)
add_custom_command(
  OUTPUT ${written}
  COMMAND weft synth ${CMAKE_CURRENT_SOURCE_DIR}/bench.toml --stop-after sources -o bench
  COMMAND ${CMAKE_COMMAND} -E copy_if_different bench/weft-work/weft_system.sv bench/weft-work/weft_board.sv .
  DEPENDS weft bench.toml ${board_files}
  COMMENT "Writing the simulated board" VERBATIM)

# A built-in program is read from the working directory, when the simulation starts.
weft_verilated(Vboard TOP weft_board_bench
               SOURCES ${board_rtl} ${PROJECT_SOURCE_DIR}/synth/rtl/weft_board_support.sv ${written} ${bench})

# `make synth-netlist` writes the netlist. Lint has nothing to say of what Yosys writes.
weft_verilated(Vnetlist CLASS Vboard TOP weft_board_bench OPTIONS -Wno-lint -Wno-UNOPTFLAT
               SOURCES ${PROJECT_BINARY_DIR}/synth/netlist/weft_board.v ${bench})

foreach(model Vboard Vnetlist)
  add_library(${model}_boards STATIC EXCLUDE_FROM_ALL simulation/boards.cpp)
  target_compile_options(${model}_boards PRIVATE -O1)
  target_link_libraries(${model}_boards PUBLIC weft_floor_tests weft_loader PRIVATE ${model})

  add_executable(run_${model} EXCLUDE_FROM_ALL netlist/main.cpp)
  target_link_libraries(run_${model} PRIVATE ${model}_boards)
endforeach()

weft_tests(board_tests LINKS Vboard_boards weft_synthesis)
