/* Turning values into text: str, repr, and the four kinds of template. */
#include "lang/python/interpret.h"

static const Value *repr_of(Machine *m, const Value *value);

static const Value *literal(Machine *m, const char *text)
{
    return value_text(m->arena, str_of(text));
}

static const Value *concatenated(Machine *m, const Value *template, Values parts)
{
    return value_tainted(m->arena, ev_join_texts(m, parts, STR("")), template->taint);
}

static const Value *quoted(Machine *m, const Value *one)
{
    Str text = alt_of(one).text;
    if (ev_is_hole(one) && text.ptr[0] == HOLE_NUMBER)
        return one;
    budget_spend_bytes(m->budget, text.len);
    char quote = text_has(text, '\'') && !text_has(text, '"') ? '"' : '\'';
    Buf out = {m->arena};
    buf_byte(&out, quote);
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == quote || c == '\\' || c == '\n')
            buf_byte(&out, '\\');
        buf_byte(&out, c == '\n' ? 'n' : c);
    }
    buf_byte(&out, quote);
    return value_text_like(m->arena, one, buf_str(&out));
}

/* Generated code often has an argv spelt into it; a larger list is only data. */
static const Value *list_text(Machine *m, const Value *list)
{
    const Items *items = alt_of(list).items;
    if (items->rest || items->depth > 1 || items->count > LIMIT_EVAL_RANGE)
        return ev_blur(m, list);
    Values parts = {0};
    PUSH(m->arena, &parts, literal(m, "["));
    for (size_t i = 0; i < items->count; i++) {
        if (!value_only(items->items[i]) || alt_of(items->items[i]).kind > ALT_NONE)
            return ev_blur(m, list);
        PUSH(m->arena, &parts, literal(m, i ? ", " : ""));
        PUSH(m->arena, &parts, repr_of(m, items->items[i]));
    }
    PUSH(m->arena, &parts, literal(m, "]"));
    return concatenated(m, list, parts);
}

const Value *py_to_text(Machine *m, const Value *one)
{
    if (value_is(one, ALT_NONE))
        return literal(m, "None");
    const Value *list = ev_holds(m, one, ALT_LIST) ? ev_freeze(m, one) : NULL;
    return value_only_of(list, ALT_LIST) ? list_text(m, list) : NULL;
}

static const Value *repr_of_one(Machine *m, const Value *one, const void *context)
{
    (void)context;
    return alt_of(one).kind == ALT_TEXT ? quoted(m, one) : ev_text(m, one);
}

static const Value *repr_of(Machine *m, const Value *value)
{
    return ev_each(m, ev_without_none(m, value), repr_of_one, NULL);
}

static const Value *format_value(Machine *m, const Value *value, char conversion,
                                 const Value *specification)
{
    Str style = specification ? value_summary(m->arena, specification) : (Str){0};
    char type = str_at(style, style.len - 1);
    if (type == 'c') {
        return ev_call_native(m, STR("character"), ev_args(m, value, NULL));
    }
    /* A number in any style but the plainest is just some digits. */
    bool is_numeric = value_is(value, ALT_NUMBER) || (type && strchr("dfeEgGxXob%", type));
    if (style.len && is_numeric && !str_is(style, "d") && !str_is(style, "s"))
        return value_tainted(m->arena, m->number, ev_taint_within(m, value));
    value = conversion == 'r' || conversion == 'a' ? repr_of(m, value) : ev_text(m, value);
    return style.len || conversion ? ev_assumed(m, py_pad_braces(m, value, style)) : value;
}

static const Value *nth(Machine *m, const Items *items, size_t index)
{
    return index < items->count ? items->items[index] : items->rest ? items->rest : m->unknown;
}

const Value *py_operate(Machine *m, const Operation *operation)
{
    const Value *template = operation->left, *operand = operation->right;
    if (!str_is(operation->symbol, "%") || !value_is(template, ALT_TEXT) ||
        !text_has(alt_of(template).text, '%'))
        return NULL;
    Items items = alt_of(operand).kind == ALT_LIST
                      ? ev_elements(m, operand)
                      : (Items){&operand, .count = 1, ev_is_hole(operand) ? operand : NULL};
    Values parts = {0};
    size_t next = 0;
    for (Str rest = alt_of(template).text; rest.len;) {
        bool has_field = text_has(rest, '%');
        PUSH(m->arena, &parts, value_text_like(m->arena, template, str_cut(&rest, '%')));
        if (!has_field)
            break;
        if (str_take(&rest, STR("%"))) {
            PUSH(m->arena, &parts, literal(m, "%"));
            continue;
        }
        const Value *value = str_take(&rest, STR("("))
                                 ? ev_item(m, operand, value_text(m->arena, str_cut(&rest, ')')))
                                 : nth(m, &items, next++);
        size_t end = 0;
        while (end < rest.len && !is_alpha(rest.ptr[end]))
            end++;
        Str style = str_slice(rest, 0, end + 1);
        char letter = str_at(rest, end);
        PUSH(m->arena, &parts,
             text_has(STR("sra"), letter)
                 ? py_pad_percent(m, format_value(m, value, letter, NULL), style)
                 : format_value(m, value, letter, value_text(m->arena, style)));
        rest = str_skip(rest, end + 1);
    }
    return ev_assumed(m, concatenated(m, template, parts));
}

/* A keyword argument, or else an entry of the mapping that was passed instead. */
static const Value *named_field(Machine *m, const Call *call, Str name)
{
    const Value *value = ev_keyword(call, name), *mapping = ev_argument(call, 0, NULL);
    if (!value && mapping && !str_is(call->name, "format"))
        value = ev_item(m, mapping, value_text(m->arena, name));
    return value ? value : call->more_keywords ? call->more_keywords : m->unknown;
}

static Str take_until(Str *text, const char *stops)
{
    size_t end = 0;
    while (end < text->len && !(text->ptr[end] && strchr(stops, text->ptr[end])))
        end++;
    Str taken = str_slice(*text, 0, end);
    *text = str_skip(*text, end);
    return taken;
}

static const Value *brace_field(Machine *m, const Call *call, Str field, size_t *next)
{
    Str name = take_until(&field, ".[!:");
    int64_t index;
    const Value *value = name.len == 0              ? ev_argument(call, (*next)++, NULL)
                         : str_to_int(name, &index) ? ev_argument(call, (size_t)index, NULL)
                                                    : named_field(m, call, name);
    value = value ? value : m->unknown;
    while (str_at(field, 0) == '.' || str_at(field, 0) == '[') {
        bool is_item = field.ptr[0] == '[';
        field = str_skip(field, 1);
        name = is_item ? str_cut(&field, ']') : take_until(&field, ".[!:");
        const Value *key =
            str_to_int(name, &index) ? value_number(m->arena, index) : value_text(m->arena, name);
        value = is_item ? ev_item(m, value, key) : ev_attribute_named(m, value, key);
    }
    char conversion = str_at(field, 0) == '!' ? str_at(field, 1) : '\0';
    str_cut(&field, ':');
    return format_value(m, value, conversion, value_text(m->arena, field));
}

static const Value *format_braces(Machine *m, const Call *call)
{
    const Value *template = call->args.self;
    if (ev_is_hole(template))
        return NULL;
    Values parts = {0};
    size_t next = 0;
    for (Str rest = alt_of(template).text; rest.len;) {
        PUSH(m->arena, &parts, value_text_like(m->arena, template, take_until(&rest, "{}")));
        if (str_take(&rest, STR("{{")))
            PUSH(m->arena, &parts, literal(m, "{"));
        else if (str_take(&rest, STR("{")))
            PUSH(m->arena, &parts, brace_field(m, call, str_cut(&rest, '}'), &next));
        else if (str_take(&rest, STR("}}")) || str_take(&rest, STR("}")))
            PUSH(m->arena, &parts, literal(m, "}"));
    }
    return concatenated(m, template, parts);
}

static const Value *format_template(Machine *m, const Call *call)
{
    const Value *template = call->args.self ? value_as_text(m->arena, call->args.self) : NULL;
    if (!template || template->count > 1 || ev_is_hole(template))
        return NULL;
    Values parts = {0};
    for (Str rest = alt_of(template).text; rest.len;) {
        PUSH(m->arena, &parts, value_text_like(m->arena, template, take_until(&rest, "$")));
        if (!str_take(&rest, STR("$")))
            break;
        bool is_braced = str_take(&rest, STR("{"));
        size_t end = 0;
        while (is_word(str_at(rest, end)))
            end++;
        PUSH(m->arena, &parts,
             end ? ev_text(m, named_field(m, call, str_slice(rest, 0, end))) : literal(m, "$"));
        rest = str_skip(rest, end + (is_braced || (end == 0 && str_at(rest, 0) == '$')));
    }
    return concatenated(m, template, parts);
}

const Value *py_eval_field(Machine *m, Ast *node)
{
    const Value *value = node->kids[0] ? ev_eval(m, node->kids[0]) : m->unknown;
    const Value *specification = node->kids[1] ? ev_eval(m, node->kids[1]) : NULL;
    if (value == m->nothing)
        return value;
    return format_value(m, value, (char)node->number, specification);
}

static const Value *to_repr(Machine *m, const Call *call)
{
    const Value *value = ev_argument(call, 0, NULL);
    return value ? repr_of(m, value) : NULL;
}

static const Value *to_formatted(Machine *m, const Call *call)
{
    const Value *value = ev_argument(call, 0, NULL);
    return value ? format_value(m, value, 0, ev_argument(call, 1, NULL)) : NULL;
}

const NamedNative py_format_natives[] = {
    {STR_INIT("format"), format_braces, NATIVE_OF_TEXT},
    {STR_INIT("format-mapping"), format_braces, NATIVE_OF_TEXT},
    {STR_INIT("substitute"), format_template},
    {STR_INIT("format-value"), to_formatted},
    {STR_INIT("repr"), to_repr},
    {{0}},
};
