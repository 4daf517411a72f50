/* Reading and assigning attributes, on our own objects and on libraries'. */
#include "eval/eval.h"
#include "model/secrets.h"
#include "policy/models/tables.h"

typedef struct {
    Str name;
    const Value *value;
} AttributeAccess;

Str ev_qualify(Machine *m, Str owner, Str name)
{
    char *text = arena_alloc(m->arena, owner.len + 1 + name.len);
    memcpy(text, owner.ptr, owner.len);
    text[owner.len] = '.';
    if (name.len)
        memcpy(text + owner.len + 1, name.ptr, name.len);
    budget_spend_bytes(m->budget, owner.len + name.len);
    return (Str){text, owner.len + 1 + name.len};
}

Str ev_modelled(Machine *m, ModelKind kind, const Value *one, Str name)
{
    Alt alt = alt_of(one);
    Str qualified = alt.kind == ALT_NAME     ? ev_qualify(m, alt.text, name)
                    : alt.kind == ALT_OBJECT ? ev_qualify(m, alt.object->type, name)
                                             : ev_qualify(m, m->semantics->any_type, name);
    if (alt.kind == ALT_NAME || alt.kind == ALT_OBJECT)
        qualified = name_canonical(m->analysis, qualified);
    return policy_model(m->analysis->policy, kind, qualified) ? qualified : (Str){0};
}

static const Value *bound_method(Machine *m, const Value *one, Str name)
{
    const Value *method = ev_wrap(m, CELL_METHOD, one);
    ev_cell_of(method)->name = name;
    return method;
}

const Value *ev_library_value(Machine *m, Str name)
{
    const Model *model = policy_model(m->analysis->policy, MODEL_ATTRIBUTE, name);
    if (model && model->native.len) {
        const Value *value = ev_call_native(m, model->native, &(Call){0});
        return value ? value : m->unknown;
    }
    return model ? ev_from_model(
                       m, name,
                       ev_thaw(m, attribute_apply(m->analysis, m->process, m->site, name, NULL)),
                       &(Arguments){0})
                 : value_name(m->arena, name);
}

/* Something unknown may wrap the original, and another route to that may have been taken. */
const Value *ev_patch(Machine *m, Str name)
{
    const Value *patch = ev_get(m, m->patches, name);
    bool is_weak = patch && (m->patches->is_exposed || value_may_be(patch, ALT_TEXT));
    return is_weak ? value_join(m->arena, patch, ev_library_value(m, name)) : patch;
}

static const Value *library_attribute(Machine *m, const Value *one, Str name)
{
    Str written = ev_qualify(m, alt_of(one).text, name);
    const Value *value = ev_get(m, m->modules, written);
    if (value)
        return value;
    Str qualified = name_canonical(m->analysis, written);
    value = ev_patch(m, qualified);
    return value ? value : ev_library_value(m, qualified);
}

static const Value *foreign_attribute(Machine *m, const Value *one, Str name)
{
    const Value *path = ev_as_path(m, MODEL_ATTRIBUTE, one, name);
    one = path ? path : one;
    Alt alt = alt_of(one);
    bool is_object = alt.kind == ALT_OBJECT;
    const Value *value = is_object ? table_get(alt.object->attributes, name) : NULL;
    Str model = ev_modelled(m, MODEL_ATTRIBUTE, one, name);
    if (!model.len && !value && is_object)
        model = ev_modelled(m, MODEL_ATTRIBUTE, m->unknown, name);
    if (model.len)
        value = ev_from_model(
            m, model, attribute_apply(m->analysis, m->process, m->site, model, ev_freeze(m, one)),
            &(Arguments){one});
    if (value)
        return ev_thaw(m, model.len ? value : value_tainted(m->arena, value, one->taint));

    bool is_known = !is_object && !ev_is_hole(one);

    if ((is_known && alt.kind != ALT_NUMBER && alt.kind != ALT_NONE) ||
        ev_modelled(m, MODEL_CALL, one, name).len ||
        (is_object && ev_modelled(m, MODEL_CALL, m->unknown, name).len))
        return bound_method(m, one, name);
    value = is_object
                ? ev_call_special(m, one, STR("__getattr__"),
                                  ev_args(m, is_object ? value_text(m->arena, name) : NULL, NULL))
                : NULL;
    return value ? value : secrets_member(m->analysis, ev_blur(m, one), name);
}

static const Value *instance_attribute(Machine *m, const AttributeAccess *access, const Value *one,
                                       const Cell *instance)
{
    const Value *value = ev_get(m, instance, access->name);
    if (value)
        return value;
    value = ev_class_member(m, instance->parent, NULL, access->name);
    if (value)
        return ev_bind_member(m, instance->is_exposed ? ev_assumed(m, value) : value, one);

    m->misses++;
    value = ev_call_special(m, one, STR("__getattr__"),
                            ev_args(m, value_text(m->arena, access->name), NULL));
    const Value *base = ev_held(m, instance);
    if (!value)
        value = ev_attribute(m, base ? base : m->input, access->name);
    return value_join(m->arena, value, ev_get(m, instance, UNKNOWN_TEXT));
}

static const Value *class_attribute(Machine *m, const AttributeAccess *access, const Cell *class)
{
    const Value *member = ev_class_member(m, class, NULL, access->name);
    if (member)
        return ev_bind_member(m, member, class->value);
    m->misses++;
    const Value *base = class->class.lineage->library_base;
    return base ? ev_attribute(m, base, access->name) : m->input;
}

static const Value *module_attribute(Machine *m, const AttributeAccess *access, const Cell *module)
{
    if (module == m->modules)
        return m->semantics->import(m, access->name);
    const Value *value = ev_get(m, module, access->name);
    if (value && module != m->main) {
        /* In a library's own repository, its model still says more than its code. */
        Str model = ev_modelled(m, MODEL_CALL, value_name(m->arena, module->name), access->name);
        value = model.len ? value_join(m->arena, value, value_name(m->arena, model)) : value;
    }
    if (value)
        return value;
    m->misses++;
    if (module == m->main || module->name.len == 0)
        value = ev_implied(m, access->name);
    else
        value = library_attribute(m, value_name(m->arena, module->name), access->name);
    for (size_t i = 0; i < module->scope.star_imports.count; i++) {
        const Value *library = value_name(m->arena, module->scope.star_imports.items[i]);
        value = value_join(m->arena, value, library_attribute(m, library, access->name));
    }
    return value ? value : m->input;
}

static const Value *cell_attribute(Machine *m, const AttributeAccess *access, const Value *one)
{
    const Cell *cell = ev_cell_of(one);
    const Value *value = NULL;
    switch (cell->kind) {
    case CELL_INSTANCE:
        return value_tainted(m->arena, instance_attribute(m, access, one, cell), one->taint);
    case CELL_CLASS:
        return class_attribute(m, access, cell);
    case CELL_MODULE:
        return module_attribute(m, access, cell);
    case CELL_SUPER:
        value = ev_super_member(m, cell, access->name);
        return value ? value : bound_method(m, one, access->name);
    case CELL_UNKNOWN_MODULE:
    case CELL_ESCAPE:
        return ev_escaped_attribute(m, one, access->name);
    case CELL_CONTAINER:
    case CELL_VIEW:
    case CELL_PROPERTY:
        return bound_method(m, one, access->name);
    case CELL_METHOD: /* it may have been data after all, as in `response.json.data` */
        return ev_attribute(m, ev_blur(m, one), access->name);
    case CELL_SCOPE:
        value = ev_get(m, cell, access->name);
        return value ? value : ev_attribute(m, cell->parent->value, access->name);
    case CELL_FUNCTION:
    case CELL_PARTIAL:
    case CELL_STATIC_METHOD:
    case CELL_CLASS_METHOD:
        value = ev_get(m, cell, access->name);
        break;
    }

    return value ? value : m->unknown;
}

static const Value *attribute_of_one(Machine *m, const Value *one, const void *context)
{
    const AttributeAccess *access = context;
    if (!text_is_known(access->name))
        return ev_unknown_attribute(m, one, access->name);
    const Semantics *semantics = m->semantics;
    const Value *special = semantics->attribute ? semantics->attribute(m, one, access->name) : NULL;
    if (special)
        return special;
    if (semantics->entries_are_attributes && ev_holds(m, one, ALT_DICT)) {
        const Value *entry = ev_item(m, one, value_text(m->arena, access->name));
        return ev_as_cell(entry, CELL_PROPERTY) ? ev_bind_member(m, entry, one) : entry;
    }
    if (alt_of(one).kind == ALT_NAME)
        return library_attribute(m, one, access->name);
    if (alt_of(one).kind == ALT_PRIVATE)
        return cell_attribute(m, access, one);
    return foreign_attribute(m, one, access->name);
}

const Value *ev_attribute(Machine *m, const Value *object, Str name)
{
    if (object == m->nothing)
        return object;
    budget_enter(m->budget);
    const Value *value =
        ev_each(m, ev_without_none(m, object), attribute_of_one, &(AttributeAccess){name});
    budget_leave(m->budget);
    return value;
}

static void set_on_cell(Machine *m, const AttributeAccess *access, Cell *cell)
{
    const Value *member =
        cell->kind == CELL_INSTANCE ? ev_class_member(m, cell->parent, NULL, access->name) : NULL;
    const Cell *property = ev_as_cell(member, CELL_PROPERTY);
    if (property && property->other && access->value) {
        ev_call(m, property->other, ev_args_on(m, cell->value, access->value));
        return;
    }
    /* Everything stored under an unknown name shares one slot. */
    bool known = text_is_known(access->name);
    Str name = known ? access->name : UNKNOWN_TEXT;
    cell->is_exposed |= !known;
    bool weak = !known || (m->rehearsing && cell->kind != CELL_MODULE && cell->id < m->rehearsing);
    if (name.len)
        ev_set(m, cell, name,
               weak ? value_join(m->arena, ev_get(m, cell, name), access->value) : access->value);
}

static const Value *set_on_one(Machine *m, const Value *one, const void *context)
{
    const AttributeAccess *access = context;
    Alt alt = alt_of(one);
    if (m->semantics->entries_are_attributes &&
        (ev_holds(m, one, ALT_DICT) ||
         (alt.kind == ALT_NAME && ev_modelled(m, MODEL_CALL, one, STR("__setitem__")).len))) {
        ev_set_item(m, one, value_text(m->arena, access->name), access->value);
    } else if (alt.kind == ALT_PRIVATE) {
        set_on_cell(m, access, alt.pointer);
    } else if (alt.kind == ALT_NAME) {
        Str qualified = name_canonical(m->analysis, ev_qualify(m, alt.text, access->name));
        ev_set(m, m->patches, qualified, access->value);
        m->patchings++;
    } else if (alt.kind == ALT_OBJECT && access->value && !ev_is_muted(m) &&
               !str_is(access->name, "text")) {
        const Value *joined = value_join(m->arena, table_get(alt.object->attributes, access->name),
                                         ev_freeze(m, access->value));
        alt.object->attributes = table_set(m->arena, alt.object->attributes, access->name, joined);
    }
    return one;
}

void ev_set_attribute(Machine *m, const Value *object, Str name, const Value *value)
{
    ev_each(m, ev_without_none(m, object), set_on_one, &(AttributeAccess){name, value});
}
