set(rtl ${PROJECT_SOURCE_DIR}/rtl)
weft_verilated(Vdecoder_probe TOP decoder_probe SOURCES
  ${rtl}/common/weft_arch_pkg.sv ${rtl}/common/weft_request_pkg.sv
  ${rtl}/core/weft_fpu_pkg.sv ${rtl}/core/weft_core_pkg.sv
  ${rtl}/core/weft_opcode_pkg.sv ${rtl}/core/weft_decode_pkg.sv
  ${rtl}/core/weft_unpack.sv ${rtl}/core/weft_decode_short.sv
  ${rtl}/core/weft_decode_immediate.sv ${rtl}/core/weft_decode_long.sv ${rtl}/core/weft_decoder.sv
  ${CMAKE_CURRENT_SOURCE_DIR}/decoder_probe.sv)
weft_tests(isa_tests LINKS weft_toolchain Vdecoder_probe)

add_test(NAME "isa_tests: the RTL's opcodes are those of the instruction table"
         COMMAND ${WEFT_PYTHON} ${PROJECT_SOURCE_DIR}/scripts/opcode_package.py --check)
