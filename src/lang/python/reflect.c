/* Reflection: reaching attributes and modules by names that are data. What is reached by a name
 * that we cannot work out is an escape if it could be powerful, and calling an escape is doubt. */
#include "lang/python/interpret.h"
#include "policy/tables.h"

static const Value *escape(Machine *m, const Value *from)
{
    return py_wrap(m, CELL_ESCAPE, from);
}

static const Value *library(Machine *m, const char *name)
{
    return value_name(m->arena, str_of(name));
}

static const Value *class_of(Machine *m, const Value *one)
{
    const Cell *instance = py_as_cell(one, CELL_INSTANCE);
    Alt alt = one->alts[0];
    if (instance && instance->parent)
        return instance->parent->value;
    if (alt.kind == ALT_OBJECT)
        return value_name(m->arena, alt.object->type);
    if (py_is_hole(one))
        return m->unknown;
    return library(m, alt.kind == ALT_TEXT ? "builtins.str" : "builtins.type");
}

static const Value *name_of(Machine *m, const Value *one)
{
    Alt alt = one->alts[0];
    const Cell *cell = alt.kind == ALT_PRIVATE ? alt.pointer : NULL;
    if (alt.kind == ALT_NAME)
        return value_text(m->arena, str_skip(alt.text, str_find_last_byte(alt.text, '.') + 1));
    return cell && cell->name.len ? value_text(m->arena, cell->name) : m->unknown;
}

static const Value *bases_of(Machine *m, const Value *one, Str name)
{
    const Cell *class = py_as_cell(one, CELL_CLASS);
    const Value *any = library(m, "builtins.object");
    for (size_t i = 0; class && i < class->class.lineage->order.count; i++)
        any = value_join(m->arena, any, class->class.lineage->order.items[i]->value);
    return str_is(name, "__base__") ? any : value_list(m->arena, NULL, 0, any);
}

const Value *py_special_attribute(Machine *m, const Value *one, Str name)
{
    if (!str_starts(name, STR("__")))
        return NULL;
    const Cell *function = py_as_cell(one, CELL_FUNCTION);
    if (str_is(name, "__class__"))
        return class_of(m, one);
    if (str_among(name, "__name__ __qualname__"))
        return name_of(m, one);
    if (str_is(name, "__dict__"))
        return py_is_hole(one) ? one : py_wrap(m, CELL_VIEW, one);
    if (str_among(name, "__base__ __bases__ __mro__"))
        return bases_of(m, one, name);
    if (str_is(name, "__globals__"))
        return function ? py_wrap(m, CELL_VIEW, py_module_of(function->parent)->value)
                        : escape(m, one);
    if (str_is(name, "__builtins__"))
        return library(m, "builtins");
    Alt alt = one->alts[0];
    if (str_is(name, "__self__") && alt.kind == ALT_NAME && text_has(alt.text, '.'))
        return value_name(m->arena, str_slice(alt.text, 0, str_find_last_byte(alt.text, '.')));
    return str_is(name, "__call__") && !py_as_cell(one, CELL_INSTANCE) ? one : NULL;
}

static bool fits(Str name, Str pattern)
{
    return str_starts(name, text_known_prefix(pattern)) &&
           str_ends(name, text_known_suffix(pattern));
}

/* Methods are left out: py_finish() gets to those that nothing is seen to call. */
static const Value *matching_members(Machine *m, const Cell *cell, Str pattern)
{
    const Items *members = py_members(m, cell);
    const Value *any = m->unknown;
    for (size_t i = 0; i < members->count && any->count < LIMIT_ALTERNATIVES; i++) {
        const Value *member = members->items[i];
        bool is_relevant = cell->kind == CELL_MODULE ? member->alts[0].kind == ALT_NAME
                                                     : !py_is_own_callable(member);
        if (is_relevant && fits(members->keys[i]->alts[0].text, pattern))
            any = value_join(m->arena, any, member);
    }
    return any;
}

const Value *py_unknown_attribute(Machine *m, Site site, const Value *one, Str name)
{
    Alt alt = one->alts[0];
    const Cell *cell = alt.kind == ALT_PRIVATE ? alt.pointer : NULL;
    if (cell == m->modules)
        return py_import(m, site, name);
    if (cell && (cell->kind == CELL_UNKNOWN_MODULE || cell->kind == CELL_ESCAPE))
        return escape(m, one);
    if (cell)
        return matching_members(m, cell, name);
    bool is_powerful = alt.kind == ALT_NAME && policy_list_has(m->analysis->policy, m->arena,
                                                               STR("powerful-modules"), alt.text);
    return is_powerful || text_has(name, HOLE_LOST) ? escape(m, one) : py_blur(m, site, one);
}

const Value *py_escaped_attribute(Machine *m, const Value *one, Str name)
{
    const List *modules = policy_list(m->analysis->policy, STR("powerful-modules"));
    const Value *found = NULL;
    for (size_t i = 0; modules && i < modules->patterns.count; i++) {
        const Value *module = value_name(m->arena, modules->patterns.items[i].text);
        Str model = py_modelled(m, MODEL_CALL, module, name);
        if (str_equal(name, module->alts[0].text))
            return module;
        /* Names such as `run` are too common to say which module was meant. */
        if (model.len &&
            (py_as_cell(one, CELL_ESCAPE) || !str_among(name, "run call open copy load")))
            found = value_join(m->arena, found, value_name(m->arena, model));
    }
    return found ? found : py_as_cell(one, CELL_ESCAPE) ? one : m->unknown;
}

const Value *py_escaped_item(Machine *m, const Value *one, const Value *key)
{
    Str name;
    return value_known_text(key, &name) ? py_attribute(m, (Site){0}, one, name) : one;
}

typedef struct {
    Site site;
    const Value *object, *value;
} Named;

static const Value *get_named(Machine *m, const Value *name, const void *context)
{
    const Named *named = context;
    name = name->alts[0].text.len ? name : m->unknown; /* the empty name is a cell's contents */
    const Value *value = py_attribute(m, named->site, named->object, name->alts[0].text);
    return py_as_cell(value, CELL_ESCAPE) ? value_tainted(m->arena, value, name->taint) : value;
}

const Value *py_attribute_named(Machine *m, Site site, const Value *object, const Value *name)
{
    return py_each(m, value_as_text(m->arena, name), get_named, &(Named){site, object});
}

static const Value *set_named(Machine *m, const Value *name, const void *context)
{
    const Named *named = context;
    py_set_attribute(m, named->site, named->object, name->alts[0].text, named->value);
    return name;
}

void py_set_attribute_named(Machine *m, Site site, const Value *object, const Value *name,
                            const Value *value)
{
    py_each(m, value_as_text(m->arena, name), set_named, &(Named){site, object, value});
}

static const Value *subclasses_of(Machine *m, const Value *one)
{
    const Cell *class = py_as_cell(one, CELL_CLASS);
    Values each = {0};
    for (size_t i = 0; class && i < class->class.lineage->subclasses.count; i++)
        PUSH(m->arena, &each, class->class.lineage->subclasses.items[i]->value);
    Alt alt = one->alts[0];
    bool is_narrow = alt.kind == ALT_NAME && !str_among(alt.text, "builtins.object builtins.type");
    return py_list(m, each, class ? NULL : is_narrow ? m->unknown : escape(m, one));
}

static const Value *view_method(Machine *m, const Cell *view, const Call *call)
{
    const Value *first = py_argument(call, 0, NULL);
    if (first && str_among(call->name, "get pop setdefault __getitem__"))
        return py_attribute_named(m, call->site, view->target, first);
    if (!str_is(call->name, "update"))
        return NULL;
    Entries entries = {0};
    if (first)
        py_add_entries(m, call->site, &entries, first);
    py_add_keywords(m, &entries, call);
    for (size_t i = 0; i < entries.keys.count; i++)
        py_set_attribute_named(m, call->site, view->target, entries.keys.items[i],
                               entries.items.items[i]);
    if (entries.rest)
        py_set_attribute_named(m, call->site, view->target, m->unknown, entries.rest);
    return m->none;
}

const Value *py_reflective_method(Machine *m, const Value *one, const Call *call)
{
    const Cell *view = py_as_cell(one, CELL_VIEW);
    if (view)
        return view_method(m, view, call);
    if (str_is(call->name, "mro"))
        return bases_of(m, one, call->name);
    if (!str_starts(call->name, STR("__")))
        return NULL;
    const Values *args = &call->args.positional;
    if (str_is(call->name, "__subclasses__"))
        return subclasses_of(m, one);
    if (str_is(call->name, "__getattribute__") && args->count)
        return py_attribute_named(m, call->site, args->count > 1 ? args->items[0] : one,
                                  args->items[args->count - 1]);
    if (str_is(call->name, "__setattr__") && args->count == 3) {
        py_set_attribute_named(m, call->site, args->items[0], args->items[1], args->items[2]);
        return m->none;
    }
    if (str_is(call->name, "__getitem__") && args->count == 1 && !py_as_cell(one, CELL_SUPER))
        return py_item(m, call->site, one, args->items[0]);
    const Value *special = py_special_attribute(m, one, call->name);
    return special ? py_call(m, special, call) : NULL;
}

static const Value *get_attribute(Machine *m, const Call *call)
{
    const Value *object = py_argument(call, 0, NULL), *name = py_argument(call, 1, NULL);
    const Value *fallback = call->args.positional.count > 2 ? call->args.positional.items[2] : NULL;
    return name ? value_join(m->arena, py_attribute_named(m, call->site, object, name), fallback)
                : NULL;
}

static const Value *set_attribute(Machine *m, const Call *call)
{
    const Value *value = py_argument(call, 2, NULL);
    if (value)
        py_set_attribute_named(m, call->site, py_argument(call, 0, NULL),
                               py_argument(call, 1, NULL), value);
    return m->none;
}

static const Value *variables(Machine *m, const Call *call)
{
    const Value *object = py_argument(call, 0, NULL);
    Cell *scope = m->frame->scope;
    if (object)
        return py_is_hole(object) ? object : py_wrap(m, CELL_VIEW, object);
    scope = str_is(call->name, "builtins.globals") ? py_module_of(scope) : scope;
    scope->captured = true;
    return py_wrap(m, CELL_VIEW, scope->value);
}

static const Value *import_one(Machine *m, const Value *name, const void *context)
{
    const Call *call = context;
    Str rest = name->alts[0].text;
    const Value *module = py_import(m, call->site, rest);
    bool gives_top = str_ends(call->name, STR("__import__")) && !py_argument(call, 3, "fromlist");
    Str top = str_cut(&rest, '.');
    return gives_top && rest.len ? py_import(m, call->site, top) : module;
}

static const Value *import_named(Machine *m, const Call *call)
{
    const Value *name = py_argument(call, 0, "name");
    return name ? py_each(m, value_as_text(m->arena, name), import_one, call) : NULL;
}

/* `os.system` or `os:system`. */
static const Value *locate_one(Machine *m, const Value *name, const void *context)
{
    const Call *call = context;
    Str rest = name->alts[0].text;
    if (!text_is_known(rest))
        return escape(m, name);
    Str module = str_cut(&rest, text_has(rest, ':') ? ':' : '.');
    const Value *value = py_import(m, call->site, module);
    while (rest.len)
        value = py_attribute(m, call->site, value, str_cut(&rest, '.'));
    return value;
}

static const Value *locate(Machine *m, const Call *call)
{
    const Value *name = py_argument(call, 0, NULL);
    return name ? py_each(m, value_as_text(m->arena, name), locate_one, call) : NULL;
}

static const Value *type_of_one(Machine *m, const Value *one, const void *context)
{
    (void)context;
    return class_of(m, one);
}

static const Value *type_of(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    return args->count == 1 ? py_each(m, args->items[0], type_of_one, NULL) : NULL;
}

static const Value *make_partial(Machine *m, const Call *call)
{
    const Value *callee = py_argument(call, 0, NULL);
    return callee ? py_partial(m, callee, py_call_after(call, 1)) : NULL;
}

/* attrgetter, itemgetter and methodcaller keep their arguments, and are called with one more. */
static const Value *make_getter(Machine *m, const Call *call)
{
    if (call->args.positional.count == 0)
        return NULL;
    return py_partial(m, value_name(m->arena, str_concat(m->arena, call->name, STR(".apply"))),
                      *call);
}

static const Value *apply_getter(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    if (args->count < 2)
        return NULL;
    const Value *object = args->items[args->count - 1];
    if (str_contains(call->name, STR("itemgetter")))
        return py_item(m, call->site, object, args->items[0]);
    const Value *attribute = py_attribute_named(m, call->site, object, args->items[0]);
    Call rest = py_call_after(call, 1);
    rest.args.positional.capacity = --rest.args.positional.count;
    return str_contains(call->name, STR("attrgetter")) ? attribute : py_call(m, attribute, &rest);
}

Intrinsic *py_reflection_builtin(Str name)
{
    static const NamedIntrinsic table[] = {
        {STR_INIT("builtins.getattr"), get_attribute},
        {STR_INIT("builtins.setattr"), set_attribute},
        {STR_INIT("builtins.globals"), variables},
        {STR_INIT("builtins.locals"), variables},
        {STR_INIT("builtins.vars"), variables},
        {STR_INIT("builtins.type"), type_of},
        {STR_INIT("builtins.__import__"), import_named},
        {STR_INIT("importlib.__import__"), import_named},
        {STR_INIT("importlib.import_module"), import_named},
        {STR_INIT("pydoc.locate"), locate},
        {STR_INIT("pkgutil.resolve_name"), locate},
        {STR_INIT("functools.partial"), make_partial},
        {STR_INIT("operator.attrgetter"), make_getter},
        {STR_INIT("operator.itemgetter"), make_getter},
        {STR_INIT("operator.methodcaller"), make_getter},
        {STR_INIT("operator.attrgetter.apply"), apply_getter},
        {STR_INIT("operator.itemgetter.apply"), apply_getter},
        {STR_INIT("operator.methodcaller.apply"), apply_getter},
    };
    return py_find_intrinsic(table, COUNT_OF(table), name);
}
