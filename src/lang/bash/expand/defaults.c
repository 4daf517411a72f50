/* The parameter operators that choose between values, by whether the parameter is set. */
#include "lang/bash/expand/expand.h"

/* A parameter's alternatives, sorted by whether it counts as set. */
typedef struct {
    const Value *set; /* or NULL */
    bool may_be_unset;
    bool inherited; /* it may have come from whoever starts the script */
} Presence;

static Presence presence_of(Shell *shell, const ShellParameter *parameter)
{
    bool empty_is_unset = parameter->syntax->op.ptr[0] == ':';
    bool plain = !(parameter->value->taint.kinds & ~(unsigned)TAINT_UNSURE);
    Presence presence = {0};
    FOR_EACH (one, shell->arena, parameter->value) {
        const Alt *alt = value_only(one);
        Truth unset = alt_is_empty(alt);
        if (alt->kind == ALT_TEXT && unset == TRUTH_YES && !empty_is_unset)
            unset = TRUTH_NO;
        bool inherited = alt_is_mark(alt, HOLE_VACANT) ||
                         (plain && alt_is_mark(alt, HOLE_ENVIRONMENT)) ||
                         (plain && !parameter->reference.name.len && alt_is_mark(alt, HOLE_INPUT));
        presence.inherited |= inherited;
        presence.may_be_unset |= unset != TRUTH_NO;
        if (unset != TRUTH_YES && !inherited)
            presence.set = shell_join(shell, presence.set, one);
    }
    return presence;
}

static const Value *nothing(Shell *shell, Quoting quoting)
{
    return encode_literal(shell, shell_text(shell, STR("")), quoting);
}

static const Value *operand_value(Shell *shell, const ShellParameter *parameter, Quoting quoting)
{
    const ShWord *word = parameter->syntax->first;
    quoting.is_operand = true;
    if (!word->parts)
        return nothing(shell, quoting);
    const Value *value = expand_parts(shell, word->parts, quoting);
    /* "${x-$@}" is a word even if there are no arguments. */
    if (quoting.quoted && quoting.form == AS_FIELDS && value_if_empty(shell, value))
        value = shell_join(shell, value, nothing(shell, quoting));
    return with_word_origin(shell, value, word);
}

/* Follows an operand that may or may not be expanded, and gives its value. */
static const Value *operand_if_used(Shell *shell, const ShellParameter *parameter, Quoting quoting)
{
    ShellState before = shell->state;
    shell->analysis->uncertain++;
    const Value *value = operand_value(shell, parameter, quoting);
    shell->analysis->uncertain--;
    shell->state = state_join(shell, &before, &shell->state);
    return value;
}

/* `-` and `=`. What the caller may or may not have set is taken to be the default. */
static const Value *use_default(Shell *shell, const ShellParameter *parameter, Quoting quoting)
{
    Presence presence = presence_of(shell, parameter);
    const ShPart *parts = parameter->syntax->first->parts;
    bool assigns = str_ends(parameter->syntax->op, STR("="));
    Quoting inner = assigns ? (Quoting){AS_TEXT, quoting.quoted} : quoting;
    const Value *fallback = operand_if_used(shell, parameter, inner);
    if (presence.inherited &&
        (!parts || (parts->kind == SH_TEXT && !parts->text.len && !parts->next)))
        fallback = encode_literal(shell, shell_hole(shell, HOLE_VACANT), inner);
    fallback = presence.inherited      ? shell_unsure(shell, fallback, TAINT_DOUBTED)
               : presence.may_be_unset ? fallback
                                       : NULL;
    if (!assigns)
        return shell_join(
            shell,
            presence.set ? encode_expansion(shell, presence.set, quoting, parameter->joined) : NULL,
            fallback);
    const Value *value = shell_unsure(shell, shell_join(shell, presence.set, fallback),
                                      parameter->value->taint.kinds);
    if (fallback && parameter->reference.name.len && !parameter->is_array)
        assignment_apply(shell, &(Assignment){parameter->reference, value});
    return encode_expansion(shell, value, quoting, parameter->joined);
}

/* `+` */
static const Value *use_alternative(Shell *shell, const ShellParameter *parameter, Quoting quoting)
{
    Presence presence = presence_of(shell, parameter);
    const Value *operand = operand_if_used(shell, parameter, quoting);
    return shell_join(shell, presence.set || presence.inherited ? operand : NULL,
                      presence.may_be_unset ? nothing(shell, quoting) : NULL);
}

/* `?`. The shell stops if there is no value, so what follows can count on one. */
static const Value *require_value(Shell *shell, const ShellParameter *parameter, Quoting quoting)
{
    operand_if_used(shell, parameter, (Quoting){AS_TEXT});
    const Value *value = parameter->value;
    Str name = parameter->reference.name;
    if (str_is(parameter->syntax->op, ":?") && !parameter->is_array) {
        value = value_if_filled(shell, value);
        value = value ? value : shell_hole(shell, HOLE_TEMP);
        if (name.len && !parameter->reference.subscript && !value_equal(value, parameter->value) &&
            !value_may_be(variable_get(shell, name), ALT_LIST) &&
            !(variable_attributes(shell, name) & ~(unsigned)ATTRIBUTE_EXPORT))
            variable_refine(shell, name, value);
    }
    return encode_expansion(shell, value, quoting, parameter->joined);
}

const Value *parameter_choose(Shell *shell, const ShellParameter *parameter, Quoting quoting)
{
    Str op = parameter->syntax->op;
    const Value *chosen = (str_ends(op, STR("?"))   ? require_value
                           : str_ends(op, STR("+")) ? use_alternative
                                                    : use_default)(shell, parameter, quoting);
    return shell_unsure(shell, chosen, parameter->value->taint.kinds);
}
