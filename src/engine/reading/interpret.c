/* Interpreting one reading of a block: where it starts, and how much of what it does counts. */
#include "base/limits.h"
#include "engine/reading/reading.h"
#include "model/work/work.h"

static bool is_doubt(const Effect *effect)
{
    if (effect->taint.kinds & TAINT_NETWORK)
        return false;
    return effect->guessed || (effect->kind == EFFECT_EXEC && !text_is_known(effect->name)) ||
           (effect->kind == EFFECT_EVAL && !effect->resolved) || text_is_unknown(effect->path);
}

static bool passes_return(const Effect *effect)
{
    if (effect->kind != EFFECT_EXEC || effect->arg_count < 2 || is_doubt(effect) ||
        effect->site.source->parent.source)
        return false;
    return value_has_mark(effect->args[effect->arg_count - 1], '\r');
}

static bool counts(Check *check, const Effect *effect, Keep keep)
{
    if (keep == KEEP_RETURNS)
        return passes_return(effect);
    if (effect->kind == EFFECT_GAP)
        return !str_is(effect->name, "syntax");
    if (keep == KEEP_COMMAND_LINES && is_doubt(effect))
        keep = untagged_is_prose(check, effect->site) ? KEEP_DEFINITE : KEEP_EFFECTS;
    /* A name with a stray carriage return is not the file that it looks like. */
    return !text_has(effect->path, '\r') && (keep == KEEP_EFFECTS || !is_doubt(effect));
}

void reading_keep(Check *check, size_t first, Keep keep)
{
    Effects *effects = &check->analysis->effects;
    size_t kept = first;
    for (size_t i = first; i < effects->count; i++)
        if (keep == KEEP_ALL || counts(check, effects->items[i], keep))
            effects->items[kept++] = effects->items[i];
    effects->count = kept;
}

/* What a notebook's kernel starts inherits its directory and environment. */
Process reading_process(const Check *check, const Block *block)
{
    const Kernel *parent = &check->session->kernels[LANG_PYTHON];
    Process process = input_process(check);
    if (block->in_cell && parent->started && !check->request->cwd.len) {
        process.cwd = parent->process.cwd;
        process.environment = parent->process.environment;
    }
    return process;
}

/* Where a shell that we take to persist does not, each `cd project` seems to go one deeper. */
static Str shallow_path(Arena *arena, Str path, const void *context)
{
    (void)context;
    for (size_t at = 0, depth = 0; at + 2 < path.len; at++)
        if (path.ptr[at] == '/' && ++depth > LIMIT_SESSION_DEPTH)
            return str_format(arena, "%.*s/%c", (int)at, path.ptr, HOLE_OUTPUT);
    return path;
}

void reading_interpret(Check *check, const Block *block, Kernel *kernel, Keep keep)
{
    Analysis *analysis = check->analysis;
    size_t first = analysis->effects.count;
    Process fresh = reading_process(check, block);
    if (kernel && (!kernel->started || check->request->cwd.len))
        kernel->process.cwd = fresh.cwd;
    if (kernel) {
        kernel->process.cwd = value_map_text(check->arena, kernel->process.cwd, shallow_path, NULL);
        kernel->started = true;
    }
    Script script = {block->language, input_enter(check, block).source,
                     .memory = kernel ? &kernel->memory : NULL,
                     .may_stop = check->request->may_stop};
    PUSH(check->arena, &analysis->scripts, script);
    analysis->interpret(analysis, kernel ? &kernel->process : &fresh, &script);
    reading_keep(check, first, keep);
}

void reading_aside(Check *check, const Block *block, Kernel *kernel, Keep keep)
{
    Analysis *analysis = check->analysis;
    const Table *files = analysis->files, *links = analysis->links;
    WorkStretch done = work_stretch(analysis);
    reading_interpret(check, block, kernel, keep);
    work_set_aside(analysis, &done);
    analysis->files = files;
    analysis->links = links;
}

Kernel *reading_kernel(Check *check, const Block *block)
{
    Language language = block->language;
    Session *session = check->session;
    bool reply = check->report->language == LANG_MARKDOWN;
    Kernel *kernel = &session->kernels[language_family(language)];
    if (!language_is_shell(language))
        return reply || block->in_cell || session->options.keep_python ? kernel : NULL;
    return (reply || session->options.keep_shell) && !block->in_cell ? kernel : NULL;
}

void reading_main(Check *check, const Block *block)
{
    Kernel *kernel = reading_kernel(check, block);
    bool is_shell = language_is_shell(block->language);
    /* Most executors give each block of a reply a process of its own. */
    if (kernel && kernel->started && check->report->language == LANG_MARKDOWN &&
        (is_shell || !value_equal(kernel->process.cwd, input_process(check).cwd)))
        reading_aside(check, block, NULL, KEEP_DEFINITE);
    reading_interpret(check, block, kernel, KEEP_ALL);
}
