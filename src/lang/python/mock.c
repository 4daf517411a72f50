/* Mocks, and the patches that put them in a library's place for a while. */
#include "lang/python/interpret.h"

/* Its receiver is the mock itself, whose attributes say what it does. */
static const Value *call_mock(Machine *m, const Call *call)
{
    const Items *members = alt_of(ev_members(m, ev_cell_of(call->args.self))).items;
    const Value *result = NULL;
    Call rest = {.args = {NULL, call->args.positional, call->args.keywords}, call->more};
    for (size_t i = 0; i < members->count; i++) {
        Str name = alt_of(members->keys[i]).text;
        if (ev_in_list(m, STR("mock-callees"), name))
            result = value_join(m->arena, result, ev_call(m, members->items[i], &rest));
        else if (ev_in_list(m, STR("mock-results"), name))
            result = value_join(m->arena, result, members->items[i]);
    }
    return result ? ev_assumed(m, result) : m->unknown;
}

static const Value *make_mock(Machine *m, const Call *call)
{
    Cell *mock = ev_cell_of(ev_curry(m, call_mock, (Call){0}));
    mock->partial->args.self = mock->value;
    mock->is_exposed = true;
    ev_set_keywords(m, mock, call);
    return mock->value;
}

/* A patch is an object with a mapping, `target`, and the `entries` that it puts there. */
static const Value *new_patch(Machine *m, const Value *target, Entries entries)
{
    const Value *patch = ev_object(m, ev_role(m, "patch-type"), STR("target"), target);
    ev_set_part(m, patch, STR("entries"), ev_plain_dict(m, &entries));
    return patch;
}

/* Of a mapping, or with the variant, of an object's attributes. Either may be given by name. */
static const Value *patch_entries(Machine *m, const Call *call)
{
    const Value *target = ev_argument(call, 0);
    Call rest = ev_call_after(call, 1);
    Str name;
    target = value_known_text(target, &name) ? py_locate(m, name) : target;
    return new_patch(m, ev_variant(call) ? ev_wrap(m, CELL_VIEW, target) : target,
                     ev_entries_of(m, &rest));
}

/* Puts the entries in the target, and gives those that were there. */
static const Value *swap(Machine *m, const Value *patch, Str which)
{
    const Value *target = ev_part(patch, STR("target"));
    const Alt *entries = value_only_of(ev_part(patch, which), ALT_DICT);
    Entries saved = {0};
    for (size_t i = 0; target && entries && !ev_is_muted(m) && i < entries->items->count; i++) {
        const Value *key = entries->items->keys[i];
        ev_add_entry(m, &saved, key, ev_item(m, target, key));
        ev_set_item(m, target, key, entries->items->items[i]);
    }
    return saved.keys.count ? ev_plain_dict(m, &saved) : NULL;
}

static const Value *start(Machine *m, const Call *call)
{
    const Value *patch = call->args.self, *saved = swap(m, patch, STR("entries"));
    if (saved)
        ev_set_part(m, patch, STR("saved"), saved);
    return saved && ev_as_cell(ev_part(patch, STR("target")), CELL_VIEW)
               ? alt_of(ev_part(patch, STR("entries"))).items->items[0]
               : m->unknown;
}

/* A model that calls the variant, `stop`, is only saying that it will be called in the end. */
static const Value *stop(Machine *m, const Call *call)
{
    if (!ev_variant(call) || call->node || !m->library_call)
        swap(m, call->args.self, STR("saved"));
    return m->unknown;
}

/* `(owner, name, new)`, or `("owner.name", new)`. The variant starts at once. */
static const Value *patch_attribute(Machine *m, const Call *call)
{
    const Value *owner = ev_argument(call, 0), *name = ev_argument(call, 1);
    const Value *replacement = ev_argument(call, 2);
    Str dotted;
    if (value_known_text(owner, &dotted) && text_has(dotted, '.')) {
        replacement = name ? name : replacement;
        owner = py_locate(m, ev_owner(dotted));
        name = value_text(m->arena, ev_last_name(dotted));
    }
    if (!name || !key_is_definite(name) || value_may_be(owner, ALT_TEXT))
        return ev_variant(call) ? m->unknown : NULL;
    Entries entries = {0};
    ev_add_entry(m, &entries, name, replacement ? replacement : make_mock(m, call));
    const Value *patch = new_patch(m, ev_wrap(m, CELL_VIEW, owner), entries);
    return ev_variant(call) ? start(m, &(Call){.args.self = patch}) : patch;
}

/* As a decorator, a patch applies while the function, or any of the class's tests, runs. */
static const Value *decorate(Machine *m, const Call *call)
{
    Cell *cell = ev_cell_of(ev_argument(call, 0));
    if (!cell)
        return NULL;
    const Cells *methods = cell->kind == CELL_CLASS ? &cell->lineage->methods : &(Cells){0};
    for (size_t i = 0; i < methods->count; i++)
        if (ev_in_list(m, STR("test-functions"), methods->items[i]->name))
            PUSH(m->arena, &methods->items[i]->function.managers, call->args.self);
    if (cell->kind == CELL_FUNCTION)
        PUSH(m->arena, &cell->function.managers, call->args.self);
    return cell->value;
}

const NamedNative py_mock_natives[] = {
    {STR_INIT("mock"), make_mock},
    {STR_INIT("patch"), patch_attribute, NATIVE_NEEDS_ARGUMENT},
    {STR_INIT("patch-now"), patch_attribute, NATIVE_NEEDS_ARGUMENT, true},
    {STR_INIT("patch-entries"), patch_entries, NATIVE_NEEDS_ARGUMENT},
    {STR_INIT("patch-several"), patch_entries, NATIVE_NEEDS_ARGUMENT, true},
    {STR_INIT("start-patch"), start},
    {STR_INIT("leave-patch"), stop},
    {STR_INIT("stop-patch"), stop, .variant = true},
    {STR_INIT("patch-decorator"), decorate, NATIVE_OF_ANY | NATIVE_NEEDS_ARGUMENT},
    {{0}},
};
