// count.o and count.elf are this file as the first release built it, in version 1 of each format:
//   weft cc -g -c count.c; weft cc -g -nostdlib count.o -o count.elf
const char digits[] = "0123456789";
int total = 5;

int count(int n) {
  while (n-- > 0) total += digits[n] - '0';
  return total;
}

void _start(void) { total = count(total); }
