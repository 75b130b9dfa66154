find_package(ZLIB REQUIRED)

# GTKWave's library for FST files, which comes with Verilator.
set(gtkwave ${VERILATOR_ROOT}/include/gtkwave)
set(sources ${gtkwave}/fstapi.c ${gtkwave}/fastlz.c ${gtkwave}/lz4.c)
set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
add_library(fstapi STATIC ${sources})
set_target_properties(fstapi PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
# Its own way to write a VCD file would hide a failed write from us.
target_compile_definitions(fstapi PRIVATE FST_CONFIG_INCLUDE="fst_config.h" FST_WRITEX_DISABLE)
target_compile_options(fstapi PRIVATE -O1 -w)
target_include_directories(fstapi SYSTEM PUBLIC ${gtkwave})
target_link_libraries(fstapi PUBLIC ZLIB::ZLIB)

weft_library(weft_wave LINKS weft_support fstapi)
