/* Named lists, and the changes that a policy makes to them. */
#include "base/limits.h"
#include "policy/load/builder.h"
#include "policy/load/trust.h"
#include "policy/models/tables.h"

/* How lengthening a list changes what is stopped. */
enum { STOPS_MORE = 1 << 0, STOPS_LESS = 1 << 1 };

static bool is_change(const Node *value)
{
    return node_get(value, "add") || node_get(value, "remove");
}

List *list_find(Builder *builder, const Node *at, Str name, const char *others)
{
    const List *list = policy_list(builder->policy, name);
    if (list)
        return (List *)list; /* the builder's copy may be changed */
    Buf known = {builder->loader.arena};
    buf_text(&known, others);
    for (size_t i = 0; i < builder->policy->lists.count; i++)
        buf_format(&known, "%.*s ", STR_ARG(builder->policy->lists.items[i].name));
    loader_unknown(&builder->loader, at, "list", name, buf_str(&known).ptr);
}

void lists_declare(Builder *builder, const Node *lists)
{
    Loader *loader = &builder->loader;
    node_expect_mapping(loader, lists);
    for (size_t i = 0; lists && i < lists->pairs.count; i++) {
        const Node *name = lists->pairs.items[i].key, *value = lists->pairs.items[i].value;
        if (policy_list(builder->policy, name->text)) {
            if (builder->trust == TRUST_BUILT_IN && !is_change(value))
                loader_fail(loader, name, "there is already a list '%.*s'", STR_ARG(name->text));
        } else if (!is_change(value)) {
            if (str_among(name->text, "workspace home HOME tmpdir"))
                loader_fail(loader, name, "'$%.*s' is a place, not a list", STR_ARG(name->text));
            PUSH(loader->arena, &builder->policy->lists, (List){name->text, .declared = name});
        }
    }
}

/* The entries that `patterns` expands to. Fails on a cycle. */
static size_t count_entries(Builder *builder, const Node *at, const Patterns *patterns, int depth)
{
    if (depth > LIMIT_LIST_DEPTH)
        loader_fail(&builder->loader, at, "this list names itself, or lists nest more than %d deep",
                    LIMIT_LIST_DEPTH);
    size_t count = patterns->count;
    for (size_t i = 0; i < patterns->count && count <= LIMIT_LIST_ENTRIES; i++) {
        const Pattern *pattern = &patterns->items[i];
        if (pattern->kind == PATTERN_LIST)
            count += count_entries(
                builder, at, &builder->policy->lists.items[pattern->list].patterns, depth + 1);
    }
    return count;
}

void lists_check_size(Builder *builder, const Node *at, const Patterns *changed)
{
    bool fits = count_entries(builder, at, changed, 0) <= LIMIT_LIST_ENTRIES;
    for (size_t i = 0; fits && i < builder->policy->lists.count; i++)
        fits = count_entries(builder, at, &builder->policy->lists.items[i].patterns, 0) <=
               LIMIT_LIST_ENTRIES;
    if (!fits)
        loader_fail(&builder->loader, at, "this makes a list of more than %d entries",
                    LIMIT_LIST_ENTRIES);
}

static unsigned influence_through(const Policy *policy, const List *list, const Patterns *patterns,
                                  bool reversed)
{
    unsigned influence = 0;
    for (size_t i = 0; i < patterns->count; i++) {
        const Pattern *pattern = &patterns->items[i];
        if (pattern->kind != PATTERN_LIST)
            continue;
        const List *named = &policy->lists.items[pattern->list];
        bool here = reversed != pattern->excludes;
        influence |= named == list ? (here ? STOPS_LESS : STOPS_MORE)
                                   : influence_through(policy, list, &named->patterns, here);
    }
    return influence;
}

static unsigned influence_on(const Policy *policy, const List *list, const Conditions *conditions,
                             bool reversed)
{
    unsigned influence = 0;
    for (size_t c = 0; c < conditions->count; c++) {
        for (size_t t = 0; t < conditions->items[c].tests.count; t++) {
            const Test *test = &conditions->items[c].tests.items[t];
            bool opposite = test->negated != (test->kind == TEST_OUTSIDE);
            influence |= influence_through(policy, list, &test->patterns, reversed != opposite);
        }
    }
    return influence;
}

/* Models consult lists too, in ways that only the author of a built-in list knows. */
static bool is_opaque(const List *list)
{
    return list->consulted || (!list->tightens && !list->declared);
}

static bool growing_tightens(const Policy *policy, const List *list)
{
    unsigned influence = is_opaque(list) ? STOPS_LESS : 0;
    for (size_t i = 0; i < policy->rules.count; i++) {
        const Rule *rule = policy->rules.items[i].rule;
        influence |= influence_on(policy, list, &rule->match, false) |
                     influence_on(policy, list, &rule->unless, true);
    }
    for (size_t i = 0; i < policy->exceptions.count; i++)
        influence |= influence_on(policy, list, &policy->exceptions.items[i].match, true);
    for (size_t i = 0; i < policy->lists.count; i++) {
        const List *outer = &policy->lists.items[i];
        unsigned inner = influence_through(policy, list, &outer->patterns, false);
        influence |= inner && is_opaque(outer) ? STOPS_LESS : outer->tightens ? inner : 0;
    }
    return !(influence & STOPS_LESS);
}

static void remove_entries(Builder *builder, const List *list, const Node *entries, Patterns *kept)
{
    for (size_t i = 0; i < node_count(entries); i++) {
        Pattern unwanted = pattern_load(builder, node_item(entries, i));
        size_t count = 0;
        for (size_t k = 0; k < kept->count; k++) {
            Pattern pattern = kept->items[k];
            if (!str_equal(pattern.text, unwanted.text) || pattern.excludes != unwanted.excludes)
                kept->items[count++] = pattern;
        }
        if (count == kept->count)
            loader_fail(&builder->loader, node_item(entries, i),
                        "'%.*s' is not an entry of '%.*s'; to exempt it, add '!%.*s'",
                        STR_ARG(unwanted.text), STR_ARG(list->name), STR_ARG(unwanted.text));
        kept->count = count;
    }
}

static void change_list(Builder *builder, List *list, const Node *change)
{
    Arena *arena = builder->loader.arena;
    node_expect_keys(&builder->loader, change, "add remove");
    Patterns patterns = {0}, added = {0};
    for (size_t i = 0; i < list->patterns.count; i++)
        PUSH(arena, &patterns, list->patterns.items[i]);

    const Node *remove = node_get(change, "remove"), *add = node_get(change, "add");
    if (remove && builder_may_loosen(builder, remove, "removing from '%.*s'", STR_ARG(list->name)))
        remove_entries(builder, list, remove, &patterns);
    patterns_load(builder, add, &added);
    bool harmless = builder->trust == TRUST_NONE && growing_tightens(builder->policy, list);
    for (size_t i = 0; i < added.count; i++) {
        /* A list that it names could hold anything later, and a slow pattern would blind others. */
        Pattern pattern = added.items[i];
        pattern.platform = builder->platform;
        bool plain = !pattern.excludes && pattern.kind < PATTERN_REGEX;
        if ((harmless && plain) ||
            builder_may_loosen(builder, node_item(add, i), "adding '%.*s' to '%.*s'",
                               STR_ARG(node_item(add, i)->text), STR_ARG(list->name)))
            PUSH(arena, &patterns, pattern);
    }
    if (builder->trust == TRUST_FULL ||
        (builder->trust == TRUST_NONE && patterns.count != list->patterns.count))
        list->origin = node_origin(arena, change);
    list->patterns = patterns;
}

static void replace_list(Builder *builder, List *list, const Node *name, const Node *value)
{
    Loader *loader = &builder->loader;
    if (builder->trust == TRUST_BUILT_IN && node_get(value, "entries")) {
        node_expect_keys(loader, value, "entries tightens");
        list->tightens = node_bool(loader, node_require(loader, value, "tightens"));
        value = node_get(value, "entries");
    }
    if (value->kind == NODE_MAPPING)
        node_expect_keys(loader, value, "add remove");
    Patterns patterns = {0};
    patterns_load(builder, value, &patterns);
    if (list->declared != name &&
        !builder_may_loosen(builder, name, "replacing the list '%.*s'", STR_ARG(list->name)))
        return;
    list->patterns = patterns;
    if (builder->trust != TRUST_BUILT_IN)
        list->origin = node_origin(loader->arena, name);
}

void lists_apply(Builder *builder, const Node *lists)
{
    for (size_t i = 0; lists && i < lists->pairs.count; i++) {
        const Node *name = lists->pairs.items[i].key, *value = lists->pairs.items[i].value;
        List *list = list_find(builder, name, name->text, "");
        if (is_change(value))
            change_list(builder, list, value);
        else
            replace_list(builder, list, name, value);
        lists_check_size(builder, name, &list->patterns);
        PUSH(builder->loader.arena, &builder->list_changes,
             (ListChange){name, is_change(value) ? node_get(value, "add") : value});
    }
}

/* Sets a bit for each EntryKind that these patterns' lists are matched against. */
static void mark_uses(const Policy *policy, const Patterns *patterns, unsigned use, unsigned *uses)
{
    for (size_t i = 0; i < patterns->count; i++) {
        const Pattern *pattern = &patterns->items[i];
        if (pattern->kind == PATTERN_LIST && !(uses[pattern->list] & use)) {
            uses[pattern->list] |= use;
            mark_uses(policy, &policy->lists.items[pattern->list].patterns, use, uses);
        }
    }
}

static void mark_conditions(const Policy *policy, const Conditions *conditions, unsigned *uses)
{
    for (size_t c = 0; c < conditions->count; c++) {
        const Condition *condition = &conditions->items[c];
        for (size_t t = 0; t < condition->tests.count; t++) {
            const Test *test = &condition->tests.items[t];
            mark_uses(policy, &test->patterns, 1U << entry_kind(condition, test), uses);
        }
    }
}

static const unsigned *find_uses(Arena *arena, const Policy *policy)
{
    unsigned *uses = NEW_ARRAY(arena, unsigned, policy->lists.count);
    for (size_t i = 0; i < policy->rules.count; i++) {
        mark_conditions(policy, &policy->rules.items[i].rule->match, uses);
        mark_conditions(policy, &policy->rules.items[i].rule->unless, uses);
    }
    for (size_t i = 0; i < policy->exceptions.count; i++)
        mark_conditions(policy, &policy->exceptions.items[i].match, uses);
    for (size_t i = 0; i < policy->lists.count; i++) {
        const List *list = &policy->lists.items[i];
        if (list->consulted || !list->declared) {
            uses[i] |= 1U << ENTRY_TEXT;
            mark_uses(policy, &list->patterns, 1U << ENTRY_TEXT, uses);
        }
    }
    return uses;
}

/* A spare list is harmless, and another project's file may use it. One that is named much like a
 * built-in list was meant to be that list. */
static void report_unused(Builder *builder, const Node *name)
{
    Arena *arena = builder->loader.arena;
    Policy *policy = builder->policy;
    Str spelled = str_replace_byte(arena, str_lower(arena, name->text), '_', '-');
    for (size_t i = 0; i < policy->lists.count; i++) {
        Str known = str_copy(arena, policy->lists.items[i].name);
        if (!policy->lists.items[i].declared &&
            (nearest_word(spelled, known.ptr).len || str_contains(spelled, known)))
            loader_fail(&builder->loader, name,
                        "nothing uses the list '%.*s'; did you mean '%s: {add: [...]}'?",
                        STR_ARG(name->text), known.ptr);
    }
    if (!str_equal(name->file, user_policy_path(arena)))
        PUSH(arena, &policy->settings.notices,
             str_format(arena, "%s: nothing uses the list '%.*s'; name it in a rule as $%.*s",
                        node_origin(arena, name).ptr, STR_ARG(name->text), STR_ARG(name->text)));
}

void lists_check_use(Builder *builder)
{
    if (!builder->list_changes.count)
        return;
    const unsigned *uses = find_uses(builder->loader.arena, builder->policy);
    for (size_t i = 0; i < builder->list_changes.count; i++) {
        ListChange change = builder->list_changes.items[i];
        unsigned use =
            uses[policy_list(builder->policy, change.name->text) - builder->policy->lists.items];
        if (!use)
            report_unused(builder, change.name);
        for (EntryKind kind = ENTRY_PATH; kind <= ENTRY_HOST; kind++)
            if ((use & ~(1U << ENTRY_TEXT)) == 1U << kind) /* a list of mixed kinds passes */
                entries_check(&builder->loader, change.entries, kind);
    }
}

static void check_term(Builder *builder, const Node *node, const Term *term)
{
    for (size_t i = 0; term && i < term->count; i++)
        check_term(builder, node, &term->children[i]);
    if (!term || term->kind != TERM_FILTER || term->op != FILTER_IN)
        return;
    Str name = term->children[1].text;
    if (term->children[1].kind == TERM_NAME && str_is(name, "ARGUMENT"))
        return; /* checked where the filter is used */
    list_find(builder, node, name, "")->consulted |= builder->trust == TRUST_FULL;
}

void lists_check_model(Builder *builder, const Node *node, const Model *model)
{
    const Term *parts[] = {model->bindings, model->effects, model->result, model->attributes};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        check_term(builder, node, parts[i]);
    for (size_t i = 0; i < model->subcommand_count; i++)
        lists_check_model(builder, node, &model->subcommands[i]);
}
