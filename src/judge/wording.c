#include "judge/wording.h"

#include "policy/yaml/write.h"

enum { LONGEST_FIELD = 160 };

/* The field that says what an effect is done to. */
static Facet main_field(const Subject *subject)
{
    const Effect *effect = subject->effect;
    if (effect->path.len)
        return FACET_PATH;
    if (effect->kind == EFFECT_CONNECT || effect->kind == EFFECT_LISTEN)
        return FACET_HOST;
    bool by_text = effect->kind == EFFECT_EVAL || effect->kind == EFFECT_GAP ||
                   (effect->kind == EFFECT_ACTION && effect->text.len);
    return by_text ? FACET_TEXT : FACET_NAME;
}

static void put_field(Buf *out, const Subject *subject, Facet field)
{
    Str whole = subject_text(subject, field), rest = str_trim(whole);
    if (field == FACET_HOST && !whole.len)
        rest = subject->effect->path.len ? subject->effect->path : STR("the network");
    if (whole.len && whole.ptr == subject->effect->path.ptr)
        rest = path_spelt(out->arena, subject->effect->platform, rest);
    size_t end = rest.len;
    Str line = str_cut(&rest, '\n');
    size_t length = line.len > LONGEST_FIELD ? LONGEST_FIELD : line.len;
    while (length && ((unsigned char)str_at(line, length) & 0xC0) == 0x80)
        length--;
    buf_add(out, text_display(out->arena, str_slice(line, 0, length)));
    if (length < end)
        buf_text(out, "...");
}

Str message_for(const Subject *subject, const Rule *rule)
{
    Buf out = {subject->matcher.arena};
    if (!rule->message.len) {
        buf_format(&out, "%s ",
                   rule->match.count ? effect_kind_name(subject->effect->kind) : "has");
        put_field(&out, subject, main_field(subject));
    }
    for (Str rest = rule->message; rest.len;) {
        Str after = str_skip(rest, 1), name = rest.ptr[0] == '{' ? str_cut(&after, '}') : (Str){0};
        Facet field;
        unsigned kinds;
        if (name.len && field_from_name(name, &field, &kinds)) {
            put_field(&out, subject, field);
            rest = after;
        } else {
            buf_byte(&out, rest.ptr[0]);
            rest = str_skip(rest, 1);
        }
    }
    return str_trim(buf_str(&out));
}

/* A pattern for the field, or empty if all that would cover it is one that covers everything. */
static Str narrow_pattern(const Subject *subject, Facet field)
{
    Arena *arena = subject->matcher.arena;
    Str text = subject_text(subject, field), known = text_known_prefix(text);
    if (field == FACET_PATH) {
        if (known.len < text.len)
            known = str_slice(known, 0, str_find_last_byte(known, '/'));
        return known.len > 1 ? pattern_quote(arena, known) : (Str){0};
    }
    if (!known.len || known.len > LONGEST_FIELD || (field == FACET_HOST && known.len < text.len))
        return (Str){0};
    return str_concat(arena, pattern_quote(arena, known),
                      known.len < text.len ? STR("*") : STR(""));
}

void waiver_append(Buf *out, const Subject *subject, const Rule *rule)
{
    const Effect *effect = subject->effect;
    bool runs_download = (effect->kind == EFFECT_EVAL || effect->kind == EFFECT_EXEC) &&
                         (effect->taint.kinds & TAINT_NETWORK);
    Facet field = runs_download ? FACET_HOST : main_field(subject);
    Str pattern = narrow_pattern(subject, field);
    /* For doubt about a value, the command that uses it is all that can be named. */
    if (!pattern.len && !runs_download && !text_known_prefix(subject_text(subject, field)).len) {
        field = FACET_VIA;
        pattern = narrow_pattern(subject, field);
    }
    const char *key = field_name(field, effect->kind);
    if (!pattern.len || !key)
        return;
    buf_format(out, "%s- {rule: %.*s, match: {%s: ", out->len ? "\n" : "", STR_ARG(rule->id), key);
    yaml_put_text(out, pattern);
    /* The program alone would often waive the whole rule. */
    Str args = field == FACET_NAME && effect->kind == EFFECT_EXEC
                   ? narrow_pattern(subject, FACET_ARGS)
                   : (Str){0};
    if (args.len) {
        buf_text(out, ", args: ");
        yaml_put_text(out, args);
    }
    buf_text(out, "}, reason: WHY}");
}
