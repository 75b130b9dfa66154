/* What the runtime and the host agree on. Plain macros, for assembly, C and C++. */
#pragma once

/* ---- The start block ----
 *
 * Words at a fixed place in every image that has the runtime. The loader fills them in for each
 * core; an image whose first word there is not the magic number is loaded as it is. As linked, the
 * block describes a lone core with 64 KB, a 100 MHz clock and a host that never answers. */
#define WEFT_BLOCK_OFFSET 4            /* bytes from the bottom of RAM */
#define WEFT_BLOCK_MAGIC_V1 0x31746657 /* "Wft1": the last byte is the version of this protocol */

/* Word indices. */
#define WEFT_BLOCK_MAGIC 0
#define WEFT_BLOCK_CORE_INDEX 1
#define WEFT_BLOCK_CORE_COUNT 2
#define WEFT_BLOCK_REF_HZ 3       /* timer ticks a second */
#define WEFT_BLOCK_RAM_END 4      /* the address after this core's RAM */
#define WEFT_BLOCK_HOST_ANSWERS 5 /* 0: never wait for the host; standard input is empty */
#define WEFT_BLOCK_HELLO_LINKS 6  /* bit n: start-up writes HELLO to system link n of its node */
#define WEFT_BLOCK_CORE_TABLE 7   /* address of the core table; may be 0 for a lone core */
#define WEFT_BLOCK_FLAG_BITMAP 8  /* address of the flag bitmap */
#define WEFT_BLOCK_FLAG_WORDS 9   /* its length; 0 when the loader has set the flags itself */
#define WEFT_BLOCK_WORDS 10

/* The loader puts the core table, then the flag bitmap, at the first word boundary after the last
 * byte that the ELF file stores. They may overlap zeroed data: start-up deals with them, and then
 * zeroes that data itself.
 *
 * The core table has a word for each core: the identifier of its highest channel end.
 * Bit b of word w of the bitmap is the thread-change flag of halfword 32 * w + b of RAM. */
#define WEFT_RUNTIME_CHANENDS 2 /* the runtime keeps this many, the highest of the core */

/* ---- Messages ----
 *
 * A message is one packet to channel WEFT_HOST_CHANNEL of core WEFT_HOST_CORE_ID, closed by END.
 * Words go most significant byte first. The first four data tokens are
 *
 *     kind, sequence, core index (two tokens)
 *
 * `sequence` is the number of text messages that the core sent before this one, modulo 256.
 * Packets can overtake each other, so the host acts on a message only when it has taken that many
 * text messages from the core. Text gets no reply, which a program's open stream could block. */
#define WEFT_HOST_CHANNEL 0
#define WEFT_MESSAGE_KIND_SHIFT 24
#define WEFT_MESSAGE_SEQUENCE_SHIFT 16

/* Text: 0 to WEFT_MAX_TEXT_BYTES bytes follow. WEFT_MESSAGE_MORE, added to the kind, says that the
 * same call has more to print: the host shows it all together, or when the run ends. */
#define WEFT_MESSAGE_STDOUT 0x01
#define WEFT_MESSAGE_STDERR 0x02
#define WEFT_MESSAGE_MORE 0x80
#define WEFT_MAX_TEXT_BYTES 64

/* Words: reply channel end. Sent once by each core, before `main`, if there are several cores. When
 * every core that has a start block has sent it, the host replies to each with a lone END. */
#define WEFT_MESSAGE_READY 0x03

/* Words: reply channel end. The host replies with a lone END: earlier text has been shown. */
#define WEFT_MESSAGE_SYNC 0x04

/* Words: reply channel end, count. When it has input, the host replies with 1 to `count` bytes and
 * END; at the end of the input, with a lone END. */
#define WEFT_MESSAGE_READ 0x05

/* Words: status. Ends the run, once text that is on its way from other cores has arrived. */
#define WEFT_MESSAGE_EXIT 0x06

/* Words: thread number, ET, ED, SPC, SP, LR. Ends the run as EXIT does, even if `sequence` is never
 * reached. The thread then waits for good, with SP, LR and r4 to r10 as they were at the trap. */
#define WEFT_MESSAGE_TRAP 0x07
#define WEFT_TRAP_WORDS 6
