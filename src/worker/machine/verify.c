#include "worker/machine/verify.h"

#include "worker/guard.h"
#include "worker/machine/bridge/verifier.h"
#include "worker/worker.h"

#include <sys/mman.h>
#include <unistd.h>

#define COMPLAINT "*** Bad machine code: "

enum { LONGEST_DETAILS = 4000 };

/* NULL if it has none. The verifier prints the whole function, and then its complaints. */
static char *fetch_complaints(MachineBody *body)
{
    if (verifier_accepts(body->code, true))
        return NULL;

    int file = memfd_create("complaints", MFD_CLOEXEC);
    int usual = dup(STDERR_FILENO);
    dup2(file, STDERR_FILENO);
    bool is_valid = verifier_accepts(body->code, false);
    dup2(usual, STDERR_FILENO);
    close(usual);

    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(file, FALSE, NULL);
    close(file);
    if (is_valid)
        return NULL;

    const char *text = mapped ? g_mapped_file_get_contents(mapped) : NULL;
    gsize size = text ? g_mapped_file_get_length(mapped) : 0;
    const char *first = text ? memmem(text, size, COMPLAINT, strlen(COMPLAINT)) : NULL;

    return first ? g_utf8_make_valid(first, MIN(text + size - first, LONGEST_DETAILS))
                 : g_strdup(COMPLAINT "?");
}

/* The instruction that the first complaint quotes, else its block. */
static Entity *find_quoted(MachineBody *body, const char *complaints)
{
    g_autofree char *first = g_strndup(
        complaints, (strstr(complaints + 1, COMPLAINT) ?: strchr(complaints, '\0')) - complaints);
    const char *number = strstr(first, "- basic block: %bb.");
    MirBlock *block =
        number ? mir_function_find_block(body->code, strtoul(strchr(number, '.') + 1, NULL, 10))
               : NULL;
    const char *quoted = strstr(first, "- instruction: ");

    for (MirInstr *instr = block && quoted ? mir_block_first_instr(block) : NULL; instr;
         instr = mir_instr_next(instr)) {
        g_autofree char *text = mir_instr_dup_quotation(instr);
        if (g_str_has_prefix(quoted + strlen("- instruction: "), text))
            return object_find_entity(instr, OBJECT_INSTR);
    }
    return object_find_entity(block, OBJECT_BLOCK);
}

static char *dup_first_rule(const char *complaints)
{
    const char *rule = complaints + strlen(COMPLAINT);
    return g_strndup(rule, (strstr(rule, " ***") ?: strchr(rule, '\0')) - rule);
}

char *machine_dup_complaint(MachineBody *body)
{
    g_autofree char *complaints = fetch_complaints(body);
    return complaints ? dup_first_rule(complaints) : NULL;
}

void machine_verify(MachineBody *body)
{
    if (!body ||
        (!body->is_unverified && body->verified_promises == verifier_get_promises(body->code)))
        return;
    body->is_unverified = false;
    body->verified_promises = verifier_get_promises(body->code);
    guard_note_verifying(entity_id(body->function));

    char *complaints = fetch_complaints(body);
    guard_note_verifying(0);
    if (!complaints)
        return;
    worker_finish(&(EncodedFault){
        .kind = PHISTEP_FAULT_MALFORMED,
        .function = entity_id(body->function),
        .row = entity_id(find_quoted(body, complaints)),
        .message =
            PHRASE(N_("LLVM's machine verifier refuses the code: {0}"), dup_first_rule(complaints)),
        .details = complaints,
    });
}
