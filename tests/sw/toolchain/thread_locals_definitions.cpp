// The other half of thread_locals.c.
extern "C" {

thread_local int unsized[3] = {0, 0, 20};
thread_local struct incomplete {
  char padding[5];
  int member;
} größe;

int* member_of(incomplete* object) { return &object->member; }
int last_of_unsized() { return unsized[2]; }
}
