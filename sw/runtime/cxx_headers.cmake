# C++'s names for the C headers: <cstdio> is <stdio.h>, with its commonest names also in std.
function(cxx_header name names)
  string(REGEX MATCHALL "[^ ]+" names "${names}")
  foreach(declared IN LISTS names)
    string(APPEND declarations "using ::${declared};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${target_dir}/include/c${name}
       CONTENT "#pragma once\n#include <${name}.h>\nnamespace std {\n${declarations}}\n")
endfunction()

foreach(name assert errno float inttypes limits)
  cxx_header(${name} "")
endforeach()
cxx_header(ctype "isalnum isalpha iscntrl isdigit isgraph islower isprint ispunct isspace isupper \
  isxdigit tolower toupper")
cxx_header(math "acos asin atan atan2 ceil cos cosh exp fabs floor fmod frexp hypot ldexp log log10 \
  log2 lround modf pow round sin sinh sqrt tan tanh trunc")
cxx_header(setjmp "jmp_buf longjmp")
cxx_header(stdarg "va_list")
cxx_header(stddef "max_align_t ptrdiff_t size_t")
cxx_header(stdint "int8_t int16_t int32_t int64_t intmax_t intptr_t uint8_t uint16_t uint32_t \
  uint64_t uintmax_t uintptr_t")
cxx_header(stdio "FILE feof ferror fflush fgetc fgets fprintf fputc fputs fread fscanf fwrite getchar \
  perror printf putchar puts scanf size_t snprintf sprintf sscanf ungetc vfprintf vprintf vsnprintf")
cxx_header(stdlib "abort abs atexit atof atoi atol bsearch calloc div exit free labs llabs malloc \
  qsort rand realloc size_t srand strtod strtol strtoll strtoul strtoull")
cxx_header(string "memchr memcmp memcpy memmove memset size_t strcat strchr strcmp strcpy strcspn \
  strerror strlen strncat strncmp strncpy strrchr strspn strstr strtok")
cxx_header(time "clock clock_t difftime gmtime mktime strftime time time_t tm")
