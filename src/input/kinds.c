#include "input/kinds.h"

#include "files/byte-order-mark.h"
#include "input/refusal.h"
#include "input/text.h"
#include "trace/format.h"
#include "trace/request.h"
#include "trace/words.h"

enum { START_SIZE = 1024 };

typedef struct {
    const char *pattern;
    const char *description;
} Kind;

/* By their first bytes. Text has few control characters, UTF-16 aside. */
static const Kind binary_kinds[] = {
    {"\\A(\\xff\\xfe|\\xfe\\xff)", NULL},
    {"\\A!<(arch|thin)>",
     N_("this is an archive, not LLVM IR; take a member out with llvm-ar x, and open it if it is "
        "bitcode")},
    /* ELF, Mach-O, PE, COFF and WebAssembly. */
    {"\\A(\\x7fELF|[\\xce\\xcf]\\xfa\\xed\\xfe|\\xca\\xfe\\xba\\xbe|MZ.\\0|\\x64[\\x86\\xaa]|"
     "\\x4c\\x01|\\0asm)",
     N_("this is compiled machine code, not LLVM IR; open the source, or make IR with clang -S "
        "-emit-llvm")},
    /* gzip, zstd, xz, bzip2 and zip. */
    {"\\A(\\x1f\\x8b|\\x28\\xb5\\x2f\\xfd|\\xfd7zXZ|BZh.1AY|PK\\x03\\x04)",
     N_("this is a compressed file, not LLVM IR; unpack it first")},
    {"\\A([\\t-\\r -~]\\0){4}|\\A(\\0[\\t-\\r -~]){4}",
     N_("this looks like UTF-16 without a byte-order mark; save it as UTF-8")},
    {"\\A(?:[^\\0-\\x08]*+[\\0-\\x08]){8}",
     N_("this is binary data: neither LLVM IR, bitcode nor a trace")},
};

static const Kind text_kinds[] = {
    {"^(?:[;#] )?\\*\\*\\* IR (?:Dump|Pass|Deleted) |\\ARunning (?:pass|analysis): ",
     N_("this is a log of passes, not one module; open the module that was given to opt")},
    {"\\A(?:\\s++|#.*+)*+\\.(?:text|file|section|intel_syntax|att_syntax|syntax|arch|globl)\\s",
     N_("this is assembly for a processor, not LLVM IR; make IR with clang -S -emit-llvm")},
    {"^\\s*+(?:func\\.func|llvm\\.func|module (?:attributes )?\\{)",
     N_("this is MLIR, not LLVM IR; convert it with mlir-translate --mlir-to-llvmir")},
    {"^(?:pub )?(?:async )?fn \\w+[(<]",
     N_("this is Rust, not LLVM IR; make IR with rustc --emit=llvm-ir -C no-prepopulate-passes")},
    {"^#include\\b|^(?:static )?(?:int|unsigned|long|float|double) \\w+\\(",
     N_("this is C or C++, not LLVM IR; end its name in .c or .cpp, or give --cflag=-xc or "
        "--cflag=-xc++")},
};

static const char *describe(GBytes *contents, const Kind *kinds, gsize n_kinds)
{
    for (const Kind *kind = kinds; kind < kinds + n_kinds; kind++) {
        if (text_matches(contents, kind->pattern))
            return kind->description ? _(kind->description) : NULL;
    }
    return NULL;
}

gboolean kinds_is_trace(GBytes *contents)
{
    return bytes_start_with(contents, TRACE_MAGIC);
}

gboolean kinds_starts_as_ir(GBytes *text)
{
    return text_matches(text, "\\A\\s*+(?:[;@%!$]|(?:define|declare) |source_filename =|"
                              "target (?:triple|datalayout) |module asm |attributes #)");
}

gboolean kinds_check_start(const char *path, GBytes *contents, GError **error)
{
    /* Most IR starts so, and need not wait for the patterns. */
    if (bytes_start_with(contents, "; ") || kinds_is_trace(contents) ||
        request_is_bitcode(contents))
        return TRUE;

    g_autoptr(GBytes) start =
        g_bytes_new_from_bytes(contents, 0, MIN(g_bytes_get_size(contents), START_SIZE));
    const char *description = describe(start, binary_kinds, G_N_ELEMENTS(binary_kinds));
    return !description || input_refuse(error, path, "%s", description);
}

const char *kinds_describe_text(GBytes *text)
{
    return describe(text, text_kinds, G_N_ELEMENTS(text_kinds));
}
