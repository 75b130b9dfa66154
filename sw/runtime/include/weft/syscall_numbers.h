/* XMOS's system calls, which a program makes by calling _DoSyscall with one of these numbers in r0
 * and the arguments in r1 to r3. The result is in r0, and a failure is minus the errno. */
#pragma once

#define WEFT_SYSCALL_EXIT 0
#define WEFT_SYSCALL_OPEN 3
#define WEFT_SYSCALL_CLOSE 4
#define WEFT_SYSCALL_READ 5
#define WEFT_SYSCALL_WRITE 6
#define WEFT_SYSCALL_DONE 7 /* this core has finished */
#define WEFT_SYSCALL_LSEEK 8
#define WEFT_SYSCALL_RENAME 9
#define WEFT_SYSCALL_TIME 10
#define WEFT_SYSCALL_REMOVE 11
#define WEFT_SYSCALL_SYSTEM 12
#define WEFT_SYSCALL_ARGV 13 /* fills a buffer with argv and its strings, and returns argc */
#define WEFT_SYSCALL_IS_SIMULATION 99
#define WEFT_SYSCALL_PLUGINS 100 /* a notice to the plug-ins of XMOS's simulator */

#define WEFT_SYSCALL_ARGV_TOO_LONG (-2)

/* The flags of WEFT_SYSCALL_OPEN. */
#define WEFT_SYSCALL_O_WRONLY 0x2
#define WEFT_SYSCALL_O_RDWR 0x4
#define WEFT_SYSCALL_O_CREAT 0x100
#define WEFT_SYSCALL_O_TRUNC 0x200
#define WEFT_SYSCALL_O_EXCL 0x400
#define WEFT_SYSCALL_O_APPEND 0x800
#define WEFT_SYSCALL_O_TEMPORARY 0x1000 /* the file goes when it is closed */

/* The same flags for open(), wherever <fcntl.h> has been included. */
#define WEFT_SYSCALL_OPEN_FLAGS(flags)                                                             \
  (((flags) & WEFT_SYSCALL_O_RDWR     ? O_RDWR                                                     \
    : (flags) & WEFT_SYSCALL_O_WRONLY ? O_WRONLY                                                   \
                                      : O_RDONLY) |                                                \
   ((flags) & WEFT_SYSCALL_O_CREAT ? O_CREAT : 0) |                                                \
   ((flags) & WEFT_SYSCALL_O_TRUNC ? O_TRUNC : 0) | ((flags) & WEFT_SYSCALL_O_EXCL ? O_EXCL : 0) | \
   ((flags) & WEFT_SYSCALL_O_APPEND ? O_APPEND : 0))
