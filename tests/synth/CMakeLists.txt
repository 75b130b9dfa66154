weft_rtl_list(board_rtl ${PROJECT_SOURCE_DIR}/rtl/weft.f)
weft_rtl_list(board_rtl ${PROJECT_SOURCE_DIR}/synth/rtl/files.f)
set(bench ${CMAKE_CURRENT_SOURCE_DIR}/weft_board_bench.sv)

# A built-in program is read from the working directory, when the simulation starts.
weft_verilated(Vboard TOP weft_board_bench PARAMETERS "RamImage=\"ram/\""
               SOURCES ${board_rtl} ${PROJECT_SOURCE_DIR}/synth/vendor/portable/weft_pll.sv ${bench})

# `make synth-netlist` writes the netlist. Lint has nothing to say of what Yosys writes.
weft_verilated(Vnetlist CLASS Vboard TOP weft_board_bench OPTIONS -DNETLIST -Wno-lint -Wno-UNOPTFLAT
               SOURCES ${PROJECT_BINARY_DIR}/synth/netlist/weft_ulx3s.v ${bench})

foreach(model Vboard Vnetlist)
  add_library(${model}_boards STATIC EXCLUDE_FROM_ALL simulation/boards.cpp)
  target_compile_options(${model}_boards PRIVATE -O1)
  target_link_libraries(${model}_boards PUBLIC weft_floor_tests weft_loader PRIVATE ${model})

  add_executable(run_${model} EXCLUDE_FROM_ALL netlist/main.cpp)
  target_link_libraries(run_${model} PRIVATE ${model}_boards)
endforeach()

weft_tests(board_tests LINKS Vboard_boards)
