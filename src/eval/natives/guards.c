/* The questions that code asks of a path before it trusts it. */
#include "eval/eval.h"
#include "value/path.h"

enum { ASKS_PREFIX, ASKS_SUFFIX, ASKS_FOLDER };

static Truth test_text(Str text, Str other, int question)
{
    bool (*has)(Str, Str) = question == ASKS_SUFFIX ? str_ends : str_starts;
    Str known = question == ASKS_SUFFIX ? text_known_suffix(text) : text_known_prefix(text);
    if (!text_is_known(other) || (question == ASKS_FOLDER && str_at(other, 0) != '/'))
        return TRUTH_MAYBE;
    if (known.len == text.len)
        return truth_from(question == ASKS_FOLDER ? path_within(text, other) : has(text, other));
    if (has(known, other))
        return question == ASKS_FOLDER ? TRUTH_MAYBE : TRUTH_YES;
    return has(other, known) ? TRUTH_MAYBE : TRUTH_NO;
}

/* The operand may be a list, of which any one will do. */
static Truth holds_for(Machine *m, const Value *one, const Value *operand, int question)
{
    const Alt *list = value_only_of(operand, ALT_LIST);
    const Items *choices = list ? list->items : &(Items){&operand, .count = 1};
    bool is_text = value_is(one, ALT_TEXT) || value_is(one, ALT_OBJECT);
    Truth most = choices->rest || !is_text ? TRUTH_MAYBE : TRUTH_NO;
    Str text = value_summary(m->arena, one);
    for (size_t i = 0; is_text && i < choices->count; i++) {
        Str other = value_summary(m->arena, choices->items[i]);
        budget_spend_bytes(m->budget, text.len + other.len);
        most = truth_or(most, test_text(text, other, question));
    }
    return most;
}

static Truth starts_with(Machine *m, const Value *one, const Value *operand)
{
    return holds_for(m, one, operand, ASKS_PREFIX);
}

static Truth ends_with(Machine *m, const Value *one, const Value *operand)
{
    return holds_for(m, one, operand, ASKS_SUFFIX);
}

static Truth is_within(Machine *m, const Value *one, const Value *operand)
{
    return holds_for(m, one, operand, ASKS_FOLDER);
}

/* Only the workspace and scratch: unknown text that starts with `/` is no more suspect for that. */
static bool is_own_folder(Machine *m, Str folder)
{
    const Place *place = &m->analysis->place;
    bool is_own =
        folder.len && !text_has_open_hole(folder) && folder.ptr[0] != '~' && !text_has(folder, ':');
    FOR_ALTS (cwd, m->process->cwd) {
        Str path = path_resolve(m->arena, cwd->text, folder);
        is_own &= path_within(path, place->workspace) || path_within(path, place->tmpdir) ||
                  path_within(path, STR("/tmp"));
    }
    return is_own;
}

/* The text in the form that `one` has, which may be an object that reads as it. */
static const Value *in_form_of(Machine *m, const Value *one, const Value *text)
{
    const Alt *alt = value_only_of(one, ALT_OBJECT);
    return alt ? value_object(m->arena, alt->object->type,
                              table_set(m->arena, alt->object->attributes, STR("text"), text),
                              one->taint)
               : text;
}

static const Value *as_inside(Machine *m, const Value *one, const Value *operand)
{
    Str text = value_summary(m->arena, one), folder = value_summary(m->arena, operand);
    bool is_object = value_is(one, ALT_OBJECT);
    if ((!is_object && !value_is(one, ALT_TEXT)) || !text_has_open_hole(text) ||
        text_has(text, HOLE_LOST) || !is_own_folder(m, folder))
        return NULL;
    const Value *inside =
        value_text(m->arena, path_join(m->arena, folder, text_of_mark(GLOB_PICKED)));
    return in_form_of(m, one, inside);
}

static const Value *as_prefixed(Machine *m, const Value *one, const Value *operand)
{
    return text_has(value_summary(m->arena, operand), '/') ? as_inside(m, one, operand) : NULL;
}

/* If what is made of an unknown path, such as its real path or its parent, lies in a folder, so
 * does the path. */
const Criterion ev_leads_within = {NULL, as_inside},
                ev_is_within = {is_within, as_inside, &ev_leads_within};

static bool is_not_above(Alt folder, const void *context)
{
    const Str *workspace = context;
    return str_at(folder.text, 0) != '/' || !path_within(*workspace, folder.text) ||
           str_equal(*workspace, folder.text);
}

static Truth may_be_project(Machine *m, const Value *one, const Value *operand)
{
    (void)operand;
    return value_any(value_as_text(m->arena, one), is_not_above, &m->analysis->place.workspace)
               ? TRUTH_MAYBE
               : TRUTH_NO;
}

static const Value *as_project(Machine *m, const Value *one, const Value *operand)
{
    (void)operand;
    const Value *all = value_as_text(m->arena, one);
    const Value *kept = value_keep(m->arena, all, is_not_above, &m->analysis->place.workspace);
    return kept == all ? NULL : in_form_of(m, one, kept);
}

/* Code that climbs in search of a project's root finds it in the workspace, not above. */
static const Value *exists(Machine *m, const Call *call)
{
    static const Criterion project = {may_be_project, as_project}, marked = {NULL, NULL, &project};
    const Value *path = call->args.self ? call->args.self : ev_argument(call, 0);
    Str name = path ? path_name(text_known_suffix(value_summary(m->arena, path))) : (Str){0};
    return ev_in_list(m, STR("project-markers"), name) ? ev_ask(m, call, &marked, path) : NULL;
}

static const Value *require_within(Machine *m, const Call *call)
{
    if (call->args.self && call->args.positional.count == 1 && !call->args.keywords.count)
        ev_require(m, call, &ev_leads_within, call->args.positional.items[0]);
    return NULL;
}

static const Value *ask(Machine *m, const Call *call)
{
    static const Criterion prefixed = {starts_with, as_prefixed, &ev_leads_within},
                           suffixed = {ends_with};
    static const Criterion *const criteria[] = {&prefixed, &suffixed, &ev_is_within};
    bool is_plain = call->args.self && call->args.positional.count == 1;
    return ev_ask(m, call, criteria[ev_variant(call)],
                  is_plain ? call->args.positional.items[0] : NULL);
}

const NamedNative ev_guard_natives[] = {
    {STR_INIT("starts-with"), ask, NATIVE_OF_TEXT | NATIVE_IS_EXACT, ASKS_PREFIX},
    {STR_INIT("ends-with"), ask, NATIVE_OF_TEXT | NATIVE_IS_EXACT, ASKS_SUFFIX},
    {STR_INIT("is-within"), ask, NATIVE_IS_EXACT, ASKS_FOLDER},
    {STR_INIT("require-within"), require_within},
    {STR_INIT("exists"), exists},
    {{0}},
};
