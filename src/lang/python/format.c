/* Turning values into text: str, repr, and the four kinds of template. */
#include "lang/python/interpret.h"

static Str quoted(Arena *arena, Str text)
{
    if (str_equal(text, text_of_mark(HOLE_NUMBER)))
        return text;
    char quote = text_has(text, '\'') && !text_has(text, '"') ? '"' : '\'';
    Buf out = {arena};
    buf_byte(&out, quote);
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == quote || c == '\\' || c == '\n')
            buf_byte(&out, '\\');
        buf_byte(&out, c == '\n' ? 'n' : c);
    }
    buf_byte(&out, quote);
    return buf_str(&out);
}

static const Value *repr_of(Machine *m, const Value *one)
{
    if (!value_is(one, ALT_TEXT))
        return ev_text(m, one);
    budget_spend_bytes(m->budget, alt_of(one).text.len);
    return value_edit(m->arena, one, quoted);
}

/* Generated code often has an argv spelt into it; a larger list is only data. */
const Value *py_to_text(Machine *m, const Value *one)
{
    if (value_is(one, ALT_NONE))
        return value_text(m->arena, STR("None"));
    const Value *list = ev_holds(m, one, ALT_LIST) ? ev_freeze(m, one) : NULL;
    const Items *items = value_only_of(list, ALT_LIST) ? alt_of(list).items : NULL;
    if (!items || items->rest || items->depth > 1 || items->count > LIMIT_EVAL_RANGE)
        return NULL;
    Values parts = {0};
    for (size_t i = 0; i < items->count; i++) {
        if (!value_only(items->items[i]) || alt_of(items->items[i]).kind > ALT_NONE)
            return NULL;
        PUSH(m->arena, &parts, repr_of(m, items->items[i]));
    }
    return ev_enclosed(m, STR("["), ev_join_texts(m, parts, STR(", ")), STR("]"));
}

/* `value` is NULL if it is missing. */
static const Value *format_value(Machine *m, const Value *value, char conversion, Str style)
{
    char type = str_at(style, style.len - 1);
    value = value ? value : m->unknown;
    if (type == 'c')
        return ev_native(m, STR("character"), value, NULL);
    /* A number in any style but the plainest is just some digits. */
    bool is_numeric = value_is(value, ALT_NUMBER) || text_has(STR("dfeEgGxXob%"), type);
    if (style.len && is_numeric && !str_among(style, "d s"))
        return value_tainted(m->arena, m->number, ev_taint_within(m, value));
    value = conversion == 'r' || conversion == 'a'
                ? ev_convert(m, ev_without_none(m, value), repr_of)
                : ev_text(m, value);
    return style.len || conversion ? ev_assumed(m, py_pad_braces(m, value, style)) : value;
}

/* What a template is filled from. */
typedef struct {
    const Call *call;
    const Value *mapping; /* or NULL */
    size_t next;          /* of the positional arguments */
} Filling;

static const Value *named_field(Machine *m, const Filling *filling, Str name)
{
    const Value *value = ev_keyword(filling->call, name);
    return value              ? value
           : filling->mapping ? ev_item(m, filling->mapping, value_text(m->arena, name))
                              : filling->call->more_keywords;
}

static const Value *percent_field(Machine *m, Str *rest, void *context)
{
    Filling *filling = context;
    const Value *value = str_take(rest, STR("(")) ? named_field(m, filling, str_cut(rest, ')'))
                                                  : ev_argument(filling->call, filling->next++);
    size_t end = 0;
    while (end < rest->len && !is_alpha(rest->ptr[end]))
        end++;
    Str style = str_slice(*rest, 0, end + 1);
    char letter = str_at(*rest, end);
    *rest = str_skip(*rest, end + 1);
    return text_has(STR("sra"), letter)
               ? py_pad_percent(m, format_value(m, value, letter, STR("")), style)
               : format_value(m, value, letter, style);
}

const Value *py_operate(Machine *m, const Operation *operation)
{
    const Value *template = operation->left, *operand = operation->right;
    if (!str_is(operation->symbol, "%") || !value_is(template, ALT_TEXT) ||
        !text_has(alt_of(template).text, '%'))
        return NULL;
    bool has_items = ev_holds(m, operand, ALT_LIST);
    Call *call = has_items ? ev_args_of(m, operand) : ev_args(m, operand, NULL);
    call->more = ev_is_hole(operand) ? operand : call->more;
    Filling filling = {call, operand};
    const Value *text = ev_expand(m, template, "%", percent_field, &filling);
    /* What `+`, `*` or `tuple()` makes is a list to us, and a real list fills one field whole. */
    if (has_items && ev_cell_of(operand) && filling.next <= 1) {
        filling = (Filling){ev_args(m, operand, NULL), operand};
        text = value_join(m->arena, call->args.positional.count + !!call->more == 1 ? text : NULL,
                          ev_expand(m, template, "%", percent_field, &filling));
    }
    return ev_assumed(m, text);
}

static const Value *brace_field(Machine *m, Str *rest, void *context)
{
    Filling *filling = context;
    Str field = str_cut(rest, '}'), name = str_take_until(&field, ".[!:");
    int64_t index;
    const Value *value = name.len == 0              ? ev_argument(filling->call, filling->next++)
                         : str_to_int(name, &index) ? ev_argument(filling->call, (size_t)index)
                                                    : named_field(m, filling, name);
    while (value && text_has(STR(".["), str_at(field, 0))) {
        bool is_item = field.ptr[0] == '[';
        field = str_skip(field, 1);
        name = is_item ? str_cut(&field, ']') : str_take_until(&field, ".[!:");
        const Value *key =
            str_to_int(name, &index) ? value_number(m->arena, index) : value_text(m->arena, name);
        value = is_item ? ev_item(m, value, key) : ev_attribute_named(m, value, key);
    }
    char conversion = str_at(field, 0) == '!' ? str_at(field, 1) : '\0';
    str_cut(&field, ':');
    return format_value(m, value, conversion, field);
}

static const Value *dollar_field(Machine *m, Str *rest, void *filling)
{
    Str name = str_take(rest, STR("{")) ? str_cut(rest, '}') : str_take_word(rest);
    return name.len ? format_value(m, named_field(m, filling, name), 0, STR(""))
                    : value_text(m->arena, STR("$"));
}

enum { FILL_BRACES, FILL_BRACES_FROM_MAPPING, FILL_DOLLARS };

static const Value *fill_template(Machine *m, const Call *call)
{
    const Value *template = value_as_text(m->arena, call->args.self);
    Filling filling = {call, ev_variant(call) == FILL_BRACES ? NULL : ev_argument(call, 0)};
    if (template->count > 1 || ev_is_hole(template))
        return NULL;
    return ev_variant(call) == FILL_DOLLARS ? ev_expand(m, template, "$", dollar_field, &filling)
                                            : ev_expand(m, template, "{}", brace_field, &filling);
}

static Str style_of(Machine *m, const Value *specification)
{
    return specification ? value_summary(m->arena, specification) : (Str){0};
}

const Value *py_eval_field(Machine *m, Ast *node)
{
    const Value *value = node->kids[0] ? ev_eval(m, node->kids[0]) : NULL;
    Str style = style_of(m, node->kids[1] ? ev_eval(m, node->kids[1]) : NULL);
    return value == m->nothing ? value : format_value(m, value, (char)node->number, style);
}

/* The variant is the conversion. */
static const Value *to_formatted(Machine *m, const Call *call)
{
    return format_value(m, ev_argument(call, 0), (char)ev_variant(call),
                        style_of(m, ev_argument(call, 1)));
}

enum { PRINT_SEPARATOR = 1, PRINT_END, PRINT_FILE };

static const Value *text_or(Machine *m, const Value *value, Str fallback)
{
    return value && value_is(value, ALT_TEXT) ? value : value_text(m->arena, fallback);
}

static const Value *print(Machine *m, const Call *call)
{
    const Value *file = ev_named(call, PRINT_FILE);
    /* All that matters of what the outermost script prints is whether a secret is in it. */
    if (!file && m->is_outermost && !(ev_taint_of_call(m, call).kinds & TAINT_PLAINTEXT))
        return m->none;
    Str separator = value_summary(m->arena, text_or(m, ev_named(call, PRINT_SEPARATOR), STR(" ")));
    const Value *line =
        value_concat(m->arena, ev_join_texts(m, ev_texts(m, ev_positional(call, 0)), separator),
                     text_or(m, ev_named(call, PRINT_END), STR("\n")));
    if (file && !value_is(file, ALT_NONE))
        ev_call_method(m, file, STR("write"), ev_args(m, line, NULL));
    else
        ev_output(m, line);
    return m->none;
}

/* Bytes are text to us, so only the codecs that are not character sets do anything. */
static const Value *recode(Machine *m, const Call *call)
{
    Str codec = style_of(m, ev_argument(call, 0));
    return text_is_known(codec) && !str_ends(codec, STR("escape")) ? call->args.self : NULL;
}

const NamedNative py_format_natives[] = {
    {STR_INIT("print"), print},
    {STR_INIT("recode"), recode, NATIVE_OF_TEXT},
    {STR_INIT("format"), fill_template, NATIVE_OF_TEXT, FILL_BRACES},
    {STR_INIT("format-mapping"), fill_template, NATIVE_OF_TEXT, FILL_BRACES_FROM_MAPPING},
    {STR_INIT("substitute"), fill_template, NATIVE_OF_ANY, FILL_DOLLARS},
    {STR_INIT("format-value"), to_formatted},
    {STR_INIT("repr"), to_formatted, .variant = 'r'},
    {{0}},
};
