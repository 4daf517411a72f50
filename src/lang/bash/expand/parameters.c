/* Parameter expansion: finding the value, and applying the operator. */
#include "base/unicode.h"
#include "lang/bash/expand/expand.h"
#include "value/codec.h"

const Value *parameter_read(Shell *shell, Reference reference)
{
    const Value *arguments = shell->state.arguments;
    Str name = reference.name;
    int64_t position;
    if (is_variable_name(name))
        return reference_read(shell, reference);
    if (!is_digit(str_at(name, 0)) || !str_to_int(name, &position))
        return str_among(name, "@ *") ? arguments
               : str_is(name, "#")
                   ? array_length(shell, arguments)
                   : shell_hole(shell, str_among(name, "? $ !") ? HOLE_NUMBER : HOLE_ENVIRONMENT);
    if (position > 0)
        return array_item(shell, reference.site, arguments, shell_integer(shell, position - 1));
    if (is_zsh(shell) && shell->function_name.len)
        return shell_assumed(shell, shell_text(shell, shell->function_name));
    if (is_zsh(shell) && shell->sourcing)
        return script_path(shell, shell->script);
    /* $0 stays as it is in a file that is sourced. */
    return shell->main->name ? shell->main->name : script_path(shell, shell->main);
}

static ShellParameter look_up(Shell *shell, const ShParameter *syntax, Reference reference)
{
    Str all =
        subscript_is_all(reference.subscript) ? word_text(reference.subscript) : reference.name;
    ShellParameter parameter = {syntax, reference, parameter_read(shell, reference),
                                str_among(all, "@ *"), str_is(all, "*")};
    if (!reference.subscript && reference.name.len)
        parameter.value = guarded_value(shell, reference.name, parameter.value);
    if (!is_variable_name(reference.name))
        parameter.reference.name = STR("");
    return parameter;
}

static ShellParameter look_up_written(Shell *shell, const ShPart *part)
{
    const ShParameter *syntax = part->parameter;
    const Value *subscript =
        syntax->subscript ? expand_as(shell, syntax->subscript, AS_TEXT) : NULL;
    return look_up(shell, syntax, (Reference){syntax->name, subscript, site_of(shell, part->span)});
}

/* `${!name}` */
static void look_up_indirectly(Shell *shell, ShellParameter *parameter)
{
    const Value *names = value_as_text(shell->arena, parameter->value), *value = NULL;
    Site site = parameter->reference.site;
    FOR_EACH (one, shell->arena, names) {
        Str name = word_text(one);
        Reference reference;
        ShellParameter found = {.value = value_hole(shell->arena, HOLE_ENVIRONMENT, names->taint)};
        if (text_is_mark(name, HOLE_NUMBER))
            found.value = array_item(shell, site, shell->state.arguments, one);
        else if (reference_parse(shell, site, name, &reference) || text_is_known(name))
            found = look_up(shell, parameter->syntax, reference);
        if (names->count == 1 && found.syntax)
            parameter->reference = found.reference;
        parameter->is_array |= found.is_array;
        parameter->joined |= found.joined;
        value = shell_join(shell, value, found.value);
    }
    value = parameter->is_array ? array_of(shell, value) : value;
    parameter->value = shell_unsure(shell, value, names->taint.kinds);
}

static void apply_exclamation(Shell *shell, ShellParameter *parameter)
{
    const ShParameter *syntax = parameter->syntax;
    if (str_among(syntax->op, "@ *")) {
        StrVec names = names_starting(shell, shell->state.variables, syntax->name);
        parameter->value =
            list_of_texts(shell->arena, shell_assumed(shell, shell_text(shell, STR(""))), names,
                          shell_hole(shell, HOLE_ENVIRONMENT));
        parameter->is_array = true;
        parameter->joined = str_is(syntax->op, "*");
    } else if (parameter->is_array) {
        parameter->value = array_keys(shell, parameter->value);
    } else if (variable_attributes(shell, syntax->name) & ATTRIBUTE_REFERENCE) {
        parameter->value = variable_get(shell, syntax->name);
    } else {
        look_up_indirectly(shell, parameter);
    }
}

static const Value *text_length(Shell *shell, const Value *one, Str text, const void *context)
{
    (void)context;
    if (!text_is_known(text))
        return shell_hole(shell, HOLE_NUMBER);
    /* dash counts bytes, as bash does in the C locale. */
    const Value *length = shell_join(shell, shell_integer(shell, (int64_t)utf8_length(text)),
                                     shell_integer(shell, (int64_t)text.len));
    return shell_unsure(shell, length, one->taint.kinds);
}

const Value *parameter_length(Shell *shell, const Value *value, bool is_array)
{
    return is_array ? array_length(shell, array_of(shell, value))
                    : shell_map(shell, value_as_text(shell->arena, value), text_length, NULL);
}

/* False if the number is not known. `*taint_kinds` gains its taint. */
static bool bound(Shell *shell, const ShWord *word, int64_t *number, unsigned *taint_kinds)
{
    const Value *value = word ? expand_arithmetic(shell, word) : NULL;
    *taint_kinds |= value ? value->taint.kinds : 0;
    return !value || (value_known_number(value, number) && *number > INT32_MIN / 2 &&
                      *number < INT32_MAX / 2);
}

/* For what shows too little of a secret to give it away. */
static const Value *masked(Shell *shell, const Value *value)
{
    return value_with_taint(shell->arena, value, taint_derived(value->taint));
}

static const Value *slice(Shell *shell, const ShellParameter *parameter)
{
    int64_t offset = 0, length = INT32_MAX;
    unsigned kinds = 0;
    bool has_offset = bound(shell, parameter->syntax->first, &offset, &kinds);
    bool has_length = bound(shell, parameter->syntax->second, &length, &kinds);
    const Value *value = parameter->value;
    if (!parameter->is_array) {
        int64_t stop = length < 0 ? length : offset + length;
        Slice range = {offset, stop, 1, true,
                       length < 0 || (length < INT32_MAX && (offset >= 0 || stop < 0))};
        bool known = has_offset && has_length;
        value = shell_unsure(shell, edit_substring(shell, value, known ? &range : NULL), kinds);
        int64_t shown = offset < 0 ? -offset : length < 0 ? INT32_MAX : length;
        return known && shown <= LIMIT_SHOWN_SECRET ? masked(shell, value) : value;
    }
    bool positional = has_offset && !parameter->reference.name.len;
    const Alt *list = value_only_of(value, ALT_LIST);
    if (positional && (offset == 0 || (offset < 0 && list && !list->items->rest)))
        value = array_extended(shell, parameter->reference.site,
                               parameter_read(shell, (Reference){STR("0")}), value);
    offset -= positional && offset > 0;
    value = array_slice(shell, value, has_offset ? &offset : NULL, has_length ? length : INT32_MAX);
    return !has_length || (kinds & TAINT_UNSURE) ? shell_assumed(shell, value) : value;
}

static const Value *transform_text(Shell *shell, const Value *one, Str text, const void *context)
{
    char letter = *(const char *)context;
    if (letter == 'Q') /* the shell quotes in its own way */
        return shell_assumed(
            shell, value_text_like(shell->arena, one, codec_shell_quote(shell->arena, text)));
    return value_text_like(shell->arena, one,
                           letter == 'E' ? codec_unescape(shell->arena, text, false)
                                         : text_blurred(text));
}

/* `@` and a letter. */
static const Value *transform(Shell *shell, const ShellParameter *parameter)
{
    char letter = parameter->syntax->op.ptr[1];
    const Value *value = parameter->value;
    if (letter == 'U' || letter == 'u' || letter == 'L')
        return edit_case(shell, value, str_of(letter == 'U' ? "^^" : letter == 'L' ? ",," : "^"));
    if (letter == 'P') /* a prompt has its escapes decoded, and is then expanded */
        return expand_again(shell, parameter->reference.site,
                            shell_map(shell, value, transform_text, "E"));
    return shell_map(shell, value, transform_text, &letter);
}

const Value *parameter_edit(Shell *shell, const ShellParameter *parameter)
{
    const ShParameter *syntax = parameter->syntax;
    Str op = syntax->op;
    if (op.len == 0 || str_among(op, "@ *"))
        return parameter->value;
    if (op.ptr[0] == ':' || op.ptr[0] == '@')
        return op.ptr[0] == ':' ? slice(shell, parameter) : transform(shell, parameter);
    const Value *pattern = expand_as(shell, syntax->first, AS_PATTERN);
    const Value *replacement = expand_as(shell, syntax->second, AS_TEXT);
    if (str_is(op, "bad"))
        return value_hole(shell->arena, HOLE_OUTPUT, parameter->value->taint);
    const Value *value = edit_by_pattern(shell, parameter->value, op, pattern, replacement);
    bool hides = (str_is(op, "//") && str_among(word_text(pattern), "? *")) ||
                 (op.ptr[0] == '%' && str_is(word_text(pattern), "=*")) ||
                 (op.ptr[0] == '#' && str_among(word_text(pattern), "*@ */"));
    return hides ? masked(shell, value) : value;
}

const Value *expand_parameter(Shell *shell, const ShPart *part, Quoting quoting)
{
    const ShParameter *syntax = part->parameter;
    ShellParameter parameter = look_up_written(shell, part);
    if (syntax->prefix == '!')
        apply_exclamation(shell, &parameter);
    if (syntax->prefix == '#')
        return encode_expansion(shell, parameter_length(shell, parameter.value, parameter.is_array),
                                quoting, false);
    if (parameter_chooses(syntax))
        return parameter_choose(shell, &parameter, quoting);
    return encode_expansion(shell, parameter_edit(shell, &parameter), quoting, parameter.joined);
}

Splits parameter_words(Shell *shell, const ShWord *word, const ShPart *part)
{
    const ShParameter *syntax = part->parameter;
    Str all = syntax->subscript ? sh_plain_text(*syntax->subscript) : syntax->name;
    bool is_array = str_is(all, "@");
    if (syntax->prefix || (syntax->op.len && !str_is(syntax->op, ":")) ||
        (!is_array && (syntax->subscript || str_is(all, "*"))))
        return (Splits){0};
    ShellParameter parameter = look_up_written(shell, part);
    const Value *value = parameter_edit(shell, &parameter);
    if (is_array || value_is(value, ALT_LIST))
        return splits_of_lists(shell, value);
    return splits_of_word(shell, with_word_origin(shell, value_as_text(shell->arena, value), word));
}
