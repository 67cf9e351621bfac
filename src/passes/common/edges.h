/* Blocks and the edges between them. An edge is a block and the index of one of its successors. */
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>

/* A landingpad, catchpad, cleanuppad or catchswitch. */
bool is_exception_pad(LLVMValueRef instruction);

/* Two edges from one block count as two. */
bool block_has_one_edge_in(LLVMBasicBlockRef block);

/* Edges into an exception pad and out of an indirectbr cannot. */
bool edge_can_split(LLVMBasicBlockRef from, unsigned successor);

/* Puts a new block, holding only a branch, on the edge, and updates the PHIs at its end. */
LLVMBasicBlockRef edge_split(LLVMBasicBlockRef from, unsigned successor);
