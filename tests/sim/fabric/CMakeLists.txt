find_package(ZLIB REQUIRED)
weft_tests(fabric_tests LINKS weft_fabric weft_host ZLIB::ZLIB)
add_dependencies(fabric_tests weft weft_runtime)
