/* SARIF 2.1.0, with all that GitHub's code scanning requires. */
#include "base/json.h"
#include "scan/render.h"
#include "scan/render/line_hash.h"

#define SCHEMA_ID                                                                                  \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

enum { MOST_DESCRIPTION_BYTES = 1000 };

static const struct {
    const char *level, *severity;
} grades[] = {
    [ACTION_DENY] = {"error", "8.0"},
    [ACTION_ASK] = {"warning", "5.0"},
    [ACTION_WARN] = {"note", "2.0"},
};

static void open_member(Buf *out, const char *key, char bracket)
{
    json_key(out, key);
    json_open(out, bracket);
}

static void text_member(Buf *out, const char *key, Str text)
{
    open_member(out, key, '{');
    json_string_field(out, "text", text);
    json_close(out, '}');
}

/* In a message, square brackets would make a link and braces a placeholder. */
static Str as_message(Arena *arena, Str text)
{
    Buf out = {arena};
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '[' || c == ']' || c == '\\')
            buf_byte(&out, '\\');
        else if (c == '{' || c == '}')
            buf_byte(&out, c);
        buf_byte(&out, c);
    }
    return buf_str(&out);
}

static Str as_uri(Arena *arena, Str path)
{
    Buf uri = {arena};
    buf_text(&uri, str_starts(path, STR("/")) ? "file://" : "");
    for (size_t i = 0; i < path.len; i++)
        if (is_word(path.ptr[i]) || strchr("-./~", path.ptr[i]))
            buf_byte(&uri, path.ptr[i]);
        else
            buf_format(&uri, "%%%02X", (unsigned char)path.ptr[i]);
    return buf_str(&uri);
}

static void add_rule(Buf *out, const RuleCount *rule)
{
    Str help = as_message(out->arena, str_trim(rule->advice.len ? rule->advice : rule->rule));
    json_open(out, '{');
    json_string_field(out, "id", rule->rule);
    text_member(out, "shortDescription", rule->rule);
    text_member(out, "fullDescription", str_slice(help, 0, MOST_DESCRIPTION_BYTES));
    text_member(out, "help", help);
    open_member(out, "defaultConfiguration", '{');
    json_string_field(out, "level", str_of(grades[rule->action].level));
    json_close(out, '}');
    open_member(out, "properties", '{');
    json_string_field(out, "security-severity", str_of(grades[rule->action].severity));
    json_key(out, "tags");
    json_put_raw(out, STR("[\"security\"]"));
    buf_text(out, "}}");
}

static void add_location(Buf *out, const ScanFinding *found)
{
    json_open(out, '{');
    open_member(out, "physicalLocation", '{');
    open_member(out, "artifactLocation", '{');
    json_string_field(out, "uri", as_uri(out->arena, found->file->name));
    json_close(out, '}');
    open_member(out, "region", '{');
    json_int_field(out, "startLine", found->start.line);
    json_int_field(out, "startColumn", found->start.column);
    json_int_field(out, "endLine", found->end.line);
    json_int_field(out, "endColumn", found->end.column);
    buf_text(out, "}}}");
}

static void add_result(Buf *out, const ScanFinding *found, Str line_hash)
{
    json_open(out, '{');
    json_string_field(out, "ruleId", found->finding.rule);
    json_string_field(out, "level", str_of(grades[found->finding.action].level));
    text_member(out, "message", as_message(out->arena, scan_annotation(out->arena, found)));
    open_member(out, "locations", '[');
    add_location(out, found);
    json_close(out, ']');
    open_member(out, "partialFingerprints", '{');
    json_string_field(out, "primaryLocationLineHash", line_hash);
    json_string_field(out, "stile/v1", str_of(found->fingerprint));
    buf_text(out, "}}");
}

/* GitHub tells alerts apart by rule and line hash alone, and a line may hold a whole conversation.
 * So only a rule's first finding on a line has the hash that the upload action expects. */
static void add_results(Buf *out, const Scan *scan)
{
    Arena *arena = out->arena;
    StrVec hashes = {0};
    Tally seen = {0};
    for (size_t i = 0, last = 0; i < scan->finding_count; i++) {
        const ScanFinding *found = scan->findings[i];
        if (i == 0 || found->file != scan->findings[i - 1]->file) {
            for (last = i;
                 last + 1 < scan->finding_count && scan->findings[last + 1]->file == found->file;)
                last++;
            hashes = found->file->is_stored
                         ? line_hashes(arena, found->file->path, scan->findings[last]->start.line)
                         : (StrVec){0};
        }
        Str alert =
            str_format(arena, "%zu %u %.*s", last, found->start.line, STR_ARG(found->finding.rule));
        bool is_first = hashes.items && found->start.line <= hashes.count &&
                        tally_add(arena, &seen, alert) == 1;
        add_result(out, found,
                   is_first ? hashes.items[found->start.line - 1]
                            : str_format(arena, "%.16s:1", found->fingerprint));
    }
}

static void add_invocation(Buf *out, const Scan *scan)
{
    json_open(out, '{');
    json_bool_field(out, "executionSuccessful", scan->errors.count == 0);
    open_member(out, "toolExecutionNotifications", '[');
    for (size_t i = 0; i < scan->errors.count; i++) {
        json_open(out, '{');
        json_string_field(out, "level", STR("error"));
        text_member(out, "message", as_message(out->arena, scan->errors.items[i]));
        json_close(out, '}');
    }
    buf_text(out, "]}");
}

void scan_render_sarif(Buf *out, const Scan *scan)
{
    json_open(out, '{');
    json_string_field(out, "$schema", STR(SCHEMA_ID));
    json_string_field(out, "version", STR("2.1.0"));
    open_member(out, "runs", '[');
    json_open(out, '{');

    open_member(out, "tool", '{');
    open_member(out, "driver", '{');
    json_string_field(out, "name", STR("stile"));
    json_string_field(out, "semanticVersion", STR(STILE_VERSION));
    open_member(out, "rules", '[');
    for (size_t i = 0; i < scan->rules.count; i++)
        add_rule(out, &scan->rules.items[i]);
    buf_text(out, "]}}");

    json_string_field(out, "columnKind", STR("unicodeCodePoints"));
    open_member(out, "invocations", '[');
    add_invocation(out, scan);
    json_close(out, ']');
    open_member(out, "results", '[');
    add_results(out, scan);
    buf_text(out, "]}]}\n");
}
