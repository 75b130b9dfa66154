/* A chain of WS2812B LEDs on a 1-bit port. It needs a core of 70 MHz or more. */
#pragma once

#include <xcore/port.h>

__WEFT_EXTERN void ws2812_open(port_t port, xclock_t clock);

/* Colours are 0xRRGGBB, the nearest LED first. Returns when the LEDs show them. */
__WEFT_EXTERN void ws2812_show(port_t port, const uint32_t* colours, size_t count);
