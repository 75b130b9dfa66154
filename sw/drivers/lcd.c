#include <weft/lcd.h>
#include <xcore/port_protocol.h>

#include "helpers.h"

enum { SET_COLUMNS = 0x2A, SET_ROWS = 0x2B, WRITE_MEMORY = 0x2C };

void lcd_open(const lcd_t* lcd, unsigned hz) {
  clock_enable_at_most(lcd->clock, hz, 1);
  port_enable(lcd->dc);
  port_enable(lcd->cs);
  port_set_invert(lcd->cs);
  port_start_buffered(lcd->data, 32);
  port_protocol_out_strobed_master(lcd->data, lcd->cs, lcd->clock, 0);
  port_enable(lcd->wr);
  port_set_clock(lcd->wr, lcd->clock);
  port_set_out_clock(lcd->wr);
  clock_start(lcd->clock);
}

static void set_dc(const lcd_t* lcd, unsigned level) {
  lcd_flush(lcd);
  port_out(lcd->dc, level);
  port_sync(lcd->dc);
}

void lcd_write(const lcd_t* lcd, const void* data, size_t size) {
  for (const uint8_t* byte = data; size > 0; --size) PORT_OUT_BITS(lcd->data, *byte++, 8);
}

void lcd_command(const lcd_t* lcd, uint8_t command, const void* parameters, size_t size) {
  set_dc(lcd, 0);
  lcd_write(lcd, &command, 1);
  set_dc(lcd, 1);
  lcd_write(lcd, parameters, size);
}

static void set_range(const lcd_t* lcd, uint8_t command, unsigned first, unsigned count) {
  const unsigned last = first + count - 1;
  const uint8_t range[] = {first >> 8, first, last >> 8, last};
  lcd_command(lcd, command, range, sizeof range);
}

void lcd_begin_pixels(const lcd_t* lcd, unsigned x, unsigned y, unsigned width, unsigned height) {
  set_range(lcd, SET_COLUMNS, x, width);
  set_range(lcd, SET_ROWS, y, height);
  lcd_command(lcd, WRITE_MEMORY, NULL, 0);
}
