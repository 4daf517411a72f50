/* Builtins that take and give single values. */
#include "base/unicode.h"
#include "lang/python/interpret.h"

static const Value *to_text(Machine *m, const Call *call)
{
    const Value *value = py_argument(call, 0, "object");
    return value ? py_str(m, call->site, value) : value_text(m->arena, STR(""));
}

static const Value *to_repr(Machine *m, const Call *call)
{
    const Value *value = py_argument(call, 0, NULL);
    return value ? py_repr(m, call->site, value) : NULL;
}

static const Value *to_formatted(Machine *m, const Call *call)
{
    const Value *value = py_argument(call, 0, NULL);
    return value ? py_format_value(m, call->site, value, 0, py_argument(call, 1, NULL)) : NULL;
}

/* A count or a truth says nothing of a secret, but a process id keeps its origin. */
const Value *py_some_number(Machine *m, const Call *call)
{
    (void)call;
    return m->number;
}

static const Value *to_integer(Machine *m, const Call *call)
{
    const Value *value = py_argument(call, 0, NULL), *base = py_argument(call, 1, "base");
    int64_t number = 0, radix = 10;
    Str text;
    if (!value || (!base && value_known_number(value, &number)))
        return value_number(m->arena, number);
    if (!base || !value_known_text(value, &text) || !value_known_number(base, &radix) ||
        radix < 2 || radix > 36 || text.len > 12)
        return value_tainted(m->arena, m->number, py_taint_within(m, call->site, value));
    str_take(&text, STR("0x"));
    for (size_t i = 0; i < text.len; i++)
        number = number * radix + digit_value(text.ptr[i]);
    return value_like(m->arena, value, (Alt){ALT_NUMBER, .number = number});
}

static const Value *length(Machine *m, const Call *call)
{
    const Value *value = py_argument(call, 0, NULL);
    Str text;
    if (!value)
        return NULL;
    if (value_known_text(value, &text)) {
        budget_spend_bytes(m->budget, text.len);
        return value_number(m->arena, (int64_t)utf8_length(text));
    }
    return m->number;
}

static const Value *character_of(Machine *m, const Value *code, const void *site)
{
    int64_t number;
    if (!py_integer(code, &number) || number < 0 || number > UINT32_MAX)
        return py_blur(m, *(const Site *)site, code);
    Buf text = {m->arena};
    utf8_add(&text, (uint32_t)number);
    return value_text_like(m->arena, code, buf_str(&text));
}

static const Value *to_character(Machine *m, const Call *call)
{
    const Value *code = py_argument(call, 0, NULL);
    return code ? py_each(m, code, character_of, &call->site) : NULL;
}

static const Value *to_code(Machine *m, const Call *call)
{
    const Value *text = py_argument(call, 0, NULL);
    int64_t number;
    if (!text || !py_integer(text, &number))
        return to_integer(m, &(Call){call->site, .more = py_result_of(m, call)});
    return value_like(m->arena, text, (Alt){ALT_NUMBER, .number = number});
}

static const Value *to_bytes(Machine *m, const Call *call)
{
    const Value *value = py_argument(call, 0, NULL);
    if (!value || value->alts[0].kind == ALT_TEXT || value->alts[0].kind == ALT_OBJECT)
        return to_text(m, call);
    Items codes = py_elements(m, call->site, value);
    if (codes.rest)
        return py_blur(m, call->site, value);
    Values characters = {0};
    for (size_t i = 0; i < codes.count; i++)
        PUSH(m->arena, &characters, character_of(m, codes.items[i], &call->site));
    return value_join_texts(m->arena, characters.items, characters.count, STR(""));
}

static const Value *from_hex(Machine *m, const Call *call)
{
    return py_apply_model(m, STR("binascii.unhexlify"), NULL, call);
}

static const Value *text_or(Machine *m, const Value *value, Str fallback)
{
    return value && value->alts[0].kind == ALT_TEXT ? value : value_text(m->arena, fallback);
}

/* What is printed may be piped into a shell. Output that may not happen is kept all the same. */
static void add_output(Machine *m, const Value *text)
{
    bool is_vague = m->output.count >= LIMIT_EVAL_OUTPUT || text->count > 1;
    if (is_vague)
        text = value_hole(m->arena, m->output.count < LIMIT_EVAL_OUTPUT ? HOLE_OUTPUT : HOLE_LOST,
                          text->taint);
    if (m->output.count > LIMIT_EVAL_OUTPUT)
        text = value_tainted(m->arena, text, m->output.items[--m->output.count]->taint);
    if (!m->ending)
        PUSH(m->arena, &m->output, text);
}

static const Value *print(Machine *m, const Call *call)
{
    const Value *file = py_keyword(call, STR("file"));
    bool to_file = file && file->alts[0].kind != ALT_NAME && file->alts[0].kind != ALT_NONE;
    /* Nothing reads what the outermost script prints. */
    if (!to_file && (file || m->analysis->nesting == 0))
        return m->none;
    Values parts = {0};
    for (size_t i = 0; i < call->args.positional.count; i++)
        PUSH(m->arena, &parts, py_str(m, call->site, call->args.positional.items[i]));
    if (call->more)
        PUSH(m->arena, &parts, py_str(m, call->site, call->more));
    Str separator = text_or(m, py_keyword(call, STR("sep")), STR(" "))->alts[0].text;
    const Value *line = value_concat(m->arena, py_join_texts(m, parts, separator),
                                     text_or(m, py_keyword(call, STR("end")), STR("\n")));
    Call write = py_call_of(m, call->site, line, NULL);
    if (to_file)
        py_call_method(m, file, STR("write"), &write);
    else
        add_output(m, line);
    return m->none;
}

static const Value *write_output(Machine *m, const Call *call)
{
    const Value *text = py_argument(call, 0, NULL);
    if (text)
        add_output(m, py_str(m, call->site, text));
    return m->number;
}

static const Value *leave(Machine *m, const Call *call)
{
    (void)call;
    py_leave(m, EXIT_RAISE);
    return m->none;
}

Intrinsic *py_scalar_builtin(Str name)
{
    static const NamedIntrinsic table[] = {
        {STR_INIT("builtins.print"), print},
        {STR_INIT("builtins.len"), length},
        {STR_INIT("builtins.str"), to_text},
        {STR_INIT("builtins.repr"), to_repr},
        {STR_INIT("builtins.format"), to_formatted},
        {STR_INIT("builtins.int"), to_integer},
        {STR_INIT("builtins.bool"), py_some_number},
        {STR_INIT("builtins.isinstance"), py_some_number},
        {STR_INIT("builtins.issubclass"), py_some_number},
        {STR_INIT("builtins.hasattr"), py_some_number},
        {STR_INIT("builtins.callable"), py_some_number},
        {STR_INIT("builtins.any"), py_some_number},
        {STR_INIT("builtins.all"), py_some_number},
        {STR_INIT("builtins.chr"), to_character},
        {STR_INIT("builtins.ord"), to_code},
        {STR_INIT("builtins.bytes"), to_bytes},
        {STR_INIT("builtins.bytearray"), to_bytes},
        {STR_INIT("builtins.bytes.fromhex"), from_hex},
        {STR_INIT("builtins.bytearray.fromhex"), from_hex},
        {STR_INIT("builtins.exit"), leave},
        {STR_INIT("builtins.quit"), leave},
        {STR_INIT("sys.exit"), leave},
        {STR_INIT("os._exit"), leave},
        {STR_INIT("sys.stdout.write"), write_output},
        {STR_INIT("sys.stdout.buffer.write"), write_output},
        {STR_INIT("textwrap.dedent"), py_shift_lines},
        {STR_INIT("textwrap.indent"), py_shift_lines},
        {STR_INIT("json.loads"), py_parse_json},
        {STR_INIT("json.load"), py_parse_json},
        {STR_INIT("json.dumps"), py_write_json},
        {STR_INIT("json.dump"), py_write_json},
        {STR_INIT("string.Template.substitute"), py_format_template},
        {STR_INIT("string.Template.safe_substitute"), py_format_template},
    };
    return py_find_intrinsic(table, COUNT_OF(table), name);
}
