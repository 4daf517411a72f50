/* Python's ways of reaching names, classes and modules as data. */
#include "lang/python/interpret.h"

static const Value *class_of(Machine *m, const Value *one)
{
    const Cell *instance = ev_as_cell(one, CELL_INSTANCE);
    Alt alt = alt_of(one);
    if (instance && instance->parent)
        return instance->parent->value;
    if (alt.kind == ALT_OBJECT)
        return value_name(m->arena, alt.object->type);
    return ev_is_hole(one) ? m->unknown
                           : value_name(m->arena, alt.kind == ALT_TEXT ? m->types[ALT_TEXT]
                                                                       : ev_role(m, "class-type"));
}

static const Value *bases_of(Machine *m, const Value *one, Str name)
{
    const Cell *class = ev_as_cell(one, CELL_CLASS);
    const Value *any = value_name(m->arena, ev_role(m, "root-type"));
    for (size_t i = 0; class && i < class->lineage->order.count; i++)
        any = value_join(m->arena, any, class->lineage->order.items[i]->value);
    return str_is(name, "__base__") ? any : value_list(m->arena, NULL, 0, any);
}

/* The attributes, such as `__dict__`, that every object has. */
static const Value *special_attribute(Machine *m, const Value *one, Str name)
{
    const Cell *function = ev_as_cell(one, CELL_FUNCTION);
    if (str_is(name, "__class__"))
        return class_of(m, one);
    Str own = value_is(one, ALT_NAME) ? alt_of(one).text
              : ev_cell_of(one)       ? ev_cell_of(one)->name
                                      : (Str){0};
    if (str_among(name, "__name__ __qualname__"))
        return own.len
                   ? ev_assumed(
                         m, value_text(m->arena, value_is(one, ALT_NAME) ? ev_last_name(own) : own))
                   : m->unknown;
    if (str_is(name, "__dict__"))
        return ev_is_hole(one) ? one : ev_wrap(m, CELL_VIEW, one);
    if (str_among(name, "__base__ __bases__ __mro__"))
        return bases_of(m, one, name);
    if (str_is(name, "__globals__"))
        return function ? ev_wrap(m, CELL_VIEW, ev_module_of(function->parent)->value)
                        : ev_wrap(m, CELL_ESCAPE, one);
    if (str_is(name, "__builtins__"))
        return value_name(m->arena, m->globals);
    if (str_is(name, "__self__") && value_is(one, ALT_NAME) && text_has(own, '.'))
        return value_name(m->arena, ev_owner(own));
    return str_is(name, "__call__") && !ev_as_cell(one, CELL_INSTANCE) ? one : NULL;
}

const Value *py_attribute(Machine *m, const Value *one, Str name)
{
    Alt alt = alt_of(one);
    const Cell *cell = ev_as_cell(one, CELLS_OF_CODE | CELL_STATIC_METHOD | CELL_CLASS_METHOD);
    if (cell && !ev_get(m, cell, name) && ev_in_list(m, STR("wrapped-functions"), name))
        return cell->target ? cell->target : one;
    /* Plain data may be a member of an enumeration. */
    bool is_data = alt.kind <= ALT_DICT && !ev_is_hole(one);
    if (is_data && str_equal(name, ev_role(m, "member-value")))
        return one;
    if (is_data && str_equal(name, ev_role(m, "member-name")))
        return ev_blur(m, one);
    return str_starts(name, STR("__")) ? special_attribute(m, one, name) : NULL;
}

static const Value *subclasses_of(Machine *m, const Value *one)
{
    const Cell *class = ev_as_cell(one, CELL_CLASS);
    Values each = {0};
    for (size_t i = 0; class && i < class->lineage->subclasses.count; i++)
        PUSH(m->arena, &each, class->lineage->subclasses.items[i]->value);
    Alt alt = alt_of(one);
    bool is_narrow = alt.kind == ALT_NAME && !str_equal(alt.text, ev_role(m, "root-type")) &&
                     !str_equal(alt.text, ev_role(m, "class-type"));
    return ev_list(m, each, class ? NULL : is_narrow ? m->unknown : ev_wrap(m, CELL_ESCAPE, one));
}

const Value *py_method(Machine *m, const Call *call)
{
    const Value *one = call->args.self, *result = py_class_method(m, call);
    if (result || str_is(call->name, "mro"))
        return result ? result : bases_of(m, one, call->name);
    if (!str_starts(call->name, STR("__")))
        return NULL;
    const Values *args = &call->args.positional;
    if (str_is(call->name, "__subclasses__"))
        return subclasses_of(m, one);
    if (str_is(call->name, "__getattribute__") && args->count)
        return ev_attribute_named(m, args->count > 1 ? args->items[0] : one,
                                  args->items[args->count - 1]);
    if (str_is(call->name, "__setattr__") && args->count == 3)
        return ev_call_native(m, STR("set-attribute"), call);
    if (str_is(call->name, "__getitem__") && args->count == 1 && !ev_as_cell(one, CELL_SUPER))
        return ev_item(m, one, args->items[0]);
    const Value *special = special_attribute(m, one, call->name);
    return special ? ev_call(m, special, call) : NULL;
}

static const Value *get_attribute(Machine *m, const Call *call)
{
    const Value *object = ev_argument(call, 0), *name = ev_argument(call, 1);
    const Value *fallback = call->args.positional.count > 2 ? call->args.positional.items[2] : NULL;
    return name ? value_join(m->arena, ev_attribute_named(m, object, name), fallback) : NULL;
}

static const Value *set_attribute(Machine *m, const Call *call)
{
    const Value *value = ev_argument(call, 2);
    if (value)
        ev_set_attribute_named(m, ev_argument(call, 0), ev_argument(call, 1), value);
    return m->none;
}

static const Value *variables(Machine *m, const Call *call)
{
    const Value *object = ev_argument(call, 0);
    Cell *scope = m->frame->scope;
    if (object)
        return ev_is_hole(object) ? object : ev_wrap(m, CELL_VIEW, object);
    scope = ev_variant(call) ? ev_module_of(scope) : scope;
    scope->captured = true;
    return ev_wrap(m, CELL_VIEW, scope->value);
}

static const Value *type_of(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    return args->count == 1 ? ev_convert(m, args->items[0], class_of) : NULL;
}

/* Decides only what code asks before it runs a command: is this text, or a list? */
static Truth is_instance(Machine *m, const Value *one, const Value *types)
{
    const Value *any = value_is(types, ALT_LIST) ? ev_any_element(m, types) : types;
    const Cell *list = ev_as_cell(one, CELL_CONTAINER);
    bool is_text = value_is(one, ALT_TEXT) && ev_is_true.holds(m, one, NULL) == TRUTH_YES;
    bool is_other = (list && !list->container.is_stand_in) || value_is(one, ALT_LIST) ||
                    value_is(one, ALT_NONE);
    Truth most = TRUTH_NO;
    FOR_ALTS (alt, any) {
        Str type = alt->kind == ALT_NAME ? alt->text : (Str){0};
        bool wants_text = str_equal(type, m->types[ALT_TEXT]);
        if (wants_text && is_text)
            return TRUTH_YES;
        if (wants_text ? !is_other : !is_text || !ev_in_list(m, STR("collection-types"), type))
            most = TRUTH_MAYBE;
    }
    return most;
}

static const Value *ask_type(Machine *m, const Call *call)
{
    static const Criterion criterion = {is_instance};
    return ev_ask(m, call, &criterion, ev_argument(call, 1));
}

const NamedNative py_reflection_natives[] = {
    {STR_INIT("get-attribute"), get_attribute},
    {STR_INIT("set-attribute"), set_attribute},
    {STR_INIT("globals"), variables, .variant = true},
    {STR_INIT("variables"), variables},
    {STR_INIT("type"), type_of},
    {STR_INIT("is-instance"), ask_type, NATIVE_IS_EXACT},
    {{0}},
};
