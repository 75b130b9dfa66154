# Which parts of picolibc and of compiler-rt's builtins go into libweft.a, and how each is compiled.

function(python_package_data variable package)
  execute_process(COMMAND ${WEFT_PYTHON} -c "import ${package} as p; print(p.data_location, end='')"
                  OUTPUT_VARIABLE path COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${path} path)
  set(${variable} ${path} PARENT_SCOPE)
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
  cmake_path(GET directory FILENAME name)
  compile(${name}-${arg_PREFIX} SOURCES ${sources}
          FLAGS -Os -w -std=gnu11 -D_LIBC -I${CMAKE_CURRENT_SOURCE_DIR}/include -I${libc}/tinystdio
                -I${libc}/include -I${libc}/locale -I${libm}/common ${arg_UNPARSED_ARGUMENTS})
  set(members ${members} PARENT_SCOPE)
endfunction()

python_package_data(picolibc pythondata_software_picolibc)
python_package_data(compiler_rt pythondata_software_compiler_rt)
set(libc ${picolibc}/newlib/libc)
set(libm ${picolibc}/newlib/libm)

file(COPY ${libc}/include/ ${libc}/tinystdio/stdio.h ${libc}/tinystdio/stdio-bufio.h
     DESTINATION ${target_dir}/include FILES_MATCHING PATTERN *.h)
file(COPY ${picolibc}/COPYING.picolibc DESTINATION ${target_dir}/licenses)
file(COPY ${compiler_rt}/LICENSE.TXT DESTINATION ${target_dir}/licenses/compiler-rt)

# libc/print.c and libc/fread.c stand in for the calls that are missing here.
library_part(${libc}/tinystdio "asprintf bufio clearerr fclose fdevopen fdopen feof ferror \
  fgetc fgets fileno filestr* fmemopen fopen fprintf fscanf fseek* ftell* getchar matchcaseprefix \
  printf putchar remove rewind scanf setbuf setlinebuf setvbuf sflags snprintf sprintf sscanf \
  strtod strtof strtoimax strtol strtoll strtoul strtoull strtoumax ungetc vasprintf \
  vfiprintf vprintf vscanf vsnprintf vsprintf vsscanf ato?_ryu ryu_*")
library_part(${libc}/tinystdio vfprintf -include ${CMAKE_CURRENT_SOURCE_DIR}/libc/decimal.h)
library_part(${libc}/tinystdio vfscanf -DFORMAT_DEFAULT_DOUBLE)

# Clang renames a call that passes no floating point, which keeps that code out of most programs.
set(integer_only -Dvfprintf=vfiprintf -Dprintf=iprintf -Dfprintf=fiprintf -Dsprintf=siprintf
                 -Dsnprintf=sniprintf)
library_part(${libc}/tinystdio "printf fprintf sprintf snprintf perror" PREFIX i ${integer_only})
library_part(${libc}/stdlib assert ${integer_only})
library_part(${libc}/time "asctime_r strftime" ${integer_only})

library_part(${libc}/stdlib "_Exit abort abs aligned_alloc ato* div *rand48 *48 environ getenv* \
  getopt imax* itoa labs ldiv llabs lldiv mblen mbstowcs mbtowc* nano-malloc-* pico-* rand rand_r \
  random realloca* srand srandom system utoa wcstombs wctomb* wcrtomb mbrtowc mbsrtowcs mbsnrtowcs \
  wcsrtombs wcsnrtombs")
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

# libc/long_double.S gives the long double functions.
library_part(${libm}/math "k* s_* sf_* sr*")
library_part(${libm}/common "s_* sf_* signgam math_err_* math_errf_* math_inexact*"
             EXCEPT "sf_(exp|exp2|log|log2|pow)|.*_data")
library_part(${libm}/complex "c*" EXCEPT ".*l|cephes_subrl")
library_part(${libm}/complex creal)

library_part(${compiler_rt}/lib/builtins "*sf3 *df3 *sf2 *df2 *sc3 *dc3 *di3 *di2 *di4 popcountsi2 \
  paritysi2 mulosi4 fix*[sd]f[sd]i float*[sd]i[sd]f int_util" EXCEPT "trunctf.*|.*hf.*"
             -O2 -ffreestanding -D__ELF__)
