# Builds C, C++ and assembly for Weft: cmake --toolchain PREFIX/share/weft/weft-toolchain.cmake
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR xcore)

get_filename_component(weft_programs "${CMAKE_CURRENT_LIST_DIR}/../../bin" ABSOLUTE)
foreach(language C CXX ASM)
  set(CMAKE_${language}_COMPILER "${weft_programs}/weft-cc")
  set(CMAKE_EXECUTABLE_SUFFIX_${language} .elf)
endforeach()

# add_test() runs a program in the simulator.
set(CMAKE_CROSSCOMPILING_EMULATOR "${weft_programs}/weft" run)

# The host's libraries and headers are of no use on the target.
set(CMAKE_FIND_ROOT_PATH "${CMAKE_CURRENT_LIST_DIR}/target")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
