// Takes a picture, and writes it to standard output as a PPM file.
#include <stdio.h>
#include <weft.h>
#include <weft/camera.h>

enum { WIDTH = 32, HEIGHT = 24, WORDS = WIDTH * HEIGHT * 3 / 4 };

static const camera_t camera = {.data = XS1_PORT_8A,
                                .pclk = XS1_PORT_1A,
                                .href = XS1_PORT_1B,
                                .vsync = XS1_PORT_1C,
                                .clock = XS1_CLKBLK_1};

int main(void) {
  static uint32_t picture[WORDS];
  weft_become_timed();
  camera_open(&camera);
  camera_capture(&camera, picture, WORDS);

  weft_become_burst();
  printf("P6\n%d %d\n255\n", WIDTH, HEIGHT);
  fwrite(picture, 1, sizeof picture, stdout);
  return 0;
}
