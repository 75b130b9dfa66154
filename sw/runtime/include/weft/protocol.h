/* What the runtime and the host agree on. Plain macros, for assembly, C and C++. */
#pragma once

/* ---- The start block ----
 *
 * Words at a fixed place in every image that has the runtime. The loader fills them in for each
 * core; an image whose first word there is not the magic number is loaded as it is. As linked, the
 * block describes a lone core with 64 KB, a 100 MHz clock and a host that never answers. */
#define WEFT_BLOCK_OFFSET 4            /* bytes from the bottom of RAM */
#define WEFT_BLOCK_MAGIC_V2 0x32746657 /* "Wft2": the last byte is the version of the block */
#define WEFT_BLOCK_MAGIC_V1 0x31746657 /* the same, but it ends before WEFT_BLOCK_HOST_WAY */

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

/* Which routes from this core compete with its messages for links. Bit m is set if a core whose ID
 * first differs from this one's in bit m lies in the host's direction. The upper half is the fewest
 * links that run side by side on the way to the host. It is 0 on the host's own node. */
#define WEFT_BLOCK_HOST_WAY 10
#define WEFT_HOST_WAY_LINKS_SHIFT 16

/* The most bytes that one request for remote memory may move. If it is 0 there is no limit, but
 * every request to another node's hardware needs a permit from the host. */
#define WEFT_BLOCK_REQUEST_BYTES 11

#define WEFT_BLOCK_ARGUMENT_WORDS 12 /* the length of the arguments; 0 if there are none */
#define WEFT_BLOCK_HOST_CORE_ID 13

/* The most cycles from the first core's release from a barrier to the last one's, on idle links.
 * Core n releases cores n * WEFT_BARRIER_FAN_OUT + 1 and up. A channel end holds eight tokens, so
 * the END of each of those and the host's reply fit in it, and none keeps a link while it waits. */
#define WEFT_BLOCK_RELEASE_CYCLES 14
#define WEFT_BARRIER_FAN_OUT 4

#define WEFT_BLOCK_WORDS 15

/* In WEFT_BLOCK_HOST_ANSWERS. */
#define WEFT_HOST_ON_A_LINE 1
#define WEFT_HOST_IS_SIMULATOR 2

/* The loader puts the core table, the arguments and the flag bitmap, in that order, at the first
 * word boundary after the last byte that the ELF file stores. They may overlap zeroed data:
 * start-up deals with them, and then zeroes that data itself.
 *
 * The core table has a word for each core: the identifier of its highest channel end.
 * The arguments are `argv`, with byte offsets from its own start for pointers, and then the
 * strings. Bit b of word w of the bitmap is the thread-change flag of halfword 32 * w + b of RAM.
 */
#define WEFT_RUNTIME_CHANENDS 2 /* the runtime keeps this many, the highest of the core */

/* ---- Messages ----
 *
 * A message is one packet to channel WEFT_HOST_CHANNEL of the host's core ID, closed by END.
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

/* Text too. Added to a file's descriptor, this is the kind of bytes to be written to that file. By
 * itself it is the kind of the bytes that the core's next WEFT_MESSAGE_FILE takes. */
#define WEFT_MESSAGE_FILE_TEXT 0x20
#define WEFT_MAX_DESCRIPTORS 32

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

/* Words: status. `main` has returned. Core 0 always sends it, and any other core if the status is
 * not 0. The run ends as with EXIT, but the other cores first get some time to return too. */
#define WEFT_MESSAGE_RETURN 0x08

/* Words: reply channel end. The host replies with a lone END when fewer than WEFT_PERMITS cores
 * hold a permit. A core gives its permit back with the second message, which has no words. Neither
 * waits for earlier text. */
#define WEFT_MESSAGE_TAKE_PERMIT 0x09
#define WEFT_MESSAGE_GIVE_PERMIT 0x0A
#define WEFT_PERMITS 3

/* Words: reply channel end, operation, three operands. The host replies with a word, any bytes that
 * were read, and END. The word is the result, or minus the value that `errno` has on the target.
 * Each core has its own descriptors. */
#define WEFT_MESSAGE_FILE 0x0B
#define WEFT_FILE_WORDS 5
#define WEFT_FILE_OPEN 0   /* the text is a path; flags */
#define WEFT_FILE_CLOSE 1  /* descriptor */
#define WEFT_FILE_READ 2   /* descriptor, count */
#define WEFT_FILE_WRITE 3  /* the text is the data; descriptor */
#define WEFT_FILE_SEEK 4   /* descriptor, offset, whence */
#define WEFT_FILE_REMOVE 5 /* the text is a path */
#define WEFT_FILE_RENAME 6 /* the text is two paths; the length of the first */
/* Offset, count. It reads the first values of the program's variables in the Wishbone window. */
#define WEFT_FILE_WISHBONE 7

/* The flags of WEFT_FILE_OPEN. They are the target's O_* values, but for the last. */
#define WEFT_OPEN_ACCESS 0x3 /* 0 to read, 1 to write, 2 for both */
#define WEFT_OPEN_CREATE 0x40
#define WEFT_OPEN_TRUNCATE 0x200
#define WEFT_OPEN_APPEND 0x400
#define WEFT_OPEN_EXCLUSIVE 0x800
#define WEFT_OPEN_TEMPORARY 0x40000000 /* a file with no name, in the path's folder */

/* A core that may have to pause a stream to let a message by sends it in parts, each small enough
 * to wait in a processor link's buffer. Part i has the kind WEFT_MESSAGE_PART + i, in place of
 * `sequence` a number that the parts of one message share, and two words. Joined, the parts are
 *
 *     kind, sequence, the length of the rest in bytes (two tokens), the rest, padding */
#define WEFT_MESSAGE_PART 0x40
#define WEFT_PART_BYTES 8
#define WEFT_MAX_PARTS 9

/* ---- The runtime's own words ----
 *
 * They follow the start block. The simulator reads these to tell what never reached the host. */
#define WEFT_STATE_HOST_OWNER 3 /* 1 + the thread that has the right to send, or 0 */
#define WEFT_STATE_TEXTS_SENT 4

/* The variable __weft_exit_status is negative while `main` runs. Then it is the status that the
 * core sends, or this if it has none to send. */
#define WEFT_RETURNED_QUIETLY 0x100
