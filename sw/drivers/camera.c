#include <weft/camera.h>
#include <xcore/port_protocol.h>

#include "helpers.h"
#include "speed.h"

enum { BYTES_PER_WORD = 4 };

void camera_open(const camera_t* camera) {
  port_enable(camera->pclk);
  port_enable(camera->href);
  port_enable(camera->vsync);
  clock_enable(camera->clock);
  clock_set_source_port(camera->clock, camera->pclk);
  port_start_buffered(camera->data, 32);
  port_protocol_in_strobed_slave(camera->data, camera->href, camera->clock);
  clock_start(camera->clock);
}

void camera_wait_for_frame(const camera_t* camera) {
  port_in_when_pinseq(camera->vsync, PORT_UNBUFFERED, 1);
  port_in_when_pinseq(camera->vsync, PORT_UNBUFFERED, 0);
  port_clear_buffer(camera->data);
}

/* The index counts up to 0, which saves the loop an instruction. */
void camera_capture(const camera_t* camera, uint32_t* words, size_t count) {
  const port_t data = camera->data;
  uint32_t* end = words + count;
  NEEDED_NOW(end);
  camera_wait_for_frame(camera);
  int index = -count;
  NEEDED_NOW(index);
  while (index != 0) {
    WEFT_EACH_ROUND(word, WEFT_AT_PACE(2, WEFT_CYCLES(4 * BYTES_PER_WORD)),
                    WEFT_AT_PACE(4, WEFT_CYCLES(5 * BYTES_PER_WORD)),
                    WEFT_AT_PACE(TIMED, WEFT_CYCLES(8 * BYTES_PER_WORD)));
    end[index] = port_in(data);
    ++index;
    NEEDED_NOW(index);
  }
  WEFT_DEADLINE_END(word);
}
