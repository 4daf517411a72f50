/* Small helpers on values and words that every part of the interpreter uses. */
#include "lang/bash/shell.h"
#include "lang/bash/redirect.h"

Process shell_process(Shell *shell)
{
    Process process = shell->process;
    process.cwd = shell->state.cwd;
    process.environment = shell->state.environment;
    process.input = descriptor_input(shell, 0);
    return process;
}

const Value *shell_integer(Shell *shell, int64_t number)
{
    return shell_text(shell, str_format(shell->arena, "%lld", (long long)number));
}

const Value *shell_pointer(Shell *shell, void *pointer)
{
    return value_of(shell->arena, (Alt){ALT_PRIVATE, .pointer = pointer});
}

const Value *shell_vacant(Shell *shell)
{
    static const char mark = HOLE_VACANT;
    return shell_text(shell, (Str){&mark, 1});
}

const Value *shell_assumed(Shell *shell, const Value *value)
{
    return value_tainted(shell->arena, value, (Taint){TAINT_ASSUMED});
}

bool text_is_mark(Str text, char mark)
{
    return text.len == 1 && text.ptr[0] == mark;
}

Str text_without_vacancy(Shell *shell, Str text)
{
    if (!text_has(text, HOLE_VACANT))
        return text;
    if (text.len == 1)
        return STR("");
    char *copy = arena_copy(shell->arena, text.ptr, text.len);
    for (size_t i = 0; i < text.len; i++)
        copy[i] = copy[i] == HOLE_VACANT ? HOLE_ENVIRONMENT : copy[i];
    return (Str){copy, text.len};
}

static const Value *export_text(Shell *shell, const Value *one, Str text, const void *context)
{
    (void)context;
    Str exported = text_without_vacancy(shell, text);
    return exported.ptr == text.ptr ? one : value_text_like(shell->arena, one, exported);
}

const Value *shell_export(Shell *shell, const Value *value)
{
    value = shell_map(shell, value_as_text(shell->arena, value), export_text, NULL);
    Taint taint = {value->taint.kinds & ~(unsigned)TAINT_ASSUMED, value->taint.host};
    return value_with_taint(shell->arena, value, taint);
}

static const Value *map_items(Shell *shell, const Alt *alt, TextMap *map, const void *context)
{
    const Items *old = alt->items;
    const Value **items = NEW_ARRAY(shell->arena, const Value *, old->count);
    for (size_t i = 0; i < old->count; i++)
        items[i] = shell_map(shell, old->items[i], map, context);
    const Value *rest = old->rest ? shell_map(shell, old->rest, map, context) : NULL;
    return alt->kind == ALT_DICT ? value_dict(shell->arena, old->keys, items, old->count, rest)
                                 : value_list(shell->arena, items, old->count, rest);
}

/* Arrays hold only texts, so this recurses once at most. */
const Value *shell_map(Shell *shell, const Value *value, TextMap *map, const void *context)
{
    const Value *few[2];
    const Value **results =
        value->count <= COUNT_OF(few) ? few : NEW_ARRAY(shell->arena, const Value *, value->count);
    size_t count = 0;
    for (size_t i = 0; i < value->count; i++) {
        const Alt *alt = &value->alts[i];
        const Value *one = value_alt(shell->arena, value, i);
        budget_spend_bytes(shell->budget, alt->kind == ALT_TEXT ? alt->text.len : 0);
        if (alt->kind == ALT_TEXT)
            one = map(shell, one, alt->text, context);
        else if (alt->kind == ALT_LIST || alt->kind == ALT_DICT)
            one = value_tainted(shell->arena, map_items(shell, alt, map, context), value->taint);
        if (one)
            results[count++] = one;
    }
    return value_join_all(shell->arena, results, count);
}

bool word_is_plain(const ShWord *word, Str *text)
{
    const ShPart *part = word->parts;
    if (!part || part->next || part->kind != SH_TEXT || part->quoted)
        return false;
    *text = part->text;
    return true;
}

Str node_key(Shell *shell, const ShNode *node)
{
    return (Str){arena_copy(shell->arena, &node, sizeof node), sizeof node};
}
