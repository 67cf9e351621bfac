#include "trace/request.h"

#include <unistd.h>

/* Byte strings, because paths need not be UTF-8. No numbers, so byte order plays no part. */
#define REQUEST_TYPE "(ayayayaayaayybay)"

static const char *const no_strings[] = {NULL};

GVariant *request_pack(const PhistepRequest *request)
{
    /* Neither is copied: their sizes must not shift a worker's heap. */
    const char *name = request->path ?: "";
    GVariant *path = g_variant_new_from_data(G_VARIANT_TYPE_BYTESTRING, name, strlen(name) + 1,
                                             TRUE, NULL, NULL);
    GVariant *contents =
        g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, request->contents, TRUE);

    return g_variant_ref_sink(g_variant_new(
        "(@ay^ay^ay^aay^aayyb@ay)", path, request->pipeline ?: "", request->triple ?: "",
        request->llvm_options ?: no_strings, request->plugins ?: no_strings,
        (guchar)request->llvm_version, request->ignore_optnone, contents));
}

GVariant *request_from_bytes(GBytes *bytes)
{
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(REQUEST_TYPE), bytes, FALSE));
}

void request_unpack(GVariant *packed, UnpackedRequest *unpacked)
{
    PhistepRequest *request = &unpacked->request;
    g_autoptr(GVariant) contents = NULL;
    guchar llvm_version = 0;

    *unpacked = (UnpackedRequest){.packed = g_variant_ref(packed)};
    g_variant_get(packed, "(^&ay^&ay^&ay^a&ay^a&ayyb@ay)", &request->path, &request->pipeline,
                  &request->triple, &request->llvm_options, &request->plugins, &llvm_version,
                  &request->ignore_optnone, &contents);
    request->llvm_version = llvm_version;
    request->contents = g_variant_get_data_as_bytes(contents);
}

void request_clear(UnpackedRequest *unpacked)
{
    g_free((gpointer)unpacked->request.llvm_options);
    g_free((gpointer)unpacked->request.plugins);
    g_clear_pointer(&unpacked->request.contents, g_bytes_unref);
    g_clear_pointer(&unpacked->packed, g_variant_unref);
}

const char *worker_output_read_tail(WorkerOutput *output, int fd)
{
    off_t start = MAX(lseek(fd, 0, SEEK_END) - (off_t)sizeof output->tail + 1, 0);
    gssize length = pread(fd, output->tail, sizeof output->tail - 1, start);

    output->tail[MAX(length, 0)] = '\0';

    const char *cut_line_end = strchr(g_strchomp(output->tail), '\n');
    const char *tail = start > 0 && cut_line_end ? cut_line_end + 1 : output->tail;
    return *tail ? tail : NULL;
}

gboolean request_is_bitcode(GBytes *contents)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(contents, &size);

    return size >= 4 &&
           (memcmp(bytes, "BC\xc0\xde", 4) == 0 || memcmp(bytes, "\xde\xc0\x17\x0b", 4) == 0);
}

gboolean request_is_mir(GBytes *contents)
{
    gsize size = 0;
    const char *at = g_bytes_get_data(contents, &size);
    const char *end = size ? at + size : at;

    while (at < end && (g_ascii_isspace(*at) || *at == '#'))
        at = *at == '#' ? memchr(at, '\n', end - at) ?: end : at + 1;
    return end - at > 3 && (memcmp(at, "---", 3) == 0 || memcmp(at, "...", 3) == 0) &&
           g_ascii_isspace(at[3]);
}

guint request_choose_memory_limit(guint asked)
{
    return asked ?: ((guint64)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >> 20) / 2;
}

gboolean request_suits_opt(const char *const *options)
{
    for (; *options; options++) {
        if (g_str_has_prefix(*options, CLANG_OPTION_PREFIX) &&
            !g_str_has_prefix(*options, CLANG_LEVEL_OPTION) &&
            !g_str_equal(*options, CLANG_LINES_OPTION) &&
            !g_str_has_prefix(*options, CLANG_OPTION_PREFIX "pipeline="))
            return FALSE;
    }
    return TRUE;
}
