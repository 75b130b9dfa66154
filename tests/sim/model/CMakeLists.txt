weft_tests(model_tests LINKS weft_model weft_toolchain)
