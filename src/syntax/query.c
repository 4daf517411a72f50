/* Users' tree-sitter queries. tree-sitter leaves predicates to its caller, so a misspelt one would
 * silently hold: we refuse all that we do not implement. */
#include "syntax/tree.h"

#include "base/limits.h"
#include "policy/regex.h"
#include "syntax/driver.h"

enum { STEPS_PER_PROGRESS = 100 };

typedef enum { TEST_EQ, TEST_MATCH, TEST_ANY_OF } QueryTest;

typedef struct {
    QueryTest test;
    bool negated;
    bool any; /* one node of a repeated capture is enough */
    uint32_t capture;
    const TSQueryPredicateStep *operands;
    size_t operand_count;
    const Regex *regex;
} Predicate;

typedef VEC(Predicate) Predicates;

typedef struct {
    Arena *arena;
    Budget *budget;
    Language language;
    Str source, text;
    TSQuery *compiled;
    Predicates *predicates; /* for each pattern */
    const char *error;
    size_t error_offset;
    Spans found;
} Query;

static Str string_of(const Query *query, TSQueryPredicateStep step)
{
    uint32_t length;
    const char *text = ts_query_string_value_for_id(query->compiled, step.value_id, &length);
    return (Str){text, length};
}

static bool is_capture(TSQueryPredicateStep step)
{
    return step.type == TSQueryPredicateStepTypeCapture;
}

static bool predicate_from_name(Str name, Predicate *predicate)
{
    if (str_among(name, "any-of? not-any-of?")) {
        *predicate = (Predicate){TEST_ANY_OF, .negated = name.ptr[0] == 'n'};
        return true;
    }
    predicate->any = str_take(&name, STR("any-"));
    predicate->negated = str_take(&name, STR("not-"));
    predicate->test = str_is(name, "eq?") ? TEST_EQ : TEST_MATCH;
    return str_among(name, "eq? match?");
}

/* Returns what is wrong with it, or NULL. */
static const char *read_predicate(const Query *query, const TSQueryPredicateStep *steps,
                                  size_t count, Predicate *predicate)
{
    Str name = count > 0 && !is_capture(steps[0]) ? string_of(query, steps[0]) : (Str){0};
    if (!predicate_from_name(name, predicate))
        return str_format(query->arena, "unknown predicate #%.*s; use #eq?, #match? or #any-of?",
                          STR_ARG(name))
            .ptr;
    if (count < 3 || !is_capture(steps[1]) || (count > 3 && predicate->test != TEST_ANY_OF))
        return "a predicate takes a capture and then what to compare it with";
    predicate->capture = steps[1].value_id;
    predicate->operands = steps + 2;
    predicate->operand_count = count - 2;
    if (predicate->test != TEST_MATCH)
        return NULL;
    if (is_capture(steps[2]))
        return "#match? takes a capture and then a pattern in quotes";
    const char *cause = NULL;
    size_t offset;
    predicate->regex = regex_compile(query->arena, string_of(query, steps[2]), &cause, &offset);
    return predicate->regex ? NULL : cause;
}

static bool has_capture(const Query *query, uint32_t pattern)
{
    for (uint32_t i = 0; i < ts_query_capture_count(query->compiled); i++)
        if (ts_query_capture_quantifier_for_id(query->compiled, pattern, i) != TSQuantifierZero)
            return true;
    return false;
}

static const char *read_pattern(Query *query, uint32_t pattern)
{
    if (!has_capture(query, pattern))
        return "the pattern captures nothing; add @match after the node to report";
    uint32_t count, first = 0;
    const TSQueryPredicateStep *steps =
        ts_query_predicates_for_pattern(query->compiled, pattern, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (steps[i].type != TSQueryPredicateStepTypeDone)
            continue;
        Predicate predicate = {0};
        const char *error = read_predicate(query, steps + first, i - first, &predicate);
        if (error)
            return error;
        PUSH(query->arena, &query->predicates[pattern], predicate);
        first = i + 1;
    }
    return NULL;
}

static const char *describe(TSQueryError error)
{
    switch (error) {
    case TSQueryErrorNodeType:
        return "the grammar has no such kind of node";
    case TSQueryErrorField:
        return "the grammar has no such field";
    case TSQueryErrorCapture:
        return "there is no such capture";
    case TSQueryErrorStructure:
        return "the grammar never nests nodes in this way";
    case TSQueryErrorNone:
    case TSQueryErrorSyntax:
    case TSQueryErrorLanguage:
        break;
    }
    return "invalid query syntax";
}

static void compile(void *context)
{
    Query *query = context;
    size_t brackets = 0;
    for (size_t i = 0; i < query->source.len; i++)
        brackets += query->source.ptr[i] && strchr("([:", query->source.ptr[i]);
    if (brackets > LIMIT_QUERY_BRACKETS) {
        query->error = "the query is too large; split it into several rules";
        return;
    }
    uint32_t offset;
    TSQueryError error;
    Str source = str_copy(query->arena, query->source);
    query->compiled = ts_query_new(tree_grammar(query->language), source.ptr, (uint32_t)source.len,
                                   &offset, &error);
    if (!query->compiled) {
        query->error = describe(error);
        query->error_offset = offset;
        return;
    }
    uint32_t patterns = ts_query_pattern_count(query->compiled);
    query->predicates = NEW_ARRAY(query->arena, Predicates, patterns);
    query->error = patterns ? NULL : "the query has no pattern";
    for (uint32_t i = 0; i < patterns && !query->error; i++) {
        query->error = read_pattern(query, i);
        query->error_offset = ts_query_start_byte_for_pattern(query->compiled, i);
    }
}

static Str text_of(const Query *query, TSNode node)
{
    return str_slice(query->text, ts_node_start_byte(node), ts_node_end_byte(node));
}

static bool equals(const Query *query, const TSQueryMatch *match, TSQueryPredicateStep operand,
                   Str text)
{
    budget_spend_bytes(query->budget, text.len + match->capture_count);
    if (!is_capture(operand))
        return str_equal(text, string_of(query, operand));
    for (size_t i = 0; i < match->capture_count; i++)
        if (match->captures[i].index == operand.value_id)
            return str_equal(text, text_of(query, match->captures[i].node));
    return false;
}

static bool passes(const Query *query, const TSQueryMatch *match, const Predicate *predicate,
                   Str text)
{
    if (predicate->regex)
        return regex_find(predicate->regex, query->budget, text, 0, NULL);
    for (size_t i = 0; i < predicate->operand_count; i++)
        if (equals(query, match, predicate->operands[i], text))
            return true;
    return false;
}

static bool holds(const Query *query, const TSQueryMatch *match, const Predicate *predicate)
{
    for (size_t i = 0; i < match->capture_count; i++) {
        if (match->captures[i].index != predicate->capture)
            continue;
        Str text = text_of(query, match->captures[i].node);
        bool passed = passes(query, match, predicate, text) != predicate->negated;
        if (passed == predicate->any)
            return passed;
    }
    return !predicate->any;
}

static Span span_of(const Query *query, const TSQueryMatch *match)
{
    Span all = {UINT32_MAX, 0};
    for (size_t i = 0; i < match->capture_count; i++) {
        TSQueryCapture capture = match->captures[i];
        Span span = {ts_node_start_byte(capture.node), ts_node_end_byte(capture.node)};
        uint32_t length;
        const char *name = ts_query_capture_name_for_id(query->compiled, capture.index, &length);
        if (str_is((Str){name, length}, "match"))
            return span;
        all.start = span.start < all.start ? span.start : all.start;
        all.end = span.end > all.end ? span.end : all.end;
    }
    return all;
}

static void consider(Query *query, const TSQueryMatch *match)
{
    const Predicates *predicates = &query->predicates[match->pattern_index];
    budget_spend(query->budget, 1 + match->capture_count);
    for (size_t i = 0; i < predicates->count; i++)
        if (!holds(query, match, &predicates->items[i]))
            return;
    if (match->capture_count > 0)
        PUSH(query->arena, &query->found, span_of(query, match));
}

static bool charge_progress(TSQueryCursorState *state)
{
    budget_spend(state->payload, STEPS_PER_PROGRESS);
    return false;
}

static void search(void *context)
{
    Query *query = context;
    compile(query);
    if (query->error)
        budget_fail(query->budget, "a rule's query is invalid");
    TSQueryCursor *cursor = ts_query_cursor_new();
    TSQueryCursorOptions options = {query->budget, charge_progress};
    ts_query_cursor_set_match_limit(cursor, LIMIT_QUERY_MATCHES);
    ts_query_cursor_exec_with_options(cursor, query->compiled,
                                      tree_root(query->language, query->text), &options);
    for (TSQueryMatch match; ts_query_cursor_next_match(cursor, &match);)
        consider(query, &match);
    if (ts_query_cursor_did_exceed_match_limit(cursor))
        budget_fail(query->budget, "a query hit its match limit");
}

const char *query_validate(Arena *arena, Language language, Str query, size_t *offset)
{
    jmp_buf spent;
    *offset = 0;
    if (setjmp(spent))
        return "the query takes too long to compile";
    Budget budget = {LIMIT_STEPS, LIMIT_DEPTH, &spent};
    Query state = {arena, &budget, language, query};
    tree_scope(arena, &budget, compile, &state);
    *offset = state.error_offset;
    return state.error;
}

Spans query_find(Arena *arena, Budget *budget, Language language, Str query, Str text)
{
    Query state = {arena, budget, language, query, text};
    tree_scope(arena, budget, search, &state);
    return state.found;
}
