/* JSON read into a tree that remembers byte positions, and written into a Buf. */
#pragma once

#include "base/offsets.h"
#include "base/str.h"

typedef enum { JSON_NULL, JSON_BOOL, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonKind;

/* Borrows from the document. Walk children with `for (c = json->first; c; c = c->next)`. */
typedef struct Json {
    JsonKind kind;
    bool escaped; /* a string that needs json_string() to decode it */
    Str raw;      /* the value as written, quotes and brackets included */
    Str key;      /* decoded, when the parent is an object */
    const struct Json *first, *next;
} Json;

typedef struct {
    size_t offset;
    const char *cause;
} JsonError;

/* One whole value, or NULL with any `*error` filled in. Strings are not checked to be UTF-8. */
const Json *json_parse(Arena *arena, Str document, JsonError *error);

/* All of these accept NULL and the wrong kind, and then give NULL, false or empty. */
/* The last member with that key, as in Python and JavaScript. */
const Json *json_get(const Json *object, const char *key);
bool json_has_kind(const Json *json, JsonKind kind);
bool json_is_true(const Json *json);
/* Whether it is a string equal to the ASCII `text`. */
bool json_is(const Json *json, const char *text);
bool json_to_int(const Json *json, int64_t *out);
Str json_string(Arena *arena, const Json *json);
/* The same, and maps decoded offsets to offsets in `json->raw`. */
Str json_string_mapped(Arena *arena, const Json *json, OffsetMap *map);

/* Writers add commas themselves: call json_key() and then write one value. */
void json_open(Buf *out, char bracket);
void json_close(Buf *out, char bracket);
void json_key(Buf *out, const char *key);
/* Invalid UTF-8 becomes U+FFFD. Control and bidi characters are escaped. */
void json_put_string(Buf *out, Str text);
/* Text that is already JSON, such as `null`. */
void json_put_raw(Buf *out, Str json);
/* A value that json_parse() accepted from outside: on one line, and escaped as strings are. */
void json_put_copy(Buf *out, Str json);

void json_string_field(Buf *out, const char *key, Str text);
/* Left out if the text is empty. */
void json_optional_field(Buf *out, const char *key, Str text);
void json_strings_field(Buf *out, const char *key, StrVec texts);
void json_int_field(Buf *out, const char *key, int64_t number);
void json_bool_field(Buf *out, const char *key, bool truth);
/* These two are left out if false or zero. */
void json_flag_field(Buf *out, const char *key, bool flag);
void json_count_field(Buf *out, const char *key, uint64_t count);

/* Any stretch of JSON, written with `'` for `"`, as in "{'path':%.*s,'line':%u". `%s` and `%.*s`
 * become strings, and `%d`, `%u` and `%zu` numbers. A comma goes before it if one is needed. */
void json_format(Buf *out, const char *format, ...) PRINTF_LIKE(2);

/* Characters that can disguise or reorder text on a screen. */
bool is_deceptive(uint32_t code_point);
