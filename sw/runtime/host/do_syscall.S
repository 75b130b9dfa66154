/* On XMOS's chips a debugger serves this call, so it changes no register but r0. */
	.section .text._DoSyscall,"ax",@progbits
	.globl _DoSyscall
	.type _DoSyscall,@function
	.align 2
_DoSyscall:
	entsp 5
	stw r1, sp[1]
	stw r2, sp[2]
	stw r3, sp[3]
	stw r11, sp[4]
	bl __weft_system_call
	ldw r1, sp[1]
	ldw r2, sp[2]
	ldw r3, sp[3]
	ldw r11, sp[4]
	retsp 5
	.size _DoSyscall, . - _DoSyscall
