// Neighbour exchange and a global sum on a mesh. Every core checks its own results.
//
//   weft cc mesh.c -o mesh.elf && weft run mesh.elf --system mesh-4x4
//
// For a mesh that is not square, build with -DWIDTH=n.
#include <stdbool.h>
#include <stdio.h>
#include <weft.h>
#include <xcore/assert.h>
#include <xcore/chanend.h>

// Each is also the number of the channel end that faces that way.
typedef enum { WEST, EAST, NORTH, SOUTH, DIRECTIONS } direction_t;

static chanend_t ends[DIRECTIONS];  // 0 at the edge of the mesh
static int neighbours[DIRECTIONS];

static int mesh_width(void) {
#ifdef WIDTH
  return WIDTH;
#else
  unsigned width = 1;
  while (width * width < weft_core_count()) width++;
  return width;
#endif
}

static void connect(int self, int count, int width) {
  const int steps[] = {-1, 1, -width, width};
  const bool exists[] = {self % width > 0, self % width < width - 1, self >= width,
                         self + width < count};
  for (direction_t d = 0; d < DIRECTIONS; d++) {
    const chanend_t c = chanend_alloc();
    if (!exists[d]) continue;
    ends[d] = c;
    neighbours[d] = self + steps[d];
    chanend_set_dest(c, weft_chanend_id(neighbours[d], d ^ 1));
  }
  weft_barrier();
}

// A word and END fit in the receiver's channel end, so all cores can send before any receives.
static void send(direction_t d, uint32_t word) {
  if (!ends[d]) return;
  chanend_out_word(ends[d], word);
  chanend_out_end_token(ends[d]);
}

static uint32_t receive(direction_t d) {
  if (!ends[d]) return 0;
  const uint32_t word = chanend_in_word(ends[d]);
  chanend_check_end_token(ends[d]);
  return word;
}

// Adds along each row and then up the first column. The total returns the same way.
static uint32_t global_sum(uint32_t value) {
  const bool in_first_column = !ends[WEST];
  const direction_t up = in_first_column ? NORTH : WEST;
  value += receive(EAST);
  if (in_first_column) value += receive(SOUTH);
  send(up, value);
  if (ends[up]) value = receive(up);
  if (in_first_column) send(SOUTH, value);
  send(EAST, value);
  return value;
}

int main(void) {
  const int self = weft_core_index(), count = weft_core_count(), width = mesh_width();
  if (count % width != 0) {
    if (self == 0)
      fprintf(stderr, "%d cores are not a mesh of width %d: use -DWIDTH\n", count, width);
    return 1;
  }
  connect(self, count, width);

  unsigned heard = 0;
  for (direction_t d = 0; d < DIRECTIONS; d++) send(d, self);
  for (direction_t d = 0; d < DIRECTIONS; d++) {
    xassert(receive(d) == (uint32_t)neighbours[d]);
    heard += ends[d] != 0;
  }

  const uint32_t sum = global_sum(self + 1);
  xassert(sum == (uint32_t)count * (count + 1) / 2);
  const uint32_t exchanges = global_sum(heard);
  if (self == 0) printf("%d cores, %u words exchanged, sum %u\n", count, exchanges, sum);
}
