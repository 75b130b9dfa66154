// The family of fopen, from a core behind a link.
// run: --system pair-5w --files {tmp}
// stdout: done
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "../runtime/check.h"
#include "streams.h"

static int holds(const char* path, const char* expected) {
  char text[64] = "";
  FILE* const file = fopen(path, "rb");
  const size_t size = fread(text, 1, sizeof text, file);
  return feof(file) && fclose(file) == 0 && size == strlen(expected) && !strcmp(text, expected);
}

static void write_and_append(void) {
  FILE* file = fopen("a.txt", "w");
  CHECK(fprintf(file, "%d apples\n", 12) == 10 && fgetc(file) == EOF && fclose(file) == 0);
  file = fopen("a.txt", "a");
  CHECK(ftell(file) == 10 && fseek(file, 0, SEEK_SET) == 0 && fputs("pears", file) >= 0);
  CHECK(holds("a.txt", "12 apples\npears"));  // with no fflush or fclose
  CHECK(fclose(file) == 0 && !fopen("a.txt", "wx") && errno == EEXIST);
}

static void update(void) {
  FILE* const file = fopen("a.txt", "r+");
  int number;
  fpos_t place;
  CHECK(fscanf(file, "%d", &number) == 1 && number == 12 && ftell(file) == 2);
  CHECK(fgetpos(file, &place) == 0 && fgetc(file) == ' ' && fgetc(file) == 'a');
  CHECK(fputc('P', file) == 'P' && fgetc(file) == 'p');
  CHECK(ungetc('x', file) == 'x' && ftell(file) == 5 && fgetc(file) == 'x');
  CHECK(fseek(file, -2, SEEK_END) == 0 && fgetc(file) == 'r');
  CHECK(fseek(file, -3, SEEK_CUR) == 0 && fgetc(file) == 'e');
  CHECK(fseek(file, -1, SEEK_SET) == -1 && errno == EINVAL && fgetc(file) == 'a');
  CHECK(fsetpos(file, &place) == 0 && fputc('_', file) == '_' && fclose(file) == 0);
  CHECK(holds("a.txt", "12_aPples\npears"));
}

static void every_byte(void) {
  static unsigned char out[300], in[300];
  for (unsigned i = 0; i < sizeof out; i++) out[i] = i;
  FILE* const file = tmpfile();
  CHECK(fwrite(out, 1, sizeof out, file) == sizeof out);
  rewind(file);
  CHECK(fread(in, 1, sizeof in, file) == sizeof in && memcmp(in, out, sizeof in) == 0);
  CHECK(fgetc(file) == EOF && feof(file) && !ferror(file) && fclose(file) == 0);
}

static void names_and_descriptors(void) {
  char text[4];
  CHECK(rename("a.txt", "b.txt") == 0 && !fopen("a.txt", "r") && errno == ENOENT);
  const int descriptor = open("b.txt", O_RDWR | O_TRUNC);
  CHECK(write(descriptor, "7 8", 3) == 3 && lseek(descriptor, 2, SEEK_SET) == 2);
  CHECK(read(descriptor, text, sizeof text) == 1 && text[0] == '8' && close(descriptor) == 0);
  CHECK(close(descriptor) == -1 && errno == EBADF);
  CHECK(freopen("b.txt", "r", stdin) == stdin && getchar() == '7');
  CHECK(fputc('x', stdin) == EOF && ferror(stdin));
  CHECK(remove("b.txt") == 0 && remove("b.txt") == -1 && errno == ENOENT);
  CHECK(!fopen("../outside", "w") && errno == EACCES && !fopen(".", "r") && errno == EISDIR);
}

int main(void) {
  if (!is_last_core()) exit(chanend_in_byte(connect_ends_of_line()));
  const chanend_t c = connect_ends_of_line();
  write_and_append();
  update();
  every_byte();
  names_and_descriptors();
  puts("done");
  chanend_out_byte(c, 0);
}
