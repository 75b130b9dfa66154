/* The only master of an I2C bus, with 7-bit addresses. It waits for a slave that stretches the
 * clock. Both lines need pull-up resistors. */
#pragma once

#include <xcore/port.h>

typedef struct {
  port_t scl, sda;
  uint16_t low_ticks, high_ticks;
  uint32_t patience; /* the longest stretch, in ticks; 25 ms after i2c_open() */
} i2c_t;

typedef enum { I2C_OK, I2C_NO_DEVICE, I2C_REFUSED, I2C_CLOCK_STUCK } i2c_status_t;

/* The clock is never faster than `hz`, which may be from 1,000 to 1,000,000. */
__WEFT_EXTERN void i2c_open(i2c_t* i2c, port_t scl, port_t sda, unsigned hz);

/* Writes, and then reads after a repeated start. Either size may be 0; with both, this only asks
 * whether the device is there. */
__WEFT_EXTERN i2c_status_t i2c_transfer(const i2c_t* i2c, unsigned address, const uint8_t* out,
                                        size_t out_size, uint8_t* in, size_t in_size);
