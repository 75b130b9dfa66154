weft_tests(device_tests LINKS weft_devices)
