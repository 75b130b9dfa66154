/* Stands in for picolibc's header of this name, so that programs get clang's. */
#pragma once

#include_next <stdatomic.h>
