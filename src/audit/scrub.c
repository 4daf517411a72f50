#include "audit/scrub.h"

#include "engine/redact/redact.h"

/* A shorter value, such as `1`, is removed only where it stands as a word. */
enum { TELLING_BYTES = 4 };

/* Members that hold only stile's own words or the caller's settings, and that readers rely on. */
#define OWN_MEMBERS                                                                                \
    "verdict observed lang rule action advice request code_sha256 workspace cwd home tmpdir "      \
    "status limit kind reason change sha256 grants"

static bool stands_alone(Str text, size_t at, size_t length)
{
    return (at == 0 || !is_word(text.ptr[at - 1])) && !is_word(str_at(text, at + length));
}

static void mark_whole(Str text, Str secret, bool *hidden)
{
    size_t marked = 0;
    for (size_t at = 0, gap; (gap = str_find(str_skip(text, at), secret)) != NOT_FOUND; at++) {
        at += gap;
        if (secret.len < TELLING_BYTES && !stands_alone(text, at, secret.len))
            continue;
        for (marked = marked > at ? marked : at; marked < at + secret.len; marked++)
            hidden[marked] = true;
    }
}

/* A limit can cut output in the middle of a value. */
static void mark_cut(Str text, Str secret, bool *hidden)
{
    for (size_t length = secret.len - 1; length >= TELLING_BYTES; length--) {
        if (str_ends(text, str_slice(secret, 0, length))) {
            memset(hidden + text.len - length, true, length);
            return;
        }
    }
}

/* Everything is marked before anything is replaced, since secrets may overlap. */
static Str scrub_text(Arena *arena, Str text, StrVec secrets, bool may_be_cut)
{
    bool *hidden = NEW_ARRAY(arena, bool, text.len + 1);
    for (size_t i = 0; i < secrets.count; i++) {
        mark_whole(text, secrets.items[i], hidden);
        if (may_be_cut)
            mark_cut(text, secrets.items[i], hidden);
    }
    Buf out = {arena};
    for (size_t i = 0; i < text.len; i++) {
        bool begins = hidden[i] && (i == 0 || !hidden[i - 1]);
        buf_text(&out, begins ? REDACTED : "");
        if (!hidden[i] || text.ptr[i] == '\n') /* lines keep their numbers */
            buf_byte(&out, text.ptr[i]);
    }
    return buf_str(&out);
}

static void put_scrubbed(Buf *out, const Json *json, StrVec secrets)
{
    bool is_object = json->kind == JSON_OBJECT;
    if (str_among(json->key, OWN_MEMBERS) || json->kind < JSON_STRING) {
        json_put_raw(out, json->raw);
    } else if (json->kind == JSON_STRING) {
        json_put_string(out, scrub_text(out->arena, json_string(out->arena, json), secrets,
                                        str_among(json->key, "stdout stderr")));
    } else {
        json_open(out, is_object ? '{' : '[');
        for (const Json *item = json->first; item; item = item->next) {
            if (is_object) {
                json_put_string(out, item->key);
                buf_byte(out, ':');
            }
            put_scrubbed(out, item, secrets);
        }
        json_close(out, is_object ? '}' : ']');
    }
}

/* As JSON holds it, with U+FFFD for what is not UTF-8. */
static Str as_logged(Arena *arena, Str secret)
{
    Buf quoted = {arena};
    JsonError error;
    json_put_string(&quoted, secret);
    return json_string(arena, json_parse(arena, buf_str(&quoted), &error));
}

Str scrub_json(Arena *arena, const Json *json, StrVec secrets)
{
    /* A value read from a file often ends in a newline, which the shell drops on the way. */
    StrVec sought = {0};
    for (size_t i = 0; i < secrets.count; i++)
        if (str_trim(secrets.items[i]).len)
            PUSH(arena, &sought, as_logged(arena, str_trim(secrets.items[i])));
    Buf out = {arena};
    put_scrubbed(&out, json, sought);
    return buf_str(&out);
}
