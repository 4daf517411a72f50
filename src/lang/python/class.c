/* What Python's libraries make of classes: enumerations, dataclasses, tuples and descriptors. */
#include "lang/python/interpret.h"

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
        if (class->lineage->methods.count || alt_of(value).kind >= ALT_LIST) {
            Cell *instance = ev_new_instance(m, class);
            member = instance->value;
            ev_hold(m, instance, value);
            ev_set(m, instance, ev_role(m, "member-value"), value);
            ev_set(m, instance, ev_role(m, "member-name"), members->keys[i]);
            ev_call_special(m, member, STR("__init__"),
                            value_is(value, ALT_LIST) ? ev_args_of(m, value)
                                                      : ev_args(m, value, NULL));
            PUSH(m->arena, &class->lineage->instances, instance);
            ev_set(m, class, name, member);
        }
        PUSH(m->arena, &all, member);
    }
    ev_hold(m, class, value_list(m->arena, all.items, all.count, NULL));
}

void py_class_defined(Machine *m, Cell *class, const Call *bases)
{
    const Value **base = &class->lineage->library_base, *given = *base;
    bool is_enumeration = false;
    *base = NULL;
    FOR_EACH (one, m->arena, given ? given : m->none) {
        if (!given || ev_in_list(m, STR("empty-bases"), alt_of(one).text))
            continue;
        *base = value_join(m->arena, *base, one);
        is_enumeration |= ev_in_list(m, STR("enumerations"), alt_of(one).text);
    }
    const Value *on_subclass = ev_class_member(m, class, class, STR("__init_subclass__"));
    if (on_subclass)
        ev_call(m, on_subclass,
                &(Call){.args = {NULL, values_one(m->arena, class->value), bases->args.keywords}});
    if (is_enumeration) {
        class->is_exposed = false;
        make_members(m, class);
    }
}

/* As dataclasses, named tuples and their like do. */
bool py_init_fields(Machine *m, Cell *instance, const Call *call)
{
    const StrVec *fields = &instance->parent->lineage->fields;
    budget_spend(m->budget, fields->count);
    instance->is_exposed |= call->more || call->more_keywords;
    ev_set_keywords(m, instance, call);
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
    const Value *self = ev_argument(call, 1);
    return ev_super(m, ev_as_cell(ev_argument(call, 0), CELL_CLASS),
                    self || !m->frame->arguments.count ? self : m->frame->arguments.items[0]);
}

static const Value *make_descriptor(Machine *m, const Call *call)
{
    const Value *function = ev_argument(call, 0);
    const Value *descriptor = ev_wrap(m, ev_variant(call), function ? function : m->unknown);
    ev_cell_of(descriptor)->other = ev_argument(call, 1);
    return descriptor;
}

/* `setter` and its like. */
static const Value *extend_property(Machine *m, const Cell *property, const Call *call)
{
    const Value *function = ev_argument(call, 0);
    Cell *extended = ev_cell(m, CELL_PROPERTY);
    extended->target = function && str_is(call->name, "getter") ? function : property->target;
    extended->other = str_is(call->name, "setter") ? function : property->other;
    return extended->value;
}

static const Value *make_named_tuple(Machine *m, const Call *call)
{
    const Value *names = ev_argument(call, 1);
    if (!names)
        return NULL;
    Cell *class = ev_new_class(m, STR("namedtuple"));
    Values texts = value_is(names, ALT_TEXT) ? values_one(m->arena, names)
                                             : ev_texts(m, ev_elements(m, names));
    Str all = value_summary(m->arena, ev_join_texts(m, texts, STR(" ")));
    class->lineage->fields =
        text_words(m->arena, str_replace_byte(m->arena, all, ',', ' '), UNLIMITED);
    return class->value;
}

static const Value *make_namespace(Machine *m, const Call *call)
{
    Cell *instance = ev_new_instance(m, NULL);
    ev_set_keywords(m, instance, call);
    if (call->more_keywords)
        ev_hold(m, instance, call->more_keywords);
    return instance->value;
}

/* Its parameters are a default, and two names for what makes one. */
static const Value *field_default(Machine *m, const Call *call)
{
    const Value *value = ev_argument(call, 0);
    const Value *factory = value_join(m->arena, ev_named(call, 1), ev_named(call, 2));
    return factory ? ev_call(m, factory, &(Call){0}) : value ? value : m->input;
}

/* `dataclasses.replace`, and a named tuple's `_replace`. */
static const Value *replaced(Machine *m, const Call *call)
{
    const Cell *old = ev_as_cell(call->args.self, CELL_INSTANCE);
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

const Value *py_class_method(Machine *m, const Call *call)
{
    const Cell *cell = ev_cell_of(call->args.self);
    Cell *class = ev_as_cell(ev_argument(call, 0), CELL_CLASS);
    if (cell && cell->kind == CELL_PROPERTY)
        return extend_property(m, cell, call);
    if (cell && cell->kind == CELL_SUPER && class && str_is(call->name, "__new__") &&
        !ev_super_member(m, cell, call->name))
        return ev_new_instance(m, class)->value;
    bool replaces = cell && cell->kind == CELL_INSTANCE && str_at(call->name, 0) == '_' &&
                    str_equal(call->name, ev_role(m, "replacing-method")) &&
                    !ev_class_member(m, cell->parent, NULL, call->name);
    return replaces ? replaced(m, call) : NULL;
}

const NamedNative py_class_natives[] = {
    {STR_INIT("super"), make_super},
    {STR_INIT("property"), make_descriptor, .variant = CELL_PROPERTY},
    {STR_INIT("static-method"), make_descriptor, .variant = CELL_STATIC_METHOD},
    {STR_INIT("class-method"), make_descriptor, .variant = CELL_CLASS_METHOD},
    {STR_INIT("named-tuple"), make_named_tuple},
    {STR_INIT("namespace"), make_namespace},
    {STR_INIT("field"), field_default},
    {STR_INIT("replace-fields"), replaced, NATIVE_OF_ANY},
    {{0}},
};
