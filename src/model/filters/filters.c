/* Choosing how a filter meets its values, and the filters that work on all of them together. */
#include "model/filters/filters.h"

#include "model/paths.h"

#include "value/items.h"
#include "value/path.h"

static Values slice(Values values, size_t start, size_t end)
{
    end = end > values.count ? values.count : end;
    return start < end ? (Values){values.items + start, end - start, end - start} : (Values){0};
}

/* A negative position counts from the end. */
static size_t position(Values values, Str text)
{
    int64_t number = 0, count = (int64_t)values.count;
    str_to_int(text, &number);
    return number >= 0 ? (size_t)number : number > -count ? (size_t)(count + number) : 0;
}

static bool passes_globs(Alt alt, const void *context)
{
    const FilterUse *use = context;
    return matches_globs(alt.text, use->argument) != use->negated;
}

static size_t first_passing(Arena *arena, Values values, const FilterUse *use)
{
    size_t at = 0;
    while (at < values.count &&
           !value_any(value_as_text(arena, values.items[at]), passes_globs, use))
        at++;
    return at;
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

static bool is_assignment(Alt alt, const void *context)
{
    (void)context;
    size_t at = str_find_byte(alt.text, '=');
    return at != NOT_FOUND && at > 0 && !text_has(str_slice(alt.text, 0, at), '/');
}

static bool is_assignment_or_empty(Alt alt, const void *context)
{
    return alt.text.len == 0 || is_assignment(alt, context);
}

/* Leading `K=V` words become one dictionary, which `run` takes for the environment. */
static Values gather_assignments(Arena *arena, Values words)
{
    Values keys = {0}, items = {0};
    size_t taken = 0;
    for (; taken < words.count; taken++) {
        const Value *word = value_as_text(arena, words.items[taken]);
        const Value *assignments = value_keep(arena, word, is_assignment, NULL);
        if (!assignments || !value_all(word, is_assignment_or_empty, NULL))
            break;
        size_t first = keys.count;
        FOR_EACH (one, arena, assignments) {
            Str text = alt_of(one).text;
            const Value *key = value_text(arena, str_cut(&text, '='));
            size_t at = first;
            while (at < keys.count && !value_equal(keys.items[at], key))
                at++;
            if (at == keys.count) {
                PUSH(arena, &keys, key);
                PUSH(arena, &items, NULL);
            }
            items.items[at] = value_join(arena, items.items[at], value_text_like(arena, one, text));
        }
    }
    if (taken == 0)
        return words;
    Values result = values_one(arena, value_dict(arena, keys.items, items.items, keys.count, NULL));
    for (size_t i = taken; i < words.count; i++)
        PUSH(arena, &result, words.items[i]);
    return result;
}

static Values apply(ModelFrame *frame, Values input, const FilterUse *use)
{
    Arena *arena = frame->arena;
    switch (use->filter) {
    case FILTER_SKIP:
        return slice(input, position(input, use->argument), input.count);
    case FILTER_TAKE:
        return slice(input, 0, position(input, use->argument));
    case FILTER_SINCE:
        return slice(input, first_passing(arena, input, use), input.count);
    case FILTER_UNTIL:
        return slice(input, 0, first_passing(arena, input, use));
    case FILTER_JOIN:
        input = values_flatten(arena, input);
        return values_one(arena, value_join_texts(arena, input.items, input.count, use->argument));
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
