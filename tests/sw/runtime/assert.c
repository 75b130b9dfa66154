// status: 134
// stderr: assertion "argc == 5" failed
#include <assert.h>

int main(int argc, char** argv) { assert(argc == 5); }
