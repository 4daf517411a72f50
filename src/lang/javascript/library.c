/* How JavaScript calls its libraries: with an object of options, a callback, or a template. */
#include "lang/javascript/interpret.h"
#include "value/codec.h"

#define TEMPLATE STR("tagged-template")

static const Value *as_words(Machine *m, const Value *one)
{
    Values words =
        ev_texts(m, ev_holds(m, one, ALT_LIST) ? ev_elements(m, one) : (Items){&one, .count = 1});
    for (size_t i = 0; i < words.count; i++)
        words.items[i] = value_edit(m->arena, words.items[i], codec_shell_quote);
    return ev_join_texts(m, words, STR(" "));
}

/* The tags that we model, for shells and for SQL, all keep a value apart from the code around it.
 */
static const Value *template_text(Machine *m, const Call *call)
{
    Items texts = ev_elements(m, js_argument(m, call, 0));
    Values parts = {0};
    for (size_t i = 0; i < texts.count; i++) {
        if (i > 0)
            PUSH(m->arena, &parts,
                 ev_convert(m, ev_without_none(m, js_argument(m, call, i)), as_words));
        PUSH(m->arena, &parts, texts.items[i]);
    }
    return ev_join_texts(m, parts, STR(""));
}

const Value *js_eval_tagged(Machine *m, Ast *node)
{
    Ast *tag = node->kids[0];
    const Value *value = ev_eval(m, tag->kind == AST_ATTRIBUTE ? tag->kids[0] : tag);
    Call call = ev_eval_arguments(m, node, 1);
    PUSH(m->arena, &call.args.keywords, (Keyword){TEMPLATE, value_number(m->arena, 1)});
    /* A tag that we cannot see is known by its name, as `sql` is. */
    bool is_by_name = tag->kind == AST_ATTRIBUTE || (tag->kind == AST_NAME && ev_is_hole(value));
    return is_by_name ? ev_call_method(m, value, tag->text, &call) : ev_call(m, value, &call);
}

/* The literal in `f('literal').method(…)`; NULL for any other call. */
static const Ast *subject_of(const Ast *call)
{
    const Ast *maker = call && call->kids[0]->kind == AST_ATTRIBUTE ? call->kids[0]->kids[0] : NULL;
    bool fits =
        maker && maker->kind == AST_CALL && maker->count == 2 && maker->kids[0]->kind == AST_NAME;
    return fits && maker->kids[1]->kind == AST_STRING ? maker->kids[1] : NULL;
}

/* A model sees no callbacks, the last object's entries as keywords too, and a template as text.
 * `next-method` tells it of a condition that is yet to come, as in `del().where(…)`. */
Call js_before_model(Machine *m, const Call *call)
{
    Call seen = {call->node, call->name, {call->args.self}, call->more};
    if (ev_keyword(call, TEMPLATE)) {
        PUSH(m->arena, &seen.args.positional, template_text(m, call));
        seen.args.keywords = call->args.keywords;
        return seen;
    }
    const Value *options = NULL;
    for (size_t i = 0; i < call->args.positional.count; i++) {
        const Value *argument = call->args.positional.items[i];
        if (!ev_is_own_callable(argument) || value_may_be(argument, ALT_TEXT))
            PUSH(m->arena, &seen.args.positional, argument);
        FOR_EACH (one, m->arena, argument)
            options = ev_holds(m, one, ALT_DICT) ? argument : options;
    }
    Call named = {0};
    if (options)
        ev_spread_keywords(m, &named, options);
    for (size_t i = 0; i < named.args.keywords.count; i++)
        if (!ev_is_own_callable(named.args.keywords.items[i].value))
            PUSH(m->arena, &seen.args.keywords, named.args.keywords.items[i]);
    const Ast *subject = subject_of(call->node);
    if (subject)
        ev_add_keyword(m, &seen, STR("called-on"), value_text(m->arena, subject->text));
    if (call->node && call->node->text.len)
        ev_add_keyword(m, &seen, STR("next-method"), value_text(m->arena, call->node->text));
    return seen;
}

void js_after_model(Machine *m, Str name, const Call *call, const Value *result)
{
    for (size_t i = 0; result && i < call->args.positional.count; i++) {
        const Value *callback = call->args.positional.items[i];
        if (!ev_is_own_callable(callback))
            continue;
        Call *back =
            ev_args(m, ev_in_list(m, STR("error-first-calls"), name) ? m->unknown : NULL, result);
        back->more = value_tainted(m->arena, m->input, taint_derived(ev_taint_within(m, result)));
        ev_call_back(m, callback, back);
    }
}

static const Value *resolve(Machine *m, const Call *call)
{
    ev_append(m, ev_cell_of(call->args.positional.items[0]), js_argument(m, call, 1));
    return m->none;
}

static const Value *new_promise(Machine *m, const Call *call)
{
    const Value *values = ev_many(m, NULL);
    Liveness reach = m->reach;
    ev_call(m, js_argument(m, call, 0),
            ev_args(m, ev_curry(m, resolve, *ev_args(m, values, NULL)), m->unknown));
    m->reach = reach; /* what the executor throws only rejects the promise */
    return ev_any_element(m, values);
}

/* The variant is where the function's arguments start: `setTimeout` has a delay before them. */
static const Value *call_later(Machine *m, const Call *call)
{
    Call back = ev_call_after(call, ev_variant(call));
    back.node = NULL;
    ev_call_back(m, js_argument(m, call, 0), &back);
    return m->unknown;
}

static const Value *first_argument(Machine *m, const Call *call)
{
    return js_argument(m, call, 0);
}

static const Value *receiver(Machine *m, const Call *call)
{
    (void)m;
    return call->args.self;
}

/* `new Function('a', 'return a')` */
static const Value *make_function(Machine *m, const Call *call)
{
    Values names = ev_texts(m, ev_positional(call, 0));
    const Value *code = names.count ? names.items[--names.count] : ev_text(m, m->none);
    const Value *head =
        ev_enclosed(m, STR("(async function ("), ev_join_texts(m, names, STR(",")), STR(")"));
    if (!text_is_unknown(value_summary(m->arena, code)))
        code = value_concat(m->arena, head, ev_enclosed(m, STR(" {\n"), code, STR("\n})")));
    return ev_apply_model(m, ev_role(m, "eval"), NULL, ev_args(m, code, NULL));
}

static const Value *write_line(Machine *m, const Call *call)
{
    Items given = ev_positional(call, 0);
    Values parts = {0};
    for (size_t i = 0; i < ev_extent(&given); i++)
        PUSH(m->arena, &parts, value_as_text(m->arena, ev_freeze(m, ev_nth(&given, i))));
    ev_output(m, ev_enclosed(m, STR(""), ev_join_texts(m, parts, STR(" ")), STR("\n")));
    return m->none;
}

/* A stream is all that flows through it. One that we do not know passes that on. */
static const Value *pipe_into(Machine *m, const Value *source, const Value *sink)
{
    const Value *data = ev_text(m, source);
    Call *write = ev_args(m, data, NULL);
    ev_call_method(m, sink, STR("write"), write);
    return value_is(sink, ALT_TEXT) ? value_tainted(m->arena, sink, taint_derived(data->taint))
                                    : sink;
}

static const Value *pipe_stream(Machine *m, const Call *call)
{
    const Value *stream = call->args.self;
    for (size_t i = 0; i < call->args.positional.count; i++) {
        const Value *next = call->args.positional.items[i];
        if (ev_is_own_callable(next))
            ev_call_back(m, next, &(Call){.more = m->input});
        else if (!ev_holds(m, next, ALT_DICT))
            stream = stream ? pipe_into(m, stream, next) : next;
    }
    return stream;
}

const NamedNative js_library_natives[] = {
    {STR_INIT("promise"), new_promise},
    {STR_INIT("delay"), call_later, .variant = 2},
    {STR_INIT("defer"), call_later, .variant = 1},
    {STR_INIT("first-argument"), first_argument, NATIVE_IS_EXACT},
    {STR_INIT("receiver"), receiver},
    {STR_INIT("function"), make_function},
    {STR_INIT("log"), write_line},
    {STR_INIT("pipe"), pipe_stream},
    {{0}},
};
