/* Some text means one thing as it stands and another once cleaned, and one thing in a fresh shell
 * and another after the blocks before it. We run the cleaned text, but another executor might take
 * any reading, so each that could run is analysed. */
#include "engine/reading.h"

#include "base/limits.h"
#include "lang/lang.h"
#include "model/apply.h"
#include "model/files.h"
#include "model/work/work.h"
#include "syntax/bash/bash.h"

static bool has_unix_line_ends(Str text)
{
    return !str_contains(text, STR("\r\n"));
}

/* Drops the bytes that `dropped` picks. */
static Block without(Check *check, const Block *block, bool (*dropped)(Str code, size_t at))
{
    Block cleaned = *block;
    Buf code = {check->arena};
    cleaned.map = (OffsetMap){0};
    budget_spend_bytes(check->analysis->budget, block->code.len);
    for (size_t at = 0; at < block->code.len; at++) {
        if (dropped(block->code, at))
            continue;
        offsets_mark(check->arena, &cleaned.map, code.len, offsets_original(&block->map, at));
        buf_byte(&code, block->code.ptr[at]);
    }
    cleaned.code = buf_str(&code);
    return cleaned;
}

static bool is_line_end_return(Str code, size_t at)
{
    return code.ptr[at] == '\r' && (at + 1 == code.len || code.ptr[at + 1] == '\n');
}

static bool is_idle_return(Str code, size_t at)
{
    return is_line_end_return(code, at) && (at == 0 || code.ptr[at - 1] != '\\');
}

static bool is_unreadable(Str code, size_t at)
{
    return code.ptr[at] == UNREADABLE;
}

static ShProgram parse_shell(Check *check, Str text)
{
    return bash_parse(check->arena, check->analysis->budget, text, SH_DIALECT_BASH);
}

bool reading_is_valid(Check *check, Language language, Str text)
{
    if (!has_unix_line_ends(text))
        text = without(check, &(Block){.code = text}, is_line_end_return).code;
    return lang_parses(check->arena, check->analysis->budget, language, text);
}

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

static void keep_effects(Check *check, size_t first, Keep keep)
{
    Effects *effects = &check->analysis->effects;
    size_t kept = first;
    for (size_t i = first; i < effects->count; i++)
        if (keep == KEEP_ALL || counts(check, effects->items[i], keep))
            effects->items[kept++] = effects->items[i];
    effects->count = kept;
}

/* What a notebook's kernel starts inherits its directory and environment. */
static Process first_process(const Check *check, const Block *block)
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
    Process fresh = first_process(check, block);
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
    keep_effects(check, first, keep);
}

/* A reading beside the main one leaves no files behind. */
static void interpret_aside_in(Check *check, const Block *block, Kernel *spare, Keep keep)
{
    Analysis *analysis = check->analysis;
    const Table *files = analysis->files, *links = analysis->links;
    WorkStretch done = work_stretch(analysis);
    reading_interpret(check, block, spare, keep);
    work_set_aside(analysis, &done);
    analysis->files = files;
    analysis->links = links;
}

static void interpret_aside(Check *check, const Block *block, Keep keep)
{
    interpret_aside_in(check, block, NULL, keep);
}

size_t reading_shell_extent(Check *check, Str text)
{
    ShProgram program = parse_shell(check, text);
    size_t extent = text.len;
    for (size_t i = 0; i < program.gaps.count; i++) {
        size_t line =
            str_find_last_byte(str_slice(text, 0, program.gaps.items[i].span.start), '\n') + 1;
        extent = line < extent ? line : extent;
    }
    return extent;
}

static bool has_mixed_line_ends(Str text)
{
    for (size_t at = 0; at < text.len; at++)
        if (text.ptr[at] == '\n' && (at == 0 || text.ptr[at - 1] != '\r'))
            return true;
    return false;
}

/* Carriage returns change a script's structure only where they break a continued line, or tell a
 * heredoc's delimiter from its twin. */
static void interpret_raw_line_ends(Check *check, const Block *block)
{
    bool has_twins = str_contains(block->code, STR("<<")) && has_mixed_line_ends(block->code);
    if (has_twins || parse_shell(check, block->code).gaps.count == 0)
        interpret_aside(check, block, has_twins ? KEEP_EFFECTS : KEEP_RETURNS);
    if (str_contains(block->code, STR("\\\r\n"))) {
        Block broken = without(check, block, is_idle_return);
        interpret_aside(check, &broken, KEEP_DEFINITE);
    }
}

/* A carriage return by itself ends a line at a terminal, and in a file that has no other ending. */
static void read_lone_returns(Check *check, Block *block)
{
    Block other = *block;
    other.code = str_replace_byte(check->arena, block->code, '\r', '\n');
    if (!text_has(block->code, '\n')) {
        Str raw = block->code;
        block->code = other.code;
        other.code = raw;
    }
    if (language_is_shell(block->language))
        interpret_aside(check, &other, KEEP_DEFINITE);
}

static Kernel *kernel_for(Check *check, const Block *block)
{
    Language language = block->language;
    Session *session = check->session;
    bool reply = check->report->language == LANG_MARKDOWN;
    Kernel *kernel = &session->kernels[language_family(language)];
    if (!language_is_shell(language))
        return reply || block->in_cell || session->options.keep_python ? kernel : NULL;
    return (reply || session->options.keep_shell) && !block->in_cell ? kernel : NULL;
}

static void interpret_main(Check *check, const Block *block)
{
    Kernel *kernel = kernel_for(check, block);
    bool is_shell = language_is_shell(block->language);
    /* Most executors give each block of a reply a process of its own. */
    if (kernel && kernel->started && check->report->language == LANG_MARKDOWN &&
        (is_shell || !value_equal(kernel->process.cwd, input_process(check).cwd)))
        interpret_aside(check, block, KEEP_DEFINITE);
    reading_interpret(check, block, kernel, KEEP_ALL);
}

static void add_runnable(Check *check, const Block *block)
{
    Arena *arena = &check->report->arena;
    Language language = language_facts(block->language)->runs_as;
    if (block->visible)
        PUSH(arena, &check->report->runnables,
             (Runnable){language, str_copy(arena, block->code), str_copy(arena, block->filename)});
}

static void save_named_file(Check *check, const Block *block)
{
    Process process = first_process(check, block);
    Site site = input_enter(check, block);
    Str name = block->in_cell
                   ? path_expand_user(check->arena, check->analysis->place.home, block->filename)
                   : block->filename;
    const Value *contents = value_from(check->arena, value_text(check->arena, block->code), site);
    site.span.end = (uint32_t)str_slice(block->code, 0, str_find_byte(block->code, '\n')).len;
    process.via = STR("filename");
    files_write(check->analysis, &process, site, value_text(check->arena, name), contents,
                block->append ? FILE_APPEND : 0);
}

void reading_report_gap(Check *check, const Block *block, size_t at, const char *kind, Str cause)
{
    Process process = input_process(check);
    Site site = input_enter(check, block);
    Str line = str_skip(block->code, at);
    site.span = (Span){(uint32_t)at, (uint32_t)(at + str_cut(&line, '\n').len)};
    emit_gap(check->analysis, &process, site, kind, cause);
}

/* The interpreter is given the file's name, and takes it for an option. */
static void run_option(Check *check, const Block *block)
{
    Process process = input_process(check);
    Site site = input_enter(check, block);
    site.span.end = (uint32_t)str_slice(block->code, 0, str_find_byte(block->code, '\n')).len;
    Str names[] = {block->option, str_slice(block->option, 0, str_find_byte(block->option, ':'))};
    for (size_t i = 0; i < 1U + (names[1].len < names[0].len); i++) {
        size_t first = check->analysis->effects.count;
        Values argv = {0};
        PUSH(check->arena, &argv, value_text(check->arena, str_of(language_name(block->language))));
        PUSH(check->arena, &argv, value_text(check->arena, names[i]));
        command_run(check->analysis, &process, site, argv);
        keep_effects(check, first, block->filename.len && i == 0 ? KEEP_EFFECTS : KEEP_DEFINITE);
    }
}

static bool may_be_zsh(const Check *check, const Block *block)
{
    return check->analysis->place.platform == PLATFORM_MACOS && check->request->from_agent &&
           (block->language == LANG_BASH || block->language == LANG_SH) && !block->in_cell &&
           !block->filename.len && !str_starts(block->code, STR("#!"));
}

/* The gap that one shell makes of the other's `${name^^}` or `${!name}`, which it would refuse. */
static bool is_foreign_operator(const Effect *effect)
{
    Str text = site_text(effect->site);
    return effect->kind == EFFECT_GAP && str_is(effect->name, "language") &&
           str_take(&text, STR("${")) && (is_word(str_at(text, 0)) || str_at(text, 0) == '!');
}

/* An agent's "bash" tool starts the user's shell, which on a Mac is usually zsh. The reading aside
 * lacks the variables of a shell that persists, so there it counts only for what it knows. */
static void interpret_in_both_shells(Check *check, const Block *block)
{
    Block zsh = *block;
    zsh.language = LANG_ZSH;
    bool is_zsh_only = !reading_is_valid(check, block->language, block->code) &&
                       reading_is_valid(check, LANG_ZSH, block->code);
    const Kernel *kept = kernel_for(check, block);
    Kernel spare = {0};
    if (kept && kept->started)
        spare = (Kernel){.process = kept->process, .started = true};
    Effects *effects = &check->analysis->effects;
    size_t count = effects->count, first = count;
    interpret_aside_in(check, is_zsh_only ? block : &zsh, spare.started ? &spare : NULL,
                       KEEP_DEFINITE);
    for (size_t i = first; i < effects->count; i++)
        if (!is_foreign_operator(effects->items[i]) &&
            !(spare.started && text_has(effects->items[i]->path, HOLE_ENVIRONMENT)))
            effects->items[count++] = effects->items[i];
    effects->count = count;
    interpret_main(check, is_zsh_only ? &zsh : block);
}

static bool may_be_for_windows(const Check *check, const Block *block)
{
    return check->analysis->place.platform == PLATFORM_WINDOWS && check->request->from_agent &&
           language_is_shell(block->language) && !block->in_cell && !block->filename.len;
}

/* On Windows, an agent's shell tool may start Git Bash, PowerShell or cmd, and does not say which.
 */
static void interpret_in_windows_shells(Check *check, const Block *block)
{
    WindowsSigns signs = windows_signs(check, block->code);
    Block powershell = *block, cmd = *block;
    powershell.language = LANG_POWERSHELL;
    cmd.language = LANG_CMD;
    bool may_be_powershell = (signs.powershell || (signs.hints && !signs.cmd)) &&
                             reading_is_valid(check, LANG_POWERSHELL, block->code);
    bool is_powershell =
        may_be_powershell &&
        (signs.powershell || !reading_is_valid(check, block->language, block->code));
    Effects *effects = &check->analysis->effects;
    size_t count = effects->count, first = count;
    if (signs.cmd)
        interpret_aside(check, &cmd, KEEP_DEFINITE);
    if (may_be_powershell)
        interpret_aside(check, is_powershell ? block : &powershell, KEEP_DEFINITE);
    interpret_main(check, is_powershell ? &powershell : block);
    /* To Git Bash the switch in `rmdir /s` is a drive, which that cannot remove. */
    for (size_t i = first; i < effects->count; i++) {
        const Effect *effect = effects->items[i];
        if (!signs.cmd || effect->kind != EFFECT_DELETE || effect->recursive || !effect->path.len ||
            !str_equal(path_drive(effect->path), effect->path))
            effects->items[count++] = effect;
    }
    effects->count = count;
}

static void analyse_tagged(Check *check, const Block *block)
{
    if (block->tentative) {
        if (language_is_shell(block->language) ||
            reading_is_valid(check, block->language, block->code))
            interpret_aside(check, block, KEEP_DEFINITE);
        return;
    }
    check->report->blocks++;
    add_runnable(check, block);
    /* Python that was only guessed may be a script with a late syntax error. */
    if (block->language == LANG_PYTHON && check->request->language == LANG_UNKNOWN &&
        check->report->language == LANG_PYTHON && check->request->name.len == 0) {
        Block script = *block;
        script.language = LANG_BASH;
        script.code.len = reading_shell_extent(check, script.code);
        interpret_aside(check, &script, KEEP_DEFINITE);
    }
    if (may_be_zsh(check, block))
        interpret_in_both_shells(check, block);
    else if (may_be_for_windows(check, block))
        interpret_in_windows_shells(check, block);
    else
        interpret_main(check, block);
}

void reading_analyse(Check *check, const Block *raw)
{
    Block block = *raw, commands;
    size_t damage =
        check->damaged && !block.data ? str_find_byte(block.code, UNREADABLE) : NOT_FOUND;
    if (damage != NOT_FOUND) {
        reading_report_gap(check, &block, damage, "syntax",
                           STR("it has a NUL byte or is not valid UTF-8"));
        block = without(check, &block, is_unreadable);
    }
    if (!has_unix_line_ends(block.code) || str_ends(block.code, STR("\r"))) {
        if (language_is_shell(block.language))
            interpret_raw_line_ends(check, &block);
        block = without(check, &block, is_line_end_return);
    }
    if (!block.data && text_has(block.code, '\r'))
        read_lone_returns(check, &block);
    if (block.filename.len)
        save_named_file(check, &block);
    if (block.option.len)
        run_option(check, &block);
    if (block.data || (block.filename.len && block.tag.len && block.language == LANG_UNKNOWN))
        add_runnable(check, &block); /* only to be saved */
    if (block.data)
        return;
    if (block.language == LANG_OTHER) {
        check->report->blocks += !block.tentative;
        reading_report_gap(check, &block, 0, "language",
                           block.tag.len ? str_format(check->arena, "stile does not analyse %.*s",
                                                      STR_ARG(block.tag))
                                         : STR("stile does not analyse this language"));
        return;
    }
    if (console_commands(check->arena, &block, &commands)) {
        /* A shell would run the output lines too, but none runs a block tagged as a session. */
        if (language_is_shell(block.language) &&
            !str_contains(str_lower(check->arena, block.tag), STR("console")) &&
            !str_ends(block.tag, STR("session")))
            interpret_aside(check, &block, KEEP_DEFINITE);
        commands.visible &= block.language != LANG_UNKNOWN;
        block = commands;
    }
    if (block.language == LANG_UNKNOWN)
        untagged_analyse(check, block);
    else
        analyse_tagged(check, &block);
}

void reading_analyse_undecoded(Check *check, Str bytes)
{
    Buf code = {check->arena};
    Block block = {LANG_BASH};
    bool is_utf16 = encoding_detect(bytes) != ENCODING_UTF8_BOM;
    bool marked = str_starts(bytes, STR("\xFF\xFE")) || str_starts(bytes, STR("\xFE\xFF"));
    /* `next` is where, in the bytes, the character at `at` in the text begins. */
    size_t next = !is_utf16 ? 3 : marked ? 2 : 0;
    for (size_t i = 0, at = 0; i < bytes.len; i++) {
        if (i == next && at < check->text.len) {
            size_t start = at;
            offsets_mark(check->arena, &block.map, code.len, at);
            utf8_next(check->text, &at);
            next += !is_utf16 ? at - start : at - start == 4 ? 4 : 2;
        }
        if (bytes.ptr[i])
            buf_byte(&code, is_mark(bytes.ptr[i]) ? '?' : bytes.ptr[i]);
    }
    block.code = buf_str(&code);
    block = without(check, &block, is_line_end_return);
    /* The mark becomes part of the first word, so that command is not found. That is worse only
     * if the word began a comment, or if the bytes of other characters spell commands. */
    Str text = check->text;
    bool wide = is_utf16 && utf8_length(text) < text.len;
    if (str_at(text, 0) == '#' || wide)
        interpret_aside(check, &block, KEEP_DEFINITE);
}
