/* The code's own classes: defining them, finding their members, and making instances. */
#include "lang/python/interpret.h"

static Cell *new_class(Machine *m, Str name)
{
    Cell *class = py_cell(m, CELL_CLASS);
    class->name = name;
    class->parent = m->frame->scope;
    class->class.lineage = NEW(m->arena, Lineage);
    PUSH(m->arena, &class->class.lineage->order, class);
    return class;
}

/* An ancestor that two bases share comes after both, as in Python's own order. */
static void add_ancestor(Machine *m, Cells *order, Cell *ancestor)
{
    size_t kept = 0;
    budget_spend(m->budget, 1 + order->count / 8);
    for (size_t i = 0; i < order->count; i++)
        if (order->items[i] != ancestor)
            order->items[kept++] = order->items[i];
    order->count = kept;
    PUSH(m->arena, order, ancestor);
}

static void inherit(Machine *m, Cell *class, const Value *one)
{
    Lineage *lineage = class->class.lineage;
    const Cell *base = py_as_cell(one, CELL_CLASS);
    if (!base) {
        bool is_library =
            one->alts[0].kind == ALT_NAME && !str_is(one->alts[0].text, "builtins.object");
        bool replaces =
            !lineage->library_base || (is_library && str_starts(one->alts[0].text, STR("enum.")));
        lineage->library_base = is_library && replaces ? one : lineage->library_base;
        return;
    }
    Lineage *above = base->class.lineage;
    for (size_t i = 0; i < above->order.count; i++)
        add_ancestor(m, &lineage->order, above->order.items[i]);
    for (size_t i = 0; i < above->fields.count; i++)
        PUSH(m->arena, &lineage->fields, above->fields.items[i]);
    PUSH(m->arena, &above->subclasses, class);
    lineage->library_base = lineage->library_base ? lineage->library_base : above->library_base;
}

static bool is_enumeration(const Cell *class)
{
    const Value *base = class->class.lineage->library_base;
    return base && str_starts(base->alts[0].text, STR("enum."));
}

/* Where there are no methods, a member is simply its value. */
static void make_members(Machine *m, Site site, Cell *class)
{
    const Items *members = py_members(m, class);
    Values all = {0};
    for (size_t i = 0; i < members->count; i++) {
        const Value *value = members->items[i], *member = value;
        Str name = members->keys[i]->alts[0].text;
        if (value->alts[0].kind == ALT_PRIVATE && !py_as_cell(value, CELL_CONTAINER))
            continue;
        if (class->class.lineage->methods.count || value->alts[0].kind >= ALT_LIST) {
            member = py_new_instance(m, class);
            Cell *instance = member->alts[0].pointer;
            py_set(m, instance, STR(""), value);
            py_set(m, instance, STR("value"), value);
            py_set(m, instance, STR("name"), members->keys[i]);
            Call call = py_call_of(m, site, value->alts[0].kind == ALT_LIST ? NULL : value, NULL);
            if (value->alts[0].kind == ALT_LIST)
                py_spread(m, &call, value);
            py_call_special(m, member, STR("__init__"), &call);
            PUSH(m->arena, &class->class.lineage->instances, instance);
            py_set(m, class, name, member);
        }
        PUSH(m->arena, &all, member);
    }
    py_set(m, class, STR(""), value_list(m->arena, all.items, all.count, NULL));
}

const Value *py_define_class(Machine *m, PyNode *node)
{
    Cell *class = new_class(m, node->text);
    Call hook = py_call_of(m, py_site(m, node), class->value, NULL);
    for (size_t i = 0; i < node->kids[0]->count; i++) {
        PyNode *kid = node->kids[0]->kids[i];
        const Value *base = py_eval(m, kid->kind == PY_KEYWORD ? kid->kids[1] : kid);
        if (kid->kind == PY_KEYWORD)
            PUSH(m->arena, &hook.args.keywords, (Keyword){kid->kids[0]->text, base});
        for (size_t k = 0; kid->kind != PY_KEYWORD && k < base->count; k++)
            inherit(m, class, value_alt(m->arena, base, k));
    }
    m->frame->scope = class;
    py_exec(m, node->kids[1]);
    m->frame->scope = class->parent;
    const Value *on_subclass = py_class_member(m, class, class, STR("__init_subclass__"));
    if (on_subclass)
        py_call(m, on_subclass, &hook);
    if (is_enumeration(class))
        make_members(m, hook.site, class);
    if (!m->rehearsing)
        PUSH(m->arena, &m->classes, class);
    return class->value;
}

const Value *py_class_member(Machine *m, const Cell *class, const Cell *above, Str name)
{
    const Cells *order = class ? &class->class.lineage->order : &(Cells){0};
    budget_spend(m->budget, order->count / 4);
    for (size_t i = 0; i < order->count; i++) {
        const Value *member = above ? NULL : py_get(m, order->items[i], name);
        if (member)
            return member;
        above = order->items[i] == above ? NULL : above;
    }
    return NULL;
}

typedef struct {
    Site site;
    const Value *self;
} Binding;

static const Value *bind_one(Machine *m, const Value *one, const void *context)
{
    const Binding *binding = context;
    const Cell *cell = one->alts[0].kind == ALT_PRIVATE ? one->alts[0].pointer : NULL;
    const Cell *instance = py_as_cell(binding->self, CELL_INSTANCE);
    if (!cell)
        return one;
    if (cell->kind == CELL_INSTANCE && instance) {
        Call get = py_call_of(m, binding->site, binding->self, m->unknown);
        const Value *described = py_call_special(m, one, STR("__get__"), &get);
        return described ? described : one;
    }
    if (cell->kind == CELL_STATIC_METHOD)
        return cell->target;
    if (cell->kind == CELL_CLASS_METHOD) {
        const Value *class = instance && instance->parent ? instance->parent->value : binding->self;
        return py_partial(m, cell->target, py_call_of(m, binding->site, class, NULL));
    }
    if (!instance || (cell->kind != CELL_FUNCTION && cell->kind != CELL_PROPERTY))
        return one;
    Call call = py_call_of(m, binding->site, binding->self, NULL);
    return cell->kind == CELL_FUNCTION ? py_partial(m, one, call) : py_call(m, cell->target, &call);
}

const Value *py_bind_member(Machine *m, Site site, const Value *member, const Value *self)
{
    return py_each(m, member, bind_one, &(Binding){site, self});
}

const Value *py_new_instance(Machine *m, Cell *class)
{
    Cell *instance = py_cell(m, CELL_INSTANCE);
    instance->parent = class;
    return instance->value;
}

/* The part of an instance that its library base class makes. */
static void init_base(Machine *m, Cell *instance, const Call *call)
{
    const Value *base = instance->parent ? instance->parent->class.lineage->library_base : NULL;
    if (base)
        py_set(m, instance, STR(""), py_call(m, base, call));
}

/* As dataclasses, named tuples and their like do. */
static void init_fields(Machine *m, Cell *instance, const Call *call)
{
    const StrVec *fields = &instance->parent->class.lineage->fields;
    budget_spend(m->budget, fields->count);
    for (size_t i = 0; i < call->args.keywords.count; i++)
        py_set(m, instance, call->args.keywords.items[i].name, call->args.keywords.items[i].value);
    Values values = {0};
    for (size_t i = 0; i < fields->count; i++) {
        if (i < call->args.positional.count)
            py_set(m, instance, fields->items[i], call->args.positional.items[i]);
        PUSH(m->arena, &values, py_attribute(m, call->site, instance->value, fields->items[i]));
        py_set(m, instance, fields->items[i], values.items[i]);
    }
    if (fields->count) /* a named tuple can be unpacked */
        py_set(m, instance, STR(""), value_list(m->arena, values.items, values.count, NULL));
    else
        init_base(m, instance, call);
    py_call_special(m, instance->value, STR("__post_init__"), &(Call){call->site});
}

const Value *py_instantiate(Machine *m, Cell *class, const Call *call)
{
    if (py_get(m, class, STR(""))) /* an enumeration looks a member up */
        return py_any_element(m, call->site, class->value);
    const Value *value = py_new_instance(m, class);
    Cell *instance = value->alts[0].pointer;
    Cells *instances = &class->class.lineage->instances;
    if (instances->count < LIMIT_EVAL_INSTANCES && !m->rehearsing)
        PUSH(m->arena, instances, instance);
    if (py_class_member(m, class, NULL, STR("__init__")))
        py_call_special(m, value, STR("__init__"), call);
    else
        init_fields(m, instance, call);
    return value;
}

const Value *py_call_super(Machine *m, const Cell *super, Str name, const Call *call)
{
    Cell *instance = py_as_cell(super->target, CELL_INSTANCE);
    const Cell *class = instance && instance->parent ? instance->parent : super->parent;
    const Value *member = py_class_member(m, class, super->parent, name);
    if (member)
        return py_call(m, py_bind_member(m, call->site, member, super->target), call);
    if (instance && str_is(name, "__init__")) {
        init_base(m, instance, call);
        return m->none;
    }
    Cell *made =
        str_is(name, "__new__") ? py_as_cell(py_argument(call, 0, NULL), CELL_CLASS) : NULL;
    if (made)
        return py_new_instance(m, made);
    const Value *base = instance ? py_get(m, instance, STR("")) : NULL;
    return py_call_method(m, base ? base : m->input, name, call);
}

static const Value *make_super(Machine *m, const Call *call)
{
    const Frame *frame = m->frame;
    Cell *class = py_as_cell(py_argument(call, 0, NULL), CELL_CLASS);
    const Value *self = py_argument(call, 1, NULL);
    if (!self && frame->function && frame->arguments.count) {
        class = frame->function->parent;
        self = frame->arguments.items[0];
    }
    if (!self || !class || class->kind != CELL_CLASS)
        return m->input;
    const Value *super = py_wrap(m, CELL_SUPER, self);
    ((Cell *)super->alts[0].pointer)->parent = class;
    return super;
}

static const Value *make_descriptor(Machine *m, const Call *call)
{
    const Value *function = py_argument(call, 0, "fget");
    CellKind kind = str_ends(call->name, STR("property"))       ? CELL_PROPERTY
                    : str_ends(call->name, STR("staticmethod")) ? CELL_STATIC_METHOD
                                                                : CELL_CLASS_METHOD;
    const Value *descriptor = py_wrap(m, kind, function ? function : m->unknown);
    ((Cell *)descriptor->alts[0].pointer)->other = py_argument(call, 1, "fset");
    return descriptor;
}

const Value *py_extend_property(Machine *m, const Cell *property, const Call *call)
{
    const Value *function = py_argument(call, 0, NULL);
    Cell *extended = py_cell(m, CELL_PROPERTY);
    extended->target = function && str_is(call->name, "getter") ? function : property->target;
    extended->other = str_is(call->name, "setter") ? function : property->other;
    return extended->value;
}

static const Value *make_named_tuple(Machine *m, const Call *call)
{
    const Value *names = py_argument(call, 1, "field_names");
    if (!names)
        return NULL;
    if (names->alts[0].kind == ALT_TEXT) {
        Call spaces = py_call_of(m, call->site, value_text(m->arena, STR(",")),
                                 value_text(m->arena, STR(" ")));
        names = py_call_method(m, names, STR("replace"), &spaces);
        names = py_call_method(m, names, STR("split"), &(Call){call->site});
    }
    Cell *class = new_class(m, STR("namedtuple"));
    Items fields = py_elements(m, call->site, names);
    for (size_t i = 0; i < fields.count; i++)
        PUSH(m->arena, &class->class.lineage->fields,
             value_as_text(m->arena, fields.items[i])->alts[0].text);
    return class->value;
}

static const Value *make_namespace(Machine *m, const Call *call)
{
    const Value *value = py_new_instance(m, NULL);
    for (size_t i = 0; i < call->args.keywords.count; i++)
        py_set(m, value->alts[0].pointer, call->args.keywords.items[i].name,
               call->args.keywords.items[i].value);
    if (call->more_keywords)
        py_set(m, value->alts[0].pointer, STR(""), call->more_keywords);
    return value;
}

static const Value *field_default(Machine *m, const Call *call)
{
    const Value *factory = py_keyword(call, STR("default_factory"));
    factory = factory ? factory : py_keyword(call, STR("factory"));
    const Value *value = py_argument(call, 0, "default");
    return factory ? py_call(m, factory, &(Call){call->site}) : value ? value : m->input;
}

/* `dataclasses.replace`, and a named tuple's `_replace`. */
const Value *py_replaced(Machine *m, const Call *call)
{
    const Cell *old =
        py_as_cell(call->args.self ? call->args.self : py_argument(call, 0, NULL), CELL_INSTANCE);
    if (!old || !old->parent)
        return NULL;
    Cell *copy = py_new_instance(m, old->parent)->alts[0].pointer;
    const Items *members = py_members(m, old);
    for (size_t i = 0; i < members->count; i++)
        py_set(m, copy, members->keys[i]->alts[0].text, members->items[i]);
    init_fields(m, copy, &(Call){call->site, .args.keywords = call->args.keywords});
    return copy->value;
}

static const Value *as_dictionary(Machine *m, const Call *call)
{
    const Cell *instance = py_as_cell(py_argument(call, 0, NULL), CELL_INSTANCE);
    return instance
               ? py_thaw(m, value_of(m->arena, (Alt){ALT_DICT, .items = py_members(m, instance)}))
               : NULL;
}

Intrinsic *py_class_builtin(Str name)
{
    static const NamedIntrinsic table[] = {
        {STR_INIT("builtins.super"), make_super},
        {STR_INIT("builtins.property"), make_descriptor},
        {STR_INIT("builtins.staticmethod"), make_descriptor},
        {STR_INIT("builtins.classmethod"), make_descriptor},
        {STR_INIT("functools.cached_property"), make_descriptor},
        {STR_INIT("collections.namedtuple"), make_named_tuple},
        {STR_INIT("types.SimpleNamespace"), make_namespace},
        {STR_INIT("dataclasses.field"), field_default},
        {STR_INIT("dataclasses.replace"), py_replaced},
        {STR_INIT("dataclasses.asdict"), as_dictionary},
    };
    return py_find_intrinsic(table, COUNT_OF(table), name);
}
