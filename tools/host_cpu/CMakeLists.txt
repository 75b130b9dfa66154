# The library is C for the user's own CPU, so it is installed as source, with the numbers it needs.
set(library ${PROJECT_BINARY_DIR}/share/weft/host)
configure_file(weft_host.h ${library}/weft_host.h COPYONLY)
configure_file(weft_host.c ${library}/weft_host.c COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/sw/runtime/include/weft/protocol.h ${library}/weft_protocol.h COPYONLY)
