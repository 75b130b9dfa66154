#include <algorithm>

#include "tb/random/generator/blocks.hpp"

namespace weft::random {
namespace {

constexpr uint32_t kEvents = 1 << WEFT_SR_EEBLE;
constexpr uint32_t kBurst = 1 << WEFT_SR_BURST;

}  // namespace

uint32_t BlockWriter::class_of_helper() { return dice.of({0U, plan_.exactly_timed ? 0U : kBurst}); }

// No event may end this block, or its slaves would never be freed. They have no kernel, so they
// run only what cannot trap.
void BlockWriter::fork_and_join() {
  reserve_r11();
  const Register synchroniser = reserve();
  const Register slave = reserve();
  const Register mailbox = reserve();
  const unsigned barriers = dice.below(3);
  code("clrsr {}; getr {}, {}", kEvents, synchroniser, WEFT_TYPE_SYNC);
  code("bf {}, @end; ldap r11, @slave", synchroniser);
  for (unsigned count = dice.below(4); count > 0; --count) {
    code("getst {0}, res[{1}]; init t[{0}]:pc, r11", slave, synchroniser);
    const Register value = any();
    code("init t[{}]:{}, {}", slave, dice.of({"sp", "dp", "cp", "lr"}), value);
    code("set t[{}]:{}, {}", slave, any(), value);
    if (dice.one_in(8)) code("{}[{}]", dice.of({"start t", "freer res"}), slave);
  }
  for (unsigned barrier = 0; barrier <= barriers; ++barrier) {
    code("msync res[{}]", synchroniser);
    fill(4);
  }
  code("mjoin res[{0}]; add {1}, {1}, {2}; freer res[{0}]; bu @end", synchroniser, any(), mailbox);

  code("@slave: setsr {}", class_of_helper());
  for (unsigned barrier = 0; barrier <= barriers; ++barrier) {
    fill(5, true);
    // The master's handlers save and restore r0 and r1, which would undo the write.
    // The model only estimates what a write to a running thread costs.
    const bool may_write = mailbox != "r0" && mailbox != "r1" && !plan_.exactly_timed;
    if (dice.one_in(2) && may_write) code("tsetmr {}, {}", mailbox, any());
    code("ssync");
  }
  code("@end:");
}

void BlockWriter::start_thread() {
  reserve_r11();
  const Register thread = reserve();
  code("clrsr {}; getr {}, {}", kEvents, thread, WEFT_TYPE_THREAD);
  code("ldap r11, @thread; init t[{}]:pc, r11", thread);
  const Register value = any();
  code("set t[{}]:{}, {}", thread, any(), value);
  code("{}[{}]; bu @end", dice.of({"start t", "start t", "freer res"}), thread);
  code("@thread: setsr {}", class_of_helper());
  fill(8, true);
  code("freet; @end:");
}

void BlockWriter::lock() {
  const Register id =
      reserve_holding(dice.below(std::max(plan_.shared_locks, 1U)) << 8 | WEFT_TYPE_LOCK);
  waiting(fmt::format("in {}, res[{}]", any(), id));
  fill(4);
  code("out res[{}], {}", id, any());
  if (dice.one_in(10)) code("freer res[{0}]; getr {0}, {1}", id, WEFT_TYPE_LOCK);
}

uint32_t BlockWriter::shared_timer() {
  const auto first =
      std::count_if(plan_.workers.begin(), plan_.workers.end(),
                    [](const Worker& worker) { return worker.interrupt_ticks != 0; });
  return (first + dice.below(std::max(plan_.shared_timers, 1U))) << 8 | WEFT_TYPE_TIMER;
}

void BlockWriter::timer() {
  const Register id = reserve_holding(shared_timer());
  const Register time = reserve();
  code("setc res[{}], {}", id, WEFT_SETC_COND_NONE);
  waiting(fmt::format("in {}, res[{}]", time, id));
  // Now and then the time is long past, or about half the counter's range away.
  const uint32_t far = dice.of({dice.word() | 0x80000000, 0x80000000 + dice.below(60)});
  const Register delay = reserve_holding(dice.one_in(5) ? far : dice.below(dice.of({30, 100})));
  code("add {0}, {0}, {1}; setd res[{2}], {0}", time, delay, id);
  code("setc res[{}], {}", id, WEFT_SETC_COND_AFTER);
  fill(2);
  if (dice.one_in(2)) waiting(fmt::format("in {}, res[{}]", any(), id));
  if (dice.one_in(4)) code("{} {}, res[{}]", dice.of({"getd", "getts"}), any(), id);
  if (dice.one_in(10)) code("freer res[{0}]; getr {0}, {1}", id, WEFT_TYPE_TIMER);
}

// The handler disables the resource that ED names, so SETEV must leave ED a name for it.
void BlockWriter::arm(const Register& resource, uint32_t id) {
  if (dice.one_in(2)) code("ldap r11, on_event; setv res[{}], r11", resource);
  if (dice.one_in(4) && id >> 16 <= 1) code("mov r11, {0}; setev res[{0}], r11", resource);
  if (dice.one_in(2)) {
    code("setc res[{}], {}", resource,
         dice.of({WEFT_SETC_IE_MODE_EVENT, WEFT_SETC_IE_MODE_EVENT, WEFT_SETC_IE_MODE_INTERRUPT}));
  }
  if (dice.one_in(4)) {
    const Register condition = any();
    code("{} {}, res[{}]", dice.of({"eet", "eef"}), condition, resource);
  } else {
    code("{} res[{}]", dice.one_in(8) ? "edu" : "eeu", resource);
  }
}

void BlockWriter::interrupt_on(const Register& resource) {
  code("ldap r11, on_event; setv res[{0}], r11; setc res[{0}], {1}; eeu res[{0}]", resource,
       WEFT_SETC_IE_MODE_INTERRUPT);
}

void BlockWriter::event() {
  reserve_r11();
  const Register resource = reserve();
  if (dice.one_in(2)) code("clre");
  if (dice.one_in(4)) code("setsr {}", kEvents);
  for (unsigned count = dice.between(1, 3); count > 0; --count) {
    const uint32_t id = dice.of({shared_timer(), shared_chanend(), shared_port()});
    code.load(resource, id, any());
    arm(resource, id);
  }
  const Register condition = any();
  switch (dice.below(5)) {
    case 0:
      code("setsr {0}; clrsr {0}", kEvents);
      break;
    case 1:
      code("setsr {}", kEvents);
      break;
    case 2:
      waiting(fmt::format("{} {}", dice.of({"waitet", "waitef"}), condition));
      break;
    default:
      waiting("waiteu");
  }
}

// Any resource instruction on any identifier that it cannot do harm with.
void BlockWriter::misuse() {
  using enum isa::Opcode;
  const uint32_t id = dice.of<uint32_t>(
      {shared_timer(), shared_chanend() | dice.word() << 16, shared_port(), shared_clock(),
       WEFT_TYPE_LOCK, WEFT_TYPE_SYNC, WEFT_TYPE_THREAD, dice.between(7, 255),
       dice.between(32, 255) << 8 | dice.below(7), shared_port() + (1 << 16)});
  const uint32_t type = id & 0xFF;
  const auto harmful = [&](const isa::Row& row) {
    const isa::Opcode op = row.opcode;
    const bool names_resource = row.syntax.find("res[") != std::string_view::npos ||
                                row.syntax.find("t[") != std::string_view::npos;
    return !names_resource || op == Setv || op == Setev ||
           (type == WEFT_TYPE_SYNC && (op == Msync || op == Mjoin || op == Getst)) ||
           (type == WEFT_TYPE_THREAD && op == Tsetr) || (type == WEFT_TYPE_CHANEND && op == Setd);
  };
  const isa::Row* row = nullptr;
  do {
    row = &isa::row(dice.from(plan_.opcodes));
  } while (harmful(*row));

  const Register resource = reserve_holding(id);
  const Register data = any();
  std::string statement;
  for (size_t i = 0; i < row->syntax.size(); ++i) {
    if (row->syntax[i] != '%') {
      statement += row->syntax[i];
      continue;
    }
    const bool is_resource = row->syntax[i - 1] == '[';
    const char field = row->syntax[++i];
    statement += is_resource                    ? resource
                 : field == 'u' || field == 'p' ? std::to_string(dice.between(1, 8))
                                                : data;
  }
  waiting(statement);
  if (dice.one_in(8)) code("getr {}, {}", data, dice.of({0, 6, 7, 11}));
}

}  // namespace weft::random
