/* LLVM's types, laid out. There is one Type for each, so pointers to them can be compared. */
#pragma once

#include "worker/bridge/numbers.h"

#include <llvm-c/Core.h>

typedef enum {
    TYPE_VOID, /* also a label, metadata and a token: they have no lanes */
    TYPE_INTEGER,
    TYPE_FLOAT,
    TYPE_POINTER,
    TYPE_VECTOR,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_OTHER,
} TypeKind;

typedef struct Type Type;

/* A value is a flat list of scalars, its lanes. */
typedef struct {
    const Type *type;
    guint64 bit_offset; /* in memory */
} LaneLayout;

struct Type {
    LLVMTypeRef llvm;
    TypeKind kind;
    const char *unsupported; /* why no value can have this type; else NULL */
    const Type *scalar;      /* a vector's element; else the type itself */
    guint width;             /* of a scalar, in bits */
    FloatFormat format;
    guint index_width; /* of a pointer */
    guint address_space;
    guint n_lanes;
    const LaneLayout *lanes;
    bool is_sized; /* the next three are known */
    guint64 store_size;
    guint64 size; /* with padding, as in an array */
    guint alignment;
    guint64 n_members;
};

const Type *type_of(LLVMTypeRef llvm);
const Type *type_integer(guint width);
const Type *type_pointer(void);
char *type_print(const Type *type);

/* If so, the highest bits of a scalar and the first lane of a vector lie first. */
bool types_are_big_endian(void);

/* Of a vector, an array or a struct. Either result may be NULL. */
const Type *type_member(const Type *type, guint64 index, guint64 *byte_offset, guint *first_lane);
