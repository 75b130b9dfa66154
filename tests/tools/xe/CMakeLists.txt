weft_tests(xe_tests LINKS weft_xe weft_wave)
add_dependencies(xe_tests weft)
