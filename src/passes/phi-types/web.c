/* Finding a web: follow inputs and uses from one PHI until nothing new turns up. */
#include "passes/phi-types/web.h"

#include "passes/common/values.h"

#include <glib/gi18n.h>

static void join(Web *web, GPtrArray *list, LLVMValueRef instruction)
{
    if (g_hash_table_add(web->is_member, instruction)) {
        g_ptr_array_add(list, instruction);
        g_ptr_array_add(web->members, instruction);
    }
}

static void obstruct(Web *web, LLVMValueRef culprit, LLVMValueRef value, const char *summary,
                     const char *why)
{
    if (!web->obstacle.why)
        web->obstacle = (Obstacle){summary, why, value, culprit};
}

static void join_cast(Web *web, GPtrArray *list, LLVMValueRef cast, LLVMTypeRef far_type)
{
    join(web, list, cast);
    if (!web->new_type)
        web->new_type = far_type;

    if (far_type == web->old_type)
        obstruct(web, cast, cast, N_("Keep {0} as {1}: {3} changes nothing"),
                 N_("{3} casts {1} to {1}, so it offers no other type."));
    else if (far_type != web->new_type)
        obstruct(web, cast, cast, N_("Keep {0} as {1}: its bitcasts disagree"),
                 N_("The bitcasts disagree: one asks for {2}, and {3} for another type. The web "
                    "can have only one."));
    else if (!type_is_integer_or_float(far_type))
        obstruct(web, cast, cast, N_("Keep {0} as {1}: {2} is not a scalar"),
                 N_("{3} asks for {2}. This pass only chooses between integer and floating-point "
                    "types."));
}

static void follow_input(Web *web, LLVMValueRef phi, LLVMValueRef input)
{
    if (LLVMIsAPHINode(input))
        join(web, web->phis, input);
    else if (LLVMIsABitCastInst(input))
        join_cast(web, web->casts_in, input, LLVMTypeOf(LLVMGetOperand(input, 0)));
    else if (LLVMIsALoadInst(input) && !value_is_simple_access(input))
        obstruct(web, input, input, N_("Keep {0} as {1}: {3} is volatile or atomic"),
                 N_("The load {3} is volatile or atomic. It must happen exactly as written, so a "
                    "bitcast after it would not be free."));
    else if (LLVMIsALoadInst(input) || LLVMIsAExtractElementInst(input))
        join(web, web->sources, input);
    else if (!LLVMIsAConstant(input))
        obstruct(web, LLVMIsAInstruction(input) ? input : phi, input,
                 N_("Keep {0} as {1}: {3} would need a new bitcast"),
                 N_("The input {3} exists only as {1}. Loads, extractelements, bitcasts and "
                    "constants can supply {2} for free; this would cost a new bitcast."));
}

static void follow_use(Web *web, LLVMValueRef value, LLVMValueRef user)
{
    if (LLVMIsAPHINode(user))
        join(web, web->phis, user);
    else if (LLVMIsABitCastInst(user))
        join_cast(web, web->casts_out, user, LLVMTypeOf(user));
    else if (LLVMIsAStoreInst(user) && !value_is_simple_access(user))
        obstruct(web, user, value, N_("Keep {0} as {1}: a store is volatile or atomic"),
                 N_("A store of {3} is volatile or atomic. It must happen exactly as written, so a "
                    "bitcast before it would not be free."));
    else if (LLVMIsAStoreInst(user))
        join(web, web->stores, user);
    else
        obstruct(web, user, value, N_("Keep {0} as {1}: a use of {3} needs that type"),
                 N_("{3} has a use that needs it as {1}. Stores and bitcasts can take {2} for "
                    "free; this one would cost a new bitcast."));
}

/* Some bit patterns of x86_fp80 are not numbers, and LLVM tidies them when it folds a bitcast. */
static void check_constants(Web *web, LLVMValueRef phi)
{
    for (guint i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef input = LLVMGetIncomingValue(phi, i);
        if (LLVMIsAConstant(input) &&
            LLVMConstBitCast(LLVMConstBitCast(input, web->new_type), web->old_type) != input)
            obstruct(web, phi, input, N_("Keep {0} as {1}: a constant would change"),
                     N_("The constant {3} cannot be written exactly as {2}."));
    }
}

Web *web_find(LLVMValueRef phi)
{
    Web *web = g_new(Web, 1);
    *web = (Web){
        .phis = g_ptr_array_new(),
        .sources = g_ptr_array_new(),
        .casts_in = g_ptr_array_new(),
        .casts_out = g_ptr_array_new(),
        .stores = g_ptr_array_new(),
        .members = g_ptr_array_new(),
        .is_member = g_hash_table_new(NULL, NULL),
        .old_type = LLVMTypeOf(phi),
    };

    join(web, web->phis, phi);
    for (guint next = 0; next < web->members->len; next++) {
        LLVMValueRef member = web->members->pdata[next];
        if (LLVMTypeOf(member) != web->old_type)
            continue; /* the web ends at a store, and at a bitcast out of it */

        for (guint i = 0; LLVMIsAPHINode(member) && i < LLVMCountIncoming(member); i++)
            follow_input(web, member, LLVMGetIncomingValue(member, i));
        g_autoptr(GPtrArray) users = value_list_users(member);
        for (guint i = 0; i < users->len; i++)
            follow_use(web, member, users->pdata[i]);
    }

    for (guint i = 0; web->new_type && !web->obstacle.why && i < web->phis->len; i++)
        check_constants(web, web->phis->pdata[i]);
    return web;
}

void web_free(Web *web)
{
    g_ptr_array_unref(web->phis);
    g_ptr_array_unref(web->sources);
    g_ptr_array_unref(web->casts_in);
    g_ptr_array_unref(web->casts_out);
    g_ptr_array_unref(web->stores);
    g_ptr_array_unref(web->members);
    g_hash_table_unref(web->is_member);
    g_free(web);
}
