/* Reading and assigning attributes, on our own objects and on libraries'. */
#include "lang/python/interpret.h"

typedef struct {
    Site site;
    Str name;
    const Value *value;
} Access;

Str py_qualify(Machine *m, Str owner, Str name)
{
    char *text = arena_alloc(m->arena, owner.len + 1 + name.len);
    memcpy(text, owner.ptr, owner.len);
    text[owner.len] = '.';
    if (name.len)
        memcpy(text + owner.len + 1, name.ptr, name.len);
    budget_spend_bytes(m->budget, owner.len + name.len);
    return (Str){text, owner.len + 1 + name.len};
}

Str py_modelled(Machine *m, ModelKind kind, const Value *one, Str name)
{
    Alt alt = one->alts[0];
    Str qualified = alt.kind == ALT_NAME     ? py_qualify(m, alt.text, name)
                    : alt.kind == ALT_OBJECT ? py_qualify(m, alt.object->type, name)
                                             : py_qualify(m, STR("*"), name);
    if (alt.kind == ALT_NAME || alt.kind == ALT_OBJECT)
        qualified = name_canonical(m->analysis, qualified);
    return policy_model(m->analysis->policy, kind, qualified) ? qualified : (Str){0};
}

static const Value *bound_method(Machine *m, const Value *one, Str name)
{
    const Value *method = py_wrap(m, CELL_METHOD, one);
    ((Cell *)method->alts[0].pointer)->name = name;
    return method;
}

static const Value *library_attribute(Machine *m, Site site, const Value *one, Str name)
{
    Str written = py_qualify(m, one->alts[0].text, name);
    const Value *value = py_get(m, m->modules, written);
    if (value)
        return value;
    Str qualified = name_canonical(m->analysis, written);
    value = py_system_attribute(m, qualified);
    if (value)
        return value;
    value = attribute_apply(m->analysis, m->process, site, qualified, NULL);
    value = value ? py_thaw(m, value) : value_name(m->arena, qualified);
    /* A patch may be undone in ways that we do not follow, so the original stays. */
    return value_join(m->arena, value, py_get(m, m->patches, qualified));
}

static const Value *foreign_attribute(Machine *m, Site site, const Value *one, Str name)
{
    const Value *path = py_as_path(m, MODEL_ATTRIBUTE, one, name);
    one = path && !str_is(name, "name") ? path : one;
    Alt alt = one->alts[0];
    bool is_object = alt.kind == ALT_OBJECT;
    const Value *value = is_object ? table_get(alt.object->attributes, name) : NULL;
    Str model = py_modelled(m, MODEL_ATTRIBUTE, one, name);
    if (!model.len && !value && is_object)
        model = py_modelled(m, MODEL_ATTRIBUTE, m->unknown, name);
    if (model.len)
        value = attribute_apply(m->analysis, m->process, site, model, py_freeze(m, site, one));
    if (value)
        return py_thaw(m, model.len ? value : value_tainted(m->arena, value, one->taint));

    bool is_known = !is_object && !py_is_hole(one);
    if (is_known && str_is(name, "value")) /* a member of an enumeration */
        return one;
    if ((is_known && alt.kind != ALT_NUMBER && alt.kind != ALT_NONE) ||
        py_modelled(m, MODEL_CALL, one, name).len ||
        (is_object && py_modelled(m, MODEL_CALL, m->unknown, name).len))
        return bound_method(m, one, name);
    Call call = py_call_of(m, site, is_object ? value_text(m->arena, name) : NULL, NULL);
    value = is_object ? py_call_special(m, one, STR("__getattr__"), &call) : NULL;
    return value ? value : py_blur(m, site, one);
}

static const Value *instance_attribute(Machine *m, const Access *access, const Value *one,
                                       const Cell *instance)
{
    const Value *value = py_get(m, instance, access->name);
    if (value)
        return value;
    value = py_class_member(m, instance->parent, NULL, access->name);
    if (value)
        return py_bind_member(m, access->site, value, one);

    m->misses++;
    Call call = py_call_of(m, access->site, value_text(m->arena, access->name), NULL);
    value = py_call_special(m, one, STR("__getattr__"), &call);
    const Value *base = py_get(m, instance, STR(""));
    if (!value)
        value = py_attribute(m, access->site, base ? base : m->input, access->name);
    return value_join(m->arena, value, py_get(m, instance, m->unknown->alts[0].text));
}

static const Value *class_attribute(Machine *m, const Access *access, const Cell *class)
{
    const Value *member = py_class_member(m, class, NULL, access->name);
    if (member)
        return py_bind_member(m, access->site, member, class->value);
    m->misses++;
    const Value *base = class->class.lineage->library_base;
    return base ? py_attribute(m, access->site, base, access->name) : m->input;
}

static const Value *module_attribute(Machine *m, const Access *access, const Cell *module)
{
    if (module == m->modules)
        return py_import(m, access->site, access->name);
    const Value *value = py_get(m, module, access->name);
    if (value && module != m->main) {
        /* In a library's own repository, its model still says more than its code. */
        Str model = py_modelled(m, MODEL_CALL, value_name(m->arena, module->name), access->name);
        value = model.len ? value_join(m->arena, value, value_name(m->arena, model)) : value;
    }
    if (value)
        return value;
    m->misses++;
    if (module == m->main || module->name.len == 0)
        value = py_implied(m, access->name);
    else
        value =
            library_attribute(m, access->site, value_name(m->arena, module->name), access->name);
    for (size_t i = 0; i < module->scope.star_imports.count; i++) {
        const Value *library = value_name(m->arena, module->scope.star_imports.items[i]);
        value =
            value_join(m->arena, value, library_attribute(m, access->site, library, access->name));
    }
    return value ? value : m->input;
}

static const Value *super_attribute(Machine *m, const Access *access, const Value *one,
                                    const Cell *super)
{
    const Cell *instance = py_as_cell(super->target, CELL_INSTANCE);
    const Cell *class = instance && instance->parent ? instance->parent : super->parent;
    const Value *member = py_class_member(m, class, super->parent, access->name);
    return member ? py_bind_member(m, access->site, member, super->target)
                  : bound_method(m, one, access->name);
}

static const Value *cell_attribute(Machine *m, const Access *access, const Value *one)
{
    const Cell *cell = one->alts[0].pointer;
    const Value *value = NULL;
    switch (cell->kind) {
    case CELL_INSTANCE:
        return value_tainted(m->arena, instance_attribute(m, access, one, cell), one->taint);
    case CELL_CLASS:
        return class_attribute(m, access, cell);
    case CELL_MODULE:
        return module_attribute(m, access, cell);
    case CELL_SUPER:
        return super_attribute(m, access, one, cell);
    case CELL_UNKNOWN_MODULE:
    case CELL_ESCAPE:
        return py_escaped_attribute(m, one, access->name);
    case CELL_CONTAINER:
    case CELL_VIEW:
    case CELL_PROPERTY:
        return bound_method(m, one, access->name);
    case CELL_METHOD: /* it may have been data after all, as in `response.json.data` */
        return py_attribute(m, access->site, py_blur(m, access->site, one), access->name);
    case CELL_SCOPE:
        value = py_get(m, cell, access->name);
        return value ? value : py_attribute(m, access->site, cell->parent->value, access->name);
    case CELL_FUNCTION:
    case CELL_PARTIAL:
    case CELL_STATIC_METHOD:
    case CELL_CLASS_METHOD:
        value = py_get(m, cell, access->name);
        break;
    }
    if (!value && str_among(access->name, "func __func__ __wrapped__"))
        value = cell->target ? cell->target : one;
    return value ? value : m->unknown;
}

static const Value *attribute_of_one(Machine *m, const Value *one, const void *context)
{
    const Access *access = context;
    if (!text_is_known(access->name))
        return py_unknown_attribute(m, access->site, one, access->name);
    const Value *special = py_special_attribute(m, one, access->name);
    if (special)
        return special;
    if (one->alts[0].kind == ALT_NAME)
        return library_attribute(m, access->site, one, access->name);
    if (one->alts[0].kind == ALT_PRIVATE)
        return cell_attribute(m, access, one);
    return foreign_attribute(m, access->site, one, access->name);
}

const Value *py_attribute(Machine *m, Site site, const Value *object, Str name)
{
    if (object == m->nothing)
        return object;
    budget_enter(m->budget);
    const Value *value =
        py_each(m, py_without_none(m, object), attribute_of_one, &(Access){site, name});
    budget_leave(m->budget);
    return value;
}

static void set_on_cell(Machine *m, const Access *access, Cell *cell)
{
    const Value *member =
        cell->kind == CELL_INSTANCE ? py_class_member(m, cell->parent, NULL, access->name) : NULL;
    const Cell *property = py_as_cell(member, CELL_PROPERTY);
    if (property && property->other && access->value) {
        Call call = py_call_of(m, access->site, cell->value, access->value);
        py_call(m, property->other, &call);
        return;
    }
    /* Everything stored under an unknown name shares one slot. */
    bool known = text_is_known(access->name);
    Str name = known ? access->name : m->unknown->alts[0].text;
    bool weak = !known || (m->rehearsing && cell->kind != CELL_MODULE && cell->id < m->rehearsing);
    if (name.len)
        py_set(m, cell, name,
               weak ? value_join(m->arena, py_get(m, cell, name), access->value) : access->value);
}

static const Value *set_on_one(Machine *m, const Value *one, const void *context)
{
    const Access *access = context;
    Alt alt = one->alts[0];
    if (alt.kind == ALT_PRIVATE) {
        set_on_cell(m, access, alt.pointer);
    } else if (alt.kind == ALT_NAME) {
        Str qualified = name_canonical(m->analysis, py_qualify(m, alt.text, access->name));
        py_set(m, m->patches, qualified, access->value);
    } else if (alt.kind == ALT_OBJECT && access->value && !str_is(access->name, "text")) {
        const Value *joined = value_join(m->arena, table_get(alt.object->attributes, access->name),
                                         py_freeze(m, access->site, access->value));
        alt.object->attributes = table_set(m->arena, alt.object->attributes, access->name, joined);
    }
    return one;
}

void py_set_attribute(Machine *m, Site site, const Value *object, Str name, const Value *value)
{
    py_each(m, py_without_none(m, object), set_on_one, &(Access){site, name, value});
}
