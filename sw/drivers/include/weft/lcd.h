/* A display with MIPI DCS commands on a write-only 8-bit 8080 bus. WR runs all the time, and the
 * port lowers CS for just the clocks that carry a byte. */
#pragma once

#include <xcore/port.h>

typedef struct {
  port_t data;       /* 8 bits wide */
  port_t wr, dc, cs; /* 1 bit wide */
  xclock_t clock;
} lcd_t;

enum { LCD_WAKE = 0x11, LCD_DISPLAY_ON = 0x29, LCD_SET_PIXEL_FORMAT = 0x3A };
enum { LCD_RGB565 = 0x55, LCD_RGB888 = 0x77 };

/* `hz` is the most bytes a second. Resetting and waking a panel, and the delays that it needs, are
 * up to the caller. */
__WEFT_EXTERN void lcd_open(const lcd_t* lcd, unsigned hz);

__WEFT_EXTERN void lcd_command(const lcd_t* lcd, uint8_t command, const void* parameters,
                               size_t size);

/* The bytes written after this fill the rectangle, row by row. */
__WEFT_EXTERN void lcd_begin_pixels(const lcd_t* lcd, unsigned x, unsigned y, unsigned width,
                                    unsigned height);

__WEFT_EXTERN void lcd_write(const lcd_t* lcd, const void* data, size_t size);

/* Four bytes, the lowest first. */
__WEFT_INLINE void lcd_write_word(const lcd_t* lcd, uint32_t bytes) { port_out(lcd->data, bytes); }

/* Returns when the display has all that was written. */
__WEFT_INLINE void lcd_flush(const lcd_t* lcd) { port_sync(lcd->data); }
