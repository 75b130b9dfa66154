// Draws four bars on a display, in 16-bit colour.
#include <weft/lcd.h>

enum { BAR_WIDTH = 8, HEIGHT = 24 };

static const lcd_t lcd = {.data = XS1_PORT_8B,
                          .wr = XS1_PORT_1D,
                          .dc = XS1_PORT_1E,
                          .cs = XS1_PORT_1F,
                          .clock = XS1_CLKBLK_2};

int main(void) {
  static const uint8_t colours[][2] = {{0xF8, 0x00}, {0x07, 0xE0}, {0x00, 0x1F}, {0xFF, 0xFF}};
  static const uint8_t format = LCD_RGB565;

  lcd_open(&lcd, 12500000);
  lcd_command(&lcd, LCD_WAKE, NULL, 0);
  lcd_command(&lcd, LCD_SET_PIXEL_FORMAT, &format, 1);
  for (unsigned bar = 0; bar < 4; ++bar) {
    lcd_begin_pixels(&lcd, bar * BAR_WIDTH, 0, BAR_WIDTH, HEIGHT);
    for (unsigned i = 0; i < BAR_WIDTH * HEIGHT; ++i) lcd_write(&lcd, colours[bar], 2);
  }
  lcd_command(&lcd, LCD_DISPLAY_ON, NULL, 0);
  return 0;
}
