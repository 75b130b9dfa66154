option(WEFT_FUZZ "Link the fuzz targets with libFuzzer (needs clang)" OFF)
set(corpus ${PROJECT_BINARY_DIR}/corpus)
set(seed ${CMAKE_CURRENT_SOURCE_DIR}/seed.s)

add_custom_target(fuzzers
  COMMAND ${CMAKE_COMMAND} -E copy ${seed} ${corpus}/assembler
  COMMAND weft-cc -g -c ${seed} -o ${corpus}/linker/seed.o
  COMMAND weft-cc -g -nostdlib ${seed} -o ${corpus}/linker/seed.elf
  COMMAND ${CMAKE_AR} rc ${corpus}/linker/seed.a ${corpus}/linker/seed.o VERBATIM)

if(WEFT_FUZZ)
  # Only the code that is fuzzed pays for the counters.
  target_compile_options(weft_toolchain PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_options(weft_link PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_options(weft_capture PRIVATE -fsanitize=fuzzer-no-link)
endif()

function(weft_fuzzer name library)
  if(WEFT_FUZZ)
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}.cpp)
    target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer-no-link)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
    file(MAKE_DIRECTORY ${corpus}/${name})
  else()
    # Compiled with the tests, so that it keeps up with the code it calls.
    add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL ${name}.cpp)
    add_dependencies(tests fuzz_${name})
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${library})
endfunction()

weft_fuzzer(assembler weft_toolchain)
weft_fuzzer(linker weft_toolchain)
weft_fuzzer(link_decoder weft_capture)
