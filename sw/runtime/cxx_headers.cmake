# C++'s names for the C headers: <cstdio> is <stdio.h>, with its names also in std.
function(cxx_header name names)
  string(REGEX MATCHALL "[^ ]+" names "${names}")
  foreach(declared IN LISTS names)
    string(APPEND declarations "using ::${declared};\n")
  endforeach()
  if(name MATCHES "math|stdlib")
    set(overloads "#include <weft/cxx_${name}.h>\n")
  endif()
  file(CONFIGURE OUTPUT ${target_dir}/include/c${name} CONTENT
       "#pragma once\n#include <${name}.h>\n${overloads}namespace std {\n${declarations}}\n")
endfunction()

foreach(name assert errno float limits)
  cxx_header(${name} "")
endforeach()
cxx_header(ctype "isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace \
  isupper isxdigit tolower toupper")
cxx_header(inttypes "imaxabs imaxdiv strtoimax strtoumax")
cxx_header(setjmp "jmp_buf longjmp")
cxx_header(signal "raise sig_atomic_t signal")
cxx_header(stdarg "va_list")
cxx_header(stddef "max_align_t ptrdiff_t size_t")
set(integers "intmax_t intptr_t uintmax_t uintptr_t")
foreach(bits 8 16 32 64)
  foreach(kind int uint int_fast uint_fast int_least uint_least)
    string(APPEND integers " ${kind}${bits}_t")
  endforeach()
endforeach()
cxx_header(stdint "${integers}")
cxx_header(math "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp \
  exp2 expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log \
  log10 log1p log2 logb lrint lround modf nan nearbyint nextafter pow remainder remquo rint round \
  scalbln scalbn sin sinh sqrt tan tanh tgamma trunc")
cxx_header(stdio "FILE clearerr fclose feof ferror fflush fgetc fgets fopen fprintf fputc fputs \
  fread fscanf fwrite getc getchar perror printf putc putchar puts scanf setbuf setvbuf size_t \
  snprintf sprintf sscanf ungetc vfprintf vfscanf vprintf vscanf vsnprintf vsprintf vsscanf")
cxx_header(stdlib "_Exit abort abs aligned_alloc atexit atof atoi atol atoll bsearch calloc div \
  div_t exit free getenv labs ldiv ldiv_t llabs lldiv lldiv_t malloc qsort rand realloc size_t \
  srand strtod strtof strtol strtoll strtoul strtoull")
cxx_header(string "memchr memcmp memcpy memmove memset size_t strcat strchr strcmp strcpy strcspn \
  strerror strlen strncat strncmp strncpy strpbrk strrchr strspn strstr strtok")
cxx_header(time "asctime clock clock_t ctime difftime gmtime localtime mktime strftime time \
  time_t tm")
