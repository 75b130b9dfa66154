// What surrounds the blocks: start-up, handlers and data.
#include "tb/random/generator/program.hpp"

#include "tb/random/generator/blocks.hpp"
#include "tools/toolchain/assembler/assembler.hpp"
#include "tools/toolchain/linker/linker.hpp"

namespace weft::random {
namespace {

// Each worker's KSP points at these words, with room for two frames below them.
constexpr unsigned kSavedSp = 0, kResume = 1, kTimer = 2, kTicks = 3;
constexpr unsigned kFrameWords = 8;

// An event, or a jump to nowhere, goes on at the next checkpoint.
constexpr unsigned kBlocksBetweenCheckpoints = 6;
constexpr unsigned kLinksToGreet = 2;
constexpr unsigned kRegistersToTry = 2;
constexpr unsigned kOpeningTokens = 160;
constexpr unsigned kMissingChanend = 40;

class ProgramWriter {
 public:
  explicit ProgramWriter(const Plan& plan) : plan_(plan), dice_(~plan.seed) {}

  std::string write() {
    // A resource that was never given a vector leads here, so `start` makes this fall through.
    code("BRFU_lu6 start");
    add_handlers();
    add_start();
    for (unsigned index = 0; index < plan_.workers.size(); ++index) add_worker(index);
    code("code_end:");
    add_data();
    return code.text();
  }

 private:
  void enter_frame() { code("stw r0, sp[5]; stw r1, sp[6]; stw r11, sp[7]"); }

  void add_handlers() {
    code("on_event: kentsp {}", kFrameWords);
    enter_frame();
    code("getsr r11, {}; bt r11, on_interrupt", 1 << WEFT_SR_ININT);
    code("get r11, ed; edu res[r11]");
    code("resume: get r11, ksp; ldw r11, r11[{}]; bau r11", kResume);

    // Another thread may have freed the resource, so this makes room for a trap.
    code("on_interrupt: stw spc, sp[1]; stw ssr, sp[2]; stw sed, sp[3]; stw et, sp[4]");
    code("stw sp, sp[0]; krestsp 0; get r11, ed; edu res[r11]");
    code("ldw spc, sp[1]; ldw ssr, sp[2]; ldw sed, sp[3]; ldw et, sp[4]; bu leave");

    code("on_timer: kentsp {}", kFrameWords);
    enter_frame();
    code("stw lr, sp[4]; bl find_next; ldc r1, 0; ld16s r1, r0[r1]; ldc r11, {}; eq r1, r1, r11",
         isa::encode(kWaitMark));
    code("bf r1, rearm; stw r0, sp[1]; ldw spc, sp[1]");
    code(
        "rearm: ldw r0, sp[{}]; in r1, res[r0]; ldw r11, sp[{}]; add r1, r1, r11; setd res[r0], r1",
        kFrameWords + kTimer, kFrameWords + kTicks);
    code("ldw lr, sp[4]; bu leave");

    // Gives r0 the address after the instruction at SPC, or else the next checkpoint.
    code("find_next: stw spc, sp[1]; ldw r0, sp[1]; ldap r11, code_end; lsu r1, r0, r11");
    code("bt r1, in_code; ldw r0, sp[{}]; stw r0, sp[1]; ldw spc, sp[1]; retsp 0",
         kFrameWords + kResume);
    code(
        "in_code: ldc r1, 0; ld16s r1, r0[r1]; shr r1, r1, 8; shr r1, r1, 4; not r1, r1; zext r1, "
        "4");
    code("eq r1, r1, 0; add r0, r0, 2; lda16 r0, r0[r1]; retsp 0");

    code(".align 128; kernel: kentsp {}", kFrameWords);
    enter_frame();
    code("skip: stw lr, sp[4]; bl find_next; ldw lr, sp[4]; stw r0, sp[1]; ldw spc, sp[1]");
    code("leave: ldw r0, sp[5]; ldw r1, sp[6]; ldw r11, sp[7]; krestsp {}; kret", kFrameWords);
    code(".align {}; kentsp {}", WEFT_KCALL_OFFSET, kFrameWords);
    enter_frame();
    code("get r11, ed; ldc r0, {}; and r0, r0, r11; ldc r1, {}; set ps[r1], r0; bu skip",
         plan_.control_bits, WEFT_PS_CTRL);
  }

  // In all these, r0 is a channel end and r1 this core.
  void aim_at_switch() {
    code("ldc r2, {}; or r2, r2, r1; setd res[r0], r2", WEFT_CT_SSCTRL << 8 | WEFT_TYPE_CONFIG);
  }

  void request(uint32_t command, unsigned number) {
    code("ldc r2, {}; outct res[r0], r2", command);
    code("shr r2, r0, 24; outt res[r0], r2; shr r2, r0, 16; outt res[r0], r2");
    code("shr r2, r0, 8; outt res[r0], r2; ldc r2, 0; outt res[r0], r2");
    code("ldc r2, {}; outt res[r0], r2", number);
  }

  void read_register(std::string_view target, unsigned number) {
    request(WEFT_CT_READC, number);
    code("outct res[r0], {0}; chkct res[r0], {1}; in {2}, res[r0]; chkct res[r0], {0}", WEFT_CT_END,
         WEFT_CT_ACK, target);
  }

  void write_register(std::string_view source, unsigned number) {
    request(WEFT_CT_WRITEC, number);
    code("out res[r0], {2}; outct res[r0], {0}; chkct res[r0], {1}; chkct res[r0], {0}",
         WEFT_CT_END, WEFT_CT_ACK, source);
  }

  void greet_link(unsigned link) {
    read_register("r3", WEFT_SWITCH_XLINK + link);
    code.load("r2", 1 << WEFT_XLINK_HELLO, "r4");
    code("or r3, r3, r2");
    write_register("r3", WEFT_SWITCH_XLINK + link);
  }

  // Gives any value to a register that the replies do not depend on, reads it, and restores it.
  void try_register() {
    std::vector<unsigned> numbers{WEFT_SWITCH_SCRATCH, WEFT_SWITCH_PLL, WEFT_SWITCH_DIVIDER,
                                  WEFT_SWITCH_DIR0, WEFT_SWITCH_DIR1};
    if (plan_.hardware.links > kLinksToGreet) {
      const unsigned link = dice_.between(kLinksToGreet, plan_.hardware.links - 1);
      numbers.insert(numbers.end(), {WEFT_SWITCH_SLINK + link, WEFT_SWITCH_XLINK + link,
                                     WEFT_SWITCH_XSTATIC + link});
    }
    const unsigned number = dice_.from(numbers);
    read_register("r3", number);
    code.load("r5", dice_.word(), "r4");
    write_register("r5", number);
    read_register("r5", number);
    write_register("r3", number);
  }

  // The workers soon jam a link, so it first carries tokens of every kind, to an end that the next
  // node lacks.
  void send_any_tokens() {
    code.load("r2", 1 << 16 | kMissingChanend << 8 | WEFT_TYPE_CHANEND, "r3");
    code("xor r2, r2, r1; setd res[r0], r2");
    for (unsigned count = 0; count < kOpeningTokens; ++count) {
      const bool is_data = dice_.one_in(3);
      const uint32_t value = is_data           ? dice_.below(256)
                             : dice_.one_in(6) ? dice_.of({WEFT_CT_END, WEFT_CT_PAUSE})
                                               : dice_.below(WEFT_CT_FIRST_HARDWARE);
      code("ldc r2, {}; {} res[r0], r2", value, is_data ? "outt" : "outct");
    }
    code("outct res[r0], {}", WEFT_CT_END);
  }

  void add_chanends() {
    code("getr r0, {}; shr r1, r0, 16; shl r1, r1, 16; ldap r11, own_core_id; stw r1, r11[0]",
         WEFT_TYPE_CHANEND);
    aim_at_switch();
    if (plan_.hardware.has_switch && !plan_.exactly_timed) {
      for (unsigned count = 0; count < kRegistersToTry; ++count) try_register();
    }
    const unsigned links = plan_.exactly_timed ? 0 : plan_.hardware.links;
    for (unsigned link = 0; link < std::min(kLinksToGreet, links); ++link) greet_link(link);
    // A fault can hold these up until the next node's workers send here, so no reply may follow.
    if (links != 0) send_any_tokens();
    code("setd res[r0], r0; ldc r2, {}; bu more_chanends", plan_.shared_chanends - 1);
    code("next_chanend: getr r1, {}; setd res[r1], r0; sub r2, r2, 1", WEFT_TYPE_CHANEND);
    code("more_chanends: bt r2, next_chanend");
  }

  void add_start() {
    const system::Hardware& hardware = plan_.hardware;
    code("start: ldc r0, {}", isa::encode({.opcode = isa::Opcode::Brfu, .immediate = 1}));
    code.load("r1", WEFT_RAM_BASE, "");
    code("stw r0, r1[0]");
    // What a thread finds when it jumps to the last halfword of RAM: all or half of an instruction.
    code.load("r1", WEFT_RAM_BASE + hardware.ram_bytes.front() - 4, "r2");
    code.load("r0", dice_.of({0x68010000, 0x73000000}) | (dice_.one_in(2) ? 0xF0000000 : 0), "r2");
    if (hardware.cores() == 1) code("stw r0, r1[0]");

    if (!plan_.exactly_timed) code("setsr {}", 1 << WEFT_SR_BURST);
    if (plan_.shared_chanends != 0) add_chanends();
    if (!plan_.exactly_timed) code("clrsr {}", 1 << WEFT_SR_BURST);
    for (unsigned count = 0; count < plan_.shared_locks; ++count) {
      code("getr r0, {}", WEFT_TYPE_LOCK);
    }
    for (unsigned divide = 0; const unsigned clock : plan_.clock_blocks) {
      code("ldc r0, {}; setc res[r0], {}", clock << 8 | WEFT_TYPE_CLOCK, WEFT_SETC_INUSE_ON);
      code("ldc r1, {}; setd res[r0], r1; setc res[r0], {}", divide++, WEFT_SETC_RUN_STARTR);
    }
    for (const uint32_t port : plan_.ports) {
      code.load("r0", port, "r1");
      code("setc res[r0], {}", WEFT_SETC_INUSE_ON);
    }
    for (unsigned index = 0; index < plan_.workers.size(); ++index) {
      if (plan_.workers[index].interrupt_ticks == 0) continue;
      code("getr r0, {}; ldap r11, kernel_stack{}; stw r0, r11[{}]", WEFT_TYPE_TIMER, index,
           kTimer);
    }
    for (unsigned count = 0; count < plan_.shared_timers; ++count) {
      code("getr r0, {}", WEFT_TYPE_TIMER);
    }
    for (unsigned count = 0; count <= plan_.idle_synchronisers; ++count) {
      code("getr r4, {}", WEFT_TYPE_SYNC);
    }
    for (unsigned index = 1; index < plan_.workers.size(); ++index) {
      code("getst r0, res[r4]; ldap r11, worker{}; init t[r0]:pc, r11", index);
    }
    if (plan_.workers.size() > 1) code("msync res[r4]");
  }

  void add_worker(unsigned index) {
    const Worker& worker = plan_.workers[index];
    code("worker{0}: ldap r11, kernel; set kep, r11; ldap r11, kernel_stack{0}", index);
    code("set sp, r11; krestsp 0");
    if (worker.thread_class != Worker::Class::Timed) code("setsr {}", 1 << WEFT_SR_BURST);
    if (worker.pace_request != 0) {
      code("ldc r0, {}; get r1, ps[r0]; zext r1, 8", WEFT_PS_PACE);
      code("ldc r2, {}; or r1, r1, r2; set ps[r0], r1", worker.pace_request << WEFT_PACE_REQUEST);
    }
    if (worker.interrupt_ticks != 0) {
      code("ldw r0, r11[{}]; in r1, res[r0]; setd res[r0], r1; setc res[r0], {}", kTimer,
           WEFT_SETC_COND_AFTER);
      code("ldap r11, on_timer; setv res[r0], r11; setc res[r0], {}; eeu res[r0]",
           WEFT_SETC_IE_MODE_INTERRUPT);
    }
    // No KCALL may turn PRIV_CHECK on until every worker has set its KEP.
    if (plan_.workers.size() > 1) code.add(index == 0 ? "msync res[r4]" : "ssync");

    const unsigned checkpoints = worker.blocks.size() / kBlocksBetweenCheckpoints + 1;
    for (unsigned checkpoint = 0; checkpoint < checkpoints; ++checkpoint) {
      code("worker{}_{}: ldap r11, worker{}_{}; bl checkpoint", index, checkpoint, index,
           (checkpoint + 1) % checkpoints);
      const size_t first = checkpoint * kBlocksBetweenCheckpoints;
      for (size_t i = first; i < std::min(first + kBlocksBetweenCheckpoints, worker.blocks.size());
           ++i) {
        const Block& block = worker.blocks[i];
        code.enter_scope(fmt::format(".Lblock{}_{}", index, i));
        BlockWriter writer(code, plan_, worker, block.seed);
        (writer.*block_kinds()[block.kind].write)();
      }
    }
    code("bu worker{}_0", index);
    if (index != 0) return;
    code("checkpoint: mov r1, r11; get r11, ksp; stw r1, r11[{}]", kResume);
    code("ldap r11, constants; set cp, r11; ldap r11, data; set dp, r11; ldaw sp, dp[4]");
    code("setsr {}; retsp 0", 1 << WEFT_SR_IEBLE);
  }

  uint32_t constant() {
    const uint32_t power = 1U << dice_.below(32);
    return dice_.of({dice_.word(), dice_.word(), power, power - 1, 0 - power, dice_.below(34), ~0U,
                     0x80000000U});
  }

  void add_data() {
    code(".align 4; own_core_id: .long 0");
    code("constants:");
    for (unsigned word = 0; word < kConstantWords; ++word) code(".long {:#x}", constant());
    for (unsigned word = 0; word < kDataWords; ++word) {
      code("{}.long {:#x}", word == kDataWords / 2 ? "data: " : "", constant());
    }
    for (unsigned index = 0; index < plan_.workers.size(); ++index) {
      const unsigned ticks = plan_.workers[index].interrupt_ticks;
      code(".space {0}; kernel_stack{1}: .long 0, worker{1}_0, 0, {2}", 2 * 4 * kFrameWords, index,
           ticks);
    }
  }

  const Plan& plan_;
  Dice dice_;
  Assembly code;
};

}  // namespace

Program build_program(const Plan& plan) {
  Program program{ProgramWriter(plan).write(), {}};
  toolchain::LinkInputs inputs;
  inputs.objects.push_back(toolchain::assemble(program.assembly, "program.s"));
  program.image = toolchain::link(
      std::move(inputs),
      {.flags = plan.flags.value_or(toolchain::FlagRule::None), .notes_flow = false});
  if (!plan.flags) {
    Dice dice(plan.seed + 1);
    const unsigned rarity = dice.of({2, 4, 16});
    for (auto&& flag : program.image.flags) flag = dice.one_in(rarity);
  }
  return program;
}

}  // namespace weft::random
