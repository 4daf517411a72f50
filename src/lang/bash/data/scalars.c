/* Making and mapping the shell's values, and telling whether they are empty. */
#include "lang/bash/data/data.h"

const Value *shell_integer(Shell *shell, int64_t number)
{
    if (number >= 0 && number < 10)
        return shell_text(shell, (Str){&"0123456789"[number], 1});
    return shell_text(shell, str_format(shell->arena, "%lld", (long long)number));
}

const Value *shell_pointer(Shell *shell, void *pointer)
{
    return value_of(shell->arena, (Alt){ALT_PRIVATE, .pointer = pointer});
}

Str pointer_key(Shell *shell, const void *pointer)
{
    return (Str){arena_copy(shell->arena, &pointer, sizeof pointer), sizeof pointer};
}

const Value *shell_unsure(Shell *shell, const Value *value, unsigned kinds)
{
    kinds &= TAINT_UNSURE;
    return kinds && !shell->analysis->trial ? value_tainted(shell->arena, value, (Taint){kinds})
                                            : value;
}

static const Value *assume_text(Shell *shell, const Value *one, Str text, const void *context)
{
    (void)text, (void)context;
    return one->taint.kinds & TAINT_UNSURE ? one : shell_unsure(shell, one, TAINT_ASSUMED);
}

const Value *shell_assumed(Shell *shell, const Value *value)
{
    const Value *mapped = value;
    FOR_ALTS (alt, value)
        for (size_t i = 0; alt_is_array(alt) && mapped == value && i < alt->items->count; i++)
            if (!value_is(alt->items->items[i], ALT_NONE) &&
                !(alt->items->items[i]->taint.kinds & TAINT_UNSURE))
                mapped = shell_map(shell, value, assume_text, NULL);
    return assume_text(shell, mapped, STR(""), NULL);
}

static const Value *export_text(Shell *shell, const Value *one, Str text, const void *is_argument)
{
    if (text_has(text, HOLE_VACANT))
        text = text.len == 1 ? STR("")
                             : str_replace_byte(shell->arena, text, HOLE_VACANT, HOLE_ENVIRONMENT);
    text.len -= is_argument && text_is_filled_hole(text);
    return str_equal(text, word_text(one)) ? one : value_text_like(shell->arena, one, text);
}

static const Value *exported(Shell *shell, const Value *value, const void *is_argument)
{
    value = shell_map(shell, value_as_text(shell->arena, value), export_text, is_argument);
    Taint taint = value->taint;
    if (!(taint.kinds & TAINT_DOUBTED))
        return value;
    taint.kinds = (taint.kinds & ~(unsigned)TAINT_DOUBTED) | TAINT_ASSUMED;
    return value_with_taint(shell->arena, value, taint);
}

const Value *shell_export(Shell *shell, const Value *value)
{
    return exported(shell, value, NULL);
}

const Value *word_exported(Shell *shell, const Value *word)
{
    return exported(shell, word, word);
}

/* Arrays hold only texts, so this recurses once at most. */
static const Value *map_one(Shell *shell, const Value *one, ShellMap *map, const void *context)
{
    Alt alt = alt_of(one);
    budget_spend_bytes(shell->budget, alt.kind == ALT_TEXT ? alt.text.len : 0);
    if (!alt_is_array(&alt))
        return alt.kind == ALT_TEXT ? map(shell, one, alt.text, context) : one;
    const Items *old = alt.items;
    const Value **items = NEW_ARRAY(shell->arena, const Value *, old->count);
    const Value *rest = old->rest ? shell_map(shell, old->rest, map, context) : NULL;
    for (size_t i = 0; i < old->count; i++)
        items[i] =
            old->items[i] == old->rest ? rest : shell_map(shell, old->items[i], map, context);
    const Value *array = alt.kind == ALT_DICT
                             ? value_dict(shell->arena, old->keys, items, old->count, rest)
                             : value_list(shell->arena, items, old->count, rest);
    return value_tainted(shell->arena, array, one->taint);
}

const Value *shell_map(Shell *shell, const Value *value, ShellMap *map, const void *context)
{
    Values results = {0};
    FOR_EACH (one, shell->arena, value) {
        if (value->count == 1)
            return map_one(shell, one, map, context);
        PUSH(shell->arena, &results, map_one(shell, one, map, context));
    }
    return values_any(shell->arena, results);
}

const Value *shell_narrowed(Shell *shell, const Value *value, size_t most)
{
    const Value *texts =
        value && value->count > most ? value_keep_kind(shell->arena, value, ALT_TEXT) : NULL;
    if (!texts)
        return value;
    return shell_join(shell, value_drop_kind(shell->arena, value, ALT_TEXT),
                      value_text_like(shell->arena, texts, value_summary(shell->arena, texts)));
}

const Value *shell_coarsened(Shell *shell, const Value *value)
{
    return is_coarse(shell) ? shell_narrowed(shell, value, LIMIT_COARSE_ALTERNATIVES) : value;
}

bool some_text(const Value *value, bool (*test)(Str))
{
    FOR_ALTS (alt, value)
        if (alt->kind == ALT_TEXT && test(alt->text))
            return true;
    return false;
}

bool text_is_filled_hole(Str text)
{
    return text.len == 2 && is_open_hole(text.ptr[0]) && text.ptr[1] == HOLE_TEMP;
}

Truth alt_is_empty(const Alt *alt)
{
    if (alt_is_array(alt))
        return alt->items->count ? TRUTH_NO : alt->items->rest ? TRUTH_MAYBE : TRUTH_YES;
    if (alt->kind != ALT_TEXT || alt->text.len == 0)
        return TRUTH_YES;
    for (size_t i = 0; i < alt->text.len; i++)
        if (!is_open_hole(alt->text.ptr[i]))
            return TRUTH_NO;
    return TRUTH_MAYBE;
}

const Value *value_if_filled(Shell *shell, const Value *value)
{
    static const char inherited[] = {HOLE_ENVIRONMENT, HOLE_TEMP};
    const Value *result = NULL, *vacant = NULL;
    FOR_EACH (one, shell->arena, value) {
        Str text = word_text(one);
        if (text_is_mark(text, HOLE_VACANT))
            vacant = value_text_like(shell->arena, one, (Str){inherited, sizeof inherited});
        else if (text.len == 1 && is_open_hole(text.ptr[0]))
            result = shell_join(shell, result,
                                value_concat(shell->arena, one, shell_hole(shell, HOLE_TEMP)));
        else if (alt_is_empty(value_only(one)) != TRUTH_YES)
            result = shell_join(shell, result, one);
    }
    return result ? result : vacant;
}

static bool may_be_empty(Alt alt, const void *context)
{
    (void)context;
    return alt_is_empty(&alt) != TRUTH_NO;
}

const Value *value_if_empty(Shell *shell, const Value *value)
{
    return value_keep(shell->arena, value, may_be_empty, NULL);
}
