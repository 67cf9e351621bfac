#pragma once

#include <glib.h>
#include <llvm/ADT/StringRef.h>

inline char *copy_text(llvm::StringRef text)
{
    return g_strndup(text.empty() ? "" : text.data(), text.size());
}

inline void append(GString *out, llvm::StringRef text)
{
    g_string_append_len(out, text.data(), text.size());
}
