find_package(ZLIB REQUIRED)

# GTKWave's library for FST files. Debian's Verilator comes with it, but 5.052 does not.
find_path(WEFT_FST_SOURCES fstapi.c PATHS /usr/share/verilator ${VERILATOR_ROOT} PATH_SUFFIXES include/gtkwave
          NO_DEFAULT_PATH)
if(NOT WEFT_FST_SOURCES)
  message(FATAL_ERROR "This Verilator does not come with GTKWave's fstapi.c. Install Debian's verilator package too, "
                      "or set WEFT_FST_SOURCES to include/gtkwave of Verilator 5.006 to 5.032.")
endif()
set(gtkwave ${WEFT_FST_SOURCES})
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
