/* XMOS's names for the calls to the host. A call that fails returns -1 and sets errno. The flags of
 * _open() are those of <fcntl.h>. */
#pragma once

#include <fcntl.h>
#include <weft/base.h>

#define FD_STDIN 0
#define FD_STDOUT 1
#define FD_STDERR 2

#ifndef SEEK_SET
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#endif
#ifndef O_BINARY
#define O_BINARY 0
#endif
#ifndef S_IREAD
#define S_IREAD 0400
#define S_IWRITE 0200
#define S_IEXEC 0100
#endif

__WEFT_EXTERN void _exit(int __status) __attribute__((__noreturn__));
/* As if `main` had returned 0. */
__WEFT_EXTERN void _done(void) __attribute__((__noreturn__));

__WEFT_EXTERN int _open(const char* __path, int __flags, unsigned __mode);
__WEFT_EXTERN int _close(int __fd);
__WEFT_EXTERN int _read(int __fd, void* __data, size_t __size);
__WEFT_EXTERN int _write(int __fd, const void* __data, size_t __size);
__WEFT_EXTERN long _lseek(int __fd, long __offset, int __whence);
__WEFT_EXTERN int _remove(const char* __path);
__WEFT_EXTERN int _rename(const char* __from, const char* __to);
__WEFT_EXTERN long _time(long* __seconds);

/* 1 under `weft run`, and 0 on a board. */
__WEFT_EXTERN int _is_simulation(void);

/* Fills a buffer with argv and then its strings. Returns argc, or -2 if they do not fit. */
__WEFT_EXTERN int _get_cmdline(void* __buffer, unsigned __size);

/* The same calls by the numbers of <weft/syscall_numbers.h>. This returns minus the errno of a
 * failure, which is ENOSYS for an unknown number. */
__WEFT_EXTERN int _DoSyscall(int __number, ...);

/* These speak to XMOS's simulator, and do nothing here. */
__WEFT_INLINE void _plugins(int __type, unsigned __first, unsigned __second) {
  (void)__type, (void)__first, (void)__second;
}
#define _traceStart() ((void)0)
#define _traceStop() ((void)0)
