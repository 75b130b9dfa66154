/* Delays. Each borrows a timer while it waits, or polls the clock when none is free. */
#pragma once

#include <weft/base.h>

__WEFT_EXTERN void delay_ticks(unsigned __ticks);
__WEFT_EXTERN void delay_ticks_longlong(unsigned long long __ticks);
__WEFT_EXTERN void delay_microseconds(unsigned __delay);
__WEFT_EXTERN void delay_milliseconds(unsigned __delay);
__WEFT_EXTERN void delay_seconds(unsigned __delay);
