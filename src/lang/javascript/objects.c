/* The functions of `Object`, `Reflect` and `JSON`, and the methods of a Map. */
#include "lang/javascript/interpret.h"

static const Value *properties_of_one(Machine *m, const Value *one)
{
    if (ev_as_cell(one, CELL_INSTANCE) && !ev_held(m, ev_cell_of(one)))
        return ev_wrap(m, CELL_VIEW, one);
    return ev_holds(m, one, ALT_LIST) ? ev_native(m, STR("enumerate"), one, NULL) : one;
}

const Value *js_properties(Machine *m, const Value *value)
{
    return ev_convert(m, value, properties_of_one);
}

const Value *js_view(Machine *m, Str native, const Value *value)
{
    if (value_is(value, ALT_NAME) && !str_equal(alt_of(value).text, ev_owner(m->getenv)))
        return ev_many(m, m->unknown);
    return ev_native(m, native, ev_native(m, STR("dict"), js_properties(m, value), NULL), NULL);
}

static const Value *list_properties(Machine *m, const Call *call)
{
    return js_view(m, str_skip(call->native->name, strlen("object-")), js_argument(m, call, 0));
}

static const Value *assign(Machine *m, const Call *call)
{
    const Value *target = js_argument(m, call, 0);
    Items sources = ev_positional(call, 1);
    for (size_t i = 0; i < ev_extent(&sources); i++) {
        Entries entries = {0};
        ev_add_entries(m, &entries, js_properties(m, ev_nth(&sources, i)));
        ev_set_entries(m, target, entries);
    }
    return ev_is_hole(target) ? ev_result_of(m, call) : target;
}

/* The function keeps its class, which gains the members, or the class, of the new prototype. */
const Value *js_eval_prototype(Machine *m, Ast *node)
{
    const Value *prototype = ev_eval(m, node->kids[0]), *value = ev_eval(m, node->kids[1]);
    Cell *class = ev_as_cell(prototype, CELL_CLASS);
    const Cell *instance = ev_as_cell(value, CELL_INSTANCE);
    if (class && instance && instance->parent && instance->parent != class)
        ev_inherit(m, class, instance->parent->value);
    if (class)
        assign(m, ev_args(m, prototype, value));
    return value;
}

/* What it inherits is copied, so it may be out of date. */
static const Value *create(Machine *m, const Call *call)
{
    const Value *prototype = js_argument(m, call, 0);
    Cell *class = ev_as_cell(prototype, CELL_CLASS);
    if (class)
        return ev_new_instance(m, class)->value;
    const Value *object = ev_native(m, STR("dict"), js_properties(m, prototype), NULL);
    ev_cell_of(object)->is_exposed = true;
    return object;
}

static const Value *define_property(Machine *m, const Call *call)
{
    const Value *object = js_argument(m, call, 0), *descriptor = js_argument(m, call, 2);
    const Value *value = ev_attribute(m, descriptor, STR("value"));
    const Value *getter = ev_attribute(m, descriptor, STR("get"));
    if (ev_as_cell(getter, CELL_FUNCTION))
        value = ev_wrap(m, CELL_PROPERTY, getter);
    ev_set_item(m, object, js_argument(m, call, 1), ev_assumed(m, value));
    return object;
}

static const Value *set_entry(Machine *m, const Call *call)
{
    ev_set_item(m, call->args.self, js_argument(m, call, 0), js_argument(m, call, 1));
    return call->args.self;
}

static const Value *stringify(Machine *m, const Call *call)
{
    const Value *data = js_argument(m, call, 0);
    bool is_plain = value_is(js_argument(m, call, 1), ALT_NONE);
    const Value *text =
        is_plain ? ev_call_native(m, STR("write-json"), ev_args(m, data, NULL)) : NULL;
    return text ? text : ev_blur(m, ev_freeze(m, data));
}

/* A symbol is a key that no code spells. Those made at one place are taken for the same. */
static const Value *new_symbol(Machine *m, const Call *call)
{
    Str name = value_summary(m->arena, js_argument(m, call, 0));
    uint32_t place = ev_variant(call) ? m->site.span.end : 0;
    return value_text(m->arena, str_format(m->arena, "Symbol(%.*s)#%u", STR_ARG(name), place));
}

const NamedNative js_object_natives[] = {
    {STR_INIT("symbol"), new_symbol, .variant = true},
    {STR_INIT("shared-symbol"), new_symbol},
    {STR_INIT("object-keys"), list_properties},
    {STR_INIT("object-values"), list_properties},
    {STR_INIT("object-items"), list_properties},
    {STR_INIT("assign"), assign, NATIVE_IS_EXACT},
    {STR_INIT("create"), create},
    {STR_INIT("define-property"), define_property},
    {STR_INIT("set-entry"), set_entry, NATIVE_OF_DICT},
    {STR_INIT("stringify"), stringify},
    {{0}},
};
