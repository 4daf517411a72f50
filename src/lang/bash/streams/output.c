/* What a script has printed along one path. Text is put together only when someone reads it. */
#include "lang/bash/streams/streams.h"

struct Printed {
    const Printed *earlier;
    const Value *text;
    size_t length; /* of the list */
    Taint taint;   /* of the whole list */
};

static size_t length_of(const Printed *output)
{
    return output ? output->length : 0;
}

static Taint taint_of(const Printed *output)
{
    return output ? output->taint : (Taint){0};
}

const Printed *output_add(Shell *shell, const Printed *output, const Value *text)
{
    Str known;
    if (value_known_text(text, &known) && known.len == 0 && !text->taint.kinds)
        return output;
    Printed *longer = NEW(shell->arena, Printed);
    *longer = (Printed){output, value_as_text(shell->arena, text), length_of(output) + 1,
                        taint_join(taint_of(output), text->taint)};
    return longer;
}

static bool ends_within_line(Str text)
{
    return text.len && text.ptr[text.len - 1] != '\n' && !is_open_hole(text.ptr[text.len - 1]);
}

/* One text with every line that any alternative has. */
static const Value *all_lines(Shell *shell, const Value *text)
{
    StrVec pieces = {0};
    FOR_ALTS (alt, text)
        PUSH(shell->arena, &pieces,
             alt->text.len == 0 || str_ends(alt->text, STR("\n"))
                 ? alt->text
                 : str_concat(shell->arena, alt->text, STR("\n")));
    strs_sort(pieces);
    Str lines = text_join(shell->arena, pieces, STR(""));
    return shell_assumed(shell, value_text_like(shell->arena, text, lines));
}

/* The text that `output` has beyond its ancestor `base`. */
static const Value *text_since(Shell *shell, const Printed *output, const Printed *base)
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
    for (size_t i = 0; count > 1 && combinations > LIMIT_ALTERNATIVES / 4 && i < count; i++)
        if (parts[i]->count > 1 && !some_text(parts[i], ends_within_line))
            parts[i] = all_lines(shell, parts[i]);
    return count == 1 ? parts[0] : value_join_texts(shell->arena, parts, count, STR(""));
}

const Printed *output_join(Shell *shell, const Printed *a, const Printed *b)
{
    const Printed *base = a, *other = b;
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
    return output_add(shell, base,
                      shell_join(shell, text_since(shell, a, base), text_since(shell, b, base)));
}

const Value *output_text(Shell *shell, const Printed *output)
{
    return text_since(shell, output, NULL);
}

const Value *captured_text(Shell *shell, const ShellOutcome *outcome)
{
    const ShellState *ok = &outcome->ok, *failed = &outcome->failed;
    /* A failure that printed nothing is no reading of `$(cd x && pwd)` that anyone goes on with. */
    const Printed *output = ok->reach > failed->reach || !failed->output ? ok->output
                            : ok->reach < failed->reach || !ok->output
                                ? failed->output
                                : output_join(shell, ok->output, failed->output);
    const Value *text = output_text(shell, output);
    const Printed *strays = shell->capture->gathered;
    return strays ? value_concat(shell->arena, text, output_text(shell, strays)) : text;
}
