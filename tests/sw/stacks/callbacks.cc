// Jobs that call through pointers in the usual ways link with no stated bound, and the simulator
// finds that each stays within the stack that it was given.
// cc: -O0
// cc: -O2
// engines: model
// stdout: sorted 1 2 3
// stdout: command two
// stdout: event 7
// stdout: area 12
// stdout: log: 5
// stdout: at exit
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xcore/parallel.h>

volatile int choice = 1;

// Each callback has a frame that nothing else would leave room for.
template <int kWords>
static __attribute__((noinline)) void use_stack() {
  volatile int frame[kWords];
  frame[choice] = 0;
}

static int compare(const void* left, const void* right) {
  use_stack<400>();
  return *static_cast<const int*>(left) - *static_cast<const int*>(right);
}

static void sorts(void*) {
  int numbers[] = {3, 1, 2};
  qsort(numbers, 3, sizeof *numbers, compare);
  printf("sorted %d %d %d\n", numbers[0], numbers[1], numbers[2]);
}

struct Listener {
  int value;
  void (*notify)(void*);
};
Listener* volatile listener;

static void on_event(void* self) {
  use_stack<200>();
  printf("event %d\n", static_cast<Listener*>(self)->value);
  if (listener == nullptr) sorts(nullptr);
}

static void one() { puts("command one"); }
static void two() {
  use_stack<300>();
  puts("command two");
  listener->notify(listener);
}
static const struct {
  const char* name;
  void (*run)();
} kCommands[] = {{"one", one}, {"two", two}};

static void dispatches(void*) { kCommands[choice].run(); }

struct Shape {
  virtual void show() { printf("area %d\n", area()); }
  virtual int area() { return 0; }
};
struct Box : Shape {
  int area() override { return use_stack<900>(), 12; }
};
Shape* volatile shape;

static void shows(void*) { shape->show(); }

static int put_through(char c, FILE*) {
  use_stack<100>();
  return printf("%c", c);
}

static void logs(void*) {
  FILE* const stream = fdevopen(put_through, nullptr, nullptr);
  fprintf(stream, "log: %d\n", choice + 4);
}

static void says_goodbye() {
  use_stack<700>();
  puts("at exit");
}

static void exits(void*) { exit(0); }
static void idle(void*) {}

int main() {
  Listener own{7, on_event};
  Box box;
  listener = &own;
  shape = &box;
  atexit(says_goodbye);
  PAR_FUNCS(PFUNC(idle, 0), PFUNC(sorts, 0));
  PAR_FUNCS(PFUNC(idle, 0), PFUNC(dispatches, 0));
  PAR_FUNCS(PFUNC(idle, 0), PFUNC(shows, 0));
  PAR_FUNCS(PFUNC(idle, 0), PFUNC(logs, 0));
  PAR_FUNCS(PFUNC(idle, 0), PFUNC(exits, 0));
}
