/* XMOS programs take their board's names from here. Weft's boards add none to <xs1.h>. */
#pragma once

#include <xs1.h>

#define PLATFORM_REFERENCE_HZ XS1_TIMER_HZ
#define PLATFORM_REFERENCE_KHZ XS1_TIMER_KHZ
#define PLATFORM_REFERENCE_MHZ XS1_TIMER_MHZ
