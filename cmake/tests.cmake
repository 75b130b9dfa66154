enable_testing()
add_custom_target(tests)

find_package(Catch2 REQUIRED)
include(Catch)
find_package(verilator REQUIRED HINTS $ENV{VERILATOR_ROOT})

# weft_tests(NAME [LINKS library...])
# A Catch2 program of every .cpp file in this directory. Each test case is one ctest entry.
function(weft_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINKS)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name} PRIVATE weft_test_support ${arg_LINKS})
  add_dependencies(tests ${name})
  catch_discover_tests(${name} TEST_PREFIX "${name}: " PROPERTIES TIMEOUT 900)
endfunction()

# weft_verilated(NAME TOP module SOURCES file... [PARAMETERS Name=value...])
# A library that holds one Verilated module as the class NAME, in "NAME.h", with assertions on.
function(weft_verilated name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" TOP "SOURCES;PARAMETERS")
  list(TRANSFORM arg_PARAMETERS PREPEND -G)
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_custom_command(
    OUTPUT ${directory}/all.cpp ${directory}/${name}.h
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${directory}
    COMMAND ${VERILATOR_BIN} --cc --assert --prefix ${name} --top-module ${arg_TOP}
            --Mdir ${directory} ${arg_PARAMETERS} ${arg_SOURCES}
    COMMAND sh -c "cat ${name}/${name}*.cpp > ${name}/all.cpp"
    DEPENDS ${arg_SOURCES}
    COMMENT "Verilating ${name}" VERBATIM)
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${directory}/all.cpp)
  target_compile_options(${name} PRIVATE -O1)
  target_include_directories(${name} SYSTEM PUBLIC ${directory})
  target_link_libraries(${name} PUBLIC verilated_runtime)
endfunction()

add_library(verilated_runtime STATIC EXCLUDE_FROM_ALL ${VERILATOR_ROOT}/include/verilated.cpp
            ${VERILATOR_ROOT}/include/verilated_threads.cpp)
target_compile_options(verilated_runtime PRIVATE -O1)
target_include_directories(verilated_runtime SYSTEM PUBLIC ${VERILATOR_ROOT}/include
                           ${VERILATOR_ROOT}/include/vltstd)
target_link_libraries(verilated_runtime PUBLIC Threads::Threads)

# weft_rtl_files(VARIABLE part...)
# The sources of those directories of rtl/, in the order of their file lists.
function(weft_rtl_files variable)
  foreach(part IN LISTS ARGN)
    set(directory ${PROJECT_SOURCE_DIR}/rtl/${part})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${directory}/files.f)
    file(STRINGS ${directory}/files.f files)
    list(TRANSFORM files PREPEND ${directory}/)
    list(APPEND all ${files})
  endforeach()
  set(${variable} ${all} PARENT_SCOPE)
endfunction()
