/* Reading the nodes of a document, and saying what is wrong with one. */
#include "policy/regex.h"
#include "policy/yaml/document.h"

enum { LONGEST_SUGGESTION = 63, MOST_CHOICES_LISTED = 200 };

void loader_fail(Loader *loader, const Node *node, const char *format, ...)
{
    Buf error = {loader->arena};
    if (node)
        buf_format(&error, "%.*s:%u:%u: ", STR_ARG(node->file), node->where.line,
                   node->where.column);
    va_list args;
    va_start(args, format);
    buf_vformat(&error, format, args);
    va_end(args);
    loader->error = buf_str(&error);
    longjmp(*loader->failed, 1);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edits, where swapping two neighbours is one and case is free. */
static size_t edit_distance(Str a, Str b)
{
    if (a.len > LONGEST_SUGGESTION || b.len > LONGEST_SUGGESTION)
        return SIZE_MAX;
    size_t rows[3][LONGEST_SUGGESTION + 1] = {{0}};
    for (size_t i = 0; i <= a.len; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b.len; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            size_t cost = to_lower(a.ptr[i - 1]) != to_lower(b.ptr[j - 1]);
            row[j] = smaller(above[j - 1] + cost, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a.ptr[i - 1] == b.ptr[j - 2] && a.ptr[i - 2] == b.ptr[j - 1])
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a.len % 3][b.len];
}

Str nearest_word(Str name, const char *known)
{
    Str best = {0};
    size_t best_distance = 2 + name.len / 4;
    for (Str rest = str_of(known); rest.len;) {
        Str word = str_cut(&rest, ' ');
        size_t distance = edit_distance(name, word);
        if (name.len > 4 && str_ends(word, name))
            distance = smaller(distance, 2);
        if (word.len && distance < best_distance) {
            best = word;
            best_distance = distance;
        }
    }
    return best;
}

void loader_unknown(Loader *loader, const Node *node, const char *what, Str name, const char *known)
{
    Buf hint = {loader->arena};
    Str nearest = nearest_word(name, known), rest = str_trim(str_of(known));
    if (nearest.len) {
        buf_format(&hint, "; did you mean '%.*s'?", STR_ARG(nearest));
    } else if (rest.len <= MOST_CHOICES_LISTED) {
        while (rest.len) {
            Str word = str_cut(&rest, ' ');
            buf_text(&hint, !hint.len ? "; use " : rest.len ? ", " : " or ");
            buf_add(&hint, word);
        }
    }
    loader_fail(loader, node, "unknown %s '%.*s'%s", what, STR_ARG(name), buf_str(&hint).ptr);
}

bool node_is_blank(const Node *node)
{
    return !node || (node->kind == NODE_SCALAR && !node->quoted &&
                     (node->text.len == 0 || str_is(node->text, "null")));
}

const Node *node_get(const Node *mapping, const char *key)
{
    Str wanted = str_of(key);
    for (size_t i = 0; mapping && i < mapping->pairs.count; i++) {
        if (str_equal(mapping->pairs.items[i].key->text, wanted))
            return mapping->pairs.items[i].value;
    }
    return NULL;
}

const Node *node_require(Loader *loader, const Node *mapping, const char *key)
{
    const Node *value = node_get(mapping, key);
    if (node_is_blank(value))
        loader_fail(loader, value ? value : mapping, "'%s' is missing", key);
    return value;
}

static const char *describe(const Node *node)
{
    return node->kind == NODE_SCALAR     ? "text"
           : node->kind == NODE_SEQUENCE ? "a list"
                                         : "a mapping";
}

void node_expect_mapping(Loader *loader, const Node *node)
{
    if (!node_is_blank(node) && node->kind != NODE_MAPPING)
        loader_fail(loader, node, "expected 'key: value' pairs, not %s", describe(node));
}

void node_expect_keys(Loader *loader, const Node *node, const char *keys)
{
    node_expect_mapping(loader, node);
    for (size_t i = 0; node && i < node->pairs.count; i++) {
        const Node *key = node->pairs.items[i].key;
        if (!str_among(key->text, keys))
            loader_unknown(loader, key, "key", key->text, keys);
    }
}

Str node_text(Loader *loader, const Node *node)
{
    if (node->kind != NODE_SCALAR)
        loader_fail(loader, node, "expected text, not %s; quote text that holds ': ', '{' or '['",
                    describe(node));
    return node->text;
}

bool node_bool(Loader *loader, const Node *node)
{
    Str word = str_lower(loader->arena, node->text);
    if (str_among(word, "true yes on"))
        return true;
    if (!str_among(word, "false no off"))
        loader_fail(loader, node, "expected true or false");
    return false;
}

size_t node_choice(Loader *loader, const Node *node, const char *what, const char *choices)
{
    Str word = node_text(loader, node), rest = str_of(choices);
    for (size_t index = 0; rest.len; index++) {
        if (str_equal_nocase(str_cut(&rest, ' '), word))
            return index;
    }
    loader_unknown(loader, node, what, word, choices);
}

Language node_language(Loader *loader, const Node *node, bool (*test)(Language))
{
    node_choice(loader, node, "language", language_names(loader->arena, test));
    return language_from_name(node->text);
}

Str node_regex(Loader *loader, const Node *node)
{
    const char *cause;
    size_t offset;
    if (!regex_compile(loader->arena, node_text(loader, node), &cause, &offset))
        loader_fail(loader, node, "invalid regular expression: %s, at character %zu", cause,
                    offset + 1);
    return node->text;
}

size_t node_count(const Node *node)
{
    return node_is_blank(node) ? 0 : node->kind == NODE_SEQUENCE ? node->items.count : 1;
}

const Node *node_item(const Node *node, size_t index)
{
    return node->kind == NODE_SEQUENCE ? node->items.items[index] : node;
}

Str node_origin(Arena *arena, const Node *node)
{
    return str_format(arena, "%.*s:%u", STR_ARG(node->file), node->where.line);
}
