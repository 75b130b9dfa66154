# Builds what `weft cc` links programs with: the headers, crt0.o, libweft.a and libweft-fpu.a.
set(target_dir ${PROJECT_BINARY_DIR}/share/weft/target)
set(drivers ${PROJECT_SOURCE_DIR}/sw/drivers)

# The library's assembly text depends on clang and on the few files of weft-cc that run it. Their
# hash stands for weft-cc, with the build tool and with ccache, so that relinking it compiles nothing.
find_program(clang NAMES $ENV{WEFT_CLANG} clang-19 clang-22 clang REQUIRED NO_CACHE)
execute_process(COMMAND ${clang} --version OUTPUT_VARIABLE compiler_hash COMMAND_ERROR_IS_FATAL ANY)
file(GLOB compiler_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/toolchain/ir/*
     ${PROJECT_SOURCE_DIR}/tools/toolchain/driver/clang.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${compiler_sources})
foreach(source IN LISTS compiler_sources)
  file(READ ${source} text)
  string(SHA1 compiler_hash "${compiler_hash}${text}")
endforeach()

# In its depend mode, ccache does not run the preprocessor first.
set(cached env WEFT_CLANG=${clang} CCACHE_COMPILERCHECK=string:${compiler_hash} CCACHE_DEPEND=1
           CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CMAKE_CXX_COMPILER_LAUNCHER})

# compile(PREFIX FLAGS flag... SOURCES file... [DEPENDS file...])
# Adds to `members` the assembly text of each source. Clang is slow and our own steps are quick, so a
# change to the toolchain repeats only the scheduling and the assembling.
function(compile prefix)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FLAGS;SOURCES;DEPENDS")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(GET source STEM name)
    set(output ${prefix}${name}.s)
    if(source MATCHES "\\.S$")
      set(command env WEFT_CLANG=${clang} $<TARGET_FILE:weft-cc> -E)
    else()
      set(command ${cached} $<TARGET_FILE:weft-cc> -S -MD -fno-schedule-insns)
    endif()
    add_custom_command(
      OUTPUT ${output} DEPENDS ${source} ${arg_DEPENDS} ${CMAKE_CURRENT_SOURCE_DIR}/include/picolibc.h
      COMMAND ${command} -nostdinc -fno-builtin ${arg_FLAGS} ${source} -o ${output}
      COMMENT "Compiling ${prefix}${name} for the target" VERBATIM)
    list(APPEND members ${CMAKE_CURRENT_BINARY_DIR}/${output})
  endforeach()
  set(members ${members} PARENT_SCOPE)
endfunction()

# Adds to `headers` a copy of each file, at the same place in the target's include directory.
function(publish_headers directory)
  foreach(header IN LISTS ARGN)
    cmake_path(RELATIVE_PATH header BASE_DIRECTORY ${directory} OUTPUT_VARIABLE name)
    add_custom_command(OUTPUT ${target_dir}/include/${name} DEPENDS ${header}
                       COMMAND ${CMAKE_COMMAND} -E copy ${header} ${target_dir}/include/${name}
                       COMMENT "Copying <${name}>" VERBATIM)
    list(APPEND headers ${target_dir}/include/${name})
  endforeach()
  set(headers ${headers} PARENT_SCOPE)
endfunction()

include(libraries.cmake)

publish_headers(${PROJECT_BINARY_DIR}/generated ${WEFT_ARCH_HEADER})
foreach(directory ${CMAKE_CURRENT_SOURCE_DIR}/include ${drivers}/include)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${directory}/*)
  publish_headers(${directory} ${found})
endforeach()

set(own_flags -Os -std=gnu11 -Wall -Wextra -Wshadow -Werror -I${CMAKE_CURRENT_SOURCE_DIR}
              -isystem ${target_dir}/include -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
file(GLOB private_headers CONFIGURE_DEPENDS */*.h ${drivers}/*.h)
foreach(part start host threads fabric libc libm arithmetic compiler ${drivers})
  file(GLOB sources CONFIGURE_DEPENDS ${part}/*.c ${part}/*.S)
  cmake_path(GET part FILENAME name)
  compile(${name}- FLAGS ${own_flags} SOURCES ${sources} DEPENDS ${headers} ${private_headers})
endforeach()

compile(fpu- FLAGS ${own_flags} -mhard-float DEPENDS ${headers} ${private_headers} SOURCES
        ${CMAKE_CURRENT_SOURCE_DIR}/fpu/float_operations.c ${CMAKE_CURRENT_SOURCE_DIR}/libm/complex_float.c)

# archive(NAME text...) assembles the texts into a library, and adds that to `archives`.
function(archive name)
  set(library ${target_dir}/lib/${name})
  list(TRANSFORM ARGN REPLACE "^.*/" "" OUTPUT_VARIABLE texts)
  list(TRANSFORM texts REPLACE "\\.s$" ".o" OUTPUT_VARIABLE objects)
  add_custom_command(
    OUTPUT ${library} DEPENDS weft-cc ${ARGN}
    COMMAND weft-cc -c ${texts}
    COMMAND ${CMAKE_COMMAND} -E rm -f ${library}
    COMMAND ${CMAKE_AR} qcS ${library} ${objects}
    COMMENT "Assembling the target's ${name}" VERBATIM)
  set(archives ${archives} ${library} PARENT_SCOPE)
endfunction()

set(crt0 ${CMAKE_CURRENT_BINARY_DIR}/start-crt0.s)
add_custom_command(OUTPUT ${target_dir}/lib/crt0.o DEPENDS weft-cc ${crt0}
                   COMMAND weft-cc -c ${crt0} -o ${target_dir}/lib/crt0.o VERBATIM)

set(fpu_members ${members})
list(FILTER fpu_members INCLUDE REGEX "fpu-[^/]*$")
list(REMOVE_ITEM members ${crt0} ${fpu_members})
archive(libweft.a ${members})
archive(libweft-fpu.a ${fpu_members})
add_custom_target(weft_runtime ALL DEPENDS ${headers} ${target_dir}/lib/crt0.o ${archives})
add_dependencies(weft_runtime weft-cc)
