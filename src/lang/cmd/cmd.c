/* cmd: lines, labels, conditions, pipes and redirections. */
#include "lang/cmd/cmd.h"

#include "lang/cmd/batch.h"
#include "model/files.h"
#include "model/secrets.h"

static void join_process(Batch *batch, const Process *other)
{
    Process *process = batch->process;
    process->cwd = value_join(batch->arena, process->cwd, other->cwd);
    process->environment = table_join(batch->arena, process->environment, other->environment);
}

/* Runs `yes` or `no`, which may be NULL. The code has left only if both have. */
static void run_either(Batch *batch, const CmdNode *yes, const CmdNode *no)
{
    Process before = *batch->process;
    batch->analysis->uncertain++;
    batch_run(batch, yes);
    Process after = *batch->process;
    bool has_left = batch->has_left;
    *batch->process = before;
    batch->has_left = false;
    if (no)
        batch_run(batch, no);
    batch->analysis->uncertain--;
    if (batch->has_left)
        *batch->process = after;
    else if (!has_left)
        join_process(batch, &after);
    batch->has_left &= has_left;
}

/* No condition is decided. */
static void run_if(Batch *batch, const CmdNode *node)
{
    Str text = node->text;
    str_take(&text, STR("/i "));
    str_take(&text, STR("not "));
    if (str_equal_nocase(cmd_take_word(&text, false), STR("exist")))
        FOR_EACH (path, batch->arena, batch_expand(batch, str_trim(text)))
            files_note(batch->analysis, batch->process, batch_path(batch, path, alt_of(path).text),
                       NOTE_PROBE);
    run_either(batch, node->kids.items[0], node->kids.count > 1 ? node->kids.items[1] : NULL);
}

static void run_list(Batch *batch, const CmdNode *list)
{
    Values *output = batch->output;
    const Value *input = batch->process->input;
    bool has_left = false;
    for (size_t i = 0; i < list->kids.count; i++) {
        const CmdNode *node = list->kids.items[i];
        bool is_piped = i + 1 < list->kids.count && list->kids.items[i + 1]->joint == JOINT_PIPE;
        Values piped = {0};
        batch->output = is_piped ? &piped : output;
        /* What follows `cd x &&` runs only there, so such a chain is taken to succeed. */
        batch->analysis->uncertain += node->joint == JOINT_MAYBE;
        batch_run(batch, node);
        batch->analysis->uncertain -= node->joint == JOINT_MAYBE;
        has_left |= batch->has_left && node->joint == JOINT_ALWAYS;
        batch->has_left = false;
        batch->process->input = is_piped ? values_text(batch->arena, piped, STR("")) : input;
    }
    batch->output = output;
    batch->has_left = has_left;
}

void batch_run_text(Batch *batch, const Value *text)
{
    const Script *script = batch->script;
    bool was_expanded = batch->is_expanded, was_reread = batch->is_reread, has_errors;
    batch->is_expanded = batch->is_reread = true;
    FOR_EACH (one, batch->arena, text) {
        Script tainted = *script;
        tainted.taint = one->taint;
        batch->script = &tainted;
        batch_run(batch,
                  cmd_parse(batch->arena, batch->analysis->budget, alt_of(one).text, &has_errors));
    }
    batch->script = script;
    batch->is_expanded = was_expanded;
    batch->is_reread = was_reread;
}

static size_t count_operators(Str text)
{
    size_t count = 0;
    bool quoted = false;
    for (size_t i = 0; i < text.len; i++) {
        quoted ^= text.ptr[i] == '"';
        count += !quoted && text.ptr[i] && strchr("&|<>", text.ptr[i]);
    }
    return count;
}

static void run_simple(Batch *batch, const CmdNode *node)
{
    const Value *lines = batch_expand(batch, node->text);
    Process before = *batch->process, after = before;
    bool is_first = true;
    batch->analysis->uncertain += lines->count > 1;
    FOR_EACH (line, batch->arena, lines) {
        *batch->process = before;
        /* A variable's text may hold operators, or start a statement. */
        if (count_operators(alt_of(line).text) > count_operators(node->text) ||
            (str_at(node->text, 0) == '%' && !batch->is_expanded))
            batch_run_text(batch, line);
        else
            batch_run_simple(batch, line);
        if (!is_first)
            join_process(batch, &after);
        after = *batch->process;
        is_first = false;
    }
    batch->analysis->uncertain -= lines->count > 1;
}

static void run_plain(Batch *batch, const CmdNode *node)
{
    switch (node->kind) {
    case CMD_SIMPLE:
        run_simple(batch, node);
        break;
    case CMD_LIST:
        run_list(batch, node);
        break;
    case CMD_IF:
        run_if(batch, node);
        break;
    case CMD_FOR:
        batch_run_for(batch, node);
        break;
    case CMD_ERROR:
        emit_gap(batch->analysis, batch->process, batch->site, "syntax", node->text);
        break;
    case CMD_LABEL:
        break;
    }
}

/* NULL for a device such as `nul`. */
static const Value *redirected_file(Batch *batch, Str word)
{
    const Value *files = NULL;
    FOR_EACH (one, batch->arena, batch_expand(batch, word)) {
        Str name = str_lower(batch->arena, cmd_unquoted(batch->arena, alt_of(one).text));
        if (name.len && !str_among(name, "nul nul: con"))
            files = value_join(batch->arena, files, batch_path(batch, one, alt_of(one).text));
    }
    return files;
}

void batch_run(Batch *batch, const CmdNode *node)
{
    Analysis *analysis = batch->analysis;
    budget_enter(analysis->budget);
    if (!batch->is_reread)
        batch->site = (Site){batch->script->source, node->span};
    Site site = batch->site;
    Values printed = {0}, *output = batch->output;
    Process before = *batch->process;
    const Value **files = NEW_ARRAY(batch->arena, const Value *, node->redirections.count);
    for (size_t i = 0; i < node->redirections.count; i++) {
        char stream = node->redirections.items[i].stream;
        files[i] = redirected_file(batch, node->redirections.items[i].file);
        if (stream == '0' && files[i])
            batch->process->input = files_read(analysis, &before, site, files[i], 0);
        batch->output = stream == '1' ? &printed : batch->output;
    }
    run_plain(batch, node);
    batch->output = output;
    batch->process->input = before.input;
    for (size_t i = 0; i < node->redirections.count; i++) {
        CmdRedirection redirection = node->redirections.items[i];
        if (redirection.stream != '0' && files[i])
            files_write(analysis, &before, site, files[i],
                        redirection.stream == '1' ? values_text(batch->arena, printed, STR(""))
                                                  : NULL,
                        redirection.appends ? FILE_APPEND : 0);
    }
    budget_leave(analysis->budget);
}

/* Lines run in order. A label takes in the states of the jumps to it so far. */
static void run_lines(Batch *batch, size_t first)
{
    for (size_t i = first; i < batch->lines->kids.count; i++) {
        const CmdNode *line = batch->lines->kids.items[i];
        budget_spend(batch->analysis->budget, 1);
        const Value *cwd = line->kind == CMD_LABEL
                               ? value_join(batch->arena, table_get(batch->jumps, line->text),
                                            table_get(batch->jumps, STR("")))
                               : NULL;
        if (cwd) {
            Process jumped = *batch->process;
            jumped.cwd = cwd;
            jumped.environment = batch->jump_environment;
            if (batch->has_left)
                *batch->process = jumped;
            join_process(batch, &jumped);
            batch->has_left = false;
        }
        if (batch->has_left)
            continue;
        batch->has_run[i] = true;
        batch->line_environment = batch->process->environment;
        bool had_jumps = batch->jumps != NULL;
        batch->analysis->uncertain += had_jumps;
        batch_run(batch, line);
        batch->analysis->uncertain -= had_jumps;
    }
}

void batch_run_from(Batch *batch, Str label)
{
    const CmdNode *lines = batch->lines;
    size_t first = 0;
    while (label.len && first < lines->kids.count &&
           (lines->kids.items[first]->kind != CMD_LABEL ||
            !str_equal(lines->kids.items[first]->text, label)))
        first++;
    budget_spend(batch->analysis->budget, first / 8);
    batch->is_reread = false;
    const Table *environment = batch->process->environment;
    const Value *cwd = batch->process->cwd;
    run_lines(batch, first);
    /* Once more, for the jumps that lead back. */
    bool has_moved = batch->process->environment != environment || batch->process->cwd != cwd;
    bool leads_back = false;
    for (size_t i = 0; has_moved && i < lines->kids.count; i++)
        leads_back |= lines->kids.items[i]->kind == CMD_LABEL &&
                      table_get(batch->jumps, lines->kids.items[i]->text);
    batch->has_left = true;
    if (leads_back)
        run_lines(batch, 0);
}

const Value *cmd_interpret(Analysis *analysis, Process *process, const Script *script)
{
    bool has_errors;
    Values output = {0};
    process->platform = PLATFORM_WINDOWS;
    Batch batch = {analysis,
                   analysis->arena,
                   process,
                   script,
                   cmd_parse(analysis->arena, analysis->budget, script->source->text, &has_errors),
                   .arguments = script->arguments,
                   .arguments_known = script->arguments_known,
                   .output = &output,
                   .site = {script->source}};
    size_t count = batch.lines->kids.count;
    batch.has_run = NEW_ARRAY(analysis->arena, bool, count);
    batch_run_from(&batch, STR(""));
    /* What nothing is seen to reach is analysed all the same. */
    Process aside = *process;
    batch.process = &aside;
    batch.arguments_known = false;
    analysis->uncertain++;
    for (size_t i = 0; i < count; i++) {
        batch.line_environment = aside.environment;
        if (!batch.has_run[i])
            batch_run(&batch, batch.lines->kids.items[i]);
    }
    analysis->uncertain--;
    const Value *printed = values_text(batch.arena, output, STR(""));
    if (analysis->nesting == 0)
        secrets_print(analysis, process, batch.site, printed);
    return printed;
}

bool cmd_is_valid(Arena *arena, Budget *budget, Str text)
{
    bool has_errors;
    cmd_parse(arena, budget, text, &has_errors);
    return !has_errors;
}
