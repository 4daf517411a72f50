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
    json_format(out, "{'id':%.*s,'shortDescription':{'text':%.*s}", STR_ARG(rule->rule),
                STR_ARG(rule->rule));
    json_format(out, "'fullDescription':{'text':%.*s},'help':{'text':%.*s}",
                STR_ARG(str_slice(help, 0, MOST_DESCRIPTION_BYTES)), STR_ARG(help));
    json_format(out, "'defaultConfiguration':{'level':%s}", grades[rule->action].level);
    json_format(out, "'properties':{'security-severity':%s,'tags':['security']}}",
                grades[rule->action].severity);
}

static void add_result(Buf *out, const ScanFinding *found, Str line_hash)
{
    Str message = as_message(out->arena, scan_annotation(out->arena, found));
    json_format(out, "{'ruleId':%.*s,'level':%s,'message':{'text':%.*s}",
                STR_ARG(found->finding.rule), grades[found->finding.action].level,
                STR_ARG(message));
    json_format(out, "'locations':[{'physicalLocation':{'artifactLocation':{'uri':%s}",
                as_uri(out->arena, found->file->name).ptr);
    json_format(out, "'region':{'startLine':%u,'startColumn':%u,'endLine':%u,'endColumn':%u}}}]",
                found->start.line, found->start.column, found->end.line, found->end.column);
    json_format(out, "'partialFingerprints':{'primaryLocationLineHash':%s,'stile/v1':%s}}",
                line_hash.ptr, found->fingerprint);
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

void scan_render_sarif(Buf *out, const Scan *scan)
{
    json_format(out, "{'$schema':'" SCHEMA_ID "','version':'2.1.0','runs':[{");
    json_format(out, "'tool':{'driver':{'name':'stile','semanticVersion':%s,'rules':[",
                STILE_VERSION);
    for (size_t i = 0; i < scan->rules.count; i++)
        add_rule(out, &scan->rules.items[i]);
    json_format(out, "]}},'columnKind':'unicodeCodePoints','invocations':[{");
    json_bool_field(out, "executionSuccessful", scan->errors.count == 0);
    json_format(out, "'toolExecutionNotifications':[");
    for (size_t i = 0; i < scan->errors.count; i++)
        json_format(out, "{'level':'error','message':{'text':%s}}",
                    as_message(out->arena, scan->errors.items[i]).ptr);
    json_format(out, "]}],'results':[");
    add_results(out, scan);
    buf_text(out, "]}]}\n");
}
