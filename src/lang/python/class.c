/* What Python's libraries make of classes: enumerations, dataclasses, tuples and descriptors. */
#include "lang/python/interpret.h"

static bool is_enumeration(Machine *m, const Cell *class)
{
    const Value *base = class->class.lineage->library_base;
    FOR_ALTS (alt, base ? base : m->none)
        if (alt->kind == ALT_NAME && ev_in_list(m, STR("enumerations"), alt->text))
            return true;
    return false;
}

/* Where there are no methods, a member is simply its value. */
static void make_members(Machine *m, Cell *class)
{
    const Items *members = alt_of(ev_members(m, class)).items;
    Values all = {0};
    for (size_t i = 0; i < members->count; i++) {
        const Value *value = members->items[i], *member = value;
        Str name = alt_of(members->keys[i]).text;
        if (value_may_be(value, ALT_PRIVATE) && !ev_as_cell(value, CELL_CONTAINER))
            continue;
        if (class->class.lineage->methods.count || alt_of(value).kind >= ALT_LIST) {
            Cell *instance = ev_new_instance(m, class);
            member = instance->value;
            ev_hold(m, instance, value);
            ev_set(m, instance, STR("value"), value);
            ev_set(m, instance, STR("name"), members->keys[i]);
            Call *call = ev_args(m, alt_of(value).kind == ALT_LIST ? NULL : value, NULL);
            if (alt_of(value).kind == ALT_LIST)
                ev_spread(m, call, value);
            ev_call_special(m, member, STR("__init__"), call);
            PUSH(m->arena, &class->class.lineage->instances, instance);
            ev_set(m, class, name, member);
        }
        PUSH(m->arena, &all, member);
    }
    ev_hold(m, class, value_list(m->arena, all.items, all.count, NULL));
}

static bool is_useful_base(Alt alt, const void *m)
{
    return !ev_in_list((Machine *)m, STR("empty-bases"), alt.text);
}

void py_class_defined(Machine *m, Cell *class, const Call *bases)
{
    Lineage *lineage = class->class.lineage;
    if (lineage->library_base)
        lineage->library_base = value_keep(m->arena, lineage->library_base, is_useful_base, m);
    const Value *on_subclass = ev_class_member(m, class, class, STR("__init_subclass__"));
    Call *hook = ev_args(m, class->value, NULL);
    hook->args.keywords = bases->args.keywords;
    if (on_subclass)
        ev_call(m, on_subclass, hook);
    if (is_enumeration(m, class)) {
        class->is_exposed = false;
        make_members(m, class);
    }
}

/* As dataclasses, named tuples and their like do. */
bool py_init_fields(Machine *m, Cell *instance, const Call *call)
{
    const StrVec *fields = &instance->parent->class.lineage->fields;
    budget_spend(m->budget, fields->count);
    instance->is_exposed |= call->more || call->more_keywords;
    for (size_t i = 0; i < call->args.keywords.count; i++)
        ev_set(m, instance, call->args.keywords.items[i].name, call->args.keywords.items[i].value);
    Values values = {0};
    for (size_t i = 0; i < fields->count; i++) {
        if (i < call->args.positional.count)
            ev_set(m, instance, fields->items[i], call->args.positional.items[i]);
        PUSH(m->arena, &values, ev_attribute(m, instance->value, fields->items[i]));
        if (!ev_get(m, instance, fields->items[i]))
            ev_set(m, instance, fields->items[i], values.items[i]);
    }
    if (fields->count) /* a named tuple can be unpacked */
        ev_hold(m, instance, value_list(m->arena, values.items, values.count, NULL));

    ev_call_special(m, instance->value, STR("__post_init__"), &(Call){0});
    return fields->count > 0;
}

static const Value *make_super(Machine *m, const Call *call)
{
    const Value *self = ev_argument(call, 1, NULL);
    return ev_super(m, ev_as_cell(ev_argument(call, 0, NULL), CELL_CLASS),
                    self || !m->frame->arguments.count ? self : m->frame->arguments.items[0]);
}

static const Value *make_descriptor(Machine *m, const Call *call)
{
    const Value *function = ev_argument(call, 0, "fget");
    CellKind kind = str_is(call->name, "property")        ? CELL_PROPERTY
                    : str_is(call->name, "static-method") ? CELL_STATIC_METHOD
                                                          : CELL_CLASS_METHOD;
    const Value *descriptor = ev_wrap(m, kind, function ? function : m->unknown);
    ev_cell_of(descriptor)->other = ev_argument(call, 1, "fset");
    return descriptor;
}

/* `setter` and its like. */
static const Value *extend_property(Machine *m, const Cell *property, const Call *call)
{
    const Value *function = ev_argument(call, 0, NULL);
    Cell *extended = ev_cell(m, CELL_PROPERTY);
    extended->target = function && str_is(call->name, "getter") ? function : property->target;
    extended->other = str_is(call->name, "setter") ? function : property->other;
    return extended->value;
}

static const Value *make_named_tuple(Machine *m, const Call *call)
{
    const Value *names = ev_argument(call, 1, "field_names");
    if (!names)
        return NULL;
    if (value_is(names, ALT_TEXT)) {
        names = ev_call_method(
            m, names, STR("replace"),
            ev_args(m, value_text(m->arena, STR(",")), value_text(m->arena, STR(" "))));
        names = ev_call_method(m, names, STR("split"), &(Call){0});
    }
    Cell *class = ev_new_class(m, STR("namedtuple"));
    Items fields = ev_elements(m, names);
    for (size_t i = 0; i < fields.count; i++)
        PUSH(m->arena, &class->class.lineage->fields, value_summary(m->arena, fields.items[i]));
    return class->value;
}

static const Value *make_namespace(Machine *m, const Call *call)
{
    Cell *instance = ev_new_instance(m, NULL);
    for (size_t i = 0; i < call->args.keywords.count; i++)
        ev_set(m, instance, call->args.keywords.items[i].name, call->args.keywords.items[i].value);
    if (call->more_keywords)
        ev_hold(m, instance, call->more_keywords);
    return instance->value;
}

static const Value *field_default(Machine *m, const Call *call)
{
    const Value *factory = ev_keyword(call, STR("default_factory"));
    factory = factory ? factory : ev_keyword(call, STR("factory"));
    const Value *value = ev_argument(call, 0, "default");
    return factory ? ev_call(m, factory, &(Call){0}) : value ? ev_assumed(m, value) : m->input;
}

/* `dataclasses.replace`, and a named tuple's `_replace`. */
static const Value *replaced(Machine *m, const Call *call)
{
    const Cell *old =
        ev_as_cell(call->args.self ? call->args.self : ev_argument(call, 0, NULL), CELL_INSTANCE);
    if (!old || !old->parent)
        return NULL;
    Cell *copy = ev_new_instance(m, old->parent);
    const Items *members = alt_of(ev_members(m, old)).items;
    copy->is_exposed = true;
    for (size_t i = 0; i < members->count; i++)
        ev_set(m, copy, alt_of(members->keys[i]).text, members->items[i]);
    py_init_fields(m, copy, &(Call){.args.keywords = call->args.keywords});
    return copy->value;
}

static const Value *as_dictionary(Machine *m, const Call *call)
{
    const Cell *instance = ev_as_cell(ev_argument(call, 0, NULL), CELL_INSTANCE);
    return instance ? ev_thaw(m, ev_members(m, instance)) : NULL;
}

const Value *py_class_method(Machine *m, const Call *call)
{
    const Cell *cell = ev_cell_of(call->args.self);
    Cell *class = ev_as_cell(ev_argument(call, 0, NULL), CELL_CLASS);
    if (cell && cell->kind == CELL_PROPERTY)
        return extend_property(m, cell, call);
    if (cell && cell->kind == CELL_SUPER && class && str_is(call->name, "__new__") &&
        !ev_super_member(m, cell, call->name))
        return ev_new_instance(m, class)->value;
    bool replaces = cell && cell->kind == CELL_INSTANCE && str_is(call->name, "_replace") &&
                    !ev_class_member(m, cell->parent, NULL, call->name);
    return replaces ? replaced(m, call) : NULL;
}

const NamedNative py_class_natives[] = {
    {STR_INIT("super"), make_super},
    {STR_INIT("property"), make_descriptor},
    {STR_INIT("static-method"), make_descriptor},
    {STR_INIT("class-method"), make_descriptor},
    {STR_INIT("named-tuple"), make_named_tuple},
    {STR_INIT("namespace"), make_namespace},
    {STR_INIT("field"), field_default},
    {STR_INIT("replace-fields"), replaced},
    {STR_INIT("fields"), as_dictionary},
    {{0}},
};
