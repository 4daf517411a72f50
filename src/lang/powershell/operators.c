/* Operators and casts. What they make of text is exact only where it is ASCII. */
#include "lang/powershell/interpret.h"

static const Value *as_number(Machine *m, const Value *value)
{
    int64_t number = 0;
    if (value_is(value, ALT_NONE) || value_known_number(value, &number))
        return ev_derived(m, value_number(m->arena, number), value);
    return value_is(value, ALT_NUMBER) ? value : value_tainted(m->arena, m->number, value->taint);
}

/* The left operand says what `+` means. */
static const Value *add_to_one(Machine *m, const Value *left, const void *context)
{
    const Operation *sum = context;
    if (value_is(left, ALT_NONE))
        return sum->right;
    if (ev_holds(m, left, ALT_LIST)) {
        Items a = ps_items(m, left), b = ps_items(m, sum->right);
        return ev_concatenate(m, &a, &b); /* no cell, so that a loop sees it grow */
    }
    if (ev_holds(m, left, ALT_DICT))
        return ev_native(m, STR("dict"), left, sum->right);
    if (value_is(left, ALT_NUMBER) || left == m->number)
        return ev_binary(m, STR("+"), left, as_number(m, sum->right));
    Values parts = ev_args(m, ev_text(m, left), ev_text(m, sum->right))->args.positional;
    return ev_join_texts(m, parts, STR(""));
}

static const Value *range(Machine *m, const Value *first, const Value *last)
{
    int64_t from, to;
    if (!value_known_number(first, &from) || !value_known_number(last, &to) ||
        (from < to ? (uint64_t)to - (uint64_t)from : (uint64_t)from - (uint64_t)to) >= LIMIT_ITEMS)
        return ev_many(m, m->number);
    Values items = {0};
    for (int64_t step = from < to ? 1 : -1;; from += step) {
        PUSH(m->arena, &items, value_number(m->arena, from));
        if (from == to)
            break;
    }
    ev_spend(m, items.count);
    return ev_derived(m, ev_derived(m, ev_list(m, items, NULL), first), last);
}

/* Only numbers, and equality of plain text, are decided. An array on the left is filtered. */
static const Value *compare(Machine *m, Str name, const Value *left, const Value *right)
{
    static const char outcomes[][6] = {"eq010", "ne101", "lt100", "le110", "gt001", "ge011"};
    if (ev_holds(m, left, ALT_LIST))
        return ev_many(m, ev_pick(m, ev_any_element(m, left)));
    bool minds_case = str_take(&name, STR("c"));
    int64_t a, b;
    Str first, second;
    int order;
    if (value_is(left, ALT_NUMBER) && value_known_number(left, &a) && value_is(right, ALT_NUMBER) &&
        value_known_number(right, &b))
        order = (a > b) - (a < b);
    else if (str_among(name, "eq ne") && value_is(left, ALT_TEXT) && value_is(right, ALT_TEXT) &&
             value_known_text(left, &first) && value_known_text(right, &second) &&
             text_is_ascii(first) && text_is_ascii(second))
        order = !(minds_case ? str_equal : str_equal_nocase)(first, second);
    else
        return m->number;
    size_t row = 0;
    while (!str_starts(str_of(outcomes[row]), name))
        row++;
    const Value *answer = value_number(m->arena, outcomes[row][3 + order] == '1');
    return ev_derived(m, ev_derived(m, answer, left), right);
}

static const Value *format_field(Machine *m, Str *rest, void *context)
{
    const Values *texts = context;
    int64_t index;
    bool is_plain = str_to_int(str_cut(rest, '}'), &index) && (uint64_t)index < texts->count;
    return is_plain ? texts->items[index] : m->unknown;
}

const Value *ps_format(Machine *m, const Value *format, const Value *items)
{
    Values texts = ev_texts(m, ps_items(m, items));
    const Value *result = NULL;
    FOR_EACH (one, m->arena, ev_text(m, format))
        result = value_join(m->arena, result, ev_expand(m, one, "{}", format_field, &texts));
    return ev_assumed(m, value_tainted(m->arena, result, values_taint(texts)));
}

static const Value *by_pattern(Machine *m, Str name, const Value *left, const Value *right)
{
    bool minds_case = str_take(&name, STR("c"));
    Items given = ps_items(m, right);
    const Value *pattern = given.count ? ev_text(m, given.items[0]) : m->unknown;
    const Value *text = ev_text(m, ev_holds(m, left, ALT_LIST) ? ev_any_element(m, left) : left);
    const Value *with =
        given.count > 1 ? ev_text(m, given.items[1]) : value_text(m->arena, STR(""));
    /* Plain text, or one escaped sign, can cut text that is only partly known. */
    Str literal = value_summary(m->arena, pattern);
    bool is_escaped = literal.len == 2 && !is_word(literal.ptr[1]) && str_take(&literal, STR("\\"));
    Str rest = literal;
    bool is_plain = is_escaped || str_take_until(&rest, "\\^$.|?*+()[]{}").len == literal.len;
    if (str_is(name, "split") && literal.len && text_is_known(literal) && is_plain)
        return ev_native(m, STR("split"), text, value_text(m->arena, literal));
    Call *call = ev_args(
        m,
        value_concat(m->arena, value_text(m->arena, minds_case ? STR("") : STR("(?i)")), pattern),
        NULL);
    if (str_is(name, "replace")) {
        /* The shared operation writes groups and escapes with backslashes. */
        Str written = text_replace(m->arena, value_summary(m->arena, with), STR("\\"), STR("\\\\"),
                                   UNLIMITED);
        PUSH(m->arena, &call->args.positional,
             value_text_like(m->arena, with, str_replace_byte(m->arena, written, '$', '\\')));
    }
    PUSH(m->arena, &call->args.positional, text);
    const Value *result =
        ev_call_native(m, str_is(name, "split") ? STR("regex-split") : STR("regex-replace"), call);
    result = result ? result : ev_blur(m, text);
    return ev_holds(m, left, ALT_LIST) ? ev_many(m, ev_any(m, (Items[]){ps_items(m, result)}))
                                       : result;
}

static const Value *with_one_operand(Machine *m, Str name, const Value *operand)
{
    return str_is(name, "join")    ? ps_joined(m, operand, STR(""))
           : str_is(name, "split") ? ev_native(m, STR("split"), ev_text(m, operand), NULL)
                                   : m->number;
}

const Value *ps_eval_operator(Machine *m, Ast *node)
{
    static const char *const bitwise[][2] = {
        {"band", "&"}, {"bor", "|"}, {"bxor", "^"}, {"shl", "<<"}, {"shr", ">>"}};
    Str name = node->text;
    const Value *left = ev_eval(m, node->kids[0]);
    if (node->count == 1)
        return with_one_operand(m, name, left);
    const Value *right = ev_eval(m, node->kids[1]);
    /* In a scope of its own, `+=` may start from null and not from the outer variable. */
    const Ast *target = node->kids[0];
    if (node->number == OPERATOR_ASSIGNS && target->kind == AST_NAME && !target->number &&
        !ev_get(m, m->frame->scope, target->text))
        left = value_join(m->arena, ev_resolve(m, target->text) ? left : NULL, m->none);
    if (left == m->nothing || right == m->nothing)
        return m->nothing;
    for (size_t i = 0; i < COUNT_OF(bitwise); i++)
        name = str_is(name, bitwise[i][0]) ? str_of(bitwise[i][1]) : name;
    if (str_is(name, "+"))
        return ev_each(m, left, add_to_one, &(Operation){name, left, right});
    if (str_among(name, "- * / % & | ^ << >>"))
        return ev_assumed(m, ev_binary(m, name, str_is(name, "*") ? left : as_number(m, left),
                                       as_number(m, right)));
    if (str_is(name, ".."))
        return range(m, left, right);
    if (str_is(name, "f"))
        return ps_format(m, left, right);
    if (str_is(name, "join"))
        return ps_joined(m, left, value_summary(m->arena, ev_text(m, right)));
    if (str_among(name, "split csplit replace creplace"))
        return by_pattern(m, name, left, right);
    if (str_is(name, "as"))
        return ev_assumed(m, left);
    if (str_among(name, "eq ne lt le gt ge ceq cne"))
        return compare(m, name, left, right);
    if (str_among(name, "match cmatch notmatch"))
        ev_bind(m, STR("matches"), ev_blur(m, left));
    return ev_holds(m, left, ALT_LIST) && !str_contains(name, STR("contains"))
               ? ev_many(m, ev_pick(m, ev_any_element(m, left)))
               : m->number;
}

static const Value *characters_of(Machine *m, const Value *value)
{
    Items items = value_is(value, ALT_TEXT) ? ev_elements(m, value) : ps_items(m, value);
    Values each = {0};
    for (size_t i = 0; i < items.count; i++)
        PUSH(m->arena, &each, ps_cast(m, STR("char"), items.items[i]));
    return ev_list(m, each, items.rest ? ev_blur(m, items.rest) : NULL);
}

const Value *ps_cast(Machine *m, Str type, const Value *value)
{
    if (str_equal(type, PS_CHANGEABLE))
        return ev_thaw(m, value);
    if (str_is(type, "void"))
        return m->none;
    if (str_is(type, "string"))
        return ev_text(m, value);
    if (str_is(type, "char"))
        return value_is(value, ALT_NUMBER) ? ev_native(m, STR("character"), value, NULL) : value;
    if (str_is(type, "char[]"))
        return characters_of(m, value);
    if (str_among(type, "int long int32 int64 byte"))
        return value_is(value, ALT_TEXT) && !value_known_number(value, &(int64_t){0})
                   ? ev_assumed(m, value) /* a process's name may stand for its id */
                   : as_number(m, value);
    if (str_among(type, "bool boolean"))
        return ev_answer(m, value, &ev_is_true, NULL);
    if ((str_ends(type, STR("[]")) || str_is(type, "array")) && !ev_is_hole(value))
        return ev_thaw(m, ev_tuple(m, ps_items(m, value)));
    if (!ev_in_list(m, STR("powershell-constructed-types"), type))
        return value;
    return ev_call_method(m, ps_type_named(m, type), STR("new"), ev_args(m, value, NULL));
}
