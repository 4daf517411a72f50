#include "model/nested.h"

#include "base/limits.h"
#include "base/unicode.h"
#include "model/files.h"
#include "value/edit.h"

enum { DOWNLOADED = TAINT_NETWORK | TAINT_SOCKET };

bool nested_record(Analysis *analysis, const Process *process, Site site, Str language,
                   const Value *code)
{
    Str text = alt_of(code).text;
    bool unknown = text_is_unknown(text);
    Effect *effect = emit(analysis, process, site, EFFECT_EVAL);
    effect->name = language;
    effect->text = text;
    effect->origin = code->origin;
    effect->resolved = !unknown && !text_has(text, HOLE_LOST);
    /* In known code a download is only an argument, unless its hole turns out to be a command. */
    effect->taint = unknown ? code->taint : (Taint){code->taint.kinds & ~DOWNLOADED};
    return !unknown;
}

static void add_script(Analysis *analysis, const Process *process, Site site, Language language,
                       const Value *code, Str file, Scripts *scripts)
{
    Arena *arena = analysis->arena;
    Str name = str_of(language_name(language_family(language)));
    if (!nested_record(analysis, process, site, name, code))
        return;
    Str text = alt_of(code).text;
    budget_spend_bytes(analysis->budget, text.len);
    /* PowerShell's files and encoded commands may be UTF-16, whose mark has been read as `??`. */
    if (language == LANG_POWERSHELL && text_has(text, '\0')) {
        str_take(&text, STR("??"));
        text = text_from_bytes(arena, encoding_to_utf8(arena, text));
    }
    if (language_is_shell(language)) /* they skip NUL bytes */
        text = text_replace(arena, text, STR("\0"), STR(""), UNLIMITED);
    else if (file.len)
        str_take(&text, STR("\xEF\xBB\xBF"));
    Source *source = NEW(arena, Source);
    *source = (Source){.text = text, .file = file, .parent = site, .origin = code->origin};
    Script script = {language, source, code->taint, .arguments_known = true};
    PUSH(arena, scripts, script);
    PUSH(arena, &analysis->scripts, script);
}

Scripts nested_code(Analysis *analysis, const Process *process, Site site, Language language,
                    const Value *code)
{
    Scripts scripts = {0};
    FOR_EACH (one, analysis->arena, value_as_text(analysis->arena, code))
        add_script(analysis, process, site, language, one, (Str){0}, &scripts);
    return scripts;
}

/* A script that calls itself is followed once more, for the arguments that it passes. */
static bool is_running_twice(Site site, Str file)
{
    int count = 0;
    for (const Source *source = site.source; source; source = source->parent.source)
        count += str_equal(source->file, file);
    return count >= 2;
}

static void add_seen(Arena *arena, const Value *contents, bool is_stream, Values *seen)
{
    if (!contents)
        return;
    FOR_EACH (one, arena, contents) {
        Alt alt = alt_of(one);
        /* A file that a build step made is no more suspect than one that was there already. */
        bool unseen = alt.kind != ALT_TEXT ||
                      (text_is_unknown(alt.text) && !is_stream && !text_has(alt.text, HOLE_LOST) &&
                       !(contents->taint.kinds & (DOWNLOADED | TAINT_DECODED)));
        if (!unseen)
            PUSH(arena, seen, one);
    }
}

Values nested_contents(Analysis *analysis, const Process *process, Str path)
{
    Arena *arena = analysis->arena;
    bool is_stream =
        str_starts(path, STR("/dev/fd/")) || str_among(path, "/dev/stdin /proc/self/fd/0");
    const Value *contents =
        process->remote ? table_get(analysis->files, path) : files_load(analysis, path);
    if (is_stream && !contents)
        contents = process->input;
    Values seen = {0};
    if (!contents && text_has_glob(path) && !text_has_open_hole(path)) {
        StrVec matches = files_matching(analysis, path);
        for (size_t i = 0; i < matches.count; i++)
            add_seen(arena, files_load(analysis, matches.items[i]), false, &seen);
    }
    add_seen(arena, contents, is_stream, &seen);
    return seen;
}

const Value *nested_seen(Analysis *analysis, const Process *process, const Value *path,
                         bool written_only)
{
    const Value *contents = NULL;
    FOR_ALTS (file, files_resolve(analysis, process, path)) {
        if (written_only && !table_get(analysis->files, file->text))
            continue;
        Values seen = nested_contents(analysis, process, file->text);
        contents = value_join(analysis->arena, contents, values_any(analysis->arena, seen));
    }
    return contents;
}

Scripts nested_file(Analysis *analysis, const Process *process, Site site, Language language,
                    const Value *path)
{
    Scripts scripts = {0};
    files_read(analysis, process, site, path, 0);
    FOR_ALTS (resolved, files_resolve(analysis, process, path)) {
        Str file = resolved->text;
        Values contents = nested_contents(analysis, process, file);
        for (size_t j = 0; j < contents.count && !is_running_twice(site, file); j++)
            add_script(analysis, process, site, language, contents.items[j], file, &scripts);
    }
    return scripts;
}

bool nesting_enter(Analysis *analysis, const Process *process, Site site)
{
    if (analysis->nesting == LIMIT_NESTING) {
        emit_gap(analysis, process, site, "budget", STR("code is nested within code too deeply"));
        return false;
    }
    analysis->nesting++;
    return true;
}

void nesting_leave(Analysis *analysis)
{
    analysis->nesting--;
}

const Value *nested_run(Analysis *analysis, const Process *process, Site site, Scripts scripts,
                        Values arguments)
{
    const Value *output = NULL;
    analysis->uncertain += scripts.count > 1;
    for (size_t i = 0; i < scripts.count && nesting_enter(analysis, process, site); i++) {
        Script script = scripts.items[i];
        script.arguments = arguments;
        Process child = *process;
        output =
            value_join(analysis->arena, output, analysis->interpret(analysis, &child, &script));
        nesting_leave(analysis);
    }
    analysis->uncertain -= scripts.count > 1;
    Taint taint = process->input ? process->input->taint : (Taint){0};
    return output ? output : value_hole(analysis->arena, HOLE_OUTPUT, taint);
}
