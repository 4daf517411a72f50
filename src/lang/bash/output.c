/* What a script has printed along one path. Text is put together only when someone reads it. */
#include "base/limits.h"
#include "lang/bash/shell.h"

struct Output {
    const Output *earlier;
    const Value *text;
    size_t length; /* of the list */
    Taint taint;   /* of the whole list */
};

static size_t length_of(const Output *output)
{
    return output ? output->length : 0;
}

static Taint taint_of(const Output *output)
{
    return output ? output->taint : (Taint){0};
}

const Output *output_add(Shell *shell, const Output *output, const Value *text)
{
    Str known;
    if (value_known_text(text, &known) && known.len == 0 && !text->taint.kinds)
        return output;
    Output *longer = NEW(shell->arena, Output);
    *longer = (Output){output, value_as_text(shell->arena, text), length_of(output) + 1,
                       taint_join(taint_of(output), text->taint)};
    return longer;
}

static bool is_whole_lines(const Value *text)
{
    for (size_t i = 0; i < text->count; i++) {
        Str alt = text->alts[i].text;
        if (alt.len && alt.ptr[alt.len - 1] != '\n' && !is_open_hole(alt.ptr[alt.len - 1]))
            return false;
    }
    return true;
}

/* One text with every line that any alternative has. */
static const Value *all_lines(Shell *shell, const Value *text)
{
    Buf lines = {shell->arena};
    for (size_t i = 0; i < text->count; i++) {
        Str alt = text->alts[i].text;
        buf_add(&lines, alt);
        if (alt.len && alt.ptr[alt.len - 1] != '\n')
            buf_byte(&lines, '\n');
    }
    return value_text_like(shell->arena, text, buf_str(&lines));
}

/* The text that `output` has beyond its ancestor `base`. */
static const Value *text_since(Shell *shell, const Output *output, const Output *base)
{
    size_t count = length_of(output) - length_of(base), combinations = 1;
    const Value **parts = NEW_ARRAY(shell->arena, const Value *, count);
    budget_spend(shell->budget, count);
    for (size_t i = count; i-- > 0; output = output->earlier) {
        parts[i] = output->text;
        if (combinations <= LIMIT_ALTERNATIVES)
            combinations *= parts[i]->count;
    }
    /* Optional lines would multiply until the text was lost. */
    for (size_t i = 0; combinations > LIMIT_ALTERNATIVES / 4 && i < count; i++)
        if (parts[i]->count > 1 && is_whole_lines(parts[i]))
            parts[i] = all_lines(shell, parts[i]);
    return count == 1 ? parts[0] : value_join_texts(shell->arena, parts, count, STR(""));
}

const Output *output_join(Shell *shell, const Output *a, const Output *b)
{
    const Output *base = a, *other = b;
    for (size_t steps = 0; base != other; steps++) {
        if (steps == LIMIT_DIVERGENT_WRITES) {
            Taint taint = taint_join(taint_of(a), taint_of(b));
            return output_add(shell, NULL, value_hole(shell->arena, HOLE_LOST, taint));
        }
        if (length_of(base) > length_of(other))
            base = base->earlier;
        else
            other = other->earlier;
    }
    if (a == b)
        return a;
    return output_add(
        shell, base,
        value_join(shell->arena, text_since(shell, a, base), text_since(shell, b, base)));
}

const Value *output_text(Shell *shell, const Output *output)
{
    return text_since(shell, output, NULL);
}
