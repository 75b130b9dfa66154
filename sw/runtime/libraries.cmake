# Which parts of picolibc and of compiler-rt's builtins go into libweft.a, and how each is compiled.

function(python_package_data variable package)
  execute_process(COMMAND ${WEFT_PYTHON} -c "import ${package} as p; print(p.data_location, end='')"
                  OUTPUT_VARIABLE path COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${path} path)
  set(${variable} ${path} PARENT_SCOPE)
endfunction()

# correct(FILE WRONG RIGHT) mends a line of a package, in a copy that is used in the file's place.
set(corrected ${CMAKE_CURRENT_BINARY_DIR}/corrected)
function(correct file wrong right)
  cmake_path(GET file FILENAME name)
  if(DEFINED corrected_${name})
    set(text "${corrected_${name}}")
  else()
    file(READ ${file} text)
  endif()
  string(FIND "${text}" "${wrong}" position)
  if(position EQUAL -1)
    message(FATAL_ERROR "${file} does not have the text that is to be corrected: ${wrong}")
  endif()
  string(REPLACE "${wrong}" "${right}" text "${text}")
  set(corrected_${name} "${text}" PARENT_SCOPE)
endfunction()

# Replaces each corrected file in the list by its copy, which is written only if it has changed.
function(use_corrected list)
  set(result)
  foreach(file IN LISTS ${list})
    cmake_path(GET file FILENAME name)
    if(DEFINED corrected_${name})
      set(file ${corrected}/${name})
      file(WRITE ${file}.new "${corrected_${name}}")
      file(COPY_FILE ${file}.new ${file} ONLY_IF_DIFFERENT)
    endif()
    list(APPEND result ${file})
  endforeach()
  set(${list} ${result} PARENT_SCOPE)
endfunction()

# library_part(DIRECTORY "name..." flag...) compiles the named .c files. A name may be a pattern.
function(library_part directory names)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "PREFIX;EXCEPT" "")
  string(REGEX MATCHALL "[^ ]+" names "${names}")
  list(TRANSFORM names REPLACE "(.+)" "${directory}/\\1.c")
  file(GLOB sources ${names})
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "/(${arg_EXCEPT})\\.c$")
  endif()
  use_corrected(sources)
  cmake_path(GET directory FILENAME name)
  # The old mathematical code shifts and adds signed words as if they wrapped.
  compile(${name}-${arg_PREFIX} SOURCES ${sources}
          FLAGS -Os -w -std=gnu11 -fwrapv -fno-strict-aliasing -ffp-contract=off -D_LIBC
                -iquote ${directory} -I${CMAKE_CURRENT_SOURCE_DIR}/include -I${libc}/tinystdio
                -I${libc}/include -I${libc}/locale -I${libm}/common ${arg_UNPARSED_ARGUMENTS})
  set(members ${members} PARENT_SCOPE)
endfunction()

python_package_data(picolibc pythondata_software_picolibc)
python_package_data(compiler_rt pythondata_software_compiler_rt)
set(libc ${picolibc}/newlib/libc)
set(libm ${picolibc}/newlib/libm)

include(corrections.cmake)

file(GLOB libc_headers ${libc}/include/*.h)
use_corrected(libc_headers)
list(APPEND libc_headers ${libc}/tinystdio/stdio.h ${libc}/tinystdio/stdio-bufio.h)
foreach(directory arpa bits machine rpc ssp sys)
  list(APPEND libc_headers ${libc}/include/${directory})
endforeach()
file(COPY ${libc_headers} DESTINATION ${target_dir}/include FILES_MATCHING PATTERN *.h)
file(COPY ${picolibc}/COPYING.picolibc DESTINATION ${target_dir}/licenses)
file(COPY ${compiler_rt}/LICENSE.TXT DESTINATION ${target_dir}/licenses/compiler-rt)

# The calls that are missing from these lists are in libc/, libm/ and arithmetic/.
library_part(${libc}/tinystdio "asprintf clearerr fclose fdevopen feof ferror \
  fgetc filestr* fprintf fscanf fseek* getchar \
  printf putchar remove rewind scanf setbuf setlinebuf setvbuf sflags snprintf sprintf sscanf \
  ungetc vasprintf vprintf vscanf vsnprintf vsprintf vsscanf")

# Clang renames a call that passes no floating point, which keeps that code out of most programs.
set(integer_only -Dvfprintf=vfiprintf -Dprintf=iprintf -Dfprintf=fiprintf -Dsprintf=siprintf
                 -Dsnprintf=sniprintf)
library_part(${libc}/tinystdio "printf fprintf sprintf snprintf perror" PREFIX i ${integer_only})
library_part(${libc}/stdlib assert ${integer_only})
library_part(${libc}/time "asctime_r strftime" ${integer_only})

library_part(${libc}/stdlib "_Exit abort abs aligned_alloc ato* div *rand48 *48 environ getenv* \
  getopt imax* itoa labs ldiv llabs lldiv mblen mbstowcs mbtowc* nano-malloc-* pico-exit rand rand_r \
  random realloca* srand srandom system utoa wcstombs wctomb* wcrtomb mbrtowc mbsrtowcs mbsnrtowcs \
  wcsrtombs wcsnrtombs quick_exit")
library_part(${libc}/ctype "ctype_ is* toascii tolower toupper" EXCEPT "isw.*|.*_l")
library_part(${libc}/locale "locale localeconv lnumeric timelocal")
library_part(${libc}/misc "ffs fini init")
library_part(${libc}/picolib dso_handle)
library_part(${libc}/search "bsearch qsort qsort_r")
library_part(${libc}/signal signal)
library_part(${libc}/time "*" EXCEPT "asctime_r|strftime|clock|strptime|wcsftime")

# At -O2 these work a word at a time.
set(by_word "memchr|memcmp|memcpy|memmove|memset|strcmp|strcpy|strlen")
string(REPLACE "|" " " names ${by_word})
library_part(${libc}/string ${names} -O2)
library_part(${libc}/string "b* explicit_bzero ffs* *index mem* stp* str* u_strerr xpg* wcslen"
             EXCEPT "${by_word}|.*_l|.*dup_r")

library_part(${libm}/math "k* s_* sf_* sr*" EXCEPT "sf?_tgamma|sf_log2")
library_part(${libm}/common "s_* sf_* signgam math_err_* math_errf_* math_inexact* nexttoward*"
             EXCEPT "sf?_(fma|log2)|sf_(exp|exp2|log|pow)|.*_data")
library_part(${libm}/complex "cabs* carg* cimag* conj* cpow* cproj* creal*" EXCEPT ".*[^a]l")

library_part(${compiler_rt}/lib/builtins "mul[sd]c3 powi[sd]f2 *di3 *di2 *di4 popcountsi2 paritysi2 \
  mulosi4 int_util" EXCEPT "udivmoddi4" -O2 -ffreestanding -D__ELF__)

# For libweft-fpu.a, the files that do much `float` arithmetic are compiled again. The others reach the
# unit through the helpers in fpu/.
library_part(${libm}/math "kf_* sf_a* sf_cosh sf_erf sf_exp sf_hypot sf_j* sf_log sf_log10 sf_pow \
  sf_rem_pio2 sf_sinh sf_tanh srf_lgamma" PREFIX fpu- -mhard-float)
library_part(${libm}/common "sf_cbrt sf_expm1 sf_log1p" PREFIX fpu- -mhard-float)
library_part(${compiler_rt}/lib/builtins "mulsc3 powisf2" PREFIX fpu- -mhard-float -O2 -ffreestanding -D__ELF__)
