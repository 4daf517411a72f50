/* From a request to the blocks of code in it, or to the one effect of a file tool. */
#include "engine/reading/reading.h"
#include "extract/rewrite.h"
#include "model/apply.h"
#include "model/files.h"
#include "model/secrets.h"
#include "value/edit.h"

/* The same length, so that offsets still hold, and with no byte that could pass for a hole. */
static Str make_safe(Check *check, Str text)
{
    if (utf8_first_invalid(text) == NOT_FOUND && !text_has(text, '\0'))
        return str_copy(check->arena, text);
    char *safe = arena_copy(check->arena, text.ptr, text.len);
    for (size_t at = 0; at < text.len;) {
        uint32_t c = utf8_next(text, &at);
        if (c == UTF8_INVALID || c == 0)
            safe[at - 1] = UNREADABLE;
    }
    check->damaged = true;
    return (Str){safe, text.len};
}

static Str known_text(const Check *check, Str bytes)
{
    return text_from_bytes(check->arena, str_copy(check->arena, bytes));
}

static const Value *literal(const Check *check, Str bytes)
{
    return value_text(check->arena, known_text(check, bytes));
}

Process input_process(const Check *check)
{
    const Place *place = &check->analysis->place;
    Str cwd = place->cwd;
    if (check->request->cwd.len) {
        Str given =
            path_read(check->arena, place->platform, cwd, known_text(check, check->request->cwd));
        cwd = policy_respell(check->analysis->policy, check->arena, place,
                             path_resolve(check->arena, cwd, given));
    }
    return (Process){.cwd = value_text(check->arena, cwd), .from = LANG_BASH};
}

Site input_enter(Check *check, const Block *block)
{
    Source *source = NEW(check->arena, Source);
    *source =
        (Source){block->code, check->file, .map = block->map, .input = check->session->inputs};
    if (block->filename.len)
        source->file = path_resolve(check->arena, check->analysis->place.cwd, block->filename);
    return check->current = (Site){source, {0, (uint32_t)block->code.len}};
}

/* Makes the offsets of blocks that were found within `outer` refer to the input. */
static void analyse_within(Check *check, const Block *outer, Blocks blocks)
{
    for (size_t i = 0; i < blocks.count; i++) {
        Block block = blocks.items[i];
        OffsetMap map = {0};
        for (size_t at = 0; outer->map.count && at <= block.code.len; at++)
            offsets_mark(check->arena, &map, at,
                         offsets_original(&outer->map, offsets_original(&block.map, at)));
        block.map = outer->map.count ? map : block.map;
        /* Only a kernel can run a cell that is more than plain Python. */
        block.visible = outer->visible && str_equal(str_trim(block.code), str_trim(outer->code));
        block.tentative |= outer->tentative;
        if (!block.tentative || block.language != LANG_OTHER)
            reading_analyse(check, &block);
    }
}

void input_analyse_block(Check *check, const Block *block)
{
    if (block->language != LANG_IPYTHON) {
        Block read = *block;
        const LanguageFacts *facts = language_facts(block->language);
        if (facts->runs_otherwise && check->session->options.will_run)
            read.language = facts->runs_as;
        reading_analyse(check, &read);
        return;
    }
    Kernel *kernel = &check->session->kernels[LANG_IPYTHON];
    const MagicAlias *aliases = kernel->memory;
    /* To IPython, as to Python, a carriage return ends a line. */
    char *cell = arena_copy(check->arena, block->code.ptr, block->code.len);
    mend_returns(cell, block->code.len);
    Blocks blocks = ipython_blocks(check->arena, check->analysis->budget,
                                   (Str){cell, block->code.len}, &aliases);
    kernel->memory = (void *)aliases;
    analyse_within(check, block, blocks);
}

static void analyse_as(Check *check, Language language)
{
    Str bytes = check->request->code;
    if (language != LANG_MARKDOWN) {
        if (language_is_shell(language) && encoding_detect(bytes) != ENCODING_UTF8)
            reading_analyse_undecoded(check, bytes);
        input_analyse_block(check, &(Block){language, .code = check->text, .visible = true});
        return;
    }
    check->file = (Str){0};
    Blocks blocks = markdown_blocks(check->arena, check->analysis->budget, check->text);
    for (size_t i = 0; i < blocks.count; i++)
        input_analyse_block(check, &blocks.items[i]);
}

static void analyse_code(Check *check)
{
    const Request *request = check->request;
    const SessionOptions *options = &check->session->options;
    Report *report = check->report;
    if (options->script.len)
        check->file = known_text(check, options->script);
    else if (request->name.len && options->read_disk && !options->disk_workspace.len)
        check->file = path_resolve(check->arena, check->analysis->place.cwd,
                                   known_text(check, request->name));

    if (notebook_analyse(check))
        return;
    Language languages[GUESS_MOST] = {request->language};
    size_t count = request->language == LANG_UNKNOWN ? guess_languages(check, languages) : 1;
    report->language = languages[0];
    analyse_as(check, languages[0]);
    size_t runnables = report->runnables.count, blocks = report->blocks;
    for (size_t i = 1; i < count; i++)
        analyse_as(check, languages[i]);
    report->runnables.count = runnables;
    report->blocks = blocks;
}

/* An edit that we cannot place may still put its text anywhere in the file. */
static void edit_file(Check *check, const Process *process, const Value *path, const Value *text)
{
    Arena *arena = check->arena;
    Str old = check->request->old_text;
    const Alt *file = value_only_of(files_resolve(check->analysis, process, path), ALT_TEXT);
    const Value *before = file ? files_load(check->analysis, file->text) : NULL;
    Str contents = value_only_of(before, ALT_TEXT) ? alt_of(before).text : (Str){0};
    size_t at = old.len ? str_find(contents, old) : NOT_FOUND;
    if (at == NOT_FOUND) {
        files_write(check->analysis, process, check->current, path, NULL, FILE_AMEND);
        return;
    }
    const Value *parts[] = {value_text_like(arena, before, str_slice(contents, 0, at)), text,
                            value_text(arena, str_skip(contents, at + old.len))};
    files_write(check->analysis, process, check->current, path,
                value_join_texts(arena, parts, COUNT_OF(parts), STR("")), FILE_AMEND);
}

static void analyse_tool(Check *check)
{
    const Request *request = check->request;
    Analysis *analysis = check->analysis;
    Process process = input_process(check);
    const Value *path =
        literal(check, path_expand_user(check->arena, analysis->place.home, request->path));
    Values argv = {0};
    check->report->blocks = 1;
    switch (request->kind) {
    case REQUEST_ARGV:
        for (size_t i = 0; i < request->argv.count; i++)
            PUSH(check->arena, &argv, literal(check, request->argv.items[i]));
        secrets_print(analysis, &process, check->current,
                      command_run(analysis, &process, check->current, argv));
        break;
    case REQUEST_READ:
    case REQUEST_LIST:
        secrets_print(analysis, &process, check->current,
                      files_read(analysis, &process, check->current, path,
                                 (request->kind == REQUEST_LIST ? FILE_LISTING : 0) |
                                     (request->recursive ? FILE_RECURSIVE : 0)));
        break;
    case REQUEST_WRITE:
        files_write(analysis, &process, check->current, path, literal(check, request->code), 0);
        break;
    case REQUEST_EDIT:
        edit_file(check, &process, path, literal(check, request->code));
        break;
    case REQUEST_DELETE:
        files_delete(analysis, &process, check->current, path, (FileOptions){0});
        break;
    case REQUEST_CODE:
        break;
    }
}

void input_analyse(Check *check)
{
    Report *report = check->report;
    const Request *request = check->request;
    /* What findings point into. */
    Str shown = request->kind == REQUEST_CODE   ? encoding_to_utf8(check->arena, request->code)
                : request->kind == REQUEST_ARGV ? text_join(check->arena, request->argv, STR(" "))
                                                : request->path;
    check->text = make_safe(check, shown);
    bool shared = check->arena == &report->arena && !check->damaged;
    report->text = shared ? check->text : str_copy(&report->arena, shown);
    if (!text_has(shown, '\n') && text_has(shown, '\r')) /* so that its lines are counted */
        report->text = str_replace_byte(&report->arena, shown, '\r', '\n');
    input_enter(check, &(Block){.code = check->text});
    if (request->kind == REQUEST_CODE)
        analyse_code(check);
    else
        analyse_tool(check);
}
