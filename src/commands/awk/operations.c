/* Operators and built-in functions. Only integers are followed. */
#include "base/unicode.h"
#include "commands/awk/awk.h"
#include "commands/text/line.h"
#include "value/items.h"
#include "value/number.h"

enum { GLIMPSE = 12 }; /* so few characters of a secret tell which it is, and no more */

typedef struct {
    Awk *awk;
    Str op;
} AwkOperation;

const Value *awk_number(const Awk *awk, int64_t number)
{
    return value_number(awk->arena, number);
}

const Value *awk_input(Arena *arena, const Value *like, Str text)
{
    int64_t number;
    char first = str_at(text, str_at(text, 0) == '-');
    bool is_plain = is_digit(first) && (first != '0' || text.len == 1) && str_to_int(text, &number);
    return is_plain ? value_like(arena, like, (Alt){ALT_NUMBER, .number = number})
                    : value_text_like(arena, like, text);
}

const Value *awk_of_truth(const Awk *awk, Truth truth)
{
    return truth == TRUTH_MAYBE ? awk->number : awk_number(awk, truth == TRUTH_YES);
}

static bool looks_numeric(Str text)
{
    text = text_strip(text, STR(" \t+-."), SIDE_LEFT);
    return is_digit(str_at(text, 0));
}

/* Text that is no number counts as 0. */
bool awk_integer(const Value *value, int64_t *number)
{
    Alt alt = alt_of(value);
    *number = alt.kind == ALT_NUMBER ? alt.number : 0;
    bool is_known = alt.kind == ALT_TEXT
                        ? text_is_known(alt.text) &&
                              (!looks_numeric(alt.text) || str_to_int(str_trim(alt.text), number))
                        : alt.kind <= ALT_NONE;
    return is_known && *number <= INT32_MAX && *number >= -INT32_MAX;
}

/* Text such as `0` or `0.0` is false if it was read from the input, and else true. */
Truth awk_truth(const Awk *awk, const Value *value)
{
    int64_t number;
    FOR_EACH (one, awk->arena, value)
        if (alt_of(one).kind == ALT_TEXT &&
            (!awk_integer(one, &number) || (!number && looks_numeric(alt_of(one).text))))
            return TRUTH_MAYBE;
    return value_truth(value);
}

static const Regex *regex_of(const Awk *awk, Str pattern)
{
    return table_get(awk->now.variables, STR("IGNORECASE"))
               ? NULL
               : posix_regex(awk->frame->analysis, pattern, POSIX_EXTENDED, false);
}

static Truth matches(const Awk *awk, Str text, Str pattern)
{
    const Regex *regex = text_is_known(text) ? regex_of(awk, pattern) : NULL;
    return regex ? truth_from(regex_find(regex, awk->budget, text, 0, NULL)) : TRUTH_MAYBE;
}

static Truth holds_for(Str op, int64_t order)
{
    return truth_from(str_among(op, order < 0 ? "< <= !=" : order > 0 ? "> >= !=" : "== <= >="));
}

/* Text that looks like a number is compared as one if it was read from the input, and else not. */
static Truth compare(Arena *arena, Str op, const Value *left, const Value *right)
{
    int64_t x, y;
    Truth as_numbers =
        awk_integer(left, &x) && awk_integer(right, &y) ? holds_for(op, x - y) : TRUTH_MAYBE;
    if (!value_is(left, ALT_TEXT) && !value_is(right, ALT_TEXT))
        return as_numbers;
    Str a = value_summary(arena, left), b = value_summary(arena, right);
    Truth as_texts = holds_for(op, str_compare(a, b));
    bool may_be_numbers = (looks_numeric(a) || value_is(left, ALT_NONE)) &&
                          (looks_numeric(b) || value_is(right, ALT_NONE));
    return text_is_known(a) && text_is_known(b) && (!may_be_numbers || as_texts == as_numbers)
               ? as_texts
               : TRUTH_MAYBE;
}

static const Value *operate(Arena *arena, const Value *left, const Value *right,
                            const void *context)
{
    const AwkOperation *operation = context;
    const Awk *awk = operation->awk;
    char op = operation->op.ptr[0];
    int64_t x, y, result;
    if (text_has(operation->op, '~')) {
        Truth truth = matches(awk, value_summary(arena, left), value_summary(arena, right));
        return awk_of_truth(awk, op == '!' ? truth_not(truth) : truth);
    }
    if (text_has(STR("<>=!"), op))
        return awk_of_truth(awk, compare(arena, operation->op, left, right));
    if (!awk_integer(left, &x) || !awk_integer(right, &y) || op == '^' ||
        !number_fold(str_slice(operation->op, 0, 1), x, y, &result) || (op == '/' && x % y))
        return value_hole(arena, HOLE_NUMBER,
                          (Taint){(left->taint.kinds | right->taint.kinds) & TAINT_PROCESS_LIST});
    return awk_number(awk, result);
}

const Value *awk_operate(Awk *awk, Str op, const Value *left, const Value *right)
{
    Arena *arena = awk->arena;
    if (!awk->now.reached)
        return awk->none;
    budget_spend(awk->budget, left->count * right->count);
    if (op.len == 0)
        return value_concat(arena, left, right);
    return value_map_pairs(arena, left, right, operate, &(AwkOperation){awk, op});
}

static const Value *unfollowed(const Awk *awk, Values arguments)
{
    const Value *all = values_text(awk->arena, arguments, STR(""));
    return value_hole(awk->arena, value_has_mark(all, HOLE_LOST) ? HOLE_LOST : HOLE_OUTPUT,
                      all->taint);
}

static const Value *formatted(Awk *awk, Values arguments)
{
    FOR_ALTS (format, arguments.items[0])
        if (str_contains(format->text, STR("%c"))) /* a number is a character here */
            return unfollowed(awk, arguments);
    return format_printf(awk->frame, arguments, false);
}

static const Value *substituted(Awk *awk, const Value *one, Values arguments, bool global,
                                bool *found)
{
    Str text = alt_of(one).text, pattern = alt_of(arguments.items[0]).text;
    const Regex *regex = text_is_unknown(text) ? NULL : regex_of(awk, pattern);
    if (regex)
        *found |= line_substitute(awk->frame->analysis, regex,
                                  value_summary(awk->arena, arguments.items[1]), global, &text);
    /* A pattern cannot see into a mark, so it may wrongly swallow one. */
    if (!regex || text_is_known(text) != text_is_known(alt_of(one).text))
        text = text_is_unknown(text) ? text : line_stand_in(alt_of(one).text);
    bool masks = str_is(pattern, ".") ||
                 (pattern.len > 2 && str_ends(pattern, STR(".*")) && text_has(pattern, '='));
    Taint taint =
        taint_join(masks ? taint_derived(one->taint) : one->taint, arguments.items[1]->taint);
    return value_with_taint(awk->arena,
                            value_text_like(awk->arena, one, text_picked(awk->arena, text)), taint);
}

static const Value *split_into(Awk *awk, const Value *text, Str array, const Value *separator)
{
    const Value *lists = awk_split(awk, text, separator), *arrays = NULL;
    FOR_ALTS (list, lists) {
        Values keys = {0};
        while (keys.count < list->items->count)
            PUSH(awk->arena, &keys,
                 value_text(awk->arena, str_format(awk->arena, "%zu", keys.count + 1)));
        arrays = value_join(
            awk->arena, arrays,
            value_dict(awk->arena, keys.items, list->items->items, keys.count, list->items->rest));
    }
    awk_set(awk, array, arrays);
    return awk_count(awk, lists);
}

static Str cut_text(Arena *arena, Str text, const void *slice)
{
    return text_picked(arena, text_slice(arena, text, *(const Slice *)slice));
}

static const Value *substring(Awk *awk, Values arguments)
{
    int64_t start, length = 0;
    if (!awk_integer(arguments.items[1], &start) || start < 1 ||
        (arguments.count > 2 && (!awk_integer(arguments.items[2], &length) || length < 0)))
        return unfollowed(awk, values_one(awk->arena, arguments.items[0]));
    Slice slice = {start - 1, start - 1 + length, 1, true, arguments.count > 2};
    const Value *part = value_map_text(awk->arena, arguments.items[0], cut_text, &slice);
    bool is_glimpse = slice.has_stop && length <= GLIMPSE;
    return is_glimpse ? value_with_taint(awk->arena, part, taint_derived(part->taint)) : part;
}

static Str recase(Arena *arena, Str text, const void *wanted)
{
    return text_recase(arena, text, *(const LetterCase *)wanted);
}

static const Value *measured(Awk *awk, Str name, Values arguments)
{
    Str text, part;
    int64_t number;
    if (!value_known_text(arguments.count ? arguments.items[0] : awk_load(awk, AWK_RECORD), &text))
        return awk->number;
    if (str_is(name, "length"))
        return awk_number(awk, (int64_t)utf8_length(text));
    if (str_is(name, "int") && arguments.count && awk_integer(arguments.items[0], &number))
        return awk_number(awk, number);
    if (str_is(name, "index") && arguments.count == 2 &&
        value_known_text(arguments.items[1], &part) && part.len && text_is_ascii(text))
        return awk_number(awk, (int64_t)(str_find(text, part) + 1));
    return awk->number;
}

static void substitute(Awk *awk, AwkOperand target, Values arguments, bool global)
{
    const Value *before = value_as_text(awk->arena, awk_load(awk, target)), *changed = NULL;
    bool found = false;
    FOR_EACH (one, awk->arena, before)
        changed = value_join(awk->arena, changed, substituted(awk, one, arguments, global, &found));
    if (found || !value_equal(changed, before))
        awk_store(awk, target, changed);
}

const Value *awk_call_built_in(Awk *awk, Str name, AwkArguments given)
{
    Arena *arena = awk->arena;
    Values arguments = given.values;
    const AwkOperand *operands = given.operands.items;
    size_t count = arguments.count;
    for (size_t i = 0; i < count; i++)
        arguments.items[i] = value_as_text(arena, arguments.items[i]);
    if (str_is(name, "sprintf") && count)
        return formatted(awk, arguments);
    if (str_is(name, "substr") && count > 1)
        return substring(awk, arguments);
    if (str_among(name, "tolower toupper") && count)
        return value_map_text(arena, arguments.items[0], recase,
                              &(LetterCase){str_is(name, "tolower") ? CASE_LOWER : CASE_UPPER});
    if (str_is(name, "split") && count > 1)
        return split_into(awk, arguments.items[0], operands[1].name,
                          count > 2 ? arguments.items[2] : awk_get(awk, STR("FS")));
    /* Those of gawk fill or reorder the arrays that they are given. */
    for (size_t i = 0; i < count && str_among(name, "match patsplit asort asorti"); i++)
        if (operands[i].kind == AWK_VARIABLE &&
            (name.ptr[0] == 'a' || i == 1U + (name.ptr[0] == 'm')))
            awk_set(awk, operands[i].name,
                    value_dict(arena, NULL, NULL, 0,
                               value_tainted(arena, unfollowed(awk, arguments), awk->input_taint)));
    if (str_among(name, "sub gsub") && count > 1) {
        substitute(awk, count > 2 ? operands[2] : AWK_RECORD, arguments, name.ptr[0] == 'g');
    } else if (str_among(name, "system close")) {
        awk_flush(awk);
        if (str_is(name, "system") && count)
            awk_system(awk, arguments.items[0], NULL);
    } else if (str_is(name, "match")) {
        awk_set(awk, STR("RSTART"), awk->number);
        awk_set(awk, STR("RLENGTH"), awk->number);
    } else {
        bool is_number =
            str_among(name, "length index int sqrt exp log sin cos atan2 rand srand systime");
        return is_number ? measured(awk, name, arguments) : unfollowed(awk, arguments);
    }
    return awk->number;
}
