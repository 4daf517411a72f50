/* Matches and effects, placed in the user's own input. */
#include <stdlib.h>

#include "base/limits.h"
#include "engine/check.h"

enum { MOST_CALLERS = 3, MOST_LINKS = 6, MOST_SYNTAX_GAPS = 3, EXCERPT_BYTES = 120 };

typedef struct {
    Check *check;
    Arena *arena;
    size_t search_allowance; /* bytes; keeps the search for nested code linear */
    VEC(uint32_t) line_starts;
    PositionCursor cursor; /* within one line */
} Locator;

static Position position_of(Locator *locator, size_t offset)
{
    Str text = locator->check->report->text;
    if (locator->line_starts.count == 0)
        for (Str rest = text; locator->line_starts.count == 0 || rest.len; str_cut(&rest, '\n'))
            PUSH(locator->arena, &locator->line_starts, (uint32_t)(text.len - rest.len));
    size_t low = 0, high = locator->line_starts.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(locator->line_starts.items[middle] <= offset ? &low : &high) = middle;
    }
    Str line = str_skip(text, locator->line_starts.items[low]);
    if (locator->cursor.text.ptr != line.ptr)
        locator->cursor = (PositionCursor){line};
    Position position = position_at(&locator->cursor, offset - locator->line_starts.items[low]);
    position.line += (uint32_t)low;
    return position;
}

static bool find_in(Locator *locator, Site place, Str text, size_t *at)
{
    Str region = site_text(place);
    if (region.len > locator->search_allowance || text.len == 0)
        return false;
    locator->search_allowance -= region.len;
    *at = str_find(region, text);
    return *at != NOT_FOUND;
}

/* Where a stretch of nested code stands in the code that runs it, if it stands there as written. */
static bool find_as_written(Locator *locator, Site site, Site *found)
{
    const Source *source = site.source;
    Site places[] = {source->origin, source->parent};
    for (int whole = 1; whole >= 0; whole--) {
        for (size_t i = 0, at; i < COUNT_OF(places); i++) {
            if (!find_in(locator, places[i], whole ? source->text : site_text(site), &at))
                continue;
            uint32_t start = places[i].span.start + (uint32_t)at + (whole ? site.span.start : 0);
            *found = (Site){places[i].source, {start, start + site.span.end - site.span.start}};
            return true;
        }
    }
    return false;
}

static Str describe_nested(Locator *locator, Site site)
{
    Arena *arena = locator->arena;
    Str code = site_text(site), file = site.source->file;
    code = redact_excerpt(arena, str_cut(&code, '\n'), &locator->check->report->secrets);
    code = str_slice(code, 0, EXCERPT_BYTES);
    code = text_display(arena, code);
    if (file.len == 0)
        return str_copy(arena, code);
    Str workspace = locator->check->report->place.workspace;
    file = text_display(arena,
                        path_within(file, workspace) ? str_skip(file, workspace.len + 1) : file);
    uint32_t line = position_at(&(PositionCursor){site.source->text}, site.span.start).line;
    return str_format(arena, "%.*s:%u: %.*s", STR_ARG(file), line, STR_ARG(code));
}

/* Puts a line of a file before the chain of those that it leads to. */
static Str extend_chain(Locator *locator, Site site, Str chain, size_t links)
{
    if (links == 0)
        return describe_nested(locator, site);
    if (links > MOST_LINKS || site.source->file.len == 0)
        return chain;
    Str link = links == MOST_LINKS ? STR("…") : describe_nested(locator, site);
    return str_format(locator->arena, "%.*s → %.*s", STR_ARG(link), STR_ARG(chain));
}

/* False if the site lies in an earlier input. `nested` may be NULL. */
static bool span_in_input(Locator *locator, Site site, Span *span, Str *nested)
{
    if (!site.source)
        return false;
    for (size_t links = 0; site.source->parent.source;) {
        if (site.source->file.len == 0 && find_as_written(locator, site, &site))
            continue;
        if (nested)
            *nested = extend_chain(locator, site, *nested, links);
        links += links == 0 || site.source->file.len;
        site = site.source->parent;
    }
    const Source *source = site.source;
    if (source->input != locator->check->session->inputs)
        return false;
    size_t length = locator->check->report->text.len;
    size_t start = offsets_original(&source->map, site.span.start);
    size_t end = site.span.end > site.span.start
                     ? offsets_original(&source->map, site.span.end - 1) + 1
                     : start;
    start = start > length ? length : start;
    *span = (Span){(uint32_t)start, (uint32_t)(end > length ? length : end < start ? start : end)};
    return true;
}

/* The site itself or, for a function from an earlier input, the innermost call in this one. */
static Span main_span(Locator *locator, Site site, const Trace *trace, Str *nested)
{
    Span span = {0};
    if (span_in_input(locator, site, &span, nested))
        return span;
    if (nested && nested->len == 0 && site.source)
        *nested = describe_nested(locator, site);
    while (trace && !span_in_input(locator, trace->call, &span, NULL))
        trace = trace->caller;
    return span;
}

static Location location_of(Locator *locator, Span span)
{
    Position start = position_of(locator, span.start);
    return (Location){span, start, position_of(locator, span.end)};
}

static bool covers(Span outer, Span inner)
{
    return outer.start <= inner.start && inner.end <= outer.end;
}

static void add_note(Locator *locator, Notes *notes, Span main, Site site, const char *text)
{
    Span span;
    if (!span_in_input(locator, site, &span, NULL) || covers(main, span) || covers(span, main))
        return;
    for (size_t i = 0; i < notes->count; i++)
        if (covers(notes->items[i].location.span, span) &&
            covers(span, notes->items[i].location.span))
            return;
    PUSH(locator->arena, notes, (Note){location_of(locator, span), str_of(text)});
}

static Notes notes_for(Locator *locator, const Effect *effect, Span main)
{
    Notes notes = {0};
    add_note(locator, &notes, main, effect->origin,
             effect->path.len              ? "the path comes from here"
             : effect->host.len            ? "the address comes from here"
             : effect->kind == EFFECT_EVAL ? "the code comes from here"
             : effect->kind == EFFECT_EXEC ? "the program comes from here"
                                           : "the value comes from here");
    const Source *source = effect->site.source;
    if (source && source->parent.source && source->file.len)
        add_note(locator, &notes, main, source->origin, "the script is written here");
    else if (source)
        add_note(locator, &notes, main, source->parent, "the code is run here");
    const Trace *trace = effect->trace;
    for (int i = 0; trace && i < MOST_CALLERS; i++, trace = trace->caller)
        add_note(locator, &notes, main, trace->call, "called from here");
    return notes;
}

/* Adds each place where `value` stands within the site. False if there is none. */
static bool place_secret(Locator *locator, Site site, Str value)
{
    Report *report = locator->check->report;
    size_t before = report->secrets.places.count, at;
    Span span;
    if (!span_in_input(locator, site, &span, NULL))
        return false;
    Source input = {.text = report->text};
    while (find_in(locator, (Site){&input, span}, value, &at)) {
        span.start += (uint32_t)(at + value.len);
        PUSH(locator->arena, &report->secrets.places,
             (Span){span.start - (uint32_t)value.len, span.start});
    }
    return report->secrets.places.count > before;
}

static void gather_secrets(Locator *locator)
{
    const Analysis *analysis = locator->check->analysis;
    Secrets *secrets = &locator->check->report->secrets;
    for (size_t i = 0; i < analysis->secrets.count; i++) {
        NotedSecret secret = analysis->secrets.items[i];
        if (!place_secret(locator, secret.written, secret.text))
            place_secret(locator, secret.used, secret.text);
        if (i == 0 || !str_equal(secret.text, analysis->secrets.items[i - 1].text))
            PUSH(locator->arena, &secrets->values, str_copy(locator->arena, secret.text));
    }
}

typedef struct {
    const Match *match;
    Span span;
} Placed;

static int compare_numbers(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int compare_places(const Placed *a, const Placed *b)
{
    int order = compare_numbers(a->span.start, b->span.start);
    order = order ? order : compare_numbers(a->match->action, b->match->action);
    order = order ? order : str_compare(a->match->rule, b->match->rule);
    return order ? order : str_compare(a->match->message, b->match->message);
}

static int by_position(const void *left, const void *right)
{
    const Placed *a = left, *b = right;
    int order = compare_places(a, b);
    return order ? order : (a->match > b->match) - (a->match < b->match);
}

static int by_strictness(const void *left, const void *right)
{
    const Placed *a = left, *b = right;
    int order = compare_numbers(a->match->action, b->match->action);
    return order ? order : by_position(left, right);
}

/* Drops repeats, and what only adds noise: a warning on a call that is stopped anyway, and the
 * syntax errors that follow from the first few. */
static size_t select_findings(Placed *placed, size_t count)
{
    qsort(placed, count, sizeof *placed, by_strictness);
    size_t kept = 0, stops = 0, syntax_gaps = 0;
    for (size_t i = 0; i < count && kept < LIMIT_FINDINGS; i++) {
        const Match *match = placed[i].match;
        bool noise = kept > 0 && compare_places(&placed[kept - 1], &placed[i]) == 0;
        for (size_t j = 0; j < stops && match->action == ACTION_WARN && !match->waived_by.len &&
                           !match->trial.len;
             j++)
            noise |= covers(placed[i].span, placed[j].span);
        if (noise || (str_is(match->rule, "gap.syntax") && syntax_gaps++ >= MOST_SYNTAX_GAPS))
            continue;
        stops += match->action != ACTION_WARN;
        placed[kept++] = placed[i];
    }
    qsort(placed, kept, sizeof *placed, by_position);
    return kept;
}

static void add_finding(Locator *locator, Placed placed)
{
    const Match *match = placed.match;
    const Effect *effect = match->effect;
    Finding finding = {match->rule,
                       match->message,
                       match->advice,
                       match->action,
                       match->maybe,
                       location_of(locator, placed.span),
                       .waiver = match->waiver,
                       .trial = match->trial,
                       .waived_by = match->waived_by};
    main_span(locator, match->site, effect ? effect->trace : NULL, &finding.nested);
    if (effect) {
        finding.notes = notes_for(locator, effect, placed.span);
        finding.via = str_copy(locator->arena, text_display(locator->arena, effect->via));
    }
    const Secrets *secrets = &locator->check->report->secrets;
    finding.message = redact(locator->arena, finding.message, secrets);
    /* A waiver has to be exact, so one that would give a secret away is not offered. */
    if (!str_equal(finding.waiver, redact(locator->arena, finding.waiver, secrets)))
        finding.waiver = (Str){0};
    PUSH(locator->arena, &locator->check->report->findings, finding);
}

void findings_build(Check *check)
{
    Report *report = check->report;
    Locator locator = {check, &report->arena, 16 * LIMIT_INPUT_BYTES};
    gather_secrets(&locator);
    Placed *placed = NEW_ARRAY(locator.arena, Placed, check->matches.count);
    for (size_t i = 0; i < check->matches.count; i++) {
        const Match *match = &check->matches.items[i];
        const Trace *trace = match->effect ? match->effect->trace : NULL;
        placed[i] = (Placed){match, main_span(&locator, match->site, trace, NULL)};
    }
    size_t count = select_findings(placed, check->matches.count);
    locator.search_allowance = 16 * LIMIT_INPUT_BYTES;
    for (size_t i = 0; i < count; i++)
        add_finding(&locator, placed[i]);

    for (size_t i = 0; check->request->keep_effects && i < check->analysis->effects.count; i++) {
        const Effect *effect = check->analysis->effects.items[i];
        Span span = main_span(&locator, effect->site, effect->trace, NULL);
        Location location = location_of(&locator, span);
        PUSH(locator.arena, &report->effects,
             (LocatedEffect){effect, location, notes_for(&locator, effect, span)});
    }
}
