# Instead of the Makefile: cmake -B build --toolchain PREFIX/share/weft/weft-toolchain.cmake
cmake_minimum_required(VERSION 3.22)
project(app C)

add_executable(app main.c)

enable_testing()
add_test(NAME app COMMAND app)
