/* Mocks, and the patches that put them in a library's place for a while. */
#include "lang/python/interpret.h"

/* Its first argument is the mock itself, whose attributes say what it does. */
static const Value *call_mock(Machine *m, const Call *call)
{
    const Cell *mock = ev_cell_of(call->args.positional.items[0]);
    const Value *behind =
        value_join(m->arena, ev_get(m, mock, STR("side_effect")), ev_get(m, mock, STR("wraps")));
    const Value *result = ev_get(m, mock, STR("return_value"));
    Call rest = ev_call_after(call, 1);
    result = value_join(m->arena, result, behind ? ev_call(m, behind, &rest) : NULL);
    return result ? result : m->unknown;
}

static const Value *make_mock(Machine *m, const Call *call)
{
    Cell *mock = ev_cell_of(ev_curry(m, call_mock, (Call){0}));
    mock->partial = ev_args(m, mock->value, NULL);
    mock->is_exposed = true;
    for (size_t i = 0; i < call->args.keywords.count; i++)
        ev_set(m, mock, call->args.keywords.items[i].name, call->args.keywords.items[i].value);
    return mock->value;
}

/* A patch is an object with a mapping, `target`, and the `entries` that it puts there. */
static const Value *new_patch(Machine *m, const Value *target, Entries entries)
{
    const Table *attributes = table_set(m->arena, NULL, STR("target"), target);
    attributes = table_set(
        m->arena, attributes, STR("entries"),
        value_dict(m->arena, entries.keys.items, entries.items.items, entries.keys.count, NULL));
    return value_object(m->arena, STR("unittest.mock.Patch"), attributes, (Taint){0});
}

/* `(owner, name, new)`, or `("owner.name", new)`. */
static const Value *patch_attribute(Machine *m, const Call *call)
{
    const Value *owner = ev_argument(call, 0, "target"), *name = ev_argument(call, 1, "attribute");
    Str dotted = {0};
    size_t dot =
        owner && value_known_text(owner, &dotted) ? str_find_last_byte(dotted, '.') : NOT_FOUND;
    if (dot != NOT_FOUND) {
        owner = py_locate(m, str_slice(dotted, 0, dot));
        name = value_text(m->arena, str_skip(dotted, dot + 1));
    }
    if (!owner || !name || !key_is_definite(name) || value_may_be(owner, ALT_TEXT))
        return NULL;
    const Value *replacement = ev_argument(call, dot == NOT_FOUND ? 2 : 1, "new");
    Entries entries = {0};
    ev_add_entry(m, &entries, name, replacement ? replacement : make_mock(m, call));
    return new_patch(m, ev_wrap(m, CELL_VIEW, owner), entries);
}

static const Value *patch_several(Machine *m, const Call *call)
{
    const Value *owner = ev_argument(call, 0, NULL);
    Str name;
    Entries entries = {0};
    for (size_t i = 0; i < call->args.keywords.count; i++) {
        Keyword keyword = call->args.keywords.items[i];
        bool is_default = value_is(keyword.value, ALT_NAME) &&
                          str_ends(alt_of(keyword.value).text, STR(".DEFAULT"));
        ev_add_entry(m, &entries, value_text(m->arena, keyword.name),
                     is_default ? make_mock(m, &(Call){0}) : keyword.value);
    }
    owner = owner && value_known_text(owner, &name) ? py_locate(m, name) : owner;
    return owner ? new_patch(m, ev_wrap(m, CELL_VIEW, owner), entries) : NULL;
}

static const Value *patch_entries(Machine *m, const Call *call)
{
    const Value *mapping = ev_argument(call, 0, "in_dict");
    Call rest = ev_call_after(call, 1);
    Str name;
    if (mapping && value_known_text(mapping, &name))
        mapping = py_locate(m, name);
    return mapping ? new_patch(m, mapping, ev_entries_of(m, &rest)) : NULL;
}

/* Starting and stopping each swap the patch's entries with the target's. */
static const Value *swap(Machine *m, const Call *call)
{
    const Alt *self = value_only_of(call->args.self, ALT_OBJECT);
    const Value *target = self ? table_get(self->object->attributes, STR("target")) : NULL;
    bool starts = str_is(call->name, "start-patch");
    const Alt *entries = target ? value_only_of(table_get(self->object->attributes,
                                                          starts ? STR("entries") : STR("saved")),
                                                ALT_DICT)
                                : NULL;
    /* A model that calls `stop` is only saying that it will be called in the end. */
    bool is_put_off = str_is(call->name, "stop-patch") && !call->node && m->library_call;
    if (!entries || is_put_off || ev_is_muted(m))
        return m->unknown;
    const Items *items = entries->items;
    Values saved = {0};
    for (size_t i = 0; i < items->count; i++) {
        PUSH(m->arena, &saved, ev_item(m, target, items->keys[i]));
        ev_set_item(m, target, items->keys[i], items->items[i]);
    }
    if (starts)
        self->object->attributes =
            table_set(m->arena, self->object->attributes, STR("saved"),
                      value_dict(m->arena, items->keys, saved.items, saved.count, NULL));
    return starts && items->count && ev_as_cell(target, CELL_VIEW) ? items->items[0] : m->unknown;
}

static const Value *patch_now(Machine *m, const Call *call)
{
    Call start = {.name = STR("start-patch"), .args.self = patch_attribute(m, call)};
    return swap(m, &start);
}

/* As a decorator, a patch applies while the function, or any of the class's tests, runs. */
static const Value *decorate(Machine *m, const Call *call)
{
    Cell *cell = ev_cell_of(ev_argument(call, 0, NULL));
    if (!cell || !call->args.self)
        return NULL;
    const Cells *methods = cell->kind == CELL_CLASS ? &cell->class.lineage->methods : &(Cells){0};
    for (size_t i = 0; i < methods->count; i++)
        if (ev_in_list(m, STR("test-functions"), methods->items[i]->name))
            PUSH(m->arena, &methods->items[i]->function.managers, call->args.self);
    if (cell->kind == CELL_FUNCTION)
        PUSH(m->arena, &cell->function.managers, call->args.self);
    return cell->value;
}

const NamedNative py_mock_natives[] = {
    {STR_INIT("mock"), make_mock},
    {STR_INIT("patch"), patch_attribute},
    {STR_INIT("patch-entries"), patch_entries},
    {STR_INIT("patch-several"), patch_several},
    {STR_INIT("patch-now"), patch_now},
    {STR_INIT("start-patch"), swap},
    {STR_INIT("stop-patch"), swap},
    {STR_INIT("leave-patch"), swap},
    {STR_INIT("patch-decorator"), decorate},
    {{0}},
};
