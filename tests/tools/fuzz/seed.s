# Where the fuzzers start: a little of everything that the assembler and the linker take.
	.file 1 "dir" "seed.c"
	.macro twice op, n=2
	.rept \n; \op; .endr
	.endm
	.globl _start, main
	.weak absent
	.p2align 2
	.type _start,@function
	.cc_top _start.function,_start
_start:	.loc 1 2 0
	ldc r0, main.nstackwords + (3 << 1) $M group
	ldap r11, absent
	bl main
	bru r0
	.jmptable 1f, far, _start
	.jmptable32 1f
1:	twice nop
	.flag on
	ldw r1, dp[table + 4]; ldw r2, cp[.LCPI0]; ldaw r3, dp[absent]
	.space 130, 0x90
far:	bt r1, 1b
	.cc_bottom _start.function
	.size _start, . - _start

	.type main,@function
main:	ENTSP_lu6 4
	.stack_extra 2
	.if 1 < 2 ? 'a' : 0
	outtshl r0, r1; setc r0, PULLUP; shl r0, r0, LATER
	.else
	.irp r, r0, r1; neg \r, \r; .endr
	.endif
	bla r11; bl main; divu r0, r1, r2
	retsp 4
	.set main.maxdepth, 3
	.stack_group group, 5
	LATER = 16

	.section .cp.rodata.cst4,"aMc",@progbits,4
.LCPI0:	.long 4294967295
	.section .init_array.5,"aw",@init_array
	.long main
	.pushsection mine,"awd"
table:	.word __start_mine, far - _start, common
	.asciiz"text\012"
	.align 8
	.quad 1 << 40
	.popsection
	.comm common, 8, 4
