#include "compile/reading.h"

#include "compile/literal.h"

#define TEST_KEYS "when document record"
#define ROUTE_KEYS "at id speaker directory session text code call arguments records pass"

typedef struct {
    Loader *loader;
    Buf out;
    const Node *node; /* for errors */
} TableWriter;

static void put_test(TableWriter *writer, Str text);

/* Like str_cut(), but passes over what is in brackets. */
static Str cut_outside(Str *rest, const char *separators)
{
    size_t at = 0;
    for (int depth = 0; at < rest->len && (depth || !strchr(separators, rest->ptr[at])); at++)
        depth += (rest->ptr[at] == '[') - (rest->ptr[at] == ']');
    Str taken = str_slice(*rest, 0, at);
    *rest = str_skip(*rest, at + 1);
    return taken;
}

static void put_literal(Buf *out, Str text)
{
    buf_text(out, literal_text(out->arena, text));
}

/* `ending` is `=a|b`, `:kind` or nothing. */
static void put_ending(TableWriter *writer, Str ending)
{
    Buf *out = &writer->out;
    if (str_take(&ending, STR("="))) {
        buf_text(out, ".values = ");
        put_literal(out, str_replace_byte(out->arena, ending, '|', ' '));
    } else if (str_take(&ending, STR(":"))) {
        if (!str_among(ending, "text list object true"))
            loader_unknown(writer->loader, writer->node, "kind", ending, "text list object true");
        buf_text(out, ".kind = WANT_");
        for (size_t i = 0; i < ending.len; i++)
            buf_byte(out, to_upper(ending.ptr[i]));
    }
}

static void put_route(TableWriter *writer, Str choices, Str ending)
{
    Buf *out = &writer->out;
    Str steps = cut_outside(&choices, "|"), key = cut_outside(&steps, "/");
    if (!key.len)
        loader_fail(writer->loader, writer->node, "a route has an empty step");
    Str name = str_is(key, ".") ? (Str){0} : key.ptr[0] == '[' ? STR("*") : key;
    buf_format(out, "&(const JsonRoute){.key = %s", literal_str(out->arena, name));
    if (key.ptr[0] == '[') {
        buf_text(out, ", .where = ");
        put_test(writer, str_replace_byte(out->arena, str_slice(key, 1, key.len - 1), ',', ' '));
    }
    if (choices.len) {
        buf_text(out, ", .otherwise = ");
        put_route(writer, choices, ending);
    }
    buf_text(out, steps.len ? ", .then = " : ", ");
    if (steps.len)
        put_route(writer, steps, ending);
    else
        put_ending(writer, ending);
    buf_byte(out, '}');
}

static void put_query(TableWriter *writer, Str text)
{
    Str rest = text, choices = cut_outside(&rest, "=:");
    put_route(writer, choices, str_skip(text, choices.len));
}

static void put_test(TableWriter *writer, Str text)
{
    Buf *out = &writer->out;
    size_t end = str_find(text, STR(" or "));
    Str words = str_slice(text, 0, end), word = str_cut(&words, ' ');
    buf_format(out, "&(const JsonTest){.negated = %d, .route = ", str_take(&word, STR("!")));
    put_query(writer, word);
    if (words.len) {
        buf_text(out, ", .also = ");
        put_test(writer, words);
    }
    if (end != NOT_FOUND) {
        buf_text(out, ", .otherwise = ");
        put_test(writer, str_skip(text, end + 4));
    }
    buf_byte(out, '}');
}

/* A scalar, or a list of them with `separator` between. A line may be folded after a `|`. */
static Str joined(TableWriter *writer, const Node *node, const char *separator)
{
    Buf text = {writer->out.arena};
    for (size_t i = 0; i < node_count(node); i++) {
        Str item = node_text(writer->loader, node_item(node, i));
        buf_text(&text, i ? separator : "");
        for (size_t at = 0; at < item.len; at++)
            if (item.ptr[at] != ' ' || at == 0 || item.ptr[at - 1] != '|')
                buf_byte(&text, item.ptr[at]);
    }
    return buf_str(&text);
}

static void put_rows(TableWriter *writer, const Node *rows);

static void put_field(TableWriter *writer, Str key, const Node *value)
{
    Buf *out = &writer->out;
    writer->node = value;
    buf_format(out, "\n#line %u \"%.*s\"\n.%.*s = ", value->where.line, STR_ARG(value->file),
               STR_ARG(key));
    if (str_among(key, TEST_KEYS)) {
        put_test(writer, joined(writer, value, " or "));
    } else if (str_among(key, ROUTE_KEYS)) {
        put_query(writer, joined(writer, value, "|"));
    } else if (str_is(key, "as") && value->kind == NODE_SEQUENCE) {
        buf_text(out, "(const ShapeRule[])");
        put_rows(writer, value);
    } else if (str_is(key, "events")) {
        put_rows(writer, value);
    } else if (str_is(key, "program")) {
        put_literal(out, node_text(writer->loader, value));
    } else if (str_among(key, "as with reads")) {
        const char *prefix = str_is(key, "as") ? "shape" : str_is(key, "with") ? "with" : "tool";
        buf_format(out, "%s_%.*s", prefix, STR_ARG(value->text));
    } else if (value->kind == NODE_SCALAR && (str_is(value->text, "true") || str_is(key, "rest"))) {
        buf_add(out, value->text);
    } else {
        put_literal(out, joined(writer, value, " "));
    }
    buf_byte(out, ',');
}

static void put_rows(TableWriter *writer, const Node *rows)
{
    buf_byte(&writer->out, '{');
    for (size_t i = 0; i < node_count(rows); i++) {
        const Node *row = node_item(rows, i);
        node_expect_mapping(writer->loader, row);
        buf_text(&writer->out, "{.present = true,");
        for (size_t j = 0; j < row->pairs.count; j++)
            put_field(writer, row->pairs.items[j].key->text, row->pairs.items[j].value);
        buf_text(&writer->out, "},");
    }
    buf_text(&writer->out, "{0}}");
}

static void put_section(TableWriter *writer, Buf *head, Str section, const Node *node)
{
    static const char *const types[][2] = {{"formats", "Format"},    {"tools", "ToolKind"},
                                           {"agents", "Agent"},      {"tags", "CallTag"},
                                           {"line_magics", "Magic"}, {"cell_magics", "Magic"},
                                           {"tokens", "TokenPrefix"}};
    Buf *out = &writer->out;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (str_is(section, types[i][0])) {
            buf_format(out, "const %s table_%s[] = ", types[i][1], types[i][0]);
            put_rows(writer, node);
            buf_text(out, ";\n");
        }
    for (size_t i = 0; i < node->pairs.count; i++) {
        Str name = node->pairs.items[i].key->text;
        const Node *value = node->pairs.items[i].value;
        if (str_is(section, "shapes")) {
            buf_format(head, "extern const ShapeRule shape_%.*s[];\n", STR_ARG(name));
            buf_format(out, "const ShapeRule shape_%.*s[] = ", STR_ARG(name));
            put_rows(writer, value);
        } else {
            buf_format(out, "const char %.*s_%.*s[] = ", STR_ARG(section), STR_ARG(name));
            put_literal(out, joined(writer, value, str_is(section, "words") ? " " : "\n"));
        }
        buf_text(out, ";\n");
    }
}

Str emit_reading(Loader *loader, const Node *const *files, size_t count)
{
    TableWriter writer = {loader, {loader->arena}};
    Buf head = {loader->arena};
    buf_text(&head, "/* Made from rules/reading/. */\n#include \"extract/tables.h\"\n"
                    "#include \"hook/agents.h\"\n");
    for (size_t i = 0; i < count; i++) {
        node_expect_keys(
            loader, files[i],
            "formats tools agents tags line_magics cell_magics tokens shapes words phrases");
        for (size_t j = 0; j < files[i]->pairs.count; j++)
            put_section(&writer, &head, files[i]->pairs.items[j].key->text,
                        files[i]->pairs.items[j].value);
    }
    return str_concat(loader->arena, buf_str(&head), buf_str(&writer.out));
}
