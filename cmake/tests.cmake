enable_testing()
add_custom_target(tests)
add_custom_target(benches)  # the tests that hold Verilated RTL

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
  if(arg_LINKS MATCHES "(^|;)V")
    add_dependencies(benches ${name})
  endif()
  catch_discover_tests(${name} TEST_PREFIX "${name}: " PROPERTIES TIMEOUT 900)
endfunction()

# weft_verilated(NAME TOP module SOURCES file... [PARAMETERS Name=value...] [OPTIONS option...]
#                [CLASS class] [UNOPTIMISED])
# A library that holds one Verilated module as the class NAME or CLASS, with assertions on.
# NAME starts with V. UNOPTIMISED is for a large one that runs only briefly. Clang takes a fraction of
# GCC's time on these.
set(WEFT_BENCH_OPT -O1 CACHE STRING "How Verilated benches are optimised")
find_program(WEFT_CLANGXX NAMES clang++-19 clang++-22 clang++ REQUIRED NO_CACHE)
function(weft_verilated name)
  cmake_parse_arguments(PARSE_ARGV 1 arg UNOPTIMISED "TOP;CLASS" "SOURCES;PARAMETERS;OPTIONS")
  if(NOT arg_CLASS)
    set(arg_CLASS ${name})
  endif()
  list(TRANSFORM arg_PARAMETERS PREPEND -G)
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set(compile ${CMAKE_CXX_COMPILER_LAUNCHER} ${WEFT_CLANGXX} -std=c++20 -w -fPIE -c
              -I${VERILATOR_ROOT}/include -I${VERILATOR_ROOT}/include/vltstd)
  set(objects ${directory}/fast.o ${directory}/slow.o)
  add_custom_command(
    OUTPUT ${objects} ${directory}/${arg_CLASS}.h
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${directory}
    COMMAND ${VERILATOR_BIN} --cc --assert --prefix ${arg_CLASS} --top-module ${arg_TOP} --Mdir ${directory}
            --output-split-cfuncs 500 ${arg_OPTIONS} ${arg_PARAMETERS} ${arg_SOURCES}
    COMMAND sh -c "cd ${name} && cat *__Slow.cpp >slow && rm *__Slow.cpp && cat *.cpp >fast.cpp && mv slow slow.cpp"
    COMMAND ${compile} $<IF:$<BOOL:${arg_UNOPTIMISED}>,-O0,${WEFT_BENCH_OPT}> ${name}/fast.cpp -o ${name}/fast.o
    COMMAND ${compile} -O0 ${name}/slow.cpp -o ${name}/slow.o
    DEPENDS ${arg_SOURCES}
    COMMENT "Verilating ${name}" VERBATIM)
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${objects})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(${name} SYSTEM PUBLIC ${directory})
  target_link_libraries(${name} PUBLIC verilated_runtime)
endfunction()

add_library(verilated_runtime STATIC EXCLUDE_FROM_ALL ${VERILATOR_ROOT}/include/verilated.cpp
            ${VERILATOR_ROOT}/include/verilated_threads.cpp)
target_compile_options(verilated_runtime PRIVATE -O1)
target_include_directories(verilated_runtime SYSTEM PUBLIC ${VERILATOR_ROOT}/include
                           ${VERILATOR_ROOT}/include/vltstd)
# clang leaves the runtime's calls of std::atomic::is_lock_free to libatomic.
target_link_libraries(verilated_runtime PUBLIC Threads::Threads atomic)

# weft_rtl_list(VARIABLE list)
# Appends the sources that a Verilog file list names, in order.
function(weft_rtl_list result list)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list})
  cmake_path(GET list PARENT_PATH directory)
  file(STRINGS ${list} lines)
  foreach(line IN LISTS lines)
    if(line MATCHES "^-F (.*)")
      weft_rtl_list(${result} ${directory}/${CMAKE_MATCH_1})
    else()
      list(APPEND ${result} ${directory}/${line})
    endif()
  endforeach()
  set(${result} ${${result}} PARENT_SCOPE)
endfunction()

# weft_rtl_files(VARIABLE part...)
# The sources of those directories of rtl/.
set(WEFT_BENCH_RTL ${PROJECT_SOURCE_DIR}/rtl CACHE PATH "The RTL that benches of single blocks test")
function(weft_rtl_files variable)
  set(all "")
  foreach(part IN LISTS ARGN)
    weft_rtl_list(all ${WEFT_BENCH_RTL}/${part}/files.f)
  endforeach()
  set(${variable} ${all} PARENT_SCOPE)
endfunction()
