weft_tests(host_tests LINKS weft_host)
