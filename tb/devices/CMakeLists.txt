find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

weft_library(weft_devices LINKS weft_system weft_wave weft_support PNG::PNG PkgConfig::sndfile)
