/* What tr prints. Marks pass through it unchanged. */
#include "commands/commands.h"
#include "value/codec.h"
#include "value/edit.h"

typedef struct {
    Str from, to; /* `to` is empty if it deletes */
    bool inverted;
} Translation;

/* One of tr's sets, with its ranges and classes written out. */
static bool expand_set(Arena *arena, const Value *given, Str *characters)
{
    static const char *const classes[][2] = {
        {"[:lower:]", "a-z"},       {"[:upper:]", "A-Z"}, {"[:alpha:]", "A-Za-z"},
        {"[:alnum:]", "0-9A-Za-z"}, {"[:digit:]", "0-9"}, {"[:space:]", "\t-\r "},
        {"[:blank:]", "\t "},
    };
    Str set;
    if (!value_known_text(given, &set))
        return false;
    set = codec_unescape(arena, set, ESCAPES_C);
    for (size_t i = 0; i < COUNT_OF(classes) && text_has(set, ':'); i++)
        set = text_replace(arena, set, str_of(classes[i][0]), str_of(classes[i][1]), UNLIMITED);
    Buf out = {arena};
    for (size_t i = 0; i < set.len; i++) {
        int low = (unsigned char)set.ptr[i];
        int high = i + 2 < set.len && set.ptr[i + 1] == '-' ? (unsigned char)set.ptr[i += 2] : low;
        for (int c = low; c <= high; c++)
            buf_byte(&out, (char)c);
    }
    *characters = buf_str(&out);
    return text_is_ascii(set) && !str_contains(set, STR("[:"));
}

/* -1 if it is deleted. */
static int translated(const Translation *tr, char c)
{
    size_t at = str_find_last_byte(tr->from, c);
    if ((at != NOT_FOUND) == tr->inverted || is_mark(c))
        return (unsigned char)c;
    return tr->to.len ? tr->to.ptr[at < tr->to.len ? at : tr->to.len - 1] : -1;
}

const Value *tr_output(ModelFrame *frame, const Value *text, Values sets)
{
    Arena *arena = frame->arena;
    Translation tr = {.inverted = frame_has(frame, "invert")};
    bool deletes = frame_has(frame, "delete");
    if (sets.count != (deletes ? 1 : 2) || !expand_set(arena, sets.items[0], &tr.from) ||
        !(deletes || (expand_set(arena, sets.items[1], &tr.to) && tr.to.len)))
        return NULL;
    bool makes_name = tr.inverted && translated(&tr, '/') != '/' && translated(&tr, ' ') != ' ' &&
                      !(text->taint.kinds & ~(unsigned)(TAINT_OUTSIDE_FILE | TAINT_ASSUMED));
    const Value *result = NULL;
    FOR_EACH (one, arena, text) {
        Str before = alt_of(one).text;
        Buf out = {arena};
        budget_spend_bytes(frame->analysis->budget, (1 + before.len) * (1 + tr.from.len / 32));
        for (size_t i = 0; i < before.len; i++) {
            int c = translated(&tr, before.ptr[i]);
            if (c >= 0)
                buf_byte(&out, makes_name && is_open_hole((char)c) && (char)c != HOLE_LOST
                                   ? HOLE_TEMP
                                   : (char)c);
        }
        result = value_join(arena, result, value_text_like(arena, one, buf_str(&out)));
    }
    return value_tainted(arena, result, values_taint(sets));
}
