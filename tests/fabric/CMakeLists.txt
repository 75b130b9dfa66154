find_package(ZLIB REQUIRED)
weft_tests(fabric_tests LINKS weft_fabric ZLIB::ZLIB)
add_dependencies(fabric_tests weft weft_runtime)
