/* The simulator watches for these addresses. */
#include <weft.h>

void weft_stats_begin(void) {}
void weft_stats_end(void) {}
