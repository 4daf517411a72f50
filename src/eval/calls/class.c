/* The code's own classes: defining them, finding their members, and making instances. */
#include "eval/eval.h"

Cell *ev_new_class(Machine *m, Str name)
{
    Cell *class = ev_cell(m, CELL_CLASS);
    class->name = name;
    class->parent = m->frame->scope;
    class->lineage = NEW(m->arena, Lineage);
    PUSH(m->arena, &class->lineage->order, class);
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

void ev_inherit(Machine *m, Cell *class, const Value *base)
{
    Lineage *lineage = class->lineage;
    lineage->library_base =
        value_join(m->arena, lineage->library_base, value_keep_kind(m->arena, base, ALT_NAME));
    FOR_ALTS (alt, base) {
        Cell *own = ev_cell_in(alt, CELL_CLASS | CELL_FUNCTION);
        class->is_exposed |= !own || ev_prototype(m, own)->is_exposed;
        if (!own)
            continue;
        Lineage *above = ev_prototype(m, own)->lineage;
        for (size_t i = 0; i < above->order.count; i++)
            add_ancestor(m, &lineage->order, above->order.items[i]);
        for (size_t i = 0; i < above->fields.count; i++)
            PUSH(m->arena, &lineage->fields, above->fields.items[i]);
        PUSH(m->arena, &above->subclasses, class);
        lineage->library_base = value_join(m->arena, lineage->library_base, above->library_base);
    }
}

Cell *ev_prototype(Machine *m, Cell *callee)
{
    if (callee->kind != CELL_FUNCTION)
        return callee;
    if (!callee->function.prototype) {
        callee->function.prototype = ev_new_class(m, callee->name);
        ev_set(m, callee->function.prototype, m->semantics->constructor, callee->value);
    }
    return callee->function.prototype;
}

const Value *ev_define_class(Machine *m, Ast *node)
{
    Cell *class = ev_new_class(m, node->text);
    Call bases = ev_eval_arguments(m, node->kids[0], 0);
    for (size_t i = 0; i < bases.args.positional.count; i++)
        ev_inherit(m, class, bases.args.positional.items[i]);
    m->frame->scope = class;
    ev_exec(m, node->kids[1]);
    m->frame->scope = class->parent;
    if (m->semantics->class_defined)
        m->semantics->class_defined(m, class, &bases);
    if (ev_is_real(m))
        PUSH(m->arena, &m->classes, class);
    return class->value;
}

const Value *ev_class_member(Machine *m, const Cell *class, const Cell *above, Str name)
{
    const Cells *order = class ? &class->lineage->order : &(Cells){0};
    budget_spend(m->budget, order->count / 4);
    for (size_t i = 0; i < order->count; i++) {
        const Value *member = above ? NULL : ev_get(m, order->items[i], name);
        if (member)
            return member;
        above = order->items[i] == above ? NULL : above;
    }
    return NULL;
}

static const Value *bind_one(Machine *m, const Value *one, const void *self)
{
    const Cell *cell = ev_cell_of(one);
    const Cell *instance = ev_as_cell(self, CELL_INSTANCE);
    if (!cell)
        return one;
    if (cell->kind == CELL_INSTANCE && instance) {
        const Value *described =
            ev_call_special(m, one, STR("__get__"), ev_args(m, self, m->unknown));
        return described ? described : one;
    }
    if (cell->kind == CELL_STATIC_METHOD)
        return cell->target;
    if (cell->kind == CELL_CLASS_METHOD) {
        const Value *class = instance && instance->parent ? instance->parent->value : self;
        return ev_partial(m, cell->target, *ev_args_on(m, class, NULL));
    }
    if ((!instance && m->semantics->self_is_argument) ||
        !(cell->kind & (CELL_FUNCTION | CELL_PROPERTY)))
        return one;
    Call *call = ev_args_on(m, self, NULL);
    return cell->kind == CELL_FUNCTION ? ev_partial(m, one, *call) : ev_call(m, cell->target, call);
}

const Value *ev_bind_member(Machine *m, const Value *member, const Value *self)
{
    return ev_each(m, member, bind_one, self);
}

Cell *ev_new_instance(Machine *m, Cell *class)
{
    Cell *instance = ev_cell(m, CELL_INSTANCE);
    instance->parent = class;
    instance->is_exposed = class && class->is_exposed;
    return instance;
}

const Value *ev_base_of(Machine *m, const Cell *instance)
{
    const Value *base = instance ? ev_held(m, instance) : NULL;
    return base ? base : m->input;
}

/* The part of an instance that its library base class makes. */
static void init_base(Machine *m, Cell *instance, const Call *call)
{
    const Value *base = instance->parent ? instance->parent->lineage->library_base : NULL;
    if (base)
        ev_hold(m, instance, ev_call(m, base, call));
}

static const Value *construct_one(Machine *m, const Value *one, const void *context)
{
    const Call *call = context;
    const Semantics *semantics = m->semantics;
    Cell *class = ev_as_cell(one, CELL_CLASS | CELL_FUNCTION);
    if (!class)
        return ev_call(m, one, call);
    class = ev_prototype(m, class);
    if (ev_held(m, class)) /* an enumeration looks a member up */
        return ev_any_element(m, class->value);
    Cell *instance = ev_new_instance(m, class);
    Lineage *lineage = class->lineage;
    if (lineage->instances.count < LIMIT_EVAL_INSTANCES && ev_is_real(m))
        PUSH(m->arena, &lineage->instances, instance);
    for (size_t i = semantics->initialiser.len ? lineage->order.count : 0; i-- > 0;) {
        const Value *fields = ev_get(m, lineage->order.items[i], semantics->initialiser);
        if (fields)
            ev_call(m, fields, ev_args_on(m, instance->value, NULL));
    }
    if (ev_class_member(m, class, NULL, semantics->constructor))
        ev_call_special(m, instance->value, semantics->constructor, call);
    else if (!semantics->construct || !semantics->construct(m, instance, call))
        init_base(m, instance, call);
    return instance->value;
}

const Value *ev_construct(Machine *m, const Value *callee, const Call *call)
{
    return ev_each(m, ev_without_none(m, callee), construct_one, call);
}

const Value *ev_super(Machine *m, Cell *class, const Value *self)
{
    for (Cell *scope = m->frame->scope; !class && scope; scope = scope->parent)
        class = scope->kind == CELL_CLASS ? scope : NULL;
    if (!self || !class)
        return m->input;
    const Value *super = ev_wrap(m, CELL_SUPER, self);
    ev_cell_of(super)->parent = class;
    return super;
}

const Value *ev_super_member(Machine *m, const Cell *super, Str name)
{
    const Cell *instance = ev_as_cell(super->target, CELL_INSTANCE);
    const Cell *class = instance && instance->parent ? instance->parent : super->parent;
    const Value *member = ev_class_member(m, class, super->parent, name);
    return member ? ev_bind_member(m, member, super->target) : NULL;
}

const Value *ev_call_super(Machine *m, const Cell *super, const Call *call)
{
    Cell *instance = ev_as_cell(super->target, CELL_INSTANCE);
    const Value *member = ev_super_member(m, super, call->name);
    if (member)
        return ev_call(m, member, call);
    if (instance && str_equal(call->name, m->semantics->constructor)) {
        init_base(m, instance, call);
        return m->none;
    }
    return ev_call_method(m, ev_base_of(m, instance), call->name, call);
}
