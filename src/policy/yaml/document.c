/* libyaml's events into a tree. */
#include "policy/yaml/document.h"

#include <yaml.h>

#include "base/limits.h"

typedef struct {
    Str name;
    const Node *node;
    size_t size; /* in nodes, with aliases expanded */
} Anchor;

typedef struct {
    Loader *loader;
    Str file, text;
    yaml_parser_t parser;
    yaml_event_t event;
    VEC(Anchor) anchors;
    size_t size;
} YamlReader;

static Position position_of(yaml_mark_t mark)
{
    return (Position){(uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

static bool stands_at_tab(const YamlReader *reader)
{
    yaml_mark_t mark = reader->parser.problem_mark;
    Str rest = reader->text;
    for (size_t line = 0; line < mark.line && rest.len; line++)
        str_cut(&rest, '\n');
    return str_at(rest, mark.column) == '\t';
}

static _Noreturn void fail_syntax(YamlReader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    Node at = {.file = reader->file, .where = position_of(parser->problem_mark)};
    if (parser->error == YAML_MEMORY_ERROR)
        longjmp(*reader->loader->arena->exhausted, 1);
    if (parser->error == YAML_READER_ERROR) {
        PositionCursor cursor = {reader->text};
        size_t offset = parser->problem_offset;
        at.where = position_at(&cursor, offset < reader->text.len ? offset : reader->text.len);
        loader_fail(reader->loader, &at, "%s; save the file as UTF-8 text", parser->problem);
    }
    if (stands_at_tab(reader))
        loader_fail(reader->loader, &at, "invalid YAML: a tab; indent with spaces");
    if (parser->context)
        loader_fail(reader->loader, &at, "invalid YAML: %s (%s that starts on line %zu)",
                    parser->problem, parser->context, parser->context_mark.line + 1);
    loader_fail(reader->loader, &at, "invalid YAML: %s", parser->problem);
}

static yaml_event_type_t advance(YamlReader *reader)
{
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event))
        fail_syntax(reader);
    return reader->event.type;
}

static Node *new_node(YamlReader *reader)
{
    Node *node = NEW(reader->loader->arena, Node);
    node->file = reader->file;
    node->where = position_of(reader->event.start_mark);
    return node;
}

static void count_nodes(YamlReader *reader, const Node *at, size_t count)
{
    reader->size += count;
    if (reader->size > LIMIT_YAML_NODES)
        loader_fail(reader->loader, at, "the file expands to more than %d values",
                    LIMIT_YAML_NODES);
}

/* An anchor is recorded once its node is complete, so no alias can make a cycle. */
static const Node *resolve_alias(YamlReader *reader, const Node *at)
{
    Str name = str_of((const char *)reader->event.data.alias.anchor);
    for (size_t i = reader->anchors.count; i-- > 0;) {
        if (str_equal(reader->anchors.items[i].name, name)) {
            count_nodes(reader, at, reader->anchors.items[i].size);
            return reader->anchors.items[i].node;
        }
    }
    loader_fail(reader->loader, at, "unknown alias '*%.*s'; quote text that starts with '*'",
                STR_ARG(name));
}

static const Node *read_node(YamlReader *reader, unsigned depth);

static const Node *find_key(const Node *mapping, Str text)
{
    for (size_t i = 0; i < mapping->pairs.count; i++)
        if (str_equal(mapping->pairs.items[i].key->text, text))
            return mapping->pairs.items[i].key;
    return NULL;
}

static void add_pair(Loader *loader, Node *mapping, NodePair pair)
{
    if (mapping->pairs.count == LIMIT_YAML_KEYS)
        loader_fail(loader, pair.key, "more than %d keys in one mapping", LIMIT_YAML_KEYS);
    PUSH(loader->arena, &mapping->pairs, pair);
}

/* `<<: *base` supplies the keys that the mapping lacks. */
static void merge(Loader *loader, Node *mapping, const Node *bases)
{
    for (size_t i = 0; i < node_count(bases); i++) {
        const Node *base = node_item(bases, i);
        node_expect_mapping(loader, base);
        for (size_t k = 0; k < base->pairs.count; k++)
            if (!find_key(mapping, base->pairs.items[k].key->text))
                add_pair(loader, mapping, base->pairs.items[k]);
    }
}

static void read_pairs(YamlReader *reader, Node *mapping, unsigned depth)
{
    Loader *loader = reader->loader;
    NodePair merged = {0};
    while (advance(reader) != YAML_MAPPING_END_EVENT) {
        const Node *key = read_node(reader, depth);
        if (key->kind != NODE_SCALAR)
            loader_fail(loader, key, "a key must be text; quote text that starts with '{' or '['");
        bool merges = !key->quoted && str_is(key->text, "<<");
        const Node *earlier = merges ? merged.key : find_key(mapping, key->text);
        if (earlier)
            loader_fail(loader, key, "duplicate key '%.*s'; it is also on line %u",
                        STR_ARG(key->text), earlier->where.line);
        advance(reader);
        NodePair pair = {key, read_node(reader, depth)};
        if (merges)
            merged = pair;
        else
            add_pair(loader, mapping, pair);
    }
    merge(loader, mapping, merged.value);
}

static const Node *read_node(YamlReader *reader, unsigned depth)
{
    Arena *arena = reader->loader->arena;
    const yaml_event_t *event = &reader->event;
    Node *node = new_node(reader);
    if (event->type == YAML_ALIAS_EVENT)
        return resolve_alias(reader, node);
    if (depth == LIMIT_YAML_DEPTH)
        loader_fail(reader->loader, node, "nested more than %d deep", LIMIT_YAML_DEPTH);

    size_t size_before = reader->size;
    count_nodes(reader, node, 1);
    /* The three kinds of event begin alike, with an anchor and a tag. */
    if (event->data.scalar.tag)
        loader_fail(reader->loader, node,
                    "tags are not supported; quote text that starts with '!'");
    Str anchor = str_of((const char *)event->data.scalar.anchor);
    if (anchor.len && reader->anchors.count >= LIMIT_YAML_ANCHORS)
        loader_fail(reader->loader, node, "more than %d anchors", LIMIT_YAML_ANCHORS);
    anchor = anchor.len ? str_copy(arena, anchor) : anchor;
    if (event->type == YAML_SCALAR_EVENT) {
        Str text = {(const char *)event->data.scalar.value, event->data.scalar.length};
        node->text = str_copy(arena, text);
        node->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        node->kind = NODE_SEQUENCE;
        while (advance(reader) != YAML_SEQUENCE_END_EVENT)
            PUSH(arena, &node->items, read_node(reader, depth + 1));
    } else {
        node->kind = NODE_MAPPING;
        read_pairs(reader, node, depth + 1);
    }
    if (anchor.len)
        PUSH(arena, &reader->anchors, (Anchor){anchor, node, reader->size - size_before});
    return node;
}

static const Node *read_stream(YamlReader *reader)
{
    advance(reader);
    if (advance(reader) == YAML_STREAM_END_EVENT)
        return new_node(reader);
    advance(reader);
    const Node *root = read_node(reader, 0);
    advance(reader);
    if (advance(reader) != YAML_STREAM_END_EVENT)
        loader_fail(reader->loader, new_node(reader), "a second YAML document; remove this '---'");
    return root;
}

/* The parser holds heap memory, so both kinds of jump stop here on their way out. Returns the
 * jump that the caller must resume, or NULL. */
static jmp_buf *read_guarded(YamlReader *reader, const Node **root)
{
    Loader *loader = reader->loader;
    jmp_buf *outer_failed = loader->failed, *outer_exhausted = loader->arena->exhausted;
    jmp_buf failed, exhausted;
    jmp_buf *volatile resume = NULL;
    loader->failed = &failed;
    loader->arena->exhausted = &exhausted;
    if (setjmp(failed))
        resume = outer_failed;
    else if (setjmp(exhausted))
        resume = outer_exhausted;
    else
        *root = read_stream(reader);
    loader->failed = outer_failed;
    loader->arena->exhausted = outer_exhausted;
    return resume;
}

const Node *document_parse(Loader *loader, Str file, Str bytes)
{
    YamlReader reader = {.loader = loader, .file = file};
    reader.text = encoding_to_utf8(loader->arena, bytes);
    if (!yaml_parser_initialize(&reader.parser))
        longjmp(*loader->arena->exhausted, 1);
    const char *input = reader.text.ptr ? reader.text.ptr : "";
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)input, reader.text.len);
    yaml_parser_set_encoding(&reader.parser, YAML_UTF8_ENCODING);

    const Node *root = NULL;
    jmp_buf *resume = read_guarded(&reader, &root);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    if (resume)
        longjmp(*resume, 1);
    return root;
}
