# Instead of the Makefile: cmake -B build --toolchain PREFIX/share/weft/weft-toolchain.cmake
cmake_minimum_required(VERSION 3.22)
project(app C CXX ASM)

# Every source and archive in this directory goes into the program.
file(GLOB sources CONFIGURE_DEPENDS *.c *.cc *.cpp *.cxx *.C *.s *.S)
file(GLOB archives CONFIGURE_DEPENDS *.a)
add_executable(app ${sources})
target_link_libraries(app ${archives})

# Proves the deadlines that the sources state with <weft/timing.h>.
add_custom_target(deadlines ALL COMMAND ${weft_programs}/weft timing $<TARGET_FILE:app> VERBATIM)

enable_testing()
add_test(NAME app COMMAND app)
