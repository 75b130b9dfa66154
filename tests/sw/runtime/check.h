// CHECK prints what failed and goes on, so a test's expected output is its last line alone.
#pragma once

#include <stdio.h>

#define CHECK(...) ((__VA_ARGS__) ? 0 : printf("line %d: %s\n", __LINE__, #__VA_ARGS__))
