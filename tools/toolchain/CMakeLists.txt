find_package(PkgConfig REQUIRED)
pkg_check_modules(elfutils REQUIRED IMPORTED_TARGET libelf libdw)

weft_library(weft_toolchain LINKS weft_isa weft_support PkgConfig::elfutils)
set_source_files_properties(driver/compile.cpp PROPERTIES COMPILE_DEFINITIONS
                            "WEFT_VERSION=\"${PROJECT_VERSION}\"")
