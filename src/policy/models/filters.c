/* Loading the filters of a reference. One that is defined in data is written out in core ones as
 * it is loaded, so applying a model never looks a filter up. */
#include "policy/models/terms.h"
#include "value/codec.h"
#include "value/value.h"

enum { LARGEST_DEFINITION = 200 }; /* in terms, once the filters that it uses are written out */

#define FILTER_ROW(constant, name, takes, modes) {name, modes, TAKES_##takes},
static const struct {
    const char *name, *modes;
    FilterArgument takes;
} core[] = {MODEL_FILTERS(FILTER_ROW)};

static Str find_pattern(const ModelScope *scope, const Node *node, Str name)
{
    Loader *loader = scope->loader;
    for (; scope; scope = scope->parent) {
        const Node *pattern =
            scope->patterns ? node_get(scope->patterns, str_copy(loader->arena, name).ptr) : NULL;
        if (pattern)
            return node_regex(loader, pattern);
    }
    loader_fail(loader, node, "no pattern named '%.*s' under 'patterns'", STR_ARG(name));
}

static Term load_argument(ModelScope *scope, const Node *node, FilterArgument takes, Str text)
{
    int64_t number;
    bool is_name = str_at(text, 0) == '$' && is_alpha(str_at(text, 1));
    if (is_name && (takes == TAKES_TEXT || (takes == scope->takes && str_is(text, "$ARGUMENT"))))
        return term_load_name(scope, node, str_skip(text, 1));
    if (takes == TAKES_NUMBER && !str_to_int(text, &number))
        loader_fail(scope->loader, node, "'%.*s' is not a position", STR_ARG(text));
    if (takes == TAKES_TAINT && !taint_from_name(text))
        loader_unknown(scope->loader, node, "taint", text, TAINT_NAMES);
    return (Term){TERM_LITERAL,
                  .text = takes == TAKES_PATTERN
                              ? find_pattern(scope, node, text)
                              : codec_unescape(scope->loader->arena, text, ESCAPES_ECHO)};
}

static bool is_name(const Term *term, const char *name)
{
    return term->kind == TERM_NAME && str_is(term->text, name);
}

static Term written_out(Arena *arena, Term term, const Term given[2])
{
    if (is_name(&term, "VALUES") || is_name(&term, "ARGUMENT"))
        return given[is_name(&term, "ARGUMENT")];
    Term *children = NEW_ARRAY(arena, Term, term.count);
    for (size_t i = 0; i < term.count; i++)
        children[i] = written_out(arena, term.children[i], given);
    term.children = children;
    return term;
}

static size_t find_core(Str name)
{
    size_t filter = 0;
    while (filter < COUNT_OF(core) && !str_is(name, core[filter].name))
        filter++;
    return filter;
}

static _Noreturn void fail_unknown(const ModelScope *scope, const Node *node, Str name)
{
    Buf names = {scope->loader->arena};
    for (size_t i = 0; i < COUNT_OF(core); i++)
        buf_format(&names, "%s ", core[i].name);
    const ModelEntries *layers[] = {&scope->policy->models, &scope->policy->built_in_models};
    for (size_t layer = 0; layer < COUNT_OF(layers); layer++)
        for (size_t i = 0; i < layers[layer]->count; i++)
            if (layers[layer]->items[i].kind == MODEL_FILTER)
                buf_format(&names, "%.*s ", STR_ARG(layers[layer]->items[i].name));
    loader_unknown(scope->loader, node, "filter", name, buf_str(&names).ptr);
}

Term filter_load(ModelScope *scope, const Node *node, Term input, Str text)
{
    Loader *loader = scope->loader;
    Term term = {TERM_FILTER, .negated = str_take(&text, STR("!"))}, given[2] = {input};
    bool has_argument = text_has(text, ':');
    Str name = str_cut(&text, ':');
    size_t filter = find_core(name);
    const Model *defined = policy_model(scope->policy, MODEL_FILTER, name);
    if (!defined && filter == COUNT_OF(core))
        fail_unknown(scope, node, name);
    if (term.negated && filter > FILTER_LAST_NEGATABLE)
        loader_fail(loader, node, "the filter '%.*s' has no opposite", STR_ARG(name));
    if (!defined && core[filter].modes[0]) {
        has_argument = text_has(text, ':');
        Str mode = str_cut(&text, ':');
        term.mode = (uint8_t)str_index_among(mode, core[filter].modes);
        if (!str_among(mode, core[filter].modes))
            loader_unknown(loader, node, "mode", mode, core[filter].modes);
    }
    FilterArgument takes = defined ? defined->takes : core[filter].takes;
    if (has_argument != (takes != TAKES_NOTHING) && filter != FILTER_THROUGH)
        loader_fail(loader, node, "the filter '%.*s' takes %s argument", STR_ARG(name),
                    has_argument ? "no" : "an");
    if (has_argument)
        given[1] = load_argument(scope, node, takes, text);
    if (defined)
        return written_out(loader->arena, *defined->result, given);
    term.op = (uint8_t)filter;
    term.count = 1 + has_argument;
    term.children = arena_copy(loader->arena, given, term.count * sizeof *given);
    return term;
}

/* Those of this name, or all of them. */
static size_t count_terms(const Term *term, const char *name)
{
    size_t count = !name || is_name(term, name);
    for (size_t i = 0; i < term->count; i++)
        count += count_terms(&term->children[i], name);
    return count;
}

Model filter_define(ModelScope *scope, const Node *node)
{
    Loader *loader = scope->loader;
    const Node *takes = node_get(node, "takes"), *each = node_get(node, "each");
    Str name = node_text(loader, node_get(node, "filter"));
    if (find_core(name) < COUNT_OF(core) || policy_model(scope->policy, MODEL_FILTER, name))
        loader_fail(loader, node, "there is a filter named '%.*s' already", STR_ARG(name));
    if (takes)
        scope->takes = node_choice(loader, takes, "argument", "nothing text number pattern taint");
    buf_text(&scope->names, scope->takes ? "VALUES ARGUMENT " : "VALUES ");

    Term *parts = NEW_ARRAY(loader->arena, Term, 3);
    if (each) {
        parts[1] = term_load(scope, each);
        /* A name of its own, which no argument that is written into the definition can have. */
        scope->each = str_concat(loader->arena, STR("|"), name);
    }
    parts[2] = term_load(scope, node_require(loader, node, "gives"));
    parts[0] = each ? (Term){TERM_EACH, .count = 2, parts + 1, scope->each} : parts[2];
    if (count_terms(parts, NULL) > LARGEST_DEFINITION)
        loader_fail(loader, node, "this filter is made of more than %d parts", LARGEST_DEFINITION);
    if (count_terms(parts, "VALUES") != 1 || (each && !count_terms(parts + 1, "VALUES")))
        loader_fail(loader, node, "a filter uses $VALUES once, in '%s'", each ? "each" : "gives");
    return (Model){.takes = scope->takes, .result = parts};
}
