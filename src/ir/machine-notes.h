/* The annotations in which the worker tells what rows of machine IR do not, and their values. */
#pragma once

/* On a virtual register's id: its name; then its physical register or its stack slot, or "" when
 * it loses that. */
#define MACHINE_NOTE_REGISTER "register"

/* Why the allocator decided so, for the catalogue of reasons. Either "hint" and the register that
 * was hinted at; or "heavier" or "lighter", the register that evicts, its spill weight, and that of
 * the one evicted. */
#define MACHINE_NOTE_GROUNDS "grounds"

/* A class's name; a number that classes share if they compete for registers, or -1; and how many
 * registers of it can be allocated. */
#define MACHINE_NOTE_CLASS "register-class"

/* A stack slot that is new or has changed: its number, which is negative for a fixed one; its name;
 * its size, which is -1 once it is given up; its offset from the stack pointer before the call, or
 * ""; and one of the uses below, or the caller's register that it keeps. */
#define MACHINE_NOTE_SLOT "stack-slot"
#define MACHINE_SLOT_LOCAL "local"
#define MACHINE_SLOT_SPILL "spill"
#define MACHINE_SLOT_FIXED "fixed"
