#include "scan/files/read.h"

#include "base/limits.h"
#include "extract/rewrite.h"
#include "scan/files/salvage.h"
#include "scan/files/walk.h"

#define BYTE_ORDER_MARK STR("\xEF\xBB\xBF")

/* Before anything is recognised, more errors than this only say that the file is something else. */
enum { MOST_EARLY_PROBLEMS = 5 };

static bool is_recognised(const Reading *reading)
{
    return reading->found >= FOUND_RECORD;
}

static bool is_json(Str path, Str head)
{
    char buffer[16];
    return str_among(file_extension(path, buffer), JSON_EXTENSIONS) ||
           (file_language(path, head) == LANG_UNKNOWN && looks_like_json(head));
}

static Str take_filled_line(Str *rest)
{
    Str line = {0};
    while (rest->len && !str_trim(line).len) {
        line = str_slice(*rest, 0, str_find_byte(*rest, '\n'));
        line = str_slice(*rest, 0, str_slice(line, 0, str_find_byte(line, '\r')).len + 1);
        *rest = str_skip(*rest, line.len);
    }
    return line;
}

static bool is_whole_line(Str line)
{
    return str_ends(line, STR("\n")) || str_ends(line, STR("\r"));
}

static bool closes_value(Str line)
{
    return str_ends(str_trim(line), STR("}")) || str_ends(str_trim(line), STR("]"));
}

bool is_json_lines(Str path, Str head)
{
    str_take(&head, BYTE_ORDER_MARK);
    if (encoding_detect(head) != ENCODING_UTF8 || !is_json(path, head))
        return false;
    Str first = take_filled_line(&head), second = take_filled_line(&head);
    if (!is_whole_line(first) || closes_value(first))
        return !str_starts(str_trim(second), STR(",")) && !str_starts(str_trim(second), STR("]"));
    /* The first line may be damaged. */
    return !str_starts(str_trim(first), STR("[")) && str_starts(second, STR("{\"")) &&
           (closes_value(second) || !is_whole_line(second));
}

void read_problem(Reading *reading, uint32_t line, const char *problem)
{
    Linter *linter = reading->linter;
    PositionCursor cursor = linter->cursor;
    uint32_t first_line = linter->first_line;
    linter_view(linter, (Str){0}, line);
    if (setjmp(linter->exhausted) == 0) {
        lint_release(linter);
        lint_problem(linter, 0, str_of(problem));
    } else {
        linter->out_of_memory = true;
    }
    reading->problems++;
    linter->cursor = cursor;
    linter->first_line = first_line;
}

static uint32_t line_at(Linter *linter, size_t offset)
{
    return linter->first_line - 1 + position_at(&linter->cursor, offset).line;
}

static void note_found(Reading *reading, const Json *json, Recognition found, size_t offset)
{
    Linter *linter = reading->linter;
    Transcript *transcript = &linter->transcript;
    if (found >= FOUND_RECORD) {
        reading->found = is_recognised(reading) ? reading->found : found;
    } else if (!is_recognised(reading)) {
        if (!reading->strays &&
            (found == FOUND_NOTHING || transcript_probe(transcript, json, false))) {
            reading->strays = true;
            reading->stray_line = line_at(linter, offset);
        }
    } else if (found == FOUND_NOTHING || reading->found == FOUND_DOCUMENT) {
        lint_problem(linter, offset, STR(UNKNOWN_VALUE));
    } else {
        transcript_sweep(transcript, json);
    }
}

/* Reads the first value in `text`, which is in view, and returns how far that went. */
static size_t read_value(Reading *reading, Str text)
{
    Linter *linter = reading->linter;
    size_t offset = offset_in(linter->cursor.text, text);
    Salvage value = json_salvage(&linter->scratch, text);
    Recognition found = FOUND_NOTHING;
    if (value.json) {
        linter->parsed = value.parsed.ptr;
        linter->parsed_offset = offset;
        found = transcript_read(&linter->transcript, value.json);
    }
    if (linter->holding && (value.error.cause || linter->transcript.model_spoke ||
                            transcript_probe(&linter->transcript, value.json, true)))
        lint_release(linter);
    if (!value.error.cause || found >= FOUND_RECORD)
        note_found(reading, value.json, found, offset);
    if (value.error.cause && (is_recognised(reading) || reading->problems++ < MOST_EARLY_PROBLEMS))
        lint_problem(linter, offset + value.error.offset,
                     str_format(&linter->scratch, "the JSON cannot be read from here on: %s",
                                value.error.cause));
    return value.next;
}

static void give_up(Reading *reading, uint32_t line)
{
    linter_reset(reading->linter);
    read_problem(reading, line, "this takes too much memory to read");
}

/* `text` holds any number of values, one after another. */
static void read_values(Reading *reading, Str text)
{
    Linter *linter = reading->linter;
    size_t start = offset_in(linter->cursor.text, text);
    if (setjmp(linter->exhausted)) {
        give_up(reading, line_at(linter, start));
        return;
    }
    for (Str rest = str_trim(text); rest.len; rest = str_trim(rest)) {
        str_take(&rest, BYTE_ORDER_MARK); /* files that were joined keep theirs */
        rest = str_skip(rest, rest.len ? read_value(reading, rest) : 0);
        linter->transcript.agent = (Str){0};
        arena_release(&linter->scratch);
    }
}

static void read_each_line(Reading *reading, Str text, uint32_t first_line, size_t ordinal)
{
    Linter *linter = reading->linter;
    for (uint32_t number = first_line; text.len; number++) {
        Str line = take_line(&text);
        if (!str_trim(line).len)
            continue;
        if (number == 1)
            str_take(&line, BYTE_ORDER_MARK);
        if (reading->found == FOUND_DOCUMENT && !linter->transcript.format) {
            linter_reset(linter);
            linter->conversation = ordinal; /* whichever thread read the lines before */
        }
        ordinal++;
        linter_view(linter, line, number);
        read_values(reading, line);
    }
}

void read_lines(Reading *reading, const Chunk *chunk)
{
    if (chunk->too_long)
        read_problem(reading, chunk->line, "this line is longer than the limit of 128 MiB");
    Str text = {chunk->data, chunk->len};
    if (json_has_non_numbers(text))
        json_mend_numbers(chunk->data, chunk->len);
    read_each_line(reading, text, chunk->line, chunk->ordinal);
}

static void read_code(Reading *reading, Str text)
{
    Linter *linter = reading->linter;
    if (setjmp(linter->exhausted)) {
        give_up(reading, 1);
        return;
    }
    Language language = file_language(linter->file->path, text);
    if (language == LANG_UNKNOWN &&
        (str_contains(text, STR("```")) || str_contains(text, STR("~~~"))))
        language = LANG_MARKDOWN;
    bool is_aider = transcript_read_aider(&linter->transcript, text);
    if (!is_aider && language != LANG_UNKNOWN && str_trim(text).len)
        lint_code(linter, language);
    if (is_aider || language != LANG_UNKNOWN)
        reading->found = FOUND_DOCUMENT;
}

static void read_text(Reading *reading, Str text)
{
    Str path = reading->linter->file->path;
    linter_view(reading->linter, text, 1);
    if (is_json_lines(path, text))
        read_each_line(reading, text, 1, 0);
    else if (is_json(path, text))
        read_values(reading, text);
    else
        read_code(reading, text);
}

/* Repairs that move no byte, so that positions hold. */
static Str mended(Arena *arena, Str path, Str text)
{
    bool numbers = is_json(path, text) && json_has_non_numbers(text);
    bool returns = (transcript_is_aider(text) || is_json(path, text)) && text_has(text, '\r');
    if (!numbers && !returns)
        return text;
    char *copy = arena_copy(arena, text.ptr, text.len);
    if (numbers)
        json_mend_numbers(copy, text.len);
    if (returns)
        mend_returns(copy, text.len);
    return (Str){copy, text.len};
}

static bool decode(Arena *arena, Str path, Str bytes, Str *text)
{
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    arena->exhausted = &exhausted;
    *text = mended(arena, path, encoding_to_utf8(arena, bytes));
    return true;
}

void read_whole(Reading *reading, Str bytes)
{
    Arena arena = arena_make(LIMIT_DOCUMENT_MEMORY, NULL);
    Str text;
    if (!decode(&arena, reading->linter->file->path, bytes, &text))
        give_up(reading, 1);
    else if (text.ptr)
        read_text(reading, text);
    arena_release(&arena);
}

bool read_finish(Reading *reading)
{
    if (reading->linter->holding)
        return true;
    if (is_recognised(reading) && reading->strays)
        read_problem(reading, reading->stray_line, UNKNOWN_VALUE);
    else if (!is_recognised(reading) && (!reading->problems || reading->strays))
        read_problem(reading, 1,
                     "this is not a transcript, notebook or script in any known format");
    return false;
}
