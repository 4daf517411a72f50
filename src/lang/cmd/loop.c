/* `for`, over words, files, folders, numbers and lines. */
#include "lang/cmd/batch.h"
#include "model/files.h"
#include "value/edit.h"

typedef struct {
    bool reads_lines, counts, recurses, uses_backquotes, splits;
    Str root;
    char variable;
} ForHead;

static ForHead read_head(Batch *batch, Str text)
{
    ForHead head = {.root = STR("."), .splits = true};
    for (Str word; (word = cmd_take_word(&text, false)).len;) {
        Str lower = str_lower(batch->arena, word);
        if (str_at(word, 0) == '/' && word.len == 2) {
            head.reads_lines |= lower.ptr[1] == 'f';
            head.counts |= lower.ptr[1] == 'l';
            head.recurses |= lower.ptr[1] == 'r';
        } else if (word.len <= 3 && word.ptr[0] == '%' && word.ptr[word.len - 1] != '%') {
            head.variable = word.ptr[word.len - 1];
        } else if (head.reads_lines) {
            head.uses_backquotes |= str_contains(lower, STR("usebackq"));
            head.splits &=
                !str_ends(lower, STR("delims=\"")) && !str_contains(lower, STR("tokens=*"));
        } else if (!str_is(lower, "in")) {
            head.root = word;
        }
    }
    return head;
}

/* The text that `for /f` reads: what a command prints, a string, or files. */
static const Value *text_of_set(Batch *batch, const ForHead *head, const Value *set)
{
    Arena *arena = batch->arena;
    Str text = str_trim(alt_of(set).text);
    const Value *inner = value_text_like(arena, set, str_slice(text, 1, text.len - 1));
    if (str_at(text, 0) == (head->uses_backquotes ? '\'' : '"'))
        return inner;
    if (str_at(text, 0) != (head->uses_backquotes ? '`' : '\''))
        return files_read(batch->analysis, batch->process, batch->site,
                          batch_path(batch, set, text), 0);
    Values output = {0};
    Batch child = *batch;
    Process process = *batch->process;
    child.process = &process;
    child.output = &output;
    batch_run_text(&child, inner);
    return values_text(arena, output, STR(""));
}

static void add_lines(Batch *batch, const ForHead *head, const Value *set, Values *items)
{
    FOR_EACH (text, batch->arena, value_as_text(batch->arena, text_of_set(batch, head, set))) {
        StrVec lines = text_lines(batch->arena, alt_of(text).text);
        for (size_t i = 0; i < lines.count; i++) {
            Str line = str_trim(lines.items[i]);
            /* Which token is taken is not followed. */
            if (head->splits && text_has(line, ' '))
                line = text_blurred(line);
            PUSH(batch->arena, items, value_text_like(batch->arena, text, line));
        }
    }
}

static void add_words(Batch *batch, const ForHead *head, const Value *set, Values *items)
{
    Arena *arena = batch->arena;
    Str rest = alt_of(set).text;
    for (Str word; (word = cmd_take_word(&rest, true)).len;) {
        bool has_wildcards = text_has(word, '*') || text_has(word, '?');
        const Value *item = has_wildcards || head->recurses ? batch_path(batch, set, word)
                                                            : value_text_like(arena, set, word);
        if (head->recurses) {
            Str below = str_format(arena, "/%c/", GLOB_DEEP);
            FOR_EACH (root, arena, batch_expand(batch, head->root)) {
                const Value *folder =
                    batch_path(batch, root, str_concat(arena, alt_of(root).text, below));
                PUSH(arena, items, value_concat(arena, folder, item));
            }
        } else {
            PUSH(arena, items, item);
        }
    }
}

void batch_run_for(Batch *batch, const CmdNode *node)
{
    enum { FURTHER_TOKENS = 8 };
    Arena *arena = batch->arena;
    ForHead head = read_head(batch, node->text);
    Values items = {0};
    if (head.counts)
        PUSH(arena, &items, value_hole(arena, HOLE_NUMBER, (Taint){0}));
    else
        FOR_EACH (set, arena, batch_expand(batch, node->set))
            (head.reads_lines ? add_lines : add_words)(batch, &head, set, &items);
    if (!items.count) /* a body that never runs is analysed all the same */
        PUSH(arena, &items, value_hole(arena, HOLE_TEMP, (Taint){0}));
    const Table *outer = batch->loop_variables;
    bool was_expanded = batch->is_expanded;
    batch->is_expanded = false;
    batch->analysis->uncertain++;
    for (size_t i = 0; i < items.count; i++) {
        Process before = *batch->process;
        for (int k = 0; k <= (head.reads_lines ? FURTHER_TOKENS : 0); k++) {
            Str name = str_format(arena, "%c", head.variable + k);
            if (k == 0 || !table_get(outer, name))
                batch->loop_variables = table_set(
                    arena, batch->loop_variables, name,
                    k ? value_hole(arena, HOLE_OUTPUT, items.items[i]->taint) : items.items[i]);
        }
        batch_run(batch, node->kids.items[0]);
        batch->has_left = false;
        batch->process->cwd = value_join(arena, before.cwd, batch->process->cwd);
    }
    batch->analysis->uncertain--;
    batch->is_expanded = was_expanded;
    batch->loop_variables = outer;
}
