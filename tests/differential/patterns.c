/* Prints what stile expects programs to run. `explain` gives null for any word that is not fully
 * known, which anything would match; here such a word keeps its alternatives and its known parts.
 *
 * Input: {"lang": …, "code": …} on each line. Output: {"doubt": …, "calls": [argv, …]} on each
 * line, where a word is a list: whether it is plural, then its alternatives, each a list of texts
 * and nulls. */
#include <stdio.h>

#include "base/json.h"
#include "base/limits.h"
#include "engine/engine.h"
#include "os/lines.h"

static void put_pieces(Buf *out, Str text)
{
    json_open(out, '[');
    while (text.len) {
        Str known = text_known_prefix(text);
        if (known.len)
            json_put_string(out, known);
        else
            json_put_raw(out, STR("null"));
        text = str_skip(text, known.len ? known.len : 1);
    }
    json_close(out, ']');
}

static void put_call(Buf *out, const Effect *effect)
{
    json_open(out, '[');
    for (size_t i = 0; i < effect->arg_count; i++) {
        const Value *word = value_as_text(out->arena, effect->args[i]);
        json_open(out, '[');
        json_put_raw(out, word->plural ? STR("true") : STR("false"));
        FOR_ALTS (alt, word)
            put_pieces(out, alt->text);
        json_close(out, ']');
    }
    json_close(out, ']');
}

/* The rule under which the report says that it could not follow the code, if it does. */
static Str doubt_of(const Report *report)
{
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        if (finding->action <= ACTION_ASK && (str_starts(finding->rule, STR("gap.")) ||
                                              str_starts(finding->rule, STR("code.unresolved"))))
            return finding->rule;
    }
    return (Str){0};
}

static void put_report(Buf *out, const Report *report)
{
    json_open(out, '{');
    json_string_field(out, "doubt", doubt_of(report));
    json_key(out, "calls");
    json_open(out, '[');
    for (size_t i = 0; i < report->effects.count; i++)
        if (report->effects.items[i].effect->kind == EFFECT_EXEC)
            put_call(out, report->effects.items[i].effect);
    json_close(out, ']');
    json_close(out, '}');
}

int main(void)
{
    const SessionOptions options = {.place = {.workspace = STR("/workspace")}};
    Arena arena = arena_make(SIZE_MAX, NULL);
    LineReader lines = lines_open(0, LIMIT_INPUT_BYTES);
    while (lines_next(&lines)) {
        JsonError error;
        const Json *json = json_parse(&arena, lines.line, &error);
        Request request = {
            .code = json_string(&arena, json_get(json, "code")),
            .language = language_from_name(json_string(&arena, json_get(json, "lang"))),
            .keep_effects = true,
        };
        Report *report = engine_check(policy_preset(STR("default")), &options, &request);
        if (!json || !report)
            return 1;
        Buf out = {&arena};
        put_report(&out, report);
        puts(buf_str(&out).ptr);
        report_free(report);
        arena_release(&arena);
    }
    lines_release(&lines);
    return 0;
}
