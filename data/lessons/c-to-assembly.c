// LESSON: From C to assembly
// PASSES: mem2reg,loop(loop-rotate),simplifycfg,llc
// ORDER: 90
// PART: The back end
// INTRO:
//   One small C function goes all the way: into SSA form, through a few optimizations, out of SSA
//   form again, and into the registers of this computer's processor.
//
//   Clang starts simply, with each variable in memory. Press N to go from stage to stage.

long total(const int *prices, long count)
{
    long sum = 0;
    for (long i = 0; i < count; i++)
        sum += prices[i];
    return sum;
}

// STEP: pass:mem2reg edit:insert op:phi
//   Into SSA form. A variable becomes a series of values, each defined once. Where the start of
//   the loop and its last lap meet, a PHI chooses between theirs.

// STEP: pass:loop-rotate
//   The test moves to the bottom of the loop, with a copy in front for the case that there is
//   nothing to add. A lap will then take one branch in place of two.

// STEP: pass:loop-reduce
//   The back end begins, still on LLVM IR. It asks the target which addresses its loads can
//   compute for free, and restates prices[i] to suit.

// STEP: rule:SelectionDAGBuilder
//   Instruction selection takes one block at a time. It makes a graph of the block's operations,
//   simplifies that, and covers it with the processor's instructions.

// STEP: pass:livevars
//   This is machine IR: real instructions, but still in SSA form, with PHIs and with as many
//   virtual registers as it likes.

// STEP: pass:phi-node-elimination edit:erase op:PHI
//   Out of SSA form. Each PHI becomes copies, and a register may now be written in several
//   places, as the variable was in C.

// STEP: pass:register-coalescer
//   Most of those copies go again, as the registers at their two ends are merged.

// STEP: pass:greedy
//   Each virtual register gets a real one. Two can share if their live intervals do not overlap.
//   Here there are enough for all, and nothing is spilled.

// STEP: pass:asm-printer
//   The assembly. sum and i live in registers, and the function has no stack frame at all.
//
//   Try it: run the pipeline llc<O0>, where every variable stays on the stack.
