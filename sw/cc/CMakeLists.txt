add_executable(weft-cc main.cpp)
target_link_libraries(weft-cc PRIVATE weft_toolchain)
