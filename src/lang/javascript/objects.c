/* The functions of `Object`, `Reflect` and `JSON`, and the methods of a Map. */
#include "lang/javascript/interpret.h"

static const Value *indexed(Machine *m, const Value *list)
{
    return js_native(m, "enumerate", NULL, list, NULL);
}

static const Value *properties_of_one(Machine *m, const Value *one, const void *context)
{
    (void)context;
    if (ev_as_cell(one, CELL_INSTANCE) && !ev_held(m, ev_cell_of(one)))
        return ev_wrap(m, CELL_VIEW, one);
    return ev_holds(m, one, ALT_LIST) ? indexed(m, one) : one;
}

const Value *js_properties(Machine *m, const Value *value)
{
    return ev_each(m, value, properties_of_one, NULL);
}

static const Value *view(Machine *m, const char *native, const Value *value)
{
    if (value_is(value, ALT_NAME) && !str_is(alt_of(value).text, "node:process.env"))
        return ev_list(m, (Values){0}, m->unknown);
    const Value *dict = js_native(m, "dict", NULL, js_properties(m, value), NULL);
    return js_native(m, native, dict, NULL, NULL);
}

const Value *js_keys(Machine *m, const Value *value)
{
    return view(m, "keys", value);
}

static const Value *list_properties(Machine *m, const Call *call)
{
    const char *native = str_is(call->name, "object-keys")     ? "keys"
                         : str_is(call->name, "object-values") ? "values"
                                                               : "items";
    return view(m, native, js_argument(m, call, 0));
}

static const Value *assign(Machine *m, const Call *call)
{
    const Value *target = js_argument(m, call, 0);
    for (size_t i = 1; i < call->args.positional.count + (call->more != NULL); i++) {
        Entries entries = {0};
        ev_add_entries(m, &entries, js_properties(m, ev_argument(call, i, NULL)));
        if (entries.rest && !value_may_be(target, ALT_NAME))
            ev_add_entry(m, &entries, m->unknown, entries.rest);
        for (size_t k = 0; k < entries.keys.count; k++)
            ev_set_item(m, target, entries.keys.items[k], entries.items.items[k]);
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
    const Value *object = js_native(m, "dict", NULL, js_properties(m, prototype), NULL);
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

static const Value *get_property(Machine *m, const Call *call)
{
    return ev_item(m, js_argument(m, call, 0), js_argument(m, call, 1));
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
    const Value *text = is_plain ? js_native(m, "write-json", NULL, data, NULL) : NULL;
    return text ? text : ev_blur(m, ev_freeze(m, data));
}

/* A symbol is a key that no code spells. Those made at one place are taken for the same. */
static const Value *new_symbol(Machine *m, const Call *call)
{
    Str name = value_summary(m->arena, js_argument(m, call, 0));
    uint32_t place = str_is(call->name, "symbol") ? m->site.span.end : 0;
    return value_text(m->arena, str_format(m->arena, "Symbol(%.*s)#%u", STR_ARG(name), place));
}

const NamedNative js_object_natives[] = {
    {STR_INIT("symbol"), new_symbol},
    {STR_INIT("shared-symbol"), new_symbol},
    {STR_INIT("object-keys"), list_properties},
    {STR_INIT("object-values"), list_properties},
    {STR_INIT("object-entries"), list_properties},
    {STR_INIT("assign"), assign, NATIVE_IS_EXACT},
    {STR_INIT("create"), create},
    {STR_INIT("define-property"), define_property},
    {STR_INIT("get-property"), get_property},
    {STR_INIT("set-entry"), set_entry, NATIVE_OF_DICT},
    {STR_INIT("stringify"), stringify},
    {{0}},
};
