/* Parameter expansion: finding the value, and the operators that choose between values. */
#include "base/unicode.h"
#include "lang/bash/conditions.h"
#include "lang/bash/expand.h"
#include "value/codec.h"
#include "value/path.h"

/* A parameter whose value has been looked up. */
typedef struct {
    const ShParameter *syntax;
    Reference reference; /* has no name unless the parameter is a variable */
    const Value *value;
    bool is_array, joined;
    bool is_argument;
} Parameter;

/* Code that climbs from its own folder was written to lie that far below the project's root. */
static unsigned likely_depth(Str text)
{
    size_t twice = str_find(text, STR("/../.."));
    Str after = twice == NOT_FOUND ? STR("") : str_skip(text, twice);
    if (str_contains(str_cut(&after, '\n'), STR("pwd")))
        return 2;
    size_t dirname = str_find(text, STR("dirname"));
    return str_contains(text, STR("/..")) || str_contains(text, STR("cd ..")) ||
           (dirname != NOT_FOUND && str_contains(str_skip(text, dirname + 1), STR("dirname")));
}

static const Value *path_of(Shell *shell, const Source *source)
{
    while (!source->file.len && source->parent.source)
        source = source->parent.source;
    if (source->file.len)
        return shell_text(shell, source->file);
    budget_spend_bytes(shell->budget, source->text.len / 8);
    Str path = shell->analysis->place.cwd, name = {(const char[]){HOLE_TEMP}, 1};
    for (unsigned depth = likely_depth(source->text); depth > 0; depth--)
        path = path_join(shell->arena, path, name);
    return shell_text(shell, str_format(shell->arena, "%.*s/%c.sh", STR_ARG(path), HOLE_TEMP));
}

const Value *script_path(Shell *shell)
{
    return path_of(shell, shell->script->source);
}

/* $0 stays as it is in a file that is sourced. */
static const Value *script_name(Shell *shell)
{
    return shell->name ? shell->name : path_of(shell, shell->main->source);
}

static const Value *special_value(Shell *shell, Site site, Str name)
{
    int64_t position;
    if (is_digit(str_at(name, 0)) && str_to_int(name, &position))
        return position == 0 ? script_name(shell)
                             : array_item(shell, site, shell->state.arguments,
                                          shell_integer(shell, position - 1));
    if (str_among(name, "@ *"))
        return shell->state.arguments;
    if (str_is(name, "#"))
        return array_length(shell, shell->state.arguments);
    return shell_hole(shell, str_among(name, "? $ !") ? HOLE_NUMBER : HOLE_ENVIRONMENT);
}

static Parameter look_up(Shell *shell, Reference reference)
{
    Str all = reference.name;
    if (subscript_is_all(reference.subscript))
        all = reference.subscript->alts[0].text;
    Parameter parameter = {.is_array = str_among(all, "@ *"), .joined = str_is(all, "*")};
    if (is_variable_name(reference.name)) {
        parameter.reference = reference;
        parameter.value = reference_read(shell, reference);
    } else {
        parameter.reference.site = reference.site;
        parameter.is_argument = true;
        parameter.value = special_value(shell, reference.site, reference.name);
    }
    if (shell->state.guards && !reference.subscript && reference.name.len)
        parameter.value = guarded_value(shell, reference.name, parameter.value);
    return parameter;
}

static Parameter look_up_written(Shell *shell, const ShPart *part)
{
    const ShParameter *syntax = part->parameter;
    const Value *subscript = syntax->subscript ? expand_text(shell, syntax->subscript) : NULL;
    Parameter parameter =
        look_up(shell, (Reference){syntax->name, subscript, site_of(shell, part->span)});
    parameter.syntax = syntax;
    return parameter;
}

/* `${!name}` */
static void look_up_indirectly(Shell *shell, Parameter *parameter)
{
    const Value *names = value_as_text(shell->arena, parameter->value), *value = NULL;
    const ShParameter *syntax = parameter->syntax;
    Site site = parameter->reference.site;
    for (size_t i = 0; i < names->count; i++) {
        Str name = names->alts[i].text;
        Reference reference;
        if (text_is_mark(name, HOLE_NUMBER)) {
            parameter->value = array_item(shell, site, shell->state.arguments, names);
        } else if (reference_parse(shell, site, name, &reference) || text_is_known(name)) {
            *parameter = look_up(shell, reference);
        } else {
            parameter->value = value_hole(shell->arena, HOLE_ENVIRONMENT, names->taint);
        }
        value = value_join(shell->arena, value, parameter->value);
    }
    parameter->syntax = syntax;
    parameter->value = parameter->is_array ? array_of(shell, value) : value;
}

typedef struct {
    Shell *shell;
    Str prefix;
    Values names;
} NameSearch;

static void collect_name(void *context, Str name, const Value *value)
{
    NameSearch *search = context;
    budget_spend(search->shell->budget, 1);
    if (str_starts(name, search->prefix) && value->alts[0].kind != ALT_NONE)
        PUSH(search->shell->arena, &search->names, shell_text(search->shell, name));
}

/* `${!prefix@}` */
static const Value *names_starting(Shell *shell, Str prefix)
{
    NameSearch search = {shell, prefix};
    table_each(shell->state.variables, collect_name, &search);
    return value_list(shell->arena, search.names.items, search.names.count,
                      shell_hole(shell, HOLE_ENVIRONMENT));
}

static void apply_exclamation(Shell *shell, Parameter *parameter)
{
    const ShParameter *syntax = parameter->syntax;
    if (str_among(syntax->op, "@ *")) {
        parameter->value = names_starting(shell, syntax->name);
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
    const Value *length = text_is_known(text) ? shell_integer(shell, (int64_t)utf8_length(text))
                                              : shell_hole(shell, HOLE_NUMBER);
    if (text_is_known(text)) /* dash counts bytes, as bash does in the C locale */
        length = value_join(shell->arena, length, shell_integer(shell, (int64_t)text.len));
    return one->taint.kinds & TAINT_ASSUMED ? shell_assumed(shell, length) : length;
}

bool text_is_filled_hole(Str text)
{
    return text.len == 2 && is_open_hole(text.ptr[0]) && text.ptr[1] == HOLE_TEMP;
}

static Truth alt_is_empty(const Alt *alt)
{
    if (alt->kind == ALT_LIST || alt->kind == ALT_DICT)
        return alt->items->count ? TRUTH_NO : alt->items->rest ? TRUTH_MAYBE : TRUTH_YES;
    if (alt->kind != ALT_TEXT || alt->text.len == 0)
        return TRUTH_YES;
    for (size_t i = 0; i < alt->text.len; i++)
        if (!is_open_hole(alt->text.ptr[i]))
            return TRUTH_NO;
    return TRUTH_MAYBE;
}

static bool is_lone_mark(const Alt *alt, char mark)
{
    return alt->kind == ALT_TEXT && text_is_mark(alt->text, mark);
}

const Value *value_if_filled(Shell *shell, const Value *value)
{
    const Value *result = NULL;
    bool vacant = false;
    for (size_t i = 0; i < value->count; i++) {
        const Alt *alt = &value->alts[i];
        const Value *one = value_alt(shell->arena, value, i);
        vacant |= is_lone_mark(alt, HOLE_VACANT);
        if (alt_is_empty(alt) == TRUTH_YES || is_lone_mark(alt, HOLE_VACANT))
            continue;
        if (alt->kind == ALT_TEXT && alt->text.len == 1 && is_open_hole(alt->text.ptr[0]))
            one = value_concat(shell->arena, one, shell_hole(shell, HOLE_TEMP));
        result = value_join(shell->arena, result, one);
    }
    if (result || !vacant)
        return result;
    return value_concat(shell->arena, value_hole(shell->arena, HOLE_ENVIRONMENT, value->taint),
                        shell_hole(shell, HOLE_TEMP));
}

const Value *value_if_empty(Shell *shell, const Value *value)
{
    const Value *result = NULL;
    for (size_t i = 0; i < value->count; i++)
        if (alt_is_empty(&value->alts[i]) != TRUTH_NO)
            result = value_join(shell->arena, result, value_alt(shell->arena, value, i));
    return result;
}

/* A parameter's alternatives, sorted by whether it counts as set. */
typedef struct {
    const Value *set; /* or NULL */
    bool may_be_unset;
    bool inherited; /* it may have come from whoever starts the script */
} Presence;

static Presence presence_of(Shell *shell, const Parameter *parameter, bool empty_is_unset)
{
    const Value *value = parameter->value;
    Presence presence = {0};
    for (size_t i = 0; i < value->count; i++) {
        const Alt *alt = &value->alts[i];
        Truth unset = alt_is_empty(alt);
        if (alt->kind == ALT_TEXT && unset == TRUTH_YES && !empty_is_unset)
            unset = TRUTH_NO;
        bool inherited = is_lone_mark(alt, HOLE_VACANT) ||
                         (!(value->taint.kinds & ~(unsigned)TAINT_ASSUMED) &&
                          (is_lone_mark(alt, HOLE_ENVIRONMENT) ||
                           (parameter->is_argument && is_lone_mark(alt, HOLE_INPUT))));
        presence.inherited |= inherited;
        presence.may_be_unset |= unset != TRUTH_NO;
        if (unset != TRUTH_YES && !inherited)
            presence.set =
                value_join(shell->arena, presence.set, value_alt(shell->arena, value, i));
    }
    return presence;
}

static const Value *operand_value(Shell *shell, const Parameter *parameter, Setting setting)
{
    const ShWord *word = parameter->syntax->first;
    setting.is_operand = true;
    if (!word || !word->parts)
        return encode_literal(shell, shell_text(shell, STR("")), setting);
    const Value *value = expand_parts(shell, word->parts, setting);
    /* "${x-$@}" is a word even if there are no arguments. */
    if (setting.quoted && setting.form == FORM_FIELDS && value_if_empty(shell, value))
        value = value_join(shell->arena, value,
                           encode_literal(shell, shell_text(shell, STR("")), setting));
    return value->origin.source ? value
                                : value_from(shell->arena, value, site_of(shell, word->span));
}

/* Follows an operand for what it runs, although we do not expect it to be used. */
static void operand_visit(Shell *shell, const Parameter *parameter)
{
    State before = shell->state;
    shell->analysis->uncertain++;
    operand_value(shell, parameter, (Setting){FORM_TEXT});
    shell->analysis->uncertain--;
    shell->state = state_join(shell, &before, &shell->state);
}

/* `-` and `=`. What the caller may or may not have set is taken to be the default. */
static const Value *use_default(Shell *shell, const Parameter *parameter, Presence presence,
                                Setting setting)
{
    const ShWord *word = parameter->syntax->first;
    bool assigns = str_ends(parameter->syntax->op, STR("="));
    const Value *fallback = NULL;
    if (!presence.may_be_unset)
        operand_visit(shell, parameter);
    else
        fallback = operand_value(shell, parameter,
                                 assigns ? (Setting){FORM_TEXT, setting.quoted} : setting);
    if (fallback && presence.inherited) {
        bool empty = !word || !word->parts ||
                     (word->parts->kind == SH_TEXT && !word->parts->text.len && !word->parts->next);
        if (empty)
            fallback =
                assigns ? shell_vacant(shell) : encode_literal(shell, shell_vacant(shell), setting);
        fallback = shell_assumed(shell, fallback);
    }
    if (assigns) {
        const Value *value = value_join(shell->arena, presence.set, fallback);
        if (fallback && parameter->reference.name.len && !parameter->is_array)
            reference_write(shell, parameter->reference, value);
        return encode_expansion(shell, value, setting, parameter->joined);
    }
    return value_join(
        shell->arena,
        presence.set ? encode_expansion(shell, presence.set, setting, parameter->joined) : NULL,
        fallback);
}

/* `+` */
static const Value *use_alternative(Shell *shell, const Parameter *parameter, Presence presence,
                                    Setting setting)
{
    const Value *nothing = encode_literal(shell, shell_text(shell, STR("")), setting);
    if (!presence.set && !presence.inherited) {
        operand_visit(shell, parameter);
        return nothing;
    }
    const Value *operand = operand_value(shell, parameter, setting);
    return presence.may_be_unset ? value_join(shell->arena, operand, nothing) : operand;
}

/* `?`. The shell stops if there is no value, so what follows can count on one. */
static const Value *require_value(Shell *shell, const Parameter *parameter, Setting setting)
{
    operand_visit(shell, parameter);
    const Value *value = parameter->value;
    if (str_is(parameter->syntax->op, ":?") && !parameter->is_array) {
        value = value_if_filled(shell, value);
        value = value ? value : shell_hole(shell, HOLE_TEMP);
        Reference reference = parameter->reference;
        if (reference.name.len && !reference.subscript &&
            variable_get(shell, reference.name)->alts[0].kind != ALT_LIST &&
            !(variable_attributes(shell, reference.name) & ~(unsigned)ATTRIBUTE_EXPORT))
            variable_refine(shell, reference.name, value);
    }
    return encode_expansion(shell, value, setting, parameter->joined);
}

static const Value *choose(Shell *shell, const Parameter *parameter, Setting setting)
{
    Str op = parameter->syntax->op;
    Presence presence = presence_of(shell, parameter, op.ptr[0] == ':');
    return str_ends(op, STR("?"))   ? require_value(shell, parameter, setting)
           : str_ends(op, STR("+")) ? use_alternative(shell, parameter, presence, setting)
                                    : use_default(shell, parameter, presence, setting);
}

static const int64_t *bound(Shell *shell, const ShWord *word, int64_t *number)
{
    return !word || value_known_number(arithmetic_expand(shell, word), number) ? number : NULL;
}

static const Value *slice(Shell *shell, const Parameter *parameter)
{
    int64_t numbers[] = {0, INT64_MAX};
    const int64_t *offset = bound(shell, parameter->syntax->first, &numbers[0]);
    const int64_t *length = bound(shell, parameter->syntax->second, &numbers[1]);
    const Value *value = parameter->value;
    if (!parameter->is_array)
        return edit_substring(shell, value, offset, length);
    if (parameter->is_argument && offset && numbers[0] > 0)
        numbers[0]--;
    else if (parameter->is_argument && offset && (numbers[0] == 0 || !value->alts[0].items->rest))
        value = array_extended(shell, parameter->reference.site, script_name(shell), value);
    return array_slice(shell, value, offset, length);
}

static const Value *transform_text(Shell *shell, const Value *one, Str text, const void *letter)
{
    Arena *arena = shell->arena;
    switch (*(const char *)letter) {
    case 'Q':
        return value_text_like(arena, one, codec_shell_quote(arena, text));
    case 'E':
        return value_text_like(arena, one, codec_unescape(arena, text, false));
    default:
        return value_hole(arena, HOLE_OUTPUT, one->taint);
    }
}

/* `@` and a letter. */
static const Value *transform(Shell *shell, const Parameter *parameter)
{
    char letter = parameter->syntax->op.ptr[1];
    const Value *value = parameter->value;
    if (letter == 'U' || letter == 'u' || letter == 'L')
        return edit_case(shell, value,
                         letter == 'U'   ? STR("^^")
                         : letter == 'L' ? STR(",,")
                                         : STR("^"),
                         NULL);
    if (letter == 'P') /* a prompt has its escapes decoded, and is then expanded */
        return expand_again(shell, parameter->reference.site,
                            shell_map(shell, value, transform_text, "E"));
    return shell_map(shell, value, transform_text, &letter);
}

static const Value *edit(Shell *shell, const Parameter *parameter)
{
    const ShParameter *syntax = parameter->syntax;
    const Value *value = parameter->value;
    Str op = syntax->op;
    if (op.len == 0 || str_among(op, "@ *"))
        return value;
    if (op.ptr[0] == ':')
        return slice(shell, parameter);
    if (op.ptr[0] == '@')
        return transform(shell, parameter);
    const Value *pattern = expand_pattern(shell, syntax->first);
    if (op.ptr[0] == '#' || op.ptr[0] == '%')
        return edit_trim(shell, value, op, pattern);
    if (op.ptr[0] == '^' || op.ptr[0] == ',')
        return edit_case(shell, value, op, pattern);
    const Value *replacement =
        expand_parts(shell, syntax->second ? syntax->second->parts : NULL, (Setting){FORM_TEXT});
    if (op.ptr[0] == '/')
        return edit_replace(shell, value, op, pattern, replacement);
    return value_hole(shell->arena, HOLE_OUTPUT, value->taint);
}

const Value *expand_parameter(Shell *shell, const ShPart *part, Setting setting)
{
    const ShParameter *syntax = part->parameter;
    Parameter parameter = look_up_written(shell, part);
    if (syntax->prefix == '!')
        apply_exclamation(shell, &parameter);
    if (syntax->prefix == '#') {
        const Value *length =
            parameter.is_array
                ? array_length(shell, parameter.value)
                : shell_map(shell, value_as_text(shell->arena, parameter.value), text_length, NULL);
        return encode_expansion(shell, length, setting, false);
    }
    if (syntax->op.len && str_among(syntax->op, ":- - := = :+ + :? ?"))
        return choose(shell, &parameter, setting);
    return encode_expansion(shell, edit(shell, &parameter), setting, parameter.joined);
}

const Value *parameter_lists(Shell *shell, const ShPart *part)
{
    const ShParameter *syntax = part->parameter;
    Str all = syntax->name;
    if (syntax->prefix || (syntax->subscript && !word_is_plain(syntax->subscript, &all)) ||
        !str_is(all, "@") || (syntax->op.len && !str_is(syntax->op, ":")))
        return NULL;
    Parameter parameter = look_up_written(shell, part);
    return edit(shell, &parameter);
}
