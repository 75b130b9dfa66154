#include <weft/camera.h>
#include <xcore/port_protocol.h>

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

void camera_capture(const camera_t* camera, uint32_t* words, size_t count) {
  const camera_t own = *camera; /* stays in registers, which keeps the loop short */
  camera_wait_for_frame(camera);
  for (uint32_t* end = words + count; words != end; ++words) *words = camera_read_word(&own);
}
