/* Natives that take and give single values, and those that print or exit. */
#include "base/unicode.h"
#include "eval/eval.h"
#include "model/secrets.h"

static const Value *to_text(Machine *m, const Call *call)
{
    const Value *value = ev_argument(call, 0);
    return value ? ev_text(m, value) : value_text(m->arena, STR(""));
}

/* A count or a truth says nothing of a secret, but a process id keeps its origin. */
static const Value *some_number(Machine *m, const Call *call)
{
    (void)call;
    return m->number;
}

static const Value *to_integer(Machine *m, const Call *call)
{
    const Value *value = ev_argument(call, 0), *base = ev_argument(call, 1);
    int64_t number = 0, radix = 10;
    Str text;
    if (!value || (!base && value_known_number(value, &number)))
        return value_number(m->arena, number);
    if (!base || !value_known_text(value, &text) || !value_known_number(base, &radix) ||
        radix < 2 || radix > 36 || text.len > 12)
        return value_tainted(m->arena, m->number, ev_taint_within(m, value));
    str_take(&text, STR("0x"));
    for (size_t i = 0; i < text.len; i++)
        number = number * radix + digit_value(text.ptr[i]);
    return value_like(m->arena, value, (Alt){ALT_NUMBER, .number = number});
}

static const Value *length(Machine *m, const Call *call)
{
    Str text;
    if (!value_known_text(ev_argument(call, 0), &text))
        return m->number;
    budget_spend_bytes(m->budget, text.len);
    return value_number(m->arena, (int64_t)utf8_length(text));
}

static const Value *to_character(Machine *m, const Call *call)
{
    const Value *code = call->args.self;
    int64_t number;
    if (!ev_integer(code, &number) || number < 0 || number > UINT32_MAX)
        return ev_blur(m, code);
    Buf text = {m->arena};
    utf8_add(&text, (uint32_t)number);
    return value_text_like(m->arena, code, buf_str(&text));
}

static const Value *to_code(Machine *m, const Call *call)
{
    const Value *text = ev_argument(call, 0);
    int64_t number;
    if (!text || !ev_integer(text, &number))
        return to_integer(m, &(Call){.more = ev_result_of(m, call)});
    return value_like(m->arena, text, (Alt){ALT_NUMBER, .number = number});
}

static const Value *to_bytes(Machine *m, const Call *call)
{
    const Value *value = ev_argument(call, 0);
    if (!value || value_may_be(value, ALT_TEXT) || value_may_be(value, ALT_OBJECT))
        return to_text(m, call);
    Items codes = ev_elements(m, value);
    if (codes.rest)
        return ev_blur(m, value);
    Values characters = {0};
    for (size_t i = 0; i < codes.count; i++)
        PUSH(m->arena, &characters, to_character(m, &(Call){.args.self = codes.items[i]}));
    return value_join_texts(m->arena, characters.items, characters.count, STR(""));
}

/* What is printed may be piped into a shell. Output that may not happen is kept all the same. */
void ev_output(Machine *m, const Value *text)
{
    if (m->is_outermost && !ev_is_muted(m))
        secrets_print(m->analysis, m->process, m->site, text);
    if (m->output.count >= LIMIT_EVAL_OUTPUT || text->count > 1)
        text = value_hole(m->arena, m->output.count < LIMIT_EVAL_OUTPUT ? HOLE_OUTPUT : HOLE_LOST,
                          text->taint);
    if (m->ending || ev_is_muted(m))
        return;
    if (m->output.count > LIMIT_EVAL_OUTPUT)
        text = value_tainted(m->arena, text, m->output.items[--m->output.count]->taint);
    PUSH(m->arena, &m->output, text);
}

static const Value *write_output(Machine *m, const Call *call)
{
    ev_output(m, ev_text(m, ev_argument(call, 0)));
    return m->number;
}

static const Value *leave(Machine *m, const Call *call)
{
    (void)call;
    ev_leave(m, &m->frame->exits[EXIT_RAISE]);
    return m->none;
}

/* What the code itself has put in the environment is sure, as a default is not. */
static const Value *get_variable(Machine *m, const Call *call)
{
    const Value *key = ev_argument(call, 0);
    Str name, text;
    const Value *set =
        value_known_text(key, &name) ? table_get(m->process->environment, name) : NULL;
    return value_known_text(set, &text) ? ev_derived(m, set, key) : NULL;
}

static const Value *to_truth(Machine *m, const Call *call)
{
    const Value *value = ev_argument(call, 0);
    return value ? ev_answer(m, value, &ev_is_true, NULL) : m->number;
}

static const Value *make_partial(Machine *m, const Call *call)
{
    return ev_partial(m, ev_argument(call, 0), ev_call_after(call, 1));
}

/* A list of the interpreter's own, which the front end keeps under the native's name. */
static const Value *kept_list(Machine *m, const Call *call)
{
    return ev_get(m, m->own, call->native->name);
}

const NamedNative ev_scalar_natives[] = {
    {STR_INIT("length"), length, NATIVE_NEEDS_ARGUMENT},
    {STR_INIT("text"), to_text, NATIVE_IS_EXACT},
    {STR_INIT("number"), some_number},
    {STR_INIT("unknown"), ev_result_of},
    {STR_INIT("integer"), to_integer},
    {STR_INIT("truth"), to_truth, NATIVE_IS_EXACT},
    {STR_INIT("character"), to_character, NATIVE_OF_ANY},
    {STR_INIT("code"), to_code},
    {STR_INIT("bytes"), to_bytes},
    {STR_INIT("get-variable"), get_variable, NATIVE_IS_EXACT},
    {STR_INIT("arguments"), kept_list, NATIVE_IS_EXACT},
    {STR_INIT("command-line"), kept_list, NATIVE_IS_EXACT},
    {STR_INIT("script-arguments"), kept_list, NATIVE_IS_EXACT},
    {STR_INIT("search-path"), kept_list},
    {STR_INIT("output"), write_output, NATIVE_NEEDS_ARGUMENT},
    {STR_INIT("exit"), leave},
    {STR_INIT("partial"), make_partial, NATIVE_NEEDS_ARGUMENT},
    {{0}},
};
