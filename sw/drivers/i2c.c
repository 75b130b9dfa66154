#include <weft.h>
#include <weft/i2c.h>
#include <xcore/assert.h>
#include <xcore/hwtimer.h>

#include "arithmetic/software_division.h"

enum { STUCK = -1 };

static void open_drain(port_t port) {
  port_enable(port);
  weft_set_control(port, WEFT_SETC_DRIVE_PULL_UP);
  port_out(port, 1);
}

void i2c_open(i2c_t* i2c, port_t scl, port_t sda, unsigned hz) {
  xassert(hz >= 1000 && hz <= 1000000);
  const unsigned period = software_quotient(weft_ref_hz() + hz - 1, hz);
  /* A clock that is low for 52% of the time meets the limits of every mode. */
  const unsigned low = (period * 52 + 99) / 100;
  *i2c = (i2c_t){scl, sda, low, period - low, weft_ref_hz() / 40};
  open_drain(scl);
  open_drain(sda);
}

/* Time is counted from `start`, so a thread that is held up only makes the bus slower. */
static void wait(uint32_t start, unsigned ticks) {
  while (get_reference_time() - start <= ticks) continue;
}

static void set(port_t port, unsigned level, unsigned ticks) {
  port_out(port, level);
  wait(get_reference_time(), ticks);
}

/* One clock, from low to the end of high. Returns the level of SDA, or STUCK. */
static int pulse(const i2c_t* i2c, unsigned sda) {
  port_out(i2c->scl, 0);
  set(i2c->sda, sda, i2c->low_ticks);
  port_out(i2c->scl, 1);
  const uint32_t released = get_reference_time();
  while (!port_peek(i2c->scl)) {
    if (get_reference_time() - released > i2c->patience) return STUCK;
  }
  wait(get_reference_time(), i2c->high_ticks);
  return port_peek(i2c->sda);
}

/* Eight data bits and the acknowledgement, both ways. */
static int exchange(const i2c_t* i2c, uint8_t byte, unsigned acknowledge) {
  const unsigned out = byte << 1 | !acknowledge;
  int in = 0;
  for (int bit = 8; bit >= 0; --bit) {
    const int level = pulse(i2c, out >> bit & 1);
    if (level == STUCK) return STUCK;
    in = in << 1 | level;
  }
  return in;
}

static i2c_status_t send(const i2c_t* i2c, uint8_t byte, i2c_status_t if_refused) {
  const int answer = exchange(i2c, byte, 0);
  return answer == STUCK ? I2C_CLOCK_STUCK : answer & 1 ? if_refused : I2C_OK;
}

static i2c_status_t start(const i2c_t* i2c, unsigned address, unsigned reads) {
  set(i2c->sda, 1, i2c->low_ticks);
  set(i2c->sda, 0, i2c->high_ticks);
  return send(i2c, address << 1 | reads, I2C_NO_DEVICE);
}

i2c_status_t i2c_transfer(const i2c_t* i2c, unsigned address, const uint8_t* out, size_t out_size,
                          uint8_t* in, size_t in_size) {
  i2c_status_t status = I2C_OK;
  if (out_size > 0 || in_size == 0) {
    status = start(i2c, address, 0);
    for (size_t i = 0; i < out_size && status == I2C_OK; ++i)
      status = send(i2c, out[i], I2C_REFUSED);
    if (status == I2C_OK && in_size > 0 && pulse(i2c, 1) == STUCK) status = I2C_CLOCK_STUCK;
  }
  if (status == I2C_OK && in_size > 0) status = start(i2c, address, 1);
  for (size_t i = 0; i < in_size && status == I2C_OK; ++i) {
    const int answer = exchange(i2c, 0xFF, i + 1 < in_size);
    if (answer == STUCK) status = I2C_CLOCK_STUCK;
    in[i] = answer >> 1;
  }
  if (status != I2C_CLOCK_STUCK && pulse(i2c, 0) == STUCK) status = I2C_CLOCK_STUCK;
  port_out(i2c->sda, 1);
  return status;
}
