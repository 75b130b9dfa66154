// The CRC-32 of standard input, worked out by six threads on two nodes.
//
//            node 0                      node 1
//   read_input -> pass_on --- link --> pass_on -> checksum
//                  report <-- link --- send_result <--'
#include <stdio.h>
#include <weft.h>
#include <xcore/channel.h>
#include <xcore/parallel.h>

enum { BLOCK_BYTES = 64 };

// A block travels as its size and then its bytes. An empty one ends the file.
typedef struct {
  uint32_t size;
  uint8_t bytes[BLOCK_BYTES];
} block_t;

static void send_block(chanend_t c, const block_t* block) {
  chan_out_word(c, block->size);
  chan_out_buf_byte(c, block->bytes, block->size);
}

static void receive_block(chanend_t c, block_t* block) {
  block->size = chan_in_word(c);
  chan_in_buf_byte(c, block->bytes, block->size);
}

DECLARE_JOB(read_input, (chanend_t));
void read_input(chanend_t out) {
  block_t block;
  do {
    block.size = fread(block.bytes, 1, sizeof block.bytes, stdin);
    send_block(out, &block);
  } while (block.size);
}

// Holds one block, so that the link is busy while its neighbour works on another.
DECLARE_JOB(pass_on, (chanend_t, chanend_t));
void pass_on(chanend_t in, chanend_t out) {
  block_t block;
  do {
    receive_block(in, &block);
    send_block(out, &block);
  } while (block.size);
}

DECLARE_JOB(checksum, (chanend_t, chanend_t));
void checksum(chanend_t in, chanend_t out) {
  // The CRC instructions divide 32 bits later than zlib does. So this start value becomes zlib's
  // 0xFFFFFFFF after four bytes, and four zero bytes finish the division.
  const uint32_t polynomial = 0xEDB88320;
  uint32_t crc = 0x9226F562;
  block_t block;
  do {
    receive_block(in, &block);
    for (unsigned i = 0; i < block.size; i++) crc = weft_crc_byte(crc, block.bytes[i], polynomial);
  } while (block.size);
  chan_out_word(out, ~weft_crc_word(crc, 0, polynomial));
}

DECLARE_JOB(send_result, (chanend_t, chanend_t));
void send_result(chanend_t in, chanend_t out) { chan_out_word(out, chan_in_word(in)); }

DECLARE_JOB(report, (chanend_t));
void report(chanend_t in) { printf("%08x\n", chan_in_word(in)); }

// Both nodes allocate in the same order, so each end is joined to the one with its number.
static chanend_t join_to_other_node(void) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(1 - weft_core_index(), XS1_CHAN_ID_CHANNUM(c)));
  return c;
}

int main(void) {
  if (weft_core_count() != 2) {
    fputs("crc32 needs two cores: try --system pair-5w\n", stderr);
    return 1;
  }
  const chanend_t far_blocks = join_to_other_node(), far_result = join_to_other_node();
  const channel_t blocks = chan_alloc(), result = chan_alloc();
  weft_barrier();

  if (weft_core_index() == 0) {
    PAR_JOBS(PJOB(read_input, (blocks.end_a)), PJOB(pass_on, (blocks.end_b, far_blocks)),
             PJOB(report, (far_result)));
  } else {
    PAR_JOBS(PJOB(checksum, (blocks.end_b, result.end_a)),
             PJOB(pass_on, (far_blocks, blocks.end_a)),
             PJOB(send_result, (result.end_b, far_result)));
  }
}
