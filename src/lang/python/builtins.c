/* The builtins that are Python's alone. */
#include "lang/python/interpret.h"

static const Value *text_or(Machine *m, const Call *call, Str keyword, Str fallback)
{
    const Value *value = ev_keyword(call, keyword);
    return value && value_is(value, ALT_TEXT) ? value : value_text(m->arena, fallback);
}

static const Value *print(Machine *m, const Call *call)
{
    const Value *file = ev_keyword(call, STR("file"));
    /* All that matters of what the outermost script prints is whether a secret is in it. */
    if (!file && m->is_outermost && !(ev_taint_of_call(m, call).kinds & TAINT_PLAINTEXT))
        return m->none;
    Values parts = {0};
    for (size_t i = 0; i < call->args.positional.count + (call->more != NULL); i++)
        PUSH(m->arena, &parts, ev_text(m, ev_argument(call, i, NULL)));
    Str separator = value_summary(m->arena, text_or(m, call, STR("sep"), STR(" ")));
    const Value *line = value_concat(m->arena, ev_join_texts(m, parts, separator),
                                     text_or(m, call, STR("end"), STR("\n")));
    Call *write = ev_args(m, line, NULL);
    if (file && !value_is(file, ALT_NONE))
        ev_call_method(m, file, STR("write"), write);
    else
        ev_output(m, line);
    return m->none;
}

/* Bytes are text to us, so only the codecs that are not character sets do anything. */
static const Value *recode(Machine *m, const Call *call)
{
    (void)m;
    const Value *given = ev_argument(call, 0, "encoding");
    Str codec;
    return !given || (value_known_text(given, &codec) && !str_ends(codec, STR("escape")))
               ? call->args.self
               : NULL;
}

const NamedNative py_builtin_natives[] = {
    {STR_INIT("print"), print},
    {STR_INIT("recode"), recode, NATIVE_OF_TEXT},

    {{0}},
};
