/* Reading and assigning attributes, on our own objects and on libraries'. */
#include "eval/eval.h"
#include "model/secrets.h"
#include "policy/models/tables.h"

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

Str ev_owner(Str qualified)
{
    size_t dot = str_find_last_byte(qualified, '.');
    return str_slice(qualified, 0, dot == NOT_FOUND ? 0 : dot);
}

Str ev_last_name(Str qualified)
{
    return str_skip(qualified, str_find_last_byte(qualified, '.') + 1);
}

const Value *ev_object(Machine *m, Str type, Str name, const Value *value)
{
    return value_object(m->arena, type, table_set(m->arena, NULL, name, value), (Taint){0});
}

const Value *ev_part(const Value *object, Str name)
{
    const Alt *alt = value_only_of(object, ALT_OBJECT);
    return alt ? table_get(alt->object->attributes, name) : NULL;
}

void ev_set_part(Machine *m, const Value *object, Str name, const Value *value)
{
    const Alt *alt = value_only_of(object, ALT_OBJECT);
    if (alt)
        alt->object->attributes = table_set(m->arena, alt->object->attributes, name, value);
}

Str ev_modelled(Machine *m, ModelKind kind, const Value *one, Str name)
{
    Alt alt = alt_of(one);
    Str owner = alt.kind == ALT_NAME     ? alt.text
                : alt.kind == ALT_OBJECT ? alt.object->type
                                         : m->any_type;
    Str qualified = ev_qualify(m, owner, name);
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
    if (!model || model->native.len)
        return model ? ev_native(m, model->native, NULL, NULL) : value_name(m->arena, name);
    const Value *value = attribute_apply(m->analysis, m->process, m->site, name, NULL);
    return ev_from_model(m, name, ev_thaw(m, value), &(Arguments){0});
}

/* Something unknown may wrap the original, and another route to that may have been taken. */
const Value *ev_patch(Machine *m, Str name)
{
    const Value *patch = ev_get(m, m->patches, name);
    bool is_weak = patch && (m->patches->is_exposed || value_may_be(patch, ALT_TEXT));
    return is_weak ? value_join(m->arena, patch, ev_library_value(m, name)) : patch;
}

const Value *ev_library_name(Machine *m, Str name)
{
    const Value *patch = ev_patch(m, name);
    return patch ? patch : ev_library_value(m, name);
}

static const Value *library_attribute(Machine *m, Str library, Str name)
{
    Str written = ev_qualify(m, library, name);
    const Value *module = ev_get(m, m->modules, written);
    return module ? module : ev_library_name(m, name_canonical(m->analysis, written));
}

/* NULL if it has no `__getattr__`. */
static const Value *computed_attribute(Machine *m, const Value *one, Str name)
{
    return ev_call_special(m, one, STR("__getattr__"),
                           ev_args(m, value_text(m->arena, name), NULL));
}

static const Value *foreign_attribute(Machine *m, const Value *one, Str name)
{
    one = ev_as_path(m, MODEL_ATTRIBUTE, one, name);
    bool is_object = value_is(one, ALT_OBJECT);
    const Value *value = ev_part(one, name);
    Str model = ev_modelled(m, MODEL_ATTRIBUTE, one, name);
    if (!model.len && !value && is_object)
        model = ev_modelled(m, MODEL_ATTRIBUTE, m->unknown, name);
    if (model.len) {
        value = attribute_apply(m->analysis, m->process, m->site, model, ev_freeze(m, one));
        return ev_thaw(m, ev_from_model(m, model, value, &(Arguments){one}));
    }
    if (value)
        return ev_thaw(m, value_tainted(m->arena, value, one->taint));
    bool has_methods =
        !is_object && !ev_is_hole(one) && !value_is(one, ALT_NUMBER) && !value_is(one, ALT_NONE);
    if (has_methods || ev_modelled(m, MODEL_CALL, one, name).len ||
        (is_object && ev_modelled(m, MODEL_CALL, m->unknown, name).len))
        return bound_method(m, one, name);
    value = is_object ? computed_attribute(m, one, name) : NULL;
    return value ? value : secrets_member(m->analysis, ev_blur(m, one), name);
}

static const Value *instance_attribute(Machine *m, const Value *one, Str name)
{
    const Cell *instance = ev_cell_of(one);
    const Value *value = ev_get(m, instance, name);
    if (value)
        return value;
    value = ev_class_member(m, instance->parent, NULL, name);
    if (value)
        return ev_bind_member(m, instance->is_exposed ? ev_assumed(m, value) : value, one);
    m->misses++;
    value = computed_attribute(m, one, name);
    value = value ? value : ev_attribute(m, ev_base_of(m, instance), name);
    return value_join(m->arena, value, ev_get(m, instance, UNKNOWN_TEXT));
}

static const Value *class_attribute(Machine *m, const Cell *class, Str name)
{
    const Value *member = ev_class_member(m, class, NULL, name);
    if (member)
        return ev_bind_member(m, member, class->value);
    m->misses++;
    const Value *base = class->lineage->library_base;
    return base ? ev_attribute(m, base, name) : m->input;
}

static const Value *module_attribute(Machine *m, const Cell *module, Str name)
{
    if (module == m->modules)
        return m->semantics->import(m, name);
    const Value *value = ev_get(m, module, name);
    if (value && module != m->main) {
        /* In a library's own repository, its model still says more than its code. */
        Str model = ev_modelled(m, MODEL_CALL, value_name(m->arena, module->name), name);
        value = model.len ? value_join(m->arena, value, value_name(m->arena, model)) : value;
    }
    if (value)
        return value;
    m->misses++;
    value = module == m->main || module->name.len == 0 ? ev_implied(m, name)
                                                       : library_attribute(m, module->name, name);
    const StrVec *stars = &module->scope.star_imports;
    for (size_t i = 0; i < stars->count; i++)
        value = value_join(m->arena, value, library_attribute(m, stars->items[i], name));
    return value ? value : m->input;
}

static const Value *cell_attribute(Machine *m, const Value *one, Str name)
{
    const Cell *cell = ev_cell_of(one);
    if (cell->kind == CELL_INSTANCE)
        return value_tainted(m->arena, instance_attribute(m, one, name), one->taint);
    if (cell->kind & (CELL_CLASS | CELL_MODULE))
        return (cell->kind == CELL_CLASS ? class_attribute : module_attribute)(m, cell, name);
    if (cell->kind & (CELL_UNKNOWN_MODULE | CELL_ESCAPE))
        return ev_escaped_attribute(m, one, name);
    if (cell->kind == CELL_METHOD) /* it may have been data after all, as in `response.json.data` */
        return ev_attribute(m, ev_blur(m, one), name);
    const Value *value = cell->kind == CELL_SUPER ? ev_super_member(m, cell, name) : NULL;
    if (cell->kind & (CELL_SUPER | CELL_CONTAINER | CELL_VIEW | CELL_PROPERTY))
        return value ? value : bound_method(m, one, name);
    value = ev_get(m, cell, name);
    if (!value && cell->kind == CELL_SCOPE)
        return ev_attribute(m, cell->parent->value, name);
    return value ? value : m->unknown;
}

static const Value *attribute_of_one(Machine *m, const Value *one, const void *context)
{
    Str name = *(const Str *)context;
    if (!text_is_known(name))
        return ev_unknown_attribute(m, one, name);
    const Semantics *semantics = m->semantics;
    const Value *special = semantics->attribute ? semantics->attribute(m, one, name) : NULL;
    if (special)
        return special;
    if (semantics->entries_are_attributes && ev_holds(m, one, ALT_DICT)) {
        const Value *entry = ev_item(m, one, value_text(m->arena, name));
        return ev_as_cell(entry, CELL_PROPERTY) ? ev_bind_member(m, entry, one) : entry;
    }
    return value_is(one, ALT_NAME)      ? library_attribute(m, alt_of(one).text, name)
           : value_is(one, ALT_PRIVATE) ? cell_attribute(m, one, name)
                                        : foreign_attribute(m, one, name);
}

const Value *ev_attribute(Machine *m, const Value *object, Str name)
{
    return ev_dispatch(m, object, attribute_of_one, &name);
}

static void set_on_cell(Machine *m, Cell *cell, Str name, const Value *value)
{
    const Value *member =
        cell->kind == CELL_INSTANCE ? ev_class_member(m, cell->parent, NULL, name) : NULL;
    const Cell *property = ev_as_cell(member, CELL_PROPERTY);
    if (property && property->other && value) {
        ev_call(m, property->other, ev_args_on(m, cell->value, value));
        return;
    }
    /* Everything stored under an unknown name shares one slot. */
    bool known = text_is_known(name);
    name = known ? name : UNKNOWN_TEXT;
    cell->is_exposed |= !known;
    bool weak = !known || (m->rehearsing && cell->kind != CELL_MODULE && cell->id < m->rehearsing);
    if (name.len)
        ev_set(m, cell, name, weak ? value_join(m->arena, ev_get(m, cell, name), value) : value);
}

static const Value *set_on_one(Machine *m, const Value *one, const void *context)
{
    Str name = ((const Keyword *)context)->name;
    const Value *value = ((const Keyword *)context)->value;
    Alt alt = alt_of(one);
    if (m->semantics->entries_are_attributes &&
        (ev_holds(m, one, ALT_DICT) ||
         (alt.kind == ALT_NAME && ev_modelled(m, MODEL_CALL, one, STR("__setitem__")).len))) {
        ev_set_item(m, one, value_text(m->arena, name), value);
    } else if (alt.kind == ALT_PRIVATE) {
        set_on_cell(m, alt.pointer, name, value);
    } else if (alt.kind == ALT_NAME) {
        ev_set(m, m->patches, name_canonical(m->analysis, ev_qualify(m, alt.text, name)), value);
        m->patchings++;
    } else if (alt.kind == ALT_OBJECT && value && !ev_is_muted(m) && !str_is(name, "text")) {
        ev_set_part(m, one, name, value_join(m->arena, ev_part(one, name), ev_freeze(m, value)));
    }
    return one;
}

void ev_set_attribute(Machine *m, const Value *object, Str name, const Value *value)
{
    ev_dispatch(m, object, set_on_one, &(Keyword){name, value});
}
