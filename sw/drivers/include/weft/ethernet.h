/* Ethernet in full duplex, at 100 or 10 Mbit/s, through a PHY on MII. A frame here runs from its
 * destination address to the end of its data: the driver deals with the preamble and the CRC.
 *
 * It starts two threads, at pace 2 and pace 4, and takes 16 KB of the heap. It needs a core of 75
 * MHz or more, with the `burst` and `crc` units. One thread may receive while another sends. */
#pragma once

#include <xcore/port.h>

typedef struct {
  port_t rxd, txd;                     /* 4 bits wide, and serialising */
  port_t rx_clk, rx_dv, tx_clk, tx_en; /* 1 bit wide */
  xclock_t rx_clock, tx_clock;
} mii_t;

typedef struct ethernet ethernet_t;

/* Without the 4 bytes of the CRC. */
#define ETHERNET_LEAST_BYTES 60
#define ETHERNET_MOST_BYTES 1514

/* Each stands for one frame that was dropped. */
#define ETHERNET_DAMAGED (-1)  /* Its CRC was wrong. */
#define ETHERNET_BAD_SIZE (-2) /* It was too short or too long. */
#define ETHERNET_OVERRUN                                                  \
  (-3) /* Earlier frames had filled the buffer, which holds 6 KB or more. \
        */

/* Traps if it cannot have what it needs, and the report says what that is. */
__WEFT_EXTERN ethernet_t* ethernet_open(const mii_t* mii);

/* Waits for the next frame, and returns its size or an error. `*frame` then points at it, on a word
 * boundary. The caller may read and change it until the next call. */
__WEFT_EXTERN int ethernet_receive(ethernet_t* ethernet, uint8_t** frame);

/* Whether ethernet_receive() would return at once. */
__WEFT_EXTERN int ethernet_has_frame(const ethernet_t* ethernet);

/* Waits for room, and queues a copy of the frame, padded with zeros if it is short. Queued frames
 * go at the least gap. The copy is quickest from a word boundary. Returns 0 or ETHERNET_BAD_SIZE.
 */
__WEFT_EXTERN int ethernet_send(ethernet_t* ethernet, const void* frame, size_t size);

/* Returns when all the queued frames have gone. */
__WEFT_EXTERN void ethernet_flush(const ethernet_t* ethernet);
