/* A term of width 1 is one of Z3's Booleans, and any other a bit-vector. */
#include "worker/prove/symbolic/solver.h"

#include "worker/prove/symbolic/local-search.h"
#include "worker/prove/work.h"

#include <dlfcn.h>
#include <z3.h>

enum {
    MOST_EFFORT_TO_SEARCH = 100000, /* with a quantifier, in Z3's own units */
    QUERIES_IN_A_CONTEXT = 8000,    /* a context frees nothing */
    WORK_OF_A_CHECK = 5000,
    WORK_OF_A_FAIR_TRY = 200000, /* what was too hard for this is not tried again */
    WORK_OF_A_TERM = 20,
    WORK_OF_EFFORT = 2,
};

/* clang-format off */
#define Z3_CALLS(X) \
    X(mk_config) X(mk_context) X(del_context) X(set_error_handler) X(get_error_code) \
    X(mk_bool_sort) X(mk_bv_sort) X(mk_fpa_sort) X(mk_int_symbol) X(mk_string_symbol) X(mk_const) \
    X(mk_func_decl) X(mk_app) X(mk_true) X(mk_false) X(mk_unsigned_int64) X(mk_eq) X(mk_not) \
    X(mk_and) X(mk_or) X(mk_xor) X(mk_ite) X(mk_bvadd) X(mk_bvsub) X(mk_bvmul) X(mk_bvudiv) \
    X(mk_bvsdiv) X(mk_bvurem) X(mk_bvsrem) X(mk_bvshl) X(mk_bvlshr) X(mk_bvashr) X(mk_bvand) \
    X(mk_bvor) X(mk_bvxor) X(mk_bvult) X(mk_bvslt) X(mk_bvmul_no_overflow) X(mk_extract) \
    X(mk_concat) X(mk_zero_ext) X(mk_sign_ext) X(mk_fpa_add) X(mk_fpa_sub) X(mk_fpa_mul) \
    X(mk_fpa_div) X(mk_fpa_fma) X(mk_fpa_sqrt) X(mk_fpa_round_to_integral) X(mk_fpa_eq) \
    X(mk_fpa_lt) X(mk_fpa_is_nan) X(mk_fpa_to_fp_bv) X(mk_fpa_to_fp_float) X(mk_fpa_to_fp_signed) \
    X(mk_fpa_to_fp_unsigned) X(mk_fpa_to_sbv) X(mk_fpa_to_ubv) X(mk_fpa_to_ieee_bv) X(mk_fpa_rtz) \
    X(mk_fpa_rne) X(mk_fpa_rtp) X(mk_fpa_rtn) X(mk_fpa_rna) X(mk_forall_const) X(substitute) \
    X(simplify) X(get_bool_value) X(get_ast_id) X(get_numeral_uint64) X(mk_simple_solver) \
    X(solver_inc_ref) X(solver_dec_ref) X(solver_assert) X(solver_check) X(solver_set_params) \
    X(solver_get_model) X(solver_get_statistics) X(stats_size) X(stats_get_key) \
    X(stats_get_uint_value) X(mk_params) X(params_inc_ref) X(params_dec_ref) X(params_set_uint) \
    X(model_inc_ref) X(model_dec_ref) X(model_eval) X(mk_tactic) X(tactic_inc_ref) \
    X(tactic_and_then) X(tactic_or_else) X(mk_solver_from_tactic)
/* clang-format on */

static struct {
#define MEMBER(name) typeof(Z3_##name) *(name);
    Z3_CALLS(MEMBER)
} z3;

#define Z3(name, ...) z3.name(context __VA_OPT__(, ) __VA_ARGS__)

static Z3_context context;
static Z3_tactic blaster;
static GHashTable *answers; /* by claim */
static Z3_model model;
static bool was_refuted_locally; /* then the local search has the model */
static guint n_queries;
static guint n_variables;
static guint effort_so_far;
static bool is_spoilt; /* a term could not be made */

/* ---- Terms ---- */

static Z3_sort sort_of(guint width)
{
    return width == 1 ? Z3(mk_bool_sort) : Z3(mk_bv_sort, width);
}

static Z3_ast number(guint width, guint64 bits)
{
    return Z3(mk_unsigned_int64, bits, Z3(mk_bv_sort, width));
}

static Z3_ast vector(Term term)
{
    if (term.is_symbolic)
        return term.width == 1 ? Z3(mk_ite, term.symbol, number(1, 1), number(1, 0)) : term.symbol;

    Z3_ast all = number(MIN(term.width, 64), term_words(&term)[0]);
    for (guint done = 64; done < term.width; done += 64)
        all = Z3(mk_concat, number(MIN(term.width - done, 64), term.words[done / 64]), all);
    return all;
}

static Z3_ast ast(Term term)
{
    if (term.is_symbolic)
        return term.symbol;
    return term.width > 1 ? vector(term) : term.bits ? Z3(mk_true) : Z3(mk_false);
}

static const struct {
    guint exponent, significand;
} formats[] = {{5, 11}, {8, 8}, {8, 24}, {11, 53}, {15, 113}};

static Z3_sort float_sort(FloatFormat format)
{
    return Z3(mk_fpa_sort, formats[format].exponent, formats[format].significand);
}

static Z3_ast float_bits(Z3_ast value, guint width)
{
    return Z3(mk_ite, Z3(mk_fpa_is_nan, value), vector(term_ones(width)),
              Z3(mk_fpa_to_ieee_bv, value));
}

static Z3_ast apply_float(TermOp op, guint width, guint detail, const Term *operands, guint n)
{
    FloatFormat format = detail & 0xff;
    guint second = detail >> 8;
    Z3_ast nearest = Z3(mk_fpa_rne);
    Z3_ast x[3] = {0};

    if (format == FLOAT_X87 || op == TERM_FREM || (op == TERM_FCONVERT && second == FLOAT_X87))
        return NULL;
    if (op == TERM_FROM_SIGNED || op == TERM_FROM_UNSIGNED)
        return float_bits(
            (op == TERM_FROM_SIGNED ? z3.mk_fpa_to_fp_signed : z3.mk_fpa_to_fp_unsigned)(
                context, nearest, vector(operands[0]), float_sort(format)),
            width);
    for (guint i = 0; i < n; i++)
        x[i] = Z3(mk_fpa_to_fp_bv, vector(operands[i]), float_sort(format));
    switch (op) {
    case TERM_FADD:
        return float_bits(Z3(mk_fpa_add, nearest, x[0], x[1]), width);
    case TERM_FSUB:
        return float_bits(Z3(mk_fpa_sub, nearest, x[0], x[1]), width);
    case TERM_FMUL:
        return float_bits(Z3(mk_fpa_mul, nearest, x[0], x[1]), width);
    case TERM_FDIV:
        return float_bits(Z3(mk_fpa_div, nearest, x[0], x[1]), width);
    case TERM_FMA:
        return float_bits(Z3(mk_fpa_fma, nearest, x[0], x[1], x[2]), width);
    case TERM_FSQRT:
        return float_bits(Z3(mk_fpa_sqrt, nearest, x[0]), width);
    case TERM_FROUND: {
        Z3_ast modes[] = {Z3(mk_fpa_rtz), nearest, Z3(mk_fpa_rtp), Z3(mk_fpa_rtn), Z3(mk_fpa_rna)};
        return float_bits(Z3(mk_fpa_round_to_integral, modes[second], x[0]), width);
    }
    case TERM_FCONVERT:
        return float_bits(Z3(mk_fpa_to_fp_float, nearest, x[0], float_sort(second)), width);
    case TERM_FEQ:
        return Z3(mk_fpa_eq, x[0], x[1]);
    case TERM_FLT:
        return Z3(mk_fpa_lt, x[0], x[1]);
    case TERM_TO_SIGNED:
        return Z3(mk_fpa_to_sbv, Z3(mk_fpa_rtz), x[0], width);
    default:
        return Z3(mk_fpa_to_ubv, Z3(mk_fpa_rtz), x[0], width);
    }
}

static Z3_ast signed_product_overflows(Z3_ast a, Z3_ast b, guint width)
{
    Z3_ast wide = Z3(mk_bvmul, Z3(mk_sign_ext, width, a), Z3(mk_sign_ext, width, b));

    return Z3(mk_not, Z3(mk_eq, wide, Z3(mk_sign_ext, width, Z3(mk_bvmul, a, b))));
}

/* A product with a positive constant overflows outside a range, which needs no multiplier. */
static Z3_ast scaling_overflows(bool is_signed, Z3_ast x, guint width, guint64 factor)
{
    guint64 half = G_GUINT64_CONSTANT(1) << (width - 1);

    if (!is_signed)
        return Z3(mk_bvult, number(width, low_bits(width) / factor), x);
    return Z3(mk_or, 2,
              ((Z3_ast[]){Z3(mk_bvslt, number(width, (half - 1) / factor), x),
                          Z3(mk_bvslt, x, number(width, -(half / factor) & low_bits(width)))}));
}

static Z3_ast apply_integer(TermOp op, guint width, guint detail, const Term *operands, guint n)
{
    Z3_ast (*const binary[])(Z3_context, Z3_ast, Z3_ast) = {
        [TERM_ADD] = z3.mk_bvadd,   [TERM_SUB] = z3.mk_bvsub,     [TERM_MUL] = z3.mk_bvmul,
        [TERM_UDIV] = z3.mk_bvudiv, [TERM_SDIV] = z3.mk_bvsdiv,   [TERM_UREM] = z3.mk_bvurem,
        [TERM_SREM] = z3.mk_bvsrem, [TERM_SHL] = z3.mk_bvshl,     [TERM_LSHR] = z3.mk_bvlshr,
        [TERM_ASHR] = z3.mk_bvashr, [TERM_AND] = z3.mk_bvand,     [TERM_OR] = z3.mk_bvor,
        [TERM_XOR] = z3.mk_bvxor,   [TERM_EQ] = z3.mk_eq,         [TERM_ULT] = z3.mk_bvult,
        [TERM_SLT] = z3.mk_bvslt,   [TERM_CONCAT] = z3.mk_concat,
    };
    Z3_ast a = vector(operands[0]);
    Z3_ast b = n > 1 ? vector(operands[1]) : NULL;

    for (guint i = 0; (op == TERM_UMUL_OVERFLOWS || op == TERM_SMUL_OVERFLOWS) && i < 2; i++) {
        Term factor = operands[i];
        if (!factor.is_symbolic && factor.width <= 64 && factor.bits > 0 &&
            !(factor.bits >> (factor.width - 1)))
            return scaling_overflows(op == TERM_SMUL_OVERFLOWS, i ? a : b, factor.width,
                                     factor.bits);
    }
    switch (op) {
    case TERM_UMUL_OVERFLOWS:
        return Z3(mk_not, Z3(mk_bvmul_no_overflow, a, b, false));
    case TERM_SMUL_OVERFLOWS:
        return signed_product_overflows(a, b, operands[0].width);
    case TERM_EXTRACT:
        return Z3(mk_extract, detail + width - 1, detail, a);
    case TERM_ZEXT:
        return Z3(mk_zero_ext, width - operands[0].width, a);
    case TERM_SEXT:
        return Z3(mk_sign_ext, width - operands[0].width, a);
    default:
        return binary[op](context, a, b);
    }
}

static Z3_ast apply_boolean(TermOp op, Z3_ast a, Z3_ast b)
{
    switch (op) {
    case TERM_AND:
        return Z3(mk_and, 2, (Z3_ast[]){a, b});
    case TERM_OR:
        return Z3(mk_or, 2, (Z3_ast[]){a, b});
    case TERM_XOR:
        return Z3(mk_xor, a, b);
    default:
        return Z3(mk_eq, a, b);
    }
}

static bool commutes(TermOp op)
{
    return op == TERM_MUL || op == TERM_UMUL_OVERFLOWS || op == TERM_SMUL_OVERFLOWS ||
           op == TERM_FADD || op == TERM_FMUL || op == TERM_FMA || op == TERM_FEQ;
}

static gpointer apply(TermOp op, guint width, guint detail, const Term *given, guint n)
{
    Term operands[3] = {0};
    bool gives_boolean =
        (op >= TERM_EQ && op <= TERM_SMUL_OVERFLOWS) || op == TERM_FEQ || op == TERM_FLT;

    if (is_spoilt)
        return Z3(mk_true);
    work_done += WORK_OF_A_TERM;
    memcpy(operands, given, n * sizeof *given);
    if (commutes(op) && Z3(get_ast_id, ast(given[0])) > Z3(get_ast_id, ast(given[1]))) {
        operands[0] = given[1];
        operands[1] = given[0];
    }

    Z3_ast result = NULL;
    if (op == TERM_ITE) {
        result = Z3(mk_ite, ast(operands[0]), ast(operands[1]), ast(operands[2]));
    } else if (op >= TERM_AND && op <= TERM_EQ && operands[0].width == 1) {
        result = apply_boolean(op, ast(operands[0]), ast(operands[1]));
    } else {
        result = (op >= TERM_FADD ? apply_float : apply_integer)(op, width, detail, operands, n);
        if (result && width == 1 && !gives_boolean)
            result = Z3(mk_eq, result, number(1, 1));
    }
    is_spoilt = !result;
    if (result)
        local_search_note_operation(term_symbol(width, result), op, detail, given, n);
    return result ?: Z3(mk_true);
}

Term solver_variable(guint width)
{
    guint name = 2 * n_variables++;
    Term variable = term_symbol(width, Z3(mk_const, Z3(mk_int_symbol, name), sort_of(width)));

    local_search_note_unknown(variable, name, NULL);
    return variable;
}

Term solver_function(guint name, guint width, Term argument)
{
    if (is_spoilt)
        return solver_variable(width);

    Z3_func_decl function = Z3(mk_func_decl, Z3(mk_int_symbol, 2 * name + 1), 1,
                               (Z3_sort[]){Z3(mk_bv_sort, argument.width)}, Z3(mk_bv_sort, width));
    Z3_ast value = Z3(mk_app, function, 1, (Z3_ast[]){vector(argument)});
    Term result = term_symbol(width, width == 1 ? Z3(mk_eq, value, number(1, 1)) : value);

    local_search_note_unknown(result, 2 * name + 1, &argument);
    return result;
}

/* ---- Queries ---- */

static bool load(void)
{
    void *library = dlopen("libz3.so.4", RTLD_LAZY) ?: dlopen("libz3.so", RTLD_LAZY);
    bool is_whole = library != NULL;

#define FIND(name) is_whole = is_whole && (z3.name = dlsym(library, "Z3_" #name));
    Z3_CALLS(FIND)
    return is_whole;
}

static void note_error(Z3_context unused, Z3_error_code code)
{
    is_spoilt = true;
}

static Z3_tactic keep(Z3_tactic tactic)
{
    Z3(tactic_inc_ref, tactic);
    return tactic;
}

static void renew_context(void)
{
    static const char *const stages[] = {
        "simplify",        "propagate-values", "fpa2bv",         "simplify",  "solve-eqs",
        "ackermannize_bv", "simplify",         "max-bv-sharing", "bit-blast", "sat"};

    if (context)
        Z3(del_context);
    context = z3.mk_context(z3.mk_config());
    Z3(set_error_handler, note_error);
    blaster = keep(Z3(mk_tactic, stages[0]));
    for (guint i = 1; i < G_N_ELEMENTS(stages); i++)
        blaster = keep(Z3(tactic_and_then, blaster, keep(Z3(mk_tactic, stages[i]))));
    blaster = keep(Z3(tactic_or_else, blaster, keep(Z3(mk_tactic, "smt"))));
    g_hash_table_remove_all(answers);
    effort_so_far = 0;
}

static void forget_model(void)
{
    was_refuted_locally = false;
    if (model)
        Z3(model_dec_ref, g_steal_pointer(&model));
}

bool solver_begin(void)
{
    static bool is_loaded;

    if (!answers) {
        answers = g_hash_table_new(NULL, NULL);
        is_loaded = load();
        symbolic_apply = apply;
    }
    if (!is_loaded)
        return false;
    forget_model();
    if (n_queries++ % QUERIES_IN_A_CONTEXT == 0)
        renew_context();
    local_search_begin();
    n_variables = 0;
    is_spoilt = false;
    return true;
}

static void count_effort(Z3_solver solver)
{
    Z3_stats statistics = Z3(solver_get_statistics, solver);

    work_done += WORK_OF_A_CHECK;
    for (guint i = 0; i < Z3(stats_size, statistics); i++) {
        if (!g_str_equal(Z3(stats_get_key, statistics, i), "rlimit count"))
            continue;
        guint effort = Z3(stats_get_uint_value, statistics, i);
        work_done += (guint64)WORK_OF_EFFORT * (effort - effort_so_far);
        effort_so_far = effort;
    }
}

static Answer seek_counterexample(Z3_ast denial, bool is_quantified)
{
    Z3_solver solver = is_quantified ? Z3(mk_simple_solver) : Z3(mk_solver_from_tactic, blaster);
    Z3(solver_inc_ref, solver);

    Z3_params limits = Z3(mk_params);
    Z3(params_inc_ref, limits);
    Z3(params_set_uint, limits, Z3(mk_string_symbol, "rlimit"),
       MIN((work_deadline - work_done) / WORK_OF_EFFORT + 1,
           is_quantified ? MOST_EFFORT_TO_SEARCH : G_MAXINT));
    Z3(solver_set_params, solver, limits);
    Z3(params_dec_ref, limits);
    Z3(solver_assert, solver, denial);

    Z3_lbool found = Z3(solver_check, solver);
    if (found == Z3_L_TRUE) {
        forget_model();
        model = Z3(solver_get_model, solver);
        if (model)
            Z3(model_inc_ref, model);
    }
    count_effort(solver);
    Z3(solver_dec_ref, solver);
    return is_spoilt || found == Z3_L_UNDEF ? ANSWER_TOO_HARD
           : found == Z3_L_TRUE             ? ANSWER_FAILS
                                            : ANSWER_HOLDS;
}

static Answer decide(Z3_ast denial, const Term *claim, bool is_quantified)
{
    if (is_spoilt)
        return ANSWER_TOO_HARD;
    if (Z3(get_bool_value, denial) == Z3_L_FALSE)
        return ANSWER_HOLDS;
    was_refuted_locally = claim && local_search_refute(*claim);
    return was_refuted_locally ? ANSWER_FAILS : seek_counterexample(denial, is_quantified);
}

/* `claim` is what is denied, if that is a Term. */
static Answer refute(Z3_ast denial, const Term *claim, bool is_quantified)
{
    gpointer known = NULL;

    if (is_spoilt)
        return ANSWER_TOO_HARD;
    if (g_hash_table_lookup_extended(answers, denial, NULL, &known))
        return GPOINTER_TO_UINT(known);

    if (work_done >= work_deadline)
        return ANSWER_TOO_HARD;

    guint64 allowance = work_deadline - work_done;
    Answer answer = decide(Z3(simplify, denial), claim, is_quantified);
    if (answer != ANSWER_TOO_HARD || allowance >= WORK_OF_A_FAIR_TRY)
        g_hash_table_insert(answers, denial, GUINT_TO_POINTER(answer));
    return answer;
}

Answer solver_prove(Term claim, const Freedom *freedoms, guint n_freedoms)
{
    if (is_spoilt)
        return ANSWER_TOO_HARD;

    Z3_ast denial = Z3(mk_not, ast(claim));
    if (n_freedoms == 0)
        return refute(denial, &claim, false);

    g_autofree Z3_ast *variables = g_new(Z3_ast, n_freedoms);
    g_autofree Z3_ast *guesses = g_new(Z3_ast, n_freedoms);
    Z3_ast instances[G_N_ELEMENTS(freedoms->guesses)];
    for (guint guess = 0; guess < G_N_ELEMENTS(instances); guess++) {
        for (guint i = 0; i < n_freedoms; i++) {
            variables[i] = ast(freedoms[i].variable);
            guesses[i] = ast(freedoms[i].guesses[guess]);
        }
        instances[guess] = Z3(substitute, denial, n_freedoms, variables, guesses);
    }

    Answer answer = refute(Z3(mk_and, G_N_ELEMENTS(instances), instances), NULL, false);
    if (answer != ANSWER_FAILS)
        return answer;
    answer = refute(Z3(mk_forall_const, 0, n_freedoms, (Z3_app *)variables, 0, NULL, denial), NULL,
                    true);
    return answer == ANSWER_HOLDS ? ANSWER_HOLDS : ANSWER_FAILS;
}

bool solver_read_model(Term term, Term *value)
{
    if (was_refuted_locally) {
        *value = local_search_evaluate(term);
        return true;
    }

    guint n_words = (term.width + 63) / 64;
    g_autofree guint64 *words = g_new(guint64, n_words);

    for (guint i = 0; i < n_words; i++) {
        Z3_ast word = NULL;
        if (!model ||
            !Z3(model_eval, model, vector(term_extract(term, 64 * i, MIN(64, term.width - 64 * i))),
                true, &word) ||
            !Z3(get_numeral_uint64, word, &words[i]))
            return false;
    }
    *value = term_from_words(term.width, words, n_words);
    return true;
}
