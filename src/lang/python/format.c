/* Turning values into text: str, repr, and the four kinds of template. */
#include "lang/python/interpret.h"

static const Value *literal(Machine *m, const char *text)
{
    return value_text(m->arena, str_of(text));
}

const Value *py_join_texts(Machine *m, Values parts, Str separator)
{
    /* Far more combinations than a value can hold would end as a `lost` hole anyway. */
    size_t combinations = 1;
    Values kept = {NEW_ARRAY(m->arena, const Value *, parts.count), parts.count};
    for (size_t i = 0; i < parts.count; i++) {
        const Value *part = parts.items[i];
        if (part->count > 1 && combinations > LIMIT_ALTERNATIVES)
            part = value_hole(m->arena, HOLE_LOST, part->taint);
        combinations *= part->count;
        size_t work = part->count > 1 ? combinations : 0;
        m->work += work / 4;
        budget_spend(m->budget, 1 + work + separator.len / 32);
        kept.items[i] = part;
    }
    return value_join_texts(m->arena, kept.items, kept.count, separator);
}

static const Value *concatenated(Machine *m, const Value *template, Values parts)
{
    return value_tainted(m->arena, py_join_texts(m, parts, STR("")), template->taint);
}

static const Value *quoted(Machine *m, const Value *one)
{
    Str text = one->alts[0].text;
    if (py_is_hole(one) && text.ptr[0] == HOLE_NUMBER)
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
static const Value *list_text(Machine *m, Site site, const Value *list)
{
    const Items *items = list->alts[0].items;
    if (items->rest || items->depth > 1 || items->count > LIMIT_EVAL_RANGE)
        return py_blur(m, site, list);
    Values parts = {0};
    PUSH(m->arena, &parts, literal(m, "["));
    for (size_t i = 0; i < items->count; i++) {
        if (items->items[i]->count > 1 || items->items[i]->alts[0].kind > ALT_NONE)
            return py_blur(m, site, list);
        PUSH(m->arena, &parts, literal(m, i ? ", " : ""));
        PUSH(m->arena, &parts, py_repr(m, site, items->items[i]));
    }
    PUSH(m->arena, &parts, literal(m, "]"));
    return concatenated(m, list, parts);
}

static const Value *str_of_one(Machine *m, const Value *one, const void *context)
{
    Site site = *(const Site *)context;
    AltKind kind = one->alts[0].kind;
    if (kind == ALT_NONE)
        return literal(m, "None");
    const Value *own = py_as_cell(one, CELL_INSTANCE)
                           ? py_call_special(m, one, STR("__str__"), &(Call){site})
                           : NULL;
    one = py_freeze(m, site, own ? own : one);
    if (one->count == 1 && one->alts[0].kind == ALT_LIST)
        return list_text(m, site, one);
    return value_as_text(m->arena, one);
}

const Value *py_str(Machine *m, Site site, const Value *value)
{
    size_t texts = 0;
    while (texts < value->count && value->alts[texts].kind == ALT_TEXT)
        texts++;
    return texts == value->count ? value : py_each(m, py_without_none(m, value), str_of_one, &site);
}

static const Value *repr_of_one(Machine *m, const Value *one, const void *site)
{
    return one->alts[0].kind == ALT_TEXT ? quoted(m, one) : str_of_one(m, one, site);
}

const Value *py_repr(Machine *m, Site site, const Value *value)
{
    return py_each(m, py_without_none(m, value), repr_of_one, &site);
}

const Value *py_format_value(Machine *m, Site site, const Value *value, char conversion,
                             const Value *specification)
{
    Str style = specification ? value_as_text(m->arena, specification)->alts[0].text : (Str){0};
    char type = str_at(style, style.len - 1);
    if (type == 'c') {
        Call call = py_call_of(m, site, value, NULL);
        return py_call_library(m, STR("builtins.chr"), &call);
    }
    /* A number in any style but the plainest is just some digits. */
    bool is_numeric = value->alts[0].kind == ALT_NUMBER || (type && strchr("dfeEgGxXob%", type));
    if (style.len && is_numeric && !str_is(style, "d") && !str_is(style, "s"))
        return value_tainted(m->arena, m->number, py_taint_within(m, site, value));
    value =
        conversion == 'r' || conversion == 'a' ? py_repr(m, site, value) : py_str(m, site, value);
    return py_pad_braces(m, site, value, style);
}

static const Value *nth(Machine *m, const Items *items, size_t index)
{
    return index < items->count ? items->items[index] : items->rest ? items->rest : m->unknown;
}

typedef struct {
    Site site;
    const Value *template;
} Percent;

static const Value *percent_one(Machine *m, const Value *operand, const void *context)
{
    const Percent *percent = context;
    Site site = percent->site;
    Items items = operand->alts[0].kind == ALT_LIST
                      ? py_elements(m, site, operand)
                      : (Items){&operand, .count = 1, py_is_hole(operand) ? operand : NULL};
    Values parts = {0};
    size_t next = 0;
    for (Str rest = percent->template->alts[0].text; rest.len;) {
        bool has_field = text_has(rest, '%');
        PUSH(m->arena, &parts, value_text_like(m->arena, percent->template, str_cut(&rest, '%')));
        if (!has_field)
            break;
        if (str_take(&rest, STR("%"))) {
            PUSH(m->arena, &parts, literal(m, "%"));
            continue;
        }
        const Value *value =
            str_take(&rest, STR("("))
                ? py_item(m, site, operand, value_text(m->arena, str_cut(&rest, ')')))
                : nth(m, &items, next++);
        size_t end = 0;
        while (end < rest.len && !is_alpha(rest.ptr[end]))
            end++;
        Str style = str_slice(rest, 0, end + 1);
        char letter = str_at(rest, end);
        PUSH(m->arena, &parts,
             text_has(STR("sra"), letter)
                 ? py_pad_percent(m, site, py_format_value(m, site, value, letter, NULL), style)
                 : py_format_value(m, site, value, letter, value_text(m->arena, style)));
        rest = str_skip(rest, end + 1);
    }
    return concatenated(m, percent->template, parts);
}

const Value *py_format_percent(Machine *m, Site site, const Value *one, const Value *operand)
{
    return py_each(m, py_without_none(m, operand), percent_one, &(Percent){site, one});
}

/* A keyword argument, or else an entry of the mapping that was passed instead. */
static const Value *named_field(Machine *m, const Call *call, Str name)
{
    const Value *value = py_keyword(call, name), *mapping = py_argument(call, 0, NULL);
    if (!value && mapping && !str_is(call->name, "format"))
        value = py_item(m, call->site, mapping, value_text(m->arena, name));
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
    const Value *value = name.len == 0              ? py_argument(call, (*next)++, NULL)
                         : str_to_int(name, &index) ? py_argument(call, (size_t)index, NULL)
                                                    : named_field(m, call, name);
    value = value ? value : m->unknown;
    while (str_at(field, 0) == '.' || str_at(field, 0) == '[') {
        bool is_item = field.ptr[0] == '[';
        field = str_skip(field, 1);
        name = is_item ? str_cut(&field, ']') : take_until(&field, ".[!:");
        const Value *key =
            str_to_int(name, &index) ? value_number(m->arena, index) : value_text(m->arena, name);
        value = is_item ? py_item(m, call->site, value, key)
                        : py_attribute_named(m, call->site, value, key);
    }
    char conversion = str_at(field, 0) == '!' ? str_at(field, 1) : '\0';
    str_cut(&field, ':');
    return py_format_value(m, call->site, value, conversion, value_text(m->arena, field));
}

const Value *py_format_braces(Machine *m, const Call *call)
{
    const Value *template = call->args.self;
    if (py_is_hole(template))
        return NULL;
    Values parts = {0};
    size_t next = 0;
    for (Str rest = template->alts[0].text; rest.len;) {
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

const Value *py_format_template(Machine *m, const Call *call)
{
    const Value *template = call->args.self ? value_as_text(m->arena, call->args.self) : NULL;
    if (!template || template->count > 1 || py_is_hole(template))
        return NULL;
    Values parts = {0};
    for (Str rest = template->alts[0].text; rest.len;) {
        PUSH(m->arena, &parts, value_text_like(m->arena, template, take_until(&rest, "$")));
        if (!str_take(&rest, STR("$")))
            break;
        bool is_braced = str_take(&rest, STR("{"));
        size_t end = 0;
        while (is_word(str_at(rest, end)))
            end++;
        PUSH(m->arena, &parts,
             end ? py_str(m, call->site, named_field(m, call, str_slice(rest, 0, end)))
                 : literal(m, "$"));
        rest = str_skip(rest, end + (is_braced || (end == 0 && str_at(rest, 0) == '$')));
    }
    return concatenated(m, template, parts);
}
