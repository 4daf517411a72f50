#include "scan/findings.h"

#include <stdlib.h>

#define COMPARE(a, b) ((a) < (b) ? -1 : (a) > (b))

static int by_place(const void *left, const void *right)
{
    const ScanFinding *a = *(ScanFinding *const *)left, *b = *(ScanFinding *const *)right;
    int keys[] = {
        COMPARE(a->file, b->file),
        COMPARE(a->start.line, b->start.line),
        COMPARE(a->start.column, b->start.column),
        COMPARE(a->finding.action, b->finding.action),
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i])
            return keys[i];
    int order = str_compare(a->finding.message, b->finding.message);
    return order ? order : strcmp(a->fingerprint, b->fingerprint);
}

static int by_severity(const void *left, const void *right)
{
    const ScanFinding *a = *(ScanFinding *const *)left, *b = *(ScanFinding *const *)right;
    int order = COMPARE(a->finding.action, b->finding.action);
    return order ? order : by_place(left, right);
}

static int by_importance(const void *left, const void *right)
{
    const RuleCount *a = left, *b = right;
    int order =
        a->action != b->action ? COMPARE(a->action, b->action) : COMPARE(b->count, a->count);
    return order ? order : str_compare(a->rule, b->rule);
}

static void drop_least_severe(FindingCollector *collector)
{
    Scan *scan = collector->scan;
    if (scan->finding_count <= collector->listed)
        return;
    qsort(scan->findings, scan->finding_count, sizeof *scan->findings, by_severity);
    for (; scan->finding_count > collector->listed; scan->summary.omitted++)
        free(scan->findings[--scan->finding_count]);
}

/* Moves the string to `*room`, or if that is NULL only measures it. */
static size_t pack_text(Str *text, char **room)
{
    if (*room && text->len) {
        text->ptr = memcpy(*room, text->ptr, text->len);
        *room += text->len;
    }
    return text->len;
}

static size_t pack_texts(ScanFinding *found, char *room)
{
    Finding *finding = &found->finding;
    Str *texts[] = {&found->inferred, &found->agent,     &found->tool,        &found->code,
                    &finding->rule,   &finding->message, &finding->advice,    &finding->via,
                    &finding->nested, &finding->waiver,  &finding->waived_by, &finding->trial};
    size_t bytes = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        bytes += pack_text(texts[i], &room);
    for (size_t i = 0; i < finding->notes.count; i++)
        bytes += pack_text(&finding->notes.items[i].text, &room);
    return bytes;
}

/* A copy in a single allocation. */
static ScanFinding *pack(ScanFinding found)
{
    size_t note_bytes = found.finding.notes.count * sizeof(Note);
    ScanFinding *copy = malloc(sizeof found + note_bytes + pack_texts(&found, NULL));
    if (!copy)
        return NULL;
    *copy = found;
    if (note_bytes)
        copy->finding.notes.items = memcpy(copy + 1, found.finding.notes.items, note_bytes);
    pack_texts(copy, (char *)(copy + 1) + note_bytes);
    return copy;
}

static void count_rule(Scan *scan, const Finding *finding, bool unchecked)
{
    size_t at = 0;
    while (at < scan->rules.count && !str_equal(scan->rules.items[at].rule, finding->rule))
        at++;
    if (at == scan->rules.count)
        PUSH(&scan->arena, &scan->rules,
             (RuleCount){str_copy(&scan->arena, finding->rule), .action = ACTION_OFF,
                         .unchecked = unchecked});
    RuleCount *rule = &scan->rules.items[at];
    if (rule->count++ == 0 || str_compare(finding->advice, rule->advice) < 0)
        rule->advice = str_copy(&scan->arena, finding->advice);
    rule->action = finding->action < rule->action ? finding->action : rule->action;
}

static bool count(Scan *scan, const ScanFinding *found)
{
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    scan->arena.exhausted = &exhausted;
    count_rule(scan, &found->finding, found->unchecked);
    Action action = found->finding.action;
    ++*(found->unchecked ? &scan->summary.unchecked : &scan->summary.by_action[action]);
    scan->worst = action < scan->worst ? action : scan->worst;
    return true;
}

static bool keep(FindingCollector *collector, ScanFinding *copy)
{
    Scan *scan = collector->scan;
    if (scan->finding_count / 2 >= collector->listed)
        drop_least_severe(collector);
    if (scan->finding_count == collector->capacity) {
        size_t capacity = collector->capacity * 2 + 64;
        ScanFinding **larger = realloc(scan->findings, capacity * sizeof *larger);
        if (!larger)
            return false;
        scan->findings = larger;
        collector->capacity = capacity;
    }
    scan->findings[scan->finding_count++] = copy;
    return true;
}

void collector_add(FindingCollector *collector, const ScanFinding *finding)
{
    ScanFinding *copy = pack(*finding);
    pthread_mutex_lock(&collector->lock);
    if (!copy || !count(collector->scan, copy) || !keep(collector, copy)) {
        collector->out_of_memory = true;
        free(copy);
    }
    pthread_mutex_unlock(&collector->lock);
}

void collector_finish(FindingCollector *collector)
{
    Scan *scan = collector->scan;
    drop_least_severe(collector);
    if (scan->finding_count)
        qsort(scan->findings, scan->finding_count, sizeof *scan->findings, by_place);
    if (scan->rules.count)
        qsort(scan->rules.items, scan->rules.count, sizeof(RuleCount), by_importance);
}
