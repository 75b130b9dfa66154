#include <fmt/core.h>

#include <map>
#include <regex>
#include <sstream>

#include "tests/tb/harness/exchange.hpp"

namespace weft::test {
namespace {

constexpr std::string_view kShapes = R"(#include <stdbool.h>
#include <stdint.h>
enum colour { RED, GREEN = 5, DEEP = -2 };
typedef struct node { int value; struct node* next; } node_t;
struct shape {
  char name[8];
  int16_t corners[2][2];
  enum colour colour;
  unsigned wide : 9;
  int narrow : 3;
  union { float scale; uint32_t raw; };
  bool is_open;
  int (*measure)(int);
};
static volatile int seed = 3;
int dropped = 9;
_Thread_local int own = 4;
node_t tail = {20, 0}, head = {10, &tail};
__attribute__((noinline)) int factorial(int n) {
  if (n <= 1) return seed - 2;
  const int rest = factorial(n - 1);
  return n * rest + own - 4;
}
__attribute__((noinline)) long long inspect(struct shape* s, const char* label, int count) {
  int lengths[count];
  for (int i = 0; i < count; i++) lengths[i] = s->measure(i + 1);
  seed = lengths[count - 1] + label[0] + head.value;
  return -5000000000LL;
}
int main(void) {
  struct shape box = {"box", {{1, -2}, {3, 4}}, DEEP, 300, -1, {1.5f}, true, factorial};
  const double ratio = seed / 4.0;
  const long long total = inspect(&box, "a\n", seed);
  return total + ratio > 0;
}
)";

struct Session : Workspace {
  std::string debug(const std::string& program, const std::string& script,
                    const std::string& engine = "model") const {
    const auto result = weft({"debug", program, "--engine", engine}, script);
    CAPTURE(result.output, result.errors);
    REQUIRE(result.status == 0);
    return result.output;
  }

  // The numbers of the source lines that are shown, in order.
  std::string lines_of(const std::string& program, const std::string& script) const {
    static const std::regex kShown(R"(=> +(\d+)  .*)");
    std::istringstream output(debug(program, script));
    std::string numbers;
    std::smatch match;
    for (std::string line; std::getline(output, line);) {
      if (std::regex_match(line, match, kShown)) numbers += match.str(1) + ' ';
    }
    return numbers;
  }
};

}  // namespace

TEST_CASE_METHOD(Session, "print shows C's expressions, in any frame and on every engine") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"s->name", "\"box\""},
      {"s->name[1]", "111 'o'"},
      {"s->corners", "{{1, -2}, {3, 4}}"},
      {"(*s).corners[1][count - 2] * -2", "-8"},
      {"s->colour", "DEEP"},
      {"s->colour == DEEP && s->wide == 300", "1"},
      {"s->narrow", "-1"},
      {"s->scale / 2", "0.75"},
      {"s->is_open", "true"},
      {"lengths", "{1, 2, 6}"},
      {"lengths[1]@2", "{2, 6}"},
      {"&lengths[2] - lengths", "2"},
      {"*head.next", "{value = 20, next = 0x0}"},
      {"((struct node*)&tail)->value + sizeof(node_t) + sizeof head.value", "32"},
      {"tail.next && tail.next->next->value", "0"},
      {"*tail.next", "<there is no RAM at 0x00000000>"},
      {"(unsigned char)-1 + (-1 < 0u) + -7 / 2 + (1LL << 40 >> 39)", "254"},
      {"*label == 'a'", "1"},
      {"own", "4"},
      {"dropped", "<optimised out>"}};
  std::string script = "break shapes.c:27\ncontinue\nprint/x s->raw  # its bits\nlocals\nbt\n";
  std::vector<std::string> expected{"s->raw = 0x3fc00000\n", " \"a\\n\"\ncount = 3\n",
                                    "(shapes.c:27): s = 0x", "#1  from main+",
                                    "ratio = 0.75\n",        "is_open = true, measure = 0x",
                                    " <factorial>}\n"};
  for (const auto& [expression, value] : cases) {
    script += "print " + expression + '\n';
    expected.push_back(fmt::format("{} = {}\n", expression, value));
  }
  const std::string program = compile("shapes.c", kShapes, {"-O0", "-g"});
  for (const char* engine : {"model", "rtl"}) {
    check_contains(debug(program, script + "up\nlocals\n", engine), expected);
  }

  for (const auto& [expression, cause] : std::vector<std::pair<std::string, std::string>>{
           {"nothing", "there is no variable `nothing` here"},
           {"head.size", "node_t has no member `size`"},
           {"*seed", "a value of type int is not a pointer"},
           {"seed / 0", "division by zero"},
           {"seed = 1", "'= 1'"},
           {std::string(300, '(') + "1", "nests deeper"}}) {
    const auto result = weft({"debug", program, "--engine", "model", "-e", "print " + expression});
    CHECK(result.status == 1);
    check_contains(result.errors, {cause});
  }
}

TEST_CASE_METHOD(Session, "next, into and finish go by source line, also through recursion") {
  const std::string program = compile("shapes.c", kShapes, {"-O0", "-g"});
  CHECK(lines_of(program, "break main\nc\nnext\nnext\ninto\nnext\nnext\nnext 2\n") ==
        "32 33 25 26 27 34 ");
  const std::string deep = "break factorial\nc\nc\nc\nc\ndelete 1\n";  // in factorial(3)
  check_contains(debug(program, deep + "next 2\nlocals\nfinish\nfinish\n", "rtl"),
                 {"n = 3\nrest = 2\n", "returned 6\n", "returned -5000000000\n"});
  check_contains(debug(program, deep + "next\ninto\nbt\nup\nnext\nprint n\n"),
                 {"(shapes.c:20): n = 2\n", "(shapes.c:21): n = 3\n", "(shapes.c:22): n = 3\n"});
}

TEST_CASE_METHOD(Session, "an optimised variable is right or optimised out, at every instruction") {
  const std::string program = compile("fast.c", R"(volatile int seed = 1000, sink;
struct pair { int first; short second; };
__attribute__((noinline)) int opaque(int handed) { sink = 0; return handed + seed; }
static inline int inlined(int passed) {
  const int doubled = passed * 2;
  return opaque(7) + doubled;
}
__attribute__((noinline)) int work(int a, long long wide, int b, int stacked) {
  const int sum = a + 5;
  const signed char low = a;
  const long long extended = low;
  const unsigned char high = a >> 2;
  const struct pair both = {b, stacked};
  const long long big = -3000000000LL;
  sink = inlined(sum);
  sink = opaque(7) + both.first + both.second;
  while (seed) sink = opaque(7);
  return wide >> 32;
}
int main(void) { return work(seed, seed * 5000000LL, seed + 1, -seed) - 1; })",
                                      {"-O2", "-g"});
  const std::map<std::string, std::string> truth{
      {"a", "1000"},       {"wide", "5000000000"}, {"b", "1001"},          {"stacked", "-1000"},
      {"sum", "1005"},     {"low", "-24"},         {"extended", "-24"},    {"high", "250"},
      {"first", "1001"},   {"second", "-1000"},    {"big", "-3000000000"}, {"passed", "1005"},
      {"doubled", "2010"}, {"handed", "7"}};
  std::string script = "break work\ncontinue\n";
  for (int i = 0; i < 36; ++i) script += "locals\nbt\nup\nlocals\nstep\n";
  const std::string output = debug(program, script);

  static const std::regex kShown(R"((\w+) = (-?\d+))");
  std::map<std::string, int> times_shown;
  for (std::sregex_iterator at(output.begin(), output.end(), kShown), end; at != end; ++at) {
    CAPTURE(at->str(0));
    REQUIRE(at->str(2) == truth.at(at->str(1)));
    ++times_shown[at->str(1)];
  }
  CHECK(times_shown.size() >= 12);
  check_contains(output, {"<optimised out>", "from inlined, inlined (fast.c:6): passed = "});
  CHECK(lines_of(program, "break fast.c:15\nc\nnext\n").ends_with("16 "));
}

TEST_CASE_METHOD(Session, "the debugger knows C++'s scopes, bases and references") {
  const std::string program = compile("scopes.cc", R"(int level = 1;
struct Base { int id = 7; virtual int run(int& out) = 0; };
namespace inner {
int level = 2;
enum class Mode { kOff, kOn };
struct Derived : Base {
  static int count;
  Mode mode = Mode::kOn;
  int run(int& out) override {
    return *reinterpret_cast<volatile int*>(out + level + ::level + count + 1);
  }
};
int Derived::count = 3;
}
int main() { int result = 4; inner::Derived object; return object.run(result); })",
                                      {"-O0", "-g"});
  check_contains(
      debug(program,
            "break inner::Derived::run\nc\np level\np ::level\np id + out + count\n"
            "p *this\np mode == Mode::kOn\nc\np out\n"),
      {"\nlevel = 2\n", "::level = 1\n", "id + out + count = 14\n",
       "*this = {Base = {id = 7}, mode = kOn}\n", "kOn = 1\n", "LOAD_STORE", "\nout = 4\n"});
}

TEST_CASE_METHOD(Session, "a static is the one in scope, and a breakpoint covers all of its name") {
  write("one.c", R"(static int n = 0x11;
static int helper(int x) { return n += x; }
int one(void) { return helper(1); })");
  const std::string program = compile("two.c", R"(static int n = 0x22;
static int helper(int x) { return n += x; }
int one(void);
int main(void) { one(); helper(2); one(); helper(3); })",
                                      {"-O0", "-g", "one.c"});
  check_contains(
      debug(program, "break helper\nc\nx n\nx n+0\nc\nx n\nx n+0\n"),
      {"one of 2 places", "(one.c:2)", "(two.c:2)", ": 0x00000011\n0x", ": 0x00000022\n0x"});
  for (const auto& [line, own, other] : {std::array{"one.c:2", "wrote 0x12", "wrote 0x24"},
                                         std::array{"two.c:2", "wrote 0x24", "wrote 0x13"}}) {
    const std::string output =
        debug(program, std::string("break ") + line + "\nc\ndelete 1\nwatch n\nc\nc\n");
    check_contains(output, {own});
    CHECK(output.find(other) == std::string::npos);
  }
}

TEST_CASE_METHOD(Session, "the debugger takes the names of templates, operators and overloads") {
  const std::string program = compile("names.cc", R"(namespace hw {
template <class T, int N> struct Ring {
  static int count;
  int push(T x) { return count += x; }
};
template <class T, int N> int Ring<T, N>::count = N;
}
struct P {
  int operator()(int k) const { return k; }
  int operator+(int k) { return k; }
  int operator<(int k) { return k; }
};
template <class T> T same(T x) { return x; }
int over(int x) { return x; }
int over(char x, int y) { return x + y; }
int main() {
  hw::Ring<int, 3>().push(1), hw::Ring<char, 2>().push(1);
  P p;
  return p(1) + (p + 1) + (p < 1) + same(1) + over(1) + over('a', 1);
})",
                                      {"-O0", "-g"});
  for (const auto& [place, lines] : std::vector<std::pair<std::string, std::string>>{
           {"hw::Ring<int,3>::push", "4 19 "},
           {"hw::Ring<char, 2>::push thread 0", "4 19 "},
           {"hw::Ring::push", "4 4 "},
           {"push", "4 4 "},
           {"P::operator()", "19 9 "},
           {"P::operator+", "19 10 "},
           {"P::operator< thread 0", "19 11 "},
           {"same", "19 13 "},
           {"over(char, int)", "19 15 "}}) {
    CAPTURE(place);
    CHECK(lines_of(program, "break names.cc:19\nbreak " + place + "\nc\nframe\nc\nframe\n") ==
          lines);
  }
  CHECK(lines_of(program, "break over\nc\nframe\nc\nframe\n") == "14 15 ");
  check_contains(debug(program,
                       "break main\nc\np hw::Ring<int, 3>::count\n"
                       "p hw::Ring<char,2>::count < 3 > 0\np sizeof(hw::Ring<int,3>)\n"
                       "watch hw::Ring<int, 3>::count\nc\n"),
                 {"::count = 3\n", "> 0 = 1\n", ">) = 1\n", "wrote 0x4"});
}

}  // namespace weft::test
