/* Choosing how a filter meets its values, and the filters that work on all of them together. */
#include "model/filters/filters.h"

#include "model/paths.h"
#include "value/items.h"

/* A negative position counts from the end. */
static size_t position(Values values, Str text)
{
    int64_t number = 0, count = (int64_t)values.count;
    str_to_int(text, &number);
    return number >= 0 ? (size_t)number : number > -count ? (size_t)(count + number) : 0;
}

static size_t first_passing(Arena *arena, Values values, const FilterUse *use)
{
    for (size_t at = 0; at < values.count; at++)
        FOR_ALTS (alt, value_as_text(arena, values.items[at]))
            if (matches_globs(alt->text, use->argument) != use->negated)
                return at;
    return values.count;
}

static const Value *join_two(Arena *arena, const Value *folder, const Value *name,
                             const void *context)
{
    (void)context;
    Value like = {taint_join(folder->taint, name->taint),
                  folder->origin.source ? folder->origin : name->origin};
    return value_text_like(arena, &like, path_join(arena, alt_of(folder).text, alt_of(name).text));
}

static const Value *join_paths(ModelFrame *frame, Values parts)
{
    const Value *path = NULL;
    for (size_t i = 0; i < parts.count; i++) {
        const Value *part = paths_slashed(frame->analysis, frame->process, parts.items[i]);
        budget_spend(frame->analysis->budget, path ? path->count * part->count : 1);
        path = path ? value_map_pairs(frame->arena, path, part, join_two, NULL) : part;
    }
    return path;
}

/* Leading `K=V` words become one dictionary, which `run` takes for the environment. */
static Values gather_assignments(Arena *arena, Values words)
{
    Values keys = {0}, items = {0};
    size_t taken = 0;
    for (; taken < words.count; taken++) {
        const Table *settings = NULL; /* of the word's alternatives, of which one may be empty */
        bool is_other = false;
        FOR_EACH (one, arena, value_as_text(arena, words.items[taken])) {
            Str text = alt_of(one).text, name = str_take_until(&text, "=/");
            if (name.len && str_take(&text, STR("=")))
                settings = table_add(arena, settings, name, value_text_like(arena, one, text));
            else
                is_other |= name.len || text.len;
        }
        if (is_other || !settings)
            break;
        for (TableScan setting = {settings}; table_next(&setting);) {
            PUSH(arena, &keys, value_text(arena, setting.name));
            PUSH(arena, &items, setting.value);
        }
    }
    if (taken == 0)
        return words;
    Values result = values_one(arena, value_dict(arena, keys.items, items.items, keys.count, NULL));
    values_overlay(arena, &result, 1, values_slice(words, taken, words.count));
    return result;
}

static Values apply(ModelFrame *frame, Values input, const FilterUse *use)
{
    Arena *arena = frame->arena;
    switch (use->filter) {
    case FILTER_SKIP:
        return values_slice(input, position(input, use->argument), input.count);
    case FILTER_TAKE:
        return values_slice(input, 0, position(input, use->argument));
    case FILTER_SINCE:
        return values_slice(input, first_passing(arena, input, use), input.count);
    case FILTER_UNTIL:
        return values_slice(input, 0, first_passing(arena, input, use));
    case FILTER_JOIN:
        input = values_flatten(arena, input);
        return values_one(arena, values_text(arena, input, use->argument));
    case FILTER_ASSIGNMENTS:
        return gather_assignments(arena, input);
    case FILTER_MANY:
        return values_one(arena, value_list(arena, NULL, 0, values_any(arena, input)));
    case FILTER_PATH:
        if (use->mode == PATH_JOIN)
            return values_one(arena, join_paths(frame, values_flatten(arena, input)));
        return use->mode == PATH_ABSOLUTE ? values_each(frame, input, filter_single, use)
                                          : values_each_text(frame, input, filter_text, use);
    case FILTER_HAS:
    case FILTER_MATCH:
    case FILTER_IN:
    case FILTER_EXTRACT:
    case FILTER_REMOVE:
    case FILTER_SPLIT:
    case FILTER_DECODE:
    case FILTER_ENCODE:
        return values_each_text(frame, input, filter_text, use);
    case FILTER_ITEMS:
    case FILTER_KEYS:
        return values_flatten(arena, values_each(frame, input, filter_single, use));
    default:
        if (use->filter == FILTER_AS || (use->filter == FILTER_READ && use->mode <= READ_TREE))
            input = values_flatten(arena, input);
        return values_each(frame, input, filter_single, use);
    }
}

static bool has_something(Values values)
{
    for (size_t i = 0; i < values.count; i++)
        if (!value_is(values.items[i], ALT_NONE))
            return true;
    return false;
}

Values filter_evaluate(ModelFrame *frame, const Term *term)
{
    Arena *arena = frame->arena;
    const Term *given = term->count > 1 ? &term->children[1] : NULL;
    FilterUse use = {(Filter)term->op, term->mode, term->negated};
    /* A condition comes first, so that what it rules out reads no files. */
    if (use.filter == FILTER_IF) {
        Truth truth = frame_truth(frame, frame_evaluate(frame, given));
        bool applies = truth != (use.negated ? TRUTH_YES : TRUTH_NO);
        return applies ? frame_evaluate(frame, term->children) : (Values){0};
    }
    Values input = frame_evaluate(frame, term->children), output = {0};
    bool is_literal = given && given->kind == TERM_LITERAL && use.filter != FILTER_DEFAULT &&
                      use.filter != FILTER_THROUGH;
    Values arguments = is_literal ? output : frame_evaluate(frame, given);
    budget_spend(frame->analysis->budget, input.count);
    if (use.filter == FILTER_DEFAULT)
        return has_something(input) ? input : arguments;
    if (use.filter == FILTER_LIST)
        return values_one(arena, value_list(arena, input.items, input.count, NULL));
    if (use.filter == FILTER_THROUGH && (input.count || use.mode == GRAMMAR_ECHO))
        return frame->analysis->read_grammar(frame, use.mode, input, arguments);
    if (input.count == 0 || (use.filter == FILTER_KEY && !is_literal && arguments.count == 0))
        return output;
    if (arguments.count == 0) {
        use.argument = is_literal ? given->text : STR("");
        return apply(frame, input, &use);
    }
    FOR_EACH (one, arena, values_any(arena, arguments)) {
        use.key = one;
        use.argument = value_summary(arena, one);
        values_overlay(arena, &output, 0, apply(frame, input, &use));
    }
    return output;
}
