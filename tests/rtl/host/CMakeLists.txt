weft_rtl_files(slave common host)
weft_verilated(Vhost_wishbone TOP weft_host_wishbone SOURCES ${slave})

weft_tests(host_cpu_tests LINKS Vhost_wishbone weft_fabric weft_synthesis)
target_include_directories(host_cpu_tests PRIVATE ${PROJECT_BINARY_DIR}/share/weft/host)
