/* Some text means one thing as it stands and another once cleaned, and one thing in a fresh shell
 * and another after the blocks before it. We run the cleaned text, but another executor might take
 * any reading, so each that could run is analysed. */
#include "engine/reading/reading.h"

#include "lang/lang.h"
#include "model/apply.h"
#include "model/files.h"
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
        reading_aside(check, block, NULL, has_twins ? KEEP_EFFECTS : KEEP_RETURNS);
    if (str_contains(block->code, STR("\\\r\n"))) {
        Block broken = without(check, block, is_idle_return);
        reading_aside(check, &broken, NULL, KEEP_DEFINITE);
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
        reading_aside(check, &other, NULL, KEEP_DEFINITE);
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
    Process process = reading_process(check, block);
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
        reading_keep(check, first, block->filename.len && i == 0 ? KEEP_EFFECTS : KEEP_DEFINITE);
    }
}

static void analyse_tagged(Check *check, const Block *block)
{
    if (block->tentative) {
        if (language_is_shell(block->language) ||
            reading_is_valid(check, block->language, block->code))
            reading_aside(check, block, NULL, KEEP_DEFINITE);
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
        reading_aside(check, &script, NULL, KEEP_DEFINITE);
    }
    shells_interpret(check, block);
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
            reading_aside(check, &block, NULL, KEEP_DEFINITE);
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
        reading_aside(check, &block, NULL, KEEP_DEFINITE);
}
