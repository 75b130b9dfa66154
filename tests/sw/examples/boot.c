// cc: ../../../sw/examples/boot/server.S
// run: --system ../../../sw/examples/boot/boot.toml
// stdout: the server is at 00010002
// stdout: 12 squared is 144
#include "../../../sw/examples/boot/boot.c"
