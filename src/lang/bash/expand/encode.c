/* The parts of a word are encoded as text, so that joining them pairs up their alternatives as it
 * does for any text. A backslash makes a glob character literal, or starts a sign. */
#include "lang/bash/expand/expand.h"

typedef struct {
    Quoting quoting;
    Str separators; /* empty if the text is not split */
    bool inert;     /* it is no pattern, although it is not quoted */
} FieldEncoder;

static const Value *known_separators(Arena *arena, const Value *one, const void *context)
{
    (void)context;
    Str text;
    return value_known_text(one, &text) ? one : value_text(arena, STR(" \t\n"));
}

const Value *field_separators(Shell *shell)
{
    return value_map(shell->arena, variable_get(shell, STR("IFS")), known_separators, NULL);
}

static const Value *encode_text(Shell *shell, const Value *one, Str text, const void *context)
{
    const FieldEncoder *encoder = context;
    bool quoted = encoder->quoting.quoted, fields = encoder->quoting.form == AS_FIELDS;
    if (!quoted && !encoder->inert && !encoder->separators.len && !text_has(text, '\\'))
        return one;
    const char *signs = encoder->quoting.form == AS_REGEX ? "\\.[]()*+?{}|^$" : PATTERN_SIGNS;
    Buf out = {shell->arena};
    if (quoted && fields)
        buf_text(&out, SIGN_QUOTED);
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (encoder->separators.len && text_has(encoder->separators, c)) {
            buf_text(&out, is_space(c) ? SIGN_SPACE : SIGN_DELIMITER);
            continue;
        }
        if (encoder->separators.len && is_open_hole(c) && c != HOLE_VACANT)
            buf_text(&out, SIGN_PLURAL);
        if (quoted || encoder->inert ? !is_word(c) && is_one_of(c, signs) : fields && c == '\\')
            buf_byte(&out, '\\');
        buf_byte(&out, c);
    }
    return value_text_like(shell->arena, one, buf_str(&out));
}

static const Value *encode_scalar(Shell *shell, const Value *value, Quoting quoting, bool expanded)
{
    bool inert = is_zsh(shell) && expanded && !quoting.globs;
    bool split = is_zsh(shell) ? expanded && quoting.splits : expanded || quoting.is_operand;
    value = value_as_text(shell->arena, value);
    if (quoting.form == AS_TEXT)
        return value;
    if (!split || quoting.quoted || quoting.form != AS_FIELDS)
        return shell_map(shell, value, encode_text, &(FieldEncoder){quoting, .inert = inert});
    const Value *result = NULL, *separators = field_separators(shell);
    FOR_ALTS (set, separators)
        result = shell_join(
            shell, result,
            shell_map(shell, value, encode_text, &(FieldEncoder){quoting, set->text, inert}));
    return shell_unsure(shell, result, separators->taint.kinds);
}

const Value *encode_literal(Shell *shell, const Value *text, Quoting quoting)
{
    return encode_scalar(shell, text, quoting, false);
}

/* The words with the first separator between them, as "$*" has them. Unquoted, bash may join an
 * array's words so before it splits them. That shows only if IFS has a delimiter, which makes
 * other empty fields, or is empty; for `if_it_shows`, the result is otherwise NULL. */
static const Value *run_together(Shell *shell, Values words, bool if_it_shows)
{
    const Value *result = NULL, *separators = field_separators(shell);
    FOR_ALTS (set, separators) {
        Str between = if_it_shows && !set->text.len ? STR(" ") : str_slice(set->text, 0, 1);
        if (!if_it_shows || set->text.len == 0 || str_trim(set->text).len)
            result = shell_join(shell, result, values_text(shell->arena, words, between));
    }
    return result;
}

static const Value *encode_array(Shell *shell, const Items *items, Quoting quoting, bool joined)
{
    Values words = array_words(shell, items);
    if (quoting.form != AS_FIELDS || (joined && quoting.quoted)) {
        joined |= is_zsh(shell);
        const Value *text = joined ? NULL : values_text(shell->arena, words, STR(" "));
        if (joined || may_be_dash(shell)) /* which assigns $@ as it does $* */
            text = shell_join(shell, text, run_together(shell, words, false));
        return encode_scalar(shell, text, quoting, true);
    }
    const Value *all = !quoting.quoted && words.count > 1 && (!is_zsh(shell) || quoting.splits)
                           ? run_together(shell, words, true)
                           : NULL;
    all = all ? encode_scalar(shell, all, quoting, true) : NULL;
    /* If a word at one end stands for none, the text beside the array joins the next one in. */
    bool may_shrink = quoting.quoted && words.count > 1 && items->rest;
    size_t first = may_shrink && value_equal(words.items[0], items->rest);
    size_t last = may_shrink && value_equal(words.items[words.count - 1], items->rest);
    for (size_t i = 0; i < words.count; i++)
        words.items[i] = encode_scalar(shell, words.items[i], quoting, true);
    all = shell_join(shell, values_text(shell->arena, words, STR(SIGN_SPACE)), all);
    if (items->rest && !items->count && !some_text(items->rest, text_is_unknown))
        all = shell_join(shell, all, shell_text(shell, STR("")));
    if (first || last) {
        Values inner = {words.items + first, words.count - first - last};
        all = shell_join(shell, all, values_text(shell->arena, inner, STR(SIGN_SPACE)));
    }
    return items->rest ? value_concat(shell->arena, all, shell_text(shell, STR(SIGN_PLURAL))) : all;
}

const Value *encode_expansion(Shell *shell, const Value *value, Quoting quoting, bool joined)
{
    if (!may_be_array(value))
        return encode_scalar(shell, value, quoting, true);
    const Value *result = NULL;
    FOR_EACH (one, shell->arena, value)
        result = shell_join(shell, result,
                            alt_is_array(value_only(one))
                                ? encode_array(shell, alt_of(one).items, quoting, joined)
                                : encode_scalar(shell, one, quoting, true));
    return shell_unsure(shell, result, value->taint.kinds);
}
