# The build tree has the layout of an installation, so each program finds its files beside itself.
set(data ${PROJECT_BINARY_DIR}/share/weft)
foreach(file weft-toolchain.cmake template/CMakeLists.txt template/Makefile template/main.c)
  configure_file(${file} ${data}/${file} COPYONLY)
endforeach()

set(CMAKE_INSTALL_MESSAGE NEVER)
install(PROGRAMS $<TARGET_FILE:weft> $<TARGET_FILE:weft-cc> DESTINATION bin)
install(DIRECTORY ${data} DESTINATION share USE_SOURCE_PERMISSIONS)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/weft DESTINATION lib USE_SOURCE_PERMISSIONS)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/sw/examples
                  ${PROJECT_SOURCE_DIR}/tb/cocotb_example ${PROJECT_SOURCE_DIR}/tb/litex_example
        DESTINATION share/doc/weft PATTERN out.* EXCLUDE PATTERN *.elf EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md
        DESTINATION share/doc/weft OPTIONAL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "Weft maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Compiler driver and simulator for Weft processors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Verilator and g++ build a node with other hardware parameters, or with waves, on first use.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-19 | clang-22, make, verilator, g++, zlib1g-dev")
# For looking at a waveform, and for drawing a system.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gtkwave, graphviz")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, python3-pip, openfpgaloader")
include(CPack)
