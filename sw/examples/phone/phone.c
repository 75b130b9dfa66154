// One core as the peripherals of a phone, all at once: a viewfinder from camera to display, sound
// from microphone to earpiece, a keypad that dials a modem, and the modem's answer.
#include <stdio.h>
#include <weft.h>
#include <weft/camera.h>
#include <weft/i2s.h>
#include <weft/keypad.h>
#include <weft/lcd.h>
#include <weft/uart.h>
#include <xcore/channel_streaming.h>
#include <xcore/parallel.h>

enum { WIDTH = 32, HEIGHT = 24, PICTURE_WORDS = WIDTH * HEIGHT * 3 / 4, PICTURES = 2 };
enum { SOUND_FRAMES = 100, BAUD = 230400 };

static const camera_t camera = {.data = XS1_PORT_8A,
                                .pclk = XS1_PORT_1A,
                                .href = XS1_PORT_1B,
                                .vsync = XS1_PORT_1C,
                                .clock = XS1_CLKBLK_1};
static const lcd_t lcd = {.data = XS1_PORT_8B,
                          .wr = XS1_PORT_1D,
                          .dc = XS1_PORT_1E,
                          .cs = XS1_PORT_1F,
                          .clock = XS1_CLKBLK_2};
static const i2s_t i2s = {.bclk = XS1_PORT_1G,
                          .lrclk = XS1_PORT_1H,
                          .input = XS1_PORT_1I,
                          .output = XS1_PORT_1J,
                          .clock = XS1_CLKBLK_3,
                          .rate = 48000};

DECLARE_JOB(film, (chanend_t));
DECLARE_JOB(show, (chanend_t));
DECLARE_JOB(talk, (void));
DECLARE_JOB(dial, (void));
DECLARE_JOB(listen, (char*, size_t));

void film(chanend_t pixels) {
  camera_open(&camera);
  for (unsigned picture = 0; picture < PICTURES; ++picture) {
    s_chan_in_byte(pixels);  // The display is ready.
    camera_wait_for_frame(&camera);
    for (unsigned i = 0; i < PICTURE_WORDS; ++i) s_chan_out_word(pixels, camera_read_word(&camera));
  }
}

void show(chanend_t pixels) {
  static const uint8_t format = LCD_RGB888;
  lcd_open(&lcd, 12500000);
  lcd_command(&lcd, LCD_WAKE, NULL, 0);
  lcd_command(&lcd, LCD_SET_PIXEL_FORMAT, &format, 1);
  lcd_command(&lcd, LCD_DISPLAY_ON, NULL, 0);
  for (unsigned picture = 0; picture < PICTURES; ++picture) {
    lcd_begin_pixels(&lcd, 0, 0, WIDTH, HEIGHT);
    s_chan_out_byte(pixels, 0);
    for (unsigned i = 0; i < PICTURE_WORDS; ++i) lcd_write_word(&lcd, s_chan_in_word(pixels));
  }
  lcd_flush(&lcd);
}

void talk(void) {
  i2s_frame_t frame = {0, 0};
  i2s_start(&i2s);
  for (unsigned i = 0; i < SOUND_FRAMES; ++i) frame = i2s_exchange(&i2s, frame);
  clock_stop(i2s.clock);
}

void dial(void) {
  keypad_t keypad;
  uart_t modem;
  keypad_open(&keypad, XS1_PORT_4A, XS1_PORT_4B, 30);
  uart_open_tx(&modem, XS1_PORT_1K, BAUD);
  uart_write(&modem, "ATD", 3);
  for (;;) {
    const char key = "123A456B789C*0#D"[keypad_read(&keypad)];
    if (key == '#') break;
    uart_write(&modem, &key, 1);
  }
  uart_write(&modem, ";\r", 2);
}

void listen(char* line, size_t capacity) {
  uart_t modem;
  uart_open_rx(&modem, XS1_PORT_1L, BAUD);
  for (size_t size = 0; size + 1 < capacity;) {
    const int byte = uart_read(&modem);
    if (byte == '\n') break;
    if (byte >= 0) line[size++] = byte;
  }
}

int main(void) {
  static char answer[32];
  const streaming_channel_t pixels = s_chan_alloc();
  weft_become_timed();
  weft_set_fixed_slots(1);
  PAR_JOBS(PJOB(film, (pixels.end_a)), PJOB(show, (pixels.end_b)), PJOB(talk, ()), PJOB(dial, ()),
           PJOB(listen, (answer, sizeof answer)));
  printf("the modem says %s\n", answer);
  return 0;
}
